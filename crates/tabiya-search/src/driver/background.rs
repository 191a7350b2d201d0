//! A search on a thread of its own.

use core::fmt;
use std::io;

use tabiya_internal::Watched;

use super::{Report, Run, SearchRequest, Strategy};
use crate::{RaiseOnDrop, SearchReport, Signal};

/// A search that runs on another thread. Dropping it cancels the search, and the player with it.
///
/// ```
/// use tabiya_search::{AlphaBeta, Limits, TextbookTree};
///
/// let tree: TextbookTree = "[[2, 8], [1, 9]]".parse()?;
/// let search = AlphaBeta::new(TextbookTree::value).spawn(&tree, Limits::nodes(50_000))?;
/// while !search.is_finished() {
///     // Draw a frame. `search.poll()` has the best move so far.
/// }
/// let (player, report) = search.join();
/// assert_eq!(report.best_move(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping the handle cancels the search"]
pub struct Background<S: Strategy> {
    thread: Watched<(S, Report<S>), Report<S>>,
    cancel: RaiseOnDrop,
}

impl<S: Strategy> Background<S> {
    pub(crate) fn new(
        mut player: S,
        state: S::State,
        mut request: SearchRequest,
    ) -> io::Result<Self>
    where
        S: Send + 'static,
        S::State: Send,
        Report<S>: Send,
    {
        request.wants_news = true;
        let cancel = RaiseOnDrop(Signal::new());
        let signal = cancel.0.clone();
        let thread = Watched::spawn(move |publish| {
            let mut run = Run::new(&mut player, &state, &mut request);
            run.cancel = Some(signal);
            let report = run.complete(&mut player, &state, &request, Some(&mut *publish));
            publish(&report);
            (player, report)
        })?;
        Ok(Background { thread, cancel })
    }

    /// The best so far, once there is any news. It does not wait.
    pub fn poll(&self) -> Option<SearchReport<S::Move, S::Value>> {
        self.thread.latest()
    }

    /// Whether the search has ended, so that [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Asks the search to end. It does not wait.
    pub fn stop(&self) {
        self.cancel.0.raise();
    }

    /// Waits for the search to end, and gives back the player with the result. If the game or the
    /// evaluator panicked, the panic goes on here.
    pub fn join(self) -> (S, SearchReport<S::Move, S::Value>) {
        self.thread.join()
    }
}

impl<S: Strategy> fmt::Debug for Background<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background")
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
