//! What a program can ask of an outside engine.

use std::{
    ffi::OsStr,
    fmt::Display,
    format, process,
    string::{String, ToString},
    time::{Duration, Instant},
    vec::Vec,
};

use tabiya_game::Game;
use tabiya_movegen::{CastlingNotation, Move};
use tabiya_search::Score;

use super::{
    answer::Answer,
    error::{ClientError, ClientErrorKind},
    process::Process,
    search::{Heard, Search},
};
use crate::{Command, Go, OptionSpec, OptionValue, PositionText, Reply};

const CHESS960: &str = "UCI_Chess960";
/// A flood of lines holds up [`Client::try_wait`] no longer than this.
const LONGEST_POLL: Duration = Duration::from_millis(1);

/// A running UCI engine, such as Stockfish.
///
/// ```no_run
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
/// use tabiya_uci::Client;
///
/// let mut engine = Client::new("stockfish")?;
/// engine.set_option("Threads", 2)?;
/// let answer = engine.search(&Game::new(), Limits::depth(15))?;
/// println!("{:?} scores {:?}", answer.best_move(), answer.score());
/// # Ok::<(), tabiya_uci::ClientError>(())
/// ```
///
/// # Time limits
///
/// No call waits for ever. The client's *patience* is 10 seconds unless you change it.
///
/// | The engine must answer | Within |
/// |---|---|
/// | `uci`, `isready` and `stop` | The patience |
/// | A search with a time or a clock | That time, and the patience |
/// | A search by depth or nodes | Three times the patience, and ten times what its latest depth took |
///
/// An engine that is late is ended. An infinite search has no limit while you poll it. If you block on
/// it, it is stopped when it has made no progress by the last rule.
///
/// Dropping the client sends `quit`, and kills the process if it is still there after half a second. A
/// script that starts an engine should `exec` it, so that the engine is that process.
#[derive(Debug)]
pub struct Client {
    pub(super) process: Process,
    pub(super) name: String,
    pub(super) author: String,
    pub(super) options: Vec<OptionSpec>,
    pub(super) patience: Duration,
    /// Whether the caller has turned Chess960 on, and whether it is on now.
    wants_chess960: bool,
    is_chess960: bool,
    pub(super) search: Option<Search>,
    /// While an abandoned search has yet to end, since when, and the commands that wait for it. Some
    /// engines throw away what they read during a search.
    pub(super) held: Option<(Instant, String)>,
}

