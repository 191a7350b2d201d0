//! What a search of any two-player game is made of: a [`GameState`], an [`Evaluator`], a [`Score`],
//! [`Limits`] and a [`TranspositionTable`].
//!
//! The `chess` feature makes a chess position a `GameState`. Without its default feature `std`, the
//! crate needs only `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "chess")]
mod chess;
mod evaluator;
mod limits;
mod random;
mod score;
mod signal;
mod state;
mod stopwatch;
mod table;

pub use evaluator::Evaluator;
pub use limits::Limits;
#[doc(hidden)]
pub use random::Random;
pub use score::{Bound, Score, ScoreKind};
pub use signal::Signal;
pub use state::{GameState, Verdict};
#[doc(hidden)]
pub use stopwatch::Stopwatch;
pub use table::{TableEntry, TranspositionTable};
