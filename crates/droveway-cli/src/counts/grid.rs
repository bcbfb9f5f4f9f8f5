//! What a 2D level holds.

use std::collections::BTreeMap;

use droveway::Grid;
use droveway_import::GridLevel;
use indicatif::HumanCount;
use serde::Serialize;

use super::Counts;
use crate::terminal::listed;

#[derive(Serialize)]
pub struct GridCounts<'a> {
    columns: u32,
    rows: u32,
    cells: u64,
    open: u64,
    blocked: u64,
    origin: [f32; 2],
    cell_size: f32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    areas: Vec<Area<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    levels: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    layers: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_by: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    points: BTreeMap<&'a str, [f32; 2]>,
}

#[derive(Serialize)]
struct Area<'a> {
    area: usize,
    name: Option<&'a String>,
    cost: f32,
    cells: u64,
}

/// How many open cells each area has.
pub fn cells_by_area(grid: &Grid) -> [u64; 32] {
    let ([columns, rows], mut counts) = (grid.size_in_cells(), [0; 32]);
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
    for area in cells.filter(|&cell| !grid.is_blocked(cell)).filter_map(|cell| grid.area(cell)) {
        counts[usize::from(area)] += 1;
    }
    counts
}

impl<'a> GridCounts<'a> {
    pub fn new(level: &'a GridLevel) -> Self {
        let ([columns, rows], by_area) = (level.grid.size_in_cells(), cells_by_area(&level.grid));
        let (cells, open) = (u64::from(columns) * u64::from(rows), by_area.iter().sum());
        let areas = (1..by_area.len()).map(|area| Area {
            area,
            name: level.area_names.get(area - 1),
            cost: level.area_costs[area],
            cells: by_area[area],
        });
        Self {
            columns,
            rows,
            cells,
            open,
            blocked: cells - open,
            origin: level.grid.origin(),
            cell_size: level.grid.cell_size(),
            areas: areas.filter(|it| it.cells > 0 || it.name.is_some()).collect(),
            level: level.name.as_deref(),
            levels: &level.levels,
            layers: &level.layers,
            blocked_by: level.blocked_by.as_deref(),
            points: level.points.iter().map(|(name, at)| (name.as_str(), *at)).collect(),
        }
    }
}

impl Counts for GridCounts<'_> {
    fn headline(&self) -> String {
        let level = self.level.map(|name| format!(", from the level {name:?}")).unwrap_or_default();
        format!("a grid of {} × {} cells{level}", self.columns, self.rows)
    }

    fn details(&self) -> Vec<String> {
        let share = |count| {
            format!("{} ({:.1}%)", HumanCount(count), 100.0 * count as f64 / self.cells as f64)
        };
        let by = self.blocked_by.map(|walls| format!(", by {walls}")).unwrap_or_default();
        let mut lines = vec![
            format!("open     {}", share(self.open)),
            format!("blocked  {}{by}", share(self.blocked)),
        ];
        for Area { area, name, cost, cells } in &self.areas {
            let name = name.map(|name| format!(", {name:?}")).unwrap_or_default();
            lines.push(format!("area {area:<3} {}{name}, at cost {cost}", share(*cells)));
        }
        let Self { origin: [x, y], cell_size, .. } = *self;
        if (self.origin, cell_size) != ([0.0; 2], 1.0) {
            lines.push(format!("cells    {cell_size} wide, from {x},{y}"));
        }
        let quoted = |names: &[String]| names.iter().map(|name| format!("{name:?}")).collect();
        let points = self.points.iter().map(|(name, [x, y])| format!("{name:?} at {x:.2},{y:.2}"));
        let lists: [(_, Vec<_>); 3] = [
            ("levels", quoted(self.levels)),
            ("layers", quoted(self.layers)),
            ("points", points.collect()),
        ];
        for (label, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            lines.push(format!("{label}   {}", listed(names.into_iter())));
        }
        lines
    }
}
