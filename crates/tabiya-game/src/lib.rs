//! A chess game in progress: its history, undo and redo, draws and outcome.
//!
//! ```
//! use tabiya_game::{Game, GameResult, Reason};
//!
//! let mut game = Game::new();
//! for san in ["f3", "e5", "g4", "Qh4#"] {
//!     game.play_san(san)?;
//! }
//! let outcome = game.outcome().unwrap();
//! assert_eq!((outcome.result(), outcome.reason()), (GameResult::BlackWins, Reason::Checkmate));
//!
//! game.undo();
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), tabiya_game::GameError>(())
//! ```
//!
//! Without its default feature `std`, the crate needs only `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod endings;
mod error;
mod game;
mod outcome;

pub use error::{GameError, GameErrorKind};
pub use game::Game;
pub use outcome::{GameResult, Outcome, Reason};
