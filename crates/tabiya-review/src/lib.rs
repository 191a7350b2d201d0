//! Reviews a game: each move's evaluation, the mistakes with their better lines, and each side's
//! accuracy. Start with [`Review`].

#![forbid(unsafe_code)]

mod analyzer;
mod annotate;
mod graph;
mod judgement;
mod review;
#[cfg(feature = "serde")]
mod serde_forms;
mod stepped;

pub use analyzer::Analyzer;
pub use judgement::Judgement;
pub use review::{MoveReview, Review};
pub use stepped::SteppedReview;
