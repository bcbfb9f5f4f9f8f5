//! The levels, and the settings at which both libraries bake them.

use anyhow::Result;
use droveway::draw::Drawing;
use droveway::{BakeSettings, Body, NavMesh, Object};
use droveway_import::{LevelSettings, load_level};

use super::soup::Soup;
use crate::Args;

#[derive(Clone, Copy)]
pub struct Settings {
    pub cell_size: f32,
    pub cell_height: f32,
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
}

pub const SLOPE: f32 = 45.0;
const OUTDOOR: Settings =
    Settings { cell_size: 0.3, cell_height: 0.2, radius: 0.6, height: 2.0, climb: 0.9 };
const HUMAN: Settings =
    Settings { cell_size: 0.2, cell_height: 0.1, radius: 0.4, height: 1.8, climb: 0.5 };
const MINIATURE: Settings =
    Settings { cell_size: 0.05, cell_height: 0.025, radius: 0.1, height: 0.5, climb: 0.2 };

struct Source {
    name: &'static str,
    file: &'static str,
    settings: Settings,
    scale: f32,
    /// Only what lies within this of the origin, along x and z.
    crop: Option<f32>,
    /// A node that is no part of the level.
    without: Option<&'static str>,
}

const fn source(name: &'static str, file: &'static str, settings: Settings) -> Source {
    Source { name, file, settings, scale: 1.0, crop: None, without: None }
}

const WHOLE_TOWN: Source =
    source("whole town", "town_model.gltf", Settings { cell_size: 0.5, ..OUTDOOR });
const TOWN: Source = Source { crop: Some(120.0), ..source("town", WHOLE_TOWN.file, OUTDOOR) };
const SOURCES: [Source; 7] = [
    source("nav_test", "nav_test.obj", OUTDOOR),
    Source { scale: 0.125, ..source("pandora", "pandora.obj", HUMAN) },
    source("resoforge", "lowpoly__fps__tdm__game__map_by_resoforge.glb", HUMAN),
    Source { without: Some("navmesh"), ..source("tower-big", "tower-big.glb", MINIATURE) },
    TOWN,
    source("undulating", "undulating.obj", OUTDOOR),
    source("zdm2", "zdm2.glb", HUMAN),
];

pub struct Level {
    pub name: &'static str,
    pub settings: Settings,
    /// The file's objects, as Droveway takes them.
    pub objects: Vec<Soup>,
    /// The same in one piece, as Recast takes them.
    pub soup: Soup,
    tile_size: Option<u32>,
}

pub fn load(args: &Args) -> Result<Vec<Level>> {
    let wanted = SOURCES.iter().filter(|source| source.name.contains(&args.only));
    let levels = wanted.map(|source| source.load(args)).collect::<Result<Vec<_>>>()?;
    let names = SOURCES.map(|source| source.name).join(", ");
    anyhow::ensure!(!levels.is_empty(), "no level is called {:?}; there are {names}", args.only);
    Ok(levels)
}

pub fn town(args: &Args) -> Result<Level> {
    anyhow::ensure!(TOWN.name.contains(&args.only), "crowds are measured only in the town");
    TOWN.load(args)
}

/// The places of ten copies, side by side.
pub fn ten_places() -> impl Iterator<Item = [u8; 2]> {
    (0..10).map(|copy| [copy % 5, copy / 5])
}

/// All 2 km of the town, unless it was not asked for.
pub fn whole_town(args: &Args) -> Result<Option<Level>> {
    WHOLE_TOWN.name.contains(&args.only).then(|| WHOLE_TOWN.load(args)).transpose()
}

