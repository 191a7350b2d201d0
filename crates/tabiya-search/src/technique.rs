//! The refinements of the textbook algorithms, and a searcher's choice among them.

use crate::Algorithm;

/// A refinement that can be added to the depth-first algorithms, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Searches depth 1, then 2, and so on, so that a limit of time or nodes leaves a good answer.
    /// Every search does, unless its one limit is a depth.
    IterativeDeepening,
    /// Takes those depths two plies at a time. That halves the passes, and in many games compares
    /// better: the same player has the last word in each.
    DoubleSteps,
    /// Starts each of those depths with a narrow window round the last score.
    AspirationWindows,
    /// Remembers states by their [key](crate::GameState::key): their best move, and their score for the
    /// same depth.
    TranspositionTable,
    /// Looks for a move that wins at once, and if there is one searches no other.
    InstantWins,
    /// Tries first the moves after which the evaluation is best.
    StaticOrdering,
    /// Tries early the last two moves that cut off at the same ply.
    Killers,
    /// Tries early the moves that have often cut off anywhere.
    History,
    /// Follows [noisy](crate::GameState::is_noisy) moves past the depth. It alone changes the score, and
    /// it applies to best-first search too.
    Quiescence,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Technique] = &[
        Technique::IterativeDeepening,
        Technique::DoubleSteps,
        Technique::AspirationWindows,
        Technique::TranspositionTable,
        Technique::InstantWins,
        Technique::StaticOrdering,
        Technique::Killers,
        Technique::History,
        Technique::Quiescence,
    ];
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) algorithm: Algorithm,
    pub(crate) techniques: u32,
    pub(crate) memory: usize,
}

impl Settings {
    #[inline(always)]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.techniques >> technique as u32 & 1 != 0
    }
}
