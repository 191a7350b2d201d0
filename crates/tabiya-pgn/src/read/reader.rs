//! The stream of games.

use std::{fmt, io::Read};

use memchr::memmem;

use super::{
    Batch, RawGame,
    raw::Place,
    split::{Piece, Shape, split},
    tag_syntax::TagSpan,
};
use crate::{
    GameTree, MAX_GAME_LEN, PgnError,
    error::Cause,
    source::{MAX_SKIPPED, Source},
};

/// How files begin that are often taken for PGN.
const COMPRESSED: [(&[u8], &str); 6] = [
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\x50\x2a\x4d\x18", "zstd"),
    (b"\x1f\x8b", "gzip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zX", "xz"),
    (b"PK\x03\x04", "zip"),
];

/// Reads games from a stream, one at a time, in constant memory. It does its own buffering. For a
/// compressed file, give it a decoder such as `zstd::Decoder`.
///
/// Each game borrows the reader's buffer, so this is no `Iterator`; [`into_trees`](Self::into_trees)
/// gives one.
///
/// ```
/// use tabiya_pgn::Reader;
///
/// let mut reader = Reader::new(&b"1. e4 e5 1-0\n\n1. d4 Ke7 *\n\n1. c4 *"[..]);
/// let mut faults = Vec::new();
/// while let Some(game) = reader.next_game()? {
///     faults.extend(game.check().err().map(|error| error.line()));
/// }
/// assert_eq!(faults, [3]);
/// # Ok::<(), tabiya_pgn::PgnError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    tags: Vec<TagSpan>,
    games: u64,
    /// The length of the game that was last lent out.
    lent: usize,
    /// Whether the rest of a game that was too long has yet to be skipped.
    is_lost: bool,
    stray_bytes: u64,
    /// An error that came while a batch already had games.
    held_error: Option<PgnError>,
    /// Whether the stream has failed, or has turned out not to be PGN.
    is_refused: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of this stream.
    pub fn new(stream: R) -> Reader<R> {
        Reader {
            source: Source::new(stream),
            tags: Vec::new(),
            games: 0,
            lent: 0,
            is_lost: false,
            stray_bytes: 0,
            held_error: None,
            is_refused: false,
        }
    }

    /// The next game, unchecked, or `None` at the end.
    ///
    /// # Errors
    ///
    /// Only if the stream fails or is [not PGN](crate::PgnErrorKind::NoGame). An empty one is no
    /// error. The faults of a game come from the methods of [`RawGame`].
    #[inline]
    pub fn next_game(&mut self) -> Result<Option<RawGame<'_>>, PgnError> {
        let Some(shape) = self.find_game()? else { return Ok(None) };
        self.games += 1;
        self.lent = shape.len;
        let (_, buffer, start) = self.source.window();
        let text = &buffer[start..][..shape.len];
        Ok(Some(RawGame { text, tags: &self.tags, shape, place: self.place(self.games) }))
    }

    /// The next games, about a quarter of a MiB of them, to send to another thread.
    ///
    /// # Errors
    ///
    /// As [`next_game`](Self::next_game). The games before a failure come first.
    pub fn next_batch(&mut self) -> Result<Option<Batch>, PgnError> {
        let mut batch = Batch::default();
        while !batch.is_full() {
            match self.next_game() {
                Ok(Some(game)) => batch.push(&game),
                Ok(None) => break,
                Err(error) if batch.is_empty() => return Err(error),
                Err(error) => {
                    self.held_error = Some(error);
                    break;
                }
            }
        }
        Ok((!batch.is_empty()).then_some(batch))
    }

    /// Every game as a tree. A bad game is an error and the iterator goes on; it ends after a
    /// failure of the stream.
    pub fn into_trees(mut self) -> impl Iterator<Item = Result<GameTree, PgnError>> {
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let game = if has_failed { None } else { self.next_game().transpose() }?;
            has_failed = game.is_err();
            Some(game.and_then(|game| game.to_tree()))
        })
    }

    /// How many bytes so far belonged to no game and were not white space: titles, mail headers
    /// and the like.
    pub fn stray_bytes(&self) -> u64 {
        self.stray_bytes
    }

    fn find_game(&mut self) -> Result<Option<Shape>, PgnError> {
        self.source.consume(std::mem::take(&mut self.lent));
        self.held_error.take().map_or(Ok(()), Err)?;
        let start = self.source.offset();
        while self.source.offset() - start < MAX_SKIPPED {
            let unread = self.source.unread();
            if self.games == 0 {
                if self.is_refused {
                    return Ok(None);
                } else if self.source.offset() == 0
                    && let Some((_, format)) = COMPRESSED.iter().find(|it| unread.starts_with(it.0))
                {
                    return Err(self.refuse(Cause::Compressed(format)));
                }
            }
            let is_full = unread.len() > MAX_GAME_LEN + 1_024;
            let (text, is_all) = if is_full {
                (&unread[..MAX_GAME_LEN + 1], true)
            } else {
                (unread, self.source.is_at_end())
            };
            let piece = match text {
                [] if is_all => {
                    return match self.source.take_failure() {
                        Err(error) => Err(self.refuse(Cause::Io(error))),
                        Ok(()) if self.games == 0 && self.stray_bytes > 0 => {
                            Err(self.refuse(Cause::NoGame))
                        }
                        Ok(()) => Ok(None),
                    };
                }
                [] => Piece::Unknown,
                _ if self.is_lost => {
                    let next_game = memmem::find(text, b"[Event \"");
                    self.is_lost = next_game.is_none();
                    let skipped = if is_all { text.len() } else { text.len().saturating_sub(8) };
                    if self.is_lost && skipped == 0 {
                        Piece::Unknown
                    } else {
                        Piece::Space(next_game.unwrap_or(skipped))
                    }
                }
                _ => split(text, is_all, &mut self.tags),
            };
            match piece {
                Piece::Space(len) => self.source.consume(len),
                Piece::Stray(len) => {
                    self.stray_bytes += len as u64;
                    self.source.consume(len);
                }
                Piece::Game(shape) => {
                    let is_too_long = shape.len > MAX_GAME_LEN;
                    self.is_lost = is_too_long && shape.is_open;
                    return Ok(Some(Shape { is_too_long, ..shape }));
                }
                Piece::Unknown => self.source.refill(),
            }
        }
        Err(self.fail(Cause::NoGame))
    }

    #[inline]
    fn place(&self, number: u64) -> Place<'_> {
        let (lines_before, buffer, start) = self.source.window();
        Place { number, offset: self.source.offset(), lines_before, before: &buffer[..start] }
    }

    fn refuse(&mut self, cause: Cause) -> PgnError {
        self.is_refused = true;
        self.fail(cause)
    }

    pub(crate) fn fail(&self, cause: Cause) -> PgnError {
        self.place(self.games + 1).error(cause, &[], &[])
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}