impl Client {
    /// How long a client waits for an answer that should come at once.
    pub const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);

    /// Starts a program, and learns its name and options.
    ///
    /// # Errors
    /// If it cannot be started, or does not speak UCI.
    pub fn new(program: impl AsRef<OsStr>) -> Result<Client, ClientError> {
        Client::from_command(process::Command::new(program), Client::DEFAULT_PATIENCE)
    }

    /// The same for a program with arguments, a folder or an environment, or one that is slow to start.
    ///
    /// # Errors
    /// If it cannot be started, or does not speak UCI.
    pub fn from_command(
        command: process::Command,
        patience: Duration,
    ) -> Result<Client, ClientError> {
        let mut client = Client {
            name: command.get_program().to_string_lossy().into_owned(),
            process: Process::start(command)?,
            author: String::new(),
            options: Vec::new(),
            patience,
            wants_chess960: false,
            is_chess960: false,
            search: None,
            held: None,
        };
        client.ask(&Command::Uci, &Reply::UciOk)?;
        client.ask(&Command::IsReady, &Reply::ReadyOk)?;
        Ok(client)
    }

    /// The name that the engine gave, or else its program's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The authors that the engine named.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// The options that the engine offers.
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// Changes how long the client waits. See [the time limits](Client#time-limits).
    pub fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    /// Sets an option to a number, a `bool` or a text, and waits until the engine is ready. A button
    /// takes `""`. A running search is abandoned.
    ///
    /// The value is checked against what the engine has listed. UCI gives an engine no way to refuse one, so a
    /// file that it cannot open is no error here.
    ///
    /// # Errors
    /// If there is no such option, if it does not take the value, or if the engine fails.
    pub fn set_option(&mut self, name: &str, value: impl Display) -> Result<(), ClientError> {
        let checked = OptionSpec::find(&self.options, name)
            .and_then(|option| Ok((option.name.clone(), option.read_value(&value.to_string())?)));
        let (name, value) =
            checked.map_err(|error| self.process.refuse(ClientErrorKind::BadOption, error))?;
        if name.eq_ignore_ascii_case(CHESS960) {
            self.wants_chess960 = value == OptionValue::Check(true);
            self.is_chess960 = self.wants_chess960;
        }
        let value = match value {
            OptionValue::Check(is_on) => Some(is_on.to_string()),
            OptionValue::Spin(number) => Some(number.to_string()),
            OptionValue::Text(text) => Some(if text.is_empty() { "<empty>".into() } else { text }),
            OptionValue::Button => None,
        };
        self.prepare(&Command::SetOption { name, value })
    }

    /// Tells the engine to forget the last game, and waits until it has. A running search is abandoned.
    ///
    /// # Errors
    /// If the engine fails.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.prepare(&Command::NewGame)
    }

    /// Searches the game's position within `Limits`, under a `&Clock`, or as a [`Go`] says.
    ///
    /// # Errors
    /// If the engine fails, or answers with an illegal move.
    pub fn search(&mut self, game: &Game, go: impl Into<Go>) -> Result<Answer, ClientError> {
        self.start(game, go)?;
        self.wait()
    }

    /// Searches for the score of the side to move and the best line, which an engine need not give.
    ///
    /// # Errors
    /// As for [`Client::search`], and if the engine gives no score.
    #[doc(hidden)]
    pub fn evaluate(
        &mut self,
        game: &Game,
        go: impl Into<Go>,
    ) -> Result<(Score, Vec<Move>), ClientError> {
        let answer = self.search(game, go)?;
        let refusal = || {
            self.process
                .blame(ClientErrorKind::NoScore, format!("gave no score for {}", game.position()))
        };
        Ok((answer.score().ok_or_else(refusal)?, answer.pv().to_vec()))
    }

    /// Starts a search and returns at once. A running one is abandoned. `UCI_Chess960` is turned on for
    /// a game that needs it.
    ///
    /// To ponder, play the expected reply in a copy of the game, and start with [`Go::ponder`] set. If
    /// the opponent plays it, call [`Client::ponder_hit`]. If not, start the real search.
    ///
    /// # Errors
    /// If the engine has failed, if it cannot play Chess960 and the game needs it, or if one of
    /// [`Go::search_moves`] is not a legal move in UCI's notation.
    pub fn start(&mut self, game: &Game, go: impl Into<Go>) -> Result<(), ClientError> {
        let go = go.into();
        if let Some(error) =
            go.search_moves.iter().find_map(|text| game.position().parse_uci(text).err())
        {
            return Err(self
                .process
                .refuse(ClientErrorKind::IllegalMove, format!("searchmoves: {error}")));
        }
        self.abandon()?;
        let is_chess960 = self.wants_chess960 || game.start_position().has_chess960_castling();
        if is_chess960 != self.is_chess960 {
            let cause = "it cannot play Chess960, since it has no option UCI_Chess960";
            let option = OptionSpec::find(&self.options, CHESS960)
                .map_err(|_| self.process.refuse(ClientErrorKind::BadOption, cause))?;
            let name = option.name.clone();
            self.send(Command::SetOption { name, value: Some(is_chess960.to_string()) })?;
            self.is_chess960 = is_chess960;
        }
        let castling =
            if is_chess960 { CastlingNotation::Chess960 } else { CastlingNotation::Standard };
        let commands =
            format!("{}\n{go}", Command::Position(PositionText::from_game(game, castling)));
        if !self.search.insert(Search::new(game.position(), go)).is_over {
            self.send(commands)?;
        }
        Ok(())
    }

    /// Takes in what the engine has said, without waiting, and returns the answer if the search is
    /// over. Call it once a frame.
    ///
    /// # Errors
    /// If the engine fails or answers with an illegal move, or if no search was started.
    pub fn try_wait(&mut self) -> Result<Option<Answer>, ClientError> {
        let start = Instant::now();
        loop {
            match self.listen(Duration::ZERO)? {
                Heard::End => return Ok(self.search.take().map(|search| search.answer)),
                Heard::Line(_) | Heard::Other if start.elapsed() < LONGEST_POLL => {}
                _ => return Ok(None),
            }
        }
    }

    /// What the running search had found when it was last polled.
    pub fn latest(&self) -> Option<&Answer> {
        self.search.as_ref().map(|search| &search.answer)
    }

    /// Waits for the search to end.
    ///
    /// # Errors
    /// As for [`Client::try_wait`].
    pub fn wait(&mut self) -> Result<Answer, ClientError> {
        while !matches!(self.await_news()?, Heard::End) {}
        Ok(self.search.take().map(|search| search.answer).unwrap_or_default())
    }

    /// Asks the engine to end its search, if it has one. Poll or wait for the answer.
    ///
    /// # Errors
    /// If the engine has failed.
    pub fn stop(&mut self) -> Result<(), ClientError> {
        if self.search.as_mut().is_some_and(Search::stop) {
            self.send(Command::Stop)
        } else {
            self.process.check()
        }
    }

    /// Tells a pondering engine that the expected move was played, so that its clock runs.
    ///
    /// # Errors
    /// If the engine has failed.
    pub fn ponder_hit(&mut self) -> Result<(), ClientError> {
        if self.search.as_mut().is_some_and(Search::ponder_hit) {
            self.send(Command::PonderHit)
        } else {
            self.process.check()
        }
    }
}
