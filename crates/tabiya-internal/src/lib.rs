//! Plumbing that Tabiya's crates share, and that has nothing to do with chess.
//!
//! **Nothing here is a stable API.** The other crates pin its exact version.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod cpu;
mod excerpt;
#[cfg(feature = "files")]
pub mod files;
mod markup;
pub mod memory;
mod random;
#[cfg(feature = "serde")]
pub mod serde_forms;
#[cfg(feature = "alloc")]
mod slices;
#[cfg(feature = "alloc")]
mod stopwatch;

pub use excerpt::Excerpt;
pub use markup::Escaped;
pub use random::Random;
#[cfg(feature = "alloc")]
pub use slices::Meter;
#[cfg(feature = "alloc")]
pub use stopwatch::{NODES_PER_SECOND, Stopwatch, TimeSource};
