//! The transposition table: what a search has learnt about states that it may meet again.

use alloc::{vec, vec::Vec};

use crate::{Bound, Score, storage::place_of};

/// What one search of one state found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableEntry<Move> {
    key: u64,
    depth: u16,
    score: i16,
    bound: Bound,
    best_move: Option<Move>,
}

impl<Move: Copy> TableEntry<Move> {
    /// The result of searching the state with this key. A win or loss in `score` is counted from
    /// that state.
    pub(crate) fn new(
        key: u64,
        depth: u32,
        score: Score,
        bound: Bound,
        best_move: Option<Move>,
    ) -> Self {
        let depth = depth.try_into().unwrap_or(u16::MAX);
        TableEntry { key, depth, score: score.to_raw() as i16, bound, best_move }
    }

    /// How deep the search went.
    pub(crate) fn depth(&self) -> u32 {
        self.depth.into()
    }

    /// The score that it found.
    pub(crate) fn score(&self) -> Score {
        Score::from_raw(self.score.into())
    }

    /// Whether that score is exact.
    pub(crate) fn bound(&self) -> Bound {
        self.bound
    }

    /// The best move, if the search learnt which it is.
    pub(crate) fn best_move(&self) -> Option<Move> {
        self.best_move
    }
}

/// A hash table in which a new entry replaces the old one in its slot. It starts small and grows to
/// its limit as it fills, so a short search pays for little memory and stays in the cache.
///
/// It compares whole keys, so it never answers for the wrong state unless two states share a key.
#[derive(Clone, Debug)]
pub(crate) struct TranspositionTable<Move> {
    slots: Vec<Option<TableEntry<Move>>>,
    filled: usize,
    limit: usize,
}

const FIRST_LEN: usize = 1 << 10;
const GROWTH: usize = 4;

impl<Move: Copy> TranspositionTable<Move> {
    /// A table with room for this many entries, and at least one.
    pub(crate) fn new(entries: usize) -> Self {
        let limit = entries.max(1);
        TranspositionTable { slots: vec![None; limit.min(FIRST_LEN)], filled: 0, limit }
    }

    /// What is known about the state with this key.
    #[inline]
    pub(crate) fn probe(&self, key: u64) -> Option<TableEntry<Move>> {
        self.slots[place_of(key, self.slots.len())].filter(|entry| entry.key == key)
    }

    /// Remembers a result.
    #[inline]
    pub(crate) fn store(&mut self, entry: TableEntry<Move>) {
        let slot = place_of(entry.key, self.slots.len());
        self.filled += usize::from(self.slots[slot].is_none());
        self.slots[slot] = Some(entry);
        if 4 * self.filled > self.slots.len() && self.slots.len() < self.limit {
            self.grow();
        }
    }

    /// If there is no more memory, the table stays as it is.
    #[cold]
    fn grow(&mut self) {
        let (len, mut slots) =
            (self.slots.len().saturating_mul(GROWTH).min(self.limit), Vec::new());
        if slots.try_reserve_exact(len).is_err() {
            self.limit = self.slots.len();
            return;
        }
        slots.resize(len, None);
        self.filled = 0;
        core::mem::replace(&mut self.slots, slots)
            .into_iter()
            .flatten()
            .for_each(|it| self.store(it));
    }
}
