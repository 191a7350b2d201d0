//! A chess coach. A [`Review`] has each move's evaluation, the mistakes with their reasons, and each side's
//! accuracy. A [`Coach`] gives hints, names threats and finds [`Puzzle`]s, at once or a little in each frame.

#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod accuracy;
mod analyzer;
mod annotate;
mod coach;
mod english;
mod explain;
mod graph;
mod haul;
mod hint;
mod inquiry;
mod judgement;
mod puzzle;
mod review;
#[cfg(feature = "serde")]
mod serde_forms;
mod stepped;
mod tactic;
mod why;

pub use analyzer::Analyzer;
pub use coach::Coach;
pub use hint::{Hint, Idea};
pub use judgement::Judgement;
#[doc(hidden)]
pub use puzzle::difficulties;
pub use puzzle::{Puzzle, PuzzleError, PuzzleErrorKind, PuzzleReader, PuzzleStep};
pub use review::{MoveReview, Review};
pub use stepped::SteppedReview;
pub use tactic::{Gain, Tactic};
pub use why::Why;
