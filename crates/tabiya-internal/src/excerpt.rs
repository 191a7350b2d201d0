//! A piece of the user's text, kept in an error without allocating.

use core::fmt::{self, Write};

const CAPACITY: usize = 22;

/// The start of some input, for quoting in an error message.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Excerpt {
    bytes: [u8; CAPACITY],
    len: u8,
    is_cut: bool,
}

impl Excerpt {
    /// Keeps as much of `text` as fits.
    #[cold]
    pub fn new(text: &[u8]) -> Excerpt {
        let len = text.len().min(CAPACITY);
        let mut bytes = [0; CAPACITY];
        bytes[..len].copy_from_slice(&text[..len]);
        Excerpt { bytes, len: len as u8, is_cut: len < text.len() }
    }
}

/// The text in double quotes, on one line.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.bytes[..self.len.into()].utf8_chunks() {
            for letter in chunk.valid().chars() {
                f.write_char(if letter.is_control() { '\u{fffd}' } else { letter })?;
            }
            if !chunk.invalid().is_empty() && !self.is_cut {
                f.write_char('\u{fffd}')?;
            }
        }
        f.write_str(if self.is_cut { "...\"" } else { "\"" })
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
