//! How many agents and orders a scene asks for. A few lines can ask for any number, so they are
//! counted before anything is built.

use std::collections::BTreeMap;

use droveway::{Crowd, Grid};

use crate::error::Fault;
use crate::keys::SceneKeys;
use crate::values::whole;

const MOST_AGENTS: i64 = Crowd::<Grid>::MAX_AGENTS as i64;
/// Of agents that events address, in all. Each has a place in the schedule.
const MOST_ORDERS: i64 = 10_000_000;
/// Each member of a group has a copy of its name.
const MOST_NAME_BYTES: usize = 100;

pub(crate) fn check_counts<O>(scene: &SceneKeys<O>) -> Result<(), Fault> {
    let (mut agents, mut groups) = (0, BTreeMap::new());
    for (number, table) in scene.agents.iter().enumerate() {
        let keys = table.get_ref();
        let count = keys.count.as_ref().map(|key| (key, *key.get_ref()));
        if count.map_or(1, |it| it.1) > MOST_AGENTS - agents {
            let place = count.map_or(table.span(), |it| it.0.span());
            return Err(Fault::at(place.start, "the scene is over the limit of 1,000,000 agents"));
        }
        agents += count.map_or(Ok(1), |(key, _)| whole("count", key, 0..=MOST_AGENTS))?;
        let Some((_, count)) = count else { continue };
        if let Some(name) = keys.name.as_ref().filter(|it| it.get_ref().len() > MOST_NAME_BYTES) {
            return Err(Fault::of(name, "the group's name is over the limit of 100 bytes"));
        }
        groups.insert(keys.name_at(number), count);
    }
    let only = (scene.agents.len() == 1).then(|| scene.agents[0].get_ref().name_at(0));
    let mut orders = 0;
    for event in &scene.events {
        let name = event.get_ref().addressee(only.as_deref());
        orders += name.map_or(0, |name| groups.get(name).copied().unwrap_or(1));
        if orders > MOST_ORDERS {
            let message = "the events are over the limit of 10,000,000 orders to agents in all";
            return Err(Fault::of(event, message));
        }
    }
    Ok(())
}
