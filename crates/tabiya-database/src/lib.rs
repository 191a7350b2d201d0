//! A database of chess games in one file: what was played in a position, with what score, and in which games.
//!
//! ```
//! use tabiya_database::{Database, Query};
//! use tabiya_movegen::Position;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.tabiya");
//! let mut database = Database::open_or_create(path)?;
//! database.import("[White \"Greco\"]\n\n1. e4 b6 1-0\n\n1. e4 e5 0-1".as_bytes())?;
//!
//! let explored = database.explore(&Position::new())?;
//! let e4 = &explored.moves()[0];
//! assert_eq!((e4.tally().white_wins(), e4.tally().black_wins()), (1, 1));
//!
//! for game in database.games(database.find(&Query::new().with_player("Greco"))?) {
//!     println!("{}", game?.to_tree()?);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It holds games of standard chess and Chess960. The storage is SQLite, which is compiled in, so building needs
//! a C compiler.

#![forbid(unsafe_code)]

mod database;
mod duplicates;
mod error;
mod explore;
mod find;
mod game;
mod import;
mod pattern;
mod query;
mod record;
mod segment;
mod store;
mod tally;

pub use database::Database;
pub use error::{DatabaseError, DatabaseErrorKind};
pub use explore::{Exploration, ExploredMove};
pub use game::{GameId, StoredGame};
pub use import::{ImportEvent, ImportReport};
pub use pattern::Pattern;
pub use query::Query;
pub use tally::Tally;
