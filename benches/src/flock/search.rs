//! How the plain flock finds neighbours.

use anyhow::Result;
use glam::Vec3;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

pub trait Search: Sized {
    /// It is made afresh for each step.
    fn new(positions: &[[f32; 3]]) -> Result<Self>;

    /// Calls `visit` with the index of each boid within `radius` of a point.
    fn within(&self, positions: &[[f32; 3]], at: Vec3, radius: f32, visit: impl FnMut(usize));
}

/// The quickest tree of `kiddo`, whose results are visited unsorted, with no list made of them.
pub struct Kiddo(ImmutableKdTree<f32, 3>);

impl Search for Kiddo {
    fn new(positions: &[[f32; 3]]) -> Result<Self> {
        Ok(Self(ImmutableKdTree::new_from_slice(positions)?))
    }

    fn within(&self, _: &[[f32; 3]], at: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        let at = at.to_array();
        let query = self.0.query(&at).within::<SquaredEuclidean<f32>>(radius * radius);
        query.unsorted().visit(|found| visit(found.item as usize));
    }
}

/// As tutorials do it.
pub struct AllPairs;

impl Search for AllPairs {
    fn new(_: &[[f32; 3]]) -> Result<Self> {
        Ok(Self)
    }

    fn within(&self, positions: &[[f32; 3]], at: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        for (index, &other) in positions.iter().enumerate() {
            if at.distance_squared(other.into()) <= radius * radius {
                visit(index);
            }
        }
    }
}
