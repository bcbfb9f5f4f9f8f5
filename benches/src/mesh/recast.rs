//! Recast and Detour, through the driver in `benches/recast`.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use super::Point;
use super::contenders::{Contender, Pair, reach};
use super::floors::{Floors, Triangle};
use super::levels::{Level, SLOPE, Settings};
use super::marks::{AREA_COSTS, Mark};

#[repr(C)]
struct Input {
    vertices: *const Point,
    triangles: *const [u32; 3],
    vertex_count: i32,
    triangle_count: i32,
    cell_size: f32,
    cell_height: f32,
    radius: f32,
    height: f32,
    climb: f32,
    slope: f32,
    tile_size: i32,
    shift: [f32; 3],
}

pub type Handle = NonNull<c_void>;

unsafe extern "C" {
    fn recast_bake(input: &Input, marks: *const Mark, mark_count: usize) -> Option<Handle>;
    fn recast_free(mesh: Handle);
    fn recast_rebake(mesh: Handle, obstacle: &Mark, present: bool) -> bool;
    fn detour_open(mesh: Handle, area_costs: *const f32, area_count: usize) -> bool;
    fn detour_find(
        mesh: Handle,
        from: &Point,
        to: &Point,
        reach: &Point,
        corners: *mut Point,
        room: i32,
    ) -> i32;
    fn detour_near_wall(mesh: Handle, point: &Point, reach: &Point, distance: f32) -> bool;
    fn detour_bytes(mesh: Handle) -> usize;
    fn detour_triangles(mesh: Handle, triangles: *mut Triangle, room: usize) -> usize;
}

/// The cells along a side of Recast's tiles.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiles(pub u16);

impl Tiles {
    pub const SOLO: Self = Self(0);
    /// Those among which the best is sought for each measure.
    pub const CHOICES: [Self; 6] = [Self::SOLO, Self(32), Self(64), Self(96), Self(128), Self(256)];
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SOLO { f.write_str("solo") } else { self.0.fmt(f) }
    }
}

/// A mesh that Recast baked. It goes on reading the level's triangles.
pub struct Recast<'a> {
    handle: Handle,
    settings: Settings,
    level: PhantomData<&'a Level>,
}

impl<'a> Recast<'a> {
    pub fn bake(level: &'a Level, tiles: Tiles, marks: &[Mark]) -> Result<Self> {
        Self::bake_shifted(level, tiles, marks, [0.0; 3])
    }

    /// `shift` moves the voxels, by so many cells along each axis.
    pub fn bake_shifted(
        level: &'a Level,
        tiles: Tiles,
        marks: &[Mark],
        shift: [f32; 3],
    ) -> Result<Self> {
        let Level { name, soup, settings, .. } = level;
        let Settings { cell_size, cell_height, radius, height, climb } = *settings;
        let input = Input {
            vertices: soup.vertices.as_ptr(),
            triangles: soup.triangles.as_ptr(),
            vertex_count: soup.vertices.len().try_into()?,
            triangle_count: soup.triangles.len().try_into()?,
            cell_size,
            cell_height,
            radius,
            height,
            climb,
            slope: SLOPE,
            tile_size: tiles.0.into(),
            shift,
        };
        // SAFETY: the counts are those of the arrays, a soup's indices name its vertices, and the
        // level is borrowed for as long as the mesh lives.
        let handle = unsafe { recast_bake(&input, marks.as_ptr(), marks.len()) };
        let handle = handle.with_context(|| format!("Recast cannot bake {name} ({tiles})"))?;
        Ok(Self { handle, settings: *settings, level: PhantomData })
    }

    /// Bakes the tiles that an obstacle touches again, with it or without it.
    pub fn rebake(&mut self, obstacle: &Mark, present: bool) -> Result<()> {
        // SAFETY: the handle is live.
        ensure!(unsafe { recast_rebake(self.handle, obstacle, present) }, "Recast lost a tile");
        Ok(())
    }

    /// The size of the tiles' data, which is what a game saves.
    pub fn bytes(&self) -> usize {
        // SAFETY: the handle is live.
        unsafe { detour_bytes(self.handle) }
    }

    pub fn floors(&self) -> Result<Floors> {
        // SAFETY: the handle is live, and the driver writes no more than there is room for.
        let count = unsafe { detour_triangles(self.handle, std::ptr::null_mut(), 0) };
        let mut triangles = vec![Triangle::default(); count];
        // SAFETY: as above.
        unsafe { detour_triangles(self.handle, triangles.as_mut_ptr(), count) };
        Floors::new(triangles)
    }

    pub fn open(self) -> Result<Detour<'a>> {
        // SAFETY: the handle is live, and the count is that of the array.
        let opened = unsafe { detour_open(self.handle, AREA_COSTS.as_ptr(), AREA_COSTS.len()) };
        ensure!(opened, "Detour has no memory for queries");
        Ok(Detour { reach: reach(self.settings), mesh: self, corners: vec![[0.0; 3]; 4096] })
    }
}

impl Drop for Recast<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { recast_free(self.handle) }
    }
}

/// A mesh with its node pool and buffers, which every query reuses.
pub struct Detour<'a> {
    pub mesh: Recast<'a>,
    reach: Point,
    corners: Vec<Point>,
}

impl Detour<'_> {
    /// The driver's mesh, which is live and open for as long as this is.
    pub fn handle(&self) -> Handle {
        self.mesh.handle
    }

    pub fn near_wall(&self, point: Point, distance: f32) -> bool {
        // SAFETY: the handle is live and open.
        unsafe { detour_near_wall(self.mesh.handle, &point, &self.reach, distance) }
    }
}

impl Contender for Detour<'_> {
    fn path(&mut self, [from, to]: &Pair) -> Option<&[Point]> {
        let (corners, room) = (self.corners.as_mut_ptr(), self.corners.len() as i32);
        // SAFETY: the handle is live and open, and `room` is the length of `corners`.
        let count = unsafe { detour_find(self.mesh.handle, from, to, &self.reach, corners, room) };
        let count = usize::try_from(count).expect("Detour's node pool and buffers are ample");
        (count > 0).then(|| &self.corners[..count])
    }
}
