//! Every query of the Moving AI maps in `$DROVEWAY_DATA/grids`.

use std::f64::consts::SQRT_2;
use std::path::PathBuf;

use droveway::{Grid, Moves, Path, PathOptions, Pathfinder, Search};
use droveway_import::internal::{Query, load_queries};
use droveway_import::{GridSettings, load_grid};

/// The published lengths are rounded, some to two decimals.
const ROUNDING: f64 = 0.006;

fn levels() -> Vec<(PathBuf, Grid, Vec<Query>)> {
    let data = PathBuf::from(std::env::var_os("DROVEWAY_DATA").expect("DROVEWAY_DATA is not set"));
    let files = data.join("grids").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let level = |file: PathBuf| {
        let grid = load_grid(&file, &GridSettings::default()).unwrap();
        let queries = load_queries(file.with_extension("map.scen")).unwrap();
        assert!(!queries.is_empty());
        (file, grid, queries)
    };
    let levels: Vec<_> =
        files.filter(|it| it.extension().is_some_and(|it| it == "map")).map(level).collect();
    assert!(!levels.is_empty());
    levels
}

/// The length of a path's cells, after checking each step against the map's own text.
fn walked_length(rows: &[&str], path: &Path<Grid>, query: &Query) -> f64 {
    let open = |x: u32, y: u32| b".GS".contains(&rows[y as usize].as_bytes()[x as usize]);
    let cells: Vec<[u32; 2]> = path.cells().collect();
    let ends = [query.from, query.to].map(|point| point.map(|it| it as u32));
    assert_eq!([cells.first(), cells.last()], ends.each_ref().map(Some));
    let step = |step: &[[u32; 2]]| {
        let ([x, y], [to_x, to_y]) = (step[0], step[1]);
        assert!(open(to_x, to_y) && open(x, to_y) && open(to_x, y), "{step:?} of {query:?}");
        match [x.abs_diff(to_x), y.abs_diff(to_y)] {
            [0, 1] | [1, 0] => 1.0,
            [1, 1] => SQRT_2,
            _ => panic!("{step:?} of {query:?} is no step"),
        }
    };
    cells.windows(2).map(step).sum()
}

#[test]
#[ignore = "needs the Moving AI maps in $DROVEWAY_DATA"]
fn every_path_is_legal_and_has_the_published_length() {
    let (mut finder, mut path, mut count) = (Pathfinder::new(), Path::new(), 0);
    for (file, grid, queries) in levels() {
        let text = std::fs::read_to_string(&file).unwrap();
        let rows: Vec<&str> = text.lines().skip(4).collect();
        for query in &queries {
            finder
                .find_into(&grid, query.from, query.to, &PathOptions::default(), &mut path)
                .unwrap();
            for length in [walked_length(&rows, &path, query), path.length().unwrap().into()] {
                assert!(
                    (length - query.length.unwrap()).abs() <= ROUNDING,
                    "{length}: {file:?} {query:?}"
                );
            }
        }
        count += queries.len();
    }
    println!("{count} queries checked");
}

#[test]
#[ignore = "needs the Moving AI maps in $DROVEWAY_DATA"]
fn the_tuned_search_agrees_with_plain_a_star_under_every_rule_after_edits() {
    let (mut finder, tuned) = (Pathfinder::new(), PathOptions::default().with_partial(true));
    let plain = tuned.clone().with_search(Search::AStar);
    for (file, mut grid, queries) in levels() {
        let rules = [Moves::Eight, Moves::Four, Moves::Eight, Moves::EightCuttingCorners];
        for (query, &moves) in
            queries.iter().step_by(queries.len() / 40 + 1).zip(rules.iter().cycle())
        {
            grid.set_moves(moves);
            // Walls go where they matter: on the path that was the best.
            let before = finder.find(&grid, query.from, query.to, &tuned).unwrap();
            before
                .cells()
                .skip(3)
                .step_by(25)
                .for_each(|cell| grid.set_blocked(cell, true).unwrap());
            let [a, b] =
                [&tuned, &plain].map(|it| finder.find(&grid, query.from, query.to, it).unwrap());
            assert_eq!((a.status(), a.length()), (b.status(), b.length()), "{file:?} {query:?}");
        }
    }
}
