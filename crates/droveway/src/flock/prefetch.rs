//! A hint to the cache. A large flock does not fit in that, and the memory would idle while the kernel works.

/// How many numbers of a column a line of the cache holds.
pub(super) const LINE: usize = 16;

/// Starts to load an item of each column, which may be past its end.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch<T, const N: usize>(columns: [&[T]; N], index: usize) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T1>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        for column in columns {
            hint(sse2, column.as_ptr().wrapping_add(index).cast());
        }
    }
}

/// Stable Rust has the instruction for no other processor.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn prefetch<T, const N: usize>(_: [&[T]; N], _: usize) {}
