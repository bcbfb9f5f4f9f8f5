//! A mesh against the triangles that it was baked from.

use std::collections::HashMap;
use std::f64::consts::TAU;

use droveway::draw::{Drawing, Tag};
use droveway::{Level, NavMesh, PathOptions};
use fastrand::Rng;

use super::flat::{Flat, between, distance, edges, flat, to_polygon, turn};

type Point = [f64; 3];
type Triangle = [Point; 3];

/// The side of the squares that triangles are sorted into, in cells.
const SQUARE: f64 = 16.0;

pub struct Source {
    triangles: Vec<Triangle>,
    squares: HashMap<[i64; 2], Vec<usize>>,
    body: usize,
    cell: f64,
    cell_height: f64,
    radius: f64,
    height: f64,
    climb: f64,
    slope: f64,
}

/// How far a mesh went beyond what its body allows. Below 0, it had room to spare.
#[derive(Clone, Copy, Debug)]
pub struct Worst {
    /// Nearer to a wall than the radius, in cells.
    radius: f64,
    /// Nearer to a ceiling than the height, in cell heights.
    headroom: f64,
    /// Above or below all floor within 1.5 cells, in cell heights.
    floor: f64,
}

impl Worst {
    pub fn and(self, other: Self) -> Self {
        Self {
            radius: self.radius.max(other.radius),
            headroom: self.headroom.max(other.headroom),
            floor: self.floor.max(other.floor),
        }
    }
}

fn above([x, _, z]: Point) -> Flat {
    [x, z]
}

fn faces_up(triangle: &Triangle) -> bool {
    let [a, b, c] = triangle.map(above);
    turn(a, b, c) > 0.0
}

/// The height of a triangle's plane over a point.
fn plane(triangle: &Triangle, at: Flat) -> f64 {
    let [a, b, c] = triangle.map(above);
    let weights = [turn(b, c, at), turn(c, a, at), turn(a, b, at)];
    (0..3).map(|corner| weights[corner] * triangle[corner][1]).sum::<f64>() / turn(a, b, c)
}

fn gradient(triangle: &Triangle) -> f64 {
    let [x, y, z] = triangle[0];
    (plane(triangle, [x + 1.0, z]) - y).hypot(plane(triangle, [x, z + 1.0]) - y)
}

fn height_over(triangle: &Triangle, at: Flat) -> Option<f64> {
    let [a, b, c] = triangle.map(above);
    let area = turn(a, b, c);
    let inside =
        [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| turn(from, to, at) * area >= 0.0);
    (inside && area != 0.0).then(|| plane(triangle, at))
}

/// The part of a convex polygon in which one coordinate is within a range.
fn clip(mut corners: Vec<Point>, axis: usize, [low, high]: [f64; 2]) -> Vec<Point> {
    for (limit, sign) in [(low, 1.0), (high, -1.0)] {
        let depth = |point: Point| (point[axis] - limit) * sign;
        if corners.iter().any(|&corner| depth(corner) < 0.0) {
            let cut = |[a, b]: [Point; 2]| {
                let crossing = (depth(a) * depth(b) < 0.0)
                    .then(|| between(a, b, depth(a) / (depth(a) - depth(b))));
                [(depth(a) >= 0.0).then_some(a), crossing]
            };
            corners = edges(&corners).flat_map(cut).flatten().collect();
        }
    }
    corners
}

/// How near a triangle comes to an upright line between two heights.
fn to_column(triangle: &Triangle, at: Flat, heights: [f64; 2]) -> f64 {
    to_polygon(at, &clip(triangle.to_vec(), 1, heights).into_iter().map(above).collect::<Vec<_>>())
}

