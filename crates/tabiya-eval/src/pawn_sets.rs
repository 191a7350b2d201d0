//! The textbook kinds of pawn, found for all of a side's pawns at once.

use tabiya_movegen::{Bitboard, Board, Color, PieceKind, attacks};

/// The squares in front of any of `squares`, as `color` advances.
#[inline(always)]
pub(crate) fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let mut bits = squares.forward(color).bits();
    for distance in [8, 16, 32] {
        bits |= if color == Color::White { bits << distance } else { bits >> distance };
    }
    Bitboard::new(bits)
}

/// The whole files of `squares`.
#[inline(always)]
pub(crate) fn files(squares: Bitboard) -> Bitboard {
    squares | ahead(Color::White, squares) | ahead(Color::Black, squares)
}

#[inline(always)]
pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// One side's pawns, by kind. A pawn may be of several kinds.
pub(crate) struct PawnSets {
    /// Has another of its side in front of it.
    pub(crate) doubled: Bitboard,
    /// Has none of its side on a neighbouring file.
    pub(crate) isolated: Bitboard,
    /// Is behind its neighbours, and an enemy pawn guards the square in front.
    pub(crate) backward: Bitboard,
    /// No enemy pawn can block or take it on its way.
    pub(crate) passed: Bitboard,
    /// Has an enemy pawn somewhere in front of it.
    pub(crate) opposed: Bitboard,
}

impl PawnSets {
    #[inline(always)]
    pub(crate) fn of(board: &Board, us: Color) -> PawnSets {
        let (ours, theirs) =
            (board.pieces(us, PieceKind::Pawn), board.pieces(!us, PieceKind::Pawn));
        let doubled = ours & ahead(!us, ours);
        let isolated = ours - beside(files(ours));
        let supportable = beside(ours | ahead(us, ours));
        let backward = (ours & attacks::pawns(!us, theirs).forward(!us)) - supportable - isolated;
        let their_paths = ahead(!us, theirs);
        let passed = ours - their_paths - beside(their_paths) - doubled;
        PawnSets { doubled, isolated, backward, passed, opposed: ours & their_paths }
    }
}
