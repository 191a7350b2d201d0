//! Whatever can judge a position.

use std::convert::Infallible;

use tabiya_engine::{Engine, Request};
use tabiya_game::Game;
use tabiya_movegen::Move;
use tabiya_search::{Limits, Score};

/// What a review asks about each position. Our engine is one. With the `uci` feature, so is the client
/// of an outside engine.
pub trait Analyzer {
    /// How it can fail.
    type Error;

    /// The score for the side to move, and the line that begins with the best move.
    ///
    /// # Errors
    /// If there is no answer.
    fn best_line(&mut self, game: &Game, limits: Limits)
    -> Result<(Score, Vec<Move>), Self::Error>;

    /// Forgets earlier searches. A review begins with this.
    ///
    /// # Errors
    /// If the analyzer has failed.
    fn forget(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// At full strength, whatever its level.
impl Analyzer for Engine {
    type Error = Infallible;

    fn best_line(&mut self, game: &Game, limits: Limits) -> Result<(Score, Vec<Move>), Infallible> {
        let report = self.search(game, Request::new(limits).for_analysis());
        Ok((report.score(), report.pv().to_vec()))
    }

    fn forget(&mut self) -> Result<(), Infallible> {
        self.new_game();
        Ok(())
    }
}

#[cfg(all(feature = "uci", not(target_family = "wasm")))]
impl Analyzer for tabiya_uci::Client {
    type Error = tabiya_uci::ClientError;

    fn best_line(
        &mut self,
        game: &Game,
        limits: Limits,
    ) -> Result<(Score, Vec<Move>), Self::Error> {
        self.evaluate(game, limits)
    }

    fn forget(&mut self) -> Result<(), Self::Error> {
        self.new_game()
    }
}
