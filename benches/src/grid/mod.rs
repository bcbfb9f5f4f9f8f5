//! Grid paths and edits, on Moving AI maps.

mod any_angle;
mod contenders;
mod edits;
mod flow;
mod prepared;
mod queries;
mod table;
mod terrain;
mod visibility;

use anyhow::{Context, Result, ensure};
use droveway::{Grid, Moves};
use droveway_import::internal::{Query, load_queries};
use droveway_import::{GridSettings, load_grid};

use crate::Args;
use crate::measure::{Measure, take_all, wanted};

/// `--every` leaves no map fewer.
const FEWEST_QUERIES: usize = 50;

struct Level {
    name: String,
    grid: Grid,
    queries: Vec<Query>,
}

pub fn run(args: &Args) -> Result<()> {
    let levels = load(args)?;
    let all = [
        Measure::Speed,
        Measure::Edits,
        Measure::Prepared,
        Measure::Areas,
        Measure::Flow,
        Measure::AnyAngle,
    ];
    take_all(
        &wanted(args, if args.four_way { &all[..1] } else { &all })?,
        |measure| match measure {
            Measure::Speed => queries::report(&levels),
            Measure::Edits => edits::report(&levels),
            Measure::Prepared => prepared::report_plain(&levels),
            Measure::Areas => prepared::report_weighted(&levels, args.patch),
            Measure::Flow => flow::report(&levels, args.patch),
            _ => any_angle::report(&levels),
        },
    )
}

fn load(args @ Args { only, every, four_way, .. }: &Args) -> Result<Vec<Level>> {
    let folder = args.data("grids")?;
    let mut levels = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file.strip_suffix(".map").filter(|name| name.contains(only)) {
            let mut grid = load_grid(&path, &GridSettings::default())?;
            grid.set_moves(if *four_way { Moves::Four } else { Moves::Eight });
            let queries = load_queries(path.with_extension("map.scen"))?;
            let every = every.get().min(queries.len() / FEWEST_QUERIES).max(1);
            let queries: Vec<Query> = queries.into_iter().step_by(every).collect();
            ensure!(queries.len() >= crate::timing::ROUNDS, "too few queries are left for {name}");
            levels.push(Level { name: name.to_owned(), grid, queries });
        }
    }
    ensure!(!levels.is_empty(), "{} has no map to measure", folder.display());
    levels.sort_by_key(|level| level.name.to_lowercase());
    Ok(levels)
}

/// Whether each cell is blocked, row by row.
fn cells(grid: &Grid) -> Vec<bool> {
    (0..).map_while(|index| grid.cell_of(index)).map(|cell| grid.is_blocked(cell)).collect()
}
