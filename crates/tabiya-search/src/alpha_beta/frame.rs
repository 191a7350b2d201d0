//! What a recursive search would keep in its local variables.

use alloc::vec::Vec;

use crate::{GameState, Score, window::Window};

/// One state on the present line.
pub(super) struct Frame<G: GameState> {
    pub(super) state: G,
    pub(super) key: Option<u64>,
    /// The plies left. From 0 down, only noisy moves are searched.
    pub(super) depth: i32,
    /// The window that the state was given.
    pub(super) window: Window,
    /// The best score so far, which raises alpha.
    pub(super) best: Score,
    /// The place in the game's list of the move that has raised alpha, or else of the table's move.
    pub(super) best_place: u16,
    /// The best line so far, where the window is open.
    pub(super) line: Vec<G::Move>,
    pub(super) moves: Vec<Candidate<G::Move>>,
    /// How many of the moves are done.
    pub(super) done: usize,
    /// How many of the moves are in their final order.
    pub(super) ordered: usize,
    /// The moves from here on have been put off once, because another thread was at them.
    pub(super) put_off: usize,
    pub(super) stage: Stage,
    /// Where the move that led here has its history.
    pub(super) reply_to: usize,
    pub(super) guesses_before: u64,
    pub(super) is_forced: bool,
    /// After so many moves, the quiet ones are skipped.
    pub(super) patience: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<Move> {
    pub(super) mv: Move,
    /// Its place in the game's list.
    pub(super) place: u16,
    /// Higher comes first.
    pub(super) priority: i64,
}

/// Which search a frame starts next, and then waits for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// A shallow search after passing.
    NullMove,
    /// A shallow search of the state itself.
    ProbCut,
    /// None: the next move has yet to be chosen.
    Choose,
    /// A late move, less deep and with a null window.
    Reduced,
    /// A move with a null window, to show that it is no better than the best.
    Scout,
    /// A move with the whole window.
    Full,
    /// None: the score is known.
    Done,
}

/// The place of no move.
pub(super) const NOWHERE: u16 = u16::MAX;

impl<G: GameState> Frame<G> {
    pub(super) fn new(state: G) -> Frame<G> {
        Frame {
            state,
            key: None,
            depth: 0,
            window: Window::FULL,
            best: -Score::INFINITY,
            best_place: NOWHERE,
            line: Vec::new(),
            moves: Vec::new(),
            done: 0,
            ordered: 0,
            put_off: 0,
            stage: Stage::Choose,
            reply_to: 0,
            guesses_before: 0,
            is_forced: false,
            patience: usize::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn alpha(&self) -> Score {
        self.window.alpha.max(self.best)
    }
}
