//! The triangles of one object, as they are gathered.

use droveway::Object;
use glam::DMat4;

#[derive(Clone, Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds triangles whose indices are those of `vertex`. Many objects may draw on one long list
    /// of vertices, so no more are taken from it than the triangles have corners.
    pub(super) fn append(&mut self, triangles: &[[u32; 3]], vertex: impl Fn(u32) -> [f32; 3]) {
        let corners = triangles.as_flattened();
        let (Some(&first), Some(&last)) = (corners.iter().min(), corners.iter().max()) else {
            return;
        };
        let base = self.vertices.len() as u32;
        if ((last - first) as usize) < corners.len() {
            self.vertices.extend((first..=last).map(vertex));
            self.triangles.extend(triangles.iter().map(|it| it.map(|it| it - first + base)));
        } else {
            self.vertices.extend(corners.iter().map(|&index| vertex(index)));
            let starts = (base..).step_by(3).take(triangles.len());
            self.triangles.extend(starts.map(|start| [start, start + 1, start + 2]));
        }
    }

    pub(super) fn into_object(self, name: &str, transform: DMat4) -> Object {
        Object::triangles(self.vertices, self.triangles)
            .with_name(name)
            .with_transform(transform.as_mat4().to_cols_array_2d())
    }
}
