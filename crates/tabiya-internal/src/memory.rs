//! Hints about memory, and whether there is more of it.

#![allow(unsafe_code)]

/// Asks for the cache line of `value`, which will be read soon.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is part of x86-64, and a prefetch has no effect on the program's state.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast()) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks Linux to back a large table with huge pages, before it is first written. A random access
/// then seldom misses the page cache of the processor.
pub fn prefer_huge_pages<T>(memory: &mut [core::mem::MaybeUninit<T>]) {
    #[cfg(all(feature = "std", target_os = "linux", target_arch = "x86_64"))]
    {
        use core::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        const PAGE: usize = 4_096;

        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(PAGE);
        let len = size_of_val(memory).saturating_sub(skipped) / PAGE * PAGE;
        // SAFETY: the range lies inside `memory`, and this advice changes none of its contents. If
        // the kernel declines, nothing happens.
        unsafe { madvise(start.wrapping_add(skipped).cast(), len, MADV_HUGEPAGE) };
    }
    #[cfg(not(all(feature = "std", target_os = "linux", target_arch = "x86_64")))]
    let _ = memory;
}

/// Whether so many more bytes could be allocated now. Ask before work whose allocations cannot fail
/// gently.
#[cfg(feature = "alloc")]
pub fn has_room(bytes: usize) -> bool {
    let mut trial = alloc::vec::Vec::<u8>::new();
    let has_room = trial.try_reserve_exact(bytes).is_ok();
    // Or the compiler would leave the allocation out.
    core::hint::black_box(trial);
    has_room
}
