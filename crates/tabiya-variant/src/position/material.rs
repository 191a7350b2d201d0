//! Whether a side has the material to win. It decides dead draws, and what a fallen flag costs.

use tabiya_movegen::{Bitboard, Color, Piece, PieceKind, Position};

use super::{VariantPosition, horde};
use crate::Variant;

impl VariantPosition {
    /// Whether the material lets `color` win, given the opponent's help. If not, the opponent's fallen flag
    /// is a draw. As in standard chess, only material is judged.
    ///
    /// ```
    /// use tabiya_movegen::Color;
    /// use tabiya_variant::{Variant, VariantPosition};
    ///
    /// // One knight cannot mate, but it can give three checks.
    /// let position = VariantPosition::from_fen(Variant::ThreeCheck, "4k3/8/8/8/8/8/8/1N2K3 w")?;
    /// assert_eq!(Color::ALL.map(|color| position.has_mating_material(color)), [true, false]);
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    pub fn has_mating_material(&self, color: Color) -> bool {
        match self.variant {
            Variant::Chess => Position::is_enough_to_mate(&self.board, color),
            Variant::Crazyhouse => self.has_more_than_a_minor_piece(),
            Variant::Atomic => self.can_explode_or_mate(color),
            Variant::Antichess => self.can_lose_everything(color),
            Variant::ThreeCheck => self.board.by_color(color).has_several(),
            Variant::Horde => color == Color::Black || horde::can_mate(&self.board),
            Variant::KingOfTheHill | Variant::RacingKings => true,
        }
    }

    /// Whether neither side has the material to win, which draws the game.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        // Most positions have a pawn, which settles it.
        self.board.by_kind(PieceKind::Pawn).is_empty()
            && !Color::ALL.into_iter().any(|color| self.has_mating_material(color))
    }

    /// Pieces change sides, so those of both count. A promoted one may come back as a pawn.
    fn has_more_than_a_minor_piece(&self) -> bool {
        let count = |kind| {
            let in_hand = Color::ALL.map(|color| usize::from(self.pocket(Piece::new(color, kind))));
            self.board.by_kind(kind).len() + in_hand[0] + in_hand[1]
        };
        let [pawns, knights, bishops, rooks, queens, _] = PieceKind::ALL.map(count);
        pawns + rooks + queens > 0 || knights + bishops > 1 || !self.promoted.is_empty()
    }

    fn can_explode_or_mate(&self, color: Color) -> bool {
        let kind = |kind| self.board.by_kind(kind);
        let [ours, theirs] =
            [color, !color].map(|side| self.board.by_color(side) - kind(PieceKind::King));
        if self.king(!color).is_none() || ours.is_empty() {
            self.king(!color).is_none()
        } else if !theirs.is_empty() {
            // Any piece can be taken beside its king, except by a bishop of the other colour.
            let are_apart =
                |shade: Bitboard| (ours - shade).is_empty() && !theirs.intersects(shade);
            ours | theirs != kind(PieceKind::Bishop)
                || !(are_apart(Bitboard::LIGHT_SQUARES) || are_apart(Bitboard::DARK_SQUARES))
        } else {
            // A bare king has to be mated, and it can cling to the other king.
            let is_few = !ours.has_several() || ours == kind(PieceKind::Knight) && ours.len() == 2;
            !is_few || ours.intersects(kind(PieceKind::Pawn) | kind(PieceKind::Queen))
        }
    }

    fn can_lose_everything(&self, color: Color) -> bool {
        let (ours, theirs) = (self.board.by_color(color), self.board.by_color(!color));
        let is_all = |kind| self.board.by_kind(kind) == ours | theirs;
        let is_light = |pieces: Bitboard| pieces.intersects(Bitboard::LIGHT_SQUARES);
        if ours.is_empty() || theirs.is_empty() {
            ours.is_empty()
        } else if is_all(PieceKind::Bishop) {
            let can_be_taken = |shade| !ours.intersects(shade) || theirs.intersects(shade);
            can_be_taken(Bitboard::LIGHT_SQUARES) && can_be_taken(Bitboard::DARK_SQUARES)
        } else if is_all(PieceKind::Knight) && (ours | theirs).len() == 2 {
            // A knight changes its colour with each move, so only one of the two can ever take the other.
            (is_light(ours) == is_light(theirs)) == (self.turn == color)
        } else {
            true
        }
    }
}
