//! Games with chance, hidden information, simultaneous moves or more than two players.

mod check;
mod dice;
mod game;
mod lookahead;
mod matches;
mod mover;
mod sampler;

pub use check::check_tabletop;
pub use dice::Dice;
pub use game::{OpenTabletop, Tabletop, Turn};
pub use lookahead::Lookahead;
pub use sampler::Sampler;
