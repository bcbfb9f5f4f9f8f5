//! Shapes, and batches of edits to a grid.

use droveway::{GridEdit, ObstacleId, Shape};

use crate::boundary::{DwStatus, Failure, Outcome, call, put, records};
use crate::map::DwMap;
use crate::threads::{DwThreads, on};
use crate::values::{DwCell, DwId, DwVec2, byte};

/// The form of a `DwShape`, and the fields that it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwShapeKind {
    /// `centre`, `size` and `degrees`.
    Rectangle,
    /// `centre` and `radius`.
    Circle,
    /// All within `radius` of the line between two `points`.
    Capsule,
    /// `points`, concave or convex, wound either way.
    Polygon,
    /// The convex hull of `points`.
    Hull,
}

choices!(DwShapeKind: Rectangle, Circle, Capsule, Polygon, Hull);

/// A flat shape, which covers every cell whose inside it overlaps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwShape {
    pub struct_size: u32,
    /// A `DwShapeKind`.
    pub kind: u32,
    pub centre: DwVec2,
    /// The full extents.
    pub size: DwVec2,
    /// From +X toward +Y.
    pub degrees: f32,
    pub radius: f32,
    pub points: *const DwVec2,
    pub point_count: usize,
    /// From 0 to 31.
    pub layer: u32,
    /// How far it may poke from a cell that it blocks into the next without blocking that. Under half a cell.
    pub tolerance: f32,
}

impl DwShape {
    unsafe fn read(shape: *const Self) -> Outcome<Shape> {
        let shape: Self = record!(shape);
        let points = || Outcome::Ok(list!(shape.points, shape.point_count));
        let form = match DwShapeKind::pick(shape.kind)? {
            DwShapeKind::Rectangle => Shape::rectangle(shape.centre, shape.size, shape.degrees),
            DwShapeKind::Circle => Shape::circle(shape.centre, shape.radius),
            DwShapeKind::Capsule => match *points()? {
                [from, to] => Shape::capsule(from, to, shape.radius),
                _ => return Err(Failure::invalid("a capsule needs two points")),
            },
            DwShapeKind::Polygon => Shape::polygon(points()?.iter().copied()),
            DwShapeKind::Hull => Shape::hull(points()?.iter().copied()),
        };
        Ok(form.with_layer(byte(shape.layer, "layer")?).with_tolerance(shape.tolerance))
    }
}

/// What a `DwGridEdit` does, and the fields that it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwGridEditKind {
    /// Blocks `cell` if `value` is not 0, or else takes that back.
    SetBlocked,
    /// Blocks the cells under `shape`, and gives an id.
    AddObstacle,
    /// Gives the obstacle `id` a new `shape`.
    SetObstacle,
    /// Removes the obstacle `id`.
    RemoveObstacle,
    /// Lets only the obstacles block whose layers have their bits in `value`.
    SetBlockingLayers,
    /// Gives `cell` the area `value`.
    SetArea,
    /// Gives the cells under `shape` the area `value`.
    FillArea,
}

choices!(DwGridEditKind: SetBlocked, AddObstacle, SetObstacle, RemoveObstacle, SetBlockingLayers, SetArea, FillArea);

/// One change to a grid.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwGridEdit {
    pub struct_size: u32,
    /// A `DwGridEditKind`.
    pub kind: u32,
    pub id: DwId,
    pub cell: DwCell,
    pub value: u32,
    pub shape: *const DwShape,
}

impl DwGridEdit {
    unsafe fn read(&self) -> Outcome<GridEdit> {
        let (id, shape) = (ObstacleId::from_bits(self.id), || DwShape::read(self.shape));
        Ok(match DwGridEditKind::pick(self.kind)? {
            DwGridEditKind::SetBlocked => GridEdit::set_blocked(self.cell, self.value != 0),
            DwGridEditKind::AddObstacle => GridEdit::add_obstacle(&shape()?),
            DwGridEditKind::SetObstacle => GridEdit::set_obstacle(id, &shape()?),
            DwGridEditKind::RemoveObstacle => GridEdit::remove_obstacle(id),
            DwGridEditKind::SetBlockingLayers => GridEdit::set_blocking_layers(self.value),
            DwGridEditKind::SetArea => GridEdit::set_area(self.cell, byte(self.value, "area")?),
            DwGridEditKind::FillArea => GridEdit::fill_area(&shape()?, byte(self.value, "area")?),
        })
    }
}

/// Makes all the edits in order, or none. `ids`, unless null, has a place for each: it gets what that added, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_apply(
    map: *mut DwMap,
    edits: *const DwGridEdit,
    count: usize,
    threads: *const DwThreads,
    ids: *mut DwId,
) -> DwStatus {
    call(|| {
        let given = records(edits, count, "edits")?;
        let edits = given.iter().map(|it| it.read()).collect::<Outcome<Vec<_>>>()?;
        let mut map = exclusive!(map);
        let grid = map.grid_mut()?;
        let mut added = on(threads, || grid.apply(&edits))?.obstacles.into_iter();
        for (index, edit) in given.iter().enumerate().filter(|_| !ids.is_null()) {
            let id =
                if edit.kind == DwGridEditKind::AddObstacle as u32 { added.next() } else { None };
            put(ids.add(index), id.map_or(0, ObstacleId::to_bits));
        }
        Ok(())
    })
}
