//! What a search has found.

use alloc::vec::Vec;
use core::time::Duration;

use crate::Score;

/// What a [`Searcher`](crate::Searcher) has found.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SearchReport<Move> {
    #[cfg_attr(feature = "serde", serde(rename = "pv"))]
    pub(crate) line: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) nodes: u64,
    pub(crate) leaves: u64,
    pub(crate) elapsed: Option<Duration>,
    pub(crate) depths: Vec<DepthReport>,
}

/// What one depth of a search found, and what that depth alone cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DepthReport {
    pub(crate) depth: u32,
    pub(crate) score: Score,
    pub(crate) nodes: u64,
    pub(crate) leaves: u64,
}

impl<Move: Copy> SearchReport<Move> {
    /// The move to play. There is one unless the game is over, or the state lists no moves.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The principal variation: the best move and the play expected after it.
    pub fn pv(&self) -> &[Move] {
        &self.line
    }

    /// The score for the player to move: the state's own evaluation if no depth was completed. The Monte
    /// Carlo methods give 1,000 times the mean result.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The last depth that was completed, or 0. For a search that grows a tree, the length of a best line.
    pub fn depth(&self) -> u32 {
        self.depths.last().map_or(0, |last| last.depth)
    }

    /// The states that were visited, each as often as it was.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The states that were evaluated or ended the game; for Monte Carlo, the random games.
    pub fn leaves(&self) -> u64 {
        self.leaves
    }

    /// How long the search ran, if there is a clock.
    pub fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }

    /// Each completed depth, in order.
    pub fn depths(&self) -> &[DepthReport] {
        &self.depths
    }
}

/// The time is left out, so two searches that went alike have equal reports.
impl<Move: PartialEq> PartialEq for SearchReport<Move> {
    fn eq(&self, other: &Self) -> bool {
        (&self.line, self.score, self.nodes, self.leaves, &self.depths)
            == (&other.line, other.score, other.nodes, other.leaves, &other.depths)
    }
}

impl<Move: Eq> Eq for SearchReport<Move> {}

impl DepthReport {
    /// The depth in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The score for the player to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The states that were visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The states that were evaluated or ended the game.
    pub fn leaves(&self) -> u64 {
        self.leaves
    }
}
