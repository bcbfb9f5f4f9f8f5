//! Random obstacles and area volumes, the same for both libraries.

use std::f32::consts::TAU;

use droveway::Volume;
use fastrand::Rng;

use super::Point;
use super::floors::Floors;
use super::levels::Level;
use super::soup::{between, distance, turn};

/// By area. None is below 1, where Detour's estimate would be too high.
pub const AREA_COSTS: [f32; 4] = [1.0, 2.0, 4.0, 8.0];
const OBSTACLE: i32 = -1;

/// A prism over four corners or, if the radius is above 0, the upright cylinder within them.
#[repr(C)]
pub struct Mark {
    corners: [Point; 4],
    pub centre: Point,
    radius: f32,
    bottom: f32,
    top: f32,
    pub area: i32,
}

impl Mark {
    fn cuboid(centre: Point, half: [f32; 2], angle: f32, [bottom, top]: [f32; 2]) -> Self {
        let (sin, cos) = angle.sin_cos();
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| {
            let [x, z] = [x * half[0], z * half[1]];
            [centre[0] + x * cos - z * sin, bottom, centre[2] + x * sin + z * cos]
        });
        Self { corners, centre, radius: 0.0, bottom, top, area: OBSTACLE }
    }

    pub fn volume(&self) -> Volume {
        let Self { corners, centre: [x, _, z], radius, bottom, top, .. } = *self;
        if radius > 0.0 {
            Volume::cylinder([x, bottom.midpoint(top), z], radius, top - bottom)
        } else {
            Volume::prism(corners.map(|[x, _, z]| [x, z]), bottom, top)
        }
    }

    /// Whether a point lies more than `depth` within the corners, seen from above.
    fn covers(&self, point: Point, depth: f32) -> bool {
        (0..4).all(|side| {
            let [from, to] = [self.corners[side], self.corners[(side + 1) % 4]];
            turn([from, to, point]) > f64::from(depth * distance(from, to))
        })
    }

    fn outer_radius(&self) -> f32 {
        distance(self.centre, self.corners[0])
    }
}

/// Turned boxes and cylinders in turn, standing on the floors. They are as high as the body, and
/// from a half to twice as wide.
pub fn obstacles(level: &Level, floors: &Floors, count: usize) -> Vec<Mark> {
    let mut random = Rng::with_seed(2);
    let obstacle = |index: usize| {
        let foot = floors.point(&mut random);
        let half = [(); 2].map(|()| level.settings.radius * (0.5 + 1.5 * random.f32()));
        let heights = [foot[1], foot[1] + level.settings.height];
        if index.is_multiple_of(2) {
            Mark::cuboid(foot, half, TAU * random.f32(), heights)
        } else {
            Mark { radius: half[0], ..Mark::cuboid(foot, [half[0]; 2], 0.0, heights) }
        }
    };
    (0..count).map(obstacle).collect()
}

/// Up to 20 turned boxes, each 5% to 15% of the level's width a side. They do not overlap, and go
/// through every storey, so that a point's area does not depend on its height.
pub fn areas(level: &Level, floors: &Floors) -> Vec<Mark> {
    let [low, high] = level.soup.bounds();
    let width = ((high[0] - low[0]) * (high[2] - low[2])).sqrt();
    let heights = [low[1] - level.settings.height, high[1] + level.settings.height];
    let (mut random, mut marks) = (Rng::with_seed(3), Vec::<Mark>::new());
    for _ in 0..1000 {
        let half = [(); 2].map(|()| width * (0.025 + 0.05 * random.f32()));
        let mark = Mark::cuboid(floors.point(&mut random), half, TAU * random.f32(), heights);
        let apart =
            |it: &Mark| distance(it.centre, mark.centre) > it.outer_radius() + mark.outer_radius();
        if marks.len() < 20 && marks.iter().all(apart) {
            let area = 1 + marks.len() % (AREA_COSTS.len() - 1);
            marks.push(Mark { area: area as i32, ..mark });
        }
    }
    marks
}

/// What a path costs among the true volumes, seen from above, summed over short steps. The `rim` of
/// each volume costs no extra.
pub fn cost(path: &[Point], areas: &[Mark], step: f32, rim: f32) -> f64 {
    let rate = |point: Point| {
        let area = areas.iter().find(|mark| mark.covers(point, rim)).map_or(0, |mark| mark.area);
        f64::from(AREA_COSTS[area as usize])
    };
    let leg_cost = |leg: &[Point]| {
        let length = distance(leg[0], leg[1]);
        let steps = (length / step).ceil().max(1.0);
        let middles =
            (0..steps as u32).map(|it| between(leg[0], leg[1], (it as f32 + 0.5) / steps));
        middles.map(rate).sum::<f64>() * f64::from(length / steps)
    };
    path.windows(2).map(leg_cost).sum()
}
