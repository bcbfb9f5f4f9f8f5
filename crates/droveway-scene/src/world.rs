//! A map and the scene's agents on it, as pictures and traces read them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use droveway::{Agent, AgentId, Crowd, LinkId, MovingObstacleId, ObstacleId, Surface};

/// The agents of one `[[agents]]` table: a single one, or a `count` of them.
#[derive(Clone, Debug)]
pub struct Group {
    /// The table's name.
    pub name: String,
    /// Their [numbers](Member::number).
    pub members: Range<usize>,
}

/// One of a scene's agents.
#[derive(Debug)]
pub struct Member<'a, S: Surface> {
    /// Its place among all that the scene started with, and then those that edits have added.
    pub number: usize,
    /// Its name.
    pub name: &'a str,
    /// Its id in the crowd.
    pub id: AgentId,
    /// Its state.
    pub agent: &'a Agent<S>,
}

/// A `go_to` event of the scene, which a picture shows as a click.
#[derive(Clone, Copy, Debug)]
pub struct Click<P> {
    /// Who was sent; of a group, the first.
    pub agent: AgentId,
    /// Where to.
    pub at: P,
}

/// A map, and all that moves on it.
#[derive(Clone)]
pub struct World<S: Surface> {
    pub(crate) map: S,
    pub(crate) crowd: Crowd<S>,
    /// By number. Their ids are in order too, unless an edit has added one after a removal.
    pub(crate) agents: Vec<(String, AgentId)>,
    pub(crate) groups: Vec<Group>,
    pub(crate) posts: Vec<(usize, S::Point)>,
    pub(crate) link_names: BTreeMap<LinkId, String>,
    /// In the order in which they were added, each with its height.
    pub(crate) movers: Vec<(MovingObstacleId, f32)>,
    /// The obstacles of the level's table, and then those that edits have added, removed ones too.
    pub(crate) listed: Vec<ObstacleId>,
    pub(crate) has_obstacles: bool,
    pub(crate) added_areas: Vec<u8>,
    pub(crate) has_movers: bool,
    pub(crate) edits: u64,
    pub(crate) clicks: Vec<Click<S::Point>>,
    pub(crate) teleported: Vec<usize>,
}

impl<S: Surface> World<S> {
    /// The grid or the mesh.
    pub fn map(&self) -> &S {
        &self.map
    }

    /// The agents and the moving obstacles.
    pub fn crowd(&self) -> &Crowd<S> {
        &self.crowd
    }

    /// The agents that have not been removed, in the order of their numbers.
    pub fn members(&self) -> impl Iterator<Item = Member<'_, S>> {
        self.agents.iter().enumerate().filter_map(|(number, (name, id))| {
            Some(Member { number, name, id: *id, agent: self.crowd.agent(*id).ok()? })
        })
    }

    /// One for each `[[agents]]` table.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The name of one of the scene's agents, even after its removal.
    pub fn name(&self, agent: AgentId) -> &str {
        let found = self.agents.binary_search_by_key(&agent, |(_, id)| *id);
        let found = found.ok().or_else(|| self.agents.iter().position(|it| it.1 == agent));
        found.map_or("", |index| &self.agents[index].0)
    }

    /// The name of a link, if the scene gives it one.
    pub fn link_name(&self, link: LinkId) -> Option<&str> {
        self.link_names.get(&link).map(String::as_str)
    }

    /// The points of all the scene's patrols, each with the number of an agent that is sent there.
    pub fn posts(&self) -> &[(usize, S::Point)] {
        &self.posts
    }

    /// The height of one of the scene's moving obstacles.
    pub fn height_of(&self, obstacle: MovingObstacleId) -> Option<f32> {
        self.movers.iter().find(|(id, _)| *id == obstacle).map(|(_, height)| *height)
    }

    /// Where an obstacle stands in the level's list of them, if those that edits add are put at its end. One
    /// that an event added has no place.
    pub fn place_of(&self, obstacle: ObstacleId) -> Option<usize> {
        self.listed.iter().position(|&it| it == obstacle)
    }

    /// Whether the map has an obstacle at any time of the run.
    pub fn has_obstacles(&self) -> bool {
        self.has_obstacles
    }

    /// The areas that events give to the map, at any time of the run.
    pub fn added_areas(&self) -> &[u8] {
        &self.added_areas
    }

    /// Whether there is a moving obstacle at any time of the run.
    pub fn has_moving_obstacles(&self) -> bool {
        self.has_movers
    }

    /// How many edits of the map have been made, so that a viewer knows when to draw it again.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// The clicks that came before the last step.
    pub fn clicks(&self) -> &[Click<S::Point>] {
        &self.clicks
    }

    /// The numbers of the agents that were teleported before the last step.
    pub fn teleported(&self) -> &[usize] {
        &self.teleported
    }
}

impl<S: Surface> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("crowd", &self.crowd).finish_non_exhaustive()
    }
}
