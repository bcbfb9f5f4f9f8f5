//! A mesh as a scene's map.

use std::collections::{BTreeMap, BTreeSet};

use droveway::internal::positions;
use droveway::{AgentSettings, NavMesh, PathOptions, Volume};

use super::edits::{area_volume, obstacle};
use super::{MeshKeys, SceneLevel, VolumeKeys};
use crate::error::{Fault, suggest};
use crate::keys::EventKeys;
use crate::map::{Furnished, Ids, Map, Site, Spatial, refuse};
use crate::register::{Change, Register, Solid};
use crate::spanned::Spanned;
use crate::values::{Key, Numbers};

#[derive(Clone)]
pub(crate) enum Edit {
    Obstacle(Change<Volume>),
    Area(Change<(Volume, u8)>),
    Link(usize, bool),
}

pub(crate) struct Inventory {
    /// A mesh with no tiles, on which edits are tried.
    empty: NavMesh,
    obstacles: Register<VolumeKeys>,
    volumes: Register<VolumeKeys>,
    /// The names of the area volumes that are part of the tiles.
    baked: BTreeSet<String>,
    links: Register<()>,
}

/// Puts the table's obstacles and links on the mesh of a level.
pub(crate) fn furnish(
    level: &SceneLevel,
    mut map: NavMesh,
    table: &Spanned<MeshKeys>,
) -> Result<Furnished<NavMesh>, Fault> {
    let (keys, blame) = (table.get_ref(), Fault::blame(table));
    let added = map.apply(&level.edits).map_err(&blame)?;
    let baked = keys.area_volumes.iter().filter_map(|table| table.get_ref().name.clone());
    let mut inventory = Inventory {
        empty: NavMesh::empty(&level.settings).map_err(&blame)?,
        obstacles: Register::new(["an", "obstacle"]),
        volumes: Register::new(["an", "area volume"]),
        baked: baked.map(Spanned::into_inner).collect(),
        links: Register::new(["a", "link"]),
    };
    for obstacle in keys.obstacles.iter().map(Spanned::get_ref) {
        inventory.obstacles.add(&obstacle.name, obstacle.clone())?;
    }
    let mut link_names = BTreeMap::new();
    for (link, id) in keys.links.iter().map(Spanned::get_ref).zip(&added.links) {
        inventory.links.add(&link.name, ())?;
        link_names.extend(link.name.clone().map(|name| (*id, name.into_inner())));
    }
    let mut places = BTreeMap::new();
    for (name, position) in positions(&level.level).filter(|(name, _)| !name.is_empty()) {
        places.entry(name.to_owned()).or_insert(position);
    }
    let ids = Ids { obstacles: added.obstacles, volumes: Vec::new(), links: added.links };
    Ok(Furnished { map, ids, inventory, places, link_names, agent: AgentSettings::default() })
}

impl Map for NavMesh {
    type Obstacle = VolumeKeys;
    type Edit = Edit;
    type Inventory = Inventory;

    const AXES: usize = 3;

    fn point(at: Spatial) -> [f32; 3] {
        at
    }

    fn hash(&self) -> u64 {
        self.state_hash()
    }

    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn load(bytes: &[u8]) -> Result<Self, droveway::Error> {
        Self::from_bytes(bytes)
    }

    fn body(&self, name: &Spanned<String>) -> Result<usize, Fault> {
        let (word, names) = (name.get_ref(), || self.bodies().iter().map(|it| it.name.as_str()));
        names().position(|it| it == word).ok_or_else(|| {
            Fault::of(name, format!("no body is named {word:?}")).with_help(suggest(word, names()))
        })
    }

    fn build_of(&self, settings: &AgentSettings) -> [f32; 2] {
        let body = &self.bodies()[settings.body];
        [settings.radius.unwrap_or(body.radius), settings.height.unwrap_or(body.height)]
    }

    fn floor_under(&self, at: Spatial, depth: f32, settings: &AgentSettings) -> Option<Spatial> {
        let options = PathOptions::default().with_body(settings.body).with_reach(depth);
        let found = self.nearest(at, &options.with_area_mask(settings.area_mask)).ok()??;
        // A point beside the mesh snaps to its edge, where a group would stand in a row.
        let is_under = [0, 2].iter().all(|&i| (found[i] - at[i]).abs() <= self.cell_size() / 16.0);
        is_under.then_some(found)
    }

    fn edits(
        site: &Site<'_, Self>,
        inventory: &mut Inventory,
        event: &EventKeys<VolumeKeys>,
    ) -> Result<Vec<Edit>, Fault> {
        refuse("block", &event.block, "grid")?;
        refuse("unblock", &event.unblock, "grid")?;
        refuse("fill_area", &event.fill_area, "grid")?;
        let Inventory { empty, obstacles, volumes, baked, links } = inventory;
        let moved = event.move_area_volume.iter().flat_map(|table| &table.get_ref().name);
        for name in moved.chain(&event.remove_area_volume) {
            if baked.contains(name.get_ref()) && volumes.find(name).is_err() {
                let message =
                    format!("the area volume {:?} is baked into the mesh", name.get_ref());
                let help =
                    "to change it later, add it with `add_area_volume` in an event at time 0";
                return Err(Fault::of(name, message).with_help(help.to_owned()));
            }
        }
        let keys = (&event.remove_obstacle, &event.add_obstacle, &event.move_obstacle);
        let changes = obstacles.changes(site, keys, |table| obstacle(table, empty))?;
        let mut edits: Vec<Edit> = changes.into_iter().map(Edit::Obstacle).collect();
        let keys = (&event.remove_area_volume, &event.add_area_volume, &event.move_area_volume);
        let changes = volumes.changes(site, keys, |table| area_volume(table, empty))?;
        edits.extend(changes.into_iter().map(Edit::Area));
        for (name, enabled) in [(&event.disable_link, false), (&event.enable_link, true)] {
            if let Some(name) = name {
                edits.push(Edit::Link(links.find(name)?.0, enabled));
            }
        }
        Ok(edits)
    }

    fn edit(&mut self, edit: &Edit, ids: &mut Ids) -> Result<(), droveway::Error> {
        let Ids { obstacles, volumes, links } = ids;
        match edit {
            Edit::Obstacle(Change::Add(solid)) => {
                self.add_obstacle(solid).map(|id| obstacles.push(id))
            }
            Edit::Obstacle(Change::Set(number, solid)) => {
                self.set_obstacle(obstacles[*number], solid)
            }
            Edit::Obstacle(Change::Remove(number)) => self.remove_obstacle(obstacles[*number]),
            Edit::Area(Change::Add((solid, area))) => {
                self.add_area_volume(solid, *area).map(|id| volumes.push(id))
            }
            Edit::Area(Change::Set(number, (solid, _))) => {
                self.set_area_volume(volumes[*number], solid)
            }
            Edit::Area(Change::Remove(number)) => self.remove_area_volume(volumes[*number]),
            Edit::Link(number, enabled) => self.set_link_enabled(links[*number], *enabled),
        }
    }
}

impl Solid for VolumeKeys {
    fn name(&self) -> &Key<String> {
        &self.name
    }

    fn put(&mut self, at: Spatial) {
        self.at = Numbers(at);
    }

    fn turn(&mut self, degrees: &Spanned<f32>) {
        self.rotation = Some(degrees.clone());
    }
}
