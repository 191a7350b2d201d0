//! One round: guess what is hidden, walk down the tree, play on at random, and credit the payoffs.

use alloc::vec::Vec;

use super::tree::Tree;
use crate::{Tabletop, Turn, tabletop::mover::RandomMover};

/// A game that is not over after this many turns is judged as it stands.
const MAX_TURNS: u32 = 1_000;
/// How much a move that has been tried little is favoured, for rewards from 0 to 1.
const EXPLORATION: f64 = 0.7;

/// The way of one round through the tree.
pub(super) struct Walk<Move> {
    pub(super) tree: Tree<Move>,
    /// `None` once the round has left the tree.
    node: Option<usize>,
    /// The moves that were chosen in turn.
    path: Vec<usize>,
    /// Each simultaneous move that was offered.
    offers: Vec<Offer>,
    /// The present player's moves as nodes, with their probabilities where those are needed.
    options: Vec<(usize, f64)>,
    rewards: Vec<f64>,
}

struct Offer {
    node: usize,
    /// The move that was picked among these, how likely that was, and how likely without the even share.
    picked: usize,
    chance: f64,
    intended: f64,
}

impl<Move: Copy + Eq> Walk<Move> {
    pub(super) fn new(tree: Tree<Move>) -> Walk<Move> {
        Walk {
            tree,
            node: None,
            path: Vec::new(),
            offers: Vec::new(),
            options: Vec::new(),
            rewards: Vec::new(),
        }
    }

    /// Plays one round from `state`, and returns the turns that it took.
    pub(super) fn round<G: Tabletop<Move = Move>>(
        &mut self,
        mut state: G,
        mover: &mut RandomMover<Move>,
        evaluator: Option<&mut impl FnMut(&G, usize) -> f64>,
    ) -> u32 {
        self.node = Some(0);
        self.path.clear();
        self.offers.clear();
        let mut turns = 0;
        while turns < MAX_TURNS
            && self.node.is_some()
            && self.play_in_tree(&mut state, mover).is_some()
        {
            turns += 1;
        }
        while turns < MAX_TURNS && evaluator.is_none() && mover.play_turn(&mut state).is_some() {
            turns += 1;
        }

        let (least, most) = state.payoff_range().into_inner();
        let (is_over, mut evaluator) = (state.turn() == Turn::Over, evaluator);
        self.rewards.clear();
        self.rewards.extend((0..state.players()).map(|player| {
            let payoff = match &mut evaluator {
                _ if is_over => state.payoff(player),
                Some(evaluator) => evaluator(&state, player),
                None => least.midpoint(most),
            };
            let reward = (payoff - least) / (most - least);
            if reward.is_nan() { 0.5 } else { reward.clamp(0.0, 1.0) }
        }));
        self.credit();
        turns
    }

    /// Plays one turn, and goes to its node unless that has never been visited.
    fn play_in_tree<G: Tabletop<Move = Move>>(
        &mut self,
        state: &mut G,
        mover: &mut RandomMover<Move>,
    ) -> Option<()> {
        let (parent, turn) = (self.node.take()?, state.turn());
        mover.play_turn_by(state, |mover, _, player| {
            mover.dice.shuffle(&mut mover.moves);
            self.options.clear();
            for &mv in &mover.moves {
                self.options
                    .extend(self.tree.child(parent, mv, Some(player)).map(|child| (child, 0.0)));
            }
            // Where the tree is full, the round goes on at random.
            if self.options.len() < mover.moves.len() {
                return mover.moves.first().copied();
            }
            let child =
                if turn == Turn::Everyone { self.match_regrets(mover) } else { self.select() }?;
            self.tree.nodes[child].mv
        })?;

        if matches!(turn, Turn::Player(_)) {
            self.node = self
                .path
                .last()
                .copied()
                .filter(|&node| node > parent && self.tree.nodes[node].visits > 0);
        } else {
            self.node =
                mover.played.iter().try_fold(parent, |node, &mv| self.tree.child(node, mv, None));
            // What chance does is followed at once. A new pair of moves ends the walk, as a new move does.
            if let Some(node) = self.node.filter(|_| turn == Turn::Everyone) {
                self.path.push(node);
                self.node = self.node.filter(|_| self.tree.nodes[node].visits > 0);
            }
        }
        Some(())
    }

    /// UCT, in which a move is compared only with the visits on which it was legal.
    fn select(&mut self) -> Option<usize> {
        let (mut best, mut most) = (None, f64::NEG_INFINITY);
        for &(child, _) in &self.options {
            let node = &mut self.tree.nodes[child];
            node.offers = node.offers.saturating_add(1);
            let promise = match f64::from(node.visits) {
                0.0 => f64::INFINITY,
                visits => {
                    node.mean + EXPLORATION * libm::sqrt(libm::log(node.offers.into()) / visits)
                }
            };
            if promise > most {
                (best, most) = (Some(child), promise);
            }
        }
        self.path.extend(best);
        best
    }

    /// Regret matching: a move is picked as often as the player regrets not having played it. UCT would chase
    /// the other players' last choices round and round; this settles on a mix that cannot be exploited.
    fn match_regrets(&mut self, mover: &mut RandomMover<Move>) -> Option<usize> {
        let even = 1.0 / self.options.len() as f64;
        // Some picks are even, so that each move keeps being tested. Ever fewer, or they would skew the mix.
        let rounds: f64 =
            self.options.iter().map(|&(child, _)| self.tree.nodes[child].weight).sum();
        let even_share = 0.5 / libm::cbrt(1.0 + rounds / 50.0);
        let total: f64 =
            self.options.iter().map(|&(child, _)| self.tree.nodes[child].regret.max(0.0)).sum();
        for (child, chance) in &mut self.options {
            let node = &mut self.tree.nodes[*child];
            let intended = if total > 0.0 { node.regret.max(0.0) / total } else { even };
            node.weight += intended;
            *chance = (1.0 - even_share) * intended + even_share * even;
        }
        let picked = mover.dice.pick(&self.options)?;
        let (_, chance) = *self.options.iter().find(|option| option.0 == picked)?;
        let intended = (chance - even_share * even) / (1.0 - even_share);
        self.offers.extend(self.options.iter().map(|&(node, _)| Offer {
            node,
            picked,
            chance,
            intended,
        }));
        Some(picked)
    }

    fn credit(&mut self) {
        let reward_of = |chooser: Option<usize>| {
            chooser.and_then(|player| self.rewards.get(player).copied()).unwrap_or(0.5)
        };
        for &Offer { node: place, picked, chance, intended } in &self.offers {
            let node = &mut self.tree.nodes[place];
            // Only the picked move's reward is seen. Dividing by its chance makes up for the other rounds.
            let seen = (reward_of(node.chooser) - 0.5) / chance;
            node.regret += if place == picked { seen } else { 0.0 } - intended * seen;
            if place == picked {
                self.path.push(place);
            }
        }
        for &node in &self.path {
            let node = &mut self.tree.nodes[node];
            node.visits = node.visits.saturating_add(1);
            node.mean += (reward_of(node.chooser) - node.mean) / f64::from(node.visits);
        }
    }
}
