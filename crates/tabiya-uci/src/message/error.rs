//! What can be wrong with a line.

use alloc::string::{String, ToString};
use core::fmt::Display;

use super::words::OneLine;

/// A line or a value that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct MessageError {
    kind: MessageErrorKind,
    text: String,
}

/// The cause of a [`MessageError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MessageErrorKind {
    /// The line is not a message of the protocol. The protocol asks that it be ignored.
    Unknown,
    /// The message lacks a part that it needs.
    Malformed,
    /// There is no such option, or it does not take this value.
    BadOption,
    /// The FEN or one of the moves is not legal.
    BadPosition,
}

impl MessageError {
    pub(crate) fn new(kind: MessageErrorKind, text: impl Display) -> MessageError {
        MessageError { kind, text: OneLine(text).to_string() }
    }

    /// The cause.
    pub fn kind(&self) -> MessageErrorKind {
        self.kind
    }
}
