//! Which stretches of two tiles' seams are one portal.

use crate::geometry::Spot;
use crate::navmesh::polygons::{Cutouts, Seam};

/// A stretch along which two seams lie on each other.
pub(super) struct Join {
    /// The one that faces +X or +Z, and the one that faces back.
    pub(super) seams: [Seam; 2],
    pub(super) range: [i32; 2],
}

/// The spot on a line across the `axis`, 0 for X and 1 for Z.
pub(super) fn on_line(axis: usize, line: i32, along: i32) -> Spot {
    if axis == 0 { Spot::new(line, along) } else { Spot::new(along, line) }
}

/// The joins from `low` to `high`, which is the next tile along the axis, or the same tile. Both tiles
/// get the same list, so a portal's place in it names it to both.
pub(super) fn joins(low: &Cutouts, high: &Cutouts, axis: usize) -> Vec<Join> {
    let layout = &low.tile.0.layout;
    let tolerance = f64::from(layout.same_floor(low.body)) / layout.tick;
    let height = |cutouts: &Cutouts, seam: &Seam, at: Spot| {
        cutouts.sheets()[seam.sheet as usize]
            .heights
            .at(at - layout.origin(cutouts.tile.0.position))
    };
    let (facing, mut joins) = (&high.seams[axis + 2], Vec::<Join>::new());
    for own in &low.seams[axis] {
        let on_same_line = &facing[facing.partition_point(|it| it.line < own.line)..];
        for other in
            on_same_line.iter().take_while(|it| it.line == own.line && it.range[0] < own.range[1])
        {
            let range = [own.range[0].max(other.range[0]), own.range[1].min(other.range[1])];
            if range[0] >= range[1] {
                continue;
            }
            let middle = on_line(axis, own.line, range[0].midpoint(range[1]));
            // Tiles from different levels may offer one stretch twice. It goes to the first.
            let taken = |join: &Join| {
                (join.seams[0] == *own || join.seams[1] == *other)
                    && join.range[0] < range[1]
                    && range[0] < join.range[1]
            };
            let mut earlier = joins.iter().rev().take_while(|join| join.seams[0].line == own.line);
            if (height(low, own, middle) - height(high, other, middle)).abs() <= tolerance
                && !earlier.any(taken)
            {
                joins.push(Join { seams: [*own, *other], range });
            }
        }
    }
    joins
}
