//! The solver's settings and memory.

use alloc::vec::Vec;
use core::fmt;

use super::{descent::Descent, table::Table};
use crate::{GameState, Score, SearchReport, driver::search_methods};

const DEFAULT_MEMORY_MIB: usize = 16;

/// Proves who wins, with no evaluator. It goes deepest where the loser has few moves, and so finds long
/// forced wins that alpha-beta would never reach.
///
/// The report says what has been proved:
///
/// | [`depth`](SearchReport::depth) | [`score`](SearchReport::score) | Meaning |
/// |---|---|---|
/// | 0 | zero | Nothing yet |
/// | more | a win or a loss | It takes at most so many plies, and [`pv`](SearchReport::pv) plays it to the end |
/// | more | zero | Neither player can force a win within that depth |
///
/// A limit of depth is the longest win to look for; with none that is 1,000 plies. To end in a
/// [lead](crate::Verdict::Lead) counts as a win, and to repeat a state does not. It needs states to have a
/// [key](GameState::key) to be quick.
///
/// ```
/// # #[cfg(feature = "chess")] {
/// use tabiya_movegen::Position;
/// use tabiya_search::{Limits, Score, Solver};
///
/// let mate_in_two: Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse().unwrap();
/// let report = Solver::new().with_shortening().search(&mate_in_two, Limits::nodes(100_000));
/// assert_eq!((report.score(), report.pv().len()), (Score::win_in(3), 3));
/// # }
/// ```
#[must_use]
pub struct Solver<G: GameState> {
    pub(super) shortens: bool,
    pub(super) descent: Descent<G>,
    pub(super) plan: Option<Plan<G>>,
    pub(super) report: SearchReport<G::Move>,
}

/// How far the present search has come.
pub(super) struct Plan<G: GameState> {
    pub(super) root: G,
    /// The proof numbers of a win for the player to move, and for the other.
    pub(super) attempts: [u32; 2],
    /// Which of those is being worked on.
    pub(super) attempt: usize,
    /// A win must come within so many plies.
    pub(super) plies: u16,
    /// The proof whose main line is being followed: its length, its moves so far, and the state after them.
    pub(super) trace: Option<(u16, Vec<G::Move>, G)>,
    pub(super) has_ended: bool,
}

impl<G: GameState> Solver<G> {
    /// A solver with a table of 16 MiB, which ends at its first proof.
    pub fn new() -> Solver<G> {
        let descent = Descent::new(Table::new(DEFAULT_MEMORY_MIB));
        Solver {
            shortens: false,
            descent,
            plan: None,
            report: SearchReport::new(Vec::new(), Score::ZERO),
        }
    }

    /// Sets the size of the table. If there is less memory to be had, it takes less.
    pub fn with_memory_mib(mut self, mib: usize) -> Solver<G> {
        self.descent.table = Table::new(mib);
        self
    }

    /// Goes on after a proof to look for a quicker win, until a limit is reached or there is none.
    pub fn with_shortening(self) -> Solver<G> {
        Solver { shortens: true, ..self }
    }

    search_methods!(Score);
}

impl<G: GameState> Default for Solver<G> {
    fn default() -> Solver<G> {
        Solver::new()
    }
}

impl<G: GameState> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("shortens", &self.shortens).finish_non_exhaustive()
    }
}
