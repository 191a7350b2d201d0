//! The openings of a match.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::{
    Game,
    pgn::{EpdReader, Reader},
};
use tabiya_search::Random;

use crate::files;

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
