//! Places on a level at which to start an agent or a search.

use std::collections::BTreeMap;

use droveway::{Grid, NavMesh, PathOptions, Pathfinder};
use glam::Vec3;

/// A sample of the open cells.
pub fn open_cells(grid: &Grid) -> Vec<Vec3> {
    let [columns, rows] = grid.size_in_cells();
    let stride = (columns.max(rows) / 100).max(1) as usize;
    let cells =
        (0..rows).step_by(stride).flat_map(|y| (0..columns).step_by(stride).map(move |x| [x, y]));
    let centres = cells.filter(|&it| !grid.is_blocked(it)).filter_map(|it| grid.centre_of(it));
    centres.map(|[x, y]| Vec3::new(x, y, 0.0)).collect()
}

/// Near the middle of the part of a grid in which most of its open cells seem to be.
pub fn middle_cell(grid: &Grid) -> Option<Vec3> {
    let open = open_cells(grid);
    let seeds = open.iter().step_by(open.len() / 16 + 1);
    central(&seeds.map(|&it| joined_to(it, grid, &open)).max_by_key(Vec::len)?)
}

/// Those of some points that a path leads to.
pub fn joined_to(from: Vec3, grid: &Grid, points: &[Vec3]) -> Vec<Vec3> {
    let (mut finder, options) = (Pathfinder::new(), PathOptions::default());
    let is_joined = |to: &Vec3| {
        finder.connected(grid, from.truncate(), to.truncate(), &options).is_ok_and(|it| it)
    };
    points.iter().copied().filter(is_joined).collect()
}

/// Near the middle of the largest island.
pub fn middle_floor(mesh: &NavMesh) -> Option<Vec3> {
    let mut sizes = BTreeMap::<u32, f32>::new();
    mesh.polygons(0).for_each(|it| *sizes.entry(it.island()).or_default() += it.size());
    let (island, _) = sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let centres = mesh.polygons(0).filter(|it| it.island() == island);
    let centres =
        centres.map(|it| it.corners().map(Vec3::from).sum::<Vec3>() / it.corners().count() as f32);
    central(&centres.collect::<Vec<_>>())
}

fn central(points: &[Vec3]) -> Option<Vec3> {
    let mean = points.iter().sum::<Vec3>() / points.len() as f32;
    points.iter().copied().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))
}
