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
    let even = !floor.beside.contains(&0)
        && rise(floor.beside.map(|index| field.floors[index as usize].top)) <= gauge.climb;
    !even && is_uneven_ledge(field, spans, gauge, column, floor)
}

/// The greatest difference straight across a cell, from the tops in the four ways around it. Those
/// at right angles do not count: a ramp that runs beside a kerb is no face.
#[inline]
fn rise([a, b, c, d]: [i32; 4]) -> i32 {
    (a - c).abs().max((b - d).abs())
}

fn is_uneven_ledge(
    field: &Field,
    spans: &Spans,
    gauge: &Gauge,
    column: usize,
    floor: &Floor,
) -> bool {
    let width = field.window.size.x as usize;
    let (mut tops, mut tilt) = ([floor.top; 4], floor.tilt);
    for (way, column) in
        [column + 1, column + width, column - 1, column - width].into_iter().enumerate()
    {
        let index = floor.beside[way];
        if index != 0 {
            let other = &field.floors[index as usize];
            (tops[way], tilt) = (other.top, tilt.max(other.tilt));
        } else if spans.around(column, floor.top + gauge.height)[0] < floor.top - gauge.climb {
            return true;
        }
    }
    // The treads of ordinary stairs are under two cells deep. Two such steps stay below the knee.
    let stairs = if floor.bare { gauge.height / 4 } else { 0 };
    rise(tops) > gauge.climb.max(stairs).max(4 * i32::from(tilt) + 3 * SLACK)
}
