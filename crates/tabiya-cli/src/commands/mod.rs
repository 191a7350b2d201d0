//! One module for each command.

pub(crate) mod analyze;
pub(crate) mod bench;
pub(crate) mod eval;
pub(crate) mod inspect;
pub(crate) mod perft;
pub(crate) mod suite;
