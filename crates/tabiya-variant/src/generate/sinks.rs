//! What becomes of the generator's moves: they are counted or listed.

use alloc::vec::Vec;

use tabiya_movegen::{Bitboard, Move, Square};

use crate::VariantMove;

/// Takes legal moves a whole set of targets at a time. Any set may be empty.
pub(super) trait Sink {
    /// Takes the move that `make` gives for each target.
    fn take(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove);

    /// Takes plain moves of one piece.
    #[inline(always)]
    fn take_from(&mut self, from: Square, targets: Bitboard) {
        self.take(targets, |to| Move::plain(from, to).into());
    }
}

/// Counts moves without building them.
impl Sink for usize {
    #[inline(always)]
    fn take(&mut self, targets: Bitboard, _: impl Fn(Square) -> VariantMove) {
        *self += targets.len();
    }
}

impl Sink for Vec<VariantMove> {
    #[inline(always)]
    fn take(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        for to in targets {
            self.push(make(to));
        }
    }
}
