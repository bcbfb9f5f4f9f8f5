//! A flock's obstacles, targets and predators.

use droveway::{Beacon, Collider, Error, Flock, FlockSettings};

use super::FixtureId;
use super::keys::{BeaconKeys, CapsuleKeys, FieldKeys, ObstacleKeys};
use super::shapes::{extents, point, vector, velocity};
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{not_negative, value};

/// An obstacle, a target or a predator of a flock.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are the library's types")]
pub enum Fixture {
    Obstacle(Collider),
    Beacon(Beacon),
}

impl Fixture {
    pub(super) fn obstacle(
        settings: &FlockSettings,
        table: &Spanned<ObstacleKeys>,
    ) -> Result<Self, Fault> {
        let keys = table.get_ref();
        let shapes = [
            keys.sphere.as_ref().map(|radius| Ok(Collider::sphere([0.0; 3], *radius.get_ref()))),
            keys.r#box.as_ref().map(|it| Ok(Collider::cuboid([0.0; 3], extents(settings, it)?))),
            keys.capsule.as_ref().map(|it| capsule(settings, it.get_ref())),
            keys.plane.as_ref().map(|it| Ok(Collider::plane([0.0; 3], vector(settings, it, 0.0)?))),
            keys.height_field.as_ref().map(|it| height_field(it.get_ref())),
        ];
        let mut shapes = shapes.into_iter().flatten();
        let shape = shapes.next().unwrap_or(Ok(Collider::cuboid([0.0; 3], [1.0; 3])))?;
        if shapes.next().is_some() {
            let message =
                "an obstacle is only one of `sphere`, `box`, `capsule`, `plane` and `height_field`";
            return Err(Fault::of(table, message));
        }
        let (sin, cos) = libm::sincosf((value(&keys.rotation).unwrap_or(0.0) / 2.0).to_radians());
        let turn = match settings.plane {
            Some(droveway::FlockPlane::Xy) => [0.0, 0.0, sin, cos],
            Some(droveway::FlockPlane::Yz) => [sin, 0.0, 0.0, cos],
            _ => [0.0, sin, 0.0, cos],
        };
        let shape = shape.rotated(turn).at(point(settings, &keys.at)?);
        Ok(Self::Obstacle(shape.with_velocity(velocity(settings, &keys.velocity)?)))
    }

    /// `kind` makes a target or a predator at a point.
    pub(super) fn beacon(
        settings: &FlockSettings,
        table: &Spanned<BeaconKeys>,
        kind: fn([f32; 3]) -> Beacon,
    ) -> Result<Self, Fault> {
        let keys = table.get_ref();
        let beacon =
            kind(point(settings, &keys.at)?).with_velocity(velocity(settings, &keys.velocity)?);
        let beacon = value(&keys.strength).into_iter().fold(beacon, Beacon::with_strength);
        Ok(Self::Beacon(value(&keys.range).into_iter().fold(beacon, Beacon::with_range)))
    }

    pub(super) fn add_to(&self, flock: &mut Flock) -> Result<FixtureId, Error> {
        match self {
            Self::Obstacle(obstacle) => flock.add_obstacle(obstacle).map(FixtureId::Obstacle),
            Self::Beacon(beacon) => flock.add_beacon(beacon).map(FixtureId::Beacon),
        }
    }
}

impl FixtureId {
    pub(super) fn remove_from(self, flock: &mut Flock) -> Result<(), Error> {
        match self {
            Self::Obstacle(id) => flock.remove_obstacle(id),
            Self::Beacon(id) => flock.remove_beacon(id),
        }
    }

    pub(super) fn shift(
        self,
        flock: &mut Flock,
        [at, velocity]: [Option<[f32; 3]>; 2],
    ) -> Result<(), Error> {
        match self {
            Self::Obstacle(id) => {
                let moved = at.into_iter().fold(flock.obstacle(id)?.clone(), Collider::at);
                flock.set_obstacle(id, &velocity.into_iter().fold(moved, Collider::with_velocity))
            }
            Self::Beacon(id) => {
                let moved = at.into_iter().fold(flock.beacon(id)?.clone(), Beacon::at);
                flock.set_beacon(id, &velocity.into_iter().fold(moved, Beacon::with_velocity))
            }
        }
    }
}

fn capsule(settings: &FlockSettings, keys: &CapsuleKeys) -> Result<Collider, Fault> {
    let (mut way, half) = ([0.0, 1.0, 0.0], not_negative("length", &keys.length, 1.0)? / 2.0);
    if let Some(key) = &keys.along {
        way = vector(settings, key, 0.0)?.map(f64::from);
        if way == [0.0; 3] {
            return Err(Fault::of(key, "`along` must be a direction, but has no length"));
        }
    }
    let length = way.iter().map(|it| it * it).sum::<f64>().sqrt();
    let end = way.map(|it| (it / length * half) as f32);
    Ok(Collider::capsule(end.map(|it| -it), end, value(&keys.radius).unwrap_or(0.5)))
}

fn height_field(FieldKeys { spacing, heights }: &FieldKeys) -> Result<Collider, Fault> {
    let columns = heights.first().map_or(0, |row| row.get_ref().len());
    if let Some(row) = heights.iter().find(|row| row.get_ref().len() != columns) {
        let message =
            format!("this row has {} heights, and the first {columns}", row.get_ref().len());
        return Err(Fault::of(row, message));
    }
    let all = heights.iter().flat_map(Spanned::get_ref).copied().collect();
    Ok(Collider::height_field(
        [columns as u32, heights.len() as u32],
        value(spacing).unwrap_or(1.0),
        all,
    ))
}
