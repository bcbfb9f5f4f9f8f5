//! Single numbers, compared and rounded alike on every platform.

/// The lesser of two numbers. Unlike `f32::min` it treats signed zeros alike on every platform,
/// and is one instruction.
#[inline]
pub(crate) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater of two numbers, as [`least`].
#[inline]
pub(crate) fn most<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The nearest whole number to a value that fits an `i32`, with ties to even.
///
/// The sum has no bits left for a fraction. Plain x86-64 has no instruction that rounds, and this is
/// several times faster than the call that stands in for one.
#[inline]
pub(crate) fn round(value: f64) -> i32 {
    (value + 1.5 * (1_u64 << 52) as f64).to_bits() as i32
}

/// The greatest whole number that is not above a value that fits an `i32`.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let nearest = round(value);
    nearest - i32::from(f64::from(nearest) > value)
}

/// The decimal number that an `f32` was most likely written as: 0.1, not 0.100000001490.
///
/// Cell edges are worked out from these and then rounded, so with cells of 0.1 the point 0.9 lies
/// exactly on the edge of cell 9, as its author expects.
pub(crate) fn as_written(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::from(value))
}