/// Hills of 20 million triangles, some too steep to walk on, about as fine as the cells.
pub fn huge(args: &Args) -> Level {
    const SIDE: u32 = 3164;
    let vertex = |index: u32| {
        let [x, z] = [index % SIDE, index / SIDE].map(|it| it as f32 * 0.25);
        [x, 12.0 * (x / 31.0).sin() * (z / 43.0).cos() + 3.0 * (x / 5.0).sin() * (z / 7.0).sin(), z]
    };
    let squares = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
    let halves = |at: u32| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]];
    let vertices = (0..SIDE * SIDE).map(vertex).collect();
    let hills = Soup { vertices, triangles: squares.flat_map(halves).collect() };
    Level::new("hills", OUTDOOR, vec![hills], args.mesh.tile_size)
}

impl Source {
    fn load(&self, args: &Args) -> Result<Level> {
        let path = args.data("meshes")?.join(self.file);
        let mut level = load_level(path, &LevelSettings::default().with_scale(self.scale))?;
        let unwanted = level.objects().find(|&(_, name)| Some(name) == self.without);
        unwanted.map(|(id, _)| id).map_or(Ok(()), |id| level.remove(id))?;
        let mut objects = objects(level)?;
        if let Some(limit) = self.crop {
            objects.iter_mut().for_each(|object| *object = object.cropped(limit));
        }
        objects.retain(|object| !object.triangles.is_empty());
        Ok(Level::new(self.name, self.settings, objects, args.mesh.tile_size))
    }
}

/// Each object's triangles. They are drawn in order, so the last object's are those that its
/// removal takes off the end.
fn objects(mut level: droveway::Level) -> Result<Vec<Soup>> {
    let mut drawing = Drawing::new();
    level.draw(&mut drawing);
    let mut objects = Vec::new();
    while let Some((last, _)) = level.objects().last() {
        let end = level.triangle_count();
        level.remove(last)?;
        let own = &drawing.triangles()[level.triangle_count()..end];
        objects.push(Soup::welded(own.iter().map(|triangle| triangle.corners)));
    }
    objects.reverse();
    Ok(objects)
}

impl Level {
    fn new(
        name: &'static str,
        settings: Settings,
        objects: Vec<Soup>,
        tile_size: Option<u32>,
    ) -> Self {
        Self { name, settings, soup: Soup::joined(&objects), objects, tile_size }
    }

    /// How far along x and z a place lies. Places are counted in the level's own width and depth.
    pub fn offset(&self, [x, z]: [u8; 2]) -> [f32; 2] {
        let [low, high] = self.soup.bounds();
        [f32::from(x) * (high[0] - low[0]), f32::from(z) * (high[2] - low[2])]
    }

    /// Copies of the level, one at each place.
    pub fn repeated(&self, places: impl IntoIterator<Item = [u8; 2]>) -> Self {
        let copy = |place| {
            let offset = self.offset(place);
            self.objects.iter().map(move |object| object.moved(offset))
        };
        let objects = places.into_iter().flat_map(copy).collect();
        Self::new(self.name, self.settings, objects, self.tile_size)
    }

    /// Ten copies, side by side.
    pub fn tenfold(&self) -> Self {
        self.repeated(ten_places())
    }

    pub fn bake_settings(&self) -> BakeSettings {
        let Settings { cell_size, cell_height, radius, height, climb } = self.settings;
        let body = Body::default().with_radius(radius).with_height(height);
        let mut settings =
            BakeSettings::default().with_body(body.with_climb(climb).with_slope(SLOPE));
        (settings.cell_size, settings.cell_height) = (Some(cell_size), Some(cell_height));
        // As in Recast's demo.
        settings.smallest_region = (8.0 * cell_size).powi(2);
        settings.tile_size = self.tile_size.unwrap_or(settings.tile_size);
        settings
    }

    pub fn assemble(&self) -> Result<droveway::Level> {
        let mut level = droveway::Level::new();
        for Soup { vertices, triangles } in &self.objects {
            level.add(Object::triangles(vertices.clone(), triangles.clone()))?;
        }
        Ok(level)
    }

    /// All that Droveway does between the triangles and a mesh that is ready for queries.
    pub fn bake(&self) -> Result<NavMesh> {
        Ok(NavMesh::bake(&self.assemble()?, &self.bake_settings())?)
    }
}
