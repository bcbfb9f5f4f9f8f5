//! What a handle points to. Each has a lock, so no order of calls from any threads is a data race.
//!
//! A call that takes several locks takes them in this order, so none waits for ever: level, pathfinder, flow field,
//! crowd or flock, map, drawing.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{DwStatus, Failure, Outcome, call};

pub(crate) struct Locked<T>(RwLock<T>);

impl<T> Locked<T> {
    pub(crate) fn new(content: T) -> Self {
        Self(RwLock::new(content))
    }

    pub(crate) fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.0.read().map_err(|_| spoiled())
    }

    pub(crate) fn write(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.write().map_err(|_| spoiled())
    }
}

fn spoiled() -> Failure {
    Failure::new(DwStatus::Internal, "an earlier fault in Droveway has left this handle unusable")
}

/// Makes one equal to another by `assign`.
pub(crate) fn copy<T>(
    to: &Locked<T>,
    from: &Locked<T>,
    assign: impl FnOnce(&mut T, &T) -> Outcome,
) -> Outcome {
    // Two of a kind are locked in the order of their addresses.
    let (mut to, from) = match std::ptr::from_ref(to).cmp(&std::ptr::from_ref(from)) {
        std::cmp::Ordering::Equal => return Ok(()),
        std::cmp::Ordering::Less => (to.write()?, from.read()?),
        std::cmp::Ordering::Greater => {
            let from = from.read()?;
            (to.write()?, from)
        }
    };
    assign(&mut to, &from)
}

pub(crate) unsafe fn destroy<T>(handle: *mut T) {
    call(|| {
        if !handle.is_null() {
            drop(Box::from_raw(handle));
        }
        Ok(())
    });
}
