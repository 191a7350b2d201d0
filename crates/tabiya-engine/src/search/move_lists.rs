//! The moves of one ply, scored, from which the best is taken one at a time.

use arrayvec::ArrayVec;
use tabiya_movegen::{Move, MoveList};

/// The moves of one ply.
#[derive(Clone)]
pub(super) struct MoveLists {
    /// The present stage. Each entry has a score in its high half and a move in its low half, so
    /// all differ, and the greatest is the best. Zeros pad the list to whole vectors.
    entries: [u32; MoveList::CAPACITY + LANES],
    len: usize,
    /// The entry that was taken last.
    taken: u32,
    /// The captures that seem to lose material, and the underpromotions.
    pub(super) postponed: ArrayVec<Move, { MoveList::CAPACITY }>,
}

const LANES: usize = 8;
const SCORE_OFFSET: i32 = 1 << 15;

impl Default for MoveLists {
    fn default() -> MoveLists {
        MoveLists { entries: [0; _], len: 0, taken: 0, postponed: ArrayVec::new() }
    }
}

impl MoveLists {
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &[Move], score: impl Fn(Move) -> i32) {
        for (entry, &mv) in self.entries.iter_mut().zip(moves) {
            *entry = ((score(mv) + SCORE_OFFSET) as u32) << 16 | u32::from(mv.to_bits());
        }
        self.entries[moves.len()..][..LANES].fill(0);
        (self.len, self.taken) = (moves.len(), u32::MAX);
    }

    /// Finds the greatest entry below the last one taken. Nothing is moved or sorted: after a
    /// wrapping subtraction that entry is the maximum, which vector instructions find at once.
    #[inline(always)]
    pub(super) fn take_best(&mut self, skipped: Option<Move>) -> Option<(Move, i32)> {
        loop {
            let mut best = [0_u32.wrapping_sub(self.taken); LANES];
            for entries in &self.entries.as_chunks::<LANES>().0[..self.len.div_ceil(LANES)] {
                for lane in 0..LANES {
                    best[lane] = best[lane].max(entries[lane].wrapping_sub(self.taken));
                }
            }
            self.taken = best.into_iter().fold(0, u32::max).wrapping_add(self.taken);
            let mv = Move::from_bits(self.taken as u16)?;
            if Some(mv) != skipped {
                return Some((mv, (self.taken >> 16) as i32 - SCORE_OFFSET));
            }
        }
    }
}
