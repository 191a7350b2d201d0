//! Chess as a [`GameState`].

use alloc::vec::Vec;

use tabiya_movegen::{Color, Move, Position};

use crate::{GameState, Verdict};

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
}
