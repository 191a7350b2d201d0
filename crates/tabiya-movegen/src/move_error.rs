//! Why a move was refused.

use tabiya_internal::Excerpt;

/// A move that cannot be read or played.
///
/// ```
/// use tabiya_movegen::{MoveErrorKind, Position};
///
/// let error = Position::new().parse_san("e5").unwrap_err();
/// assert_eq!(error.kind(), MoveErrorKind::Illegal);
/// assert_eq!(error.to_string(), r#""e5" is not a legal move in this position"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} {}", kind.phrase())]
pub struct MoveError {
    kind: MoveErrorKind,
    text: Excerpt,
}

/// The cause of a [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move in any position.
    Malformed,
    /// No legal move fits.
    Illegal,
    /// Several legal moves fit.
    Ambiguous,
}

impl MoveError {
    #[doc(hidden)]
    #[cold]
    pub fn new(kind: MoveErrorKind, text: &[u8]) -> MoveError {
        MoveError { kind, text: Excerpt::new(text) }
    }

    #[doc(hidden)]
    #[cold]
    pub fn illegal(text: &str) -> MoveError {
        MoveError::new(MoveErrorKind::Illegal, text.as_bytes())
    }

    /// The cause.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }
}

impl MoveErrorKind {
    /// The end of a sentence about the move.
    #[doc(hidden)]
    pub fn phrase(self) -> &'static str {
        match self {
            MoveErrorKind::Malformed => "is not a move",
            MoveErrorKind::Illegal => "is not a legal move in this position",
            MoveErrorKind::Ambiguous => "fits more than one legal move",
        }
    }
}
