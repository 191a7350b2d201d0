//! Plumbing that Tabiya's crates share, and that has nothing to do with chess.
//!
//! **Nothing here is a stable API.** The other crates pin its exact version.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "std")]
mod background;
#[cfg(feature = "std")]
pub mod contest;
pub mod cpu;
mod excerpt;
#[cfg(feature = "std")]
pub mod files;
mod markup;
pub mod memory;
mod random;
#[cfg(feature = "serde")]
pub mod serde_forms;
#[cfg(all(feature = "alloc", target_has_atomic = "64"))]
mod slices;
#[cfg(feature = "alloc")]
mod sort;
#[cfg(feature = "alloc")]
mod stopwatch;
#[cfg(feature = "std")]
pub mod text;

#[cfg(feature = "std")]
pub use background::Watched;
pub use excerpt::Excerpt;
pub use markup::Escaped;
pub use random::Random;
#[cfg(all(feature = "alloc", target_has_atomic = "64"))]
pub use slices::Meter;
#[cfg(feature = "alloc")]
pub use sort::sort_few_by_key;
#[cfg(feature = "alloc")]
pub use stopwatch::{NODES_PER_SECOND, Pace, Stopwatch, TimeSource};
