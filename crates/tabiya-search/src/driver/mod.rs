//! What the players share: they search a few nodes at a time, and this module watches their limits,
//! and runs them to the end, in slices, in the background or on several threads.

#[cfg(all(feature = "std", not(target_family = "wasm")))]
mod background;
mod crew;
mod methods;
mod request;
mod run;
mod stepped;
mod strategy;

#[cfg(all(feature = "std", not(target_family = "wasm")))]
pub use background::Background;
pub(crate) use crew::{Crew, Threaded};
pub(crate) use methods::{search_methods, thread_methods};
pub use request::SearchRequest;
pub(crate) use run::Run;
pub use stepped::Stepped;
pub use strategy::Strategy;
pub(crate) use strategy::{Progress, Report, is_news};
