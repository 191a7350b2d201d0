//! A game as it stands in the file.

use std::{borrow::Cow, fmt, io};

use tabiya_game::GameResult;

use super::{Token, Tokens, result_of, split::Shape, tag_syntax::TagSpan};
use crate::{
    PgnError, Text,
    error::{Cause, Details},
    scan::count_lines,
    text::unescape,
};

/// One game's text, with its tags found and nothing else done yet.
///
/// ```
/// use tabiya_pgn::Reader;
///
/// let mut reader = Reader::new(&b"[ECO \"C20\"]\n\n1. e4 e5 *"[..]);
/// let game = reader.next_game()?.unwrap();
/// assert_eq!(game.tag("ECO").as_deref(), Some("C20")); // No move has been looked at.
/// assert_eq!(game.to_tree()?.mainline().count(), 2);
/// # Ok::<(), tabiya_pgn::PgnError>(())
/// ```
#[derive(Clone, Copy)]
pub struct RawGame<'a> {
    pub(super) text: &'a [u8],
    pub(super) tags: &'a [TagSpan],
    pub(super) shape: Shape,
    pub(super) place: Place<'a>,
}

/// Where a game is in its stream. Lines are counted only if someone asks.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) number: u64,
    pub(super) offset: u64,
    pub(super) lines_before: u64,
    /// The text between those lines and the game.
    pub(super) before: &'a [u8],
}

impl Place<'_> {
    fn line(&self) -> u64 {
        1 + self.lines_before + count_lines(self.before)
    }

    /// An error at `token`, which follows `passed` in the game.
    #[cold]
    pub(super) fn error(&self, cause: Cause, passed: &[u8], token: &[u8]) -> PgnError {
        let whole = Text(&token[..token.len().min(240)]).decode();
        PgnError(Box::new(Details {
            cause,
            game_number: self.number,
            line: self.line() + count_lines(passed),
            offset: self.offset + passed.len() as u64,
            token: whole
                .char_indices()
                .take_while(|letter| letter.0 < 57)
                .map(|letter| letter.1)
                .collect(),
            partial_game: None,
        }))
    }
}

/// A tag of a [`RawGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawTag<'a> {
    name: Text<'a>,
    value: Text<'a>,
}

impl<'a> RawTag<'a> {
    /// The name.
    #[inline]
    pub fn name(&self) -> Text<'a> {
        self.name
    }

    /// The value, decoded and with its escapes undone.
    #[inline]
    pub fn value(&self) -> Cow<'a, str> {
        unescape(self.value.decode())
    }

    /// What stands between the quotes.
    #[inline]
    pub fn raw_value(&self) -> Text<'a> {
        self.value
    }
}

impl<'a> RawGame<'a> {
    /// The game's number in its stream, from 1.
    pub fn number(&self) -> u64 {
        self.place.number
    }

    /// The bytes before the game in its stream. In a UTF-16 stream they are counted as UTF-8.
    pub fn offset(&self) -> u64 {
        self.place.offset
    }

    /// The line on which the game begins, from 1.
    pub fn line(&self) -> u64 {
        self.place.line()
    }

    /// The game as it stands in the file, but for UTF-16, which has become UTF-8.
    pub fn text(&self) -> Text<'a> {
        Text(self.text)
    }

    /// Writes that text and an empty line, so that the next game can follow.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        let text = self.text.trim_ascii_end();
        let is_windows = text.windows(2).any(|pair| pair == b"\r\n");
        out.write_all(text)?;
        out.write_all(if is_windows { b"\r\n\r\n" } else { b"\n\n" })
    }

    /// The tags, in the file's order. [`to_tags`](Self::to_tags) has their typed values.
    #[inline]
    pub fn tags(
        &self,
    ) -> impl ExactSizeIterator<Item = RawTag<'a>> + DoubleEndedIterator + use<'a> {
        let text = self.text;
        self.tags.iter().map(move |tag| RawTag {
            name: Text(tag.name_in(text)),
            value: Text(tag.value_in(text)),
        })
    }

    /// The value of the tag with this name, or of the last one if there are several.
    #[inline]
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.tags().rfind(|tag| tag.name.0 == name.as_bytes()).map(|tag| tag.value())
    }

    /// Who won: by the `Result` tag, or else by the mark after the moves.
    pub fn result(&self) -> Option<GameResult> {
        let by_mark =
            || match self.tokens().filter(|token| !matches!(token, Token::Comment(_))).last() {
                Some(Token::Result(result)) => result,
                _ => None,
            };
        self.tag("Result").and_then(|value| result_of(value.trim().as_bytes())?).or_else(by_mark)
    }

    /// The moves, comments and other tokens, with nothing checked.
    #[inline]
    pub fn tokens(&self) -> Tokens<'a> {
        // A double forfeit ends in what would else be castling.
        let moves = self.text[self.shape.movetext..].trim_ascii_end();
        let is_forfeit =
            moves.ends_with(b"0-0") && self.tag("Result").is_some_and(|it| it == "0-0");
        let end = if is_forfeit { self.shape.movetext + moves.len() - 3 } else { self.text.len() };
        Tokens::new(&self.text[..end], self.shape.movetext)
    }

    /// An error at the token that starts at `at`.
    #[cold]
    pub(super) fn error(&self, cause: Cause, at: usize, token: &[u8]) -> PgnError {
        self.place.error(cause, &self.text[..at], token)
    }
}

impl fmt::Debug for RawGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawGame")
            .field("number", &self.number())
            .field("text", &Text(self.text))
            .finish()
    }
}
