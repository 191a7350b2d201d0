//! Splitting a line into words, and keeping what is written on one line.

use alloc::{string::ToString, vec::Vec};
use core::fmt;

/// Text without its control characters, so that it cannot begin a second message.
pub(crate) struct OneLine<T>(pub(crate) T);

impl<T: fmt::Display> fmt::Display for OneLine<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_string().replace(char::is_control, " "))
    }
}

/// The first word, and the rest with no spaces around it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The text before the first word that `is_wanted`, that word, and the text after it.
pub(crate) fn split_at_word(
    text: &str,
    mut is_wanted: impl FnMut(&str, &str) -> bool,
) -> Option<(&str, &str, &str)> {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if is_wanted(word, after) {
            return Some((text[..text.len() - rest.len()].trim_end(), word, after));
        }
        rest = after;
    }
    None
}

/// Whether two names of options are the same but for case and the spaces between their words.
pub(crate) fn is_same_name(first: &str, second: &str) -> bool {
    let words = |name: &str| name.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
    words(first) == words(second)
}

/// Writes ` key value` if there is a value.
pub(crate) fn write_field(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    value: Option<impl fmt::Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {key} {}", OneLine(value)))
}
