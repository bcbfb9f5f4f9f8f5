//! Which meshes a bake takes, and their triangles.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_asset::{AssetId, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::{Mesh, Mesh3d, MeshAccessError, PrimitiveTopology};
use droveway::{ErrorKind, Object};

use super::NavObstacle;
use crate::error::Faults;
use crate::pose::Frames;
use crate::{Boid, FlockBeacon, NavAgent};

/// How a [`NavSurface`](super::NavSurface) bakes the meshes of this entity and of those under it. The
/// nearest one above a mesh counts.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavModifier {
    /// They are left out, as grass or a sky is.
    Ignore,
    /// They are in the way, but are never a floor, as a roof or deep water is.
    Unwalkable,
    /// Their floors have this area, from 0 to 31.
    Area(u8),
}

/// One mesh in the world. Those of one asset share its triangles, so the main thread copies each once.
pub(super) struct Piece {
    pub entity: Entity,
    triangles: Arc<Triangles>,
    columns: [[f32; 4]; 4],
    /// `None` if it is unwalkable.
    area: Option<u8>,
}

#[derive(Default)]
struct Triangles {
    vertices: Vec<[f32; 3]>,
    indices: Vec<[u32; 3]>,
}

impl Piece {
    pub fn object(&self) -> Object {
        let Triangles { vertices, indices } = &*self.triangles;
        let object =
            Object::triangles(vertices.clone(), indices.clone()).with_transform(self.columns);
        match self.area {
            Some(area) => object.with_area(area),
            None => object.unwalkable(),
        }
    }

    /// Orders pieces by what they are, since the order of a query differs between copies of a game.
    pub fn sort_key(&self) -> impl Ord + use<> {
        (self.columns.map(|it| it.map(f32::to_bits)), self.area, self.triangles.indices.len())
    }
}

#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's> {
    meshes: Query<'w, 's, (Entity, &'static Mesh3d)>,
    parents: Query<'w, 's, &'static ChildOf>,
    modifiers: Query<'w, 's, &'static NavModifier>,
    movers:
        Query<'w, 's, (), Or<(With<NavAgent>, With<NavObstacle>, With<Boid>, With<FlockBeacon>)>>,
    frames: Frames<'w, 's>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl Scenery<'_, '_> {
    /// What there is to bake under `root`, or in all the world. `None` while some of it is loading, or
    /// there is nothing at all: a scene that is loading has no entities yet.
    pub(super) fn collect(&self, root: Option<Entity>, faults: &mut Faults) -> Option<Vec<Piece>> {
        let chosen = self.meshes.iter().filter_map(|(entity, mesh)| {
            self.modifier(entity, root).map(|modifier| (entity, mesh.id(), modifier))
        });
        let chosen: Vec<_> = chosen.collect();
        if chosen.is_empty() || chosen.iter().any(|&(_, id, _)| self.is_pending(id)) {
            return None;
        }

        let (mut read, mut pieces) = (HashMap::new(), Vec::new());
        for (entity, id, modifier) in chosen {
            let Some(frame) = self.frames.of(entity) else { continue };
            match read.entry(id).or_insert_with(|| self.read(id).map(Arc::new)) {
                Ok(triangles) => pieces.push(Piece {
                    entity,
                    triangles: triangles.clone(),
                    columns: bevy_math::Mat4::from(frame.affine).to_cols_array_2d(),
                    area: if let NavModifier::Area(area) = modifier { Some(area) } else { None },
                }),
                Err(why) => faults.report(entity, "the Mesh3d", ErrorKind::Unreadable, why),
            }
        }
        Some(pieces)
    }

    /// How a mesh is baked, if it is.
    fn modifier(&self, entity: Entity, root: Option<Entity>) -> Option<NavModifier> {
        let line = || std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let is_inside = root.is_none_or(|root| line().any(|it| it == root));
        let modifier = line().find_map(|it| self.modifiers.get(it).ok().copied());
        let modifier = modifier.unwrap_or(NavModifier::Area(0));
        let is_scenery =
            modifier != NavModifier::Ignore && !line().any(|it| self.movers.contains(it));
        (is_inside && is_scenery).then_some(modifier)
    }

    fn is_pending(&self, id: AssetId<Mesh>) -> bool {
        let is_there = self.assets.as_ref().is_some_and(|it| it.contains(id));
        let has_failed = || self.server.as_ref().is_some_and(|it| it.load_state(id).is_failed());
        !is_there && id != AssetId::default() && !has_failed()
    }

    fn read(&self, id: AssetId<Mesh>) -> Result<Triangles, &'static str> {
        let explain = |error| match error {
            MeshAccessError::ExtractedToRenderWorld => {
                "only the renderer has its vertices; add MAIN_WORLD to its asset usage"
            }
            MeshAccessError::NotFound => "it has no positions",
        };
        let mesh =
            self.assets.as_ref().and_then(|it| it.get(id)).ok_or("it could not be loaded")?;
        let is_strip = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => false,
            PrimitiveTopology::TriangleStrip => true,
            _ => return Ok(Triangles::default()),
        };
        let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(explain)?;
        let vertices = positions.as_float3().ok_or("its positions are not Float32x3")?.to_vec();
        let corners: Vec<u32> = match mesh.try_indices_option().map_err(explain)? {
            Some(indices) => indices.iter().map(|it| it as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        let indices = if is_strip {
            // The greatest index of its type starts a new strip, and every other triangle is wound back.
            let restart = match mesh.try_indices_option() {
                Ok(Some(bevy_mesh::Indices::U16(_))) => u16::MAX.into(),
                _ => u32::MAX,
            };
            let strips =
                corners.split(|&it| it == restart).flat_map(|it| it.windows(3).enumerate());
            strips.map(|(n, it)| [it[n % 2], it[1 - n % 2], it[2]]).collect()
        } else {
            corners.as_chunks().0.to_vec()
        };
        Ok(Triangles { vertices, indices })
    }
}
