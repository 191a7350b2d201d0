//! The transposition table, which all threads share without locks.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use crate::{
    Bound, Score,
    storage::{filled, place_of},
};

/// The depth of a result that rests on no guess, and so holds at every depth.
pub(super) const SOLVED: u8 = u8::MAX;
const BUSY_SLOTS: usize = 1 << 10;

/// What one search of one state found. A win in `score` is counted from that state.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    /// The best move's place in the game's list. Unlike a move of any type, that fits an atomic number.
    pub(super) best: u16,
}

/// Two words of data, and the key's halves XOR those. If two threads write at once, the key no longer
/// matches.
#[derive(Default)]
struct Slot([AtomicU32; 4]);

/// The first slot keeps the deepest result of this search, and the second the latest.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// The number of the present search.
    age: AtomicU8,
    /// Parts of the keys of the states that some thread is searching now.
    busy: Vec<AtomicU32>,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, [u32; 2]) {
        let word = |index: usize| self.0[index].load(Relaxed);
        let (low, high, first, second) = (word(0), word(1), word(2), word(3));
        (u64::from(low ^ first) | u64::from(high ^ second) << 32, [first, second])
    }

    #[inline(always)]
    fn write(&self, key: u64, [first, second]: [u32; 2]) {
        let words = [key as u32 ^ first, (key >> 32) as u32 ^ second, first, second];
        for (word, value) in self.0.iter().zip(words) {
            word.store(value, Relaxed);
        }
    }
}

impl Table {
    /// A table of this size, or of as much of it as there is memory for.
    pub(super) fn new(mib: usize) -> Table {
        let buckets = filled(mib, Bucket::default);
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU32::new(0)).collect();
        Table { buckets, age: AtomicU8::new(0), busy }
    }

    pub(super) fn clear(&self) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            slot.write(0, [0, 0]);
        }
    }

    pub(super) fn begin_search(&self) {
        self.age.store(self.age.load(Relaxed).wrapping_add(1), Relaxed);
        self.busy.iter().for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; 2] {
        &self.buckets[place_of(key, self.buckets.len())].0
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        let [deep, latest] = self.bucket(key);
        let ((deep_key, deep), (latest_key, latest)) = (deep.read(), latest.read());
        let [first, second] =
            if deep_key == key { deep } else { (latest_key == key).then_some(latest)? };
        let [depth, bound, ..] = second.to_le_bytes();
        // An empty slot has no bound.
        let bound =
            *[Bound::Exact, Bound::Lower, Bound::Upper].get(usize::from(bound).checked_sub(1)?)?;
        Some(Entry {
            score: Score::from_raw((first as i16).into()),
            bound,
            depth,
            best: (first >> 16) as u16,
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let ([deep, latest], age) = (self.bucket(key), self.age.load(Relaxed));
        let (old_key, [_, old]) = deep.read();
        let [old_depth, _, old_age, _] = old.to_le_bytes();
        let slot = if old_key == key || old_age != age || entry.depth >= old_depth {
            deep
        } else {
            latest
        };
        let first = u32::from(entry.score.to_raw() as u16) | u32::from(entry.best) << 16;
        slot.write(key, [first, u32::from_le_bytes([entry.depth, entry.bound as u8 + 1, age, 0])]);
    }

    /// Whether some thread is searching the state. It is only a hint, and may be wrong.
    pub(super) fn is_busy(&self, key: u64) -> bool {
        self.busy[place_of(key, BUSY_SLOTS)].load(Relaxed) == fingerprint(key)
    }

    pub(super) fn set_busy(&self, key: u64, is_busy: bool) {
        let mark = if is_busy { fingerprint(key) } else { 0 };
        self.busy[place_of(key, BUSY_SLOTS)].store(mark, Relaxed);
    }
}

/// Never 0.
fn fingerprint(key: u64) -> u32 {
    (key ^ key >> 32) as u32 | 1 << 31
}
