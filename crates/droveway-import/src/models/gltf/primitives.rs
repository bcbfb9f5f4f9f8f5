//! All the primitives of a node's mesh, as one list of triangles.

use glam::DVec3;

use super::accessor::Accessor;
use super::buffers::Asset;
use super::container::refuse_compression;
use super::schema::{self, Document, Node, entry};
use super::skin::Skin;
use crate::error::Error;
use crate::models::mesh::Mesh;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) struct Primitives<'a> {
    /// The mesh's.
    pub(super) name: Option<&'a str>,
    asset: &'a Asset<'a>,
    /// Of the morph targets.
    weights: &'a [f64],
    surfaces: Vec<Surface<'a>>,
}

/// A primitive that has triangles, and not points or lines.
struct Surface<'a> {
    primitive: &'a schema::Primitive,
    mode: u32,
    positions: Accessor<'a, 3>,
    indices: Option<Accessor<'a, 1>>,
}

impl<'a> Primitives<'a> {
    pub(super) fn of(asset: &'a Asset<'a>, node: &'a Node) -> Result<Self, Error> {
        let Some(index) = node.mesh else {
            return Ok(Self { name: None, asset, weights: &[], surfaces: Vec::new() });
        };
        let mesh = entry(&asset.document.meshes, index, "mesh")?;
        let mut surfaces = Vec::new();
        for primitive in &mesh.primitives {
            // Some files use a compression without saying that they require it.
            let explain = |error| refuse_compression(primitive.extensions.keys()).and(Err(error));
            surfaces.extend(Surface::new(asset, primitive).or_else(explain)?);
        }
        surfaces.retain(|surface: &Surface| surface.triangle_count() > 0);
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        Ok(Self { name: mesh.name.as_deref(), asset, weights, surfaces })
    }

    pub(super) fn mesh(&self, skin: Option<&Skin>) -> Result<Mesh, Error> {
        let mut mesh = Mesh::default();
        for surface @ Surface { primitive, positions, .. } in &self.surfaces {
            let morphs = self.morphs(surface)?;
            let influences = match skin {
                Some(_) => Skin::influences(self.asset, &primitive.attributes, positions.count)?,
                None => Vec::new(),
            };
            mesh.append(Mesh::new(surface.triangles()?, |vertex| {
                let shifts = morphs.iter().map(|(by, it)| *by * DVec3::from(it.get(vertex)));
                let point = shifts.fold(DVec3::from(positions.get(vertex)), |sum, it| sum + it);
                skin.map_or(point, |skin| skin.pose(&influences, vertex, point)).as_vec3().into()
            }));
        }
        Ok(mesh)
    }

    /// The morph targets that move a surface, each with its weight.
    fn morphs(&self, surface: &Surface<'_>) -> Result<Vec<(f64, Accessor<'a, 3>)>, Error> {
        let targets = self.weights.iter().zip(&surface.primitive.targets);
        let read = |index| Accessor::at_least(self.asset, index, surface.positions.count);
        targets
            .filter(|(weight, _)| **weight != 0.0)
            .filter_map(|(&weight, it)| Some(read(*it.get("POSITION")?).map(|it| (weight, it))))
            .collect()
    }
}

/// How many triangles a mesh has if its accessors are sound.
pub(super) fn stated_triangles(document: &Document, mesh: &schema::Mesh) -> Result<u64, Error> {
    let count = |primitive: &schema::Primitive| {
        let Some((mode, positions)) = mode_and_positions(primitive)? else { return Ok(0) };
        let corners =
            entry(&document.accessors, primitive.indices.unwrap_or(positions), "accessor")?;
        Ok(u64::from(triangle_count(mode, corners.count)))
    };
    mesh.primitives.iter().map(count).sum()
}

/// `None` for points and lines.
fn mode_and_positions(primitive: &schema::Primitive) -> Result<Option<(u32, usize)>, Error> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    if mode > FAN {
        return Err(Error::malformed(format!("{mode} is no mode of a primitive")));
    }
    Ok(primitive.attributes.get("POSITION").filter(|_| mode >= TRIANGLES).map(|&it| (mode, it)))
}

fn triangle_count(mode: u32, corners: u32) -> u32 {
    if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) }
}

impl<'a> Surface<'a> {
    fn new(asset: &'a Asset<'_>, primitive: &'a schema::Primitive) -> Result<Option<Self>, Error> {
        let Some((mode, positions)) = mode_and_positions(primitive)? else { return Ok(None) };
        let indices = primitive.indices.map(|index| Accessor::stored(asset, index)).transpose()?;
        Ok(Some(Self { primitive, mode, positions: Accessor::stored(asset, positions)?, indices }))
    }

    fn triangle_count(&self) -> u32 {
        triangle_count(self.mode, self.indices.as_ref().map_or(self.positions.count, |it| it.count))
    }

    fn triangles(&self) -> Result<Vec<[u32; 3]>, Error> {
        let places = |at: u32| match self.mode {
            TRIANGLES => [3 * at, 3 * at + 1, 3 * at + 2],
            // Every second triangle of a strip runs the other way round.
            STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
            _ => [at + 1, at + 2, 0],
        };
        let index = |place| self.indices.as_ref().map_or(place, |it| it.get(place)[0] as u32);
        let triangles: Vec<_> =
            (0..self.triangle_count()).map(|at| places(at).map(index)).collect();
        let count = self.positions.count;
        match triangles.as_flattened().iter().find(|&&index| index >= count) {
            Some(index) => Err(Error::malformed(format!(
                "a triangle names vertex {index}, but its primitive has {count}"
            ))),
            None => Ok(triangles),
        }
    }
}
