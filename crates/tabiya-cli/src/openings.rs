//! The positions that games start from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::{
    Game,
    book::{Book, Choice},
    pgn::{EpdReader, Reader},
};
use tabiya_internal::Random;

use crate::input;

/// How far an opening follows the built-in book.
const BOOK_PLIES: usize = 8;

/// The games of a PGN file, or the positions of an EPD file.
pub(crate) fn read(path: &Path) -> Result<Vec<Game>> {
    let (stream, _) = input::open(path)?;
    let games: Result<Vec<_>> = if path.to_string_lossy().to_lowercase().contains(".pgn") {
        Reader::new(stream).into_trees().map(|tree| Ok(tree?.to_game())).collect()
    } else {
        EpdReader::new(stream).map(|epd| Ok(Game::from_position(epd?.position().clone()))).collect()
    };
    let games = games.with_context(|| path.display().to_string())?;
    ensure!(!games.is_empty(), "{}: the book has no positions", path.display());
    Ok(games)
}

/// Lines of the built-in book, all different. They are fewer than `count` if it has no more.
pub(crate) fn from_book(count: usize, random: &mut Random) -> Vec<Game> {
    /// So many lines in a row that are not new show that the book is used up.
    const MOST_TRIES: usize = 200;
    let (book, mut games, mut tries) = (Book::built_in(), Vec::<Game>::new(), 0);
    while games.len() < count.max(1) && tries < MOST_TRIES {
        let mut game = Game::new();
        while game.moves().len() < BOOK_PLIES
            && book
                .choose(game.position(), Choice::Weighted, random.bits())
                .is_some_and(|mv| game.play(mv).is_ok())
        {}
        tries += 1;
        if games.iter().all(|known| known.position() != game.position()) {
            games.push(game);
            tries = 0;
        }
    }
    games
}
