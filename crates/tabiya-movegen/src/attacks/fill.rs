//! The attacks of many pieces at once, with AVX2: four directions to a vector, and no branch.
//!
//! Each lane floods its direction through the empty squares, by one, two and then four steps (Kogge
//! and Stone's method). Loops over the pieces would mispredict how many there are.

#![allow(unsafe_code)]

use core::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
    _mm256_and_si256, _mm256_andnot_si256, _mm256_castsi256_si128, _mm256_extracti128_si256,
    _mm256_or_si256, _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_sllv_epi64, _mm256_srlv_epi64,
};

use tabiya_internal::cpu;

use crate::{Bitboard, File};

const OFF_A: i64 = !Bitboard::file(File::A).bits() as i64;
const OFF_H: i64 = !Bitboard::file(File::H).bits() as i64;
const OFF_AB: i64 = OFF_A & !Bitboard::file(File::B).bits() as i64;
const OFF_GH: i64 = OFF_H & !Bitboard::file(File::G).bits() as i64;

/// Every square that these knights and sliders attack, if the processor has AVX2.
#[inline(always)]
pub(crate) fn pieces(
    knights: Bitboard,
    straight: Bitboard,
    diagonal: Bitboard,
    occupied: Bitboard,
) -> Option<Bitboard> {
    if !cpu::has_avx2() {
        return None;
    }
    let bits = |set: Bitboard| set.bits() as i64;
    // SAFETY: the processor has AVX2.
    Some(Bitboard::new(unsafe {
        all_directions(bits(knights), bits(straight), bits(diagonal), bits(occupied))
    }))
}

#[inline]
#[target_feature(enable = "avx2")]
fn all_directions(knights: i64, straight: i64, diagonal: i64, occupied: i64) -> u64 {
    let sliders = _mm256_setr_epi64x(straight, straight, diagonal, diagonal);
    let occupied = _mm256_set1_epi64x(occupied);
    // A step to the side must not land on the far edge of the board.
    let up = flood::<true>(sliders, occupied, _mm256_setr_epi64x(OFF_A, -1, OFF_H, OFF_A));
    let down = flood::<false>(sliders, occupied, _mm256_setr_epi64x(OFF_H, -1, OFF_A, OFF_H));

    let (knights, leaps) = (_mm256_set1_epi64x(knights), _mm256_setr_epi64x(6, 10, 15, 17));
    let leaps_up = _mm256_and_si256(
        _mm256_sllv_epi64(knights, leaps),
        _mm256_setr_epi64x(OFF_GH, OFF_AB, OFF_H, OFF_A),
    );
    let leaps_down = _mm256_and_si256(
        _mm256_srlv_epi64(knights, leaps),
        _mm256_setr_epi64x(OFF_AB, OFF_GH, OFF_A, OFF_H),
    );

    let four = _mm256_or_si256(_mm256_or_si256(up, down), _mm256_or_si256(leaps_up, leaps_down));
    let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn flood<const UP: bool>(mut reached: __m256i, occupied: __m256i, landings: __m256i) -> __m256i {
    let shift =
        |set, steps| if UP { _mm256_sllv_epi64(set, steps) } else { _mm256_srlv_epi64(set, steps) };
    let one = _mm256_setr_epi64x(1, 8, 7, 9);
    let (mut open, mut steps) = (_mm256_andnot_si256(occupied, landings), one);
    for _ in 0..3 {
        reached = _mm256_or_si256(reached, _mm256_and_si256(open, shift(reached, steps)));
        open = _mm256_and_si256(open, shift(open, steps));
        steps = _mm256_add_epi64(steps, steps);
    }
    _mm256_and_si256(landings, shift(reached, one))
}
