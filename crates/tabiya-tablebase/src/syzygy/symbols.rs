//! Decompresses a block. It holds Huffman codes of symbols, and each symbol stands for one value or
//! for the values of two other symbols.

use std::hint::select_unpredictable;

use tabiya_internal::memory;

use super::cursor::Cursor;
use crate::error::{Fault, require};

const MAX_CODE_LEN: usize = 32;
const MAX_RUN: usize = 256;
/// In the place of a symbol's right half: the left is a value.
const LEAF: u32 = 0xfff;
/// A block is read eight bytes at a time, and so this far past its end.
pub(super) const OVERHANG: usize = 16;

pub(super) struct Symbols {
    /// By the first eight bits of a code, the shortest length that it can have. That is nearly
    /// always its length, so the search through the lengths seldom takes a step.
    least_len: [u8; 256],
    lengths: [CodeLength; MAX_CODE_LEN + 1],
    /// For each symbol, the values that it stands for, less one.
    runs: Vec<u8>,
    /// For each symbol: 12 bits for its left half, 12 for its right, and 8 for the left's run.
    halves: Vec<u32>,
}

/// The codes of one length. They are consecutive, and longer ones are lower.
#[derive(Clone, Copy, Default)]
struct CodeLength {
    /// The lowest of them, filled up with zeros to 32 bits.
    lowest: u64,
    /// What is added to a code to give its symbol.
    to_symbol: u64,
}

impl Symbols {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Symbols, Fault> {
        let start = cursor.offset;
        let [longest, shortest] = cursor.array()?.map(usize::from);
        let are_in_order = 1 <= shortest && shortest <= longest && longest <= MAX_CODE_LEN;
        require(are_in_order, "the code lengths are impossible", start)?;
        let mut first_symbols = [0; MAX_CODE_LEN + 2];
        for first in &mut first_symbols[shortest..=longest] {
            *first = u64::from(cursor.word()?);
        }
        let count = cursor.word()?;
        require((1..=LEAF).contains(&count.into()), "the symbol count is impossible", start)?;

        let (mut lengths, mut lowest) = ([CodeLength::default(); MAX_CODE_LEN + 1], 0);
        for len in (shortest..=longest).rev() {
            let (first, longer) = (first_symbols[len], first_symbols[len + 1]);
            require(longer <= first && first <= count.into(), "the codes overlap", start)?;
            lowest = if len == longest { 0 } else { (lowest + first - longer) / 2 };
            require(lowest <= 1 << len, "there are too many codes", start)?;
            let to_symbol = first.wrapping_sub(lowest);
            lengths[len] = CodeLength { lowest: lowest << (MAX_CODE_LEN - len), to_symbol };
        }
        let least_len = std::array::from_fn(|prefix| {
            let highest = (prefix as u64) << 24 | 0xff_ffff;
            (shortest..longest).find(|&len| highest >= lengths[len].lowest).unwrap_or(longest) as u8
        });

        let start = cursor.offset;
        let definitions = cursor.bytes(3 * usize::from(count))?.as_chunks().0.iter();
        let mut halves: Vec<_> =
            definitions.map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0])).collect();
        cursor.skip(u64::from(count % 2))?;
        let mut known = vec![None; halves.len()];
        let runs = (0..count.into()).map(|symbol| measure(symbol, &mut halves, &mut known, 0));
        let runs = runs.collect::<Option<_>>();
        let runs = runs.ok_or(Fault::Damaged("a symbol is endless or undefined", start))?;
        Ok(Symbols { least_len, lengths, runs, halves })
    }

    /// Asks for what every look-up reads. The commonest symbols have the highest numbers.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.least_len.iter().step_by(64).for_each(memory::prefetch);
        self.lengths[4..20].iter().step_by(4).for_each(memory::prefetch);
        self.runs.iter().rev().step_by(64).take(16).for_each(memory::prefetch);
        self.halves.iter().rev().step_by(16).take(8).for_each(memory::prefetch);
    }

    /// The value at `place` in a block, which is followed by [`OVERHANG`] other bytes.
    #[inline(always)]
    pub(super) fn value(&self, bytes: &[u8], mut place: u32) -> Option<u16> {
        let (mut bits, mut bit_count, mut next_byte) = (0_u64, 0, 0);
        let mut prefix = *bytes.first()?;
        let symbol = loop {
            // Tops the buffer up to 56 bits or more, with no branch to mispredict.
            bits |= u64::from_be_bytes(*bytes.get(next_byte..)?.first_chunk()?) >> bit_count;
            next_byte += (63 - bit_count) / 8;
            bit_count |= 56;

            let mut len = usize::from(self.least_len[usize::from(prefix)]);
            while bits >> 32 < self.lengths[len].lowest {
                len += 1;
            }
            let symbol = (bits >> (64 - len)).wrapping_add(self.lengths[len].to_symbol) as usize;
            (bits, bit_count) = (bits << len, bit_count - len);
            // At least 24 bits are left, so the next length need not wait for the top-up.
            prefix = (bits >> 56) as u8;
            match place.checked_sub(u32::from(*self.runs.get(symbol)?) + 1) {
                Some(rest) => place = rest,
                None => break symbol,
            }
        };
        if 8 * next_byte - bit_count > 8 * (bytes.len() - OVERHANG) {
            return None;
        }

        let mut halves = self.halves[symbol];
        while halves >> 12 & LEAF != LEAF {
            let (rest, is_left) = place.overflowing_sub((halves >> 24) + 1);
            place = select_unpredictable(is_left, place, rest);
            let half = select_unpredictable(is_left, halves, halves >> 12) & LEAF;
            halves = self.halves[half as usize];
        }
        Some((halves & LEAF) as u16)
    }
}

/// A symbol's run, less one. It fails if the symbol contains itself or stands for too many values.
fn measure(
    symbol: usize,
    halves: &mut [u32],
    known: &mut [Option<u8>],
    depth: usize,
) -> Option<u8> {
    let (left, right) = (*halves.get(symbol)? & LEAF, halves[symbol] >> 12 & LEAF);
    if right == LEAF {
        return Some(0);
    }
    if known[symbol].is_none() && depth < MAX_RUN {
        let left_run = measure(left as usize, halves, known, depth + 1)?;
        let right_run = measure(right as usize, halves, known, depth + 1)?;
        halves[symbol] |= u32::from(left_run) << 24;
        known[symbol] = left_run.checked_add(right_run)?.checked_add(1);
    }
    known[symbol]
}
