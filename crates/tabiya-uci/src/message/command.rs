//! What an interface says to an engine.

use alloc::{borrow::ToOwned, string::String};
use core::{fmt, str::FromStr};

use super::{
    Go, MessageError, MessageErrorKind, PositionText,
    words::{OneLine, first_word, split_at_word, write_field},
};

/// A line from an interface to an engine. Printing one always gives a single line.
///
/// ```
/// use tabiya_uci::Command;
///
/// let Command::Go(go) = "go depth 12 searchmoves e2e4 N@f3".parse()? else { unreachable!() };
/// assert_eq!(go.depth, Some(12));
/// assert_eq!(go.search_moves, ["e2e4", "N@f3"]);
/// assert_eq!(Command::IsReady.to_string(), "isready");
/// # Ok::<(), tabiya_uci::MessageError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `uci`: asks for the engine's name and options.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: asks for `readyok`.
    IsReady,
    /// `setoption`.
    SetOption {
        /// The option's name.
        name: String,
        /// Its new value. A button has none.
        value: Option<String>,
    },
    /// `register`, and the words after it.
    Register(String),
    /// `ucinewgame`: the next search belongs to another game.
    NewGame,
    /// `position`.
    Position(PositionText),
    /// `go`: starts a search.
    Go(Go),
    /// `stop`: ends the search.
    Stop,
    /// `ponderhit`: the opponent played the expected move.
    PonderHit,
    /// `quit`.
    Quit,
}

impl Command {
    /// The words with which a command begins.
    pub(crate) const WORDS: [&str; 11] = [
        "uci",
        "debug",
        "isready",
        "setoption",
        "register",
        "ucinewgame",
        "position",
        "go",
        "stop",
        "ponderhit",
        "quit",
    ];
}

/// Unknown words before the command are skipped, as the protocol asks.
impl FromStr for Command {
    type Err = MessageError;

    fn from_str(line: &str) -> Result<Command, MessageError> {
        let (_, word, rest) =
            split_at_word(line, |word, _| Command::WORDS.contains(&word)).unwrap_or_default();
        Ok(match word {
            "uci" => Command::Uci,
            "debug" => Command::Debug(rest != "off"),
            "isready" => Command::IsReady,
            "setoption" => set_option(rest)?,
            "register" => Command::Register(rest.to_owned()),
            "ucinewgame" => Command::NewGame,
            "position" => Command::Position(PositionText::new(rest)),
            "go" => Command::Go(Go::parse(rest)),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            _ => {
                let text = alloc::format!("unknown command: {line:.60}");
                return Err(MessageError::new(MessageErrorKind::Unknown, text));
            }
        })
    }
}

fn set_option(text: &str) -> Result<Command, MessageError> {
    let ("name", text) = first_word(text) else {
        let text = "setoption: expected setoption name NAME value VALUE";
        return Err(MessageError::new(MessageErrorKind::Malformed, text));
    };
    let (name, value) = match split_at_word(text, |word, _| word == "value") {
        Some((name, _, value)) => (name, Some(value.to_owned())),
        None => (text, None),
    };
    Ok(Command::SetOption { name: name.to_owned(), value })
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Uci => f.write_str("uci"),
            Command::Debug(is_on) => f.write_str(if *is_on { "debug on" } else { "debug off" }),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value } => {
                write!(f, "setoption name {}", OneLine(name))?;
                write_field(f, "value", value.as_ref())
            }
            Command::Register(words) => write!(f, "register {}", OneLine(words)),
            Command::NewGame => f.write_str("ucinewgame"),
            Command::Position(position) => write!(f, "position {position}"),
            Command::Go(go) => go.fmt(f),
            Command::Stop => f.write_str("stop"),
            Command::PonderHit => f.write_str("ponderhit"),
            Command::Quit => f.write_str("quit"),
        }
    }
}
