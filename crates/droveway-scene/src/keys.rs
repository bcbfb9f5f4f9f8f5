//! The keys of a scene file, as they are written. `docs/scenes.md` describes them.
//!
//! A key that is absent here takes its default from the library, where the library has one.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::flocks::{FlockEventKeys, FlockKeys};
use crate::grid::{GridKeys, ObstacleKeys};
use crate::navmesh::{MeshKeys, VolumeKeys};
use crate::spanned::Spanned;
use crate::values::{Key, Place};

/// `O` holds the keys of an obstacle, on this kind of level.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[serde(bound = "O: Default + Deserialize<'de>")]
#[cfg_attr(test, schemars(bound = "O: schemars::JsonSchema", !default))]
pub(crate) struct SceneKeys<O> {
    pub(crate) seed: Option<u64>,
    pub(crate) seconds: Key<f64>,
    pub(crate) rate: Key<f64>,
    pub(crate) planning_budget: Key<i64>,
    pub(crate) grid: Key<GridKeys>,
    pub(crate) navmesh: Key<MeshKeys>,
    pub(crate) agents: Vec<Spanned<AgentKeys>>,
    pub(crate) moving_obstacles: Vec<Spanned<MoverKeys>>,
    pub(crate) flocks: Vec<Spanned<FlockKeys>>,
    pub(crate) events: Vec<Spanned<EventKeys<O>>>,
    /// Written among the other events, but with keys of their own.
    #[serde(skip)]
    pub(crate) flock_events: Vec<Spanned<FlockEventKeys>>,
}

/// Writes the tables of agents and events, which share these keys. Serde's `flatten` would lose the
/// keys' places, and let unknown ones through.
macro_rules! agents_and_events {
    ($($key:ident: $kind:ty,)*) => {
        #[derive(Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "a table, written [[agents]]")]
        pub(crate) struct AgentKeys {
            pub(crate) name: Key<String>,
            pub(crate) at: Key<Place>,
            pub(crate) count: Key<i64>,
            pub(crate) spawn: Key<RegionKeys>,
            $($key: Key<$kind>,)*
        }

        #[derive(Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "a table, written [[events]]")]
        #[serde(bound = "O: Default + Deserialize<'de>")]
        #[cfg_attr(test, schemars(bound = "O: schemars::JsonSchema", !default))]
        pub(crate) struct EventKeys<O> {
            pub(crate) time: Key<f64>,
            pub(crate) agent: Key<String>,
            pub(crate) teleport: Key<Place>,
            pub(crate) remove_agent: Key<String>,
            pub(crate) add_obstacle: Key<O>,
            pub(crate) move_obstacle: Key<MoveKeys>,
            pub(crate) remove_obstacle: Key<String>,
            pub(crate) block: Key<Place>,
            pub(crate) unblock: Key<Place>,
            pub(crate) fill_area: Key<ObstacleKeys>,
            pub(crate) add_area_volume: Key<VolumeKeys>,
            pub(crate) move_area_volume: Key<MoveKeys>,
            pub(crate) remove_area_volume: Key<String>,
            pub(crate) enable_link: Key<String>,
            pub(crate) disable_link: Key<String>,
            pub(crate) add_moving_obstacle: Key<MoverKeys>,
            pub(crate) set_moving_obstacle: Key<MoverKeys>,
            pub(crate) remove_moving_obstacle: Key<String>,
            $($key: Key<$kind>,)*
        }

        /// The orders and settings in an agent's table, or in an event's.
        pub(crate) struct Conduct<'a> {
            $(pub(crate) $key: &'a Key<$kind>,)*
        }

        impl Conduct<'_> {
            pub(crate) fn is_empty(&self) -> bool {
                $(self.$key.is_none())&&*
            }
        }

        impl AgentKeys {
            pub(crate) fn conduct(&self) -> Conduct<'_> {
                Conduct { $($key: &self.$key,)* }
            }
        }

        impl<O> EventKeys<O> {
            pub(crate) fn conduct(&self) -> Conduct<'_> {
                Conduct { $($key: &self.$key,)* }
            }
        }
    };
}

agents_and_events! {
    go_to: Place,
    go_to_area: RegionKeys,
    go_across: Place,
    chase: Place,
    patrol: Vec<Spanned<Place>>,
    patrol_mode: Mode,
    patrol_wait: f64,
    patrol_arrival_distance: f64,
    patrol_start: i64,
    drive: Place,
    stop: bool,
    pause: bool,
    resume: bool,
    facing: Place,
    face: Place,
    stop_facing: bool,

    speed: f32,
    acceleration: f32,
    turn_speed: f32,
    stopping_distance: f32,
    auto_braking: bool,
    movement: Gait,
    unreachable: Policy,
    end_at_centre: bool,
    any_angle: bool,
    avoids_jams: bool,
    body: String,
    radius: f32,
    height: f32,
    priority: i64,
    layer: i64,
    avoided_layers: Vec<Spanned<u32>>,
    area_mask: Vec<Spanned<u32>>,
    watched_areas: Vec<Spanned<u32>>,
    area_costs: BTreeMap<String, Spanned<f32>>,
}

impl AgentKeys {
    /// Its name, if it is the table with this number.
    pub(crate) fn name_at(&self, number: usize) -> String {
        let unnamed =
            || format!("{}-{number}", if self.count.is_some() { "group" } else { "agent" });
        self.name.as_ref().map_or_else(unnamed, |name| name.get_ref().clone())
    }
}

impl<O> EventKeys<O> {
    pub(crate) fn gives_order(&self) -> bool {
        !self.conduct().is_empty() || self.teleport.is_some()
    }

    /// The name of whom its order is for, if it gives one. With no `agent`, that is the `only` table of
    /// agents, in a scene that has just one.
    pub(crate) fn addressee<'a>(&'a self, only: Option<&'a str>) -> Option<&'a str> {
        let named = self.agent.as_ref().map(|name| name.get_ref().as_str());
        named.or(only).filter(|_| self.gives_order())
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    Random,
    Loop,
    BackAndForth,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Gait {
    Free,
    Forward,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Policy {
    Nearest,
    Ignore,
    Stop,
}

/// Where a group starts, or is sent.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a `box`, a `circle` or a `ring`")]
pub(crate) struct RegionKeys {
    pub(crate) at: Key<Place>,
    pub(crate) r#box: Key<Place>,
    pub(crate) circle: Key<f64>,
    pub(crate) ring: Key<f64>,
    pub(crate) spacing: Key<f64>,
}

/// A new place for an obstacle or an area volume.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a `name`, and `at` or `rotation`")]
pub(crate) struct MoveKeys {
    pub(crate) name: Key<String>,
    pub(crate) at: Key<Place>,
    pub(crate) rotation: Key<f32>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a moving obstacle")]
pub(crate) struct MoverKeys {
    pub(crate) name: Key<String>,
    pub(crate) at: Key<Place>,
    pub(crate) velocity: Key<Place>,
    pub(crate) radius: Key<f32>,
    pub(crate) height: Key<f32>,
    pub(crate) layer: Key<i64>,
}
