//! What can be wrong with the spelling of a FEN.

use core::fmt;

use tabiya_internal::Excerpt;

use crate::Rank;

/// Text that is not a FEN.
///
/// ```
/// use tabiya_board::{FenErrorKind, Setup};
///
/// let error = Setup::from_fen("4k3/8/8/8/8/8/8/4K3RR w - - 0 1").unwrap_err();
/// assert_eq!(error.kind(), FenErrorKind::Board);
/// assert_eq!(error.to_string(), "invalid FEN at column 20: rank 1 has more than 8 squares");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid FEN at column {column}: {cause}")]
pub struct FenError {
    cause: Cause,
    column: usize,
}

/// The field in which a [`FenError`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FenErrorKind {
    /// The pieces.
    Board,
    /// The side to move.
    Turn,
    /// The castling rights.
    Castling,
    /// The en passant square.
    EnPassant,
    /// The halfmove clock.
    HalfmoveClock,
    /// The move number.
    FullmoveNumber,
    /// Text after the last field.
    TrailingText,
    /// The pockets of crazyhouse.
    Pockets,
    /// The checks of three-check.
    Checks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Empty,
    NotAPiece(char),
    LongRank(Rank),
    ShortRank(Rank),
    TooFewRanks(usize),
    TooManyRanks,
    Field(FenErrorKind, Excerpt),
}

impl FenError {
    #[cold]
    pub(super) fn new(cause: Cause, text: &str, offset: usize) -> FenError {
        let column = 1 + text.char_indices().take_while(|&(at, _)| at < offset).count();
        FenError { cause, column }
    }

    /// A variant's field that is wrong.
    #[doc(hidden)]
    pub fn in_field(kind: FenErrorKind, field: &str, column: usize) -> FenError {
        FenError { cause: Cause::Field(kind, Excerpt::new(field.as_bytes())), column }
    }

    /// The same fault in a longer text.
    #[doc(hidden)]
    pub fn at_column(self, column: usize) -> FenError {
        FenError { column, ..self }
    }

    /// The field that is wrong.
    pub fn kind(&self) -> FenErrorKind {
        match self.cause {
            Cause::Field(kind, _) => kind,
            _ => FenErrorKind::Board,
        }
    }

    /// Where the fault is, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Empty => f.write_str("there is no board"),
            Cause::NotAPiece(letter) => write!(f, "{letter:?} is not a piece or a digit 1 to 8"),
            Cause::LongRank(rank) => write!(f, "rank {rank} has more than 8 squares"),
            Cause::ShortRank(rank) => write!(f, "rank {rank} has fewer than 8 squares"),
            Cause::TooFewRanks(count) => write!(f, "the board has {count} of its 8 ranks"),
            Cause::TooManyRanks => f.write_str("the board has more than 8 ranks"),
            Cause::Field(kind, text) => {
                let expected = match kind {
                    FenErrorKind::Turn => "the side to move (w or b)",
                    FenErrorKind::Castling => "castling rights (KQkq, files or -)",
                    FenErrorKind::EnPassant => "an en passant square or -",
                    FenErrorKind::HalfmoveClock => "the halfmove clock",
                    FenErrorKind::FullmoveNumber => "the move number",
                    FenErrorKind::Pockets => "pockets such as [QNp]",
                    FenErrorKind::Checks => "checks such as 3+2 or +0+1",
                    FenErrorKind::Board | FenErrorKind::TrailingText => "the end",
                };
                write!(f, "expected {expected}, found {text}")
            }
        }
    }
}
