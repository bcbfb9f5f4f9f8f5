//! Questions about many objects at once, which scenes ask.

use super::{Level, Object};
use crate::error::Error;
use crate::geometry::Bounds;

/// At most how many triangles an object would add to a level, without making them.
///
/// # Errors
///
/// [`Level::add`] would refuse its form.
pub fn triangle_count(object: &Object) -> Result<u64, Error> {
    object.form.check()
}

/// Each object's name and [`position`](Level::position), in one pass however deep they are nested.
pub fn positions(level: &Level) -> impl Iterator<Item = (&str, [f32; 3])> {
    let mut families = vec![Bounds::EMPTY; level.objects.len()];
    for (id, object) in level.objects.iter().enumerate().rev() {
        let Some(object) = object else { continue };
        families[id] = Bounds::around([families[id], object.bounds]);
        if let Some(parent) = object.parent {
            families[parent.0] = Bounds::around([families[parent.0], families[id]]);
        }
    }
    level.placed().map(move |(id, object)| (object.name.as_str(), object.foot(families[id.0])))
}
