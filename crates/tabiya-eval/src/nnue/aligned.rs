//! Storage for blocks, so that no vector load straddles two cache lines.

use alloc::{vec, vec::Vec};
use core::ops::{Deref, DerefMut};

use super::arithmetic::{BLOCK, Block};

/// Blocks that each fill one cache line.
///
/// An aligned type would be simpler, but a slice of those cannot be seen as one run of units without
/// `unsafe`, and only over such a run does the compiler find the multiply-and-add instruction.
#[derive(Debug, Default)]
pub(super) struct Aligned {
    units: Vec<i16>,
    /// The units before the first boundary.
    padding: usize,
}

impl Aligned {
    pub(super) fn zeros(blocks: usize) -> Aligned {
        let mut units = vec![0_i16; (blocks + 1) * BLOCK];
        let padding = units.as_ptr().addr().wrapping_neg() / size_of::<i16>() % BLOCK;
        units.truncate(padding + blocks * BLOCK);
        Aligned { units, padding }
    }

    /// A copy, filled up with zeros to so many blocks.
    #[cold]
    pub(super) fn extended(&self, blocks: usize) -> Aligned {
        let mut copy = Aligned::zeros(blocks);
        copy[..self.len()].copy_from_slice(self);
        copy
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Aligned {
        self.extended(self.len())
    }
}

impl Deref for Aligned {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        self.units[self.padding..].as_chunks().0
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        self.units[self.padding..].as_chunks_mut().0
    }
}
