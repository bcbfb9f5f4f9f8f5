//! The floors that nobody can stand on although they have headroom.

use super::floors::{Field, Floor};
use super::gauge::{Gauge, SLACK};
use super::spans::Spans;

/// Whether a floor is the brink of a drop, or a mere foothold on a face that is too high to climb.
///
/// A triangle makes a floor of every cell that it touches, so a floor really ends somewhere within
/// its last cell, and a leaning wall leaves a row of false steps.
#[inline]
pub(super) fn is_ledge(
    field: &Field,
    spans: &Spans,
    gauge: &Gauge,
    column: usize,
    floor: &Floor,
) -> bool {
    if !floor.beside.contains(&0) {
        let [a, b, c, d] = floor.beside.map(|index| field.floors[index as usize].top);
        if a.max(b).max(c.max(d)) - a.min(b).min(c.min(d)) <= gauge.climb {
            return false;
        }
    }
    is_uneven_ledge(field, spans, gauge, column, floor)
}

fn is_uneven_ledge(
    field: &Field,
    spans: &Spans,
    gauge: &Gauge,
    column: usize,
    floor: &Floor,
) -> bool {
    let width = field.window.size.x as usize;
    let (mut lowest, mut highest, mut tilt) = (floor.top, floor.top, floor.tilt);
    for (index, column) in
        floor.beside.into_iter().zip([column + 1, column + width, column - 1, column - width])
    {
        if index != 0 {
            let other = &field.floors[index as usize];
            (lowest, highest, tilt) =
                (lowest.min(other.top), highest.max(other.top), tilt.max(other.tilt));
        } else if spans.around(column, floor.top + gauge.height)[0] < floor.top - gauge.climb {
            return true;
        }
    }
    highest - lowest > gauge.climb.max(4 * i32::from(tilt) + 3 * SLACK)
}
