//! The Monte Carlo player for real games.
//!
//! A [`round`] walks down the [`tree`], judges the state that it reaches, and credits the result to every
//! move on the way. [`reuse`] keeps the part of the tree that the game has gone into.

mod guide;
mod player;
mod reuse;
mod round;
mod tree;

pub use guide::{Guide, RandomGames};
pub use player::MonteCarlo;
