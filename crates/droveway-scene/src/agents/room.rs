//! The places that are taken, so that no two agents start in one, or are sent to one.

use std::collections::HashMap;

use crate::map::Spatial;

/// Where an agent stands, with its radius and height.
pub(super) type Stand = (Spatial, [f32; 2]);

pub(super) struct Room {
    /// No two stands that are further apart than this can clash.
    pub(super) reach: f64,
    spacing: f64,
    /// Only looked up, so its order never shows.
    cells: HashMap<[i64; 2], Vec<Stand>>,
}

impl Room {
    /// For radii up to `widest`, and centres at least `spacing` apart.
    pub(super) fn new(widest: f32, spacing: f64) -> Self {
        Self { reach: spacing.max(2.0 * f64::from(widest)), spacing, cells: HashMap::new() }
    }

    fn cell(&self, [x, _, z]: Spatial) -> [i64; 2] {
        [x, z].map(|it| i64::from((f64::from(it) / self.reach).floor() as i32))
    }

    pub(super) fn take(&mut self, stand: Stand) {
        self.cells.entry(self.cell(stand.0)).or_default().push(stand);
    }

    pub(super) fn is_free(&self, (at, [radius, height]): Stand) -> bool {
        let clashes = |&(other, [its_radius, its_height]): &Stand| {
            let [x, y, z] = [0, 1, 2].map(|i| f64::from(other[i]) - f64::from(at[i]));
            let least = self.spacing.max((radius + its_radius).into());
            x * x + z * z < least * least && y < height.into() && -y < its_height.into()
        };
        let [x, z] = self.cell(at);
        let around = (0..9).filter_map(|it| self.cells.get(&[x + it % 3 - 1, z + it / 3 - 1]));
        !around.flatten().any(clashes)
    }
}
