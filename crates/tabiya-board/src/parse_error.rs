//! The error for a misspelt square, colour or piece.

use crate::Excerpt;

/// Text that does not name a square, colour or piece.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} is not {}", kind.expected())]
pub struct ParseError {
    kind: ParseErrorKind,
    text: Excerpt,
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
}

impl ParseError {
    pub(crate) fn new(kind: ParseErrorKind, text: &str) -> ParseError {
        ParseError { kind, text: Excerpt::new(text.as_bytes()) }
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
        }
    }
}
