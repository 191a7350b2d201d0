//! The variants: their rules, notation, games and opponent.

#[path = "../fixtures/mod.rs"]
mod fixtures;
mod games;
mod notation;
mod opponent;
mod oracle;
mod pgn;

use tabiya::variant::{Variant, VariantGame, VariantPosition};

fn position(variant: Variant, fen: &str) -> VariantPosition {
    VariantPosition::from_fen(variant, fen).unwrap()
}

/// The game after these moves, which are separated by spaces.
fn game(variant: Variant, fen: &str, moves: &str) -> VariantGame {
    let mut game =
        if fen == "startpos" { VariantGame::from(variant) } else { position(variant, fen).into() };
    for text in moves.split_whitespace() {
        game.play_san(text).unwrap();
    }
    game
}
