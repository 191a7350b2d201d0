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

#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod chances;
mod chessmaps;
mod linear;
mod material;
#[cfg(feature = "nnue")]
mod nnue;
mod pawn_sets;
mod phase;
mod reach;
mod shannon;

pub use chances::Chances;
pub use chessmaps::Chessmaps;
pub use linear::{Explanation, Linear, TermScore, Weight, Weights, WeightsError, WeightsErrorKind};
pub use material::Material;
#[cfg(feature = "nnue")]
pub use nnue::{
    Nnue,
    network::{NetworkError, NetworkErrorKind},
};
pub use phase::Phase;
pub use shannon::Shannon;

/// What the lab needs to fit the evaluators.
#[doc(hidden)]
pub mod training {
    pub use crate::linear::Features;
    #[cfg(feature = "nnue")]
    pub use crate::nnue::{
        arithmetic::{
            BLOCK, CENTIPAWNS, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, OUTPUT_UNIT, RELATED_BLOCKS,
            UNIT,
        },
        inputs::{INPUTS, View, bucket},
        network::{decode, encode},
        relations::{RELATIONS, relations},
    };

    /// What the Chessmaps network sees.
    pub mod chessmaps {
        pub use crate::chessmaps::{
            class::Class,
            map::{HIDDEN, INPUTS, Influence, UNIT, inputs},
        };
    }

    /// The score at which a side is expected to make 73% of the points (the logistic function of
    /// 1). Every evaluator is fitted to this one curve, so a centipawn means the same under each.
    pub const LOGISTIC_SCALE: f32 = 160.0;
}

/// Whether one side is mating a bare king, which no evaluator learns from data.
#[doc(hidden)]
pub fn is_mating(position: &tabiya_movegen::Position) -> bool {
    linear::mating_side(position).is_some()
}
