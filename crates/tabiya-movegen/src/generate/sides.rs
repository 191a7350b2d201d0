//! All that the generator reads of a position: a few sets of squares, small enough for registers.

use core::hint::select_unpredictable;

use crate::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub(super) ours: Bitboard,
    pub(super) theirs: Bitboard,
    pub(super) pawns: Bitboard,
    pub(super) knights: Bitboard,
    /// Bishops and queens.
    pub(super) diagonal: Bitboard,
    /// Rooks and queens.
    pub(super) straight: Bitboard,
    pub(super) our_king: Square,
    their_king: Square,
    /// Ours; and theirs, unless they have just moved.
    pub(super) castling_rooks: Bitboard,
}

impl Sides {
    #[inline(always)]
    pub(crate) fn of(position: &Position, us: Color) -> Sides {
        let board = position.board();
        Sides {
            ours: board.by_color(us),
            theirs: board.by_color(!us),
            pawns: board.by_kind(PieceKind::Pawn),
            knights: board.by_kind(PieceKind::Knight),
            diagonal: board.diagonal_sliders(),
            straight: board.straight_sliders(),
            our_king: position.king(us),
            their_king: position.king(!us),
            castling_rooks: position.castling_rooks(),
        }
    }

    /// The opponent's sides after a legal move, for a quarter of the cost of making it. There are
    /// none if the move is special, or may be answered en passant.
    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Option<Sides> {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        let is_double_step = mv.from().index() ^ mv.to().index() == 16;
        let leaper = select_unpredictable(is_double_step, self.pawns & from, Bitboard::EMPTY);
        let beside_enemy_pawn =
            (self.pawns & self.theirs).east() | (self.pawns & self.theirs).west();
        let is_takeable = select_unpredictable(leaper.is_empty(), leaper, to & beside_enemy_pawn);
        let moved =
            |set: Bitboard| select_unpredictable(set.intersects(from), (set ^ from) | to, set - to);
        (mv.is_plain() && is_takeable.is_empty()).then(|| Sides {
            ours: self.theirs - to,
            theirs: self.ours ^ from ^ to,
            pawns: moved(self.pawns),
            knights: moved(self.knights),
            diagonal: moved(self.diagonal),
            straight: moved(self.straight),
            our_king: self.their_king,
            their_king: select_unpredictable(mv.from() == self.our_king, mv.to(), self.our_king),
            castling_rooks: self.castling_rooks - to,
        })
    }

    /// Every square that the opponent, who is `them`, attacks or defends past these blockers.
    #[inline(always)]
    pub(crate) fn attacked(&self, them: Color, occupied: Bitboard) -> Bitboard {
        let [knights, straight, diagonal] =
            [self.knights & self.theirs, self.straight & self.theirs, self.diagonal & self.theirs];
        attacks::pawns(them, self.pawns & self.theirs)
            | attacks::king(self.their_king)
            | attacks::by_pieces(knights, straight, diagonal, occupied)
    }
}
