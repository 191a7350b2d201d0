//! Retrograde analysis: solves an ending backwards from its mates, one ply at a time.
//!
//! A position is won in *n* plies if a move leads to one that is lost in *n* − 1, and lost if every
//! move leads to a won one. So each round takes back moves from the positions of the last round,
//! and looks only at where they came from. What is never reached is a draw.
//!
//! A move changes the side to move. While one side's codes are written, in separate stretches, only
//! the other's are read; so the threads need no locks, and their number cannot change the result.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use tabiya_internal::cpu;
use tabiya_movegen::{Bitboard, Color};

use super::{
    crew::Crew,
    judge::{Judge, NO_MOVE, Replies},
};
use crate::{
    Ending, TablebaseError,
    error::Cause,
    mate::{Layout, Placement, Solution, zeroed},
};

type Result<T> = std::result::Result<T, TablebaseError>;

/// The positions in one thread's job.
pub(super) const STRETCH: usize = 1 << 15;
pub(super) const WORDS: usize = STRETCH / 64;

pub(super) struct Retrograde<'a> {
    pub(super) layout: Layout,
    pub(super) successors: &'a [Solution],
    /// For White to move, and then for Black. Zero also stands for "not known yet".
    pub(super) codes: Vec<u8>,
    /// In the same order, the code of the best capture or promotion.
    pub(super) conversions: Vec<u8>,
    /// For each side, a bit for each index that is a legal position, and may still be decided.
    pub(super) open: [Vec<u64>; 2],
    /// A bit for each position that this round must look at.
    marks: Vec<AtomicU64>,
    /// For each side, the positions with a double step that can be taken en passant. That move
    /// leads to a position with no index, from which nothing is taken back, so every round looks.
    pub(super) watched: [Vec<usize>; 2],
    /// The greatest code that any round has yet to take moves back from.
    pub(super) horizon: AtomicU32,
}

impl<'a> Retrograde<'a> {
    /// The successors with as many pieces, which are in memory one at a time, and the smaller ones.
    pub(super) fn successors_by_size(ending: Ending) -> (Vec<Ending>, Vec<Ending>) {
        ending.successors().into_iter().partition(|it| it.piece_count() == ending.piece_count())
    }

    /// The memory that solving takes, with the successors.
    pub(super) fn bytes_needed(ending: Ending) -> u64 {
        let stored = |ending| Layout::new(ending).stored_len() as u64;
        let side_len = Layout::new(ending).side_len as u64;
        let (large, small) = Retrograde::successors_by_size(ending);
        let successors = small.into_iter().map(stored).sum::<u64>()
            + large.into_iter().map(stored).max().unwrap_or(0);
        4 * side_len + 3 * side_len.div_ceil(8) + successors
    }

