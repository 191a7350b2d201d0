//! Finds the start and the end of a game's moves, without reading them.

use memchr::{memchr, memchr2};
use tabiya_movegen::notation::{Spelling, simplify};

use super::{
    Token, Tokens,
    tag_syntax::{ends_in_name, starts_tag},
    words::{has_empty_line, is_line_start, line_end, plain_result, result_of, skip_space},
};
use crate::scan::{Bytes, Vectors, window, with_widest};

/// Line feeds and carriage returns are below this.
const ABOVE_LINE_ENDS: u8 = b'\r' + 1;

/// Whether text with no tags before it is a game, and not a title or a remark: its first word
/// must be a move, and that is all if a number comes before it.
pub(super) fn starts_with_moves(text: &[u8]) -> bool {
    // Most prose is told by its first word: a move has a rank in it, or is castling.
    let word = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if word > 2 && text.get(word) == Some(&b' ') && !matches!(text[0], b'O' | b'o') {
        return false;
    }
    let is_move = |token: &Token<'_>| match token {
        Token::Move(word) => simplify(word.0).is_some_and(|simple| Spelling::of(&simple).is_some()),
        _ => true,
    };
    let mut tokens = Tokens::new(&text[..line_end(text, 0).max(text.len().min(16))], 0);
    let is_numbered = text.first().is_some_and(u8::is_ascii_digit);
    let first = tokens.find(|token| !(is_numbered && matches!(token, Token::Comment(_))));
    matches!(first, Some(token @ Token::Move(_)) if is_move(&token))
        && (is_numbered || tokens.next().is_none_or(|token| is_move(&token)))
}

/// Where the moves end: after the result, or before the next game. `None` if the text runs out.
pub(super) fn movetext_end(text: &[u8], start: usize, is_all: bool) -> Option<usize> {
    with_widest!(|vectors| scan(vectors, text, start, is_all))
}

/// Passes over moves with nothing else among them. Many games have only those, up to their result.
#[inline(always)]
fn skip_plain_moves(vectors: impl Vectors, text: &[u8], mut at: usize) -> usize {
    while let Some(bytes) = text.get(at..).and_then(<[u8]>::first_chunk::<34>) {
        let [here, next, after_next] =
            [load(vectors, bytes, 0), load(vectors, bytes, 1), load(vectors, bytes, 2)];
        let may_be_move_one = here.is_below(ABOVE_LINE_ENDS).and(after_next.is(b'.'));
        let found = marks(here, next).or(here.is_any(*b"{%")).or(may_be_move_one).bits();
        if found != 0 {
            // A `%` counts only with the line end before it.
            return (at + found.trailing_zeros() as usize).saturating_sub(1);
        }
        at += 32;
    }
    at.saturating_sub(1)
}

/// The bytes that can matter outside a comment. The dash of castling does not.
#[inline(always)]
fn marks<B: Bytes>(here: B, next: B) -> B {
    here.is_any(*b";*()").or(here.is(b'[')).or(here.is(b'-').but_not(next.is(b'O')))
}

#[inline(always)]
fn load<V: Vectors, const N: usize>(vectors: V, bytes: &[u8; N], at: usize) -> V::Vector {
    vectors.load(bytes[at..].first_chunk().unwrap_or(&[0; 32]))
}

