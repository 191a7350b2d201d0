//! Seeded random numbers that are the same on every platform.

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64. It is written out here because tables are filled from it while compiling.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The sequence for this seed.
    pub const fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// A sequence that differs from run to run, where the platform has a source of chance.
    pub fn by_chance() -> Random {
        #[cfg(all(feature = "std", not(target_family = "wasm")))]
        return Random(core::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()));
        #[cfg(not(all(feature = "std", not(target_family = "wasm"))))]
        Random(0)
    }

    /// The `n`th number of the sequence for seed 0, counted from 1, without those before it.
    #[inline]
    pub const fn nth(n: u64) -> u64 {
        Random(n.wrapping_sub(1).wrapping_mul(STEP)).bits()
    }

    /// The next 64 bits.
    #[inline]
    pub const fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// A number less than `bound`, or 0 if that is 0.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.bits() as u128 * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub const fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// One of the items, if there are any.
    #[inline]
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_those_published_for_splitmix64() {
        let mut random = Random::new(0);
        assert_eq!([random.bits(), random.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
        assert_eq!(Random::nth(3), random.bits());
    }
}
