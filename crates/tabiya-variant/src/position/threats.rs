//! Checks, captures and explosions.

use tabiya_movegen::{Bitboard, Color, Move, PieceKind, Square, attacks};

use super::VariantPosition;
use crate::{Variant, VariantMove};

impl VariantPosition {
    /// Whether the side to move is in check. In atomic, a king that touches the other never is.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.checkers_of(self.turn).is_empty()
    }

    /// The pieces that give check to `color`.
    #[inline(always)]
    pub(crate) fn checkers_of(&self, color: Color) -> Bitboard {
        match self.king(color) {
            Some(king) if !self.sanctuary(color).contains(king) => {
                attacks::attackers(&self.board, king, !color, self.board.occupied())
            }
            _ => Bitboard::EMPTY,
        }
    }

    /// Where the king of `color` cannot be taken. In atomic that is beside the other king, which would explode
    /// with it; and anywhere once that king is gone.
    #[inline(always)]
    pub(crate) fn sanctuary(&self, color: Color) -> Bitboard {
        match self.variant {
            Variant::Atomic => self.king(!color).map_or(Bitboard::FULL, attacks::king),
            _ => Bitboard::EMPTY,
        }
    }

    /// The kind of piece that `mv` takes on its square, or en passant.
    #[inline]
    pub fn captured_kind(&self, mv: VariantMove) -> Option<PieceKind> {
        match mv.on_board()? {
            mv if mv.is_en_passant() => Some(PieceKind::Pawn),
            mv if mv.is_castling() => None,
            mv => self.board.kind_at(mv.to()),
        }
    }

    /// Whether `mv` takes a piece, en passant included.
    #[inline]
    pub fn is_capture(&self, mv: VariantMove) -> bool {
        self.captured_kind(mv).is_some()
    }

    /// The squares that the explosion of `mv` clears in atomic: where the capture lands, any pawn taken en
    /// passant, and the pieces around. There are none if nothing explodes.
    ///
    /// ```
    /// use tabiya_movegen::Square;
    /// use tabiya_variant::{Variant, VariantPosition};
    ///
    /// let position = VariantPosition::from_fen(Variant::Atomic, "1nr1k3/pp6/8/8/8/8/8/1R2K3 w")?;
    /// let cleared = position.explosion(position.parse_san("Rxb7")?);
    /// assert!(cleared.iter().eq([Square::B7, Square::B8, Square::C8]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explosion(&self, mv: VariantMove) -> Bitboard {
        match mv.on_board().filter(|_| self.variant == Variant::Atomic && self.is_capture(mv)) {
            Some(mv) => (self.blast(mv.to()) - mv.from()) | victim_square(mv),
            None => Bitboard::EMPTY,
        }
    }

    /// The square of a capture, and the pieces around it that are not pawns.
    #[inline(always)]
    pub(crate) fn blast(&self, centre: Square) -> Bitboard {
        attacks::king(centre) & (self.board.occupied() - self.board.by_kind(PieceKind::Pawn))
            | centre
    }

    /// The mover's pawns that may take a pawn which has just passed `square`. Two pieces leave their squares,
    /// so each capture is tried.
    #[inline(never)]
    pub(crate) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.turn;
        let is_legal = |&from: &Square| {
            let next = self.after_unchecked(Move::en_passant(from, square).into());
            next.king(us).is_some() == self.king(us).is_some() && next.checkers_of(us).is_empty()
        };
        (attacks::pawn(!us, square) & self.board.pieces(us, PieceKind::Pawn))
            .iter()
            .filter(is_legal)
            .collect()
    }
}

/// Where the piece stands that a capture takes.
#[inline(always)]
pub(super) fn victim_square(mv: Move) -> Square {
    if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() }
}
