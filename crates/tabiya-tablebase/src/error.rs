//! Why a position has no answer, or a table could not be made.

use std::{io, path::Path};

use crate::{Ending, kind::Kind};

/// A probe or a generation that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TablebaseError(Box<Cause>);

/// The cause of a [`TablebaseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TablebaseErrorKind {
    /// A table is needed that has not been added. [`TablebaseError::ending`] says which.
    MissingTable,
    /// A side may still castle, and no table has such positions.
    CastlingRights,
    /// No table of the kind can have so many pieces.
    TooManyPieces,
    /// The text is not the name of an ending or of a table's file.
    InvalidName,
    /// A file is cut off, changed, or not a table at all.
    Damaged,
    /// A file is from a later release, or a mate is too long to be stored.
    Unsupported,
    /// A file or folder could not be read or written.
    Io,
    /// Generating needs more memory than the budget allows or the machine gives.
    OutOfMemory,
    /// The caller stopped the generation.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the table {0}.{1} is missing")]
    Missing(Ending, Kind),
    #[error("a side may still castle, and endgame tables have no such positions")]
    Castling,
    #[error("there are {count} pieces, and such tables have at most {most}")]
    TooManyPieces { count: usize, most: usize },
    #[error("{0:?} is not an ending such as KQvKR")]
    Name(String),
    #[error("{0:?} is not named as a table is, such as KQvKR.rtbw, KQvKR.rtbz or KQvKR.dtm")]
    FileName(String),
    #[error("{file}: {fault}")]
    File { file: String, ending: Option<Ending>, fault: Fault },
    #[error("{ending} needs {} MiB of memory, and the budget is {budget_mib} MiB", .bytes.div_ceil(1 << 20))]
    OverBudget { ending: Ending, bytes: u64, budget_mib: usize },
    #[error("the machine has too little memory for {0}")]
    Allocation(Ending),
    #[error("{0} has a mate longer than 254 plies, which cannot be stored")]
    TooLong(Ending),
    #[error("generating {0} was cancelled")]
    Cancelled(Ending),
}

/// What is wrong with a file, before it is known which.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the table is damaged at byte {1}: {0}")]
    Damaged(&'static str, u64),
    #[error("the table is damaged: {0}")]
    Inconsistent(&'static str),
    #[error("the table has format version {0}, which this release cannot read")]
    Version(u8),
    #[error("{1}")]
    Io(io::ErrorKind, Box<str>),
}

/// Fails with `what` unless the bytes at `offset` are as they should be.
#[inline(always)]
pub(crate) fn require(is_sound: bool, what: &'static str, offset: u64) -> Result<(), Fault> {
    if is_sound { Ok(()) } else { Err(Fault::Damaged(what, offset)) }
}

impl TablebaseError {
    /// The cause.
    pub fn kind(&self) -> TablebaseErrorKind {
        match &*self.0 {
            Cause::Missing(..) => TablebaseErrorKind::MissingTable,
            Cause::Castling => TablebaseErrorKind::CastlingRights,
            Cause::TooManyPieces { .. } => TablebaseErrorKind::TooManyPieces,
            Cause::Name(_) | Cause::FileName(_) => TablebaseErrorKind::InvalidName,
            Cause::File { fault: Fault::Io(..), .. } => TablebaseErrorKind::Io,
            Cause::File { fault: Fault::Version(_), .. } | Cause::TooLong(_) => {
                TablebaseErrorKind::Unsupported
            }
            Cause::File { .. } => TablebaseErrorKind::Damaged,
            Cause::OverBudget { .. } | Cause::Allocation(_) => TablebaseErrorKind::OutOfMemory,
            Cause::Cancelled(_) => TablebaseErrorKind::Cancelled,
        }
    }

    /// The ending whose table is at fault. It may be a smaller one than was asked about.
    pub fn ending(&self) -> Option<Ending> {
        match *self.0 {
            Cause::Missing(ending, _)
            | Cause::OverBudget { ending, .. }
            | Cause::Allocation(ending)
            | Cause::TooLong(ending)
            | Cause::Cancelled(ending) => Some(ending),
            Cause::File { ending, .. } => ending,
            _ => None,
        }
    }

    /// How the file failed, if the kind is [`Io`](TablebaseErrorKind::Io).
    pub fn io_error_kind(&self) -> Option<io::ErrorKind> {
        if let Cause::File { fault: Fault::Io(kind, _), .. } = *self.0 { Some(kind) } else { None }
    }

    pub(crate) fn io(path: &Path, error: io::Error) -> TablebaseError {
        Cause::File { file: path.display().to_string(), ending: None, fault: error.into() }.into()
    }

    /// Whether the tables merely have no answer, and nothing is broken.
    pub(crate) fn is_absence(&self) -> bool {
        matches!(*self.0, Cause::Missing(..) | Cause::TooManyPieces { .. })
    }
}

impl From<Cause> for TablebaseError {
    #[cold]
    fn from(cause: Cause) -> TablebaseError {
        TablebaseError(Box::new(cause))
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Io(error.kind(), error.to_string().into())
    }
}

/// Turns a missing table into `None`, and keeps every other error.
pub(crate) fn if_present<T>(
    result: Result<T, TablebaseError>,
) -> Result<Option<T>, TablebaseError> {
    match result {
        Err(error) if error.is_absence() => Ok(None),
        other => other.map(Some),
    }
}
