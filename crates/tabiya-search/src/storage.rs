//! Room for the tables and trees of a search.

use alloc::vec::Vec;

/// An empty list with room for so many MiB, or for as much of that as there is memory for.
pub(crate) fn reserved<T>(mib: usize) -> Vec<T> {
    // Trees point to their nodes with 32 bits.
    let mut len = (mib.saturating_mul(1 << 20) / size_of::<T>()).clamp(2, 1 << 31);
    let mut items = Vec::new();
    while items.try_reserve_exact(len).is_err() && len > 2 {
        len /= 2;
    }
    items
}

/// As [`reserved`], and full.
pub(crate) fn filled<T>(mib: usize, item: impl FnMut() -> T) -> Vec<T> {
    let mut items = reserved(mib);
    tabiya_internal::memory::prefer_huge_pages(items.spare_capacity_mut());
    items.resize_with(items.capacity().max(1), item);
    items
}

/// Where a key belongs in a table of `len` places. It mixes the key first, so that a board's own bits will
/// do as one.
#[inline(always)]
pub(crate) fn place_of(key: u64, len: usize) -> usize {
    let mixed = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(mixed) * len as u128) >> 64) as usize
}
