//! How much a scene places. A small file can place a mesh any number of times, so this is counted
//! before any buffer is read, by what the document states, with each mesh measured once.

use super::hierarchy::Hierarchy;
use super::in_node;
use super::instances::Instances;
use super::primitives::stated_triangles;
use super::schema::{Document, Mesh, Node, entry};
use crate::error::Error;
use crate::limits::check_name;
use crate::models::{check_triangles, no_triangles};

/// Of instances, primitives, morph targets and joints, each of which takes time even if it has no triangles.
const MOST_PARTS: u64 = 10_000_000;
/// Of triangles, once for each morph target or set of joints that moves them.
const MOST_MOVED: u64 = 100_000_000;

#[derive(Clone, Copy, Default)]
struct MeshSize {
    triangles: u64,
    parts: u64,
    /// The morph targets whose weight is not 0.
    morphs: u64,
    joint_sets: u64,
}

#[derive(Default)]
struct Totals {
    triangles: u64,
    parts: u64,
    moved: u64,
}

pub(super) fn check(document: &Document, hierarchy: &Hierarchy) -> Result<(), Error> {
    let (mut totals, mut meshes) = (Totals::default(), vec![None; document.meshes.len()]);
    for &index in &hierarchy.scene {
        let node = &document.nodes[index];
        totals.add(document, node, &mut meshes).map_err(in_node(node, index))?;
        totals.check()?;
    }
    if totals.triangles == 0 { Err(no_triangles()) } else { Ok(()) }
}

impl Totals {
    fn add(
        &mut self,
        document: &Document,
        node: &Node,
        meshes: &mut [Option<MeshSize>],
    ) -> Result<(), Error> {
        let copies = Instances::stated_count(document, node)?.map(u64::from);
        let mut size = MeshSize::default();
        if let Some(index) = node.mesh {
            let mesh = entry(&document.meshes, index, "mesh")?;
            size = meshes[index].map_or_else(|| measure(document, mesh), Ok)?;
            meshes[index] = Some(size);
        }
        let skin = node.skin.and_then(|it| document.skins.get(it));
        let movers = node.weights.as_deref().map_or(size.morphs, count_morphs)
            + skin.map_or(0, |_| size.joint_sets);
        self.triangles =
            size.triangles.saturating_mul(copies.unwrap_or(1)).saturating_add(self.triangles);
        self.moved = size.triangles.saturating_mul(movers).saturating_add(self.moved);
        self.parts +=
            copies.unwrap_or(0) + size.parts + skin.map_or(0, |it| it.joints.len() as u64);
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        check_triangles(self.triangles)?;
        let what = match self {
            Self { parts, .. } if *parts > MOST_PARTS => {
                "10,000,000 instances, primitives, morph targets and joints"
            }
            Self { moved, .. } if *moved > MOST_MOVED => {
                "100,000,000 triangles moved by morph targets and skins"
            }
            _ => return Ok(()),
        };
        Err(Error::too_large(format!("the nodes are over the limit of {what}")))
    }
}

fn measure(document: &Document, mesh: &Mesh) -> Result<MeshSize, Error> {
    check_name(mesh.name.as_deref().unwrap_or_default())?;
    let joint_sets = (mesh.primitives.iter())
        .map(|it| it.attributes.keys().filter(|name| name.starts_with("JOINTS_")).count());
    Ok(MeshSize {
        triangles: stated_triangles(document, mesh)?,
        parts: mesh.primitives.iter().map(|it| 1 + it.targets.len() as u64).sum(),
        morphs: count_morphs(&mesh.weights),
        joint_sets: joint_sets.max().unwrap_or(0) as u64,
    })
}

fn count_morphs(weights: &[f64]) -> u64 {
    weights.iter().filter(|&&weight| weight != 0.0).count() as u64
}
