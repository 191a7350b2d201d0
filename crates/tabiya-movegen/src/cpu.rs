//! Chooses instructions at run time, so that a default build is as fast as a native one.

#![allow(unsafe_code)]

/// Runs `work` compiled for POPCNT, BMI and AVX2 where the processor has them, and as it is
/// elsewhere.
///
/// Only what is inlined into `work` gains, so mark the closure and its callees
/// `#[inline(always)]`. Call this once for a large unit of work.
#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
    {
        if has_avx2() {
            // SAFETY: the processor has every feature that `tuned` enables.
            unsafe { tuned(work) }
        } else {
            portable(work)
        }
    }
    #[cfg(not(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2"))))]
    work()
}

#[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
fn tuned<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Whether AVX2 and the bit instructions of its generation may be used.
///
/// Setting the environment variable `TABIYA_PORTABLE` makes this false, to test the portable path.
#[inline(always)]
pub fn has_avx2() -> bool {
    #[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
    {
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

        const UNKNOWN: u8 = 0;
        const ABSENT: u8 = 1;
        const PRESENT: u8 = 2;
        static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

        #[cold]
        fn detect() -> bool {
            let present = std::is_x86_feature_detected!("popcnt")
                && std::is_x86_feature_detected!("lzcnt")
                && std::is_x86_feature_detected!("bmi1")
                && std::is_x86_feature_detected!("bmi2")
                && std::is_x86_feature_detected!("avx2")
                && std::env::var_os("TABIYA_PORTABLE").is_none();
            ANSWER.store(if present { PRESENT } else { ABSENT }, Relaxed);
            present
        }

        let answer = ANSWER.load(Relaxed);
        answer == PRESENT || (answer == UNKNOWN && detect())
    }
    #[cfg(not(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2"))))]
    cfg!(all(target_arch = "x86_64", target_feature = "avx2"))
}

/// The name of the code path in use.
pub fn path_name() -> &'static str {
    if has_avx2() { "avx2" } else { "portable" }
}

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
