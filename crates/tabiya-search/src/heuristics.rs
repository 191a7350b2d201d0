//! Killer moves and the history heuristic: a move that cut off once is likely to do so again.

use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};

/// The size of the tables that are indexed by a move.
pub(crate) const SLOTS: usize = 1 << 13;

/// Where a move belongs in such a table. Two moves may share a slot, which only blurs the order.
#[inline]
pub(crate) fn slot(mv: impl Hash, is_root_player: bool) -> usize {
    let mut hasher = Multiplier(is_root_player.into());
    mv.hash(&mut hasher);
    (hasher.0 >> 32) as usize % SLOTS
}

struct Multiplier(u64);

impl Hasher for Multiplier {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0.rotate_left(9) ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    /// The same on 32-bit and 64-bit platforms.
    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write(&(value as u32).to_le_bytes());
    }
}

/// How often each move has cut off anywhere in the tree, with deep cut-offs counting most.
pub(crate) struct History(Vec<u32>);

impl History {
    pub(crate) fn new(is_used: bool) -> History {
        History(vec![0; if is_used { SLOTS } else { 0 }])
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> u32 {
        self.0.get(slot).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn reward(&mut self, slot: usize, depth: u32) {
        if let Some(count) = self.0.get_mut(slot) {
            *count = (*count + depth * depth).min(1 << 30);
        }
    }
}

/// The last two moves that cut off at one ply.
#[derive(Clone, Copy)]
pub(crate) struct Killers<Move>([Option<Move>; 2]);

impl<Move: Copy + Eq> Killers<Move> {
    pub(crate) const NONE: Self = Killers([None; 2]);

    /// 2 for the latest, 1 for the one before, else 0.
    #[inline]
    pub(crate) fn rank(&self, mv: Move) -> u32 {
        2 * u32::from(self.0[0] == Some(mv)) + u32::from(self.0[1] == Some(mv))
    }

    #[inline]
    pub(crate) fn add(&mut self, mv: Move) {
        if self.0[0] != Some(mv) {
            self.0 = [Some(mv), self.0[0]];
        }
    }
}

/// For each move, the last line that began with it and raised alpha.
pub(crate) struct Chains<Move>(pub(crate) Vec<Vec<Move>>);

impl<Move: Clone> Chains<Move> {
    pub(crate) fn new(is_used: bool) -> Self {
        Chains(vec![Vec::new(); if is_used { SLOTS } else { 0 }])
    }
}
