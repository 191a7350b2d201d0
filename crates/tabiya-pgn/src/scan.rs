//! Tests sixteen bytes at once. Each answer has one bit for each byte.

#![allow(unsafe_code)]

pub(crate) const WIDTH: usize = 16;

/// The bytes from `at`. Past the end, `spare` holds them, with line feeds for those that are missing.
#[inline(always)]
pub(crate) fn window<'a, const N: usize>(
    text: &'a [u8],
    at: usize,
    spare: &'a mut [u8; N],
) -> &'a [u8; N] {
    let rest = text.get(at..).unwrap_or_default();
    rest.first_chunk().unwrap_or_else(|| pad(rest, spare))
}

#[cold]
fn pad<'a, const N: usize>(rest: &[u8], spare: &'a mut [u8; N]) -> &'a [u8; N] {
    spare.fill(b'\n');
    spare[..rest.len()].copy_from_slice(rest);
    spare
}

/// The bytes that are one of `needles`.
#[inline(always)]
pub(crate) fn any_of<const N: usize>(bytes: &[u8; WIDTH], needles: [u8; N]) -> u32 {
    select(bytes, needles, i8::MIN)
}

/// The bytes from `0` to `9`.
#[inline(always)]
pub(crate) fn digits(bytes: &[u8; WIDTH]) -> u32 {
    // This brings the digits to the ten lowest signed values.
    select(&bytes.map(|byte| byte.wrapping_add(0x80 - b'0')), [], i8::MIN + 10)
}

/// As [`any_of`], over 32 bytes.
#[inline(always)]
pub(crate) fn any_of_32<const N: usize>(bytes: &[u8; 32], needles: [u8; N]) -> u32 {
    let (halves, _) = bytes.as_chunks();
    any_of(&halves[0], needles) | any_of(&halves[1], needles) << WIDTH
}

/// A way to test 64 bytes.
pub(crate) trait Vectors: Copy {
    /// As [`any_of`].
    fn any_of_64<const N: usize>(self, bytes: &[u8; 64], needles: [u8; N]) -> u64;
}

/// What every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Narrow;

impl Vectors for Narrow {
    #[inline(always)]
    fn any_of_64<const N: usize>(self, bytes: &[u8; 64], needles: [u8; N]) -> u64 {
        let (halves, _) = bytes.as_chunks();
        u64::from(any_of_32(&halves[0], needles)) | u64::from(any_of_32(&halves[1], needles)) << 32
    }
}

/// Proof that the processor has AVX2. Use it inside `cpu::dispatch`.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Avx2> {
        tabiya_internal::cpu::has_avx2().then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Vectors for Avx2 {
    #[inline(always)]
    fn any_of_64<const N: usize>(self, bytes: &[u8; 64], needles: [u8; N]) -> u64 {
        let (halves, _) = bytes.as_chunks();
        // SAFETY: an `Avx2` exists only if the processor has it.
        let (low, high) =
            unsafe { (any_by_avx2(&halves[0], needles), any_by_avx2(&halves[1], needles)) };
        u64::from(low) | u64::from(high) << 32
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn any_by_avx2<const N: usize>(bytes: &[u8; 32], needles: [u8; N]) -> u32 {
    use std::arch::x86_64::{
        _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8, _mm256_or_si256,
        _mm256_set1_epi8, _mm256_setzero_si256,
    };
    // SAFETY: the load reads exactly the 32 bytes of the array.
    let bytes = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
    let mut found = _mm256_setzero_si256();
    for needle in needles {
        found = _mm256_or_si256(found, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(needle as i8)));
    }
    _mm256_movemask_epi8(found) as u32
}

/// The place of the first of `needles` from `at` on, or the text's length. For the short distances
/// within a game this beats a call to `memchr`.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], mut at: usize, needles: [u8; N]) -> usize {
    while let Some(bytes) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let found = any_of_32(bytes, needles);
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += 2 * WIDTH;
    }
    // The last bytes again, with those that have been passed shifted out.
    match text.last_chunk() {
        _ if at >= text.len() => text.len(),
        Some(bytes) => {
            let found = any_of_32(bytes, needles) >> (at + 2 * WIDTH - text.len());
            text.len().min(at + found.trailing_zeros() as usize)
        }
        None => (at..text.len()).find(|&at| needles.contains(&text[at])).unwrap_or(text.len()),
    }
}

/// How many lines end in `text`, by LF, CRLF or CR.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    // Most files have no carriage return.
    if memchr::memchr(b'\r', text).is_none() {
        return memchr::memchr_iter(b'\n', text).count() as u64;
    }
    // Each lane counts in a byte, so that the compiler can make this a vector loop.
    let count = |(bytes, next): (&[u8], &[u8])| {
        let mut lanes = [0_u8; 64];
        for (bytes, next) in bytes.as_chunks::<64>().0.iter().zip(next.as_chunks::<64>().0) {
            lanes = std::array::from_fn(|at| lanes[at] + u8::from(ends_line(bytes[at], next[at])));
        }
        lanes.into_iter().map(u64::from).sum::<u64>()
    };
    let (whole, stretch) = (text.len().saturating_sub(1) / 64 * 64, 64 * usize::from(u8::MAX));
    let stretches = text[..whole].chunks(stretch).zip(text[whole.min(1)..].chunks(stretch));
    let rest =
        (whole..text.len()).filter(|&at| ends_line(text[at], *text.get(at + 1).unwrap_or(&0)));
    stretches.map(count).sum::<u64>() + rest.count() as u64
}

#[inline(always)]
fn ends_line(byte: u8, next: u8) -> bool {
    (byte == b'\n') | (byte == b'\r') & (next != b'\n')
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
        for len in [0, 63, 64, 65, 16_320, 16_321, 40_000] {
            assert_eq!(count_lines(&b"\r\n\r".repeat(len)[..]), 2 * len as u64);
            assert_eq!(count_lines(&vec![b'\n'; len]), len as u64);
        }
    }
}
