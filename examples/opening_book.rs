//! Builds a Polyglot book from a few games, and follows its main line through the named openings.

use std::error::Error;

use tabiya::{
    Color, Game,
    book::{BookBuilder, Choice, Openings},
};

const GAMES: [(&str, Option<Color>); 4] = [
    ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6", Some(Color::White)),
    ("e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4", None),
    ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6", Some(Color::White)),
    ("d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7", None),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = BookBuilder::new().with_min_count(1);
    for (moves, winner) in GAMES {
        let mut game = Game::new();
        for san in moves.split(' ') {
            game.play_san(san)?;
        }
        builder.add_game(game.start_position(), game.moves().iter().copied(), winner);
    }
    // `book.as_bytes()` is the file that other chess programs read.
    let book = builder.build();

    let (mut game, openings) = (Game::new(), Openings::built_in());
    while let Some(mv) = book.choose(game.position(), Choice::Best, 0) {
        let choices: Vec<_> = book
            .moves(game.position())
            .map(|entry| {
                format!("{} ({})", game.position().san(entry.chess_move()), entry.weight())
            })
            .collect();
        game.play(mv)?;
        let name = openings.classify(game.positions()).map_or("", |opening| opening.name());
        println!("{:<20}{name}", choices.join(" "));
    }
    Ok(())
}
