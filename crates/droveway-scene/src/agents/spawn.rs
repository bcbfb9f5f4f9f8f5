//! Where each agent starts.

use droveway::{AgentSettings, Crowd, CrowdSettings};

use super::Roster;
use super::region::{Dice, Region};
use crate::error::Fault;
use crate::keys::AgentKeys;
use crate::map::{Map, Site, Spatial, spatial};
use crate::spanned::Spanned;

/// A point for every agent of the roster, each of which a crowd is sure to accept.
pub(crate) fn starts<S: Map>(
    site: &Site<'_, S>,
    roster: &Roster,
    tables: &[Spanned<AgentKeys>],
    dice: &mut Dice,
) -> Result<Vec<Spatial>, Fault> {
    let mut starts = vec![[0.0; 3]; roster.names.len()];
    let (mut taken, mut regions) = (Vec::new(), Vec::new());
    let mut trial = Crowd::new(&CrowdSettings::default());
    for (table, group) in tables.iter().zip(&roster.groups) {
        let (keys, first) = (table.get_ref(), group.members.start);
        let at = site.place_or(&keys.at, [0.0; 3])?;
        match (&keys.spawn, &keys.count) {
            (Some(region), _) => {
                regions.push((Region::new(site, region, at)?, group.members.clone()))
            }
            (None, Some(count)) => {
                let help = "add `spawn = { circle = 5 }`, or a `box` or a `ring`".to_owned();
                return Err(Fault::of(count, "a group needs an area to start in").with_help(help));
            }
            (None, None) => {
                let offset = keys.at.as_ref().map_or(table.span(), Spanned::span).start;
                let settings = roster.settings_of(first);
                let added =
                    trial.add(site.map, S::point(at), settings).and_then(|id| trial.agent(id));
                let agent = added.map_err(|error| Fault { offset, error: error.into() })?;
                taken.push((spatial(agent.position().as_ref()), site.map.build_of(settings)));
                starts[first] = at;
            }
        }
    }
    // Groups come last, so as to keep clear of single agents that are written after them.
    for (region, members) in regions {
        let agents: Vec<&AgentSettings> =
            members.clone().map(|it| &**roster.settings_of(it)).collect();
        let stands = region.scatter(site.map, &agents, &taken, dice)?;
        members.zip(&stands).for_each(|(agent, stand)| starts[agent] = stand.0);
        taken.extend(stands);
    }
    Ok(starts)
}
