//! The states that a game and the present line have been through.

use alloc::{vec, vec::Vec};

use crate::storage::place_of;

const PLACES: usize = 1 << 10;

pub(crate) struct Path {
    keys: Vec<u64>,
    /// How many of the keys fall on each place. Most keys are known to be new by one look here.
    counts: Vec<u32>,
}

impl Path {
    pub(crate) fn new(history: &[u64]) -> Path {
        let mut path = Path { keys: Vec::new(), counts: vec![0; PLACES] };
        history.iter().for_each(|&key| path.push(key));
        path
    }

    #[inline(always)]
    pub(crate) fn contains(&self, key: u64) -> bool {
        self.counts[place_of(key, PLACES)] > 0 && self.keys.contains(&key)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64) {
        self.keys.push(key);
        self.counts[place_of(key, PLACES)] += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.counts[place_of(key, PLACES)] -= 1;
        }
    }
}
