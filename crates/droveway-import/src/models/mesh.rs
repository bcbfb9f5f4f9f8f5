//! The triangles of one object, as they are gathered.

use droveway::Object;
use glam::DMat4;

#[derive(Clone, Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Of triangles whose indices are those of `vertex`. Many objects may draw on one long list
    /// of vertices, so no more are taken from it than the triangles have corners.
    pub(super) fn new(mut triangles: Vec<[u32; 3]>, vertex: impl Fn(u32) -> [f32; 3]) -> Self {
        let corners = triangles.as_flattened_mut();
        let range = |(first, last): (u32, u32), &it: &u32| (first.min(it), last.max(it));
        let (first, last) = corners.iter().fold((u32::MAX, 0), range);
        let vertices = if (last.saturating_sub(first) as usize) < corners.len() {
            corners.iter_mut().for_each(|it| *it -= first);
            (first..=last).map(vertex).collect()
        } else {
            corners
                .iter_mut()
                .zip(0..)
                .map(|(it, own)| vertex(std::mem::replace(it, own)))
                .collect()
        };
        Self { vertices, triangles }
    }

    pub(super) fn append(&mut self, other: Self) {
        if self.triangles.is_empty() {
            *self = other;
        } else {
            let base = self.vertices.len() as u32;
            self.vertices.extend(other.vertices);
            self.triangles.extend(other.triangles.iter().map(|it| it.map(|it| it + base)));
        }
    }

    pub(super) fn into_object(self, name: &str, transform: DMat4) -> Object {
        Object::triangles(self.vertices, self.triangles)
            .with_name(name)
            .with_transform(transform.as_mat4().to_cols_array_2d())
    }
}
