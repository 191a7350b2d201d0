//! A game that has been read from the database.

use std::fmt::{self, Write};

use tabiya_game::GameResult;
use tabiya_pgn::{GameTree, Quoted};

use crate::{
    DatabaseError,
    error::Result,
    record::{Record, movetext},
};

/// A game's number in its database. The first game is 1. A game keeps its number, and no other game ever gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(u32);

impl GameId {
    /// The id with this number.
    pub const fn new(number: u32) -> GameId {
        GameId(number)
    }

    /// The number.
    pub const fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game from a [`Database`](crate::Database). Its tags are at hand, and its moves are decoded only when asked for.
#[derive(Clone)]
pub struct StoredGame {
    id: GameId,
    record: Record,
}

impl StoredGame {
    pub(crate) fn new(id: GameId, record: Record) -> Result<StoredGame> {
        record.play().and(record.text())?;
        Ok(StoredGame { id, record })
    }

    /// Its number.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// The tags as they were imported, in their order.
    pub fn tags(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.record.text().into_iter().flat_map(|text| text.tags)
    }

    /// The value of the tag with this name, or of the last one if there are several.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().rfind(|tag| tag.0 == name).map(|tag| tag.1)
    }

    /// Who won.
    pub fn result(&self) -> Option<GameResult> {
        self.record.play().ok()?.result()
    }

    /// The whole game, with its comments and variations. It prints as PGN.
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn to_tree(&self) -> Result<GameTree> {
        let (play, text) = (self.record.play()?, self.record.text()?);
        let result = play.result().map_or("*", GameResult::as_str);
        let mut pgn = String::new();
        // Without any tag, a game with few moves might not be taken for one.
        for (name, value) in
            text.tags.iter().copied().chain(text.tags.is_empty().then_some(("Result", result)))
        {
            let _ = writeln!(pgn, "[{name} {}]", Quoted(value));
        }
        pgn.extend(["\n", &movetext(&play, text.notes)?, result]);
        pgn.parse().map_err(|error| {
            DatabaseError::damaged(format_args!("game {} cannot be read: {error}", self.id))
        })
    }
}

impl fmt::Debug for StoredGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredGame").field("id", &self.id).finish_non_exhaustive()
    }
}
