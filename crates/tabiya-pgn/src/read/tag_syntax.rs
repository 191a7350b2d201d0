//! One tag pair: `[Name "value"]`.

use std::ops::Range;

use crate::scan::{Bytes, Vectors, find};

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

/// More than the standard allows: what [`read_plain_tag`] can test for at once.
#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii() && byte >= b'#' && !matches!(byte, b'\\' | b']')
}

/// Reads the tag whose bracket is at `at` if it is as nearly all are: a name, one space, a plain
/// string, a bracket and the end of the line. Returns it with the place of the next line.
#[inline(always)]
pub(super) fn read_plain_tag(
    vectors: impl Vectors,
    text: &[u8],
    at: usize,
) -> Option<(TagSpan, usize)> {
    const STOPS: [u8; 4] = *b"\"\\\n\r";
    // Both quotes come from one look, so that the next tag need not wait for this one's name.
    let bytes = text.get(at..)?.first_chunk()?;
    let vector = vectors.load(bytes);
    let stops = vector.is_any(STOPS).bits();
    let space = vector.is_below(b'#').or(vector.is_any(*b"\\]")).bits().trailing_zeros() as usize;
    if bytes[0] != b'[' || !(2..31).contains(&space) || bytes[space..space + 2] != *b" \"" {
        return None;
    }
    let close = match stops & stops.wrapping_sub(1) {
        0 => find(text, at + 32, STOPS),
        later => at + later.trailing_zeros() as usize,
    };
    let end = u32::from_le_bytes(*text.get(close..)?.first_chunk()?);
    let next_line = if end << 8 == u32::from_le_bytes(*b"\0\"]\n") {
        close + 3
    } else {
        (end == u32::from_le_bytes(*b"\"]\r\n")).then_some(close + 4)?
    };
    Some((span(at + 1..at + space, at + space + 2..close), next_line))
}

/// The name of the tag whose bracket is at `at`, and the place where its value begins.
fn read_name(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let (name, quote) = name_and_quote(text, at);
    let value = quote + quote_len(&text[quote..])?;
    (!name.is_empty()).then_some((name, value))
}

/// What would be the name after the bracket at `at`, and the place where a quote would follow.
fn name_and_quote(text: &[u8], at: usize) -> (Range<usize>, usize) {
    let start = skip_gap(text, at + 1);
    let end = start + text[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    (start..end, skip_gap(text, end))
}

/// Whether the text ends too soon to tell if the bracket at `at` starts a tag.
pub(super) fn ends_in_name(text: &[u8], at: usize) -> bool {
    name_and_quote(text, at).1 + '“'.len_utf8() > text.len()
}

/// The length of the quote that `text` starts with: straight, or curly in UTF-8 or Windows-1252.
fn quote_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'"' | 0x84 | 0x93 | 0x94, ..] => Some(1),
        [0xe2, 0x80, 0x9c..=0x9e, ..] => Some(3),
        _ => None,
    }
}

/// Reads any tag, and returns it with the place after it.
pub(super) fn read_tag(text: &[u8], at: usize) -> Option<(TagSpan, usize)> {
    let (name, value) = read_name(text, at)?;
    let by_straight_quote = || end_at_straight_quote(text, value);
    let by_any_quote = || end_at_any_quote(text, value);
    // Inside straight quotes a curly one is usually text.
    let (close, end) = match text[value - 1] {
        b'"' => by_straight_quote().or_else(by_any_quote),
        _ => by_any_quote(),
    }?;
    Some((span(name, value..close), end))
}

/// The first quote on the line that a bracket follows, and the place after that bracket.
#[cold]
fn end_at_any_quote(text: &[u8], value: usize) -> Option<(usize, usize)> {
    let mut line = (value..text.len()).take_while(|&at| !matches!(text[at], b'\n' | b'\r'));
    line.find_map(|close| {
        let bracket = skip_spaces(text, close + quote_len(&text[close..])?);
        (text.get(bracket) == Some(&b']')).then_some((close, bracket + 1))
    })
}

/// The quote that ends a value, and the place after its bracket.
///
/// People leave quotes and backslashes unescaped. So a value ends at a quote and bracket only if
/// something that can follow a tag comes next, or no better end is near.
fn end_at_straight_quote(text: &[u8], value: usize) -> Option<(usize, usize)> {
    const NEAR: usize = 48;
    let (mut text, mut at, mut doubtful) = (text, value, None);
    loop {
        at = find(text, at, *b"\"\\\n\r");
        let is_escaped = matches!(text[at..], [b'\\', b'\\' | b'"', ..]);
        at += usize::from(is_escaped);
        match text.get(at) {
            Some(b'"') if text.get(skip_gap(text, at + 1)) == Some(&b']') => {
                let end = skip_gap(text, at + 1) + 1;
                let tag = (at, end);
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

/// The standard lets a line break stand between the parts of a tag.
fn skip_gap(text: &[u8], at: usize) -> usize {
    text.len() - text[at..].trim_ascii_start().len()
}

pub(super) fn starts_tag(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'[') && read_name(text, at).is_some()
}
