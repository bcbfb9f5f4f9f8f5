//! Random levels, and random volumes to put in them.

use droveway::{Added, BakeSettings, Body, Level, MeshEdit, NavMesh, Object, Volume};
use fastrand::Rng;

use crate::checks::flat::{Flat, distance, to_polygon};
use crate::levels::{ground, level};

const SIDE: f32 = 20.0;

/// Draws numbers that are often whole halves, so that things line up with each other and with cells.
fn measure(random: &mut Rng, aligned: bool, low: f32, high: f32) -> f32 {
    let value = low + random.f32() * (high - low);
    if aligned { (value * 2.0).ceil() / 2.0 } else { value }
}

fn angle(random: &mut Rng, aligned: bool) -> f32 {
    if aligned {
        let askew = random.choice([0.0, 0.0, 0.0, 0.5]).unwrap() * (random.f32() - 0.5);
        f32::from(random.choice([0_u16, 0, 45, 90, 180, 270]).unwrap()) + askew
    } else {
        random.f32() * 360.0
    }
}

/// A box, wall, deck, pillar, ramp or flight of stairs, on one of three storeys.
pub fn random_object(random: &mut Rng) -> Object {
    let (aligned, kind, degrees) = (random.bool(), random.u8(0..9), random.bool());
    let (degrees, floor) =
        (angle(random, aligned || degrees), random.choice([0.0, 0.0, 0.0, 3.0, 3.0, 6.0]).unwrap());
    let (steps, tilt) = (random.u32(4..16), random.f32() * 1.2);
    let mut any = |low, high| measure(random, aligned, low, high);
    let (x, z) = (any(-SIDE, SIDE) / 2.0, any(-SIDE, SIDE) / 2.0);
    let (size, height) = ([any(1.5, 5.0), 3.0, any(2.5, 9.0)], any(0.1, 4.0));
    let (object, y) = match kind {
        0 | 1 => (Object::cuboid([any(0.2, 5.0), height, any(0.2, 5.0)]), floor + height / 2.0),
        2 => (Object::cuboid([0.05, 3.0, any(2.0, 12.0)]), floor + 1.5),
        3 | 4 => (Object::cuboid([any(3.0, 14.0), 0.25, any(3.0, 14.0)]), floor + 2.875),
        5 => (Object::cylinder(any(0.1, 2.0), height), floor + height / 2.0),
        6 => (Object::ramp(size), floor + 1.5),
        7 => (Object::stairs(size, steps), floor + 1.5),
        _ => (
            Object::cuboid([size[0], 0.3, size[2]]).with_transform(tilted(tilt)),
            floor + height / 2.0,
        ),
    };
    object.turned(degrees).at([x, y, z]).with_area(random.choice([0, 0, 0, 1, 2]).unwrap())
}

fn tilted(radians: f32) -> [[f32; 4]; 4] {
    let (sin, cos) = radians.sin_cos();
    [[1.0, 0.0, 0.0, 0.0], [0.0, cos, -sin, 0.0], [0.0, sin, cos, 0.0], [0.0, 0.0, 0.0, 1.0]]
}

/// A pile on ground that is wider than it, so that some floor is always left.
pub fn random_pile(random: &mut Rng) -> Level {
    level(
        [ground(SIDE + 8.0)]
            .into_iter()
            .chain((0..random.u8(1..30)).map(|_| random_object(random))),
    )
}

pub fn random_settings(random: &mut Rng) -> BakeSettings {
    let cell_size = random.choice([0.125, 0.2, 0.25, 0.25, 0.3]).unwrap();
    let bodies = (0..random.choice([1, 1, 2]).unwrap()).map(|_| {
        let [height, climb] =
            random.choice([[2.0, 0.75], [1.8, 0.5], [2.0, 0.9], [1.0, 0.4]]).unwrap();
        let radius = cell_size * random.choice([2.0, 2.0, 2.4, 3.0, 4.0]).unwrap();
        let slope = random.choice([30.0, 45.0, 45.0, 55.0]).unwrap();
        Body::default().with_radius(radius).with_height(height).with_climb(climb).with_slope(slope)
    });
    BakeSettings::default()
        .with_bodies(bodies.collect())
        .with_cell_size(cell_size)
        .with_tile_size(random.choice([16, 17, 32, 50, 64, 128, 240]).unwrap())
        .with_smallest_region(0.0)
}

pub fn random_mesh(random: &mut Rng) -> NavMesh {
    NavMesh::bake(&random_pile(random), &random_settings(random)).unwrap()
}

/// An obstacle or an area volume, whose shape the tests know too.
#[derive(Clone, Debug)]
pub struct Solid {
    pub volume: Volume,
    pub area: Option<u8>,
    pub heights: [f32; 2],
    /// The outline from above, or the centre of a cylinder.
    corners: Vec<Flat>,
    radius: f64,
}

impl Solid {
    pub fn random(random: &mut Rng) -> Self {
        let (aligned, kind) = (random.bool(), random.u8(0..4));
        let (degrees, area) = (angle(random, aligned), random.bool().then(|| random.u8(0..5)));
        let floor = random.choice([-0.5, 0.0, 0.0, 1.5, 3.0, 6.0]).unwrap();
        let mut any = |low, high| measure(random, aligned, low, high);
        let (x, z, size) =
            (any(-10.0, 10.0), any(-10.0, 10.0), [any(0.01, 5.0), any(1.0, 4.0), any(0.01, 5.0)]);
        let (centre, heights) = ([x, floor + size[1] / 2.0, z], [floor, floor + size[1]]);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let corner = |[u, v]: [f32; 2]| {
            [x + u * size[0] * cos + v * size[2] * sin, z + v * size[2] * cos - u * size[0] * sin]
        };
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
        let (volume, corners, radius) = match kind {
            0 => (Volume::cylinder(centre, size[0] / 2.0, size[1]), &[[x, z]][..], size[0] / 2.0),
            1 => (Volume::prism(corners[..3].to_vec(), heights[0], heights[1]), &corners[..3], 0.0),
            _ => (Volume::cuboid(centre, size, degrees), &corners[..], 0.0),
        };
        let corners = corners.iter().map(|corner| corner.map(f64::from)).collect();
        Self { volume, area, heights, corners, radius: radius.into() }
    }

    /// Some solids, a few of which are in the very same place as another.
    pub fn several(random: &mut Rng) -> Vec<Self> {
        let mut solids: Vec<Self> = (0..random.u8(1..25)).map(|_| Self::random(random)).collect();
        for _ in 0..random.u8(0..3) {
            let twin = random.choice(&solids).unwrap().clone();
            solids.push(Self { area: random.bool().then_some(3), ..twin });
        }
        solids
    }

    /// From above; negative inside.
    pub fn distance(&self, at: Flat) -> f64 {
        match self.corners[..] {
            [centre] => distance(at, centre) - self.radius,
            _ => to_polygon(at, &self.corners),
        }
    }

    pub fn edit(&self) -> MeshEdit {
        match self.area {
            Some(area) => MeshEdit::add_area_volume(&self.volume, area),
            None => MeshEdit::add_obstacle(&self.volume),
        }
    }
}

pub fn carve(mesh: &mut NavMesh, solids: &[Solid]) -> Added {
    mesh.apply(&solids.iter().map(Solid::edit).collect::<Vec<_>>()).unwrap()
}
