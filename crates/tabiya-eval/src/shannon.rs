//! The evaluation from Claude Shannon's "Programming a Computer for Playing Chess" (1950).

use tabiya_movegen::{Bitboard, Color, Piece, PieceKind, Position, attacks};
use tabiya_search::{Evaluator, Score};

use crate::{Material, pawn_sets::PawnSets};

const WEAK_PAWN: i32 = -50;
const MOVE: i32 = 10;

/// Shannon's evaluation of 1950: material, less half a pawn for each doubled, backward or isolated
/// pawn, plus a tenth of a pawn for each move.
///
/// Moves are counted for both sides alike, so checks, castling and en passant are ignored.
///
/// ```
/// use tabiya_eval::Shannon;
/// use tabiya_movegen::Position;
/// use tabiya_search::Score;
///
/// // After 1. e4 White has 30 moves to Black's 20, and Black is to move.
/// let mut position = Position::new();
/// position.play(position.parse_san("e4")?)?;
/// assert_eq!(Shannon::new().score(&position), Score::centipawns(-100));
/// # Ok::<(), tabiya_movegen::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shannon;

impl Shannon {
    /// The evaluator.
    pub const fn new() -> Shannon {
        Shannon
    }

    /// The worth of a position for the side to move.
    pub fn score(&self, position: &Position) -> Score {
        Score::centipawns(worth(position, position.turn()) - worth(position, !position.turn()))
    }
}

fn worth(position: &Position, color: Color) -> i32 {
    let pawns = PawnSets::of(position.board(), color);
    let weak = pawns.doubled.len() + pawns.backward.len() + pawns.isolated.len();
    Material::new().total(position, color)
        + WEAK_PAWN * weak as i32
        + MOVE * mobility(position, color) as i32
}

fn mobility(position: &Position, color: Color) -> usize {
    let board = position.board();
    let (ours, occupied) = (board.by_color(color), board.occupied());
    let pawns = board.pieces(color, PieceKind::Pawn);
    let steps = pawns.forward(color) - occupied;
    let third_rank = Bitboard::rank(color.back_rank()).forward(color).forward(color);
    let leaps = (steps & third_rank).forward(color) - occupied;
    let targets = |from, piece: Piece| match piece.kind() {
        PieceKind::Pawn => attacks::pawn(color, from) & board.by_color(!color),
        _ => attacks::piece(piece, from, occupied) - ours,
    };
    let pieces = board.iter().filter(|(_, piece)| piece.color() == color);
    (steps | leaps).len() + pieces.map(|(from, piece)| targets(from, piece).len()).sum::<usize>()
}

impl Evaluator<Position> for Shannon {
    fn evaluate(&mut self, position: &Position) -> Score {
        self.score(position)
    }
}
