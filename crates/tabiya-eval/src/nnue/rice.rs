//! Rice codes, which store the many small weights of a network in about three bits each.
//!
//! A block begins with a shift: its weights are all multiples of that power of two, and are divided by
//! it. Then comes a width. Each weight is folded, 0, −1, 1, −2… to 0, 1, 2, 3…, and written as its high
//! part, in zeros that end with a one, and then its low `width` bits.

use alloc::vec::Vec;

use super::arithmetic::{BLOCK, Block};

/// The size of a shift, and of a width.
const FIELD_BITS: u32 = 3;
/// In place of a shift: the block is all zeros, and nothing follows.
const EMPTY: u32 = 7;
/// With its one and the low bits, so many zeros fit the 32 bits that a reader has at hand.
const LONGEST_HIGH: u32 = 24;

/// Reads blocks from bytes, each byte from its lowest bit.
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    /// The next bits, and how many they are.
    bits: u64,
    len: u32,
}

impl Reader<'_> {
    pub(super) fn new(bytes: &[u8]) -> Reader<'_> {
        Reader { bytes, bits: 0, len: 0 }
    }

    /// Whether no whole byte is left.
    pub(super) fn is_done(&self) -> bool {
        self.bytes.is_empty() && self.len < 8
    }

    /// `None` if the bytes run out, or a weight's high part is longer than any that is written.
    pub(super) fn read(&mut self) -> Option<Block> {
        self.refill();
        let (shift, mut block) = (self.take(FIELD_BITS)?, [0; BLOCK]);
        if shift == EMPTY {
            return Some(block);
        }
        let width = self.take(FIELD_BITS)?;
        for weight in &mut block {
            self.refill();
            let high = self.bits.trailing_zeros();
            self.take(Some(high + 1).filter(|_| high <= LONGEST_HIGH)?)?;
            let folded = (high << width | self.take(width)?) as i16;
            *weight = ((folded >> 1) ^ -(folded & 1)).saturating_mul(1 << shift);
        }
        Some(block)
    }

    #[inline(always)]
    fn refill(&mut self) {
        if self.len < 32 {
            let (next, rest) = self.bytes.split_at(self.bytes.len().min(4));
            for &byte in next {
                self.bits |= u64::from(byte) << self.len;
                self.len += 8;
            }
            self.bytes = rest;
        }
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> Option<u32> {
        self.len = self.len.checked_sub(count)?;
        let taken = self.bits & ((1 << count) - 1);
        self.bits >>= count;
        Some(taken as u32)
    }
}

/// The bytes of these blocks, each at the shift and width that make it shortest.
pub(super) fn write(blocks: &[Block]) -> Vec<u8> {
    let mut bits = Vec::new();
    let mut put = |value: u32, count| bits.extend((0..count).map(|bit| (value >> bit & 1) as u8));
    for block in blocks {
        let all = block.iter().fold(0, |all, weight| all | weight);
        if all == 0 {
            put(EMPTY, FIELD_BITS);
            continue;
        }
        let shift = all.trailing_zeros().min(EMPTY - 1);
        let folded = block.map(|weight| (((weight >> shift) << 1) ^ (weight >> 15)) as u32);
        let fits = |width: &u32| folded.iter().all(|value| value >> width <= LONGEST_HIGH);
        let len = |width: &u32| folded.iter().map(|value| (value >> width) + width).sum::<u32>();
        let width =
            (0..1 << FIELD_BITS).filter(fits).min_by_key(len).expect("a weight is in range");
        put(shift, FIELD_BITS);
        put(width, FIELD_BITS);
        for value in folded {
            put(1 << (value >> width), (value >> width) + 1);
            put(value, width);
        }
    }
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}
