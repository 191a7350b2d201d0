//! One of the lines that a search reports.

use alloc::vec::Vec;

use tabiya_movegen::Move;
use tabiya_search::{Bound, Score};

/// A move's score, with the play that the engine expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
}

impl Line {
    /// The moves, from the searched position.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The score for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is exact. A search that was stopped may only know a lower bound.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The depth to which the line was searched, in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The longest variation that the search followed, in plies.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }
}
