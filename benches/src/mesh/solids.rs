//! Which points lie inside a level's solids, by code that shares nothing with the baker.

use std::collections::HashMap;

use pathfinding::undirected::connected_components::connected_components;

use super::Point;
use super::soup::{Soup, turn};

/// The triangles of the closed pieces that face outward.
pub struct Solids(Vec<[Point; 3]>);

impl Solids {
    pub fn of(objects: &[Soup]) -> Self {
        Self(objects.iter().flat_map(solids).flatten().collect())
    }

    /// On its way up from inside, a ray leaves solids more often than it enters them.
    pub fn contain(&self, point: Point) -> bool {
        let exits = |&[a, b, c]: &[Point; 3]| {
            let weights = [[b, c], [c, a], [a, b]].map(|[from, to]| turn([from, to, point]));
            let whole: f64 = weights.iter().sum();
            let height = weights.iter().zip([a, b, c]).map(|(w, it)| w * f64::from(it[1]));
            let crossed = weights.iter().all(|weight| weight * whole > 0.0)
                && height.sum::<f64>() / whole > f64::from(point[1]);
            if crossed { whole.signum() as i32 } else { 0 }
        };
        self.0.iter().map(exits).sum::<i32>() > 0
    }
}

fn solids(object: &Soup) -> Vec<Vec<[Point; 3]>> {
    let edges = |triangle: usize| {
        let [a, b, c] = object.triangles[triangle];
        [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to)
    };
    let all: Vec<usize> = (0..object.triangles.len()).collect();
    let mut along: HashMap<(u32, u32), Vec<usize>> = HashMap::new();
    for &triangle in &all {
        edges(triangle).for_each(|edge| along.entry(edge).or_default().push(triangle));
    }
    let users = |edge| along.get(&edge).map_or(&[][..], Vec::as_slice);
    let neighbours =
        |&triangle: &usize| edges(triangle).flat_map(|(from, to)| users((to, from))).copied();
    let closed = |&triangle: &usize| {
        edges(triangle).all(|(from, to)| users((from, to)).len() == users((to, from)).len())
    };
    let pieces = connected_components(&all, neighbours).into_iter();
    pieces
        .filter(|piece| piece.iter().all(closed))
        .map(|piece| piece.iter().map(|&it| object.corners(object.triangles[it])).collect())
        .filter(|piece: &Vec<_>| piece.iter().map(volume_under).sum::<f64>() > 0.0)
        .collect()
}

/// Between a triangle and the plane y = 0; negative if it faces that plane.
fn volume_under(corners: &[Point; 3]) -> f64 {
    turn(*corners) * corners.iter().map(|corner| f64::from(corner[1])).sum::<f64>() / 6.0
}
