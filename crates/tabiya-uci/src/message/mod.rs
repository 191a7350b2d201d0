//! The protocol's lines as values, with no input or output.

mod command;
mod error;
mod go;
mod info;
mod option;
mod position;
mod reply;
pub(crate) mod words;

pub use command::Command;
pub use error::{MessageError, MessageErrorKind};
pub use go::Go;
pub use info::Info;
pub use option::{OptionKind, OptionSpec, OptionValue};
pub use position::PositionText;
pub use reply::Reply;
