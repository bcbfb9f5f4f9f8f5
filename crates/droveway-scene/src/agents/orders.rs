//! The keys that tell agents what to do, in their own tables and in events.

use std::sync::Arc;

use droveway::{AgentSettings, Order, Patrol, PatrolMode};

use super::region::Region;
use super::{Dice, Roster};
use crate::error::Fault;
use crate::keys::{Conduct, Mode};
use crate::map::{Map, Site, Spatial};
use crate::spanned::Spanned;
use crate::values::{Key, Place, not_negative, switched_on, value, whole};

/// Something that is done to one agent.
#[derive(Clone)]
pub(crate) enum Deed<S: Map> {
    Settings(Arc<AgentSettings>),
    Teleport(S::Point),
    SetFacing(S::Point),
    Face(Option<S::Point>),
    /// An order to go to a point, which pictures show.
    Click(S::Point),
    /// An order to go as far beyond this point as the agent then is before it.
    GoAcross(Spatial),
    Chase(usize),
    Order(Order<S>),
    Pause,
    Resume,
    Remove,
}

/// Reads orders.
pub(crate) struct Orders<'a, S: Map> {
    pub(crate) site: &'a Site<'a, S>,
    pub(crate) dice: Dice,
    /// The points of the patrols so far, each with the first agent that was sent there.
    pub(crate) posts: Vec<(usize, S::Point)>,
}

impl<S: Map> Orders<'_, S> {
    /// What the keys ask of each of these agents.
    pub(crate) fn deeds(
        &mut self,
        roster: &Roster,
        agents: &[usize],
        keys: &Conduct<'_>,
    ) -> Result<Vec<(usize, Deed<S>)>, Fault> {
        check_agreement(keys)?;
        let mut deeds = self.own_goals(roster, agents, keys)?;
        let mut shared = self.bearing(keys)?;
        shared.extend(self.order(roster, agents, keys)?);
        for deed in shared {
            // A group may follow one of its own.
            let others =
                agents.iter().filter(|&&it| !matches!(deed, Deed::Chase(target) if target == it));
            deeds.extend(others.map(|&agent| (agent, deed.clone())));
        }
        Ok(deeds)
    }

    fn own_goals(
        &mut self,
        roster: &Roster,
        agents: &[usize],
        keys: &Conduct<'_>,
    ) -> Result<Vec<(usize, Deed<S>)>, Fault> {
        let Some(table) = keys.go_to_area else { return Ok(Vec::new()) };
        let settings: Vec<&AgentSettings> =
            agents.iter().map(|&it| &**roster.settings_of(it)).collect();
        let region = Region::new(self.site, table, [0.0; 3])?;
        let goals = region.scatter(self.site.map, &settings, &[], &mut self.dice)?;
        let orders = goals.into_iter().map(|(goal, _)| Deed::Order(Order::go_to(S::point(goal))));
        Ok(agents.iter().copied().zip(orders).collect())
    }

    fn bearing(&self, keys: &Conduct<'_>) -> Result<Vec<Deed<S>>, Fault> {
        let mut deeds = Vec::new();
        if let Some(key) = keys.facing {
            let direction = self.site.vector(key)?;
            if [direction[0], direction[2]] == [0.0; 2] {
                return Err(Fault::of(key, "`facing` must be a direction, seen from above"));
            }
            deeds.push(Deed::SetFacing(S::point(direction)));
        }
        if let Some(key) = keys.face {
            deeds.push(Deed::Face(Some(self.site.point(key)?)));
        }
        deeds.extend(switched_on(keys.stop_facing).map(|_| Deed::Face(None)));
        deeds.extend(switched_on(keys.pause).map(|_| Deed::Pause));
        deeds.extend(switched_on(keys.resume).map(|_| Deed::Resume));
        Ok(deeds)
    }

    fn order(
        &mut self,
        roster: &Roster,
        agents: &[usize],
        keys: &Conduct<'_>,
    ) -> Result<Option<Deed<S>>, Fault> {
        Ok(if let Some(goal) = keys.go_to {
            Some(Deed::Click(self.site.point(goal)?))
        } else if let Some(centre) = keys.go_across {
            Some(Deed::GoAcross(self.site.place(centre)?))
        } else if let Some(target) = keys.chase {
            Some(self.chase(roster, agents, target)?)
        } else if let Some(points) = keys.patrol {
            Some(Deed::Order(Order::patrol(&self.patrol(agents, points, keys)?)))
        } else if let Some(velocity) = keys.drive {
            Some(Deed::Order(Order::drive(S::point(self.site.vector(velocity)?))))
        } else {
            switched_on(keys.stop).map(|_| Deed::Order(Order::stop()))
        })
    }

    fn chase(
        &self,
        roster: &Roster,
        agents: &[usize],
        key: &Spanned<Place>,
    ) -> Result<Deed<S>, Fault> {
        let name = match key.get_ref() {
            Place::Name(name) if roster.knows(name) || !self.site.places.contains_key(name) => name,
            _ => return Ok(Deed::Order(Order::chase_point(self.site.point(key)?))),
        };
        match roster.find(&Spanned::new(key.span(), name.clone()))?[..] {
            [target] if agents == [target] => {
                Err(Fault::of(key, format!("{name:?} cannot chase itself")))
            }
            [target] => Ok(Deed::Chase(target)),
            _ => Err(Fault::of(
                key,
                format!("{name:?} is a group, and only one agent can be chased"),
            )
            .with_help(format!("name one of them, such as \"{name}-0\""))),
        }
    }

    fn patrol(
        &mut self,
        agents: &[usize],
        list: &Spanned<Vec<Spanned<Place>>>,
        keys: &Conduct<'_>,
    ) -> Result<Patrol<S>, Fault> {
        let points = list.get_ref().iter().map(|key| self.site.point(key));
        let points = points.collect::<Result<Vec<_>, _>>()?;
        if points.is_empty() {
            return Err(Fault::of(list, "a `patrol` needs at least one point"));
        }
        let amount =
            |name, key| not_negative(name, key, 0.0).map(|it| it.min(f32::MAX.into()) as f32);
        let mut patrol = Patrol::new(points.iter().copied())
            .with_wait(amount("patrol_wait", keys.patrol_wait)?)
            .with_mode(match value(keys.patrol_mode) {
                None | Some(Mode::Random) => PatrolMode::Random,
                Some(Mode::Loop) => PatrolMode::Loop,
                Some(Mode::BackAndForth) => PatrolMode::BackAndForth,
            });
        if let key @ Some(_) = keys.patrol_arrival_distance {
            patrol = patrol.with_arrival_distance(amount("patrol_arrival_distance", key)?);
        }
        if let Some(key) = keys.patrol_start {
            patrol = patrol
                .starting_at(whole("patrol_start", key, 0..=points.len() as i64 - 1)? as usize);
        }
        if let Some(&first) = agents.first() {
            self.posts.extend(points.into_iter().map(|point| (first, point)));
        }
        Ok(patrol)
    }
}

