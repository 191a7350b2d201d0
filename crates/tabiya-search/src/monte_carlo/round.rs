//! One round of the search: select, expand, judge and credit.

use super::{Guide, MonteCarlo, tree::Node};
use crate::{GameState, Score};

/// A random game that is not over after this many plies counts as a draw.
const MAX_PLIES: u32 = 400;
/// Without a guide, every move is tried once before any is tried twice.
const UNTRIED: f32 = 1e30;

impl<G: GameState, U: Guide<G>> MonteCarlo<G, U> {
    pub(super) fn round(&mut self, root: &G) {
        let us = root.player();
        let (mut state, mut node) = (root.clone(), 0);
        self.path.clear();
        self.rounds += 1;

        // The reward for the root's player.
        let reward = loop {
            self.nodes += 1;
            let mover_is_us = self.path.last().is_none_or(|&(_, is_us)| is_us);
            let here = &mut self.tree.nodes[node];
            // 1. The end of the game is a proof, and so is all that follows from proofs.
            if here.visits == 0
                && let Some(verdict) = state.outcome()
            {
                here.proof = Some(verdict.score(us, 1).for_side(mover_is_us));
            }
            if let Some(proof) = here.proof {
                break proof.for_side(mover_is_us).to_reward();
            }
            // 2. Expand. Without a guide that waits for a second visit, which most states never get.
            if here.child_count == 0 {
                let is_new = here.visits == 0 && node != 0;
                let value =
                    if is_new && !self.is_guided { None } else { self.expand(node, &state) };
                // 3. Judge.
                if is_new || self.tree.nodes[node].child_count == 0 {
                    break match value {
                        Some(value) => {
                            if state.player() == us {
                                value
                            } else {
                                -value
                            }
                        }
                        None => self.play_out(state, us),
                    };
                }
            }
            // 4. Select.
            node = self.select(node);
            self.path.push((node, state.player() == us));
            if let Some(mv) = self.tree.nodes[node].mv {
                state.play(mv);
            }
        };
        self.credit(reward);
    }

    /// Gives the node its children if there is room, and returns the guide's opinion.
    fn expand(&mut self, node: usize, state: &G) -> Option<f32> {
        self.moves.clear();
        state.moves(&mut self.moves);
        if !self.is_guided {
            self.random.shuffle(&mut self.moves);
        }
        self.priors.clear();
        self.priors.resize(self.moves.len(), 1.0);
        let value = self.guide.judge(state, &self.moves, &mut self.priors);

        if node == 0 || self.tree.has_room(self.moves.len()) {
            let weights = self
                .priors
                .iter()
                .map(|prior| if prior.is_finite() { prior.max(0.0) } else { 0.0 });
            let total = weights.clone().sum::<f32>().max(f32::MIN_POSITIVE);
            let nodes = &mut self.tree.nodes;
            (nodes[node].first_child, nodes[node].child_count) =
                (nodes.len() as u32, self.moves.len() as u32);
            nodes.extend(self.moves.iter().zip(weights).map(|(&mv, weight)| {
                let prior = weight / total;
                Node::new(Some(mv), prior, if self.is_guided { prior } else { UNTRIED })
            }));
        }
        value.filter(|value| !value.is_nan()).map(|value| value.clamp(-1.0, 1.0))
    }

    /// The child that has done best, with a bonus for having been tried little: by UCT, or with a guide by
    /// PUCT, which trusts the prior until visits say otherwise.
    #[inline(always)]
    fn select(&self, parent: usize) -> usize {
        let parent = &self.tree.nodes[parent];
        let visits = parent.visits.max(1) as f32;
        let urge =
            self.exploration * libm::sqrtf(if self.is_guided { visits } else { rough_ln(visits) });
        let (mut best, mut most) = (0, f32::NEG_INFINITY);
        for (index, child) in self.tree.children(parent).iter().enumerate() {
            let promise = child.mean + urge.max(1e-20) * child.doubt;
            best = core::hint::select_unpredictable(promise > most, index, best);
            most = if promise > most { promise } else { most };
        }
        parent.first_child as usize + best
    }

    /// Plays random moves, and returns the reward for `us`.
    #[inline(always)]
    fn play_out(&mut self, mut state: G, us: G::Player) -> f32 {
        // With `outcome` right before `moves`, the compiler can do work that they share only once.
        for _ in 0..MAX_PLIES {
            if let Some(verdict) = state.outcome() {
                return verdict.score(us, 0).to_reward();
            }
            self.moves.clear();
            state.moves(&mut self.moves);
            let Some(mv) = self.random.choose(&self.moves) else { break };
            state.play(mv);
            self.nodes += 1;
        }
        0.0
    }

    /// Adds the reward to every move on the path, and carries a proof up for as long as it proves more.
    fn credit(&mut self, reward: f32) {
        // Who chose the move below, if that move is proven.
        let mut proven_by = None;
        for &(node, is_ours) in self.path.iter().rev() {
            if let Some(chooser) = proven_by {
                let proof = self.tree.proof_by_children(&self.tree.nodes[node]);
                self.tree.nodes[node].proof =
                    proof.map(|proof| proof.for_side(chooser == is_ours).delayed(1));
            }
            let node = &mut self.tree.nodes[node];
            node.visits = node.visits.saturating_add(1);
            node.mean += (if is_ours { reward } else { -reward } - node.mean) / node.visits as f32;
            node.doubt = match node.visits as f32 {
                _ if node.proof.is_some_and(|proof| proof < Score::centipawns(i32::MIN)) => {
                    -UNTRIED
                }
                visits if self.is_guided => node.prior / (1.0 + visits),
                visits => 1.0 / libm::sqrtf(visits),
            };
            proven_by = node.proof.map(|_| is_ours);
        }
        let root = &mut self.tree.nodes[0];
        root.visits = root.visits.saturating_add(1);
        self.is_over = root.child_count == 0
            || proven_by.is_some() && self.tree.proof_by_children(&self.tree.nodes[0]).is_some();
    }
}

/// The natural logarithm to within 0.06, from the bits of a number that is at least 1.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() - 1_f32.to_bits()) as f32 * (core::f32::consts::LN_2 / (1 << 23) as f32)
}
