//! A set of squares is one 64-bit number, so a question about all pawns at once takes a few shifts.

use tabiya::{Bitboard, Color, Diagram, FenError, PieceKind, Setup};

/// The squares in front of `pawns`, up to the edge of the board.
fn in_front(pawns: Bitboard, color: Color) -> Bitboard {
    (0..6).fold(Bitboard::EMPTY, |span, _| (span | pawns).forward(color))
}

fn main() -> Result<(), FenError> {
    // A `Setup` need not be playable. This one has no kings.
    let board = Setup::from_fen("8/5ppp/p7/3P4/1P6/6P1/5P1P/8 w - -")?.board;
    println!("{}\n", Diagram::from_board(&board));

    for color in Color::ALL {
        let guarded = in_front(board.pieces(!color, PieceKind::Pawn), !color);
        let guarded = guarded | guarded.east() | guarded.west();
        for square in board.pieces(color, PieceKind::Pawn) - guarded {
            println!("{color} has a passed pawn on {square}.");
        }
    }
    Ok(())
}
