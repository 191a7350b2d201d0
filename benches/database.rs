//! The Rust half of `database.py`.
//!
//! `database games COUNT FILE...` prints that many games: those of the files, and then the same games cut short and
//! continued by seeded play. `database time DB` reads FENs, and prints for each the seconds to explore it, the seconds
//! to find its games, and their number.

use std::{
    env,
    error::Error,
    fs::File,
    io::{self, BufWriter, Write},
    time::Instant,
};

use tabiya::{
    Game, Position,
    database::{Database, Query},
    pgn::{GameTree, Reader},
};
use tabiya_internal::Random;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, count, paths @ ..] if command == "games" => print_games(count.parse()?, paths),
        [command, path] if command == "time" => time(&Database::open(path)?),
        _ => Err("expected `games COUNT FILE...` or `time DB`".into()),
    }
}

fn print_games(count: usize, paths: &[String]) -> Result<()> {
    let (mut real, mut random, mut out) =
        (Vec::new(), Random::new(1), BufWriter::new(io::stdout().lock()));
    for path in paths {
        real.extend(Reader::new(File::open(path)?).into_trees().flatten());
    }
    for (number, tree) in real.iter().cycle().take(count).enumerate() {
        if number < real.len() {
            writeln!(out, "{tree}")?;
        } else {
            writeln!(out, "{}", continued(&real[random.below(real.len())], &mut random)?)?;
        }
    }
    Ok(out.flush()?)
}

/// A game with the tags of `model`, 8 to 30 of its plies, and about its length. Sound captures get half of the later
/// moves where there is one, so that the material runs down as in real games.
fn continued(model: &GameTree, random: &mut Random) -> Result<GameTree> {
    let whole = model.to_game();
    let mut game = Game::from_position(whole.start_position().clone());
    whole.moves().iter().take(8 + random.below(23)).try_for_each(|&mv| game.play(mv))?;
    while game.moves().len() < whole.moves().len().max(40) {
        let mut moves = game.position().noisy_moves();
        moves.retain(|mv| game.position().exchange_at_least(mv, 0));
        if moves.is_empty() || random.below(2) == 0 {
            moves = game.legal_moves();
        }
        let Some(mv) = random.choose(&moves) else { break };
        game.play(mv)?;
    }
    let mut tree = GameTree::from(&game);
    for (name, value) in
        model.tags().iter().filter(|tag| tag.0 != "Result" || game.outcome().is_none())
    {
        let _ = tree.tags_mut().set(name, value);
    }
    Ok(tree)
}

fn time(database: &Database) -> Result<()> {
    for fen in io::stdin().lines() {
        let (position, start) = (Position::from_fen(&fen?)?, Instant::now());
        let games = database.explore(&position)?.tally().games();
        let (exploring, start) = (start.elapsed(), Instant::now());
        let found = database.find(&Query::new().with_position(&position))?.len();
        println!("{} {} {found}", exploring.as_secs_f64(), start.elapsed().as_secs_f64());
        assert_eq!(games, found as u64);
    }
    Ok(())
}
