//! Which quiet moves have tended to cut off, anywhere and as the reply to one move.

use alloc::{boxed::Box, vec};
use core::hash::Hash;

use crate::heuristics::{SLOTS, slot};

/// No record goes beyond this, either way.
pub(super) const LIMIT: i32 = 4_096;

pub(super) struct History(Box<[i16]>);

impl History {
    pub(super) fn new() -> History {
        History(vec![0; 2 * SLOTS].into())
    }

    #[inline(always)]
    fn places(mv: impl Hash, side: bool, reply_to: usize) -> [usize; 2] {
        let slot = slot(mv, side);
        [slot, SLOTS + (slot + 31 * reply_to) % SLOTS]
    }

    #[inline(always)]
    pub(super) fn get(&self, mv: impl Hash, side: bool, reply_to: usize) -> i32 {
        let [alone, reply] = History::places(mv, side, reply_to);
        i32::from(self.0[alone]) + i32::from(self.0[reply])
    }

    /// Moves the records towards the limit: by all of `bonus` from zero, and by less the nearer they are.
    #[inline(always)]
    pub(super) fn add(&mut self, mv: impl Hash, side: bool, reply_to: usize, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT / 2, LIMIT / 2);
        for place in History::places(mv, side, reply_to) {
            let old = i32::from(self.0[place]);
            self.0[place] = (old + bonus - old * bonus.abs() / LIMIT) as i16;
        }
    }
}
