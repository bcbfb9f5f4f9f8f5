//! The keys of flocks and their events, as they are written.

use droveway::FlockSettings;
use serde::Deserialize;

use crate::spanned::Spanned;
use crate::values::{Key, Place};

/// A number of the settings: its key, and how it is set.
pub(super) type Knob<'a> = (&'a Spanned<f32>, fn(&mut FlockSettings, f32));

/// Writes the tables of flocks and of their events, which share the settings.
macro_rules! flocks_and_events {
    ($($key:ident)*) => {
        pub(crate) const SETTINGS: &[&str] = &["bounds", "plane", "rule", $(stringify!($key)),*];

        #[derive(Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "a table, written [[flocks]]")]
        pub(crate) struct FlockKeys {
            pub(super) name: Key<String>,
            pub(super) preset: Key<Preset>,
            pub(super) count: Key<i64>,
            pub(super) spawn: Key<SpaceKeys>,
            pub(super) watch: Key<i64>,
            pub(super) obstacles: Vec<Spanned<ObstacleKeys>>,
            pub(super) targets: Vec<Spanned<BeaconKeys>>,
            pub(super) predators: Vec<Spanned<BeaconKeys>>,
            bounds: Key<SpaceKeys>,
            plane: Key<PlaneName>,
            rule: Key<Preset>,
            $($key: Key<f32>,)*
        }

        #[derive(Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "a table, written [[events]]")]
        pub(crate) struct FlockEventKeys {
            pub(super) time: Key<f64>,
            pub(super) flock: Key<String>,
            pub(super) add_boids: Key<i64>,
            pub(super) spawn: Key<SpaceKeys>,
            pub(super) remove_boids: Key<i64>,
            pub(super) add_obstacle: Key<ObstacleKeys>,
            pub(super) move_obstacle: Key<ShiftKeys>,
            pub(super) remove_obstacle: Key<String>,
            pub(super) add_target: Key<BeaconKeys>,
            pub(super) move_target: Key<ShiftKeys>,
            pub(super) remove_target: Key<String>,
            pub(super) add_predator: Key<BeaconKeys>,
            pub(super) move_predator: Key<ShiftKeys>,
            pub(super) remove_predator: Key<String>,
            bounds: Key<SpaceKeys>,
            plane: Key<PlaneName>,
            rule: Key<Preset>,
            $($key: Key<f32>,)*
        }

        flocks_and_events!(FlockKeys: $($key)*);
        flocks_and_events!(FlockEventKeys: $($key)*);
    };
    ($table:ident: $($key:ident)*) => {
        impl $table {
            pub(super) fn settings(&self) -> SettingKeys<'_> {
                let knobs: [Option<Knob<'_>>; _] =
                    [$(self.$key.as_ref().map(|key| -> Knob<'_> { (key, |it, to| it.$key = to) })),*];
                let knobs = knobs.into_iter().flatten().collect();
                SettingKeys { bounds: &self.bounds, plane: &self.plane, rule: &self.rule, knobs }
            }
        }
    };
}

flocks_and_events! {
    scale radius view_angle separation separation_radius alignment cohesion wander speed cruise
    min_speed max_speed force_limit turn_speed pitch_limit banking wall wall_margin avoidance
    look_ahead clearance plane_offset
}

/// The settings in a flock's table, or in an event's.
pub(super) struct SettingKeys<'a> {
    pub(super) bounds: &'a Key<SpaceKeys>,
    pub(super) plane: &'a Key<PlaneName>,
    pub(super) rule: &'a Key<Preset>,
    pub(super) knobs: Vec<Knob<'a>>,
}

impl SettingKeys<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.knobs.is_empty()
            && self.bounds.is_none()
            && self.plane.is_none()
            && self.rule.is_none()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Preset {
    Birds,
    Classic,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum PlaneName {
    Xy,
    Xz,
    Yz,
    None,
}

/// Where boids spawn, or stay.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a `sphere` or a `box`")]
pub(super) struct SpaceKeys {
    pub(super) at: Key<Place>,
    pub(super) sphere: Key<f32>,
    pub(super) r#box: Key<Place>,
    pub(super) wrap: Key<bool>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes an obstacle")]
pub(super) struct ObstacleKeys {
    pub(super) name: Key<String>,
    pub(super) at: Key<Place>,
    pub(super) rotation: Key<f32>,
    pub(super) velocity: Key<Place>,
    pub(super) sphere: Key<f32>,
    pub(super) r#box: Key<Place>,
    pub(super) capsule: Key<CapsuleKeys>,
    pub(super) plane: Key<Place>,
    pub(super) height_field: Key<FieldKeys>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a `radius` and a `length`")]
pub(super) struct CapsuleKeys {
    pub(super) radius: Key<f32>,
    pub(super) length: Key<f64>,
    pub(super) along: Key<Place>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with `heights` and a `spacing`")]
pub(super) struct FieldKeys {
    pub(super) spacing: Key<f32>,
    pub(super) heights: Vec<Spanned<Vec<f32>>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a target or a predator")]
pub(super) struct BeaconKeys {
    pub(super) name: Key<String>,
    pub(super) at: Key<Place>,
    pub(super) velocity: Key<Place>,
    pub(super) strength: Key<f32>,
    pub(super) range: Key<f32>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a `name`, and `at` or `velocity`")]
pub(super) struct ShiftKeys {
    pub(super) name: Key<String>,
    pub(super) at: Key<Place>,
    pub(super) velocity: Key<Place>,
}
