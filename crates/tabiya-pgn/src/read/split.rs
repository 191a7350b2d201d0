//! Finds where a game begins and ends, and where its tags lie, without reading its moves.

use std::hint::select_unpredictable;

use memchr::{memchr, memchr2};
use tabiya_movegen::notation::{Spelling, simplify};

use super::{
    Token, Tokens,
    tag_syntax::{TagSpan, read_name, read_plain_tag, read_tag},
    words::{has_empty_line, is_line_start, line_end, result_of, skip_space},
};
use crate::scan::{Narrow, Vectors, window};

/// How far past a place the splitter may look to decide what is there.
const LOOKAHEAD: usize = 64;

/// What the unread text starts with.
pub(super) enum Piece {
    /// So many bytes of white space.
    Space(usize),
    /// So many bytes that belong to no game.
    Stray(usize),
    Game(Shape),
    /// More text is needed to tell.
    Unknown,
}

/// The parts of a game, as places in its text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub(super) movetext: usize,
    pub(super) len: usize,
    /// The first line among the tags that is not one.
    pub(super) bad_tag: Option<usize>,
    /// Whether the text ran out before anything ended the game.
    pub(super) is_open: bool,
    pub(super) is_too_long: bool,
}

/// `is_all` says that no text follows. The tags of a game are left in `tags`.
pub(super) fn split(text: &[u8], is_all: bool, tags: &mut Vec<TagSpan>) -> Piece {
    let space = skip_space(text, 0);
    if space > 0 {
        return Piece::Space(space);
    }
    let is_known = |end: usize| is_all || end + LOOKAHEAD <= text.len();
    if !text.starts_with(b"[Event \"") && !starts_tag(text, 0) {
        // Comments belong to the moves that follow them, if any do.
        let mut first = 0;
        while text.get(first) == Some(&b'{') {
            match memchr2(b'{', b'}', &text[first + 1..]).map(|len| first + 1 + len) {
                Some(close) if text[close] == b'}' => first = skip_space(text, close + 1),
                None if !is_all => return Piece::Unknown,
                _ => break,
            }
        }
        let end = line_end(text, first);
        if !is_known(end) {
            return Piece::Unknown;
        }
        if !starts_with_moves(&text[first..]) {
            return Piece::Stray(if first > 0 { first } else { stray_len(&text[..end]) });
        }
    }

    let mut shape = Shape::default();
    let has_moves = read_tags(text, tags, &mut shape);
    let end =
        if has_moves { movetext_end(text, shape.movetext, is_all) } else { Some(shape.movetext) };
    (shape.len, shape.is_open) = (end.unwrap_or(text.len()), end.is_none());
    if is_known(skip_space(text, shape.len)) { Piece::Game(shape) } else { Piece::Unknown }
}

/// Whether text with no tags before it is a game, and not a title or a remark: its first word
/// must be a move, and that is all if a number comes before it.
fn starts_with_moves(text: &[u8]) -> bool {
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
    matches!(tokens.next(), Some(token @ Token::Move(_)) if is_move(&token))
        && (is_numbered || tokens.next().is_none_or(|token| is_move(&token)))
}

/// A stray line ends early if a game begins on it, unless it is a comment.
fn stray_len(line: &[u8]) -> usize {
    let game = memchr::memmem::find(line, b"[Event \"").filter(|_| !b"%;".contains(&line[0]));
    game.unwrap_or(line.len()).max(1)
}

