//! A mesh as a model that other programs open.

pub mod glb;
pub mod obj;

use std::collections::HashMap;

/// Points, each kept once, so that faces that meet share their corners.
#[derive(Default)]
struct Vertices {
    points: Vec<[f32; 3]>,
    indices: HashMap<[u32; 3], u32>,
}

impl Vertices {
    fn index_of(&mut self, point: [f32; 3]) -> u32 {
        // Adding 0 turns −0 into 0.
        *self.indices.entry(point.map(|it| (it + 0.0).to_bits())).or_insert_with(|| {
            self.points.push(point);
            self.points.len() as u32 - 1
        })
    }
}
