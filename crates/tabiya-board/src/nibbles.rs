//! Conversions between the three layouts of a board: a byte a square, a nibble a square, and one
//! bitboard for each bit of the piece code. They work on whole words, without branches.

/// Two squares to a byte, the even one in the low nibble.
#[inline]
pub(crate) fn pack(codes: &[u8; 64]) -> [u8; 32] {
    let (pairs, _) = codes.as_chunks::<2>();
    core::array::from_fn(|index| {
        let pair = u16::from_le_bytes(pairs[index]);
        (pair | pair >> 4) as u8
    })
}

/// The inverse of [`pack`].
#[inline]
pub(crate) fn unpack(nibbles: &[u8; 32]) -> [u8; 64] {
    let mut codes = [0; 64];
    for (pair, &byte) in codes.as_chunks_mut::<2>().0.iter_mut().zip(nibbles) {
        let wide = u16::from(byte);
        *pair = ((wide | wide << 4) & 0x0f0f).to_le_bytes();
    }
    codes
}

/// For each of the four bits of a code, the squares whose code has it.
///
/// The bits form a matrix with a square and a bit number as its address. Transposing it takes five
/// rounds of swaps on four words.
#[inline]
pub(crate) fn planes(nibbles: &[u8; 32]) -> [u64; 4] {
    let (words, _) = nibbles.as_chunks::<8>();
    // Within a word, gather the 16 bits of each plane.
    let [a, b, c, d] = core::array::from_fn(|index| {
        let word = u64::from_le_bytes(words[index]);
        let word = swap_within(word, 0x0a0a_0a0a_0a0a_0a0a, 3);
        let word = swap_within(word, 0x00cc_00cc_00cc_00cc, 6);
        let word = swap_within(word, 0x0000_f0f0_0000_f0f0, 12);
        swap_within(word, 0x0000_0000_ff00_ff00, 24)
    });
    // Across the words, gather the four quarters of each plane.
    let (a, b) = swap_across(a, b, 0x0000_ffff_0000_ffff, 16);
    let (c, d) = swap_across(c, d, 0x0000_ffff_0000_ffff, 16);
    let (a, c) = swap_across(a, c, 0x0000_0000_ffff_ffff, 32);
    let (b, d) = swap_across(b, d, 0x0000_0000_ffff_ffff, 32);
    [a, b, c, d]
}

/// Exchanges the bits in `mask` with those `distance` places higher.
#[inline(always)]
fn swap_within(word: u64, mask: u64, distance: u32) -> u64 {
    let changed = (word ^ word >> distance) & mask;
    word ^ changed ^ changed << distance
}

/// Exchanges the bits of `high` in `mask` with those of `low` that are `distance` places higher.
#[inline(always)]
fn swap_across(low: u64, high: u64, mask: u64, distance: u32) -> (u64, u64) {
    let changed = (low >> distance ^ high) & mask;
    (low ^ changed << distance, high ^ changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_lands_in_its_plane() {
        for square in 0..64 {
            for bit in 0..4 {
                let mut codes = [0; 64];
                codes[square] = 1 << bit;
                let mut expected = [0; 4];
                expected[bit] = 1 << square;
                assert_eq!(planes(&pack(&codes)), expected, "square {square}, bit {bit}");
                assert_eq!(unpack(&pack(&codes)), codes);
            }
        }
    }
}
