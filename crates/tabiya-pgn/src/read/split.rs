//! Finds where a game begins and ends, and where its tags lie, without reading its moves.

use memchr::memchr2;

use super::{
    movetext::{movetext_end, starts_with_moves},
    tag_syntax::{TagSpan, ends_in_name, read_plain_tag, read_tag, starts_tag},
    words::{has_empty_line, line_end, skip_space},
};
use crate::scan::{Vectors, with_widest};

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
        if !is_known(end) || !is_all && text.starts_with(b"[") && ends_in_name(text, 0) {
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
        if line < text.len() {
            with_widest!(|vectors| read_plain_tags(vectors, text, line, tags));
            shape.movetext =
                tags.last().map_or(0, |tag| tag.value.end as usize + 2).max(shape.movetext);
        }

        let (previous_end, at) = (shape.movetext, skip_space(text, shape.movetext));
        line = text.len();
        match text.get(at) {
            Some(b'[') => {}
            Some(b'%' | b';' | b'{') => {
                let Some(end) = comments_between_tags(text, previous_end) else { return true };
                shape.movetext = end;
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

#[inline(always)]
fn read_plain_tags(vectors: impl Vectors, text: &[u8], mut line: usize, tags: &mut Vec<TagSpan>) {
    // A second `Event` begins another game, which the slow way finds out.
    while let Some((tag, next_line)) = read_plain_tag(vectors, text, line)
        && (!text[line..].starts_with(b"[Event \"") || line == 0)
    {
        tags.push(tag);
        line = next_line;
    }
}

/// The end of the comments after the tag that ends at `start`, if another tag of the same game follows them.
#[cold]
fn comments_between_tags(text: &[u8], start: usize) -> Option<usize> {
    let (mut end, mut has_braces) = (start, false);
    loop {
        let next = skip_space(text, end);
        let is_apart = has_empty_line(&text[end..next]);
        end = match text.get(next)? {
            b'%' | b';' if !is_apart => line_end(text, next),
            b'{' if !is_apart && start > 0 => {
                has_braces = true;
                let close = next + 1 + memchr2(b'{', b'}', &text[next + 1..])?;
                (text[close] == b'}').then_some(close + 1)?
            }
            _ => {
                // A comment in braces may be all the movetext that its game has.
                let is_next_game = has_braces && (is_apart || text[next..].starts_with(b"[Event "));
                return (starts_tag(text, next) && !is_next_game).then_some(end);
            }
        };
    }
}