/// Refuses keys that contradict each other, or would have no effect.
fn check_agreement(keys: &Conduct<'_>) -> Result<(), Fault> {
    fn given<'a, T>(name: &'a str, key: &Key<T>) -> Option<(usize, &'a str)> {
        key.as_ref().map(|key| (key.span().start, name))
    }
    let on = |name, key| switched_on(key).map(|key| (key.span().start, name));
    let orders = [
        given("go_to", keys.go_to),
        given("go_to_area", keys.go_to_area),
        given("go_across", keys.go_across),
        given("chase", keys.chase),
        given("patrol", keys.patrol),
        given("drive", keys.drive),
        on("stop", keys.stop),
    ];
    let pauses = [on("pause", keys.pause), on("resume", keys.resume)];
    let looks = [given("face", keys.face), on("stop_facing", keys.stop_facing)];
    for rivals in [&orders[..], &pauses, &looks] {
        let mut rivals: Vec<_> = rivals.iter().flatten().collect();
        rivals.sort_unstable();
        if let [(_, first), (offset, second), ..] = rivals[..] {
            return Err(Fault::at(*offset, format!("give `{first}` or `{second}`, not both")));
        }
    }
    let of_patrol = [
        given("patrol_mode", keys.patrol_mode),
        given("patrol_wait", keys.patrol_wait),
        given("patrol_arrival_distance", keys.patrol_arrival_distance),
        given("patrol_start", keys.patrol_start),
    ];
    match of_patrol.into_iter().flatten().next().filter(|_| keys.patrol.is_none()) {
        Some((offset, name)) => {
            Err(Fault::at(offset, format!("`{name}` needs a `patrol` beside it")))
        }
        None => Ok(()),
    }
}
