//! Attackers, checks and pins.

use crate::{Bitboard, Color, Move, PieceKind, Position, Square, attacks, generate::KingLines};

impl Position {
    /// The pieces of `by` that attack `square`, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        attacks::attackers(&self.board, square, by, self.board.occupied())
    }

    /// Every square that a piece of `color` attacks or defends.
    #[inline]
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        self.attacked_through(color, self.board.occupied())
    }

    /// The same, if `occupied` holds the blockers.
    #[inline(always)]
    pub(crate) fn attacked_through(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let (board, pieces) = (&self.board, self.board.by_color(color));
        let mut attacked = attacks::pawns(color, board.by_kind(PieceKind::Pawn) & pieces)
            | attacks::king(self.king(color));
        for from in board.by_kind(PieceKind::Knight) & pieces {
            attacked |= attacks::knight(from);
        }
        for from in board.diagonal_sliders() & pieces {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in board.straight_sliders() & pieces {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }

    /// The pieces that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.attackers(self.king(self.turn), !self.turn)
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// The pieces of `color` that alone shield their king from a bishop, rook or queen.
    ///
    /// ```
    /// use tabiya_movegen::{Color, Position, Square};
    ///
    /// // 8  . . . . r . . k
    /// // 2  . . . . N . . .
    /// // 1  . N . . K . . .
    /// let position = Position::from_fen("4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1")?;
    /// assert_eq!(position.pinned(Color::White).single(), Some(Square::E2));
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        let lines = KingLines::of(&self.board, color, self.king(color));
        (lines.straight_pins | lines.diagonal_pins) & self.board.by_color(color)
    }

    /// Whether the legal move `mv` gives check.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|_| mv.is_plain()) else {
            return self.after_unchecked(mv).is_check();
        };
        let king = self.king(!self.turn);
        let occupied = (self.board.occupied() ^ from) | to;
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let sliders =
            diagonal & self.board.diagonal_sliders() | straight & self.board.straight_sliders();
        let discovered = (sliders & self.board.by_color(self.turn)) - from;

        // The squares from which each kind of piece would check, picked without a branch.
        let (pawn, knight) = (attacks::pawn(!self.turn, king), attacks::knight(king));
        let posts = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        !(discovered | posts[piece.kind().index()] & to).is_empty()
    }
}
