//! How one agent moves.

use droveway::{AgentSettings, Movement, Unreachable};

use crate::boundary::{DwStatus, Outcome, call};
use crate::values::{DwBool, byte, unless_zero};

/// How an agent's velocity is tied to its facing.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwMovement {
    /// It may step sideways or backward while it turns.
    Free,
    /// It moves only the way it faces.
    Forward,
}

choices!(DwMovement = Movement: Free, Forward);

/// What an agent does with a goal that it cannot reach.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwUnreachable {
    /// Go as close as possible, and arrive there.
    Nearest,
    /// Refuse the order, and carry on with the present one.
    Ignore,
    /// Refuse the order, and stop.
    Stop,
}

choices!(DwUnreachable = Unreachable: Nearest, Ignore, Stop);

/// How one agent moves.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwAgentSettings {
    pub struct_size: u32,
    /// In metres a second.
    pub speed: f32,
    /// In metres a second squared. It may be infinite.
    pub acceleration: f32,
    /// In degrees a second. It may be infinite.
    pub turn_speed: f32,
    /// How far from its goal it stops, along the path.
    pub stopping_distance: f32,
    /// How near others may come. 0 is its body's, which it must not exceed, or on a grid half a cell.
    pub radius: f32,
    /// It takes no notice of those whose feet are higher above its own. 0 is its body's.
    pub height: f32,
    /// On a mesh, the index of the body whose floors it walks on.
    pub body: u32,
    /// A `DwMovement`.
    pub movement: u32,
    /// A `DwUnreachable`.
    pub unreachable: u32,
    /// The lower number, from 0 to 255, has right of way.
    pub priority: u32,
    /// From 0 to 31.
    pub layer: u32,
    /// The layers whose agents and moving obstacles it avoids: bit n stands for layer n.
    pub avoided_layers: u32,
    /// The areas that it may enter.
    pub area_mask: u32,
    /// The areas that it reports entering and leaving.
    pub watched_areas: u32,
    /// Whether it slows so as to stop at its goal.
    pub auto_braking: DwBool,
    /// Whether it crosses links by itself. If not, it waits at each for `dw_agent_complete_link`.
    pub auto_links: DwBool,
    /// Whether it takes a longer way round a thick crowd.
    pub avoids_jams: DwBool,
    /// On a grid, end at the centre of the goal's cell.
    pub end_at_centre: DwBool,
    /// On a grid, walk at any angle.
    pub any_angle: DwBool,
    /// What a unit of length costs it in each area.
    pub area_costs: [f32; 32],
}

impl Default for DwAgentSettings {
    fn default() -> Self {
        Self::of(&AgentSettings::default())
    }
}

impl DwAgentSettings {
    pub(super) fn of(it: &AgentSettings) -> Self {
        Self {
            struct_size: 0,
            speed: it.speed,
            acceleration: it.acceleration,
            turn_speed: it.turn_speed,
            stopping_distance: it.stopping_distance,
            radius: it.radius.unwrap_or(0.0),
            height: it.height.unwrap_or(0.0),
            body: it.body as u32,
            movement: DwMovement::from(it.movement) as u32,
            unreachable: DwUnreachable::from(it.unreachable) as u32,
            priority: it.priority.into(),
            layer: it.layer.into(),
            avoided_layers: it.avoided_layers,
            area_mask: it.area_mask,
            watched_areas: it.watched_areas,
            auto_braking: it.auto_braking.into(),
            auto_links: it.auto_links.into(),
            avoids_jams: it.avoids_jams.into(),
            end_at_centre: it.end_at_centre.into(),
            any_angle: it.any_angle.into(),
            area_costs: it.area_costs,
        }
    }

    pub(super) unsafe fn read(settings: *const Self) -> Outcome<AgentSettings> {
        let it: Self = record!(settings or default);
        Ok(AgentSettings::default()
            .with_speed(it.speed)
            .with_acceleration(it.acceleration)
            .with_turn_speed(it.turn_speed)
            .with_stopping_distance(it.stopping_distance)
            .with_radius(unless_zero(it.radius))
            .with_height(unless_zero(it.height))
            .with_body(it.body as usize)
            .with_movement(DwMovement::pick(it.movement)?.into())
            .with_unreachable(DwUnreachable::pick(it.unreachable)?.into())
            .with_priority(byte(it.priority, "priority")?)
            .with_layer(byte(it.layer, "layer")?)
            .with_avoided_layers(it.avoided_layers)
            .with_area_mask(it.area_mask)
            .with_watched_areas(it.watched_areas)
            .with_auto_braking(it.auto_braking != 0)
            .with_auto_links(it.auto_links != 0)
            .with_avoids_jams(it.avoids_jams != 0)
            .with_end_at_centre(it.end_at_centre != 0)
            .with_any_angle(it.any_angle != 0)
            .with_area_costs(it.area_costs))
    }
}

/// Fills in the defaults: a speed of 3.5, an acceleration of 8 and a turn speed of 120.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_settings_default(settings: *mut DwAgentSettings) -> DwStatus {
    call(|| out_record!(settings).set(DwAgentSettings::default()))
}

/// Fills in those of a click-to-move character: it starts and turns at once, and ignores a click on a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_agent_settings_click_to_move(
    settings: *mut DwAgentSettings,
) -> DwStatus {
    call(|| out_record!(settings).set(DwAgentSettings::of(&AgentSettings::click_to_move())))
}
