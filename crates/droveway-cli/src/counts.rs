//! What a grid, a model or a mesh holds, for a script and for a person.

use std::path::Path;

use droveway::{Grid, Level, NavMesh};
use indicatif::HumanCount;
use serde::Serialize;

use crate::source::listed;
use crate::terminal::counted;

type Bounds = Option<[[f32; 3]; 2]>;

pub trait Counts: Serialize {
    /// What follows the level's name.
    fn headline(&self) -> String;

    fn details(&self) -> Vec<String>;

    fn describe(&self, level: &Path) -> Vec<String> {
        [vec![format!("{}: {}", level.display(), self.headline())], self.details()].concat()
    }
}

#[derive(Serialize)]
pub struct GridCounts {
    columns: u32,
    rows: u32,
    cells: u64,
    open: u64,
    blocked: u64,
}

impl GridCounts {
    pub fn new(grid: &Grid) -> Self {
        let [columns, rows] = grid.size_in_cells();
        let cells = u64::from(columns) * u64::from(rows);
        let in_row = |y| (0..columns).filter(|&x| grid.is_blocked([x, y])).count() as u64;
        let blocked = (0..rows).map(in_row).sum();
        Self { columns, rows, cells, open: cells - blocked, blocked }
    }
}

impl Counts for GridCounts {
    fn headline(&self) -> String {
        format!("a grid of {} × {} cells", self.columns, self.rows)
    }

    fn details(&self) -> Vec<String> {
        let share = |count| {
            format!("{} ({:.1}%)", HumanCount(count), 100.0 * count as f64 / self.cells as f64)
        };
        vec![format!("open     {}", share(self.open)), format!("blocked  {}", share(self.blocked))]
    }
}

#[derive(Serialize)]
pub struct ModelCounts<'a> {
    triangles: u64,
    objects: u64,
    bounds: Bounds,
    names: Vec<&'a str>,
}

impl<'a> ModelCounts<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            triangles: level.triangle_count() as u64,
            objects: level.objects().count() as u64,
            bounds: level.bounds(),
            names: level.objects().map(|(_, name)| name).filter(|it| !it.is_empty()).collect(),
        }
    }
}

impl Counts for ModelCounts<'_> {
    fn headline(&self) -> String {
        let triangles = counted(self.triangles, "triangle", "triangles");
        format!("a model of {triangles} in {}", counted(self.objects, "object", "objects"))
    }

    fn details(&self) -> Vec<String> {
        let names = listed(self.names.iter().map(|name| format!("{name:?}")));
        extent(self.bounds).into_iter().chain([format!("objects  {names}")]).collect()
    }
}

/// The counts of the first body come first, since most meshes have no other.
#[derive(Serialize)]
pub struct MeshCounts<'a> {
    #[serde(flatten)]
    first: Layer,
    tiles: u64,
    links: u64,
    obstacles: u64,
    volumes: u64,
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
            volumes: mesh.volumes().count() as u64,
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
        let added = (self.links + self.obstacles + self.volumes > 0).then(|| {
            let links = counted(self.links, "link", "links");
            let obstacles = counted(self.obstacles, "obstacle", "obstacles");
            format!("added    {links}, {obstacles}, {}", counted(self.volumes, "volume", "volumes"))
        });
        bodies.chain([tiles]).chain(added).chain(extent(self.bounds)).collect()
    }
}

/// With the corners as `--volume` and `--frame` take them.
fn extent(bounds: Bounds) -> Option<String> {
    let [low, high] = bounds?;
    let [x, y, z] = [0, 1, 2].map(|i| high[i] - low[i]);
    let [low, high] = [low, high].map(|[x, y, z]| format!("{x:.2},{y:.2},{z:.2}"));
    Some(format!("extent   {x:.2} × {y:.2} × {z:.2}, within {low}:{high}"))
}
