//! Text from a file whose encoding nobody declared.

use std::{borrow::Cow, fmt};

/// Bytes of a file, decoded only when asked. It prints as its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Text<'a>(pub(crate) &'a [u8]);

impl<'a> Text<'a> {
    /// Any bytes.
    pub const fn new(bytes: &'a [u8]) -> Text<'a> {
        Text(bytes)
    }

    /// The bytes as they are in the file.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// The text: as UTF-8 if it is valid as that, and otherwise as Windows-1252, which includes
    /// Latin-1.
    #[inline]
    pub fn decode(self) -> Cow<'a, str> {
        tabiya_internal::text::decode(self.0)
    }
}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.decode() == *other
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.decode())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decode().fmt(f)
    }
}

/// Undoes the escapes of a quoted string. A backslash before anything else is itself.
pub(crate) fn unescape(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text;
    }
    let mut letters = text.chars().peekable();
    let next = || match letters.next()? {
        '\\' => letters.next_if(|next| matches!(next, '\\' | '"')).or(Some('\\')),
        letter => Some(letter),
    };
    std::iter::from_fn(next).collect()
}

/// The text without the control characters that PGN forbids. Line breaks stay, other white space
/// becomes a space, and the rest become `\u{fffd}`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_forbidden = |letter: char| letter.is_control() && letter != '\n';
    if !text.contains(is_forbidden) {
        return Cow::Borrowed(text);
    }
    let replace = |letter: char| match letter {
        _ if !is_forbidden(letter) => letter,
        _ if letter.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(replace).collect()
}

/// Prints text as a quoted string.
#[derive(Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
