//! The integer arithmetic of the network. It is plain Rust over fixed-size runs, which the
//! compiler turns into AVX2, SSE2, NEON or WASM SIMD with the same results.
//!
//! The loops are plain on purpose: without link-time optimisation, `array::map` and `from_fn` may not
//! be inlined, and the search is then six times slower.

/// A hidden unit of 1.0.
pub const UNIT: i32 = 255;
/// An output weight of 1.0.
pub const OUTPUT_UNIT: i32 = 64;
/// The centipawns of an output of 1.0.
pub const CENTIPAWNS: i32 = 300;
/// With a bias and 64 pieces, a sum of such weights still fits 16 bits.
pub const MAX_INPUT_WEIGHT: i16 = i16::MAX / 65;
/// Times a hidden unit, such a weight still fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

/// The units in a block. The hidden layer is a whole number of blocks.
pub const BLOCK: usize = 32;

/// The relations reach only so many blocks, the mover's first. More would cost more time than they gain.
pub const RELATED_BLOCKS: usize = 4;

/// One cache line of units or weights.
pub(super) type Block = [i16; BLOCK];
type Related = [Block; RELATED_BLOCKS];

#[inline(always)]
pub(super) fn plus(mut sum: Block, other: &Block) -> Block {
    for unit in 0..BLOCK {
        sum[unit] = sum[unit].wrapping_add(other[unit]);
    }
    sum
}

#[inline(always)]
fn minus(mut sum: Block, other: &Block) -> Block {
    for unit in 0..BLOCK {
        sum[unit] = sum[unit].wrapping_sub(other[unit]);
    }
    sum
}

/// `new = old + added - removed`, in one pass.
#[inline(always)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    new: &mut [Block],
    old: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, (new, old)) in new.iter_mut().zip(old).enumerate() {
        let mut sum = *old;
        for row in added {
            sum = plus(sum, &row[index]);
        }
        for row in removed {
            sum = minus(sum, &row[index]);
        }
        *new = sum;
    }
}

/// `units` plus the listed rows.
#[inline(always)]
pub(super) fn with_rows(units: &Related, rows: &[Related], list: &[u16]) -> Related {
    let mut sums = [[0; BLOCK]; RELATED_BLOCKS];
    for &row in list {
        for (sum, weights) in sums.iter_mut().zip(&rows[usize::from(row)]) {
            *sum = plus(*sum, weights);
        }
    }
    for (sum, unit) in sums.as_flattened_mut().iter_mut().zip(units.as_flattened()) {
        *sum = sum.saturating_add(*unit);
    }
    sums
}

/// The sum of weight × unit², with each unit clipped to between 0 and [`UNIT`].
#[inline(always)]
pub(super) fn output(units: &[Block], weights: &[Block]) -> i64 {
    // So few products cannot overflow 32 bits.
    let (units, last_units) = units.as_flattened().as_chunks::<128>();
    let (weights, last_weights) = weights.as_flattened().as_chunks::<128>();
    let mut total = i64::from(partial_output(last_units, last_weights));
    for (units, weights) in units.iter().zip(weights) {
        total += i64::from(partial_output(units, weights));
    }
    total
}

/// For WASM the compiler does not find the instruction that multiplies and adds pairs.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn partial_output(units: &[i16], weights: &[i16]) -> i32 {
    use core::arch::wasm32::*;
    let vector = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let mut sums = i32x4_splat(0);
    for (units, weights) in units.as_chunks::<BLOCK>().0.iter().zip(weights.as_chunks::<BLOCK>().0)
    {
        for (units, weights) in units.as_chunks().0.iter().zip(weights.as_chunks().0) {
            let clipped =
                i16x8_min(i16x8_max(vector(units), i16x8_splat(0)), i16x8_splat(UNIT as i16));
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(vector(weights), clipped), clipped));
        }
    }
    let pairs = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(pairs).wrapping_add(i32x4_extract_lane::<1>(pairs))
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
fn partial_output(units: &[i16], weights: &[i16]) -> i32 {
    let mut sum = 0_i32;
    for (&unit, weight) in units.iter().zip(weights) {
        let clipped = unit.clamp(0, UNIT as i16);
        sum = sum.wrapping_add(i32::from(weight.wrapping_mul(clipped)) * i32::from(clipped));
    }
    sum
}
