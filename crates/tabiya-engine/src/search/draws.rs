//! Draws that depend on the line that led to a position.

use tabiya_movegen::{Move, Position};

use super::Worker;

impl Worker {
    /// Whether the position is drawn by repetition, fifty moves or lack of material.
    ///
    /// One repetition inside the tree is enough, since whoever chose it can choose it again. A
    /// position from the game must have stood twice before.
    #[inline(always)]
    pub(super) fn is_draw(&self, position: &Position) -> bool {
        if position.halfmove_clock() >= 100 {
            return !position.is_checkmate();
        }
        let reach = self.reversible_plies(position);
        let mut has_stood_before = false;
        let mut distance = 4;
        while distance <= reach {
            if self.keys[self.keys.len() - 1 - distance] == position.key() {
                if distance < self.ply || has_stood_before {
                    return true;
                }
                has_stood_before = true;
            }
            distance += 2;
        }
        position.is_insufficient_material()
    }

    /// Whether one move brings back a position from inside the tree, and so draws.
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &Position) -> bool {
        let now = position.board().occupied();
        let reach = self.reversible_plies(position).min(self.ply - 1);
        (3..reach + 1).step_by(2).any(|distance| {
            let then = self.frames[self.ply - distance].occupied;
            let squares = (now - then).single().zip((then - now).single());
            squares.map(|(from, to)| Move::plain(from, to)).is_some_and(|mv| {
                position.likely_key_after(mv) == self.keys[self.keys.len() - 1 - distance]
                    && position.is_legal(mv)
            })
        })
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position) -> usize {
        (position.halfmove_clock() as usize).min(self.frames[self.ply].since_null)
    }
}
