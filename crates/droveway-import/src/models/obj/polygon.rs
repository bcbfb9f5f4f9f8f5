//! Faces of any shape to triangles that face the same way.

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec3};

use crate::error::Error;

/// Cutting ears from an outline that crosses itself can take cubic time.
pub(super) const MOST_CORNERS: u64 = 10_000;
/// In parts of a face's size: far below what an `f32` can tell, and far above what an `f64` can.
const BEND: f64 = 1e-9;

pub(super) fn check_corners(count: u64) -> Result<(), Error> {
    if count > MOST_CORNERS {
        let error = Error::too_large("a face is over the limit of 10,000 corners");
        return Err(error.with_help("export the model with its faces triangulated"));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Triangulator {
    /// The present face, measured from its first corner.
    points: Vec<DVec3>,
    earcut: Earcut<f64>,
}

impl Triangulator {
    /// `corners` holds one face after another, and `sizes` says how many each has.
    pub(super) fn faces(
        &mut self,
        vertices: &[[f32; 3]],
        corners: Vec<u32>,
        sizes: &[u16],
    ) -> Vec<[u32; 3]> {
        if corners.len() == 3 * sizes.len() {
            return bytemuck::cast_slice_box(corners.into_boxed_slice()).into_vec();
        }
        let mut corners = &corners[..];
        let point = |index: u32| Vec3::from(vertices[index as usize]).as_dvec3();
        let mut triangles = Vec::with_capacity(corners.len() - 2 * sizes.len());
        for &size in sizes {
            let face;
            (face, corners) = corners.split_at(size as usize);
            if let [a, b, c] = *face {
                triangles.push([a, b, c]);
                continue;
            }
            self.points.clear();
            self.points.extend(face.iter().map(|&index| point(index) - point(face[0])));
            let fan = self.points[1..].windows(2).map(|edge| edge[0].cross(edge[1]));
            let normal: DVec3 = fan.clone().sum();
            // A fan is right if none of its triangles is turned over.
            if fan.clone().all(|part| part.dot(normal) >= 0.0) {
                triangles.extend(face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]]));
            } else {
                let ears = self.cut_ears(normal.normalize());
                triangles.extend(ears.as_chunks().0.iter().map(|ear| ear.map(|it| face[it])));
            }
        }
        triangles
    }

    /// Three places in `points` for each triangle.
    fn cut_ears(&mut self, normal: DVec3) -> Vec<usize> {
        // Seen along the normal's main axis, corners that were in line stay exactly in line.
        let axis = normal.abs().max_position();
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let (u, v) = if normal[axis] > 0.0 { (u, v) } else { (v, u) };
        let size = self.points.iter().map(|it| it.abs().max_element()).fold(0.0, f64::max);
        let flat = self.points.iter().map(|point| DVec2::new(point[u], point[v]) / size);
        // Earcut may drop a corner in line with its neighbours, which would open a seam in a closed
        // solid. This curves every straight line a little.
        let bent = flat.map(|DVec2 { x, y }| [x + BEND * y * y, y + 2.0 * BEND * x * x]);
        let mut ears = Vec::new();
        self.earcut.earcut(bent, &[], &mut ears);
        ears
    }
}
