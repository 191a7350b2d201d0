//! Forsyth-Edwards Notation: its syntax, with no opinion on whether a position is playable.

mod error;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use error::{FenError, FenErrorKind};
pub(crate) use read::{read_board, read_setup};
pub use write::Fen;
pub(crate) use write::Rights;

use crate::{Board, CastlingSide, Color, File, PieceKind, Square};

/// The rook that `K`, `Q`, `k` or `q` stands for: the outermost on that side of the king. If there
/// is none it is the corner square, so that a check of the position can name what is missing.
#[inline]
fn outermost_rook(board: &Board, color: Color, side: CastlingSide) -> Square {
    let rank = color.back_rank();
    let rooks = board.pieces(color, PieceKind::Rook) & rank;
    let king = (board.pieces(color, PieceKind::King) & rank).first();
    let (rook, corner) = match side {
        CastlingSide::Kingside => (rooks.last(), File::H),
        CastlingSide::Queenside => (rooks.first(), File::A),
    };
    match (king, rook) {
        (Some(king), Some(rook)) if CastlingSide::of(king, rook) == side => rook,
        _ => Square::new(corner, rank),
    }
}
