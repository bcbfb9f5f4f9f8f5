//! Orders. Each replaces the last without a halt, and is planned in the next step.

use droveway::{AgentId, Order, Patrol, PatrolMode, Surface};

use super::DwCrowd;
use super::control::on_agent;
use crate::boundary::{DwStatus, Outcome, call};
use crate::values::{DwBool, DwId, DwVec3};

/// The order in which a patrol visits its points.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwPatrolMode {
    /// At random, and never the same twice running.
    Random,
    /// From the first to the last, and then the first again.
    Loop,
    /// From the first to the last, and back the same way.
    BackAndForth,
}

choices!(DwPatrolMode = PatrolMode: Random, Loop, BackAndForth);

/// Points for an agent to visit. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwPatrol {
    pub struct_size: u32,
    /// A `DwPatrolMode`.
    pub mode: u32,
    pub points: *const DwVec3,
    pub point_count: usize,
    /// The seconds that it stands at each.
    pub wait: f32,
    /// How near a point counts as visited. 0 is 1.5.
    pub arrival_distance: f32,
    /// If `has_start`, the index of the point that it goes to first.
    pub start: u32,
    pub has_start: DwBool,
}

impl DwPatrol {
    unsafe fn read<S: Surface<Point: From<DwVec3>>>(patrol: *const Self) -> Outcome<Patrol<S>> {
        let patrol: Self = record!(patrol);
        let mut ours = Patrol::new(list!(patrol.points, patrol.point_count).iter().copied())
            .with_mode(DwPatrolMode::pick(patrol.mode)?.into())
            .with_wait(patrol.wait);
        if patrol.arrival_distance != 0.0 {
            ours = ours.with_arrival_distance(patrol.arrival_distance);
        }
        Ok(if patrol.has_start != 0 { ours.starting_at(patrol.start as usize) } else { ours })
    }
}

/// Orders an agent to a point. Giving it the present order again costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_go_to(
    crowd: *mut DwCrowd,
    agent: DwId,
    goal: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.order(agent, Order::go_to(goal)))?))
}

/// Orders an agent to follow another, up to its stopping distance or until the two touch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_chase(
    crowd: *mut DwCrowd,
    agent: DwId,
    target: DwId,
) -> DwStatus {
    call(|| {
        Ok(on_agent!(crowd, agent => crowd.order(agent, Order::chase(AgentId::from_bits(target))))?)
    })
}

/// The same for something that is no agent. Give the order again whenever that moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_chase_point(
    crowd: *mut DwCrowd,
    agent: DwId,
    target: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.order(agent, Order::chase_point(target)))?))
}

/// Orders an agent from point to point, for ever.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_patrol(
    crowd: *mut DwCrowd,
    agent: DwId,
    patrol: *const DwPatrol,
) -> DwStatus {
    call(|| {
        Ok(on_agent!(crowd, agent => crowd.order(agent, Order::patrol(&DwPatrol::read(patrol)?)))?)
    })
}

/// Orders an agent to move at a velocity, as a player's stick asks. It slides along walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_drive(
    crowd: *mut DwCrowd,
    agent: DwId,
    velocity: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.order(agent, Order::drive(velocity)))?))
}

/// Orders an agent to brake, and stand idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_stop(crowd: *mut DwCrowd, agent: DwId) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.order(agent, Order::stop()))?))
}
