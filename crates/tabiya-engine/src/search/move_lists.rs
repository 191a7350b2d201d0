//! The moves of one ply, scored, from which the best is taken one at a time.

use arrayvec::ArrayVec;
use tabiya_movegen::{Move, MoveList};

/// The moves of one ply.
#[derive(Clone)]
pub(super) struct MoveLists {
    /// The present stage. Each entry has a score in its high half and a move in its low half, so
    /// all differ, and the greatest is the best. At least one zero follows.
    entries: [u32; MoveList::CAPACITY + 1],
    len: usize,
    /// The entry to take next, or zero.
    next: u32,
    /// The captures that seem to lose material, and the underpromotions.
    pub(super) postponed: ArrayVec<Move, { MoveList::CAPACITY }>,
}

/// Most lists of captures are shorter than the first, and most of quiet moves than the second.
const SHORT: usize = 8;
const LONG: usize = 48;
const SCORE_OFFSET: i32 = 1 << 15;

impl Default for MoveLists {
    fn default() -> MoveLists {
        MoveLists { entries: [0; _], len: 0, next: 0, postponed: ArrayVec::new() }
    }
}

impl MoveLists {
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &[Move], score: impl Fn(Move) -> i32) {
        self.entries[..LONG].fill(0);
        for (entry, &mv) in self.entries.iter_mut().zip(moves) {
            *entry = ((score(mv) + SCORE_OFFSET) as u32) << 16 | u32::from(mv.to_bits());
        }
        self.entries[moves.len()] = 0;
        self.len = moves.len();
        self.next = self.after(u32::MAX);
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self, skipped: Option<Move>) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = (self.peek()?, (self.next >> 16) as i32 - SCORE_OFFSET);
            self.next = self.after(self.next);
            if Some(mv) != skipped {
                return Some((mv, score));
            }
        }
    }

    /// The best move that is left.
    #[inline(always)]
    pub(super) fn peek(&self) -> Option<Move> {
        Move::from_bits(self.next as u16)
    }

    /// Nothing is moved or sorted: the next entry is looked for each time. With a fixed length that needs no loop.
    #[inline(always)]
    fn after(&self, entry: u32) -> u32 {
        match self.len {
            ..SHORT => greatest_below(entry, &self.entries[..SHORT]),
            SHORT..LONG => greatest_below(entry, &self.entries[..LONG]),
            len => greatest_below(entry, &self.entries[..=len]),
        }
    }
}

/// After a wrapping subtraction the wanted entry is the maximum, which vector instructions find at once.
#[inline(always)]
fn greatest_below(limit: u32, entries: &[u32]) -> u32 {
    let mut greatest = 0;
    for entry in entries {
        greatest = entry.wrapping_sub(limit).max(greatest);
    }
    greatest.wrapping_add(limit)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use tabiya_movegen::Position;

    use super::*;

    #[test]
    fn a_list_of_any_length_comes_out_sorted_without_the_skipped_move() {
        let fen = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -";
        let (moves, mut lists) =
            (Position::from_fen(fen).unwrap().legal_moves(), MoveLists::default());
        let score = |mv: Move| i32::from(mv.to_bits()) * 31 % 101 - 50;
        // Longest first, so that there are old entries to be fooled by.
        for len in (1..=moves.len()).rev() {
            lists.fill(&moves[..len], score);
            let found: Vec<_> = core::iter::from_fn(|| lists.take_best(Some(moves[0]))).collect();
            let mut expected: Vec<_> = moves[1..len].iter().map(|&mv| (mv, score(mv))).collect();
            expected.sort_by_key(|&(mv, score)| (-score, !mv.to_bits()));
            assert_eq!(found, expected);
        }
    }
}
