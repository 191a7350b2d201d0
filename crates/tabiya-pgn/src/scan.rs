//! Tests sixteen bytes at once. Each answer has one bit for each byte.

#![allow(unsafe_code)]

pub(crate) const WIDTH: usize = 16;

/// The bytes from `at`, with line feeds standing in for those past the end.
#[inline(always)]
pub(crate) fn window<const N: usize>(text: &[u8], at: usize) -> [u8; N] {
    #[cold]
    fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
        std::array::from_fn(|index| rest.get(index).copied().unwrap_or(b'\n'))
    }
    let rest = text.get(at..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
}

/// The bytes that are one of `needles`.
#[inline(always)]
pub(crate) fn any_of<const N: usize>(bytes: &[u8; WIDTH], needles: [u8; N]) -> u32 {
    select(bytes, needles, i8::MIN)
}

/// As [`any_of`], over 64 bytes.
#[inline(always)]
pub(crate) fn any_of_64<const N: usize>(bytes: &[u8; 64], needles: [u8; N]) -> u64 {
    select_64(bytes, needles, i8::MIN)
}

/// As [`select`], over 64 bytes.
#[inline(always)]
pub(crate) fn select_64<const N: usize>(bytes: &[u8; 64], needles: [u8; N], below: i8) -> u64 {
    let (parts, _) = bytes.as_chunks::<WIDTH>();
    let part = |index: usize| u64::from(select(&parts[index], needles, below)) << (index * WIDTH);
    part(0) | part(1) | part(2) | part(3)
}

/// The place of the first of `needles` from `at` on, or the text's length. For the short distances
/// within a game this beats a call to `memchr`.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], mut at: usize, needles: [u8; N]) -> usize {
    while at < text.len() {
        let bytes: [u8; 2 * WIDTH] = window(text, at);
        let (halves, _) = bytes.as_chunks();
        let found = any_of(&halves[0], needles) | any_of(&halves[1], needles) << WIDTH;
        if found != 0 {
            return text.len().min(at + found.trailing_zeros() as usize);
        }
        at += 2 * WIDTH;
    }
    text.len()
}

/// How many lines end in `text`, by LF, CRLF or CR.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    let count = |needle| memchr::memchr_iter(needle, text).count();
    let is_bare = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    (count(b'\n') + memchr::memchr_iter(b'\r', text).filter(is_bare).count()) as u64
}

/// The bytes that are one of `needles`, or as signed numbers are less than `below`. All bytes
/// outside ASCII are negative.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn select<const N: usize>(bytes: &[u8; WIDTH], needles: [u8; N], below: i8) -> u32 {
    use std::arch::x86_64::{
        _mm_cmpeq_epi8, _mm_cmplt_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_or_si128,
        _mm_set1_epi8,
    };
    // SAFETY: SSE2 is part of x86-64, and the load reads exactly the sixteen bytes of the array.
    unsafe {
        let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
        let mut found = _mm_cmplt_epi8(bytes, _mm_set1_epi8(below));
        for needle in needles {
            found = _mm_or_si128(found, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(needle as i8)));
        }
        _mm_movemask_epi8(found) as u32
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use select_portably as select;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
pub(crate) fn select_portably<const N: usize>(
    bytes: &[u8; WIDTH],
    needles: [u8; N],
    below: i8,
) -> u32 {
    let is_selected =
        |byte: u8| needles.iter().fold((byte as i8) < below, |is, &n| is | (byte == n));
    let flags = bytes.map(|byte| u8::from(is_selected(byte)));
    // The multiplication gathers the lowest bit of each byte into the highest byte.
    let gather = |flags: [u8; 8]| {
        (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    };
    let (halves, _) = flags.as_chunks();
    gather(halves[0]) | gather(halves[1]) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_test_equals_the_vector_one() {
        for start in 0..=255_u8 {
            let bytes = std::array::from_fn(|index| start.wrapping_add(index as u8 * 7));
            assert_eq!(select(&bytes, *b"{;\xe2", 43), select_portably(&bytes, *b"{;\xe2", 43));
        }
        assert_eq!(select_portably(b"a b;cccccccccc\xe2}", *b";}", 33), 0b1100_0000_0000_1010);
    }

    #[test]
    fn all_three_line_ends_count_once() {
        assert_eq!(count_lines(b"a\nb\r\nc\rd\n\r"), 5);
    }
}
