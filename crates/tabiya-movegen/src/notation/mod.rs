//! Moves as text: UCI and standard algebraic notation (SAN).

mod san_read;
mod san_spelling;
mod san_write;
mod text;
mod uci;

pub use text::MoveText;
pub use uci::CastlingNotation;
#[cfg(feature = "serde")]
pub(crate) use uci::split_uci;
