//! Chess as a [`GameState`].

use alloc::vec::Vec;

use tabiya_movegen::{Color, Move, PieceKind, Position};

use crate::{GameState, MoveOrdering, Verdict};

/// A position has no history, so the game ends here only by mate, stalemate or insufficient
/// material. The engine also knows repetition and the fifty-move rule.
impl GameState for Position {
    type Move = Move;
    type Player = Color;

    #[inline]
    fn player(&self) -> Color {
        self.turn()
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&self.legal_moves());
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        self.play_unchecked(mv);
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict<Color>> {
        if !self.has_legal_moves() {
            Some(if self.is_check() { Verdict::Win(!self.turn()) } else { Verdict::Draw })
        } else {
            self.is_insufficient_material().then_some(Verdict::Draw)
        }
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(Position::key(self))
    }

    #[inline]
    fn is_noisy(&self, mv: Move) -> bool {
        Position::is_noisy(self, mv)
    }

    #[inline]
    fn noisy_moves(&self, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&Position::noisy_moves(self));
    }

    /// A side with only king and pawns is often worse off for having to move.
    fn after_pass(&self) -> Option<Position> {
        let pieces = self.board().by_color(self.turn()) - self.board().by_kind(PieceKind::Pawn);
        self.after_null_move().filter(|_| pieces.has_several())
    }
}

/// Chess moves with captures and promotions first: the most valuable victim before the others, and
/// for each victim the least valuable attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CapturesFirst;

impl MoveOrdering<Position> for CapturesFirst {
    // `inline` leaves it uncompiled in a program that never calls it.
    #[inline]
    fn order(&mut self, position: &Position, moves: &mut [Move]) {
        let rank = |kind: Option<PieceKind>| kind.map_or(0, |kind| kind.index() as i32 + 1);
        moves.sort_by_key(|&mv| match rank(position.captured_kind(mv)) + rank(mv.promotion()) {
            0 => 0,
            gain => rank(position.board().kind_at(mv.from())) - 8 * gain,
        });
    }
}
