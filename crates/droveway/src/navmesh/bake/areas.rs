//! Gives the floors inside the settings' volumes their areas.

use super::floors::Field;
use super::window::cells_under;
use crate::geometry::{Spot, Volume, convex};
use crate::navmesh::layout::{Layout, SPOTS_PER_CELL, TICKS_PER_CELL};

/// `volumes` are sorted by area, so that the highest wins.
pub(super) fn mark_areas(field: &mut Field, layout: &Layout, volumes: &[&(Volume, u8)]) {
    let (window, cell) = (field.window, layout.spot * f64::from(SPOTS_PER_CELL));
    for (volume, area) in volumes {
        let [low, high] = cells_under(layout, volume.bounds()).map(|cell| cell - window.corner);
        let [low, high] = [low.most(Spot::default()), high.least(window.size.map(|it| it - 1))];
        if low.x > high.x || low.z > high.z {
            continue;
        }
        let footprint = volume.footprint(cell / 4.0);
        let [bottom, top] = volume.heights().map(|it| layout.ticks(it));
        // A volume that stands on a floor takes it in, however either was rounded.
        let heights = bottom - TICKS_PER_CELL..=top + TICKS_PER_CELL;
        for at in (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| Spot::new(x, z))) {
            let centre = (at + window.corner).wide().map(|it| (it + 0.5) * cell);
            if convex::holds(&footprint, centre) {
                let floors = field.of(window.column(at));
                let inside =
                    field.floors[floors].iter_mut().filter(|it| heights.contains(&it.height()));
                inside.for_each(|floor| floor.area = *area);
            }
        }
    }
}
