//! The positions that games start from: read from a file, or made by random moves.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::{
    Engine, Game, Limits, Position,
    pgn::{EpdReader, Reader},
};
use tabiya_internal::Random;

use crate::files;

/// An opening is thrown away if one side leads by more than this many centipawns.
const USUAL_LEAD: i32 = 300;
/// One opening in `LOPSIDED_SHARE` may be this uneven, so that the evaluator also learns what odd
/// material is worth.
const LOPSIDED_LEAD: i32 = 900;
const LOPSIDED_SHARE: usize = 6;

/// Up to `count` openings from a PGN or EPD file, chosen by the seed.
pub(crate) fn read(path: &Path, count: usize, seed: u64) -> Result<Vec<Game>> {
    let bytes = files::read(path)?;
    let games: Result<Vec<Game>> = if path.extension().is_some_and(|found| found == "pgn") {
        Reader::new(&bytes[..]).into_trees().map(|tree| Ok(tree?.to_game())).collect()
    } else {
        EpdReader::new(&bytes[..])
            .map(|epd| Ok(Game::from_position(epd?.position().clone())))
            .collect()
    };
    let mut games = games.with_context(|| path.display().to_string())?;
    ensure!(!games.is_empty(), "{} has no openings", path.display());
    Random::new(seed).shuffle(&mut games);
    games.truncate(count.max(1));
    Ok(games)
}

/// A few random moves that leave neither side lost. Of ten openings, two start from a double
/// Fischer random position, six from a line of `book` if it has any, and the rest from the
/// standard start.
pub(crate) fn random(book: &[Game], engine: &mut Engine, random: &mut Random) -> Game {
    let is_lopsided = random.below(LOPSIDED_SHARE) == 0;
    let most = if is_lopsided { LOPSIDED_LEAD } else { USUAL_LEAD };
    let kind = random.below(10);
    loop {
        let (mut game, plies) = match kind {
            0..2 => (Game::from_position(shuffled_start(random)), 2 + random.below(6)),
            2..8 if !book.is_empty() => {
                (book[random.below(book.len())].clone(), 2 + random.below(4))
            }
            _ => (Game::new(), 6 + random.below(4)),
        };
        for _ in 0..plies {
            let mut moves = game.legal_moves();
            // Moves that hang material are mostly left out, or few openings would be level.
            if !is_lopsided && random.below(4) > 0 {
                moves.retain(|mv| game.position().exchange_at_least(mv, 0));
            }
            if let Some(mv) = random.choose(&moves) {
                game.play(mv).expect("the move is from the legal list");
            }
        }
        engine.new_game();
        let score = engine.search(&game, Limits::nodes(2_000)).score().to_centipawns();
        if game.outcome().is_none() && score.is_some_and(|score| score.abs() <= most) {
            return game;
        }
    }
}

fn shuffled_start(random: &mut Random) -> Position {
    let [white, black] = [random.below(960) as u32, random.below(960) as u32];
    Position::double_chess960(white, black).expect("both numbers are below 960")
}
