//! Why a change to a game tree was refused.

use tabiya_movegen::{MoveError, MoveErrorKind};

/// A change that was refused. The tree is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct EditError(pub(crate) Cause);

/// The cause of an [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// The node is not in the tree, or is the root where a move is needed.
    Node,
    /// The move is malformed, illegal or ambiguous.
    Move(MoveErrorKind),
    /// The text could not be written and read back, or would change what the moves mean.
    Text,
    /// Two trees that were to be merged start from different positions.
    Start,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the tree has no such move")]
    Node,
    #[error(transparent)]
    Move(MoveError),
    #[error("a side in check cannot pass")]
    Pass,
    #[error("the games start from different positions")]
    Start,
    #[error("{0}")]
    Text(&'static str),
}

impl EditError {
    pub(crate) fn text(rule: &'static str) -> EditError {
        EditError(Cause::Text(rule))
    }

    /// The cause.
    pub fn kind(&self) -> EditErrorKind {
        match &self.0 {
            Cause::Node => EditErrorKind::Node,
            Cause::Move(error) => EditErrorKind::Move(error.kind()),
            Cause::Pass => EditErrorKind::Move(MoveErrorKind::Illegal),
            Cause::Start => EditErrorKind::Start,
            Cause::Text(_) => EditErrorKind::Text,
        }
    }
}

impl From<MoveError> for EditError {
    fn from(error: MoveError) -> EditError {
        EditError(Cause::Move(error))
    }
}
