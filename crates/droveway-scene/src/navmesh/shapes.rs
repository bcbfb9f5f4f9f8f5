//! Tables that describe a solid: a shape of the level, or a volume.

use std::ops::Range;

use droveway::internal::triangle_count;
use droveway::{Level, Object, Volume};

use super::keys::{ShapeKeys, VolumeKeys};
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, Numbers, below_32, value};

/// The rise of a step, in stairs that do not say how many they have.
const DEFAULT_RISE: f32 = 0.25;

/// A solid that the library has yet to check, with the place of the key that gave its size.
fn sized<K, T>(key: &Key<K>, build: impl Fn(&K) -> T) -> Option<Spanned<T>> {
    key.as_ref().map(|key| Spanned::new(key.span(), build(key.get_ref())))
}

/// The one solid that a table describes. With none, it is `unit_box`.
fn only<T>(
    solids: impl IntoIterator<Item = Option<Spanned<T>>>,
    choices: &str,
    table: Range<usize>,
    unit_box: T,
) -> Result<Spanned<T>, Fault> {
    let mut solids = solids.into_iter().flatten();
    match (solids.next(), solids.next()) {
        (first, None) => Ok(first.unwrap_or(Spanned::new(table, unit_box))),
        (_, Some(second)) => Err(Fault::of(&second, format!("give only one of {choices}"))),
    }
}

fn degrees(key: &Key<f32>) -> Result<f32, Fault> {
    match key.as_ref().filter(|key| !key.get_ref().is_finite()) {
        None => Ok(value(key).unwrap_or(0.0)),
        Some(key) => {
            Err(Fault::of(key, format!("the rotation is {}, but must be finite", key.get_ref())))
        }
    }
}

/// A line of stairs can ask for 80,000 triangles, so all are counted before any is made.
pub(super) fn add_all(level: &mut Level, tables: &[Spanned<ShapeKeys>]) -> Result<(), Fault> {
    let mut triangles = level.triangle_count() as u64;
    let objects = tables.iter().map(object).collect::<Result<Vec<_>, _>>()?;
    for object in &objects {
        triangles += triangle_count(object.get_ref()).map_err(Fault::blame(object))?;
        if triangles > Level::MAX_TRIANGLES {
            return Err(Fault::of(object, "the level is over the limit of 100,000,000 triangles"));
        }
    }
    objects.into_iter().try_for_each(|object| {
        let blame = Fault::blame(&object);
        level.add(object.into_inner()).map(drop).map_err(blame)
    })
}

fn object(table: &Spanned<ShapeKeys>) -> Result<Spanned<Object>, Fault> {
    let keys = table.get_ref();
    let steps = steps(keys)?;
    let stairs = |&Numbers(size): &Numbers<3>| {
        Object::stairs(size, steps.unwrap_or((size[1] / DEFAULT_RISE).ceil().max(1.0) as u32))
    };
    let solids = [
        sized(&keys.r#box, |size| Object::cuboid(size.0)),
        sized(&keys.cylinder, |it| Object::cylinder(it.radius, it.height)),
        sized(&keys.ramp, |size| Object::ramp(size.0)),
        sized(&keys.stairs, stairs),
    ];
    let choices = "`box`, `cylinder`, `ramp` and `stairs`";
    let solid = only(solids, choices, table.span(), Object::cuboid([1.0; 3]))?;
    let span = solid.span();
    let object = solid.into_inner().with_name(&keys.name).at(keys.at.0);
    let object =
        object.turned(degrees(&keys.rotation)?).with_layer(below_32("layer", &keys.layer)?);
    let object = match (&keys.area, keys.unwalkable) {
        (Some(area), true) => return Err(Fault::of(area, "an unwalkable shape has no area")),
        (None, true) => object.unwalkable(),
        (area, false) => object.with_area(below_32("area", area)?),
    };
    Ok(Spanned::new(span, object))
}

fn steps(keys: &ShapeKeys) -> Result<Option<u32>, Fault> {
    let Some(key) = &keys.steps else { return Ok(None) };
    if keys.stairs.is_none() {
        return Err(Fault::of(key, "only `stairs` have `steps`"));
    }
    let steps = (*key.get_ref()).try_into().unwrap_or(u32::MAX);
    // Tried alone, so that an error names this key's line.
    triangle_count(&Object::stairs([1.0; 3], steps)).map_err(Fault::blame(key))?;
    Ok(Some(steps))
}

pub(super) fn volume(table: &Spanned<VolumeKeys>) -> Result<Spanned<Volume>, Fault> {
    let keys = table.get_ref();
    let (at, degrees) = (keys.at.0, degrees(&keys.rotation)?);
    let (sin, cos) = libm::sincos(f64::from(degrees % 360.0).to_radians());
    let place = |corner: &Numbers<2>| {
        let ([x, z], at) = (corner.0.map(f64::from), at.map(f64::from));
        [(at[0] + x * cos + z * sin) as f32, (at[2] + z * cos - x * sin) as f32]
    };
    let solids = [
        sized(&keys.r#box, |size| Volume::cuboid(at, size.0, degrees)),
        sized(&keys.cylinder, |it| Volume::cylinder(at, it.radius, it.height)),
        sized(&keys.prism, |prism| {
            let half = prism.height.unwrap_or(1.0) / 2.0;
            Volume::prism(prism.corners.iter().map(place), at[1] - half, at[1] + half)
        }),
    ];
    let unit_box = Volume::cuboid(at, [1.0; 3], degrees);
    only(solids, "`box`, `cylinder` and `prism`", table.span(), unit_box)
}