    pub(super) fn new(
        ending: Ending,
        successors: &'a [Solution],
        crew: &mut Crew<'_>,
    ) -> Result<Retrograde<'a>> {
        (crew.progress.ending, crew.progress.plies) = (ending, 0);
        let layout = Layout::new(ending);
        let words = layout.side_len.div_ceil(64);
        let mut conversions = zeroed(2 * layout.side_len, ending)?;
        conversions.fill(NO_MOVE.code() as u8);
        Ok(Retrograde {
            codes: zeroed(2 * layout.side_len, ending)?,
            conversions,
            open: [zeroed(words, ending)?, zeroed(words, ending)?],
            marks: zeroed(words, ending)?,
            watched: Default::default(),
            horizon: AtomicU32::new(0),
            layout,
            successors,
        })
    }

    /// Scores a position and its mirror images as draws, whatever their moves give.
    pub(super) fn declare_drawn(&mut self, placement: Placement, turn: Color) {
        for (placement, turn) in [(placement, turn), (placement.swapped(), !turn)] {
            let orientation = placement.orientation(turn);
            let ending = self.layout.ending;
            if orientation.ending == ending && (!orientation.is_swapped || ending.is_symmetric()) {
                let index = self.layout.index(&self.layout.arrange(placement));
                sides(&mut self.codes, turn).0[index] = 0;
                self.open[turn.index()][index / 64] &= !(1 << (index % 64));
            }
        }
    }

    /// Runs rounds until one finds nothing and nothing is waiting.
    pub(super) fn run(&mut self, crew: &mut Crew<'_>) -> Result<()> {
        let mut plies = 1;
        while plies <= *self.horizon.get_mut() {
            if *self.horizon.get_mut() > u8::MAX.into() {
                return Err(Cause::TooLong(self.layout.ending).into());
            }
            crew.progress.plies = plies;
            for turn in Color::ALL {
                self.mark(turn, plies, crew)?;
                self.decide(turn, plies, crew)?;
            }
            plies += 1;
        }
        Ok(())
    }

    /// Marks the positions with a move to one whose mate takes `plies` − 1.
    fn mark(&mut self, turn: Color, plies: u32, crew: &mut Crew<'_>) -> Result<()> {
        let (layout, marks) = (&self.layout, &self.marks[..]);
        let (own, codes) = sides(&mut self.codes, turn);
        let mark = |index: usize| {
            let (word, bit) = (&marks[index / 64], 1 << (index % 64));
            // Most are marked already, and a load is far cheaper than a locked write.
            if word.load(Relaxed) & bit == 0 {
                word.fetch_or(bit, Relaxed);
            }
        };
        crew.share(codes.chunks(STRETCH).enumerate(), |(stretch, codes)| {
            cpu::dispatch(
                #[inline(always)]
                || {
                    for at in memchr::memchr_iter(plies as u8, codes) {
                        let placement = layout.placement(stretch * STRETCH + at);
                        let is_takeable =
                            |passed| placement.en_passant_captures(!turn, passed).next().is_some();
                        placement.retractions(
                            turn,
                            #[inline(always)]
                            |earlier, passed| {
                                if !passed.is_some_and(is_takeable) {
                                    mark(layout.index(earlier));
                                }
                            },
                        );
                    }
                },
            );
        })?;

        let judge = Judge { layout, successors: self.successors, turn };
        crew.share(self.watched[turn.index()].chunks(STRETCH), |watched| {
            for &index in watched.iter().filter(|&&index| can_change(own[index], plies)) {
                let replies = Replies { codes, plies };
                if plies.is_multiple_of(2)
                    || judge.wins_by_double_step(&layout.placement(index), replies)
                {
                    mark(index);
                }
            }
        })
    }

    /// Judges the marked positions, and clears the marks.
    fn decide(&mut self, turn: Color, plies: u32, crew: &mut Crew<'_>) -> Result<()> {
        let (layout, horizon) = (&self.layout, &self.horizon);
        let judge = Judge { layout, successors: self.successors, turn };
        let (own, codes) = sides(&mut self.codes, turn);
        let conversions = &*sides(&mut self.conversions, turn).0;
        let bits = self.marks.chunks_mut(WORDS).zip(self.open[turn.index()].chunks(WORDS));
        let stretches = own.chunks_mut(STRETCH).zip(bits).enumerate();
        crew.share(stretches, |(stretch, (own, (marks, open)))| {
            let mut longest = 0;
            for (word, (marks, open)) in marks.iter_mut().zip(open).enumerate() {
                for bit in Bitboard::new(std::mem::take(marks.get_mut()) & open) {
                    let at = 64 * word + bit.index();
                    let (index, code) = (stretch * STRETCH + at, &mut own[at]);
                    if can_change(*code, plies)
                        && let Some(dtm) =
                            judge.verdict(index, conversions[index], Replies { codes, plies })
                    {
                        (*code, longest) = (dtm.code() as u8, longest.max(dtm.code()));
                    }
                }
            }
            horizon.fetch_max(longest, Relaxed);
        })
    }

    /// An index that is no position repeats the code before it, which compresses best.
    pub(super) fn fill_gaps(&mut self) {
        let mut last = 0;
        for (codes, open) in self.codes.chunks_mut(self.layout.side_len).zip(&self.open) {
            for (index, code) in codes.iter_mut().enumerate() {
                last = if open[index / 64] >> (index % 64) & 1 == 1 { *code } else { last };
                *code = last;
            }
        }
    }

    pub(super) fn into_solution(mut self) -> Solution {
        self.codes.truncate(self.layout.stored_len());
        self.codes.shrink_to_fit();
        Solution { layout: self.layout, codes: self.codes }
    }
}

/// Whether the round of `plies` can decide a position, or shorten its win by conversion.
#[inline(always)]
fn can_change(code: u8, plies: u32) -> bool {
    code == 0 || plies % 2 == 1 && code.is_multiple_of(2) && u32::from(code) > plies + 1
}

/// The codes with `turn` to move, and those with the other side to move.
pub(super) fn sides(codes: &mut [u8], turn: Color) -> (&mut [u8], &[u8]) {
    let (white, black) = codes.split_at_mut(codes.len() / 2);
    if turn == Color::White { (white, black) } else { (black, white) }
}
