//! The inputs that say how the pieces bear on each other: what is attacked or pinned, which checks
//! are safe, how free a passed pawn is.
//!
//! A network could work these out from the pieces' squares, but only from far more games.
//! Any move can change them, so they are listed afresh for each evaluation. Stored networks depend
//! on every detail here: `docs/network.md` specifies it.

mod side;
mod tables;

use side::Side;
use tabiya_movegen::{
    Bitboard, Color,
    PieceKind::{Bishop, Knight, Queen, Rook},
    Position, Square, attacks,
};
use tables::List;
pub use tables::RELATIONS;

use crate::reach::Reach;

/// The relations in a position.
#[inline(always)]
pub fn relations(position: &Position) -> List {
    let mut list = List::new();
    let mut moves = [Bitboard::EMPTY; Square::COUNT];
    let white = reach(position, Color::White, &mut moves);
    let black = reach(position, Color::Black, &mut moves);
    Side::list(position, Color::White, [&white, &black], &moves, &mut list);
    Side::list(position, Color::Black, [&black, &white], &moves, &mut list);
    list
}

/// Also notes in `moves` what each knight and slider attacks.
#[inline(always)]
fn reach(position: &Position, color: Color, moves: &mut [Bitboard; Square::COUNT]) -> Reach {
    let (board, mut reach) = (position.board(), Reach::start(position, color));
    let mut add = |kind, square: Square, attacked| {
        reach.add(kind, attacked);
        moves[square.index()] = attacked;
    };
    for knight in board.pieces(color, Knight) {
        add(Knight, knight, attacks::knight(knight));
    }
    for bishop in board.pieces(color, Bishop) {
        add(Bishop, bishop, attacks::bishop(bishop, board.occupied()));
    }
    for rook in board.pieces(color, Rook) {
        add(Rook, rook, attacks::rook(rook, board.occupied()));
    }
    for queen in board.pieces(color, Queen) {
        add(Queen, queen, attacks::queen(queen, board.occupied()));
    }
    reach
}
