//! One object of a level, as its author describes it.

use super::ObjectId;
use super::forms::Form;
use crate::geometry::Transform;

/// A part of a [`Level`](crate::Level): triangles, a solid, a height field, or only a named place.
///
/// Y is up. A triangle faces along (b − a) × (c − a), and only one that faces up can be a floor.
/// Solids are centred on the object's origin. Everything is checked when the object is added.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) form: Form,
    pub(super) name: String,
    pub(super) parent: Option<ObjectId>,
    pub(super) transform: Transform,
    pub(super) layer: u8,
    pub(super) area: Option<u8>,
}

impl Object {
    fn new(form: Form) -> Self {
        let transform = Transform::IDENTITY;
        Self { form, name: String::new(), parent: None, transform, layer: 0, area: Some(0) }
    }

    /// An object with no geometry: a parent for others, or a marker.
    pub fn empty() -> Self {
        Self::triangles(Vec::new(), Vec::new())
    }

    /// Triangles, each as three indices into `vertices`. They need not be welded or watertight.
    pub fn triangles(vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        Self::new(Form::Triangles(vertices, triangles))
    }

    /// Terrain through `[columns, rows]` samples, given row by row. Sample (i, j) lies at
    /// x = i × `spacing`, z = j × `spacing`.
    pub fn height_field(samples: impl Into<[u32; 2]>, spacing: f32, heights: Vec<f32>) -> Self {
        Self::new(Form::HeightField { samples: samples.into(), spacing, heights })
    }

    /// A box with these full extents.
    pub fn cuboid(size: impl Into<[f32; 3]>) -> Self {
        Self::new(Form::Stairs { size: size.into(), steps: 1 })
    }

    /// An upright cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Form::Cylinder { radius, height })
    }

    /// A wedge that fills half of a box with these full extents, and rises toward +Z.
    pub fn ramp(size: impl Into<[f32; 3]>) -> Self {
        Self::new(Form::Ramp { size: size.into() })
    }

    /// Equal steps within a box with these full extents, which rise toward +Z.
    pub fn stairs(size: impl Into<[f32; 3]>, steps: u32) -> Self {
        Self::new(Form::Stairs { size: size.into(), steps })
    }

    /// Names the object. Several may share a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Puts the object under another, whose transform then applies after its own.
    #[must_use]
    pub fn with_parent(self, parent: ObjectId) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Sets the whole transform, from the four columns of an affine matrix, as glTF and glam's
    /// `to_cols_array_2d` give them. Under one that mirrors, floors stay floors.
    #[must_use]
    pub fn with_transform(self, columns: [[f32; 4]; 4]) -> Self {
        Self { transform: Transform::from_columns(columns), ..self }
    }

    /// Sets where the object's origin lies, within its parent.
    #[must_use]
    pub fn at(self, position: impl Into<[f32; 3]>) -> Self {
        Self { transform: self.transform.placed(position.into()), ..self }
    }

    /// Turns the object about its own origin, by `degrees` from +Z toward +X.
    #[must_use]
    pub fn turned(self, degrees: f32) -> Self {
        Self { transform: self.transform.turned(degrees), ..self }
    }

    /// Puts the object on a layer from 0 (the default) to 31, by which a bake can leave it out.
    #[must_use]
    pub fn with_layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Gives the object's floors an area from 0 (the default) to 31.
    #[must_use]
    pub fn with_area(self, area: u8) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Makes the object one that is in the way but is never a floor, such as a roof or deep water.
    #[must_use]
    pub fn unwalkable(self) -> Self {
        Self { area: None, ..self }
    }
}
