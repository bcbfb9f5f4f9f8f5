//! Points, and the boxes and spheres that boids spawn in and keep to.

use droveway::{FlockBounds, FlockPlane, FlockSettings, Volume};

use super::keys::SpaceKeys;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, Place, Triple, switched_on};

/// Three numbers. A flat flock may leave out the one across its plane, which is then `across`.
pub(super) fn vector(
    settings: &FlockSettings,
    key: &Spanned<Place>,
    across: f32,
) -> Result<[f32; 3], Fault> {
    let wrong = |what: String| Fault::of(key, format!("{what} is not {}", Triple::EXPECTED));
    match key.get_ref() {
        Place::Name(name) => Err(wrong(format!("{name:?}"))),
        Place::Numbers(numbers) => match (&numbers[..], settings.plane) {
            (&[x, y, z], _) => Ok([x, y, z]),
            (&[x, y], Some(FlockPlane::Xy)) => Ok([x, y, across]),
            (&[x, z], Some(FlockPlane::Xz)) => Ok([x, across, z]),
            (&[y, z], Some(FlockPlane::Yz)) => Ok([across, y, z]),
            ([_, _], _) => Err(wrong(format!("{numbers:?}"))
                .with_help("two will do for a flock with a `plane`".to_owned())),
            _ => Err(wrong(format!("{numbers:?}"))),
        },
    }
}

/// Those of a box. The one that a flat flock leaves out is as long as the longer of the others.
pub(super) fn extents(settings: &FlockSettings, key: &Spanned<Place>) -> Result<[f32; 3], Fault> {
    vector(settings, key, vector(settings, key, 0.0)?.into_iter().fold(0.0, f32::max))
}

/// By default the origin, or the point of a flat flock's plane that is nearest to it.
pub(super) fn point(settings: &FlockSettings, key: &Key<Place>) -> Result<[f32; 3], Fault> {
    let origin =
        Spanned::new(0..0, Place::Numbers(vec![0.0; 3 - usize::from(settings.plane.is_some())]));
    vector(settings, key.as_ref().unwrap_or(&origin), settings.plane_offset)
}

/// By default at rest.
pub(super) fn velocity(settings: &FlockSettings, key: &Key<Place>) -> Result<[f32; 3], Fault> {
    key.as_ref().map_or(Ok([0.0; 3]), |key| vector(settings, key, 0.0))
}

/// Each has its centre first.
#[derive(Clone, Copy)]
pub(super) enum Space {
    Sphere([f32; 3], f32),
    Cuboid([f32; 3], [f32; 3]),
    Wrapping([f32; 3], [f32; 3]),
}

impl Space {
    /// `None` for an empty table.
    pub(super) fn read(
        settings: &FlockSettings,
        table: &Spanned<SpaceKeys>,
    ) -> Result<Option<Self>, Fault> {
        let SpaceKeys { at, sphere, r#box, wrap } = table.get_ref();
        let centre = point(settings, at)?;
        match (sphere, r#box, switched_on(wrap)) {
            (Some(_), Some(key), _) => Err(Fault::of(key, "give a `sphere` or a `box`, not both")),
            (_, None, Some(key)) => Err(Fault::of(key, "only a `box` can wrap")),
            (Some(radius), None, None) => Ok(Some(Self::Sphere(centre, *radius.get_ref()))),
            (None, Some(size), None) => Ok(Some(Self::Cuboid(centre, extents(settings, size)?))),
            (None, Some(size), Some(_)) => {
                Ok(Some(Self::Wrapping(centre, extents(settings, size)?)))
            }
            (None, None, None) if at.is_none() => Ok(None),
            (None, None, None) => Err(Fault::of(table, "give a `sphere` or a `box`")),
        }
    }

    pub(super) fn bounds(self) -> FlockBounds {
        match self {
            Self::Sphere(centre, radius) => FlockBounds::sphere(centre, radius),
            Self::Cuboid(centre, size) => FlockBounds::cuboid(centre, size),
            Self::Wrapping(centre, size) => FlockBounds::wrapping(centre, size),
        }
    }

    pub(super) fn volume(self) -> Volume {
        match self {
            Self::Sphere(centre, radius) => Volume::sphere(centre, radius),
            Self::Cuboid(centre, size) | Self::Wrapping(centre, size) => {
                Volume::cuboid(centre, size, 0.0)
            }
        }
    }

    /// A ball about the origin in which so many boids have some ten neighbours each.
    pub(super) fn roomy(settings: &FlockSettings, count: usize) -> Self {
        let (spheres, flat) = ((count as f32 / 10.0).max(1.0), settings.plane.is_some());
        let radii = if flat { spheres.sqrt() } else { libm::cbrtf(spheres) };
        Self::Sphere([0.0; 3], radii * settings.radius * settings.scale)
    }
}
