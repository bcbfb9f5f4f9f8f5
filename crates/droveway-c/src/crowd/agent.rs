//! Reading agents: one in full, or the poses of all.

use droveway::{Agent, AgentId, AgentState, Surface};

use super::DwCrowd;
use super::settings::DwAgentSettings;
use crate::boundary::{DwStatus, call};
use crate::map::either;
use crate::path::DwPathStatus;
use crate::values::{DwBool, DwId, DwVec3};

/// What an agent is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwAgentState {
    /// It has had no order, or was told to stop.
    Idle,
    /// It has an order, and no route for it yet.
    Planning,
    /// It is on its way, is being driven, or is stepping out of an obstacle.
    Moving,
    /// It is on a link.
    Crossing,
    /// It is at the end of its path, has caught up with its target, or is waiting at a patrol point.
    Arrived,
    /// It is on its way, but has been held up for three seconds or more.
    Stuck,
    /// It has no path to its goal.
    NoPath,
    /// It was paused.
    Paused,
    /// It has left the surface, or that has gone from under it.
    OffSurface,
}

mirrors!(DwAgentState = AgentState: Idle, Planning, Moving, Crossing, Arrived, Stuck, NoPath, Paused, OffSurface);

/// What is needed to draw an agent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwPose {
    pub agent: DwId,
    pub position: DwVec3,
    /// Seen from above, without pushes from others.
    pub velocity: DwVec3,
    /// A level unit vector.
    pub facing: DwVec3,
    pub state: DwAgentState,
}

/// All that can be read of an agent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwAgentInfo {
    pub struct_size: u32,
    pub state: DwAgentState,
    /// While it is crossing, the link, or 0 for a generated jump.
    pub link: DwId,
    /// Where that crossing starts.
    pub link_from: DwVec3,
    /// Where it ends.
    pub link_to: DwVec3,
    pub position: DwVec3,
    pub velocity: DwVec3,
    /// The velocity that it would have if it could take any at once. Root motion steers by this.
    pub desired_velocity: DwVec3,
    pub facing: DwVec3,
    /// If `has_goal`, the point that it is going to or has arrived at.
    pub goal: DwVec3,
    pub radius: f32,
    /// Along its path. It is infinite with no path, and from a new goal until the step that plans for it.
    pub remaining_distance: f32,
    /// Whether its path reaches its goal. It is unreachable too while it has none.
    pub path_status: DwPathStatus,
    /// The index of the patrol point that it is going to or waiting at, or -1.
    pub patrol_point: i32,
    pub has_goal: DwBool,
    /// Whether a sprite should face toward -X.
    pub faces_left: DwBool,
    /// Whether a sprite should play its run animation.
    pub is_running: DwBool,
}

fn info_of<S: Surface<Point: Into<DwVec3>>>(agent: &Agent<S>) -> DwAgentInfo {
    let (link, point) =
        (agent.link(), |it: Option<S::Point>| it.map(Into::into).unwrap_or_default());
    DwAgentInfo {
        struct_size: 0,
        state: agent.state().into(),
        link: link.as_ref().and_then(|it| it.link).map_or(0, |it| it.to_bits()),
        link_from: point(link.as_ref().map(|it| it.from)),
        link_to: point(link.as_ref().map(|it| it.to)),
        position: agent.position().into(),
        velocity: agent.velocity().into(),
        desired_velocity: agent.desired_velocity().into(),
        facing: agent.facing().into(),
        goal: point(agent.goal()),
        radius: agent.radius(),
        remaining_distance: agent.remaining_distance().unwrap_or(f32::INFINITY),
        path_status: agent.path_status().map_or(DwPathStatus::Unreachable, Into::into),
        patrol_point: agent.patrol_point().map_or(-1, |it| it as i32),
        has_goal: agent.goal().is_some().into(),
        faces_left: agent.faces_left().into(),
        is_running: agent.is_running().into(),
    }
}

/// Gives the poses of all agents, in an order that only additions and removals change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_poses(
    crowd: *const DwCrowd,
    poses: *mut DwPose,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let out = buffer!(poses, capacity, count);
        either!(&shared!(crowd).crowd, crowd => out.fill(crowd.len(), crowd.agents().map(|(id, it)| DwPose {
            agent: id.to_bits(),
            position: it.position().into(),
            velocity: it.velocity().into(),
            facing: it.facing().into(),
            state: it.state().into(),
        })))
    })
}

/// Reads one agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_info(
    crowd: *const DwCrowd,
    agent: DwId,
    info: *mut DwAgentInfo,
) -> DwStatus {
    call(|| {
        out_record!(info).set(
            either!(&shared!(crowd).crowd, it => info_of(it.agent(AgentId::from_bits(agent))?)),
        )
    })
}

/// Gives the corners ahead of an agent, up to the end of its path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_path(
    crowd: *const DwCrowd,
    agent: DwId,
    corners: *mut DwVec3,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let out = buffer!(corners, capacity, count);
        either!(&shared!(crowd).crowd, it => out.fill_from(it.agent(AgentId::from_bits(agent))?.path()))
    })
}

/// Gives an agent's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_settings(
    crowd: *const DwCrowd,
    agent: DwId,
    settings: *mut DwAgentSettings,
) -> DwStatus {
    call(|| {
        let (out, id) = (out_record!(settings), AgentId::from_bits(agent));
        out.set(either!(&shared!(crowd).crowd, it => DwAgentSettings::of(it.agent(id)?.settings())))
    })
}
