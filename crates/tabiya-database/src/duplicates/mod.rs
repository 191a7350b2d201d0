//! Finds the games of an import that the database has already. Fingerprints find the few stored games that could be
//! the same, and those are then compared in full.

mod likeness;
mod names;

use likeness::{LONG_GAME, is_same_game};
use rayon::prelude::*;

use crate::{
    error::Result,
    record::{Record, hash},
    segment::{Blocks, Part, Segment, Slot},
    store::Transaction,
};

/// For each of its fingerprints, a game is compared with at most this many others in a segment. Only the same
/// players repeating the same moves come near it, and a true copy is still found by a fingerprint of its own.
const MOST_RIVALS: usize = 16;

/// The top 48 bits of a hash, and a slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Print(u64);

impl Print {
    fn hash(self) -> u64 {
        self.0 >> 16
    }

    fn slot(self) -> usize {
        usize::from(self.0 as Slot)
    }
}

/// One hash of everything. Then one of the moves; or, since many short games have the same moves, one of them with
/// each of the first words of White's name.
fn hashes(record: &Record) -> Result<Vec<u64>> {
    let play = record.play()?;
    let of_moves = hash(
        hash(play.codes.len() as u64, play.start.as_ref().map_or(&[], |start| &start[..])),
        play.codes,
    );
    let mut hashes = vec![hash(hash(0, &record.play), &record.text)];
    let words = if play.codes.len() < LONG_GAME {
        names::key_words(record.text()?.tag("White"))
    } else {
        Vec::new()
    };
    hashes.extend(words.iter().map(|word| hash(of_moves, word.as_bytes())));
    hashes.extend(words.is_empty().then_some(of_moves));
    Ok(hashes)
}

fn prints(records: &[Record]) -> Result<Vec<Print>> {
    let of_game = |(slot, record): (usize, &Record)| {
        let hashes = if record.is_deleted() { Vec::new() } else { hashes(record)? };
        Ok(hashes.into_iter().map(move |hash| Print(hash >> 16 << 16 | slot as u64)))
    };
    let mut prints: Vec<_> = records
        .par_iter()
        .enumerate()
        .map(of_game)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    prints.par_sort_unstable();
    prints.dedup();
    Ok(prints)
}

pub(crate) fn fingerprint_part(records: &[Record]) -> Result<Vec<u8>> {
    Ok(prints(records)?.iter().flat_map(|print| print.0.to_le_bytes()).collect())
}

/// Removes the games that a segment has, or that come earlier among these. There are no more than a segment holds.
pub(crate) fn remove_from(
    records: &mut Vec<Record>,
    parts: &Transaction<'_>,
    segments: &[Segment],
) -> Result<()> {
    let (new, mut is_duplicate) = (prints(records)?, vec![false; records.len()]);
    for segment in segments {
        let bytes = parts.get(segment.part(Part::Fingerprints, 0))?;
        let old: Vec<_> =
            bytes.as_chunks().0.iter().map(|&bytes| Print(u64::from_le_bytes(bytes))).collect();
        let mut blocks = Blocks::new(parts, segment);
        for (theirs, ours) in pairs(&old, &new, |_, _| true) {
            if !is_duplicate[ours] {
                is_duplicate[ours] = is_same_game(&blocks.record(theirs as Slot)?, &records[ours])?;
            }
        }
    }
    for (earlier, later) in pairs(&new, &new, |earlier, later| earlier < later) {
        if !is_duplicate[earlier] && !is_duplicate[later] {
            is_duplicate[later] = is_same_game(&records[earlier], &records[later])?;
        }
    }
    let mut verdicts = is_duplicate.into_iter();
    records.retain(|_| verdicts.next() == Some(false));
    Ok(())
}

/// The slots of the old and the new games that share a fingerprint, in order.
fn pairs(
    mut old: &[Print],
    new: &[Print],
    is_wanted: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for print in new {
        old = &old[old.iter().take_while(|rival| rival.hash() < print.hash()).count()..];
        let rivals = old.iter().take(MOST_RIVALS).take_while(|rival| rival.hash() == print.hash());
        pairs.extend(
            rivals
                .map(|rival| (rival.slot(), print.slot()))
                .filter(|&(old, new)| is_wanted(old, new)),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
