//! Small questions about the text between tokens and the words that are not moves.

use tabiya_game::GameResult;

use crate::{Text, scan::find};

/// The length of the space that `text` starts with: white space, a control code, a byte-order mark
/// or a no-break space.
#[inline(always)]
pub(super) fn space_len(text: &[u8]) -> Option<usize> {
    match text {
        [0..=b' ' | 0xa0, ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn skip_space(text: &[u8], mut at: usize) -> usize {
    // Between the parts of a file there is nearly always one empty line.
    if let [b'\n', b'\n', b'!'..=b'~', ..] = text[at..] {
        return at + 2;
    }
    while let Some(len) = space_len(&text[at..]) {
        at += len;
    }
    at
}

#[inline]
pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    find(text, at, *b"\n\r")
}

#[inline]
pub(super) fn is_line_start(text: &[u8], at: usize) -> bool {
    at == 0 || matches!(text[at - 1], b'\n' | b'\r')
}

/// Whether this run of space holds an empty line.
#[inline]
pub(super) fn has_empty_line(space: &[u8]) -> bool {
    let count = |end| space.iter().filter(|&&byte| byte == end).count();
    space.len() > 1 && (count(b'\n') > 1 || count(b'\n') == 0 && count(b'\r') > 1)
}

/// The result that `text` starts with and its length, if it is spelt as the standard asks and ends its line.
#[inline(always)]
pub(super) fn plain_result(text: &[u8]) -> Option<(usize, GameResult)> {
    let (len, result) = match text.first_chunk()? {
        b"1-0" => (3, GameResult::WhiteWins),
        b"0-1" => (3, GameResult::BlackWins),
        _ => text.starts_with(b"1/2-1/2").then_some((7, GameResult::Draw))?,
    };
    matches!(text.get(len), None | Some(b'\n' | b'\r')).then_some((len, result))
}

/// The result that a word spells, with any dash; `Some(None)` for `*`.
#[inline]
pub(crate) fn result_of(word: &[u8]) -> Option<Option<GameResult>> {
    match word {
        b"*" => Some(None),
        b"1-0" => Some(Some(GameResult::WhiteWins)),
        b"0-1" => Some(Some(GameResult::BlackWins)),
        b"1/2-1/2" | b"1/2" => Some(Some(GameResult::Draw)),
        _ if word.is_ascii() || word.len() > 9 => None,
        _ => result_with_symbols(word),
    }
}

#[cold]
fn result_with_symbols(word: &[u8]) -> Option<Option<GameResult>> {
    let plain = Text(word).decode().replace(['–', '—', '−', '‑'], "-").replace('½', "1/2");
    plain.is_ascii().then(|| result_of(plain.as_bytes())).flatten()
}
