//! What can be wrong with a book or a list of openings.

use tabiya_movegen::MoveError;

/// A book or a list of openings that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BookError(pub(crate) Cause);

/// The cause of a [`BookError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BookErrorKind {
    /// The file cannot be read.
    Io,
    /// The file is larger than `Book::MAX_FILE_LEN`.
    TooLarge,
    /// The bytes are not a Polyglot book, or not a whole one.
    Damaged,
    /// A line of a list of openings lacks a column, or has a move that cannot be played.
    Line,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[cfg(feature = "std")]
    #[error("cannot read the book {}: {}", .0.display(), .1)]
    Io(std::path::PathBuf, std::io::Error),
    #[cfg(feature = "std")]
    #[error("the book is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("this is not a whole Polyglot book: its {0} bytes are not a multiple of 16")]
    Length(usize),
    #[error("this is not a Polyglot book, or it is damaged: the entry at byte {0} is out of order")]
    Order(usize),
    #[error("line {0}: expected a code, a name and moves, separated by tabs")]
    Columns(usize),
    #[error("line {0}: {1}")]
    Move(usize, MoveError),
}

impl BookError {
    /// The failure of the file, if the kind is [`Io`](BookErrorKind::Io).
    #[cfg(feature = "std")]
    pub fn io_error(&self) -> Option<&std::io::Error> {
        if let Cause::Io(_, error) = &self.0 { Some(error) } else { None }
    }

    /// The cause.
    pub fn kind(&self) -> BookErrorKind {
        match self.0 {
            #[cfg(feature = "std")]
            Cause::Io(..) => BookErrorKind::Io,
            #[cfg(feature = "std")]
            Cause::TooLarge(_) => BookErrorKind::TooLarge,
            Cause::Length(_) | Cause::Order(_) => BookErrorKind::Damaged,
            Cause::Columns(_) | Cause::Move(..) => BookErrorKind::Line,
        }
    }
}
