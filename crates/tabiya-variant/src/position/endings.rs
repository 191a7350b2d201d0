//! The endings that each variant adds.

use tabiya_game::{Outcome, Reason};
use tabiya_movegen::{Bitboard, Color, PieceKind, Rank, attacks};

use super::{CHECKS_TO_WIN, VariantPosition};
use crate::Variant;

/// The four centre squares.
pub(crate) const HILL: Bitboard = Bitboard::new(0x0000_0018_1800_0000);
/// Where the racing kings are heading.
pub(crate) const GOAL: Bitboard = Bitboard::rank(Rank::Eighth);

impl VariantPosition {
    /// The outcome, if a side has done what its variant asks. Nobody can move after that.
    #[inline(always)]
    pub(crate) fn goal_reached(&self) -> Option<Outcome> {
        let king = |color| self.board.pieces(color, PieceKind::King);
        let is_bare = |color| self.board.by_color(color).is_empty();
        match self.variant {
            Variant::Chess | Variant::Crazyhouse => None,
            Variant::Atomic => self.win_if(Reason::Explosion, |color| king(!color).is_empty()),
            Variant::Antichess => self.win_if(Reason::NoPieces, is_bare),
            Variant::ThreeCheck => {
                self.win_if(Reason::ThirdCheck, |color| self.checks_given(color) >= CHECKS_TO_WIN)
            }
            Variant::KingOfTheHill => {
                self.win_if(Reason::KingOnHill, |color| king(color).intersects(HILL))
            }
            Variant::Horde => {
                is_bare(Color::White).then_some(Outcome::win(Color::Black, Reason::HordeTaken))
            }
            Variant::RacingKings if self.board.by_kind(PieceKind::King).intersects(GOAL) => {
                self.end_of_race()
            }
            Variant::RacingKings => None,
        }
    }

    #[inline(always)]
    fn win_if(&self, reason: Reason, has_won: impl Fn(Color) -> bool) -> Option<Outcome> {
        let winner = if has_won(!self.turn) { !self.turn } else { self.turn };
        has_won(winner).then_some(Outcome::win(winner, reason))
    }

    /// A king has arrived. If it is White's, Black may still draw level.
    #[inline(never)]
    fn end_of_race(&self) -> Option<Outcome> {
        let [white, black] = Color::ALL.map(|color| self.board.pieces(color, PieceKind::King));
        let is_safe = |square| {
            attacks::attackers(&self.board, square, Color::White, self.board.occupied()).is_empty()
        };
        let steps = black.first().map_or(Bitboard::EMPTY, attacks::king)
            - self.board.by_color(Color::Black);
        match (white.intersects(GOAL), black.intersects(GOAL)) {
            (true, true) => Some(Outcome::draw(Reason::Race)),
            (false, _) => Some(Outcome::win(Color::Black, Reason::Race)),
            _ if self.turn == Color::Black && (steps & GOAL).iter().any(is_safe) => None,
            _ => Some(Outcome::win(Color::White, Reason::Race)),
        }
    }
}
