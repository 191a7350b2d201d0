//! Positions and moves as text.

mod fen;
mod san;

#[cfg(feature = "serde")]
pub(crate) use san::split_drop;
