//! A segment's index of positions.
//!
//! The top bits of a position's hash pick a bucket, and the next 16 are its mark there. A rare mark has a list of
//! games, which are only candidates: they are replayed to see whether they have the position. A mark that many
//! games share has its positions in full, each with its moves already counted. So no answer rests on the hash.

use serde::{Deserialize, Serialize};
use tabiya_movegen::PackedBoard;

use super::{Part, Segment, Slot};
use crate::{
    DatabaseError,
    error::Result,
    record::{Code, as_bytes, key},
    store::{Transaction, decode},
    tally::Counts,
};

/// A mark with this many games gets summaries.
pub(super) const POPULAR: usize = 8;
/// A bucket has about half to all of this many positions. So one look-up in a hundred meets a false candidate.
const BUCKET_LEN: usize = 1_024;
/// A bucket's number and a mark must fit 32 bits.
const MOST_BUCKET_BITS: u8 = 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Bucket<'a> {
    /// Pairs of a mark and a slot, each in two little-endian bytes, in order.
    #[serde(serialize_with = "as_bytes")]
    pub(super) rare: &'a [u8],
    /// The part with the bucket's lists has the slots of each, in the same order.
    pub(super) popular: Vec<Summary>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(super) board: [u8; 32],
    /// `None` has the games that end here.
    pub(crate) moves: Vec<(Option<Code>, Counts)>,
}

/// What the index knows about a position.
pub(crate) enum Lookup {
    /// The games that may have it.
    Candidates(Vec<Slot>),
    /// Its summary, and where the list of its games is.
    Popular(Summary, List),
}

pub(crate) struct List {
    part: i64,
    place: usize,
}

pub(super) fn bucket_bits(plies: usize) -> u8 {
    (plies.div_ceil(BUCKET_LEN).next_power_of_two().ilog2() as u8).min(MOST_BUCKET_BITS)
}

impl Segment {
    /// A position's bucket in the high half, and its mark in the low.
    #[inline]
    pub(super) fn address(&self, key: u32) -> u32 {
        key >> (MOST_BUCKET_BITS - self.bucket_bits.min(MOST_BUCKET_BITS))
    }

    pub(crate) fn look_up(&self, parts: &Transaction<'_>, board: &PackedBoard) -> Result<Lookup> {
        let address = self.address(key(board));
        let (index, mark) = (address as usize >> 16, (address as u16).to_le_bytes());
        let bytes = parts.get(self.part(Part::Bucket, index))?;
        let Bucket { rare, popular } = decode(&bytes)?;
        if let Some((place, summary)) =
            popular.into_iter().enumerate().find(|(_, summary)| summary.board == *board.as_bytes())
        {
            return Ok(Lookup::Popular(
                summary,
                List { part: self.part(Part::Lists, index), place },
            ));
        }
        let marked = rare.as_chunks::<4>().0.iter().filter(|pair| pair[..2] == mark);
        Ok(Lookup::Candidates(marked.map(|pair| Slot::from_le_bytes([pair[2], pair[3]])).collect()))
    }
}

impl List {
    pub(crate) fn read(&self, parts: &Transaction<'_>) -> Result<Vec<Slot>> {
        let lists: Vec<Vec<Slot>> = decode(&parts.get(self.part)?)?;
        lists
            .into_iter()
            .nth(self.place)
            .ok_or_else(|| DatabaseError::damaged("a list of games is missing"))
    }
}
