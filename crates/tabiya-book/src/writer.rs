//! Makes a book from more games than memory holds. The tallies go to a scratch file in sorted runs, and come back one
//! narrow range of keys at a time.

use alloc::{vec, vec::Vec};
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::{Book, BookBuilder, builder::Tally};

/// So many tallies make a run. They take 24 MiB.
const RUN: usize = 1 << 20;
/// The top bits of a key pick its range.
const RANGE_BITS: u32 = 10;
const TALLY_LEN: usize = 22;

/// Writes the book that a [`BookBuilder`] would make, with the positions in a scratch file and not in memory.
///
/// ```
/// use std::io::Cursor;
/// use tabiya_book::{Book, BookBuilder, BookWriter};
/// use tabiya_movegen::Position;
///
/// // A real program passes a temporary file.
/// let mut writer = BookWriter::new(BookBuilder::new().with_min_count(2), Cursor::new(Vec::new()));
/// for san in ["e4", "d4", "e4"] {
///     let (mut some_games, start) = (BookBuilder::new(), Position::new());
///     some_games.add_game(&start, [start.parse_san(san)?], None);
///     writer.absorb(some_games)?;
/// }
/// let mut file = Vec::new();
/// assert_eq!(writer.finish(&[], &mut file)?, 1);
/// assert_eq!(Book::from_bytes(file)?.moves(&Position::new()).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookWriter<F> {
    builder: BookBuilder,
    scratch: F,
    /// For each run, where each range begins in the file, and then where the last ends.
    runs: Vec<Vec<u64>>,
}

impl<F: Read + Write + Seek> BookWriter<F> {
    /// A writer with the games and the minimum count of `builder`. The scratch file grows by up to 22 bytes for each
    /// move that is added.
    pub fn new(builder: BookBuilder, scratch: F) -> BookWriter<F> {
        BookWriter { builder, scratch, runs: Vec::new() }
    }

    /// Adds the games of a builder.
    ///
    /// # Errors
    ///
    /// If the scratch file cannot be written.
    pub fn absorb(&mut self, games: BookBuilder) -> io::Result<()> {
        self.builder.absorb(games);
        if self.builder.tallies.len() >= RUN { self.spill() } else { Ok(()) }
    }

    /// Writes the book, and returns its number of entries. Each of the `others` is [merged](Book::merge) into it.
    ///
    /// # Errors
    ///
    /// If the scratch file or `out` fails.
    pub fn finish(mut self, others: &[Book], mut out: impl Write) -> io::Result<usize> {
        self.spill()?;
        let mut entries = 0;
        for range in 0..1 << RANGE_BITS {
            let mut builder = self.builder.clone();
            for run in &self.runs {
                let mut bytes = vec![0; (run[range + 1] - run[range]) as usize];
                self.scratch.seek(SeekFrom::Start(run[range]))?;
                self.scratch.read_exact(&mut bytes)?;
                builder.tallies.extend(bytes.as_chunks().0.iter().map(read_tally));
                builder.fold_if_due();
            }
            let first = (range as u64) << (64 - RANGE_BITS);
            let merge = |book: Book, other: &Book| {
                book.merge(&other.part(first..=first | u64::MAX >> RANGE_BITS))
            };
            let book = others.iter().fold(builder.build(), merge);
            out.write_all(book.as_bytes())?;
            entries += book.len();
        }
        Ok(entries)
    }

    fn spill(&mut self) -> io::Result<()> {
        let (tallies, start) = (self.builder.take_tallies(), self.scratch.seek(SeekFrom::End(0))?);
        let before =
            |range| tallies.partition_point(|tally| tally.key >> (64 - RANGE_BITS) < range);
        self.runs.push(
            (0..=1 << RANGE_BITS).map(|range| start + (before(range) * TALLY_LEN) as u64).collect(),
        );
        let mut bytes = Vec::with_capacity(tallies.len() * TALLY_LEN);
        for &Tally { key, mv, count, points } in &tallies {
            bytes.extend((u128::from(key) << 64 | u128::from(points)).to_le_bytes());
            bytes.extend(count.to_le_bytes().into_iter().chain(mv.to_le_bytes()));
        }
        self.scratch.write_all(&bytes)
    }
}

fn read_tally(bytes: &[u8; TALLY_LEN]) -> Tally {
    let [wide @ .., a, b, c, d, e, f] = *bytes;
    let wide = u128::from_le_bytes(wide);
    Tally {
        key: (wide >> 64) as u64,
        points: wide as u64,
        count: u32::from_le_bytes([a, b, c, d]),
        mv: u16::from_le_bytes([e, f]),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use tabiya_internal::Random;
    use tabiya_movegen::{Color, Position};

    use super::*;

    #[test]
    fn runs_on_a_file_give_the_book_of_one_builder() {
        let (mut whole, mut random) = (BookBuilder::new().with_min_count(2), Random::new(1));
        let mut writer = BookWriter::new(whole.clone(), Cursor::new(Vec::new()));
        for game in 0..2_000 {
            let (mut position, mut one) = (Position::new(), BookBuilder::new());
            let mut step = |_| {
                random.choose(&position.legal_moves()).inspect(|&mv| position.play_unchecked(mv))
            };
            let moves: Vec<_> = (0..6).map_while(&mut step).collect();
            one.add_game(&Position::new(), moves, Color::from_index(game % 3));
            whole.absorb(one.clone());
            writer.absorb(one).unwrap();
            if game % 700 == 0 {
                writer.spill().unwrap();
            }
        }
        let (mut bytes, expected) = (Vec::new(), whole.build().merge(&Book::built_in()));
        assert_eq!(writer.finish(&[Book::built_in()], &mut bytes).unwrap(), expected.len());
        assert_eq!(bytes, expected.as_bytes());
    }
}
