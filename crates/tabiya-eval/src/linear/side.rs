//! A position as one side sees it, and how each group of terms reports what it finds there.

use tabiya_movegen::{Bitboard, Board, Color, PieceKind, Position, Square};

use super::terms::Term;

/// Listens to the walk.
pub(crate) trait Tally {
    /// `color` has, `count` times, the feature whose weight is at `index` in the flat list.
    fn record(&mut self, color: Color, term: Term, index: usize, count: usize);
}

/// The position from one side, with the colour fixed at compile time.
pub(super) struct Side<'a, T, const WHITE: bool> {
    pub(super) position: &'a Position,
    pub(super) board: &'a Board,
    tally: &'a mut T,
}

impl<'a, T: Tally, const WHITE: bool> Side<'a, T, WHITE> {
    #[inline(always)]
    pub(super) fn new(position: &'a Position, tally: &'a mut T) -> Self {
        Side { position, board: position.board(), tally }
    }

    #[inline(always)]
    pub(super) const fn us(&self) -> Color {
        if WHITE { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub(super) fn ours(&self, kind: PieceKind) -> Bitboard {
        self.board.pieces(self.us(), kind)
    }

    #[inline(always)]
    pub(super) fn theirs(&self, kind: PieceKind) -> Bitboard {
        self.board.pieces(!self.us(), kind)
    }

    /// A square's rank as this side counts it, from 0.
    #[inline(always)]
    pub(super) fn rank(&self, square: Square) -> usize {
        square.relative_to(self.us()).rank().index()
    }

    /// Notes a feature once.
    #[inline(always)]
    pub(super) fn has(&mut self, term: Term, row: usize, column: usize) {
        self.has_times(term, row, column, 1);
    }

    #[inline(always)]
    pub(super) fn has_times(&mut self, term: Term, row: usize, column: usize, count: usize) {
        self.tally.record(self.us(), term, term.at(row, column), count);
    }
}

/// Files from the nearer edge: 0 for a and h, 3 for d and e.
#[inline(always)]
pub(super) fn from_edge(file: usize) -> usize {
    file.min(7 - file)
}
