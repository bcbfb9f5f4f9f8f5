//! Debug drawing.

use droveway::draw::{Drawing, Tag};

use crate::boundary::{DwStatus, Locked, call, destroy};
use crate::values::DwVec3;

/// A list of primitives, to which every `_draw` call appends.
pub struct DwDrawing(pub(crate) Locked<Drawing>);

/// What a primitive stands for.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwTag {
    /// Triangles under a whole grid.
    Floor,
    /// Triangles over blocked cells.
    BlockedCell,
    /// Triangles over open cells whose area is not 0.
    AreaCell,
    /// Lines between cells.
    CellEdge,
    /// Lines around an obstacle of a map.
    Obstacle,
    /// A line from a cell of a flow field toward the next.
    Flow,
    /// Triangles over the cells of a path.
    PathCell,
    /// Lines along a path, or along what is left of an agent's.
    Path,
    /// The point at which a path starts.
    Start,
    /// The point that a path or an agent was sent to.
    Goal,
    /// An agent, as a point with its radius.
    Agent,
    /// A line from an agent's centre to its rim.
    Facing,
    /// A moving obstacle, as a point with its radius.
    MovingObstacle,
    /// Triangles over a mesh.
    Walkable,
    /// Lines between two polygons.
    Portal,
    /// Lines where a mesh ends.
    Wall,
    /// Lines around a volume that marks an area.
    AreaVolume,
    /// A line from one end of a link to the other.
    Link,
    /// Three triangles for each boid.
    Boid,
    /// Lines around the space that a flock keeps to.
    FlockBounds,
    /// The triangles of a flock's obstacle.
    Collider,
    /// A point that attracts boids, with its range.
    Target,
    /// A point that repels boids, with its range.
    Predator,
    /// The sphere that a boid sees in, as a point with its radius.
    Perception,
    /// Lines around the cone in which it sees nothing.
    BlindSpot,
    /// A line from it to a neighbour.
    Neighbour,
    /// A line along the force that keeps it apart from them.
    Separation,
    /// A line along the force that turns it their way.
    Alignment,
    /// A line along the force that draws it toward them.
    Cohesion,
}

mirrors!(DwTag = Tag:
    Floor, BlockedCell, AreaCell, CellEdge, Obstacle, Flow, PathCell, Path, Start, Goal, Agent, Facing,
    MovingObstacle, Walkable, Portal, Wall, AreaVolume, Link, Boid, FlockBounds, Collider, Target,
    Predator, Perception, BlindSpot, Neighbour, Separation, Alignment, Cohesion
);

/// A point, a line or a triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwPrimitive {
    pub tag: DwTag,
    /// 1, 2 or 3. The others are 0.
    pub corners: u32,
    pub a: DwVec3,
    pub b: DwVec3,
    pub c: DwVec3,
    /// Of a point. It is 0 for a marker that has no size.
    pub radius: f32,
    /// Of a cell, a polygon or a volume.
    pub area: u32,
    /// One that suits it over a game, as 0xRRGGBBAA in sRGB.
    pub colour: u32,
}

impl DwPrimitive {
    fn new(tag: Tag, corners: &[[f32; 3]], radius: f32) -> Self {
        let [a, b, c] =
            [0, 1, 2].map(|index| corners.get(index).copied().unwrap_or_default().into());
        let area = match tag {
            Tag::AreaCell { area, .. }
            | Tag::Walkable { area, .. }
            | Tag::AreaVolume { area, .. } => area.into(),
            _ => 0,
        };
        let colour = u32::from_be_bytes(tag.colour());
        Self { tag: tag.into(), corners: corners.len() as u32, a, b, c, radius, area, colour }
    }
}

/// Makes an empty drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_drawing_create(drawing: *mut *mut DwDrawing) -> DwStatus {
    call(|| out!(drawing).hand_over(DwDrawing(Locked::new(Drawing::new()))))
}

/// Gives its triangles, then its lines, and then its points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_drawing_primitives(
    drawing: *const DwDrawing,
    primitives: *mut DwPrimitive,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let drawing = shared!(drawing);
        let triangles =
            drawing.triangles().iter().map(|it| DwPrimitive::new(it.tag, &it.corners, 0.0));
        let lines = drawing.lines().iter().map(|it| DwPrimitive::new(it.tag, &it.ends, 0.0));
        let points =
            drawing.points().iter().map(|it| DwPrimitive::new(it.tag, &[it.at], it.radius));
        let all = triangles.len() + lines.len() + points.len();
        buffer!(primitives, capacity, count).fill(all, triangles.chain(lines).chain(points))
    })
}

/// Empties a drawing, and keeps its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_drawing_clear(drawing: *mut DwDrawing) -> DwStatus {
    call(|| {
        exclusive!(drawing).clear();
        Ok(())
    })
}

/// Frees a drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_drawing_destroy(drawing: *mut DwDrawing) {
    destroy(drawing);
}
