//! A flock as a whole.

mod beacon;
mod boids;
mod collider;
mod settings;

use droveway::{BoidId, Flock};

use self::settings::DwFlockSettings;
use crate::boundary::{DwStatus, Locked, call, copy, destroy, needed};
use crate::drawing::DwDrawing;
use crate::threads::{DwThreads, on};
use crate::values::{DwBool, DwId};

/// Waking the pool would take longer than the step of so few.
const FEW_BOIDS: usize = 1024;

/// Boids that keep apart, fly the same way and hold together.
pub struct DwFlock(Locked<Flock>);

/// Makes a flock with no boids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_create(
    settings: *const DwFlockSettings,
    flock: *mut *mut DwFlock,
) -> DwStatus {
    call(|| {
        out!(flock).hand_over(DwFlock(Locked::new(Flock::new(&DwFlockSettings::read(settings)?)?)))
    })
}

/// Gives its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_settings(
    flock: *const DwFlock,
    settings: *mut DwFlockSettings,
) -> DwStatus {
    call(|| out_record!(settings).set(DwFlockSettings::of(shared!(flock).settings())))
}

/// Changes any of its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_set_settings(
    flock: *mut DwFlock,
    settings: *const DwFlockSettings,
) -> DwStatus {
    call(|| Ok(exclusive!(flock).set_settings(&DwFlockSettings::read(settings)?)?))
}

/// Advances every boid by `dt` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_step(
    flock: *mut DwFlock,
    dt: f32,
    threads: *const DwThreads,
) -> DwStatus {
    call(|| {
        let flock = &mut *exclusive!(flock);
        Ok(on(if flock.len() > FEW_BOIDS { threads } else { std::ptr::null() }, || flock.step(dt))?)
    })
}

/// Draws its bounds, obstacles and beacons, and its boids if they are wanted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_draw(
    flock: *const DwFlock,
    with_boids: DwBool,
    drawing: *mut DwDrawing,
) -> DwStatus {
    call(|| {
        let draw = if with_boids != 0 { Flock::draw } else { Flock::draw_surroundings };
        draw(&*shared!(flock), &mut *exclusive!(drawing));
        Ok(())
    })
}

/// Draws what one boid perceives, and the forces that come of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_draw_perception(
    flock: *const DwFlock,
    boid: DwId,
    drawing: *mut DwDrawing,
) -> DwStatus {
    call(|| Ok(shared!(flock).draw_perception(BoidId::from_bits(boid), &mut *exclusive!(drawing))?))
}

/// A hash of all that can change a result, for checking that two copies of a game agree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_state_hash(flock: *const DwFlock, hash: *mut u64) -> DwStatus {
    call(|| out!(hash).set(shared!(flock).state_hash()))
}

/// Gives the content of a `.droveway` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_to_bytes(
    flock: *const DwFlock,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| buffer!(bytes, capacity, count).fill_from(&shared!(flock).to_bytes()))
}

/// Reads a saved flock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_from_bytes(
    bytes: *const u8,
    count: usize,
    flock: *mut *mut DwFlock,
) -> DwStatus {
    call(|| out!(flock).hand_over(DwFlock(Locked::new(Flock::from_bytes(list!(bytes, count))?))))
}

/// Makes a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_clone(
    flock: *const DwFlock,
    copy: *mut *mut DwFlock,
) -> DwStatus {
    call(|| out!(copy).hand_over(DwFlock(Locked::new(shared!(flock).clone()))))
}

/// Makes a flock equal to another, in its own memory: a rewind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_clone_from(
    flock: *mut DwFlock,
    source: *const DwFlock,
) -> DwStatus {
    call(|| {
        copy(&needed(flock, "flock")?.0, &needed(source, "source")?.0, |to, from| {
            to.clone_from(from);
            Ok(())
        })
    })
}

/// Frees a flock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_destroy(flock: *mut DwFlock) {
    destroy(flock);
}