/// Returns false if the next game's tags follow at once.
#[inline(always)]
fn read_tags(text: &[u8], tags: &mut Vec<TagSpan>, shape: &mut Shape) -> bool {
    tags.clear();
    let mut line = 0;
    loop {
        // A second `Event` begins another game, which the slow way finds out.
        while let Some((tag, next_line)) = read_plain_tag(text, line)
            && (line == 0 || !text[line..].starts_with(b"[Event "))
        {
            (shape.movetext, line) = (tag.value.end as usize + 2, next_line);
            tags.push(tag);
        }

        let (previous_end, at) = (shape.movetext, skip_space(text, shape.movetext));
        line = text.len();
        match text.get(at) {
            Some(b'[') => {}
            // A comment line between two tags.
            Some(b'%' | b';')
                if starts_tag(text, skip_space(text, line_end(text, at)))
                    && !has_empty_line(&text[previous_end..at]) =>
            {
                shape.movetext = line_end(text, at);
                continue;
            }
            Some(b'{') if is_comment_between_tags(text, previous_end, at) => {
                shape.movetext = line_end(text, at);
                continue;
            }
            _ => return true,
        }
        let Some((tag, end)) = read_tag(text, at) else {
            shape.bad_tag.get_or_insert(at);
            shape.movetext = line_end(text, at);
            continue;
        };
        let name = tag.name_in(text);
        // Only the first few are compared, to keep a hoard of tags from taking quadratic time.
        if (name == b"Event" || has_empty_line(&text[previous_end..at]))
            && tags.iter().take(32).any(|earlier| earlier.name_in(text) == name)
        {
            return false;
        }
        tags.push(tag);
        shape.movetext = end;
        line = match text[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] => end + 1,
            _ => text.len(),
        };
    }
}

/// A line that is one comment in braces, with a tag directly above and below it.
#[cold]
fn is_comment_between_tags(text: &[u8], previous_end: usize, at: usize) -> bool {
    let end = line_end(text, at);
    let (line, next) = (text[at..end].trim_ascii_end(), skip_space(text, end));
    previous_end > 0
        && memchr(b'}', line) == Some(line.len() - 1)
        && starts_tag(text, next)
        && !text[next..].starts_with(b"[Event ")
        && !has_empty_line(&text[previous_end..at])
        && !has_empty_line(&text[end..next])
}

fn starts_tag(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'[') && read_name(text, at).is_some()
}

/// Where the moves end: after the result, or before the next game. `None` if the text runs out.
fn movetext_end(text: &[u8], start: usize, is_all: bool) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::scan::Avx2::detect() {
        return tabiya_internal::cpu::dispatch(
            #[inline(always)]
            || scan_movetext(avx2, text, start, is_all),
        );
    }
    scan_movetext(Narrow, text, start, is_all)
}

/// Takes 64 bytes at a time, masks out the comments by arithmetic, and looks only at the few
/// bytes left that can matter.
#[inline(always)]
fn scan_movetext(vectors: impl Vectors, text: &[u8], start: usize, is_all: bool) -> Option<usize> {
    let first_token = skip_space(text, start);
    let (mut base, mut in_comment, mut depth) = (first_token, false, 0_u32);
    let mut after_newline = u64::from(is_line_start(text, base));
    let mut spare = [0; 64];
    'blocks: while base < text.len() {
        let block = window(text, base, &mut spare);
        let (opens, others) = (vectors.any_of_64(block, *b"{"), !vectors.any_of_64(block, *b"}"));
        // Adding a bit at each `{` sends a carry along the run of bytes up to the next `}`.
        let sum = u128::from(others) + u128::from(opens) + u128::from(in_comment);
        let comments = (sum as u64 ^ others) | opens;
        in_comment = sum >> 64 != 0;
        let newlines = vectors.any_of_64(block, *b"\n\r");
        let line_starts = (newlines << 1 | after_newline) & !newlines;
        after_newline = newlines >> 63;

        // A block seldom has more than one line start, and that seldom matters. Testing it first,
        // with no branch on whether there is one, saves a misprediction for each line.
        let line = &text[text.len().min(base + line_starts.trailing_zeros() as usize)..];
        let [first, second] = line.first_chunk().copied().unwrap_or(*b"[[");
        let may_matter = (first == b'[') | (first == b'%') | (first == b'1') & (second == b'.');
        let is_alone = line_starts & line_starts.wrapping_sub(1) == 0;
        let line_starts = select_unpredictable(is_alone & !may_matter, 0, line_starts);

        let mut events = vectors.any_of_64(block, *b"[;*-()") & !comments | line_starts;
        while events != 0 {
            let (at, is_comment) = (
                base + events.trailing_zeros() as usize,
                events & comments & events.wrapping_neg() != 0,
            );
            events &= events - 1;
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
                b';' | b'%' => {
                    (base, in_comment, after_newline) = (line_end(text, at), false, 0);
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
