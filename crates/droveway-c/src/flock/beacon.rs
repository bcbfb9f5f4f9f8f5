//! A flock's targets and predators.

use droveway::{Beacon, BeaconId};

use super::DwFlock;
use crate::boundary::{DwStatus, Outcome, call, put};
use crate::values::{DwBool, DwId, DwVec3};

/// A point that boids fly toward, or flee from.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwBeacon {
    pub struct_size: u32,
    /// Whether it repels.
    pub is_predator: DwBool,
    pub position: DwVec3,
    /// Each step moves it by this.
    pub velocity: DwVec3,
    /// Its force at the point itself. 3 suits a target, and 40 a predator.
    pub strength: f32,
    /// Where that has faded to nothing. Infinity suits a target, and 8 a predator.
    pub range: f32,
}

impl DwBeacon {
    unsafe fn read(beacon: *const Self) -> Outcome<Beacon> {
        let it: Self = record!(beacon);
        let beacon = if it.is_predator != 0 {
            Beacon::predator(it.position)
        } else {
            Beacon::target(it.position)
        };
        Ok(beacon.with_velocity(it.velocity).with_strength(it.strength).with_range(it.range))
    }
}

/// Adds a target or a predator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_add_beacon(
    flock: *mut DwFlock,
    beacon: *const DwBeacon,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        put(id, exclusive!(flock).add_beacon(&DwBeacon::read(beacon)?)?.to_bits());
        Ok(())
    })
}

/// Moves or changes a beacon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_set_beacon(
    flock: *mut DwFlock,
    id: DwId,
    beacon: *const DwBeacon,
) -> DwStatus {
    call(|| Ok(exclusive!(flock).set_beacon(BeaconId::from_bits(id), &DwBeacon::read(beacon)?)?))
}

/// Removes a beacon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_remove_beacon(flock: *mut DwFlock, id: DwId) -> DwStatus {
    call(|| Ok(exclusive!(flock).remove_beacon(BeaconId::from_bits(id))?))
}
