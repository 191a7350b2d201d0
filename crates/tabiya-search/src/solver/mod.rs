//! Depth-first proof-number search (df-pn), after Nagai.
//!
//! One player, the *attacker*, tries to win. A state's *proof number* is how many leaves must still turn
//! out won to prove that, and its *disproof number* how many must turn out otherwise to refute it. The
//! search always works where the least is left to do. [`descent`] does that below one state, and [`plan`]
//! decides which state and which attacker.

mod descent;
mod numbers;
mod plan;
mod player;
mod table;

pub use player::Solver;
