//! A game being played by two sides, under a clock.

mod clocks;
mod game;
mod offers;
mod premove;
mod premove_queue;
#[cfg(feature = "serde")]
mod serde_form;

pub use clocks::MoveTime;
pub use game::LiveGame;
pub use premove::Premove;
