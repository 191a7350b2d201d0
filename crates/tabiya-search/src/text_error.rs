//! The error for a misspelt score or name.

use core::{error::Error, fmt};

use tabiya_internal::Excerpt;

/// Text that does not spell the score, algorithm or other value that it was parsed as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    text: Excerpt,
    expected: &'static str,
}

impl TextError {
    pub(crate) fn new(text: &str, expected: &'static str) -> TextError {
        TextError { text: Excerpt::new(text.as_bytes()), expected }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not {}", self.text, self.expected)
    }
}

impl Error for TextError {}
