//! Chess evaluators, from counting material to a tuned sum of terms that explains itself.
//!
//! Each is an [`Evaluator`](tabiya_search::Evaluator) of positions, and scores from the side of the
//! player to move.
//!
//! ```
//! use tabiya_eval::{Linear, Material};
//! use tabiya_movegen::Position;
//! use tabiya_search::Score;
//!
//! let knight_odds = Position::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq -")?;
//! assert_eq!(Material::new().score(&knight_odds), Score::centipawns(-300));
//! assert!(Linear::new().score(&knight_odds) < Score::centipawns(-150));
//! # Ok::<(), tabiya_movegen::PositionError>(())
//! ```
//!
//! Without its default feature `std`, the crate needs only `alloc`.

#![no_std]

extern crate alloc;

mod linear;
mod material;
mod pawn_sets;
mod phase;
mod shannon;

#[doc(hidden)]
pub use linear::Features;
pub use linear::{Explanation, Linear, TermScore, Weight, Weights, WeightsError, WeightsErrorKind};
pub use material::Material;
pub use phase::Phase;
pub use shannon::Shannon;

/// The score at which a side is expected to make 73% of the points (the logistic function of 1).
/// Every evaluator is fitted to this one curve, so a centipawn means the same under each.
#[doc(hidden)]
pub const LOGISTIC_SCALE: f32 = 160.0;
