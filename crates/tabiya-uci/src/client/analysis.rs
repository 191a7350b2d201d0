//! A search as an iterator of lines.

use tabiya_game::Game;

use super::{Answer, Client, ClientError, InfoLine, search::Heard};
use crate::Go;

/// The lines of a search, as the engine sends them. Dropping it stops the search.
#[derive(Debug)]
pub struct Analysis<'a> {
    client: &'a mut Client,
    failure: Option<ClientError>,
}

impl Client {
    /// Starts a search, and gives each line that has a score as it comes.
    ///
    /// ```no_run
    /// use tabiya_game::Game;
    /// use tabiya_search::Limits;
    /// use tabiya_uci::Client;
    ///
    /// let mut engine = Client::new("stockfish")?;
    /// engine.set_option("MultiPV", 3)?;
    /// for line in engine.analyze(&Game::new(), Limits::depth(18))? {
    ///     let line = line?;
    ///     println!("depth {}, line {}: {}", line.depth(), line.number(), line.score());
    /// }
    /// # Ok::<(), tabiya_uci::ClientError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Client::start`].
    pub fn analyze(&mut self, game: &Game, go: impl Into<Go>) -> Result<Analysis<'_>, ClientError> {
        self.start(game, go)?;
        Ok(Analysis { client: self, failure: None })
    }
}

impl Analysis<'_> {
    /// Stops the search if it is still running, and returns its result.
    ///
    /// # Errors
    /// If the engine fails, or has failed during the analysis.
    pub fn finish(mut self) -> Result<Answer, ClientError> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.client.stop()?;
        self.client.wait()
    }
}

impl Iterator for Analysis<'_> {
    type Item = Result<InfoLine, ClientError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.failure.is_none() {
            match self.client.await_news() {
                Ok(Heard::Line(line)) => return Some(Ok(line)),
                Ok(Heard::End) => break,
                Ok(Heard::Other | Heard::Nothing) => {}
                Err(error) => return Some(Err(self.failure.insert(error).clone())),
            }
        }
        None
    }
}

impl Drop for Analysis<'_> {
    fn drop(&mut self) {
        let _ = self.client.stop();
    }
}
