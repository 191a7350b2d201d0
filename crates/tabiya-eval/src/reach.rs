//! The squares that one side attacks, which both the linear evaluation and the network look at.

use tabiya_movegen::{Bitboard, Color, PieceKind, Position, attacks};

/// What one side attacks.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) by_kind: [Bitboard; PieceKind::COUNT],
    pub(crate) any: Bitboard,
    pub(crate) twice: Bitboard,
    /// The squares round this side's king.
    pub(crate) king_zone: Bitboard,
}

impl Reach {
    /// The pawns and the king. The caller adds the rest.
    #[inline(always)]
    pub(crate) fn start(position: &Position, color: Color) -> Reach {
        let pawns = position.board().pieces(color, PieceKind::Pawn).forward(color);
        let king = attacks::king(position.king(color));
        let mut reach = Reach {
            by_kind: [Bitboard::EMPTY; PieceKind::COUNT],
            any: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
            king_zone: king | king.forward(color),
        };
        reach.add(PieceKind::Pawn, pawns.east());
        reach.add(PieceKind::Pawn, pawns.west());
        reach.add(PieceKind::King, king);
        reach
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.twice |= self.any & attacked;
        self.any |= attacked;
        self.by_kind[kind.index()] |= attacked;
    }

    #[inline(always)]
    pub(crate) fn of(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }
}
