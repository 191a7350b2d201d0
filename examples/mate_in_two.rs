//! The rules alone solve a chess problem: list the moves, and play each on a copy.
//!
//! Give a FEN as the argument.

use tabiya::{Diagram, Move, Position, PositionError};

/// A problem that is credited to Paul Morphy.
const DEFAULT: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

/// A move that mates in at most `moves` moves, whatever the defence.
fn mate_in(position: &Position, moves: u32) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| {
        // A move from the position's own list needs no check.
        let after = position.after_unchecked(mv);
        let defences = after.legal_moves();
        if defences.is_empty() {
            return after.is_check();
        }
        let loses = |&defence| mate_in(&after.after_unchecked(defence), moves - 1).is_some();
        moves > 1 && defences.iter().all(loses)
    })
}

fn main() -> Result<(), PositionError> {
    let position = Position::from_fen(&std::env::args().nth(1).unwrap_or(DEFAULT.into()))?;
    println!("{}\n", Diagram::new(&position));
    let Some(key) = mate_in(&position, 2) else {
        println!("There is no mate in two.");
        return Ok(());
    };

    println!("1. {}", position.san(key));
    let position = position.after_unchecked(key);
    for defence in position.legal_moves() {
        let after = position.after_unchecked(defence);
        if let Some(mate) = mate_in(&after, 1) {
            println!("   {} 2. {}", position.san(defence), after.san(mate));
        }
    }
    Ok(())
}
