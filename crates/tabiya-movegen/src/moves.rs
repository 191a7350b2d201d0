//! A move in sixteen bits.

use core::num::NonZeroU16;

use crate::{CastlingSide, File, PieceKind, Square};

// The top four bits. None is zero, so no move is.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
/// Plus 0 to 3, for knight to queen.
const PROMOTION: u16 = 4;
/// Plus the rook's file, so that a Chess960 move can be spelt without its position.
const CASTLING: u16 = 8;

/// A move, as a [`Position`](crate::Position) lists it or reads it from text.
///
/// ```
/// use tabiya_movegen::{CastlingNotation, Position, Square};
///
/// let position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1")?;
/// let castle = position.parse_san("O-O")?;
/// assert_eq!((castle.from(), castle.to()), (Square::E1, Square::G1));
/// assert_eq!(castle.to_string(), "e1g1");
/// assert_eq!(castle.uci(CastlingNotation::Chess960), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2);

impl Move {
    #[inline(always)]
    const fn new(from: Square, to: Square, flags: u16) -> Move {
        match NonZeroU16::new(from as u16 | (to as u16) << 6 | flags << 12) {
            Some(bits) => Move(bits),
            None => Move(NonZeroU16::MAX),
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn plain(from: Square, to: Square) -> Move {
        Move::new(from, to, PLAIN)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn en_passant(from: Square, to: Square) -> Move {
        Move::new(from, to, EN_PASSANT)
    }

    /// `kind` is a knight, bishop, rook or queen.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn promoting(from: Square, to: Square, kind: PieceKind) -> Move {
        Move::new(from, to, PROMOTION | ((kind as u16).wrapping_sub(1) % 4))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn castling(king: Square, rook: Square) -> Move {
        let file = match CastlingSide::of(king, rook) {
            CastlingSide::Kingside => File::G,
            CastlingSide::Queenside => File::C,
        };
        Move::new(king, Square::new(file, king.rank()), CASTLING | rook.file() as u16)
    }

    /// The square that the piece leaves. For castling, the king's.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index_wrapping(self.0.get() as usize)
    }

    /// The square where the piece lands. For castling, where the king lands; in Chess960 that can
    /// be where it stood.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index_wrapping(self.0.get() as usize >> 6)
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flags() / 4 == PROMOTION / 4 {
            PieceKind::from_index(self.flags() as usize % 4 + 1)
        } else {
            None
        }
    }

    /// Whether this captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.flags() == EN_PASSANT
    }

    /// Whether this castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.flags() >= CASTLING
    }

    /// The wing, if this castles.
    #[inline(always)]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        match self.castling_rook() {
            Some(rook) => Some(CastlingSide::of(self.from(), rook)),
            None => None,
        }
    }

    /// The square that the rook leaves, if this castles.
    #[inline(always)]
    pub const fn castling_rook(self) -> Option<Square> {
        if self.is_castling() {
            Some(Square::from_index_wrapping(self.from().index() & 56 | self.flags() as usize & 7))
        } else {
            None
        }
    }

    /// The move as a number that is never zero, for hash tables and files. The numbers are stable.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits). The result need not be legal anywhere: test it
    /// with [`Position::is_legal`](crate::Position::is_legal).
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Move> {
        match (bits >> 12, NonZeroU16::new(bits)) {
            (PLAIN | EN_PASSANT | PROMOTION.., Some(bits)) => Some(Move(bits)),
            _ => None,
        }
    }

    /// Whether one piece goes from one square to the other, and nothing more happens than a
    /// capture there.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.0.get() < EN_PASSANT << 12
    }

    /// The square of the pawn that an en passant move takes.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }

    #[inline(always)]
    const fn flags(self) -> u16 {
        self.0.get() >> 12
    }
}
