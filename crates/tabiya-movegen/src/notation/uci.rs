//! UCI notation: two squares, and a letter for a promotion.

use core::fmt;

use super::text::Letters;
use crate::{File, Move, MoveError, MoveErrorKind, MoveText, PieceKind, Position, Square};

/// How castling is spelt in UCI notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CastlingNotation {
    /// The king moves two squares: `e1g1`. Castling that only Chess960 has is still spelt the other
    /// way, so that it cannot be taken for a plain king move.
    #[default]
    Standard,
    /// The king takes its own rook: `e1h1`.
    Chess960,
}

impl Move {
    /// The move in UCI notation, such as `e2e4` or `e7e8q`.
    #[inline]
    pub fn uci(self, castling: CastlingNotation) -> MoveText {
        MoveText::uci(self, castling)
    }
}

/// UCI notation, with [`CastlingNotation::Standard`].
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.uci(CastlingNotation::Standard))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl MoveText {
    #[inline]
    pub(crate) fn uci(mv: Move, castling: CastlingNotation) -> MoveText {
        let is_standard = |rook: &Square| {
            castling == CastlingNotation::Standard
                && mv.from().file() == File::E
                && matches!(rook.file(), File::A | File::H)
        };
        let to = mv.castling_rook().filter(|rook| !is_standard(rook)).unwrap_or(mv.to());
        let mut text = Letters::default();
        text.extend(&mv.from().to_ascii());
        text.extend(&to.to_ascii());
        if let Some(kind) = mv.promotion() {
            text.push(kind.to_char().to_ascii_lowercase() as u8);
        }
        text.finish()
    }
}

/// The squares and promotion of a move in UCI notation.
pub fn split_uci(text: &[u8]) -> Option<(Square, Square, Option<PieceKind>)> {
    let square = |file: u8, rank| Square::from_ascii(file.to_ascii_lowercase(), rank);
    let (&[a, b, c, d], rest) = text.split_first_chunk()?;
    let promotion = match *rest {
        [] => None,
        [letter] => Some(PieceKind::from_char(letter.into())?),
        _ => return None,
    };
    Some((square(a, b)?, square(c, d)?, promotion))
}

impl Position {
    /// Reads a move in UCI notation. Castling may be `e1g1` or `e1h1`.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    ///
    /// let position = Position::new();
    /// assert_eq!(position.san(position.parse_uci("g1f3")?), "Nf3");
    /// # Ok::<(), tabiya_movegen::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed or the move illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().as_bytes();
        let (from, to, promotion) =
            split_uci(text).ok_or_else(|| MoveError::new(MoveErrorKind::Malformed, text))?;
        self.find_move(from, to, promotion)
            .ok_or_else(|| MoveError::new(MoveErrorKind::Illegal, text))
    }
}