fn pierces([from, to]: [Point; 2], &[a, b, c]: &Triangle) -> bool {
    let volume = |origin: Point, others: [Point; 3]| {
        let [u, v, w] = others.map(|it| [0, 1, 2].map(|axis| it[axis] - origin[axis]));
        (0..3)
            .map(|i| u[i] * (v[(i + 1) % 3] * w[(i + 2) % 3] - v[(i + 2) % 3] * w[(i + 1) % 3]))
            .sum::<f64>()
    };
    let sides = [[a, b], [b, c], [c, a]].map(|[p, q]| volume(from, [to, p, q]));
    // A line in the plane of a triangle, or a triangle with no area, has only rounding errors here.
    let depths = [from, to].map(|end| volume(end, [a, b, c]));
    depths[0] * depths[1] < 0.0
        && (depths[0] - depths[1]).abs() > 1e-10
        && (sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0))
}

fn toward([x, z]: Flat, turns: f64, length: f64) -> Flat {
    [x + length * (TAU * turns).cos(), z + length * (TAU * turns).sin()]
}

fn within(triangle: Triangle, random: &mut Rng) -> Point {
    between(triangle[0], between(triangle[1], triangle[2], random.f64()), random.f64().sqrt())
}

/// Random points of a mesh: every other one on a wall, where it is nearest to what it must avoid.
pub fn random_points(mesh: &NavMesh, body: usize, random: &mut Rng, count: usize) -> Vec<[f32; 3]> {
    let mut drawing = Drawing::new();
    mesh.draw(body, &mut drawing);
    let walls: Vec<_> = drawing.lines().iter().filter(|line| line.tag == Tag::Wall).collect();
    let point = |index: usize| {
        let [a, b] = random.choice(&walls)?.ends.map(|end| end.map(f64::from));
        let triangle = random.choice(drawing.triangles())?.corners.map(|it| it.map(f64::from));
        let point =
            [a, within(triangle, random), between(a, b, random.f64()), within(triangle, random)];
        Some(point[index % 4].map(|it| it as f32))
    };
    (0..count).filter_map(point).collect()
}

impl Source {
    pub fn new(level: &Level, mesh: &NavMesh, body: usize) -> Self {
        let (mut drawing, size) = (Drawing::new(), &mesh.bodies()[body]);
        level.draw(&mut drawing);
        let mut source = Self {
            triangles: drawing
                .triangles()
                .iter()
                .map(|it| it.corners.map(|at| at.map(f64::from)))
                .collect(),
            squares: HashMap::new(),
            body,
            cell: mesh.cell_size().into(),
            cell_height: mesh.cell_height().into(),
            radius: size.radius.into(),
            height: size.height.into(),
            climb: size.climb.into(),
            slope: size.slope.into(),
        };
        for (index, triangle) in source.triangles.iter().enumerate() {
            let [low, high] = [f64::min, f64::max].map(|pick| {
                [0, 2]
                    .map(|axis| pick(triangle[0][axis], pick(triangle[1][axis], triangle[2][axis])))
            });
            squares(low, high, source.cell)
                .for_each(|it| source.squares.entry(it).or_default().push(index));
        }
        source
    }

