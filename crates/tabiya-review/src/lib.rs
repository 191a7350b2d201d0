//! Reviews a game: each move's evaluation, the mistakes with their better lines, and each side's
//! accuracy.
//!
//! ```
//! use tabiya_engine::Engine;
//! use tabiya_pgn::GameTree;
//! use tabiya_review::{Judgement, Review};
//! use tabiya_search::Limits;
//!
//! let mut tree: GameTree = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".parse()?;
//! let review = Review::new(&tree.to_game(), &mut Engine::new(), Limits::nodes(20_000));
//! assert_eq!(review.moves()[5].judgement(), Some(Judgement::Blunder));
//!
//! review.annotate(&mut tree);
//! assert!(tree.to_string().contains("Nf6 $4"));
//! # Ok::<(), tabiya_pgn::PgnError>(())
//! ```

#![forbid(unsafe_code)]

mod annotate;
mod graph;
mod judgement;
mod review;

pub use judgement::Judgement;
pub use review::{MoveReview, Review};
