//! What a bake starts from: named objects in a hierarchy.

#[cfg(feature = "internal")]
pub(crate) mod bulk;
mod forms;
mod object;

use std::fmt;
use std::sync::Arc;

pub use self::object::Object;
use crate::draw::{Drawing, Tag};
use crate::error::{Error, ErrorKind, require, require_area};
use crate::geometry::{Bounds, Transform};
use crate::slots::stale_number;

/// Names an object of one level. Once the object is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(usize);

impl ObjectId {
    /// The id as a number, for another language. It is never 0.
    pub fn to_bits(self) -> u64 {
        (self.0 as u64).wrapping_add(1)
    }

    /// The id that gave this number. One that no id gave is refused wherever it is used.
    pub fn from_bits(bits: u64) -> Self {
        Self(usize::try_from(bits.wrapping_sub(1)).unwrap_or(usize::MAX))
    }
}

/// The geometry that a [`NavMesh`](crate::NavMesh) is baked from. Copies share their triangles.
///
/// ```
/// use droveway::{Level, Object};
///
/// let mut level = Level::new();
/// level.add(Object::cuboid([20.0, 1.0, 20.0]).at([0.0, -0.5, 0.0]).with_name("ground"))?;
/// level.add(Object::stairs([2.0, 3.0, 5.0], 12).at([4.0, 1.5, 0.0]).turned(90.0))?;
/// assert_eq!(level.bounds(), Some([[-10.0, -1.0, -10.0], [10.0, 3.0, 10.0]]));
/// # Ok::<(), droveway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Level {
    /// A parent comes before its children. A removed object leaves its place empty.
    objects: Vec<Option<Placed>>,
    triangle_count: usize,
}

/// An object in world coordinates.
#[derive(Clone)]
pub(super) struct Placed {
    name: String,
    parent: Option<ObjectId>,
    /// Removed ones stay in this list.
    children: Vec<ObjectId>,
    transform: Transform,
    pub(super) layer: u8,
    /// `None` if it is never a floor.
    pub(super) area: Option<u8>,
    pub(super) vertices: Arc<Vec<[f32; 3]>>,
    pub(super) triangles: Arc<Vec<[u32; 3]>>,
    pub(super) bounds: Bounds,
}

impl Level {
    /// The most triangles that a level may have.
    pub const MAX_TRIANGLES: u64 = 100_000_000;

    /// A level with no objects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object.
    ///
    /// # Errors
    ///
    /// A number is not finite, an index names no vertex, a size is not above 0, the layer or area
    /// is above 31, the parent was removed, or the level would pass
    /// [`MAX_TRIANGLES`](Self::MAX_TRIANGLES).
    pub fn add(&mut self, object: Object) -> Result<ObjectId, Error> {
        let name = object.name.clone();
        let placed = self.place(object).map_err(|error| match name.as_str() {
            "" => error,
            _ => error.within(format_args!("the object {name:?}")),
        })?;
        self.triangle_count += placed.triangles.len();
        let id = ObjectId(self.objects.len());
        if let Some(parent) = placed.parent.and_then(|it| self.objects[it.0].as_mut()) {
            parent.children.push(id);
        }
        self.objects.push(Some(placed));
        Ok(id)
    }

