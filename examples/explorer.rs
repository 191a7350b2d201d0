//! An opening explorer: imports a PGN file, and prints what was played after 1. e4 c5.

use std::{env, fs::File};

use tabiya::{Game, database::Database};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pgn = env::args().nth(1).ok_or("name a PGN file")?;
    let folder = tempfile::tempdir()?; // A real program keeps its database.
    let mut database = Database::open_or_create(folder.path().join("games.tabiya"))?;
    println!("{} games", database.import(File::open(pgn)?)?.imported());

    let mut game = Game::new();
    game.play_san("e4")?;
    game.play_san("c5")?;
    println!("Move   White  Draws  Black  Rating");
    for found in database.explore(game.position())?.moves() {
        let (san, tally) = (game.position().san(found.chess_move()), found.tally());
        let (white, draws, black) = (tally.white_wins(), tally.draws(), tally.black_wins());
        println!("{san:<5}{white:>7}{draws:>7}{black:>7}{:>8}", tally.mean_rating().unwrap_or(0));
    }
    Ok(())
}
