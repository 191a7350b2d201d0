//! What a driver needs from a player.

use super::SearchRequest;
use crate::SearchReport;

/// A player that can run in a [`Stepped`](crate::Stepped) or a background search:
/// [`AlphaBeta`](crate::AlphaBeta), [`MonteCarlo`](crate::MonteCarlo), [`Solver`](crate::Solver),
/// [`Lookahead`](crate::Lookahead) or [`Sampler`](crate::Sampler). No other type can implement it.
pub trait Strategy: Sized {
    /// The game.
    type State;
    /// Its moves.
    type Move: Copy;
    /// What its reports give as a score.
    type Value: Copy;

    /// Drops any search under way, and prepares one of `state`. It may tighten the request's limits.
    #[doc(hidden)]
    fn begin(&mut self, state: &Self::State, request: &mut SearchRequest);

    /// Searches until `nodes` is at least `until`, or there is news. Where it pauses changes nothing.
    #[doc(hidden)]
    fn advance(&mut self, until: u64) -> Progress;

    #[doc(hidden)]
    fn nodes(&self) -> u64;

    #[doc(hidden)]
    fn report(&self) -> Report<Self>;

    /// Calls `lead`, which drives the search that has begun, while any helper threads search too.
    #[doc(hidden)]
    fn with_helpers(
        &mut self,
        state: &Self::State,
        request: &SearchRequest,
        lead: &mut dyn FnMut(&mut Self),
    ) -> Report<Self> {
        let _ = (state, request);
        lead(self);
        self.report()
    }
}

pub(crate) type Report<S> = SearchReport<<S as Strategy>::Move, <S as Strategy>::Value>;

/// Why [`Strategy::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// The slice is used up.
    Paused,
    /// A depth is complete, or there is other news worth reporting.
    Improved,
    /// There is nothing left to find.
    Ended,
}

/// Whether a sampling search reports after so many rounds: at each doubling, and then at a steady rate.
pub(crate) fn is_news(rounds: u64) -> bool {
    rounds >= 64 && (rounds.is_power_of_two() || rounds.is_multiple_of(1 << 14))
}
