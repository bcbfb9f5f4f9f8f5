//! What can be set for a crowd and for each of its agents.

use crate::error::{Error, require, require_not_negative};
use crate::path::{Walker, check_costs};
use crate::save::{record, variants};
use crate::settings::settings;

/// The most that a speed or a size may be. Their squares and products then stay finite.
pub(super) const LARGEST: f32 = 1e9;
/// The most that an agent's coordinate may be: beyond the reach of any map.
pub(super) const FARTHEST: f32 = 1e13;

settings! {
    /// The settings of a whole [`Crowd`](crate::Crowd).
    pub struct CrowdSettings {
        /// The key of the crowd's random choices, such as those of patrols. The default is 0.
        seed, with_seed: u64 = 0,
        /// How much a step may search for routes, counted in nodes. A search that has begun is
        /// finished, so at least one agent is served. Those left over come first in the next step. The
        /// default, 100,000, is about a thousand routes through a small town.
        planning_budget, with_planning_budget: u32 = 100_000,
    }
}

settings! {
    /// How one agent moves.
    // This keeps the costs, which no step reads, out of the others' cache lines. It is no promise of a layout.
    #[cfg_attr(not(doc), repr(C))]
    pub struct AgentSettings {
        /// The top speed, in metres a second. Pushes from others add at most half. The default is 3.5.
        speed, with_speed: f32 = 3.5,
        /// How fast its velocity changes, in metres a second squared. It may be infinite. The default
        /// is 8.
        acceleration, with_acceleration: f32 = 8.0,
        /// How fast its facing turns, in degrees a second. It may be infinite. The default is 120.
        turn_speed, with_turn_speed: f32 = 120.0,
        /// How far from its goal it stops, measured along the path. The default is 0.
        stopping_distance, with_stopping_distance: f32 = 0.0,
        /// Whether it slows so as to stop at its goal. If not, it arrives at speed and brakes
        /// afterwards. On by default.
        auto_braking, with_auto_braking: bool = true,
        /// Whether it may step sideways. The default is [`Movement::Free`].
        movement, with_movement: Movement = Movement::Free,
        /// What it does with a goal that it cannot reach. The default is [`Unreachable::Nearest`].
        unreachable, with_unreachable: Unreachable = Unreachable::Nearest,
        /// On a grid, end at the centre of the goal's cell instead of at the goal itself. Off by
        /// default.
        end_at_centre, with_end_at_centre: bool = false,
        /// On a grid, walk [at any angle](crate::PathOptions::any_angle), instead of in the directions of
        /// its moves. Off by default.
        any_angle, with_any_angle: bool = false,
        /// On a mesh, the index of the [body](crate::NavMesh::bodies) whose floors it walks on. The
        /// default is the first.
        body, with_body: usize = 0,
        /// How near others may come. The default is its body's, which it must not exceed, or on a grid
        /// half a cell. A wider one keeps to the cells that it [fits](crate::PathOptions::radius).
        radius, with_radius(into): Option<f32> = None,
        /// It takes no notice of those whose feet are higher above its own. The default is its body's.
        height, with_height(into): Option<f32> = None,
        /// The lower number has right of way. The default is 50.
        priority, with_priority: u8 = 50,
        /// Its layer, from 0 (the default) to 31.
        layer, with_layer: u8 = 0,
        /// The layers whose agents and moving obstacles it avoids: bit n stands for layer n. The default
        /// is all. With 0 it walks through everyone.
        avoided_layers, with_avoided_layers: u32 = u32::MAX,
        /// Whether it takes a longer way round a thick crowd that would hold it up. On by default.
        avoids_jams, with_avoids_jams: bool = true,
        /// Whether it crosses links by itself, in a straight line. If not, it stops at each until the
        /// game [completes](crate::Crowd::complete_link) it. On by default.
        auto_links, with_auto_links: bool = true,
        /// The areas that it may enter: bit n stands for area n. The default allows all.
        area_mask, with_area_mask: u32 = u32::MAX,
        /// The areas that it reports entering and leaving. The default is none.
        watched_areas, with_watched_areas: u32 = 0,
        /// What a unit of length costs it in each area, from 1/256 to 65,536. The default is 1.
        area_costs, with_area_costs: [f32; 32] = [1.0; 32],
    }
}

