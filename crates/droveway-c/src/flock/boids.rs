//! Adding, removing and reading boids.

use droveway::BoidId;

use super::DwFlock;
use crate::boundary::{DwStatus, call, put};
use crate::mesh::DwVolume;
use crate::values::{DwId, DwQuat, DwVec3};

/// One boid.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwBoidInfo {
    pub struct_size: u32,
    pub position: DwVec3,
    pub velocity: DwVec3,
    /// It turns +Z to the boid's heading, and +Y out of its back.
    pub rotation: DwQuat,
}

/// Adds boids evenly through a volume, with random headings. `ids`, unless null, has a place for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_spawn(
    flock: *mut DwFlock,
    count: usize,
    volume: *const DwVolume,
    ids: *mut DwId,
) -> DwStatus {
    call(|| {
        let added = exclusive!(flock).spawn(count, &DwVolume::read(volume)?)?;
        for (index, id) in added.into_iter().enumerate().filter(|_| !ids.is_null()) {
            put(ids.add(index), id.to_bits());
        }
        Ok(())
    })
}

/// Adds one boid. With a velocity of zero it gets a random heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_add(
    flock: *mut DwFlock,
    position: DwVec3,
    velocity: DwVec3,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        put(id, exclusive!(flock).add(position, velocity)?.to_bits());
        Ok(())
    })
}

/// Removes a boid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_remove(flock: *mut DwFlock, boid: DwId) -> DwStatus {
    call(|| Ok(exclusive!(flock).remove(BoidId::from_bits(boid))?))
}

/// Gives a boid a new position and velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_boid_teleport(
    flock: *mut DwFlock,
    boid: DwId,
    position: DwVec3,
    velocity: DwVec3,
) -> DwStatus {
    call(|| Ok(exclusive!(flock).teleport(BoidId::from_bits(boid), position, velocity)?))
}

/// Reads one boid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_boid_info(
    flock: *const DwFlock,
    boid: DwId,
    info: *mut DwBoidInfo,
) -> DwStatus {
    call(|| {
        let it = shared!(flock).boid(BoidId::from_bits(boid))?;
        let (position, velocity, rotation) =
            (it.position().into(), it.velocity().into(), it.rotation().into());
        out_record!(info).set(DwBoidInfo { struct_size: 0, position, velocity, rotation })
    })
}

/// Gives the ids of all boids, in an order that only additions and removals change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_ids(
    flock: *const DwFlock,
    ids: *mut DwId,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let flock = shared!(flock);
        buffer!(ids, capacity, count).fill(flock.len(), flock.boids().map(|it| it.id().to_bits()))
    })
}

/// Gives their positions, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_positions(
    flock: *const DwFlock,
    positions: *mut DwVec3,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let flock = shared!(flock);
        Ok(flock.copy_positions(buffer!(positions, capacity, count).floats(flock.len())?)?)
    })
}

/// Gives their velocities, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_velocities(
    flock: *const DwFlock,
    velocities: *mut DwVec3,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let flock = shared!(flock);
        Ok(flock.copy_velocities(buffer!(velocities, capacity, count).floats(flock.len())?)?)
    })
}

/// Gives their rotations, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_rotations(
    flock: *const DwFlock,
    rotations: *mut DwQuat,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let flock = shared!(flock);
        Ok(flock.copy_rotations(buffer!(rotations, capacity, count).floats(flock.len())?)?)
    })
}
