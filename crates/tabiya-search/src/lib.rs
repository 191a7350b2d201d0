//! Search for any two-player game. Describe the game as a [`GameState`], whose page has a whole one, and
//! a [`Searcher`] plays it.
//!
//! Each [`Algorithm`] is one short file that reads as the textbook version, and each [`Technique`]
//! can be switched on by itself. A [`Recording`] draws what a search did, [`check_game`] looks for
//! mistakes in a game's rules, and a [`Match`] tells which of two players is better.
//!
//! The `chess` feature makes a chess position a `GameState`. Without its default feature `std`, the
//! crate needs only `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod algorithm;
mod algorithms;
mod check;
#[cfg(feature = "chess")]
mod chess;
mod context;
mod evaluator;
mod heuristics;
mod limits;
mod matches;
mod observer;
mod ordering;
mod recording;
mod report;
mod score;
mod searcher;
#[cfg(feature = "serde")]
mod serde_forms;
mod signal;
mod state;
mod table;
mod technique;
mod text_error;
mod textbook;

pub use algorithm::Algorithm;
pub use check::{GameFault, GameFaultKind, check_game};
#[cfg(feature = "chess")]
pub use chess::CapturesFirst;
pub use evaluator::Evaluator;
pub use limits::Limits;
pub use matches::{Match, MatchScore};
pub use observer::{Arrival, Observer};
pub use ordering::{MoveOrdering, NoisyFirst};
pub use recording::Recording;
pub use report::{DepthReport, SearchReport};
pub use score::{Bound, Score, ScoreKind};
pub use searcher::Searcher;
pub use signal::Signal;
pub use state::{GameState, Verdict};
use table::{TableEntry, TranspositionTable};
pub use technique::Technique;
pub use text_error::TextError;
pub use textbook::{TextbookTree, TextbookTreeError, TextbookTreeErrorKind};
