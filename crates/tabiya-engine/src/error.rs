//! Why an engine could not be set up.

/// A setting that the engine cannot take. The engine keeps its old one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct EngineError(pub(crate) Cause);

/// The cause of an [`EngineError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineErrorKind {
    /// The hash table is empty, or larger than the memory to be had.
    HashSize,
    /// The number of threads is zero, or more than the platform or its memory allows.
    Threads,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("cannot allocate a hash table of {0} MiB")]
    HashSize(usize),
    #[error("cannot search with {0} threads: the range is 1 to {1}")]
    Threads(usize, usize),
    #[error("there is not enough memory for {0} threads")]
    ThreadMemory(usize),
}

impl EngineError {
    /// The cause.
    pub fn kind(&self) -> EngineErrorKind {
        match self.0 {
            Cause::HashSize(_) => EngineErrorKind::HashSize,
            Cause::Threads(..) | Cause::ThreadMemory(_) => EngineErrorKind::Threads,
        }
    }
}
