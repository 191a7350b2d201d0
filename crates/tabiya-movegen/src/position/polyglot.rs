//! The hash that Polyglot opening books use.

use super::polyglot_numbers::NUMBERS;
use crate::{CastlingSide, Color, Position};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Position {
    /// The position's key in Polyglot opening books. It is the same in every program and release.
    ///
    /// The format counts an en passant square even if the pawn that could take there is pinned.
    /// The position remembers that case, but its FEN, packed and serde forms do not.
    ///
    /// ```
    /// assert_eq!(tabiya_movegen::Position::new().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn polyglot_key(&self) -> u64 {
        let mut key = if self.turn == Color::White { NUMBERS[WHITE_TO_MOVE] } else { 0 };
        for (square, piece) in self.board.iter() {
            // The format lists Black's piece before White's.
            key ^= NUMBERS[64 * (piece.index() ^ 1) + square.index()];
        }
        for color in Color::ALL {
            for rook in self.castling_rooks & color.back_rank() {
                let side = CastlingSide::of(self.king(color), rook);
                key ^= NUMBERS[CASTLING + 2 * color.index() + side.index()];
            }
        }
        key ^ self
            .polyglot_en_passant
            .map_or(0, |square| NUMBERS[EN_PASSANT + square.file().index()])
    }
}
