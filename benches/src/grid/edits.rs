//! What it costs to keep a grid editable: building, memory, and edits.

use std::time::Instant;

use anyhow::{Result, ensure};
use droveway::{Grid, PathOptions, Pathfinder, Shape};

use super::contenders::{Contender, Droveway};
use super::{Level, cells};
use crate::heap::counted;
use crate::timing::{Spread, seconds, shown};

const SAMPLES: usize = 20_000;
/// An edit counts as the quickest of this many repeats only in the worst case, where a single
/// timing would report the machine's interruptions instead.
const REPEATS: usize = 3;
const SIDE: u32 = 1024;

pub fn report(levels: &[Level]) -> Result<()> {
    println!(
        "\nBlocking or unblocking one cell, tables and labels included: {SAMPLES} random cells, there and back.\n"
    );
    println!("| Map | Build | Bytes a cell | Median edit | Of a mean query | Worst edit |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for level in levels {
        let mut ours = Droveway::new(&level.grid, PathOptions::default());
        let mut all = || seconds(|| level.queries.iter().for_each(|query| _ = ours.cost(query)));
        let mean_query = all().min(all()) / level.queries.len() as f64;
        let (mut grid, build, bytes) = build(level.grid.size_in_cells(), &cells(&level.grid))?;
        let (median, worst) = random_edits(&mut grid)?;
        let share = median / mean_query;
        let [build, median, worst] = [build, median, worst].map(shown);
        println!("| `{}` | {build} | {bytes:.2} | {median} | {share:.3} | {worst} |", level.name);
    }

    println!(
        "\nHard cases, on {SIDE} × {SIDE} cells. A door is the one gap in a wall between two halves.\n"
    );
    println!("| Case | Bytes a cell | Closing the door | Opening it |");
    println!("| --- | ---: | ---: | ---: |");
    type Pattern = fn(u32, u32) -> bool;
    let cases: [(&str, Pattern); 3] = [
        ("Open ground", |_, _| false),
        ("Corridors one cell wide", |x, y| y % 2 == 1 && x.abs_diff(SIDE / 2) > 1),
        ("Chequerboard", |x, y| (x + y) % 2 == 1 && x.abs_diff(SIDE / 2) > 1),
    ];
    for (name, pattern) in cases {
        let door = [SIDE / 2, SIDE / 2];
        let blocked = |[x, y]: [u32; 2]| if x == door[0] { y != door[1] } else { pattern(x, y) };
        let cells: Vec<bool> =
            (0..SIDE * SIDE).map(|index| blocked([index % SIDE, index / SIDE])).collect();
        let (mut grid, _, bytes) = build([SIDE; 2], &cells)?;
        let sides = [-1.0, 1.0].map(|side| [door[0] as f32 + side, door[1] as f32]);
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..200 {
            let close = turn % 2 == 0;
            times[turn % 2].push(edit(&mut grid, door, close)?);
            let is_open =
                Pathfinder::new().connected(&grid, sides[0], sides[1], &PathOptions::default())?;
            ensure!(is_open != close, "the labels missed the door");
        }
        let [close, open] = times.map(|times| shown(Spread::of(times).median));
        println!("| {name} | {bytes:.2} | {close} | {open} |");
    }
    report_shapes()
}

fn report_shapes() -> Result<()> {
    println!("\nA round obstacle in the middle of {SIDE} × {SIDE} open cells.\n");
    println!("| Radius in cells | Adding it | Removing it |");
    println!("| ---: | ---: | ---: |");
    let mut grid = Grid::covering([0.0; 2], [SIDE as f32; 2], 1.0)?;
    for radius in [4.0, 40.0, 400.0] {
        let shape = Shape::circle([SIDE as f32 / 2.0; 2], radius);
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..15 {
            let start = Instant::now();
            let id = grid.add_obstacle(&shape)?;
            let added = Instant::now();
            grid.remove_obstacle(id)?;
            times[1].push(added.elapsed().as_secs_f64());
            times[0].push((added - start).as_secs_f64());
        }
        let [add, remove] = times.map(|times| shown(Spread::of(times).median));
        println!("| {radius} | {add} | {remove} |");
    }
    Ok(())
}

/// A grid, the seconds that it takes to build, and the bytes that it holds for each cell.
fn build(size: [u32; 2], cells: &[bool]) -> Result<(Grid, f64, f64)> {
    let build = || Grid::from_cells([0.0; 2], size, 1.0, cells);
    let (grid, heap) = counted(build);
    let bytes = heap.kept + size_of::<Grid>();
    let time = Spread::of((0..REPEATS).map(|_| seconds(|| drop(build())))).median;
    Ok((grid?, time, bytes as f64 / cells.len() as f64))
}

/// The median and the worst seconds of an edit.
fn random_edits(grid: &mut Grid) -> Result<(f64, f64)> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut firsts, mut worst) = (Vec::new(), 0.0_f64);
    for _ in 0..SAMPLES {
        let cell = grid.size_in_cells().map(|count| random.u32(..count));
        let was = grid.is_blocked(cell);
        let mut quickest = [f64::INFINITY; 2];
        for turn in 0..2 * REPEATS {
            let time = edit(grid, cell, was == (turn % 2 == 1))?;
            quickest[turn % 2] = quickest[turn % 2].min(time);
            if turn < 2 {
                firsts.push(time);
            }
        }
        worst = worst.max(quickest[0]).max(quickest[1]);
    }
    Ok((Spread::of(firsts).median, worst))
}

fn edit(grid: &mut Grid, cell: [u32; 2], blocked: bool) -> Result<f64> {
    let mut result = Ok(());
    let time = seconds(|| result = grid.set_blocked(cell, blocked));
    Ok(result.map(|()| time)?)
}
