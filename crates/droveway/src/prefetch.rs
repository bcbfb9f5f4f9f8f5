//! Hints to the cache, which a large crowd or flock does not fit in. They change no result.

/// The bytes of a line of the cache, and the numbers that it holds.
const BYTES: usize = 64;
pub(crate) const LINE: usize = BYTES / size_of::<f32>();

/// Starts to load an item of each column, which may be past its end.
#[inline(always)]
pub(crate) fn prefetch<T, const N: usize>(columns: [&[T]; N], index: usize) {
    for column in columns {
        hint(column.as_ptr().wrapping_add(index).cast());
    }
}

/// The same for the first so many bytes of one item.
#[inline(always)]
pub(crate) fn prefetch_bytes<T>(items: &[T], index: usize, bytes: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<i8>();
    for line in 0..=bytes.div_ceil(BYTES) {
        hint(start.wrapping_add(bytes.min(line * BYTES)));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn load(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T1>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        load(sse2, address);
    }
}

/// Stable Rust has the instruction for no other processor.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn hint(_: *const i8) {}
