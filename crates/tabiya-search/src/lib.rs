//! Search for any two-player game. Describe the game as a [`GameState`], and a [`Searcher`] plays it.
//!
//! ```
//! use tabiya_search::{GameState, Limits, Score, Searcher, Verdict};
//!
//! /// The players take one, two or three sticks in turn. Whoever takes the last one wins.
//! #[derive(Clone)]
//! struct Sticks { left: u32, player: bool }
//!
//! impl GameState for Sticks {
//!     type Move = u32;
//!     type Player = bool;
//!
//!     fn player(&self) -> bool { self.player }
//!     fn moves(&self, moves: &mut Vec<u32>) { moves.extend(1..=self.left.min(3)) }
//!     fn play(&mut self, taken: u32) { *self = Sticks { left: self.left - taken, player: !self.player } }
//!     fn outcome(&self) -> Option<Verdict<bool>> { (self.left == 0).then_some(Verdict::Win(!self.player)) }
//! }
//!
//! let mut searcher = Searcher::new(|_: &Sticks| Score::ZERO);
//! let report = searcher.search(&Sticks { left: 10, player: true }, Limits::depth(10));
//! assert_eq!((report.best_move(), report.score()), (Some(2), Score::win_in(5)));
//! ```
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

mod algorithms;
mod check;
#[cfg(feature = "chess")]
mod chess;
mod contest;
mod context;
mod evaluator;
mod heuristics;
mod limits;
mod observer;
mod ordering;
mod random;
mod recording;
mod report;
mod score;
mod searcher;
mod signal;
mod state;
mod stopwatch;
mod table;
mod textbook;

pub use algorithms::Algorithm;
pub use check::{GameFault, GameFaultKind, check_game};
#[cfg(feature = "chess")]
pub use chess::CapturesFirst;
pub use contest::{Match, MatchScore};
pub use evaluator::Evaluator;
pub use limits::Limits;
pub use observer::Observer;
pub use ordering::{MoveOrdering, NoisyFirst};
#[doc(hidden)]
pub use random::Random;
pub use recording::Recording;
pub use report::{DepthReport, SearchReport};
pub use score::{Bound, Score, ScoreKind};
pub use searcher::{Searcher, Technique};
pub use signal::Signal;
pub use state::{GameState, Verdict};
#[doc(hidden)]
pub use stopwatch::Stopwatch;
pub use table::{TableEntry, TranspositionTable};
pub use textbook::{TextbookTree, TreeError};
