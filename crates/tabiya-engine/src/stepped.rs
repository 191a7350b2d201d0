//! A search that the caller drives, a few nodes at a time.

use core::fmt;

use tabiya_game::Game;

use crate::{Engine, Report, Request, run::Run};

/// A search that runs only inside [`step`](Self::step), on the caller's thread. It is the same on
/// desktop and web, and the size of the steps changes neither the result nor the node count.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let mut game = Game::new();
/// let mut search = Engine::new().start(&game, Limits::nodes(20_000));
/// while !search.is_finished() {
///     search.step(5_000);
///     // Draw a frame. `search.report()` has the best move so far.
/// }
/// let (engine, report) = search.finish();
/// game.play(report.best_move().unwrap())?;
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
#[must_use = "a search does nothing until it is stepped"]
pub struct SteppedSearch {
    engine: Engine,
    run: Run,
}

impl Engine {
    /// Begins a search that runs only when it is stepped. It holds the engine until it is finished.
    pub fn start(mut self, game: &Game, request: impl Into<Request>) -> SteppedSearch {
        SteppedSearch { run: Run::new(&mut self, game, request.into()), engine: self }
    }
}

impl SteppedSearch {
    /// Searches about `nodes` more nodes, or until a limit is reached. A desktop computer does a
    /// thousand or more in a millisecond.
    ///
    /// A time limit counts the time between steps too.
    pub fn step(&mut self, nodes: u64) {
        self.run.step(nodes);
    }

    /// Whether a limit has been reached, so that further steps do nothing.
    pub fn is_finished(&self) -> bool {
        self.run.is_finished()
    }

    /// The best so far. It has a legal move even before the first step.
    pub fn report(&self) -> &Report {
        self.run.report()
    }

    /// Ends the search, at once if it is still running, and gives back the engine with the result.
    pub fn finish(mut self) -> (Engine, Report) {
        let report = self.run.finish(&mut self.engine);
        (self.engine, report)
    }
}

impl fmt::Debug for SteppedSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SteppedSearch").field("report", self.report()).finish_non_exhaustive()
    }
}
