//! The rules of chess, through the facade.

#[path = "../fixtures/mod.rs"]
mod fixtures;

mod boards;
mod games;
mod moves;
mod naive;
mod notation;
mod perft;
mod positions;
#[cfg(feature = "serde")]
mod serde_forms;
