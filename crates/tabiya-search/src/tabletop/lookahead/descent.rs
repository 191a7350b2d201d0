//! The search of one depth. Its recursion is a stack of frames, so that it can pause anywhere.

use alloc::vec::Vec;
use core::mem;

use crate::{Tabletop, Turn};

/// No line is followed further, however many of its moves are chance's.
const MAX_PLIES: usize = 1_024;

/// How the other players are expected to choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Model {
    /// Against us. Only our payoff is worked out.
    Paranoid,
    /// Each for itself. Every player's payoff is worked out.
    MaxN,
}

pub(super) struct Descent<G: Tabletop, E> {
    evaluator: E,
    pub(super) model: Model,
    pub(super) us: usize,
    /// The least and the greatest payoff.
    range: (f64, f64),
    pub(super) nodes: u64,
    pub(super) leaves: u64,
    /// Whether the depth has run out anywhere before the game did.
    pub(super) has_guessed: bool,
    /// The present line, and beyond `len` the frames that are kept for their buffers.
    frames: Vec<Frame<G>>,
    len: usize,
    /// The payoffs and the best line of the state that was searched last.
    result: (Vec<f64>, Vec<G::Move>),
    listed: Vec<G::Move>,
}

struct Frame<G: Tabletop> {
    state: G,
    /// Who chooses; `None` for chance.
    mover: Option<usize>,
    depth: u32,
    /// Only payoffs of ours between these matter.
    alpha: f64,
    beta: f64,
    /// The moves that are left, the next one last. Those of chance have their probability.
    moves: Vec<(G::Move, f64)>,
    /// The probability of those.
    unseen: f64,
    /// The best so far, or for chance the weighted sum so far. A player's is empty before its first move.
    payoffs: Vec<f64>,
    /// The best line, as far as the first turn of chance.
    line: Vec<G::Move>,
}

impl<G: Tabletop, E: FnMut(&G, usize) -> f64> Descent<G, E> {
    pub(super) fn new(evaluator: E, model: Model) -> Self {
        Descent {
            evaluator,
            model,
            us: 0,
            range: (0.0, 1.0),
            nodes: 0,
            leaves: 0,
            has_guessed: false,
            frames: Vec::new(),
            len: 0,
            result: Default::default(),
            listed: Vec::new(),
        }
    }

    pub(super) fn reset(&mut self, root: &G, us: usize) {
        (self.us, self.range) =
            (us.min(root.players().saturating_sub(1)), root.payoff_range().into_inner());
        (self.nodes, self.leaves) = (0, 0);
    }

    /// Begins a depth, in which `first` is tried first.
    pub(super) fn begin(&mut self, root: G, depth: u32, first: Option<G::Move>) {
        (self.len, self.has_guessed) = (0, false);
        self.enter(root, depth, f64::NEG_INFINITY, f64::INFINITY);
        if let Some(root) = self.frames.first_mut().filter(|_| self.model == Model::Paranoid)
            && let Some(place) = root.moves.iter().position(|&(mv, _)| Some(mv) == first)
        {
            root.moves[place..].rotate_left(1);
        }
    }

    /// Searches until `until` nodes have been visited, or the depth is complete. Then it gives our payoff and
    /// the best line.
    pub(super) fn advance(&mut self, until: u64) -> Option<(f64, Vec<G::Move>)> {
        while self.len > 0 {
            if self.nodes >= until {
                return None;
            }
            let (frame, (least, most)) = (&mut self.frames[self.len - 1], self.range);
            if let Some(&(mv, chance)) = frame.moves.last() {
                let mut child = frame.state.clone();
                child.play(mv);
                let (mut alpha, mut beta) = (frame.alpha, frame.beta);
                if frame.mover.is_none() {
                    // Star1: beyond these, the sum leaves the window whatever the unseen chances bring.
                    let (sum, rest) = (frame.payoffs[0], frame.unseen - chance);
                    (alpha, beta) = (
                        (alpha - sum - rest * most) / chance,
                        (beta - sum - rest * least) / chance,
                    );
                }
                let depth = frame.depth - u32::from(frame.mover.is_some());
                if self.enter(child, depth, alpha, beta) {
                    continue;
                }
            } else {
                mem::swap(&mut self.result.0, &mut frame.payoffs);
                mem::swap(&mut self.result.1, &mut frame.line);
                self.len -= 1;
            }
            if self.len > 0 {
                self.take_result();
            }
        }
        let ours = if self.model == Model::MaxN { self.us } else { 0 };
        Some((self.result.0.get(ours).copied().unwrap_or(0.0), self.result.1.clone()))
    }

