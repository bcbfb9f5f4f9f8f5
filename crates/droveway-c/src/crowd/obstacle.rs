//! Moving obstacles.

use droveway::{MovingObstacle, MovingObstacleId, Surface};

use super::DwCrowd;
use crate::boundary::{DwStatus, Outcome, call, put};
use crate::map::either;
use crate::values::{DwId, DwVec3, byte};

/// An upright cylinder that agents avoid and are pushed by. It goes on at its velocity, and routes ignore it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwMovingObstacle {
    pub struct_size: u32,
    /// The centre of its base.
    pub position: DwVec3,
    pub velocity: DwVec3,
    pub radius: f32,
    /// 0 is 2.
    pub height: f32,
    /// From 0 to 31.
    pub layer: u32,
}

impl DwMovingObstacle {
    unsafe fn read<S: Surface<Point: From<DwVec3>>>(
        obstacle: *const Self,
    ) -> Outcome<MovingObstacle<S>> {
        let it: Self = record!(obstacle);
        let ours = MovingObstacle::new(it.position, it.radius)
            .with_velocity(it.velocity)
            .with_layer(byte(it.layer, "layer")?);
        Ok(if it.height == 0.0 { ours } else { ours.with_height(it.height) })
    }
}

/// Adds a moving obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_add_obstacle(
    crowd: *mut DwCrowd,
    obstacle: *const DwMovingObstacle,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        let added = either!(&mut exclusive!(crowd).crowd, it => it.add_obstacle(&DwMovingObstacle::read(obstacle)?));
        put(id, added?.to_bits());
        Ok(())
    })
}

/// Gives a moving obstacle a new place, velocity or size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_set_obstacle(
    crowd: *mut DwCrowd,
    id: DwId,
    obstacle: *const DwMovingObstacle,
) -> DwStatus {
    let id = MovingObstacleId::from_bits(id);
    call(|| {
        Ok(
            either!(&mut exclusive!(crowd).crowd, it => it.set_obstacle(id, &DwMovingObstacle::read(obstacle)?))?,
        )
    })
}

/// Removes a moving obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_remove_obstacle(crowd: *mut DwCrowd, id: DwId) -> DwStatus {
    let id = MovingObstacleId::from_bits(id);
    call(|| Ok(either!(&mut exclusive!(crowd).crowd, it => it.remove_obstacle(id))?))
}