    fn place(&self, object: Object) -> Result<Placed, Error> {
        let Object { form, name, parent, mut transform, layer, area } = object;
        require(layer < 32, "the layer", layer, "from 0 to 31")?;
        area.map_or(Ok(()), require_area)?;
        if self.triangle_count as u64 + form.check()? > Self::MAX_TRIANGLES {
            let message = "the level is over the limit of 100,000,000 triangles";
            return Err(Error::new(ErrorKind::TooLarge, message.to_owned()));
        }
        if let Some(parent) = parent {
            transform = self.get(parent)?.transform.after(&transform);
        }
        require(transform.is_finite(), "the transform", transform, "finite")?;

        let (mut vertices, mut triangles) = form.into_mesh();
        if transform != Transform::IDENTITY {
            vertices.iter_mut().for_each(|vertex| *vertex = transform.apply(*vertex));
        }
        if transform.mirrors() {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if let Some(at) = vertices.as_flattened().iter().position(|it| !it.is_finite()) {
            return Err(Error::invalid(&format!("vertex {}", at / 3), vertices[at / 3], "finite"));
        }
        // Only of the vertices in use: exporters leave stray ones behind.
        let mut is_used = vec![false; vertices.len()];
        triangles.as_flattened().iter().for_each(|&it| is_used[it as usize] = true);
        let bounds = Bounds::of(vertices.iter().zip(is_used).filter(|it| it.1).map(|it| *it.0));
        let (vertices, triangles) = (Arc::new(vertices), Arc::new(triangles));
        let children = Vec::new();
        Ok(Placed { name, parent, children, transform, layer, area, vertices, triangles, bounds })
    }

    fn get(&self, id: ObjectId) -> Result<&Placed, Error> {
        self.objects
            .get(id.0)
            .and_then(Option::as_ref)
            .ok_or_else(|| stale_number("object", id.to_bits()))
    }

    /// The objects whose names `is_root` accepts, and all under them.
    pub(super) fn under(&self, is_root: impl Fn(&str) -> bool) -> impl Iterator<Item = &Placed> {
        let mut taken = vec![false; self.objects.len()];
        self.placed().filter_map(move |(id, object)| {
            taken[id.0] = object.parent.is_some_and(|it| taken[it.0]) || is_root(&object.name);
            taken[id.0].then_some(object)
        })
    }

    /// One object and all under it, in a time that does not depend on the rest of the level.
    fn family(&self, root: ObjectId) -> Result<Vec<(ObjectId, &Placed)>, Error> {
        let (mut family, mut next) = (vec![(root, self.get(root)?)], 0);
        while let Some(&(_, object)) = family.get(next) {
            let children = object.children.iter();
            family.extend(children.filter_map(|&id| Some((id, self.objects[id.0].as_ref()?))));
            next += 1;
        }
        Ok(family)
    }

    fn placed(&self) -> impl Iterator<Item = (ObjectId, &Placed)> {
        self.objects.iter().enumerate().filter_map(|(id, it)| Some((ObjectId(id), it.as_ref()?)))
    }

    fn change(
        &mut self,
        root: ObjectId,
        mut change: impl FnMut(&mut Option<Placed>),
    ) -> Result<(), Error> {
        let ids: Vec<ObjectId> = self.family(root)?.iter().map(|it| it.0).collect();
        ids.into_iter().for_each(|id| change(&mut self.objects[id.0]));
        Ok(())
    }

    /// Removes an object, and all under it.
    ///
    /// # Errors
    ///
    /// The object was removed before.
    pub fn remove(&mut self, id: ObjectId) -> Result<(), Error> {
        let mut removed = 0;
        self.change(id, |object| removed += object.take().map_or(0, |it| it.triangles.len()))?;
        self.triangle_count -= removed;
        Ok(())
    }

    /// Puts an object, and all under it, on a layer.
    ///
    /// # Errors
    ///
    /// The object was removed, or the layer is above 31.
    pub fn set_layer(&mut self, id: ObjectId, layer: u8) -> Result<(), Error> {
        require(layer < 32, "the layer", layer, "from 0 to 31")?;
        self.change(id, |object| object.iter_mut().for_each(|it| it.layer = layer))
    }

    /// Gives an area to an object and all under it. `None` makes them
    /// [unwalkable](Object::unwalkable).
    ///
    /// # Errors
    ///
    /// The object was removed, or the area is above 31.
    pub fn set_area(&mut self, id: ObjectId, area: Option<u8>) -> Result<(), Error> {
        area.map_or(Ok(()), require_area)?;
        self.change(id, |object| object.iter_mut().for_each(|it| it.area = area))
    }

    /// Every object with its name, in the order in which they were added.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &str)> {
        self.placed().map(|(id, object)| (id, object.name.as_str()))
    }

    /// Where an object stands: the middle of the bottom of its bounds, with all under it, or its
    /// origin if it has no triangles.
    ///
    /// # Errors
    ///
    /// The object was removed.
    pub fn position(&self, id: ObjectId) -> Result<[f32; 3], Error> {
        Ok(self.get(id)?.foot(Bounds::around(self.family(id)?.iter().map(|it| it.1.bounds))))
    }

    /// The number of triangles, those of solids and height fields included.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// The least and the greatest corner of a box around all triangles.
    pub fn bounds(&self) -> Option<[[f32; 3]; 2]> {
        Bounds::around(self.placed().map(|(_, object)| object.bounds)).corners()
    }

    /// Draws every triangle, in world coordinates.
    pub fn draw(&self, drawing: &mut Drawing) {
        self.placed().for_each(|(_, object)| object.draw(drawing));
    }
}

impl Placed {
    /// Where it stands, if these are the bounds of it and all under it.
    fn foot(&self, family: Bounds) -> [f32; 3] {
        family.corners().map_or(self.transform.apply([0.0; 3]), |[low, high]| {
            [low[0].midpoint(high[0]), low[1], low[2].midpoint(high[2])]
        })
    }

    pub(super) fn corners(&self, triangle: usize) -> [[f32; 3]; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        (0..self.triangles.len()).for_each(|it| drawing.polygon(Tag::Geometry, &self.corners(it)));
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("objects", &self.placed().count())
            .field("triangles", &self.triangle_count)
            .field("bounds", &self.bounds())
            .finish()
    }
}
