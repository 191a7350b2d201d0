//! The ways in which an engine fails.

use std::{
    fmt,
    string::{String, ToString},
    vec::Vec,
};

use crate::message::words::OneLine;

/// Why a [`Client`](crate::Client) could not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientError {
    kind: ClientErrorKind,
    text: String,
    last_output: Vec<String>,
}

/// The cause of a [`ClientError`]. After `Crashed`, `TimedOut` or `Flooded` the engine's process is
/// gone, and every later call gives the same error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClientErrorKind {
    /// The program could not be started.
    Start,
    /// The engine ended, or closed its output.
    Crashed,
    /// The engine did not answer in time, or does not read what it is sent.
    TimedOut,
    /// The engine sent a line of more than 1 MiB, or more than 10,000 options.
    Flooded,
    /// The engine's best move is not legal.
    IllegalMove,
    /// The engine has no such option, or the option does not take the value. A game of Chess960 needs
    /// the option `UCI_Chess960`.
    BadOption,
    /// The engine gave no score where one was needed.
    NoScore,
    /// The call needs a search, and none has been started.
    NoSearch,
}

impl ClientError {
    pub(super) fn new(
        kind: ClientErrorKind,
        text: impl fmt::Display,
        last_output: Vec<String>,
    ) -> Self {
        ClientError { kind, text: OneLine(text).to_string(), last_output }
    }

    /// The cause.
    pub fn kind(&self) -> ClientErrorKind {
        self.kind
    }

    /// The last few lines that the engine printed, on either stream, if the fault is the engine's.
    pub fn last_output(&self) -> &[String] {
        &self.last_output
    }
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if !self.last_output.is_empty() {
            write!(f, "; its last output: {}", OneLine(self.last_output.join(" | ")))?;
        }
        Ok(())
    }
}

impl std::error::Error for ClientError {}
