//! Maps written as text: `#` is blocked, `S` and `G` are the start and the goal, and `s` and `g` are
//! the same on blocked cells. A digit is an area.

use droveway::{Grid, Shape};

pub struct Map {
    pub grid: Grid,
    pub start: [f32; 2],
    pub goal: [f32; 2],
}

pub fn map(text: &str) -> Map {
    let rows: Vec<&str> = text.lines().map(str::trim).collect();
    let size = [rows[0].len() as u32, rows.len() as u32];
    let symbols = rows.concat();
    let blocked: Vec<bool> = symbols.chars().map(|symbol| "#sg".contains(symbol)).collect();
    let mut grid = Grid::from_cells([0.0; 2], size, 1.0, &blocked).unwrap();
    for (index, symbol) in symbols.chars().enumerate() {
        let area = symbol.to_digit(10).unwrap_or(0) as u8;
        grid.set_area(grid.cell_of(index).unwrap(), area).unwrap();
    }
    let find = |marks: [char; 2]| centre(grid.cell_of(symbols.find(marks).unwrap_or(0)).unwrap());
    Map { start: find(['S', 's']), goal: find(['G', 'g']), grid }
}

/// The grid's cells as `#` and `.`.
pub fn text(grid: &Grid) -> String {
    let [columns, rows] = grid.size_in_cells();
    let row = |y| (0..columns).map(|x| if grid.is_blocked([x, y]) { '#' } else { '.' }).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("\n")
}

#[track_caller]
pub fn check_cells(grid: &Grid, expected: &str) {
    let (found, expected) = (text(grid), text(&map(expected).grid));
    assert!(found == expected, "found\n{found}\nexpected\n{expected}");
}

/// On a grid of unit cells at the origin.
pub fn centre(cell: [u32; 2]) -> [f32; 2] {
    cell.map(|index| index as f32 + 0.5)
}

pub fn open_grid([columns, rows]: [u32; 2]) -> Grid {
    Grid::covering([0.0; 2], [columns as f32, rows as f32], 1.0).unwrap()
}

/// Noise, and on top of it some boxes, which make long sight lines and large detours.
pub fn random_grid(random: &mut fastrand::Rng, size: [u32; 2]) -> Grid {
    let noise = random.choice([0.0, 0.005, 0.03, 0.1, 0.25, 0.4, 0.55]).unwrap();
    let mut blocked: Vec<bool> = (0..size[0] * size[1]).map(|_| random.f32() < noise).collect();
    for _ in 0..random.u32(0..12) {
        let [x, y] = random_cell(random, size);
        let [mut width, mut height] = random_cell(random, size);
        *random.choice([&mut width, &mut height]).unwrap() = random.u32(0..3);
        let solid = random.u8(0..4) > 0;
        for row in y..size[1].min(y + height + 1) {
            for column in x..size[0].min(x + width + 1) {
                blocked[(row * size[0] + column) as usize] = solid;
            }
        }
    }
    Grid::from_cells([0.0; 2], size, 1.0, &blocked).unwrap()
}

pub fn random_cell(random: &mut fastrand::Rng, size: [u32; 2]) -> [u32; 2] {
    size.map(|count| random.u32(..count))
}

pub fn all_cells(grid: &Grid) -> impl Iterator<Item = [u32; 2]> {
    (0..).map_while(|index| grid.cell_of(index))
}

/// Gives some discs and some single cells an area from 0 to 3.
pub fn paint_randomly(random: &mut fastrand::Rng, grid: &mut Grid) {
    let size = grid.size_in_cells();
    for _ in 0..random.u32(1..6) {
        let disc = Shape::circle(
            centre(random_cell(random, size)),
            0.4 + random.f32() * size[0] as f32 / 3.0,
        );
        grid.fill_area(&disc, random.u8(0..4)).unwrap();
    }
    for _ in 0..random.choice([0, 0, 3, size[0] * size[1] / 4]).unwrap() {
        grid.set_area(random_cell(random, size), random.u8(0..4)).unwrap();
    }
}

pub fn connected(grid: &Grid, from: [f32; 2], to: [f32; 2]) -> bool {
    droveway::Pathfinder::new().connected(grid, from, to, &Default::default()).unwrap()
}
