//! The `[grid]` table to a grid.

mod cells;
mod keys;
mod map;
mod shapes;
mod source;

use std::path::PathBuf;

use droveway::internal::check_preparable;
use droveway::{AgentSettings, Grid, GridEdit, Moves, ObstacleId, PathOptions, StepCosts};
use droveway_import::internal::expect_tables;
use droveway_import::{GridLevel, GridSettings};

pub use self::cells::Paint;
use self::keys::Costs;
pub(crate) use self::keys::{GridKeys, ObstacleKeys};
pub(crate) use self::map::furnish;
use crate::agents::with_area_costs;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{layer_mask, switched_on};
use crate::{Scene, World};

/// A scene's grid at the start of a run.
#[derive(Clone, Debug)]
pub struct SceneGrid {
    /// With the scene's rules, obstacles, areas and costs.
    pub level: GridLevel,
    /// The file that the scene names.
    pub file: Option<PathBuf>,
    obstacles: Vec<ObstacleId>,
}

/// The grid of a run. If it is to be prepared, one that is too large for that is refused unbuilt.
pub(crate) fn build_for_run(scene: &Scene, table: &Spanned<GridKeys>) -> Result<SceneGrid, Fault> {
    let Some(key) = switched_on(&table.get_ref().prepare) else {
        return build(scene, table, |_| {});
    };
    source::stated_cells(table.get_ref())
        .map_or(Ok(()), check_preparable)
        .map_err(Fault::blame(key))?;
    build(scene, table, expect_tables)
}

/// `adjust` has the last word on how the grid is read.
pub(crate) fn build(
    scene: &Scene,
    table: &Spanned<GridKeys>,
    adjust: impl FnOnce(&mut GridSettings),
) -> Result<SceneGrid, Fault> {
    let keys = table.get_ref();
    let mut settings = source::settings(keys)?;
    adjust(&mut settings);
    let (mut level, file) = source::load(scene, table, &settings)?;
    let GridLevel { grid, area_costs, .. } = &mut level;
    grid.set_moves(moves(keys)?);
    if let Some(Costs::TenFourteen) = keys.step_costs {
        grid.set_step_costs(StepCosts::TenFourteen);
    }
    if let Some(layers) = &keys.blocking_layers {
        grid.set_blocking_layers(layer_mask(layers)?);
    }
    let mut edits = Vec::new();
    for table in &keys.areas {
        let (shape, area) = shapes::area(grid, table)?;
        edits.push(GridEdit::fill_area(&shape, area));
    }
    cells::read(grid, &keys.cells, &mut edits)?;
    for table in &keys.obstacles {
        edits.push(GridEdit::add_obstacle(&shapes::obstacle(grid, table)?));
    }
    let obstacles = grid.apply(&edits).map_err(Fault::blame(table))?.obstacles;
    let from_file = AgentSettings::default().with_area_costs(*area_costs);
    *area_costs = with_area_costs(grid, from_file, &keys.area_costs)?.area_costs;
    Ok(SceneGrid { level, file, obstacles })
}

/// If the table asks for it, prepares the grid for each kind of agent on it.
pub(crate) fn prepare(world: &mut World<Grid>, table: &Spanned<GridKeys>) -> Result<(), Fault> {
    let Some(key) = switched_on(&table.get_ref().prepare) else { return Ok(()) };
    let of_agent = |settings: &AgentSettings| {
        PathOptions::default()
            .with_radius(settings.radius.unwrap_or(0.0))
            .with_any_angle(settings.any_angle)
            .with_area_costs(settings.area_costs)
            .with_area_mask(settings.area_mask)
    };
    let mut kinds: Vec<_> = world.members().map(|it| of_agent(it.agent.settings())).collect();
    kinds.dedup();
    droveway::internal::prepare_for_all(&mut world.map, &kinds).map_err(Fault::blame(key))
}

fn moves(keys: &GridKeys) -> Result<Moves, Fault> {
    let cut_corners = switched_on(&keys.cut_corners);
    match (keys.moves.as_ref().filter(|moves| *moves.get_ref() != 8), cut_corners) {
        (None, None) => Ok(Moves::Eight),
        (None, Some(_)) => Ok(Moves::EightCuttingCorners),
        (Some(moves), _) if *moves.get_ref() != 4 => {
            Err(Fault::of(moves, format!("`moves` is {}, but must be 4 or 8", moves.get_ref())))
        }
        (Some(_), None) => Ok(Moves::Four),
        (Some(_), Some(cut)) => Err(Fault::of(cut, "4-way moves have no corners to cut")),
    }
}
