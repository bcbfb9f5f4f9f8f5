//! The keys that set how an agent moves.

use std::collections::BTreeMap;

use droveway::{AgentSettings, Crowd, CrowdSettings, ErrorKind, Movement, Unreachable};

use crate::error::Fault;
use crate::keys::{Conduct, Gait, Policy};
use crate::map::Map;
use crate::spanned::Spanned;
use crate::values::{Key, layer_mask, mask, value, whole};

/// `old`, but for what the keys give.
pub(crate) fn changed<S: Map>(
    map: &S,
    old: &AgentSettings,
    keys: &Conduct<'_>,
) -> Result<AgentSettings, Fault> {
    let mut new = old.clone();
    choices(&mut new, keys)?;
    // One at a time, so that an error names the right line. A radius must suit its body.
    if let Some(name) = keys.body {
        new.body = map.body(name)?;
        if keys.radius.is_none() {
            check(map, &new, name)?;
        }
    }
    type Setter = fn(AgentSettings, f32) -> AgentSettings;
    for (key, set) in [
        (keys.radius, (|it, radius| it.with_radius(radius)) as Setter),
        (keys.height, |it, height| it.with_height(height)),
        (keys.speed, AgentSettings::with_speed),
        (keys.acceleration, AgentSettings::with_acceleration),
        (keys.turn_speed, AgentSettings::with_turn_speed),
        (keys.stopping_distance, AgentSettings::with_stopping_distance),
    ] {
        if let Some(key) = key {
            new = set(new, *key.get_ref());
            check(map, &new, key)?;
        }
    }
    with_area_costs(map, new, keys.area_costs)
}

pub(crate) fn with_area_costs<S: Map>(
    map: &S,
    mut new: AgentSettings,
    costs: &Key<BTreeMap<String, Spanned<f32>>>,
) -> Result<AgentSettings, Fault> {
    for (area, cost) in costs.iter().flat_map(Spanned::get_ref) {
        let no_area = || Fault::of(cost, format!("`{area}` is no area: they are from 0 to 31"));
        let area = area.parse().ok().filter(|&area| area < 32).ok_or_else(no_area)?;
        new = new.with_area_cost(area, *cost.get_ref());
        check(map, &new, cost)?;
    }
    Ok(new)
}

/// The settings that the library takes any value of.
fn choices(new: &mut AgentSettings, keys: &Conduct<'_>) -> Result<(), Fault> {
    new.auto_braking = value(keys.auto_braking).unwrap_or(new.auto_braking);
    new.avoids_jams = value(keys.avoids_jams).unwrap_or(new.avoids_jams);
    new.end_at_centre = value(keys.end_at_centre).unwrap_or(new.end_at_centre);
    new.any_angle = value(keys.any_angle).unwrap_or(new.any_angle);
    new.movement = value(keys.movement).map_or(new.movement, |gait| match gait {
        Gait::Free => Movement::Free,
        Gait::Forward => Movement::Forward,
    });
    new.unreachable = value(keys.unreachable).map_or(new.unreachable, |policy| match policy {
        Policy::Nearest => Unreachable::Nearest,
        Policy::Ignore => Unreachable::Ignore,
        Policy::Stop => Unreachable::Stop,
    });
    if let Some(key) = keys.priority {
        new.priority = whole("priority", key, 0..=255)? as u8;
    }
    if let Some(key) = keys.layer {
        new.layer = whole("layer", key, 0..=31)? as u8;
    }
    if let Some(key) = keys.avoided_layers {
        new.avoided_layers = layer_mask(key.get_ref())?;
    }
    if let Some(key) = keys.area_mask {
        new.area_mask = mask("an area", key.get_ref())?;
    }
    if let Some(key) = keys.watched_areas {
        new.watched_areas = mask("an area", key.get_ref())?;
    }
    Ok(())
}

/// The library judges an agent's settings before its place, so any place will do.
fn check<S: Map, T>(map: &S, settings: &AgentSettings, key: &Spanned<T>) -> Result<(), Fault> {
    match Crowd::new(&CrowdSettings::default()).add(map, S::point([0.0; 3]), settings) {
        Err(error) if error.kind() != ErrorKind::OffSurface => Err(Fault::blame(key)(error)),
        _ => Ok(()),
    }
}
