//! The players for any game, on random games whose answers a plain search gives.

#[path = "../fixtures/mod.rs"]
mod fixtures;

mod drivers;
mod tabletop;
mod two_players;

use tabiya_internal::Random;

/// A number below `sides` that depends only on the seed and the salt.
fn roll(seed: u64, salt: u64, sides: usize) -> usize {
    Random::new(seed ^ Random::nth(salt)).below(sides)
}
