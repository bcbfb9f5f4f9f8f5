//! What the primitives say.

use droveway::draw::{Drawing, Tag};
use droveway::{
    AgentSettings, Crowd, CrowdSettings, Grid, Heuristic, Order, PathOptions, Pathfinder, Search,
    Shape, StepCosts,
};

use crate::map::{Map, map, open_grid, random_grid};

/// The cells under each pair of triangles, with their tag.
fn tagged_cells(drawing: &Drawing) -> Vec<([u32; 2], Tag)> {
    let mut cells = Vec::new();
    for triangle in drawing.triangles().iter().step_by(2) {
        let [first, _, past] = triangle.corners.map(|[x, y, _]| [x as u32, y as u32]);
        for y in first[1]..past[1] {
            cells.extend((first[0]..past[0]).map(|x| ([x, y], triangle.tag)));
        }
    }
    cells.sort_by_key(|&([x, y], _)| [y, x]);
    cells
}

fn astar(grid: &Grid, start: [f32; 2], goal: [f32; 2], heuristic: Heuristic) -> Pathfinder<Grid> {
    let options = PathOptions::default().with_search(Search::AStar).with_heuristic(heuristic);
    let mut finder = Pathfinder::new();
    finder.find(grid, start, goal, &options).unwrap();
    finder
}

#[test]
fn every_blocked_cell_is_drawn_exactly_once() {
    for seed in 0..200 {
        let grid = random_grid(&mut fastrand::Rng::with_seed(seed), [23, 17]);
        let mut drawing = Drawing::new();
        grid.draw(&mut drawing);
        let drawn = tagged_cells(&drawing).into_iter().filter(|it| it.1 == Tag::BlockedCell);
        let cells = (0..).map_while(|index| grid.cell_of(index));
        assert!(drawn.map(|it| it.0).eq(cells.filter(|&cell| grid.is_blocked(cell))));
    }
}

#[test]
fn a_star_can_be_watched_step_by_step() {
    let Map { mut grid, start, goal } = map("S.G
                                             ..#");
    grid.set_step_costs(StepCosts::TenFourteen);
    let finder = astar(&grid, start, goal, Heuristic::Octile);
    let after = |steps| {
        let mut drawing = Drawing::new();
        finder.draw_search(&grid, steps, &mut drawing);
        let cells = tagged_cells(&drawing).into_iter().map(|(cell, tag)| match tag {
            Tag::SearchOpen { g, h, .. } => format!("{cell:?} open {g}+{h}"),
            Tag::SearchClosed { g, h, .. } => format!("{cell:?} closed {g}+{h}"),
            _ => unreachable!(),
        });
        (cells.collect::<Vec<_>>().join(", "), drawing.lines().len())
    };
    assert_eq!(finder.search_steps(), 3);
    assert_eq!(after(0), ("[0, 0] open 0+20".into(), 0));
    let lower_row = "[0, 1] open 10+24, [1, 1] open 14+14";
    assert_eq!(after(1), (format!("[0, 0] closed 0+20, [1, 0] open 10+10, {lower_row}"), 3));
    let upper_row = "[0, 0] closed 0+20, [1, 0] closed 10+10, [2, 0] closed 20+0";
    assert_eq!(after(u32::MAX), (format!("{upper_row}, {lower_row}"), 4));
}

#[test]
fn the_straight_line_never_overestimates_ten_fourteen_costs() {
    let mut grid = open_grid([101, 101]);
    grid.set_step_costs(StepCosts::TenFourteen);
    let mut drawing = Drawing::new();
    astar(&grid, [0.0, 0.0], [100.0, 100.0], Heuristic::Euclidean).draw_search(
        &grid,
        0,
        &mut drawing,
    );
    assert!(matches!(drawing.triangles()[0].tag, Tag::SearchOpen { h: 1400.0, .. }));
}

#[test]
fn ties_go_to_the_lower_h_and_weaker_heuristics_expand_more() {
    let grid = open_grid([40, 40]);
    let steps = |heuristic| astar(&grid, [0.0, 0.0], [30.0, 12.0], heuristic).search_steps();
    assert_eq!(steps(Heuristic::Octile), 31);
    assert!(
        31 < steps(Heuristic::Euclidean) && steps(Heuristic::Euclidean) < steps(Heuristic::None)
    );
}

#[test]
fn obstacles_paths_and_agents_are_drawn_where_they_are() {
    let Map { mut grid, start, goal } = map("S..G\n....");
    grid.add_obstacle(&Shape::circle([2.5, 1.5], 0.25)).unwrap();
    let mut drawing = Drawing::new();
    grid.draw(&mut drawing);
    let rim: Vec<_> = drawing.lines().iter().filter(|line| line.tag == Tag::Obstacle).collect();
    assert!(rim.len() > 8 && rim[0].ends[0] == rim[rim.len() - 1].ends[1]);
    assert!(
        rim.iter().all(|it| ((it.ends[0][0] - 2.5).hypot(it.ends[0][1] - 1.5) - 0.25).abs() < 1e-5)
    );

    drawing.clear();
    let path = Pathfinder::new().find(&grid, start, goal, &PathOptions::default()).unwrap();
    path.draw(&grid, &mut drawing);
    assert_eq!(tagged_cells(&drawing), [0, 1, 2, 3].map(|x| ([x, 0], Tag::PathCell)));

    drawing.clear();
    let mut crowd = Crowd::new(&CrowdSettings::default());
    let id = crowd.add(&grid, start, &AgentSettings::click_to_move()).unwrap();
    crowd.order(id, Order::go_to(goal)).unwrap();
    crowd.step(&grid, 0.5, &mut Vec::new()).unwrap();
    crowd.draw(&mut drawing);
    let points: Vec<_> = drawing.points().iter().map(|it| (it.tag, it.at[0], it.radius)).collect();
    assert_eq!(points, [(Tag::Goal, 3.5, 0.0), (Tag::Agent, 2.0, 0.5)]);
    let lines: Vec<_> =
        drawing.lines().iter().map(|it| (it.tag, it.ends.map(|end| end[0]))).collect();
    assert_eq!(lines, [(Tag::Path, [2.0, 3.5]), (Tag::Facing, [2.0, 2.5])]);
}
