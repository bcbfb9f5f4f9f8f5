//! One step of each flock.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use droveway::{Error, ErrorKind, FlockPlane};

use super::component::Flier;
use super::{Boid, Flock, FlockBeacon, FlockCollider, InFlock};
use crate::error::Faults;
use crate::pose::{Axes, Frames, Motion, Trail};
use crate::sync::{Change, Rank, eldest};

type Members<'w, 's, D> = Query<'w, 's, (Entity, &'static Rank, Option<&'static InFlock>, D)>;

#[derive(SystemParam)]
pub(crate) struct Sky<'w, 's> {
    boids: Members<'w, 's, (&'static mut Boid, &'static mut Motion)>,
    colliders: Members<'w, 's, (&'static FlockCollider, &'static Trail)>,
    beacons: Members<'w, 's, &'static FlockBeacon>,
    frames: Frames<'w, 's>,
    faults: Faults<'w, 's>,
}

pub(crate) fn fly(mut flocks: Query<(Entity, &Rank, &mut Flock)>, mut sky: Sky, time: Res<Time>) {
    for (entity, _, named, (mut boid, _)) in &mut sky.boids {
        boid.bypass_change_detection().seat = None;
        if let Some(InFlock(flock)) = named.filter(|it| !flocks.contains(it.0)) {
            let why = format_args!("entity {flock} has no Flock");
            sky.faults.lasting(entity, "the InFlock", ErrorKind::StaleId, why);
        }
    }
    let (first, dt) =
        (eldest(flocks.iter().map(|(entity, rank, _)| (entity, rank))), time.delta_secs());
    for (entity, _, mut flock) in &mut flocks {
        let is_member = |named: Option<&InFlock>| named.map(|it| it.0).or(first) == Some(entity);
        flock.call_roll(entity, is_member, &mut sky);
        flock.furnish(entity, &mut sky, dt);
        sky.faults.check(entity, "the step", flock.step(dt));
        flock.report(entity, &mut sky);
    }
}

impl Flock {
    /// Removes the boids that have left, adds those that have come, and moves those that the game has.
    fn call_roll(
        &mut self,
        owner: Entity,
        is_member: impl Fn(Option<&InFlock>) -> bool,
        sky: &mut Sky,
    ) {
        let (Self { flock, fliers, .. }, mut new) = (self, Vec::new());
        for (entity, rank, named, (mut boid, mut motion)) in &mut sky.boids {
            if !is_member(named) {
                continue;
            }
            if let Some(flier) = fliers.answer(entity) {
                let boid = boid.bypass_change_detection();
                boid.seat = Some((owner, flier.id));
                let moved = displace(flock, flier, boid, &mut motion, entity, &sky.frames);
                sky.faults.check(entity, "the Boid", moved);
            } else {
                new.push((*rank, entity));
            }
        }

        let mut gone: Vec<_> = fliers.take_absent().into_iter().map(|it| it.id).collect();
        gone.sort_unstable();
        for id in gone {
            flock.remove(id).ok();
        }

        new.sort_unstable();
        for (_, entity) in new {
            let Ok((.., (mut boid, mut motion))) = sky.boids.get_mut(entity) else { continue };
            *motion = Motion::default();
            let Some(position) = motion.take_overrides(entity, &sky.frames).position else {
                continue;
            };
            boid.bypass_change_detection().is_velocity_new = false;
            if let Some(id) =
                sky.faults.check(entity, "the Boid", flock.add(position, boid.velocity))
            {
                boid.bypass_change_detection().seat = Some((owner, id));
                fliers.insert(entity, Flier { id, is_new: false });
            }
        }
    }

    fn furnish(&mut self, owner: Entity, sky: &mut Sky, dt: f32) {
        let Self { flock, colliders, beacons, .. } = self;
        let frame = |entity, named: Option<&InFlock>| {
            named.is_none_or(|it| it.0 == owner).then(|| sky.frames.of(entity)).flatten()
        };

        let wanted = sky.colliders.iter().filter_map(|(entity, rank, named, (it, trail))| {
            Some((entity, *rank, it.placed(frame(entity, named)?, trail.0?.shift, dt)))
        });
        colliders.sync(wanted, &mut sky.faults, |change| match change {
            Change::Add(it) => flock.add_obstacle(it).map(Some),
            Change::Set(id, it) => flock.set_obstacle(*id, it).map(|()| None),
            Change::Remove(id, _) => flock.remove_obstacle(*id).map(|()| None),
        });

        let wanted = sky.beacons.iter().filter_map(|(entity, rank, named, it)| {
            Some((entity, *rank, it.placed(frame(entity, named)?)))
        });
        beacons.sync(wanted, &mut sky.faults, |change| match change {
            Change::Add(it) => flock.add_beacon(it).map(Some),
            Change::Set(id, it) => flock.set_beacon(*id, it).map(|()| None),
            Change::Remove(id, _) => flock.remove_beacon(*id).map(|()| None),
        });
    }

    fn report(&mut self, owner: Entity, sky: &mut Sky) {
        let axes = match self.settings().plane {
            Some(FlockPlane::Xy) => Axes::Xy,
            Some(FlockPlane::Xz) => Axes::Xz,
            Some(FlockPlane::Yz) => Axes::Yz,
            _ => Axes::All,
        };
        for (entity, .., (mut boid, mut motion)) in &mut sky.boids {
            let boid = boid.bypass_change_detection();
            let Some((_, id)) = boid.seat.filter(|it| it.0 == owner) else { continue };
            let Ok(it) = self.flock.boid(id) else {
                // The game has removed it from the library's flock, so the entity joins again.
                self.fliers.remove(entity);
                boid.seat = None;
                continue;
            };
            boid.velocity = it.velocity().into();
            motion.advance(Some(it.position().into()), boid.rotation(&it, axes), axes);
        }
    }
}

/// Puts a boid where the game has, and gives it the velocity that the game has.
fn displace(
    flock: &mut droveway::Flock,
    flier: &mut Flier,
    boid: &mut Boid,
    motion: &mut Motion,
    entity: Entity,
    frames: &Frames,
) -> Result<(), Error> {
    let is_new = std::mem::take(&mut flier.is_new);
    let position = motion.take_overrides(entity, frames).position.filter(|_| !is_new);
    let velocity = std::mem::take(&mut boid.is_velocity_new).then_some(boid.velocity);
    if position.is_some() || velocity.is_some() {
        let old = flock.boid(flier.id)?;
        let (position, velocity) = (position.map(Into::into), velocity.map(Into::into));
        flock.teleport(
            flier.id,
            position.unwrap_or(old.position()),
            velocity.unwrap_or(old.velocity()),
        )?;
    }
    if position.is_some() || is_new {
        motion.jump_to(flock.boid(flier.id)?.position().into());
    }
    Ok(())
}
