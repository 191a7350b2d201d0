//! Whether there is enough material to mate.

use crate::{Bitboard, Board, Color, PieceKind, Position};

impl Position {
    /// Whether the material lets `color` mate, given the opponent's help.
    ///
    /// Only material is judged: a board locked by pawns still counts as enough.
    #[inline]
    pub fn has_mating_material(&self, color: Color) -> bool {
        Position::is_enough_to_mate(&self.board, color)
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_enough_to_mate(board: &Board, color: Color) -> bool {
        let kind = |kind| board.by_kind(kind);
        let ours = board.by_color(color) - kind(PieceKind::King);
        let (knights, bishops) = (kind(PieceKind::Knight), kind(PieceKind::Bishop));
        if !(ours - knights - bishops).is_empty() {
            true
        } else if ours.intersects(knights) {
            // A lone knight needs an enemy piece to block the king in, and a queen would take it.
            let blockers = board.by_color(!color) - kind(PieceKind::King) - kind(PieceKind::Queen);
            ours.has_several() || !blockers.is_empty()
        } else {
            // Bishops need something that can stand on the other colour and not interpose.
            let on_both_colors = bishops.intersects(Bitboard::LIGHT_SQUARES)
                && bishops.intersects(Bitboard::DARK_SQUARES);
            !ours.is_empty() && (on_both_colors || !(knights | kind(PieceKind::Pawn)).is_empty())
        }
    }

    /// Whether neither side has the material to mate, which draws the game.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    ///
    /// // Both bishops are on dark squares.
    /// assert!(Position::from_fen("k4b2/8/8/8/8/8/8/2B4K w - -")?.is_insufficient_material());
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        (self.board.by_kind(PieceKind::Pawn) | self.board.straight_sliders()).is_empty()
            && !self.has_mating_material(Color::White)
            && !self.has_mating_material(Color::Black)
    }
}
