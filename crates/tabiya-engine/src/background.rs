//! A search on a thread of its own.

use core::fmt;
use std::io;

use tabiya_game::Game;
use tabiya_internal::Watched;
use tabiya_search::{RaiseOnDrop, Signal};

use crate::{Engine, Report, Request};

/// A search that runs on another thread. Dropping it cancels the search, and the engine with it.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let mut game = Game::new();
/// let search = Engine::new().spawn(&game, Limits::nodes(20_000))?;
/// while !search.is_finished() {
///     // Draw a frame. `search.poll()` has the best move so far.
/// }
/// let (engine, report) = search.join();
/// if let Some(mv) = report.best_move_in(&game) {
///     game.play(mv)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping the handle cancels the search"]
pub struct BackgroundSearch {
    thread: Watched<(Engine, Report), Report>,
    cancel: RaiseOnDrop,
}

impl Engine {
    /// Begins a search on a new thread, which holds the engine until it is joined.
    ///
    /// # Errors
    ///
    /// If the system cannot start a thread. The engine is then lost.
    pub fn spawn(
        mut self,
        game: &Game,
        request: impl Into<Request>,
    ) -> io::Result<BackgroundSearch> {
        let (cancel, game) = (Signal::new(), game.clone());
        let request = Request { cancel: Some(cancel.clone()), ..request.into() };
        let thread = Watched::spawn(move |publish| {
            let report = self.search_with(&game, request, &mut *publish);
            publish(&report);
            (self, report)
        })?;
        Ok(BackgroundSearch { thread, cancel: RaiseOnDrop(cancel) })
    }
}

impl BackgroundSearch {
    /// The best so far, once the first depth is complete. It does not wait.
    pub fn poll(&self) -> Option<Report> {
        self.thread.latest()
    }

    /// Whether the search has ended, so that [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Asks the search to end, which takes about a millisecond. It does not wait.
    pub fn stop(&self) {
        self.cancel.0.raise();
    }

    /// Waits for the search to end, and gives back the engine with the result. If the evaluator
    /// panicked, the panic goes on here.
    pub fn join(self) -> (Engine, Report) {
        self.thread.join()
    }
}

impl fmt::Debug for BackgroundSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BackgroundSearch")
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