    /// The triangles whose bounds come within `reach` of a point along both axes, and no others.
    fn near(&self, at: Flat, reach: f64) -> Vec<Triangle> {
        let (low, high) = (at.map(|it| it - reach), at.map(|it| it + reach));
        let overlaps = |&index: &usize| {
            let corners = self.triangles[index].map(above);
            (0..2).all(|axis| {
                corners.iter().any(|it| it[axis] >= low[axis])
                    && corners.iter().any(|it| it[axis] <= high[axis])
            })
        };
        let lists = squares(low, high, self.cell).filter_map(|square| self.squares.get(&square));
        let mut indices: Vec<usize> = lists.flatten().copied().filter(overlaps).collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| self.triangles[index]).collect()
    }

    /// The lowest and highest floor within `cells` of a point, a step or less from the given heights.
    fn floors(
        &self,
        near: &[Triangle],
        at: Flat,
        cells: f64,
        [low, high]: [f64; 2],
    ) -> Option<[f64; 2]> {
        let (step, reach) = (self.climb + self.cell_height, cells * self.cell);
        let [xs, zs] = at.map(|it| [it - reach, it + reach]);
        let part = |it: &Triangle| {
            clip(clip(clip(it.to_vec(), 1, [low - step, high + step]), 0, xs), 2, zs)
        };
        let heights = near.iter().filter(|it| faces_up(it)).flat_map(part).map(|it| [it[1]; 2]);
        heights.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
    }

    /// A point is at the height of the floor there, or of a step beside it. Gives those heights.
    fn check_height(&self, near: &[Triangle], point: Point) -> [f64; 2] {
        let floors = self.floors(near, above(point), 1.5, [point[1]; 2]);
        let [low, high] = floors.unwrap_or_else(|| panic!("{point:?} has no floor"));
        // What lies low on a floor is stepped on, even if it faces down.
        let turned: Vec<Triangle> = near.iter().map(|&[a, b, c]| [a, c, b]).collect();
        let litter = self.floors(&turned, above(point), 1.5, [point[1]; 2]);
        let high = litter.filter(|_| point[1] > high + self.cell_height).map_or(high, |it| it[1]);
        let level = (low - self.cell_height..=high + self.cell_height).contains(&point[1]);
        assert!(level, "{point:?} is off its floor, which is from {low} to {high} high");
        [low, high]
    }

    /// A body at a point of the mesh has floor under it, and no wall or ceiling in it.
    pub fn check_room(&self, point: [f32; 3]) -> Worst {
        let (at, clear) = (flat(point), self.radius - 1.5 * self.cell);
        let near = self.near(at, self.radius + 2.0 * self.cell);
        let own = self.check_height(&near, point.map(f64::from));
        // Voxels bridge cracks, so floor counts if it is within a cell, and the walk is a cell longer.
        let (mut all, steps) = (own, (self.radius / self.cell).ceil() as u32);
        for way in 0..12 {
            let mut heights = own;
            for step in 1..=steps {
                let length = (clear + self.cell) * f64::from(step) / f64::from(steps);
                let to = toward(at, f64::from(way) / 12.0, length);
                let found = self.floors(&near, to, 1.001, heights);
                heights = found
                    .unwrap_or_else(|| panic!("{point:?} is too near a drop or wall at {to:?}"));
                all = [all[0].min(heights[0]), all[1].max(heights[1])];
            }
        }
        let body = |[low, high]: [f64; 2]| {
            [high + self.climb + self.cell_height, low + self.height - self.cell_height]
        };
        for (heights, room) in [(body(own), 0.0), (body(all), clear)] {
            let inside = near.iter().find(|it| to_column(it, at, heights) < room);
            assert!(inside.is_none(), "a body at {point:?} is in {inside:?}");
        }
        let wall = near.iter().map(|it| to_column(it, at, body(all))).fold(f64::INFINITY, f64::min);
        let overhead = near.iter().filter_map(|it| height_over(it, at));
        let ceiling = overhead.filter(|&y| y > body(own)[0]).fold(f64::INFINITY, f64::min);
        let y = f64::from(point[1]);
        Worst {
            radius: (self.radius - wall) / self.cell,
            headroom: (own[0] + self.height - ceiling) / self.cell_height,
            floor: (own[0] - y).max(y - own[1]) / self.cell_height,
        }
    }

    /// A line that follows the ground passes through no wall or floor, and over no gap.
    pub fn check_line(&self, points: &[[f32; 3]]) {
        let raised = |[x, y, z]: Point| [x, y + self.climb.midpoint(self.height), z];
        for leg in points.array_windows::<2>() {
            let [from, to] = leg.map(|end| end.map(f64::from));
            let steps = (distance(above(from), above(to)) / self.cell).ceil().max(1.0);
            for step in 0..steps as u32 {
                let ends = [step, step + 1].map(|it| between(from, to, f64::from(it) / steps));
                let near = self.near(above(ends[0]), 1.5 * self.cell);
                self.check_height(&near, ends[0]);
                let wall = near.iter().find(|it| pierces(ends.map(raised), it));
                assert!(wall.is_none(), "the leg {leg:?} passes through {wall:?}");
            }
        }
    }

    /// Whether a triangle's plane is open floor for the radius and 2.5 cells more round a point.
    fn is_open(&self, floor: &Triangle, point: Point) -> bool {
        // Terrain is never quite a plane.
        let level = self.cell_height * 0.75;
        let spare = self.slope.to_radians().tan() - gradient(floor);
        let (at, reach) = (above(point), self.radius + 2.5 * self.cell);
        let flatten = |[x, y, z]: Point| [x, y - plane(floor, [x, z]), z];
        let near: Vec<Triangle> = self.near(at, reach).iter().map(|it| it.map(flatten)).collect();
        let room = self.height + self.cell_height + level + 3.0 * self.cell * gradient(floor);
        let covered = |at: Flat| {
            let mut gentle = near.iter().filter(|it| faces_up(it) && gradient(it) < spare);
            gentle.any(|it| height_over(it, at).is_some_and(|y| y.abs() < level))
        };
        let ring = |ring: u32| {
            (0..8 * ring).map(move |way| {
                toward(at, f64::from(way) / f64::from(8 * ring), reach * f64::from(ring) / 8.0)
            })
        };
        // Inside a solid there is an upper face overhead that no lower face answers.
        let overhead = near.iter().filter_map(|it| Some((height_over(it, at)?, faces_up(it))));
        let mut overhead: Vec<_> = overhead.filter(|it| it.0 > level).collect();
        overhead.sort_by(|a, b| b.0.total_cmp(&a.0));
        overhead
            .iter()
            .fold(0_u32, |depth, it| if it.1 { depth + 1 } else { depth.saturating_sub(1) })
            == 0
            && near.iter().all(|it| to_column(it, at, [level, room]) > reach)
            && (1..=8).flat_map(ring).all(covered)
    }

    /// Open floor is on the mesh, which must have kept its small islands. Tries points of random
    /// triangles and points just beyond walls, and gives how many of them were open floor.
    pub fn check_nothing_lost(&self, mesh: &NavMesh, random: &mut Rng, tries: usize) -> usize {
        let gentle =
            |it: &&Triangle| faces_up(it) && gradient(it).atan().to_degrees() < self.slope - 0.1;
        let floors: Vec<&Triangle> = self.triangles.iter().filter(gentle).collect();
        let mut points: Vec<(Triangle, Point)> = Vec::new();
        for point in random_points(mesh, self.body, random, tries) {
            let [x, z] = toward(flat(point), random.f64(), self.cell / 4.0);
            let near = self.near([x, z], 0.0);
            let under = near
                .iter()
                .filter(gentle)
                .filter_map(|it| Some((*it, [x, height_over(it, [x, z])?, z])));
            points.extend(under);
            points.extend(random.choice(&floors).map(|&&floor| (floor, within(floor, random))));
        }
        points.retain(|(floor, point)| self.is_open(floor, *point));
        for (floor, point) in &points {
            let found = mesh
                .nearest(point.map(|it| it as f32), &PathOptions::default().with_body(self.body));
            let found = found
                .unwrap()
                .unwrap_or_else(|| panic!("{point:?} is open floor, far from the mesh"));
            let (aside, off) =
                (distance(flat(found), above(*point)), f64::from(found[1]) - point[1]);
            assert!(aside < self.cell / 64.0, "{point:?} is open floor, but snaps to {found:?}");
            assert!(off.abs() <= self.cell_height, "{point:?} of {floor:?} snaps to {found:?}");
        }
        points.len()
    }
}

fn squares(low: Flat, high: Flat, cell: f64) -> impl Iterator<Item = [i64; 2]> {
    let [low, high] = [low, high].map(|at| at.map(|it| (it / (SQUARE * cell)).floor() as i64));
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |z| [x, z]))
}
