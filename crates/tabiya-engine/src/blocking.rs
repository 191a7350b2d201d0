//! The search that returns only when it is done.

use tabiya_game::Game;

use crate::{Engine, Report, Request, run::Run};

impl Engine {
    /// Finds the best move in the game's position, and blocks until it has.
    ///
    /// `request` is [`Limits`](tabiya_search::Limits) or a [`Request`].
    pub fn search(&mut self, game: &Game, request: impl Into<Request>) -> Report {
        self.search_with(game, request, |_| {})
    }

    /// As [`search`](Self::search), calling `on_depth` each time a depth is complete.
    ///
    /// ```
    /// # use {tabiya_engine::Engine, tabiya_game::Game, tabiya_search::Limits};
    /// let mut depths = Vec::new();
    /// Engine::new().search_with(&Game::new(), Limits::depth(3), |report| depths.push(report.depth()));
    /// assert_eq!(depths, [1, 2, 3]);
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        request: impl Into<Request>,
        mut on_depth: impl FnMut(&Report),
    ) -> Report {
        self.block_on(game, request.into(), &mut on_depth)
    }

    /// Not generic, so that it is compiled with this crate's optimisation.
    fn block_on(
        &mut self,
        game: &Game,
        request: Request,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut run = Run::new(self, game, request);
        #[cfg(all(feature = "std", not(target_family = "wasm")))]
        if self.threads() > 1 && !run.is_finished() && run.task().handicap.is_none() {
            return crate::threads::search(self, run, on_depth);
        }
        run.complete(on_depth);
        run.finish(self)
    }
}
