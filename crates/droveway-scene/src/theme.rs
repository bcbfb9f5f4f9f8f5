//! The colours of the program's pictures and of the playground: open cells white, blocked red, path cells black
//! and the path green, in soft tones.

#![allow(missing_docs, reason = "a colour's name says what it is for")]

use droveway::draw::Voxel;

/// Red, green and blue, as 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    /// A blend with this share of another.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|it| it.0.to_be_bytes().map(f32::from));
        Self(u32::from_be_bytes(
            [0, 1, 2, 3].map(|i| (from[i] + share * (to[i] - from[i])).round() as u8),
        ))
    }
}

pub const PAPER: Colour = Colour(0xf5f3ef);
pub const INK: Colour = Colour(0x23272e);
pub const FAINT_INK: Colour = Colour(0x666d78);
pub const BORDER: Colour = Colour(0xb9b6af);
pub const WHITE: Colour = Colour(0xffffff);

pub const OPEN: Colour = WHITE;
pub const BLOCKED: Colour = Colour(0xeeb0a8);
pub const CELL_EDGE: Colour = Colour(0xe9e6e3);
pub const OBSTACLE: Colour = Colour(0xc0574d);
/// For the areas of a grid. None is like a blocked cell.
const TERRAIN: [Colour; 8] = [
    Colour(0xdcc9a3),
    Colour(0xb4dcec),
    Colour(0xc6e2b3),
    Colour(0xd3d5da),
    Colour(0xd9cbf2),
    Colour(0xf1efa6),
    Colour(0xaee0d2),
    Colour(0xbcc4ee),
];

pub const SEARCH_OPEN: Colour = Colour(0xfbe6a2);
pub const SEARCH_CLOSED: Colour = Colour(0xcfe1f6);
pub const SEARCH_PARENT: Colour = Colour(0x7d8ca3);

pub const PATH_CELL: Colour = Colour(0x353a43);
pub const PATH: Colour = Colour(0x2fb872);
pub const START: Colour = Colour(0x3579d8);
pub const GOAL: Colour = Colour(0xf09a1a);

/// For the agents of each table of a scene. None is like a path or a goal.
pub const GROUPS: [Colour; 8] = [
    START,
    Colour(0xdc4437),
    Colour(0x8c4fd1),
    Colour(0xe0b400),
    Colour(0x109c9c),
    Colour(0xe060a8),
    Colour(0x8a5a36),
    Colour(0x4c5666),
];
pub const SKIN: Colour = Colour(0xf0c090);
pub const HAIR: Colour = Colour(0x40302a);
pub const MOVING_OBSTACLE: Colour = Colour(0x9a8878);
pub const BLOCK: Colour = Colour(0xe8a15c);
pub const REFUSED: Colour = Colour(0x9c2a20);

pub const CLAY: Colour = Colour(0xf1ede6);
/// What white is in the deepest shade.
pub const SHADOW: Colour = Colour(0x666a78);
pub const CREASE: Colour = Colour(0x4a4e59);
pub const CUT: Colour = Colour(0x6b4f45);
pub const MESH: Colour = Colour(0x8fcbf5);
pub const PORTAL: Colour = Colour(0x4f7fa6);
pub const WALL: Colour = Colour(0x27527a);
pub const LINK: Colour = Colour(0x9440c4);
pub const UNUSABLE: Colour = Colour(0x8a8f99);
pub const PATH_EDGE: Colour = Colour(0x14482e);
pub const GOAL_ISLAND: Colour = Colour(0xffc46b);
/// For areas, islands and sheets. None is like the path, the mesh or the goal's island.
pub const SERIES: [Colour; 8] = [
    Colour(0xf29bb5),
    Colour(0xb8a2f2),
    Colour(0xdbe070),
    Colour(0x6fd6c9),
    Colour(0xc9a384),
    Colour(0xf0806e),
    Colour(0x8092e0),
    Colour(0xdc86dc),
];

pub const STEEP: Colour = Colour(0xc9a384);
pub const LOW_CEILING: Colour = Colour(0xb8a2f2);
pub const LEDGE: Colour = Colour(0xf0806e);
pub const NEAR_WALL: Colour = Colour(0xf7dd72);
pub const INSIDE_SOLID: Colour = Colour(0x70778a);
pub const SMALL_ISLAND: Colour = Colour(0xb3202c);

/// What a stage of a bake can make of a voxel, with its colour and its name.
pub const VOXELS: [(Voxel, Colour, &str); 7] = [
    (Voxel::Floor, MESH, "floor"),
    (Voxel::Steep, STEEP, "too steep, or unwalkable"),
    (Voxel::LowCeiling, LOW_CEILING, "low ceiling"),
    (Voxel::Ledge, LEDGE, "ledge"),
    (Voxel::NearWall, NEAR_WALL, "within the radius of an edge"),
    (Voxel::InsideSolid, INSIDE_SOLID, "inside a solid"),
    (Voxel::SmallIsland, SMALL_ISLAND, "small island"),
];

pub const SKY: Colour = Colour(0xf2f7fc);
/// For the boids of each flock. None is like a force, or a predator.
pub const FLOCKS: [Colour; 4] =
    [Colour(0x1d2b45), Colour(0x9a4d12), Colour(0x0b6e6e), Colour(0x7a2d86)];
pub const FLOCK_BOUNDS: Colour = Colour(0xb4c0cf);
pub const COLLIDER: Colour = Colour(0xd9cdb8);
pub const PREDATOR: Colour = Colour(0xc22f25);
pub const PERCEPTION: Colour = Colour(0xf5c242);
pub const NEIGHBOUR: Colour = Colour(0xb07d10);
pub const SEPARATION: Colour = Colour(0xe0357f);
pub const ALIGNMENT: Colour = START;
pub const COHESION: Colour = Colour(0x1c9e58);

/// The trail of an agent of this colour.
pub fn trail(agent: Colour) -> Colour {
    agent.toward(WHITE, 0.5)
}

/// The cells of an area of a grid. Each round of the colours is darker than the last.
pub fn terrain(area: u8) -> Colour {
    area.checked_sub(1).map_or(OPEN, |index| {
        TERRAIN[usize::from(index % 8)].toward(INK, 0.14 * f32::from(index / 8))
    })
}

/// The polygons of an area of a mesh, faded toward white by a share.
pub fn of_area(area: u8, fade: f32) -> Colour {
    let full = area.checked_sub(1).map_or(MESH, |index| SERIES[usize::from(index) % SERIES.len()]);
    full.toward(WHITE, fade)
}
