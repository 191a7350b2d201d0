//! One tag pair: `[Name "value"]`.

use std::ops::Range;

use crate::scan::{self, find};

/// Where a tag's name and its still escaped value lie.
#[derive(Clone, Debug)]
pub(super) struct TagSpan {
    pub(super) name: Range<u32>,
    pub(super) value: Range<u32>,
}

impl TagSpan {
    #[inline(always)]
    pub(super) fn name_in<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.name.start as usize..self.name.end as usize]
    }

    #[inline(always)]
    pub(super) fn value_in<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.value.start as usize..self.value.end as usize]
    }
}

#[inline(always)]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_+#=:-./".contains(&byte)
}

/// Reads the tag whose bracket is at `at`, and returns it with the place after it.
#[inline(always)]
pub(super) fn read_tag(text: &[u8], at: usize) -> Option<(TagSpan, usize)> {
    // Nearly every tag is a name, one space, a plain string, a bracket and the end of the line.
    let space =
        at + scan::select(&scan::window(text, at), *b"\\]", b'#' as i8).trailing_zeros() as usize;
    if space > at + 1 && space < at + scan::WIDTH && text.get(space..space + 2) == Some(b" \"") {
        let close = find(text, space + 2, *b"\"\\\n\r");
        if let Some([b'"', b']', b'\n' | b'\r']) = text.get(close..close + 3) {
            return Some((span(at + 1..space, space + 2..close), close + 2));
        }
    }
    read_unusual_tag(text, at)
}

/// The name of the tag whose bracket is at `at`, and the place of its opening quote.
pub(super) fn read_name(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let start = skip_spaces(text, at + 1);
    let end = start + text[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let quote = skip_spaces(text, end);
    (end > start && text.get(quote) == Some(&b'"')).then_some((start..end, quote))
}

/// People leave quotes and backslashes unescaped. So a value ends at a quote and bracket only if
/// something that can follow a tag comes next, or no better end is near.
#[cold]
fn read_unusual_tag(text: &[u8], at: usize) -> Option<(TagSpan, usize)> {
    const NEAR: usize = 48;
    let (name, quote) = read_name(text, at)?;
    let (mut text, mut at, mut doubtful) = (text, quote + 1, None);
    loop {
        at = find(text, at, *b"\"\\\n\r");
        let is_escaped = matches!(text[at..], [b'\\', b'\\' | b'"', ..]);
        at += usize::from(is_escaped);
        match text.get(at) {
            Some(b'"') if text.get(skip_spaces(text, at + 1)) == Some(&b']') => {
                let end = skip_spaces(text, at + 1) + 1;
                let tag = (span(name.clone(), quote + 1..at), end);
                let followers: &[u8] = if is_escaped { b"\n\r" } else { b"\n\r[{;*0123456789" };
                if text.get(skip_spaces(text, end)).is_some_and(|next| followers.contains(next)) {
                    return Some(tag);
                } else if !is_escaped && doubtful.is_none() {
                    (doubtful, text) = (Some(tag), &text[..text.len().min(end + NEAR)]);
                }
            }
            Some(b'"' | b'\\') => {}
            _ => return doubtful,
        }
        at += 1;
    }
}

#[inline(always)]
fn span(name: Range<usize>, value: Range<usize>) -> TagSpan {
    TagSpan {
        name: name.start as u32..name.end as u32,
        value: value.start as u32..value.end as u32,
    }
}

fn skip_spaces(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count()
}
