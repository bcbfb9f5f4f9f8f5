//! Adding, removing and placing agents.

use super::DwCrowd;
use super::settings::DwAgentSettings;
use crate::boundary::{DwStatus, call, optional, put};
use crate::map::{DwMap, both};
use crate::values::{DwId, DwVec3};

/// Some code in which the names of a crowd, a map and an id stand for the library's, of either kind.
macro_rules! on_agent {
    ($crowd:ident, $agent:ident => $body:expr) => {{
        let $agent = droveway::AgentId::from_bits($agent);
        crate::map::either!(&mut exclusive!($crowd).crowd, $crowd => $body)
    }};
    ($crowd:ident, $map:ident, $agent:ident => $body:expr) => {{
        let $agent = droveway::AgentId::from_bits($agent);
        crate::map::both!(&mut exclusive!($crowd).crowd, &*shared!($map), ($crowd, $map) => $body)
    }};
}

pub(super) use on_agent;

/// Adds an idle agent, which snaps to the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_add(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    position: DwVec3,
    settings: *const DwAgentSettings,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        let settings = DwAgentSettings::read(settings)?;
        let added = both!(&mut exclusive!(crowd).crowd, &*shared!(map), (it, map) => it.add(map, position, &settings));
        put(id, added?.to_bits());
        Ok(())
    })
}

/// Removes an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_remove(crowd: *mut DwCrowd, agent: DwId) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.remove(agent))?))
}

/// Changes an agent's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_set_settings(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    agent: DwId,
    settings: *const DwAgentSettings,
) -> DwStatus {
    call(|| {
        let settings = DwAgentSettings::read(settings)?;
        Ok(on_agent!(crowd, map, agent => crowd.set_agent_settings(map, agent, &settings))?)
    })
}

/// Makes an agent brake and hold its ground, with its order kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_pause(crowd: *mut DwCrowd, agent: DwId) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.pause(agent))?))
}

/// Lets a paused agent go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_resume(crowd: *mut DwCrowd, agent: DwId) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.resume(agent))?))
}

/// Makes an agent turn toward a point, whatever its orders, until this is called with null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_face(
    crowd: *mut DwCrowd,
    agent: DwId,
    point: *const DwVec3,
) -> DwStatus {
    call(|| {
        let point = optional(point, "point")?.copied();
        Ok(on_agent!(crowd, agent => crowd.face(agent, point.map(Into::into)))?)
    })
}

/// Turns an agent at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_set_facing(
    crowd: *mut DwCrowd,
    agent: DwId,
    direction: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.set_facing(agent, direction))?))
}

/// Puts an agent at rest somewhere else. It keeps its order, and plans again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_teleport(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    agent: DwId,
    position: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, map, agent => crowd.teleport(map, agent, position))?))
}

/// Writes back where the game has moved an agent, by physics or root motion. It keeps its route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_set_position(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    agent: DwId,
    position: DwVec3,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, map, agent => crowd.set_position(map, agent, position))?))
}

/// Takes an agent off the surface, for a jump or a knock-back. The crowd then neither moves nor avoids it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_leave_surface(crowd: *mut DwCrowd, agent: DwId) -> DwStatus {
    call(|| Ok(on_agent!(crowd, agent => crowd.leave_surface(agent))?))
}

/// Puts an agent back on the surface, where it was last put.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_rejoin_surface(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    agent: DwId,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, map, agent => crowd.rejoin_surface(map, agent))?))
}

/// Ends an agent's crossing of a link, where it was last put.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_complete_link(
    crowd: *mut DwCrowd,
    map: *const DwMap,
    agent: DwId,
) -> DwStatus {
    call(|| Ok(on_agent!(crowd, map, agent => crowd.complete_link(map, agent))?))
}
