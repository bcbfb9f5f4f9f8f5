//! What a mesh holds.

use droveway::NavMesh;
use indicatif::HumanCount;
use serde::Serialize;

use super::{Bounds, Counts, extent};
use crate::terminal::counted;

/// The counts of the first body come first, since most meshes have no other.
#[derive(Serialize)]
pub struct MeshCounts<'a> {
    #[serde(flatten)]
    first: Layer,
    tiles: u64,
    links: u64,
    obstacles: u64,
    area_volumes: u64,
    cell_size: f32,
    cell_height: f32,
    tile_width: f32,
    bounds: Bounds,
    bodies: Vec<BodyCounts<'a>>,
}

#[derive(Serialize)]
struct BodyCounts<'a> {
    name: &'a str,
    radius: f32,
    height: f32,
    climb: f32,
    slope: f32,
    #[serde(flatten)]
    layer: Layer,
}

/// The part of a mesh that one body walks on.
#[derive(Clone, Copy, Default, Serialize)]
struct Layer {
    polygons: u64,
    area: f64,
    islands: u64,
}

impl Layer {
    fn new(mesh: &NavMesh, body: usize) -> Self {
        mesh.polygons(body).fold(Self::default(), |sum, polygon| Self {
            polygons: sum.polygons + 1,
            area: sum.area + f64::from(polygon.size()),
            islands: sum.islands.max(u64::from(polygon.island()) + 1),
        })
    }
}

impl<'a> MeshCounts<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        let bodies = mesh.bodies().iter().enumerate().map(|(index, body)| BodyCounts {
            name: &body.name,
            radius: body.radius,
            height: body.height,
            climb: body.climb,
            slope: body.slope,
            layer: Layer::new(mesh, index),
        });
        let bodies: Vec<_> = bodies.collect();
        Self {
            first: bodies[0].layer,
            tiles: mesh.tiles().count() as u64,
            links: mesh.links().count() as u64,
            obstacles: mesh.obstacles().count() as u64,
            area_volumes: mesh.area_volumes().count() as u64,
            cell_size: mesh.cell_size(),
            cell_height: mesh.cell_height(),
            tile_width: mesh.tile_width(),
            bounds: mesh.bounds(),
            bodies,
        }
    }

    /// Such as "212 polygons in 3 islands, area 1,480".
    pub fn of_body(&self, body: usize) -> String {
        let Layer { polygons, area, islands } = self.bodies[body].layer;
        let area = if area < 100.0 {
            format!("{area:.2}")
        } else {
            HumanCount(area.round() as u64).to_string()
        };
        let polygons = counted(polygons, "polygon", "polygons");
        format!("{polygons} in {}, area {area}", counted(islands, "island", "islands"))
    }
}

impl Counts for MeshCounts<'_> {
    fn headline(&self) -> String {
        format!("a mesh of {}", self.of_body(0))
    }

    fn details(&self) -> Vec<String> {
        let bodies = self.bodies.iter().enumerate().map(|(index, body)| {
            let BodyCounts { name, radius, height, climb, slope, .. } = body;
            let measures =
                format!("radius {radius}, height {height}, climb {climb}, slope {slope}°");
            match self.bodies.len() {
                1 => format!("body     {measures}"),
                _ => format!("body     {name:?}: {measures}; {}", self.of_body(index)),
            }
        });
        let Self { tiles, tile_width, cell_size, cell_height, .. } = *self;
        let tiles = format!(
            "tiles    {}, each {tile_width:.2} wide, of cells {cell_size:.3} wide and {cell_height:.3} high",
            HumanCount(tiles)
        );
        let added = (self.links + self.obstacles + self.area_volumes > 0).then(|| {
            let links = counted(self.links, "link", "links");
            let obstacles = counted(self.obstacles, "obstacle", "obstacles");
            format!(
                "added    {links}, {obstacles}, {}",
                counted(self.area_volumes, "volume", "volumes")
            )
        });
        bodies.chain([tiles]).chain(added).chain(extent(self.bounds)).collect()
    }
}
