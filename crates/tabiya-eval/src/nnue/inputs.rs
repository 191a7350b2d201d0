//! The network's 768 inputs, one for each piece on each square, as one side sees them.

use tabiya_movegen::{Board, Color, File, Piece, Square};

/// Twelve pieces on 64 squares.
pub const INPUTS: usize = Piece::COUNT * Square::COUNT;

/// The board from one side: that side plays up the board, and has its king on files e to h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u16);

impl View {
    /// The view of `side`, whose king is on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> View {
        let mirror = if king.file() < File::E { 7 } else { 0 };
        // What turns a white view's input into this one's: the colour bit, the rank and the file.
        View((side.index() as u16 * (64 | 56)) | mirror)
    }

    /// The input that a piece on a square turns on.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        self.turn(white_input(piece, square))
    }

    #[inline(always)]
    pub(super) fn turn(self, white_input: u16) -> usize {
        usize::from(white_input ^ self.0)
    }
}

#[inline(always)]
pub(super) fn white_input(piece: Piece, square: Square) -> u16 {
    (piece.index() * Square::COUNT + square.index()) as u16
}

/// Which of `buckets` sets of output weights judges a board: the fewer the pieces, the lower.
#[inline(always)]
pub fn bucket(board: &Board, buckets: usize) -> usize {
    (board.occupied().len().saturating_sub(2) * buckets / 32).min(buckets - 1)
}
