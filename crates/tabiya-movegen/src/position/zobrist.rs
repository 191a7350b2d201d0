//! The random numbers of the internal hash.

use crate::{Bitboard, Board, Color, Piece, Square};

// Rows 2 to 13 belong to the pieces. Row 0 is zero, so that "took nothing" needs no branch.
const CASTLING_ROW: usize = 14;
const EN_PASSANT_ROW: usize = 15;

static KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 2 * 64;
    while index < 16 * 64 {
        keys[index / 64][index % 64] = random(index as u64);
        index += 1;
    }
    keys
};

pub(super) const BLACK_TO_MOVE: u64 = random(1);

/// The `n`th number of SplitMix64.
const fn random(n: u64) -> u64 {
    let z = n.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

#[inline(always)]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index() + 2][square.index()]
}

/// The key of what [`Board::slide`] took.
#[inline(always)]
pub(super) fn taken(taken: usize, square: Square) -> u64 {
    KEYS[taken][square.index()]
}

#[inline(always)]
pub(super) fn castling(rooks: Bitboard) -> u64 {
    rooks.iter().fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook.index()])
}

#[inline(always)]
pub(super) fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][square.index()]
}

/// The key of a position with no en passant right.
#[inline]
pub(super) fn of(board: &Board, turn: Color, castling_rooks: Bitboard) -> u64 {
    let start = castling(castling_rooks) ^ if turn == Color::Black { BLACK_TO_MOVE } else { 0 };
    board.iter().fold(start, |key, (square, occupant)| key ^ piece(occupant, square))
}
