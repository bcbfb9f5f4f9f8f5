//! Which nodes are in the scene, and where each one lies.

use glam::DMat4;

use super::schema::{Document, entry};
use crate::error::Error;

/// A change to an object visits all under it, so changing each of a chain takes quadratic time.
const MOST_DEPTH: usize = 1000;

pub(super) struct Hierarchy {
    /// For each node of the file.
    pub(super) parents: Vec<Option<usize>>,
    /// For each node of the file, since a skin's joints need not be in the scene.
    pub(super) world: Vec<DMat4>,
    /// The nodes of the scene, each after its parent.
    pub(super) scene: Vec<usize>,
}

impl Hierarchy {
    /// `root` applies after the transforms of all nodes.
    pub(super) fn new(document: &Document, root: DMat4) -> Result<Self, Error> {
        let nodes = &document.nodes;
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                if let Some(other) = entry(&parents, child, "node")? {
                    let message = format!("node {child} is under both node {other} and {parent}");
                    return Err(Error::malformed(message));
                }
                parents[child] = Some(parent);
            }
        }
        // A file with no scene is a library of things, and all of them are taken.
        let mut in_scene = vec![document.scenes.is_empty(); nodes.len()];
        if !document.scenes.is_empty() {
            for &index in &entry(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes {
                entry(nodes, index, "node")?;
                in_scene[index] = true;
            }
        }

        let (mut world, mut scene) = (vec![None; nodes.len()], Vec::new());
        let roots = (0..nodes.len()).rev().filter(|&index| parents[index].is_none());
        let mut stack: Vec<_> = roots.map(|index| (index, root, 1)).collect();
        while let Some((index, above, depth)) = stack.pop() {
            if depth > MOST_DEPTH {
                return Err(Error::too_large(
                    "the nodes are nested deeper than the limit of 1,000 levels",
                ));
            }
            let transform = *world[index].insert(above * nodes[index].transform());
            in_scene[index] |= parents[index].is_some_and(|parent| in_scene[parent]);
            scene.extend(in_scene[index].then_some(index));
            stack.extend(
                nodes[index].children.iter().rev().map(|&child| (child, transform, depth + 1)),
            );
        }
        // With one parent each, only a cycle keeps a node from being reached.
        let cycle = |index| Error::malformed(format!("the parents of node {index} form a cycle"));
        let world = world.into_iter().enumerate().map(|(index, it)| it.ok_or_else(|| cycle(index)));
        Ok(Self { parents, world: world.collect::<Result<_, _>>()?, scene })
    }
}
