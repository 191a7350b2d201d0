//! The selective search. It knows no clock: it runs in slices of nodes, and its caller decides
//! between them whether to go on.
//!
//! [`deepening`] starts one depth after another; [`root`] searches the first move of each line,
//! [`node`] and [`branch`] the tree below, and [`quiescence`] the captures at its leaves.

mod branch;
mod correction;
mod deepening;
mod draws;
mod handicap;
mod history;
mod late_moves;
mod learning;
pub mod margins;
mod mate_threats;
mod move_lists;
mod node;
mod picker;
mod quiescence;
mod root;
mod root_move;
mod shortcuts;
mod singular;
mod task;
mod value;
mod worker;

pub(crate) use deepening::{Deepening, Progress};
pub(crate) use handicap::Handicap;
pub(crate) use root_move::RootMove;
pub(crate) use task::Task;
pub(crate) use value::{Depth, MAX_DEPTH, Value, Window};
pub(crate) use worker::Worker;
