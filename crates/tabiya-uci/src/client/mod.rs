//! Drives an engine that is another program.

mod analysis;
mod answer;
mod engine;
mod error;
mod exchange;
mod process;
mod search;

pub use analysis::Analysis;
pub use answer::{Answer, InfoLine};
pub use engine::Client;
pub use error::{ClientError, ClientErrorKind};
