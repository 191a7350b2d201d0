//! A move that a player enters while the opponent is still thinking.

use alloc::string::ToString;
use core::{fmt, str::FromStr};

use tabiya_movegen::{Bitboard, Board, CastlingSide, Color, ParseError, Piece, PieceKind, Square};

use crate::{GameError, Rules};

/// A move that may not be legal yet. It prints and parses as UCI does: `e2e4`, `e7e8n` or `N@f3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premove {
    from: Option<Square>,
    to: Square,
    /// What is dropped, or what a pawn becomes.
    kind: Option<PieceKind>,
}

impl Premove {
    /// From one square to another. A pawn that promotes becomes a queen unless `promotion` says otherwise. To castle,
    /// put the king on its landing square or on its rook.
    pub const fn new(from: Square, to: Square, promotion: Option<PieceKind>) -> Premove {
        Premove { from: Some(from), to, kind: promotion }
    }

    /// A piece from the pocket, in crazyhouse.
    pub const fn new_drop(kind: PieceKind, to: Square) -> Premove {
        Premove { from: None, to, kind: Some(kind) }
    }

    /// The square that it leaves, unless it is a drop.
    pub const fn from(self) -> Option<Square> {
        self.from
    }

    /// The square that it goes to.
    pub const fn to(self) -> Square {
        self.to
    }

    /// What a pawn becomes, if that was said.
    pub fn promotion(self) -> Option<PieceKind> {
        self.from.and(self.kind)
    }

    /// The piece from the pocket, if it is a drop.
    pub fn dropped(self) -> Option<PieceKind> {
        self.kind.filter(|_| self.from.is_none())
    }

    pub(super) fn legal_in<P: Rules>(self, position: &P) -> Result<P::Move, GameError> {
        let read = |kind| position.parse_uci(&Premove { kind, ..self }.to_string());
        Ok(read(self.kind.or(Some(PieceKind::Queen))).or_else(|_| read(self.dropped()))?)
    }

    /// Makes it on a board, whatever is in the way.
    pub(super) fn apply(self, board: &mut Board, color: Color, castling_rooks: Bitboard) {
        let lifted = self.from.and_then(|from| board.set_piece(from, None)).map(Piece::kind);
        let mut to = self.to;
        if let (Some(PieceKind::King), Some(from)) = (lifted, self.from)
            && (from.distance(to) > 1 || castling_rooks.contains(to))
            && let side = CastlingSide::of(from, to)
            && let Some(rook) =
                castling_rooks.iter().find(|&rook| CastlingSide::of(from, rook) == side)
        {
            let rook = board.set_piece(rook, None);
            board.set_piece(side.rook_target(color), rook);
            to = side.king_target(color);
        }
        let promotes = lifted == Some(PieceKind::Pawn) && Bitboard::BACK_RANKS.contains(to);
        let kind =
            if promotes { self.kind.or(Some(PieceKind::Queen)) } else { lifted.or(self.kind) };
        board.set_piece(to, kind.map(|kind| Piece::new(color, kind)));
    }
}

impl fmt::Display for Premove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.kind.map(|kind| kind.to_char().to_ascii_lowercase());
        match (self.from, letter) {
            (Some(from), Some(letter)) => write!(f, "{from}{}{letter}", self.to),
            (Some(from), None) => write!(f, "{from}{}", self.to),
            (None, _) => write!(f, "{}@{}", letter.unwrap_or('p').to_ascii_uppercase(), self.to),
        }
    }
}

impl FromStr for Premove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Premove, ParseError> {
        let kind = |letter: u8| PieceKind::from_char(letter.to_ascii_uppercase().into());
        let read = || match *text.trim().as_bytes() {
            [letter, b'@', file, rank] => {
                Some(Premove::new_drop(kind(letter)?, Square::from_ascii(file, rank)?))
            }
            [a, b, c, d] => {
                Some(Premove::new(Square::from_ascii(a, b)?, Square::from_ascii(c, d)?, None))
            }
            [a, b, c, d, letter] => Some(Premove::new(
                Square::from_ascii(a, b)?,
                Square::from_ascii(c, d)?,
                Some(kind(letter)?),
            )),
            _ => None,
        };
        read().ok_or_else(|| ParseError::other(text, "a move such as e2e4, e7e8q or N@f3"))
    }
}