    pub(super) fn worth(&mut self, state: &G, player: usize) -> f64 {
        let is_over = state.turn() == Turn::Over;
        self.has_guessed |= !is_over;
        let worth = if is_over { state.payoff(player) } else { (self.evaluator)(state, player) };
        worth.max(self.range.0).min(self.range.1)
    }

    /// Makes a frame for the state and returns true, or else leaves its payoffs in `result`.
    fn enter(&mut self, state: G, depth: u32, alpha: f64, beta: f64) -> bool {
        self.nodes += 1;
        let players =
            if self.model == Model::MaxN { 0..state.players() } else { self.us..self.us + 1 };
        if self.len == self.frames.len() {
            let (moves, payoffs, line) = Default::default();
            self.frames.push(Frame {
                state: state.clone(),
                mover: None,
                depth,
                alpha,
                beta,
                moves,
                unseen: 1.0,
                payoffs,
                line,
            });
        }
        let frame = &mut self.frames[self.len];
        frame.moves.clear();
        frame.payoffs.clear();
        frame.line.clear();
        match state.turn() {
            _ if self.len >= MAX_PLIES => {}
            Turn::Player(_) if depth == 0 => {}
            Turn::Player(player) => {
                self.listed.clear();
                state.moves(player, &mut self.listed);
                frame.moves.extend(self.listed.iter().map(|&mv| (mv, 1.0)));
                frame.mover = Some(player);
            }
            Turn::Chance => {
                state.chances(&mut frame.moves);
                frame.moves.retain(|&(_, weight)| weight > 0.0);
                let total: f64 = frame.moves.iter().map(|&(_, weight)| weight).sum();
                frame.moves.iter_mut().for_each(|(_, weight)| *weight /= total);
                frame.payoffs.resize(players.len(), 0.0);
                frame.mover = None;
            }
            Turn::Everyone | Turn::Over => {}
        }
        if frame.moves.is_empty() {
            self.leaves += 1;
            self.result.0.clear();
            self.result.1.clear();
            for player in players {
                let worth = self.worth(&state, player);
                self.result.0.push(worth);
            }
            return false;
        }
        frame.moves.reverse();
        (frame.state, frame.depth, frame.alpha, frame.beta, frame.unseen) =
            (state, depth, alpha, beta, 1.0);
        self.len += 1;
        true
    }

    /// Hands `result` to the frame whose move it belongs to.
    fn take_result(&mut self) {
        let (frame, (payoffs, line)) = (&mut self.frames[self.len - 1], &self.result);
        let Some((mv, chance)) = frame.moves.pop() else { return };
        let Some(mover) = frame.mover else {
            for (sum, payoff) in frame.payoffs.iter_mut().zip(payoffs) {
                *sum += chance * payoff;
            }
            frame.unseen = if frame.moves.is_empty() { 0.0 } else { frame.unseen - chance };
            let at_least = frame.payoffs[0] + frame.unseen * self.range.0;
            let at_most = frame.payoffs[0] + frame.unseen * self.range.1;
            if at_most <= frame.alpha || at_least >= frame.beta {
                frame.payoffs[0] = if at_most <= frame.alpha { at_most } else { at_least };
                frame.moves.clear();
            }
            return;
        };

        let is_better = frame.payoffs.is_empty()
            || match self.model {
                Model::MaxN => payoffs.get(mover) > frame.payoffs.get(mover),
                Model::Paranoid if mover == self.us => payoffs[0] > frame.payoffs[0],
                Model::Paranoid => payoffs[0] < frame.payoffs[0],
            };
        if is_better {
            frame.payoffs.clone_from(payoffs);
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend_from_slice(line);
        }
        if self.model == Model::Paranoid {
            if mover == self.us {
                frame.alpha = frame.alpha.max(payoffs[0]);
            } else {
                frame.beta = frame.beta.min(payoffs[0]);
            }
            if frame.alpha >= frame.beta {
                frame.moves.clear();
            }
        }
    }
}