/// Takes 64 bytes at a time, masks out the comments by arithmetic, and looks only at the few
/// bytes left that can matter.
#[inline(always)]
fn scan(vectors: impl Vectors, text: &[u8], start: usize, is_all: bool) -> Option<usize> {
    let first_token = skip_space(text, start);
    let is_escape = text.get(first_token) == Some(&b'%') && is_line_start(text, first_token);
    let from = if is_escape { line_end(text, first_token) } else { first_token };
    let (mut base, mut in_comment, mut depth) =
        (skip_plain_moves(vectors, text, from).max(from), false, 0_u32);
    let mut spare = [0; 65];
    'blocks: while base < text.len() {
        let block = window(text, base, &mut spare);
        let (mut opens, mut closes, mut outside, mut line_ends) = (0, 0, 0, 0);
        for half in [0, 32] {
            let (here, next) = (load(vectors, block, half), load(vectors, block, half + 1));
            opens |= u64::from(here.is(b'{').bits()) << half;
            closes |= u64::from(here.is(b'}').bits()) << half;
            outside |= u64::from(marks(here, next).bits()) << half;
            line_ends |= u64::from(here.is_any(*b"\n\r").and(next.is_any(*b"[%1")).bits()) << half;
        }
        // Adding a bit at each `{` sends a carry along the run of bytes up to the next `}`.
        let sum = u128::from(!closes) + u128::from(opens) + u128::from(in_comment);
        let comments = (sum as u64 ^ !closes) | opens;
        in_comment = sum >> 64 != 0;

        let mut events = outside & !comments | line_ends;
        while events != 0 {
            let event = events & events.wrapping_neg();
            events ^= event;
            // At the end of a line, it is the start of the next that matters.
            let at = base + event.trailing_zeros() as usize + usize::from(event & line_ends != 0);
            let is_comment = event & comments != 0;
            match text[at] {
                b'[' if is_comment => {
                    if let Some(game) = event_tag_near(text, first_token, at)
                        && is_comment_unclosed(&text[at..], is_all)?
                    {
                        return Some(game);
                    }
                }
                _ if is_comment => {}
                b'[' if starts_tag(text, at) => return Some(at),
                b'[' if !is_all && ends_in_name(text, at) => return None,
                b';' | b'%' => {
                    (base, in_comment) = (line_end(text, at), false);
                    continue 'blocks;
                }
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                b'*' if depth == 0 => return end_of_remarks(text, at + 1, is_all),
                b'-' if depth == 0 => {
                    if let Some(end) = result_end(text, at) {
                        return end_of_remarks(text, end, is_all);
                    }
                }
                b'1' if depth == 0 && starts_untagged_game(text, first_token, at) => {
                    return Some(at);
                }
                _ => {}
            }
        }
        base += 64;
    }
    None
}

/// Where an `Event` tag begins: on the line that starts at `at`, or else at the end of the one before,
/// as it does when a file is joined to one that was cut.
fn event_tag_near(text: &[u8], start: usize, at: usize) -> Option<usize> {
    if text[at..].starts_with(b"[Event \"") {
        return Some(at);
    }
    let before = text[start..at].trim_ascii_end().strip_suffix(b"\"]")?;
    let line = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    memchr::memmem::rfind(&before[line..], b"[Event \"").map(|tag| start + line + tag)
}

/// A game begins inside a comment. If the next brace does not close the comment, nothing will.
fn is_comment_unclosed(rest: &[u8], is_all: bool) -> Option<bool> {
    memchr2(b'{', b'}', rest).map(|brace| rest[brace] == b'{').or(is_all.then_some(true))
}

/// The end of the result that has its dash at `dash`, if it is one.
#[inline]
fn result_end(text: &[u8], dash: usize) -> Option<usize> {
    let start =
        dash.saturating_sub(if text.get(dash.wrapping_sub(1)) == Some(&b'2') { 3 } else { 1 });
    if let Some((len, _)) = plain_result(&text[start..])
        && text[..start].last().is_some_and(u8::is_ascii_whitespace)
    {
        return Some(start + len);
    }

    let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'/' | 0xc2 | 0xbd);
    let before = text[..dash].iter().rev().take(4).take_while(is_part).count();
    let end = dash + 1 + text[dash + 1..].iter().take(4).take_while(is_part).count();
    // In `Nc60-1` the first digit is the move's.
    let is_glued = before > 0 && matches!(text[..dash - before].last(), Some(b'a'..=b'h'));
    result_of(&text[dash - before + usize::from(is_glued)..end]).map(|_| end)
}

/// Whether an empty line and then move 1 follow some moves that had no result.
#[inline]
fn starts_untagged_game(text: &[u8], first_token: usize, at: usize) -> bool {
    text[at..].starts_with(b"1.") && !text[at + 2..].trim_ascii_start().starts_with(b".") && {
        let before = text[first_token..at].trim_ascii_end();
        has_empty_line(&text[first_token + before.len()..at])
            && starts_with_moves(&before[..before.len().min(64)])
    }
}

/// Comments right after the result still belong to the game.
#[inline]
fn end_of_remarks(text: &[u8], mut end: usize, is_all: bool) -> Option<usize> {
    loop {
        let next = skip_space(text, end);
        if text.get(next) == Some(&b';') && line_end(text, end) > next {
            return Some(line_end(text, next));
        }
        if text.get(next) != Some(&b'{') || has_empty_line(&text[end..next]) {
            return Some(end);
        }
        match memchr(b'}', &text[next..]) {
            Some(len) if memchr(b'{', &text[next + 1..next + len]).is_none() => {
                end = next + len + 1
            }
            None if !is_all => return None,
            _ => return Some(end),
        }
    }
}
