//! The numbers of the states that have been searched. It compares whole keys, so a proof never rests on
//! another state's entry.

use alloc::vec::Vec;

use super::numbers::Numbers;
use crate::storage::{filled, place_of};

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The search that made it; the entries of others count as empty.
    age: u32,
    /// The nodes that it took.
    work: u32,
    proof: u32,
    disproof: u32,
    /// The length of a proof, or the plies that a disproof was allowed.
    plies: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    age: u32,
}

impl Table {
    pub(super) fn new(mib: usize) -> Table {
        Table { buckets: filled(mib, Bucket::default), age: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        tabiya_internal::memory::prefetch(&self.buckets[place_of(key, self.buckets.len())]);
    }

    /// What is known about a win within `plies`.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, plies: u16) -> Option<Numbers> {
        let bucket = &self.buckets[place_of(key, self.buckets.len())];
        let entry = bucket.0.iter().find(|entry| entry.key == key && entry.age == self.age)?;
        match (entry.proof, entry.disproof) {
            (0, _) => (entry.plies <= plies).then_some(Numbers::proven(entry.plies)),
            (_, 0) => (entry.plies >= plies).then_some(Numbers::DISPROVEN),
            (proof, disproof) => Some(Numbers::open(proof, disproof)),
        }
    }

    /// Replaces the state's own entry, or else the one that took less work.
    pub(super) fn store(&mut self, key: u64, numbers: Numbers, plies: u16, work: u64) {
        let (age, place) = (self.age, place_of(key, self.buckets.len()));
        let worth = |entry: &&mut Entry| {
            if entry.age == age { (entry.key != key, entry.work) } else { (true, 0) }
        };
        if let Some(entry) = self.buckets[place].0.iter_mut().min_by_key(worth) {
            let earlier = if entry.key == key && entry.age == age { entry.work } else { 0 };
            let work = earlier.saturating_add(work.try_into().unwrap_or(u32::MAX));
            let plies = if numbers.proof == 0 { numbers.plies } else { plies };
            *entry =
                Entry { key, age, work, proof: numbers.proof, disproof: numbers.disproof, plies };
        }
    }
}
