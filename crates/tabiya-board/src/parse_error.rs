//! The error for a misspelt square, piece, result or other small value.

use tabiya_internal::Excerpt;

/// Text that does not spell the square, piece, result or other value that it was parsed as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} is not {expected}")]
pub struct ParseError {
    kind: ParseErrorKind,
    text: Excerpt,
    expected: &'static str,
}

/// What a [`ParseError`] failed to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A square.
    Square,
    /// A colour.
    Color,
    /// A piece or a kind of piece.
    Piece,
    /// Any other value. The message says which.
    Other,
}

impl ParseError {
    pub(crate) fn new(kind: ParseErrorKind, text: &str) -> ParseError {
        ParseError { kind, text: Excerpt::new(text.as_bytes()), expected: kind.expected() }
    }

    /// For the values of sibling crates.
    #[doc(hidden)]
    pub fn other(text: &str, expected: &'static str) -> ParseError {
        ParseError { expected, ..ParseError::new(ParseErrorKind::Other, text) }
    }

    /// What was being read.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }
}

impl ParseErrorKind {
    fn expected(self) -> &'static str {
        match self {
            ParseErrorKind::Square => "a square (a1 to h8)",
            ParseErrorKind::Color => "a colour (white or black)",
            ParseErrorKind::Piece => "a piece (one of PNBRQK)",
            ParseErrorKind::Other => "a value",
        }
    }
}
