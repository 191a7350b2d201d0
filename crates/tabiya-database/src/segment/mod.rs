//! Games are stored in segments of up to 65,535 with consecutive numbers. Each has its own index of positions.
//! A segment is never changed: a new one takes its place, in one transaction.

mod blocks;
mod catalogue;
mod columns;
mod index;
mod indexer;

use std::ops::Range;

pub(crate) use blocks::{Blocks, tag_value};
pub(crate) use catalogue::Catalogue;
pub(crate) use columns::Column;
pub(crate) use index::{Lookup, Summary};
use serde::{Deserialize, Serialize};

use crate::{GameId, record::Record};

/// A game's place in its segment.
pub(crate) type Slot = u16;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Segment {
    /// It names the segment's parts, and is never used again.
    serial: u32,
    /// The number of its first game.
    first: u32,
    /// Its games, with those that have been deleted.
    slots: u16,
    pub(crate) games: u16,
    /// The bytes of their encoded plays and texts.
    bytes: [u32; 2],
    /// Its index has two to this power of buckets.
    bucket_bits: u8,
}

/// What a part of a segment holds.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Plays,
    Texts,
    Bucket,
    Lists,
    Column,
    Fingerprints,
}

/// How much a segment holds. Its limits bound the memory that building one takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    slots: usize,
    /// A play has a byte for each ply.
    bytes: [usize; 2],
}

impl Load {
    pub(crate) fn of(records: &[Record]) -> Load {
        let one =
            |record: &Record| Load { slots: 1, bytes: [record.play.len(), record.text.len()] };
        records.iter().map(one).fold(Load::default(), Load::plus)
    }

    pub(crate) fn plus(self, other: Load) -> Load {
        Load {
            slots: self.slots + other.slots,
            bytes: [0, 1].map(|half| self.bytes[half].saturating_add(other.bytes[half])),
        }
    }

    pub(crate) fn fits(self) -> bool {
        self.slots <= Slot::MAX.into() && self.bytes[0] <= 7 << 20 && self.bytes[1] <= 96 << 20
    }
}

impl Segment {
    pub(crate) fn part(&self, kind: Part, index: usize) -> i64 {
        i64::from(self.serial) << 24 | (kind as i64) << 20 | index as i64
    }

    pub(crate) fn id(&self, slot: Slot) -> GameId {
        GameId::new(self.first.wrapping_add(slot.into()))
    }

    pub(crate) fn slot(&self, id: GameId) -> Option<Slot> {
        Slot::try_from(id.number().checked_sub(self.first)?).ok().filter(|&slot| slot < self.slots)
    }

    pub(crate) fn slots(&self) -> Range<Slot> {
        0..self.slots
    }

    fn load(&self) -> Load {
        Load { slots: self.slots.into(), bytes: self.bytes.map(|bytes| bytes as usize) }
    }
}
