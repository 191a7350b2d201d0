//! What a player is asked to search for.

use alloc::vec::Vec;
use core::time::Duration;

use crate::Limits;

/// A game is taken to last this many more moves.
const MOVES_LEFT: u32 = 25;

/// [`Limits`], and what a whole game adds: a clock, the earlier states, and several lines.
///
/// ```
/// use tabiya_search::{AlphaBeta, Limits, SearchRequest, TextbookTree};
///
/// let request = SearchRequest::new(Limits::depth(2)).with_lines(2);
/// let report = AlphaBeta::new(TextbookTree::value).search(&"[[2, 8], [1, 9]]".parse()?, request);
/// assert_eq!(report.lines()[1].score().to_centipawns(), Some(1));
/// # Ok::<(), tabiya_search::TextbookTreeError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SearchRequest {
    pub(crate) limits: Limits,
    /// No new depth is begun after this.
    pub(crate) soft_time: Option<Duration>,
    pub(crate) lines: usize,
    pub(crate) history: Vec<u64>,
    pub(crate) player: usize,
    /// Whether someone follows the search as it goes.
    pub(crate) wants_news: bool,
}

impl SearchRequest {
    /// A request for the best move within these limits.
    pub const fn new(limits: Limits) -> SearchRequest {
        SearchRequest {
            limits,
            soft_time: None,
            lines: 1,
            history: Vec::new(),
            player: 0,
            wants_news: false,
        }
    }

    /// Lets the player decide how much of its clock to spend. `increment` is added after each move.
    pub fn with_time_left(self, remaining: Duration, increment: Duration) -> SearchRequest {
        let share = (remaining / MOVES_LEFT).saturating_add(increment / 4 * 3);
        let most = share.saturating_mul(2).min(remaining / 2);
        let most = self.limits.max_time().map_or(most, |limit| limit.min(most));
        SearchRequest { limits: self.limits.with_time(most), soft_time: Some(share / 2), ..self }
    }

    /// Asks [`AlphaBeta`](crate::AlphaBeta) for the best `lines` moves, each with its own score and line.
    pub fn with_lines(self, lines: usize) -> SearchRequest {
        SearchRequest { lines: lines.max(1), ..self }
    }

    /// Gives the [keys](crate::GameState::key) of the game's earlier states.
    /// [`AlphaBeta`](crate::AlphaBeta) scores a return to one of them as a draw, and a
    /// [`Solver`](crate::Solver) finds no win that needs one.
    pub fn with_history(self, keys: impl IntoIterator<Item = u64>) -> SearchRequest {
        SearchRequest { history: keys.into_iter().collect(), ..self }
    }

    /// Says whose move is wanted where [everyone](crate::Turn::Everyone) moves at once. The default is 0.
    pub fn for_player(self, player: usize) -> SearchRequest {
        SearchRequest { player, ..self }
    }

    /// Lowers the limit on nodes to `nodes`, if there is one.
    pub(crate) fn cap_nodes(&mut self, nodes: Option<u64>) {
        if let Some(nodes) = nodes {
            let nodes = self.limits.max_nodes().map_or(nodes, |limit| limit.min(nodes));
            self.limits = self.limits.clone().with_nodes(nodes);
        }
    }
}

impl From<Limits> for SearchRequest {
    fn from(limits: Limits) -> SearchRequest {
        SearchRequest::new(limits)
    }
}
