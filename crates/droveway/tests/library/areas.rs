//! Areas, radii, flow fields and prepared tables, case by case.

use droveway::draw::{Drawing, Tag};
use droveway::internal::prepare_for_all;
use droveway::{
    ErrorKind, FlowField, Grid, GridEdit, Moves, Path, PathOptions, PathStatus, Pathfinder, Reason,
    Shape,
};

use crate::map::{
    Map, all_cells, centre, map, open_grid, paint_randomly, random_cell, random_grid,
};
use crate::oracle::ALL_MOVES;

fn find(Map { grid, start, goal }: &Map, options: &PathOptions) -> Path<Grid> {
    Pathfinder::new().find(grid, *start, *goal, options).unwrap()
}

fn plain() -> PathOptions {
    PathOptions::default()
}

#[test]
fn a_road_that_costs_a_quarter_is_worth_a_detour() {
    let mut map = map("S........G
                       ..........
                       1111111111");
    map.grid.set_moves(Moves::Four);
    let path = find(&map, &plain().with_area_cost(1, 0.25));
    assert_eq!(path.points(), [map.start, [0.5, 2.5], [9.5, 2.5], map.goal]);
    assert_eq!((path.length(), path.cost()), (Some(13.0), Some(5.5)));
}

#[test]
fn a_masked_area_is_a_wall_to_that_query_only() {
    let map = map("S.1.G");
    assert_eq!(find(&map, &plain()).length(), Some(4.0));
    let barred = find(&map, &plain().with_area_mask(!2).with_partial(true));
    assert_eq!((barred.reason(), barred.length()), (Some(Reason::Disconnected), Some(1.0)));
}

#[test]
fn a_wide_body_takes_the_wide_door_and_keeps_clear_of_the_posts() {
    let mut map = map(".........
                       .S.......
                       .........
                       #.###...#
                       .........
                       .G.......
                       .........");
    assert_eq!(find(&map, &plain().with_radius(0.5)).length(), Some(4.0));
    let wide = plain().with_radius(1.0);
    assert_eq!(find(&map, &wide).points(), [map.start, [6.5, 1.5], [6.5, 5.5], map.goal]);
    map.grid.set_blocked([7, 3], true).unwrap();
    assert_eq!(find(&map, &wide).reason(), Some(Reason::Disconnected));
    assert_eq!(find(&map, &plain().with_radius(1e30)).reason(), Some(Reason::StartBlocked));
}

#[test]
fn a_radius_that_fits_exactly_fits_at_any_cell_size() {
    let grid = Grid::covering([0.0; 2], [0.3, 0.3], 0.1).unwrap();
    assert!(grid.fits([1, 1], 0.15) && !grid.fits([1, 1], 0.151) && !grid.fits([0, 1], 0.15));
}

#[test]
fn a_wall_between_two_queries_is_seen_by_tables_and_flow_fields() {
    let mut map = map("S...G
                       .....");
    let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
    for (blocked, cost) in [(false, 4.0), (true, 2.0 + 8.0_f32.sqrt()), (false, 4.0)] {
        map.grid.set_blocked([2, 0], blocked).unwrap();
        assert!(!field.is_current(&map.grid) && map.grid.prepared_bytes().is_none());
        assert_eq!(find(&map, &plain()).cost(), Some(cost));
        finder.flow_field_into(&map.grid, [map.goal], &plain(), &mut field).unwrap();
        assert_eq!(field.cost([0, 0]), Some(cost));
        map.grid.prepare().unwrap();
        assert_eq!(find(&map, &plain()).cost(), Some(cost));
    }
}

#[test]
fn too_many_kinds_of_query_are_refused_before_any_is_prepared() {
    let mut grid = map(".1#\n..2").grid;
    let kinds: Vec<_> = (1..=9_u8).map(|it| plain().with_area_cost(1, it.into())).collect();
    let error = prepare_for_all(&mut grid, &kinds).unwrap_err();
    assert_eq!((error.kind(), grid.prepared_bytes()), (ErrorKind::TooLarge, None));
    prepare_for_all(&mut grid, &[&kinds[..8], &kinds[..8]].concat()).unwrap();
    assert_eq!(grid.prepared_bytes(), Some(8 * 6 * 48));
    grid.prepare_for(&kinds[3]).unwrap();
    assert!(grid.prepare_for(&kinds[8]).unwrap_err().to_string().contains("at most 8 kinds"));
}

#[test]
fn tables_are_state_and_outlast_an_edit_that_changes_nothing() {
    let mut grid = map(".1#\n..2").grid;
    let unprepared = grid.state_hash();
    for options in [plain(), plain().with_area_cost(1, 3.0), plain().with_area_cost(9, 5.0)] {
        grid.prepare_for(&options).unwrap();
    }
    grid.apply(&[GridEdit::set_blocked([2, 0], true), GridEdit::set_area([1, 0], 1)]).unwrap();
    assert_eq!(grid.prepared_bytes(), Some(2 * 6 * 48));
    assert_ne!(grid.state_hash(), unprepared);

    let copy = Grid::from_bytes(&grid.to_bytes()).unwrap();
    assert_eq!(
        (copy.state_hash(), copy.prepared_bytes()),
        (grid.state_hash(), grid.prepared_bytes())
    );
    assert!(all_cells(&grid).all(|cell| copy.area(cell) == grid.area(cell)));
    grid.set_area([0, 0], 4).unwrap();
    grid.set_area([0, 0], 0).unwrap();
    assert_eq!(grid.state_hash(), unprepared);
}

#[test]
fn a_flow_field_surrounds_a_chest_only_if_asked() {
    let Map { grid, goal, .. } = map("..g..");
    let costs = |options| {
        let field = Pathfinder::new().flow_field(&grid, [goal], &options).unwrap();
        field.cells().map(|it| it.1).collect::<Vec<_>>()
    };
    assert_eq!(costs(plain()), []);
    assert_eq!(costs(plain().with_partial(true)), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_unit_that_blocks_its_own_cell_has_moves_up_to_exactly_its_budget() {
    let Map { grid, start, .. } = map("....s1..");
    let options = plain().with_area_cost(0, 0.1).with_area_cost(1, 0.25);
    let field = Pathfinder::new().within_budget(&grid, start, 0.3, &options).unwrap();
    assert_eq!(field.cells().map(|it| it.0[0]).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    assert_eq!([3, 4, 5, 6].map(|x| field.next([x, 0])), [Some([4, 0]), None, Some([4, 0]), None]);
    let outside = Pathfinder::new().within_budget(&grid, [-1.0, 0.5], 9.0, &options).unwrap();
    assert_eq!(outside.cells().count(), 0);
}

#[test]
fn with_no_goal_in_reach_a_partial_path_nears_the_nearest() {
    let Map { grid, start, .. } = map(".###.S....#.");
    let (goals, mut path) = ([[0.5, 0.5], [11.5, 0.5]], Path::new());
    let found = Pathfinder::new().find_nearest_into(
        &grid,
        start,
        goals,
        &plain().with_partial(true),
        &mut path,
    );
    assert_eq!(
        (found.unwrap(), path.status(), path.length()),
        (None, PathStatus::Partial, Some(4.0))
    );
}

#[test]
fn areas_and_flow_fields_are_drawn() {
    let (grid, mut drawing) = (map("11.\n112").grid, Drawing::new());
    grid.draw(&mut drawing);
    let areas = drawing.triangles().iter().filter_map(|it| match it.tag {
        Tag::AreaCell { area, .. } => Some(area),
        _ => None,
    });
    assert_eq!(areas.collect::<Vec<_>>(), [1, 1, 2, 2]);
    Pathfinder::new().flow_field(&grid, [[0.5, 0.5]], &plain()).unwrap().draw(&mut drawing);
    assert_eq!(drawing.lines().iter().filter(|it| matches!(it.tag, Tag::Flow { .. })).count(), 6);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut grid, mut finder, at) = (open_grid([4, 4]), Pathfinder::new(), [1.0, 1.0]);
    let (before, none) = (grid.state_hash(), [[0.0; 2]; 0]);
    let errors = [
        (grid.set_area([0, 0], 32).err(), "the area"),
        (grid.set_area([4, 0], 1).err(), "[4, 0]"),
        (grid.fill_area(&Shape::circle(at, 1.0), 200).err(), "200"),
        (grid.prepare_for(&plain().with_area_cost(3, 0.0)).err(), "cost of area 3"),
        (finder.find(&grid, at, at, &plain().with_area_cost(7, 1e6)).err(), "cost of area 7"),
        (finder.find(&grid, at, at, &plain().with_radius(f32::NAN)).err(), "the radius"),
        (finder.flow_field(&grid, [[f32::NAN, 0.0]], &plain()).err(), "a goal"),
        (finder.within_budget(&grid, at, -1.0, &plain()).err(), "the budget"),
        (finder.find_nearest_into(&grid, at, none, &plain(), &mut Path::new()).err(), "goals"),
    ];
    for (error, words) in errors {
        assert!(
            error.as_ref().is_some_and(|it| it.to_string().contains(words)),
            "{error:?}: {words}"
        );
    }
    assert_eq!(grid.state_hash(), before);
    assert_eq!(open_grid([6000, 4000]).prepare().unwrap_err().kind(), ErrorKind::TooLarge);
}

/// A flood's counts are reset after every few of these.
#[test]
fn the_extremes_of_cost_overflow_nothing_on_a_large_grid() {
    let mut grid = open_grid([600, 600]);
    grid.set_area([0, 0], 1).unwrap();
    let options = plain().with_area_cost(0, 65_536.0).with_area_cost(1, 1.0 / 256.0);
    let mut finder = Pathfinder::new();
    for x in 10..20_u8 {
        let path = finder.find(&grid, [5.5, 0.5], [f32::from(x), 0.5], &options).unwrap();
        assert_eq!(path.cost(), Some(65_536.0 * f32::from(x - 5)));
    }
}

#[test]
fn a_unit_that_follows_directions_arrives_under_every_rule_and_enters_no_wall() {
    let random = &mut fastrand::Rng::with_seed(1);
    for moves in ALL_MOVES.repeat(40) {
        let mut grid = random_grid(random, [14, 14]);
        paint_randomly(random, &mut grid);
        grid.set_moves(moves);
        let (goal, options) = (random_cell(random, [14, 14]), plain().with_area_cost(1, 6.0));
        let field = Pathfinder::new().flow_field(&grid, [centre(goal)], &options).unwrap();
        for (cell, _) in field.cells() {
            let start = cell.map(|it| it as f32 + 0.99 * random.f32());
            let step = |at: &[f32; 2]| {
                field.direction(*at).map(|way| [0, 1].map(|it| at[it] + 0.05 * way[it]))
            };
            let cells: Vec<_> = std::iter::successors(Some(start), step)
                .take(9999)
                .map(|at| grid.cell_at(at).unwrap())
                .collect();
            assert!(
                cells.last() == Some(&goal) && !cells.iter().any(|&it| grid.is_blocked(it)),
                "{moves:?} from {start:?}"
            );
        }
    }
}

#[test]
fn a_unit_that_was_pushed_too_near_a_wall_is_led_back() {
    let field = Pathfinder::new()
        .flow_field(&open_grid([9, 9]), [[4.5, 4.5]], &plain().with_radius(0.6))
        .unwrap();
    assert_eq!((field.cost([0, 4]), field.direction([0.9, 4.5])), (None, Some([1.0, 0.0])));
}

#[test]
fn points_are_connected_only_for_a_body_that_can_pass() {
    let mut grid = Grid::covering([0.0; 2], [11.0, 7.0], 1.0).unwrap();
    (0..7).filter(|&row| row != 3).for_each(|row| grid.set_blocked([5, row], true).unwrap());
    grid.set_area([5, 3], 1).unwrap();
    let (mut finder, from, to) = (Pathfinder::new(), [2.5, 3.5], [8.5, 3.5]);
    for (options, passes) in
        [(plain(), true), (plain().with_radius(0.9), false), (plain().with_area_mask(1), false)]
    {
        assert_eq!(finder.connected(&grid, from, to, &options).unwrap(), passes);
        let (path, index) = finder.find_nearest(&grid, from, [[99.0; 2], to], &options).unwrap();
        assert_eq!((path.length(), index), (passes.then_some(6.0), passes.then_some(1)));
    }
}

#[test]
fn a_flow_field_leaves_no_steps_of_an_earlier_search() {
    let (grid, mut finder) = (Grid::covering([0.0; 2], [5.0; 2], 1.0).unwrap(), Pathfinder::new());
    finder.find(&grid, [0.5; 2], [4.5; 2], &plain().with_search(droveway::Search::AStar)).unwrap();
    assert!(finder.search_steps() > 0);
    finder.flow_field(&grid, [[0.5; 2]], &plain()).unwrap();
    assert_eq!(finder.search_steps(), 0);
}
