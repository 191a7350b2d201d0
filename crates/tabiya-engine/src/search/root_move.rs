//! A move at the root, with what is known about it.

use tabiya_movegen::Move;
use tabiya_search::{Bound, Score};

use super::Value;
use crate::Line;

#[derive(Clone)]
pub(crate) struct RootMove {
    pub(crate) mv: Move,
    /// Its class by the endgame tables, from 0 for the best. The search chooses only within one.
    pub(super) tier: usize,
    /// Its score by the endgame tables.
    proven: Option<Score>,
    /// The latest search that gave the move a score of its own.
    pub(super) line: Option<Line>,
    pub(super) nodes: u64,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> RootMove {
        RootMove { mv, tier: 0, proven: None, line: None, nodes: 0 }
    }

    #[cfg(feature = "tablebase")]
    pub(crate) fn ranked(mv: Move, tier: usize, proven: Score) -> RootMove {
        RootMove { tier, proven: Some(proven), ..RootMove::new(mv) }
    }

    pub(super) fn value(&self) -> Option<Value> {
        self.line.as_ref().map(|line| line.score.to_raw())
    }

    /// The tables' score is shown in place of the search's, unless only the search knows a mate.
    pub(super) fn shown(&self, line: Line) -> Line {
        let is_mate = |score: Score| score.mate_in_moves().is_some();
        match self.proven.filter(|&proven| is_mate(proven) || !is_mate(line.score)) {
            Some(score) => Line { score, bound: Bound::Exact, ..line },
            None => line,
        }
    }
}