/// How an agent's velocity is tied to its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// It may step sideways or backward while it turns.
    Free,
    /// It moves only the way it faces, and slows until its turn speed is enough.
    Forward,
}

variants!(Movement { 0 => Free, 1 => Forward, });

/// What an agent does with a goal that it cannot reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unreachable {
    /// Go as close as possible, and arrive there.
    Nearest,
    /// Refuse the order, and carry on with the present one. A chaser stops, and waits for a way.
    Ignore,
    /// Refuse the order, and stop.
    Stop,
}

variants!(Unreachable { 0 => Nearest, 1 => Ignore, 2 => Stop, });

pub(super) fn require_size(name: &str, value: f32) -> Result<(), Error> {
    require((1e-6..=LARGEST).contains(&value), name, value, "from 0.000001 to 10⁹")
}

pub(super) fn require_layer(layer: u8) -> Result<(), Error> {
    require(layer < 32, "the layer", layer, "from 0 to 31")
}

impl AgentSettings {
    /// The character of a click-to-move game: speed 3, reached at once; it turns at once, and takes
    /// no notice of a click on a wall.
    pub fn click_to_move() -> Self {
        Self::default()
            .with_speed(3.0)
            .with_acceleration(f32::INFINITY)
            .with_turn_speed(f32::INFINITY)
            .with_unreachable(Unreachable::Ignore)
    }

    /// Sets one of the [`area_costs`](Self::area_costs). No floor has an area above 31, so such a
    /// one changes nothing.
    #[must_use]
    pub fn with_area_cost(mut self, area: u8, cost: f32) -> Self {
        self.area_costs.get_mut(usize::from(area)).into_iter().for_each(|it| *it = cost);
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require_not_negative("the speed", self.speed)?;
        require(self.speed <= LARGEST, "the speed", self.speed, "at most 10⁹")?;
        require(self.acceleration > 0.0, "the acceleration", self.acceleration, "above 0")?;
        require(self.turn_speed >= 0.0, "the turn speed", self.turn_speed, "at least 0")?;
        require_not_negative("the stopping distance", self.stopping_distance)?;
        self.radius.map_or(Ok(()), |radius| require_size("the agent's radius", radius))?;
        self.height.map_or(Ok(()), |height| require_size("the agent's height", height))?;
        require_layer(self.layer)?;
        check_costs(&self.area_costs)
    }

    /// Whether an agent would be given the same routes under both.
    pub(super) fn routes_like(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (
                it.unreachable,
                it.stopping_distance,
                it.end_at_centre,
                it.any_angle,
                it.radius,
                it.body,
                it.area_mask,
                // Comparing them as floats crashes Rust 1.94 on WebAssembly with SIMD.
                it.area_costs.map(f32::to_bits),
            )
        };
        key(self) == key(other)
    }

    /// What a map must know of an agent that has these settings, and so this radius.
    pub(super) fn walker(&self, radius: f32) -> Walker {
        let (body, mask, centred) = (self.body, self.area_mask, self.end_at_centre);
        let (any_angle, priced) = (self.any_angle, self.area_costs != [1.0; 32]);
        Walker { body, mask, radius, centred, any_angle, priced }
    }
}

record!(AgentSettings {
    speed,
    acceleration,
    turn_speed,
    stopping_distance,
    auto_braking,
    movement,
    unreachable,
    end_at_centre,
    any_angle,
    body,
    radius,
    height,
    priority,
    layer,
    avoided_layers,
    avoids_jams,
    auto_links,
    area_mask,
    watched_areas,
    area_costs
});
