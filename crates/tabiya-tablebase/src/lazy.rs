//! A table that is opened when it is first needed.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use crate::{
    Ending, TablebaseError,
    error::{Cause, Fault},
    kind::Kind,
    source::{FilesStayUnchanged, SharedBytes, Source},
};

/// The start of a Syzygy file that is kept in memory. That is the whole of a small table, and the
/// indexes of a middling one.
const SYZYGY_HEAD_LEN: u64 = 1 << 20;

pub(crate) enum Origin {
    File(PathBuf),
    Map(PathBuf, FilesStayUnchanged),
    Bytes(SharedBytes),
}

/// A table that may not have been opened yet. Damage that is found in opening it is remembered.
pub(crate) struct Lazy<T> {
    ending: Ending,
    kind: Kind,
    origin: Origin,
    opened: OnceLock<Result<T, Fault>>,
}

pub(crate) trait Open: Sized {
    fn open(source: Source, ending: Ending, kind: Kind) -> Result<Self, Fault>;
}

impl<T: Open> Lazy<T> {
    pub(crate) fn new(ending: Ending, kind: Kind, origin: Origin) -> Arc<Lazy<T>> {
        Arc::new(Lazy { ending, kind, origin, opened: OnceLock::new() })
    }

    /// Calls `read` on the open table, and puts the file's name into any error.
    #[inline(always)]
    pub(crate) fn read<R>(
        &self,
        read: impl FnOnce(&T) -> Result<R, Fault>,
    ) -> Result<R, TablebaseError> {
        let opened = match self.opened.get() {
            Some(opened) => opened,
            None => self.open()?,
        };
        match opened {
            Ok(table) => read(table).map_err(|fault| self.blame(fault)),
            Err(fault) => Err(self.blame(fault.clone())),
        }
    }

    /// A failure of the system may pass, as when too many files are open, so the next probe tries again.
    #[cold]
    fn open(&self) -> Result<&Result<T, Fault>, TablebaseError> {
        match self.source().and_then(|source| T::open(source, self.ending, self.kind)) {
            Err(fault @ Fault::Io(..)) => Err(self.blame(fault)),
            lasting => Ok(self.opened.get_or_init(|| lasting)),
        }
    }

    #[cold]
    pub(crate) fn blame(&self, fault: Fault) -> TablebaseError {
        let file = match &self.origin {
            Origin::File(path) | Origin::Map(path, _) => path.display().to_string(),
            Origin::Bytes(_) => format!("{}.{}", self.ending, self.kind),
        };
        Cause::File { file, ending: Some(self.ending), fault }.into()
    }

    fn source(&self) -> Result<Source, Fault> {
        Ok(match &self.origin {
            Origin::File(path) if self.kind == Kind::Dtm => Source::open(path, 0)?,
            Origin::File(path) => Source::open(path, SYZYGY_HEAD_LEN)?,
            Origin::Map(path, promise) => Source::map(path, *promise)?,
            Origin::Bytes(bytes) => Source::of_bytes(bytes.clone()),
        })
    }
}
