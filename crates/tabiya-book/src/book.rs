//! A Polyglot book: entries sorted by the key of their position.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use tabiya_internal::Random;
use tabiya_movegen::{Move, Position};

use crate::{
    BookError,
    entry::{self, Entry},
    error::Cause,
};

/// An opening book in the Polyglot format (`.bin`), held in memory. Clones share it.
///
/// ```
/// use tabiya_book::{Book, Choice};
/// use tabiya_movegen::Position;
///
/// let (book, start) = (Book::built_in(), Position::new()); // or Book::open("book.bin")?
/// for found in book.moves(&start) {
///     println!("{} {}", start.san(found.chess_move()), found.weight());
/// }
/// assert_eq!(book.choose(&start, Choice::Best, 0), start.parse_san("e4").ok());
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book(Arc<Vec<u8>>);

/// A move that a book offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BookMove {
    mv: Move,
    weight: u16,
    learn: u32,
}

/// How to pick one of a book's moves. A move with weight 0 is never picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// The one with the greatest weight.
    Best,
    /// Any, as often as its weight says.
    #[default]
    Weighted,
    /// Any, all equally often.
    Uniform,
}

impl Book {
    /// The largest file that [`open`](Self::open) reads, in bytes. It may grow.
    #[cfg(feature = "std")]
    pub const MAX_FILE_LEN: usize = 1 << 30;

    /// The book in these bytes.
    ///
    /// # Errors
    ///
    /// If the bytes are not whole entries in order. The format has no checksum, so other damage
    /// goes unnoticed; an entry whose move is illegal is skipped when it is probed.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Book, BookError> {
        let bytes = bytes.into();
        let (entries, rest) = bytes.as_chunks::<{ entry::LEN }>();
        if !rest.is_empty() {
            return Err(BookError(Cause::Length(bytes.len())));
        }
        match entries
            .windows(2)
            .position(|pair| Entry::read(&pair[0]).key > Entry::read(&pair[1]).key)
        {
            Some(index) => Err(BookError(Cause::Order((index + 1) * entry::LEN))),
            None => Ok(Book(Arc::new(bytes))),
        }
    }

    /// The book in a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is too large, or as [`from_bytes`](Self::from_bytes).
    #[cfg(feature = "std")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Book, BookError> {
        use std::{borrow::ToOwned, io::Read};

        let path = path.as_ref();
        let failed = |error| BookError(Cause::Io(path.to_owned(), error));
        let file = std::fs::File::open(path).map_err(failed)?;
        let (mut bytes, limit) = (Vec::new(), Book::MAX_FILE_LEN as u64);
        if file.metadata().map_err(failed)?.len() > limit
            || file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? > Book::MAX_FILE_LEN
        {
            return Err(BookError(Cause::TooLarge(Book::MAX_FILE_LEN)));
        }
        Book::from_bytes(bytes)
    }

    /// The bytes of the book's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The number of entries, each one move in one position.
    pub fn len(&self) -> usize {
        self.0.len() / entry::LEN
    }

    /// Whether the book has no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The legal moves that the book has for a position, in its own order.
    pub fn moves<'a>(
        &'a self,
        position: &Position,
    ) -> impl Iterator<Item = BookMove> + Clone + use<'a> {
        let position = position.clone();
        self.entries_for(position.polyglot_key()).filter_map(move |entry| {
            Some(BookMove {
                mv: entry.decode(&position)?,
                weight: entry.weight,
                learn: entry.learn,
            })
        })
    }

    /// One of the book's moves. The same seed gives the same move in the same position, and one
    /// seed will do for a whole game.
    pub fn choose(&self, position: &Position, choice: Choice, seed: u64) -> Option<Move> {
        let mut moves = self.moves(position).filter(|found| found.weight > 0);
        let share =
            |found: &BookMove| if choice == Choice::Uniform { 1 } else { u64::from(found.weight) };
        let chosen = if choice == Choice::Best {
            moves.min_by_key(|found| u16::MAX - found.weight)
        } else {
            let total: u64 = moves.clone().map(|found| share(&found)).sum();
            let mut random = Random::new(Random::nth(seed) ^ position.polyglot_key());
            let mut ticket = random.bits().checked_rem(total)?;
            moves.find(|found| {
                let is_drawn = ticket < share(found);
                ticket = ticket.saturating_sub(share(found));
                is_drawn
            })
        };
        chosen.map(|found| found.mv)
    }

    /// This book, extended by `other` in the positions for which it has nothing itself.
    #[must_use]
    pub fn merge(&self, other: &Book) -> Book {
        let added = other.entries().filter(|entry| self.entries_for(entry.key).next().is_none());
        let mut entries: Vec<_> = self.entries().chain(added).collect();
        entries.sort_by_key(|entry| entry.key);
        Book::from_sorted(entries)
    }

    pub(crate) fn from_sorted(entries: Vec<Entry>) -> Book {
        Book(Arc::new(entries.into_iter().flat_map(Entry::to_bytes).collect()))
    }

    /// The entries whose keys are in this range.
    #[cfg(feature = "std")]
    pub(crate) fn part(&self, keys: core::ops::RangeInclusive<u64>) -> Book {
        let (entries, _) = self.0.as_chunks();
        let first = entries.partition_point(|bytes| Entry::read(bytes).key < *keys.start());
        let end = entries.partition_point(|bytes| Entry::read(bytes).key <= *keys.end());
        Book(Arc::new(entries[first..end].as_flattened().to_vec()))
    }

    fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.0.as_chunks().0.iter().map(Entry::read)
    }

    fn entries_for(&self, key: u64) -> impl Iterator<Item = Entry> + Clone + '_ {
        let (entries, _) = self.0.as_chunks();
        let first = entries.partition_point(|bytes| Entry::read(bytes).key < key);
        entries[first..].iter().map(Entry::read).take_while(move |entry| entry.key == key)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("len", &self.len()).finish()
    }
}

impl BookMove {
    /// The move.
    pub fn chess_move(self) -> Move {
        self.mv
    }

    /// How often to play it, beside the other moves of its position.
    pub fn weight(self) -> u16 {
        self.weight
    }

    /// The format's field for what a program has learnt. It is usually 0.
    pub fn learn(self) -> u32 {
        self.learn
    }
}
