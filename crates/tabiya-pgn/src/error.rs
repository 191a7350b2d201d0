//! What can go wrong in reading PGN.

use std::{any::Any, error::Error, fmt, io};

use tabiya_game::Rules;
use tabiya_movegen::{MoveErrorKind, PositionError};

use crate::{GameTree, MAX_GAME_LEN, MAX_VARIATION_DEPTH};

/// A fault in a game, with its place; or a failure of the stream.
///
/// ```
/// use tabiya_pgn::GameTree;
///
/// let error = "1. e4 e5\n2. O-O Nc6 *".parse::<GameTree>().unwrap_err();
/// assert_eq!(error.to_string(), r#"game 1, line 2: "O-O" is not a legal move in this position"#);
/// assert_eq!(error.partial_game().unwrap().mainline().count(), 2);
/// ```
#[derive(Debug)]
pub struct PgnError(pub(crate) Box<Details>);

#[derive(Debug)]
pub(crate) struct Details {
    pub(crate) cause: Cause,
    pub(crate) game_number: u64,
    pub(crate) line: u64,
    pub(crate) offset: u64,
    pub(crate) token: String,
    /// A tree of any rules.
    pub(crate) partial_game: Option<Box<dyn Any + Send + Sync>>,
}

/// The cause of a [`PgnError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PgnErrorKind {
    /// The stream failed.
    Io,
    /// The stream has text but no game, is compressed, or holds no game for 256 MiB.
    NoGame,
    /// A string that was parsed as one game has a second.
    SecondGame,
    /// A move is malformed, illegal or ambiguous.
    Move(MoveErrorKind),
    /// A main line has a null move where a [`Move`](tabiya_movegen::Move) was asked for.
    NullMove,
    /// A tag is malformed, or a bracket has no partner.
    Syntax,
    /// The `FEN` tag is not a playable position.
    Position,
    /// The game is of a variant other than chess and Chess960; or, if it was read
    /// [as a variant](crate::RawGame::to_tree_as), of one that Tabiya lacks.
    UnsupportedVariant,
    /// The stream ends in the middle of the game.
    Truncated,
    /// The game is longer than [`MAX_GAME_LEN`].
    TooLong,
    /// Variations are nested deeper than [`MAX_VARIATION_DEPTH`].
    TooDeep,
}

#[derive(Debug)]
pub(crate) enum Cause {
    Io(io::Error),
    NoGame,
    /// The name of the format.
    Compressed(&'static str),
    SecondGame,
    Move(MoveErrorKind),
    NullMove,
    /// The end of a sentence about the token.
    Syntax(&'static str),
    Position(PositionError),
    Variant,
    Truncated,
    TooLong,
    TooDeep,
}

impl PgnError {
    /// The cause.
    pub fn kind(&self) -> PgnErrorKind {
        match self.0.cause {
            Cause::Io(_) => PgnErrorKind::Io,
            Cause::NoGame | Cause::Compressed(_) => PgnErrorKind::NoGame,
            Cause::SecondGame => PgnErrorKind::SecondGame,
            Cause::Move(kind) => PgnErrorKind::Move(kind),
            Cause::NullMove => PgnErrorKind::NullMove,
            Cause::Syntax(_) => PgnErrorKind::Syntax,
            Cause::Position(_) => PgnErrorKind::Position,
            Cause::Variant => PgnErrorKind::UnsupportedVariant,
            Cause::Truncated => PgnErrorKind::Truncated,
            Cause::TooLong => PgnErrorKind::TooLong,
            Cause::TooDeep => PgnErrorKind::TooDeep,
        }
    }

    /// The failure of the stream, if the kind is [`Io`](PgnErrorKind::Io).
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Cause::Io(error) = &self.0.cause { Some(error) } else { None }
    }

    /// The game's number in its stream, from 1.
    pub fn game_number(&self) -> u64 {
        self.0.game_number
    }

    /// The line of the stream, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The bytes before the fault. In a UTF-16 stream they are counted as UTF-8.
    pub fn offset(&self) -> u64 {
        self.0.offset
    }

    /// The text at fault, cut to 60 bytes; empty if no one token is.
    pub fn token(&self) -> &str {
        &self.0.token
    }

    /// What could be read of the game, if a [`GameTree`] was asked for: its tags, and each line up
    /// to its first bad move. There is none if its start position or its variant is at fault.
    pub fn partial_game(&self) -> Option<&GameTree> {
        self.0.partial_game.as_ref()?.downcast_ref()
    }

    /// As [`partial_game`](Self::partial_game), by value.
    pub fn into_partial_game(self) -> Option<GameTree> {
        self.into_partial_game_as()
    }

    /// As [`into_partial_game`](Self::into_partial_game), if a tree with the rules `P` was asked for.
    pub fn into_partial_game_as<P: Rules>(self) -> Option<GameTree<P>> {
        self.0.partial_game?.downcast().ok().map(|tree| *tree)
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, game_number, line, token, .. } = &*self.0;
        write!(f, "game {game_number}, line {line}: ")?;
        match cause {
            Cause::Io(error) => write!(f, "cannot read on: {error}"),
            Cause::NoGame => f.write_str("there is no game up to here; is this PGN?"),
            Cause::Compressed(format) => write!(f, "this is a {format} file; decompress it first"),
            Cause::SecondGame => f.write_str("a second game begins; use a Reader for several"),
            Cause::Move(kind) => write!(f, "{token:?} {}", kind.phrase()),
            Cause::NullMove => write!(f, "{token:?} is a null move"),
            Cause::Syntax(fault) => write!(f, "{token:?} {fault}"),
            Cause::Position(error) => write!(f, "in the FEN tag: {error}"),
            Cause::Variant => write!(f, "the variant {token:?} is not supported"),
            Cause::Truncated => f.write_str("the file is cut off in the middle of this game"),
            Cause::TooLong => write!(f, "the game is longer than {} MiB", MAX_GAME_LEN >> 20),
            Cause::TooDeep => {
                write!(f, "variations are nested more than {MAX_VARIATION_DEPTH} deep")
            }
        }
    }
}

impl Error for PgnError {}

/// A failure of the stream keeps its kind, and any other is invalid data.
impl From<PgnError> for io::Error {
    fn from(error: PgnError) -> io::Error {
        io::Error::new(error.io_error().map_or(io::ErrorKind::InvalidData, io::Error::kind), error)
    }
}
