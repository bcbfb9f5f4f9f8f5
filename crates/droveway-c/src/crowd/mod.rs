//! A crowd as a whole.

mod agent;
mod control;
mod events;
mod obstacle;
mod orders;
mod settings;

use droveway::{Crowd, CrowdSettings, Event, Grid, NavMesh};

use crate::boundary::{DwStatus, Locked, call, copy, destroy, needed};
use crate::drawing::DwDrawing;
use crate::map::{DwMap, DwMapKind, Either, both, either};
use crate::threads::{DwThreads, on};

/// Waking the pool would take longer than the step of so few.
const FEW_AGENTS: usize = 512;

/// Agents that take orders, walk on one map, and avoid each other. It does not keep that map: calls are given it.
pub struct DwCrowd(Locked<Stepped>);

struct Stepped {
    crowd: AnyCrowd,
    /// Those of the last step.
    events: Vec<Event>,
}

type AnyCrowd = Either<Crowd<Grid>, Crowd<NavMesh>>;

impl DwCrowd {
    fn new(crowd: AnyCrowd) -> Self {
        Self(Locked::new(Stepped { crowd, events: Vec::new() }))
    }
}

/// The settings of a whole crowd.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwCrowdSettings {
    pub struct_size: u32,
    /// How much a step may search for routes, counted in nodes.
    pub planning_budget: u32,
    /// The key of its random choices.
    pub seed: u64,
}

impl Default for DwCrowdSettings {
    fn default() -> Self {
        let CrowdSettings { seed, planning_budget, .. } = CrowdSettings::default();
        Self { struct_size: 0, planning_budget, seed }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_settings_default(settings: *mut DwCrowdSettings) -> DwStatus {
    call(|| out_record!(settings).set(DwCrowdSettings::default()))
}

/// Makes a crowd with no agents, for maps of the same kind as this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_create(
    map: *const DwMap,
    settings: *const DwCrowdSettings,
    crowd: *mut *mut DwCrowd,
) -> DwStatus {
    call(|| {
        let it: DwCrowdSettings = record!(settings or default);
        let settings =
            CrowdSettings::default().with_seed(it.seed).with_planning_budget(it.planning_budget);
        out!(crowd).hand_over(DwCrowd::new(match shared!(map).kind() {
            DwMapKind::Grid => Either::Grid(Crowd::new(&settings)),
            DwMapKind::Mesh => Either::Mesh(Crowd::new(&settings)),
        }))
    })
}

/// Advances every agent by `dt` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_step(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    dt: f32,
    threads: *const DwThreads,
) -> DwStatus {
    call(|| {
        let Stepped { crowd, events } = &mut *exclusive!(crowd);
        Ok(both!(crowd, &*shared!(map), (crowd, map) => {
            let threads = if crowd.len() > FEW_AGENTS { threads } else { std::ptr::null() };
            on(threads, || crowd.step(map, dt, events))
        })?)
    })
}

/// Draws each agent with its path, and the moving obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_draw(crowd: *const DwCrowd, drawing: *mut DwDrawing) -> DwStatus {
    call(|| {
        either!(&shared!(crowd).crowd, it => it.draw(&mut *exclusive!(drawing)));
        Ok(())
    })
}

/// A hash of all that can change a result, for checking that two copies of a game agree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_state_hash(crowd: *const DwCrowd, hash: *mut u64) -> DwStatus {
    call(|| out!(hash).set(either!(&shared!(crowd).crowd, it => it.state_hash())))
}

/// Gives the content of a `.droveway` file. Save the map beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_to_bytes(
    crowd: *const DwCrowd,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        buffer!(bytes, capacity, count)
            .fill_from(&either!(&shared!(crowd).crowd, it => it.to_bytes()))
    })
}

/// Reads a saved crowd, for maps of the same kind as this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_from_bytes(
    map: *const DwMap,
    bytes: *const u8,
    count: usize,
    crowd: *mut *mut DwCrowd,
) -> DwStatus {
    call(|| {
        let (out, bytes, kind) = (out!(crowd), list!(bytes, count), shared!(map).kind());
        out.hand_over(DwCrowd::new(match kind {
            DwMapKind::Grid => Either::Grid(Crowd::from_bytes(bytes)?),
            DwMapKind::Mesh => Either::Mesh(Crowd::from_bytes(bytes)?),
        }))
    })
}

/// Makes a copy, without the last step's events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_clone(
    crowd: *const DwCrowd,
    copy: *mut *mut DwCrowd,
) -> DwStatus {
    call(|| out!(copy).hand_over(DwCrowd::new(shared!(crowd).crowd.clone())))
}

/// Makes a crowd equal to such a copy, in its own memory: a rewind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_clone_from(
    crowd: *mut DwCrowd,
    source: *const DwCrowd,
) -> DwStatus {
    call(|| {
        copy(&needed(crowd, "crowd")?.0, &needed(source, "source")?.0, |to, from| {
            both!(&mut to.crowd, &from.crowd, (to, from) => to.clone_from(from));
            to.events.clear();
            Ok(())
        })
    })
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_destroy(crowd: *mut DwCrowd) {
    destroy(crowd);
}
