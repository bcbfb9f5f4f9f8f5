//! Keeps a closed solid in one piece when its faces are in several groups.
//!
//! A bake finds solids within an object, while exporters start a group at each material as often as
//! at each thing. So groups become objects of their own, unless they close a solid together.

use std::collections::HashMap;

use crate::models::mesh::Mesh;

/// One or more groups.
#[derive(Default)]
pub(super) struct Part {
    pub(super) names: Vec<String>,
    pub(super) mesh: Mesh,
}

pub(super) fn join(groups: Vec<(String, Mesh)>) -> Vec<Part> {
    let mut sets = if groups.len() > 1 { sharing_solids(&groups) } else { Sets::new(1) };
    let mut parts: Vec<Part> = groups.iter().map(|_| Part::default()).collect();
    for (index, (name, mesh)) in (0..).zip(groups) {
        let part = &mut parts[sets.find(index)];
        part.names.extend(Some(name).filter(|name| !name.is_empty()));
        part.mesh.append(mesh);
    }
    parts.retain(|part| !part.mesh.triangles.is_empty());
    parts
}

/// The groups, in sets of those that have faces in the same closed piece.
fn sharing_solids(groups: &[(String, Mesh)]) -> Sets {
    let (welded, point_count) = weld(groups);
    let triangles = || {
        (0..).zip(groups.iter().zip(&welded)).flat_map(|(group, ((_, mesh), points))| {
            mesh.triangles.iter().map(move |it| (group, it.map(|it| points[it as usize])))
        })
    };
    let mut pieces = Sets::new(point_count);
    for (_, [a, b, c]) in triangles() {
        pieces.unite(a, b);
        pieces.unite(a, c);
    }
    // In a closed piece each edge is run once each way, so the hashes cancel.
    let mut rims = vec![0_u64; point_count];
    for (_, [a, b, c]) in triangles() {
        let rim = &mut rims[pieces.find(a)];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *rim = rim.wrapping_add(hash(from, to)).wrapping_sub(hash(to, from));
        }
    }
    let (mut sets, mut owners) = (Sets::new(groups.len()), vec![None; point_count]);
    for (group, [a, ..]) in triangles() {
        let piece = pieces.find(a);
        if rims[piece] == 0 {
            sets.unite(*owners[piece].get_or_insert(group), group);
        }
    }
    sets
}

/// For each vertex of each group, a number that all at the same point share; and how many there are.
fn weld(groups: &[(String, Mesh)]) -> (Vec<Vec<u32>>, usize) {
    let mut points = HashMap::new();
    let mut number = |vertex: &[f32; 3]| {
        let next = points.len() as u32;
        // Adding zero makes −0 and 0 the same.
        *points.entry(vertex.map(|it| (it + 0.0).to_bits())).or_insert(next)
    };
    let numbers = groups.iter().map(|(_, mesh)| mesh.vertices.iter().map(&mut number).collect());
    (numbers.collect(), points.len())
}

fn hash(from: u32, to: u32) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(mix(mix(u64::from(from) << 32 | u64::from(to))))
}

/// Disjoint sets with path halving. Each goes by its least member.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn find(&mut self, member: u32) -> usize {
        let mut at = member as usize;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at
    }

    fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
