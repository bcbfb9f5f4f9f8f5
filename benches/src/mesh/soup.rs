//! Triangles in world coordinates, which both bakers start from.

use std::collections::HashMap;

use super::Point;

#[derive(Clone, Default)]
pub struct Soup {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Corners at the same place become one vertex.
    pub fn welded(triangles: impl IntoIterator<Item = [Point; 3]>) -> Self {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut index = |corner: Point| {
            // Adding zero makes −0 and 0 one key.
            *known.entry(corner.map(|it| (it + 0.0).to_bits())).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut index)).collect();
        Self { vertices, triangles }
    }

    pub fn joined(parts: &[Self]) -> Self {
        let mut all = Self::default();
        for part in parts {
            let first = all.vertices.len() as u32;
            all.vertices.extend(&part.vertices);
            all.triangles.extend(part.triangles.iter().map(|it| it.map(|index| first + index)));
        }
        all
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Point; 3] {
        triangle.map(|index| self.vertices[index as usize])
    }

    pub fn bounds(&self) -> [Point; 2] {
        let along = |axis: usize| self.vertices.iter().map(move |vertex| vertex[axis]);
        let low = [0, 1, 2].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        [low, [0, 1, 2].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max))]
    }

    pub fn moved(&self, [x, z]: [f32; 2]) -> Self {
        let vertices = self.vertices.iter().map(|it| [it[0] + x, it[1], it[2] + z]).collect();
        Self { vertices, triangles: self.triangles.clone() }
    }

    /// What lies within ±`limit` along x and z.
    pub fn cropped(&self, limit: f32) -> Self {
        Self::welded(self.triangles.iter().flat_map(|&triangle| {
            let mut polygon = self.corners(triangle).to_vec();
            for (axis, sign) in [(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)] {
                polygon = clip(&polygon, |corner| limit - sign * corner[axis]);
            }
            (2..polygon.len()).map(move |last| [polygon[0], polygon[last - 1], polygon[last]])
        }))
    }
}

/// The part of a convex polygon where `depth` is not negative.
fn clip(polygon: &[Point], depth: impl Fn(Point) -> f32) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if depth(from) * depth(to) < 0.0 {
            // From the inside outward, so that the two triangles of an edge get the same point.
            let (inner, outer) = if depth(from) > 0.0 { (from, to) } else { (to, from) };
            kept.push(between(inner, outer, depth(inner) / (depth(inner) - depth(outer))));
        }
    }
    kept
}

pub fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// Seen from above.
pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[2] - b[2])
}

/// Twice a triangle's area, seen from above; negative if it faces down.
pub fn turn([a, b, c]: [Point; 3]) -> f64 {
    let from_a = |to: Point, axis: usize| f64::from(to[axis]) - f64::from(a[axis]);
    from_a(b, 2) * from_a(c, 0) - from_a(b, 0) * from_a(c, 2)
}
