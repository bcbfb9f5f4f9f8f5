//! A grid as a scene's map.

use std::collections::BTreeMap;

use droveway::{AgentSettings, Grid, Shape};

use super::{GridKeys, ObstacleKeys, SceneGrid, shapes};
use crate::error::Fault;
use crate::keys::EventKeys;
use crate::map::{Furnished, Ids, Map, Site, Spatial, refuse, spatial};
use crate::register::{Change, Register, Solid};
use crate::spanned::Spanned;
use crate::values::{Key, Numbers};

#[derive(Clone)]
pub(crate) enum Edit {
    Obstacle(Change<Shape>),
    SetBlocked([u32; 2], bool),
    Fill(Shape, u8),
}

/// A copy of the grid for a run to edit, with all that has a name on it.
pub(crate) fn furnish(
    SceneGrid { level, obstacles, .. }: &SceneGrid,
    table: &Spanned<GridKeys>,
) -> Result<Furnished<Grid>, Fault> {
    let mut inventory = Register::new(["an", "obstacle"]);
    for obstacle in table.get_ref().obstacles.iter().map(Spanned::get_ref) {
        inventory.add(obstacle.name(), obstacle.clone())?;
    }
    Ok(Furnished {
        map: level.grid.clone(),
        ids: Ids { obstacles: obstacles.clone(), ..Ids::default() },
        inventory,
        places: level.points.iter().map(|(name, at)| (name.clone(), spatial(at))).collect(),
        link_names: BTreeMap::new(),
        agent: AgentSettings::default().with_area_costs(level.area_costs),
    })
}

impl Map for Grid {
    type Obstacle = ObstacleKeys;
    type Edit = Edit;
    type Inventory = Register<ObstacleKeys>;

    const AXES: usize = 2;

    fn point([x, _, y]: Spatial) -> [f32; 2] {
        [x, y]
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
        Err(Fault::of(name, "`body` needs a [navmesh]"))
    }

    fn build_of(&self, settings: &AgentSettings) -> [f32; 2] {
        [settings.radius.unwrap_or(self.cell_size() / 2.0), settings.height.unwrap_or(1.0)]
    }

    fn floor_under(&self, [x, _, y]: Spatial, _: f32, settings: &AgentSettings) -> Option<Spatial> {
        // With a full radius to spare, a corridor of one cell would have no room at all.
        let radius = self.build_of(settings)[0];
        let margin = radius.min(self.cell_size() / 4.0);
        let is_allowed = |area: u8| settings.area_mask >> area & 1 == 1;
        let is_open = |[dx, dy]: [f32; 2]| {
            let cell = self.cell_at([x + dx * margin, y + dy * margin]);
            cell.is_some_and(|it| !self.is_blocked(it) && self.area(it).is_some_and(is_allowed))
        };
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let has_room = corners.into_iter().all(is_open) && self.fits(self.cell_at([x, y])?, radius);
        has_room.then_some([x, 0.0, y])
    }

    fn edits(
        site: &Site<'_, Self>,
        obstacles: &mut Self::Inventory,
        event: &EventKeys<ObstacleKeys>,
    ) -> Result<Vec<Edit>, Fault> {
        refuse("add_area_volume", &event.add_area_volume, "navmesh")?;
        refuse("move_area_volume", &event.move_area_volume, "navmesh")?;
        refuse("remove_area_volume", &event.remove_area_volume, "navmesh")?;
        refuse("enable_link", &event.enable_link, "navmesh")?;
        refuse("disable_link", &event.disable_link, "navmesh")?;
        let keys = (&event.remove_obstacle, &event.add_obstacle, &event.move_obstacle);
        let changes = obstacles.changes(site, keys, |table| shapes::obstacle(site.map, table))?;
        let mut edits: Vec<Edit> = changes.into_iter().map(Edit::Obstacle).collect();
        for (key, blocked) in [(&event.unblock, false), (&event.block, true)] {
            let Some(key) = key else { continue };
            let point = site.point(key)?;
            let outside = || Fault::of(key, format!("{point:?} is outside the grid"));
            edits.push(Edit::SetBlocked(site.map.cell_at(point).ok_or_else(outside)?, blocked));
        }
        if let Some(table) = &event.fill_area {
            let (shape, area) = shapes::area(site.map, table)?;
            edits.push(Edit::Fill(shape, area));
        }
        Ok(edits)
    }

    fn edit(
        &mut self,
        edit: &Edit,
        Ids { obstacles, .. }: &mut Ids,
    ) -> Result<(), droveway::Error> {
        match edit {
            Edit::Obstacle(Change::Add(shape)) => {
                self.add_obstacle(shape).map(|id| obstacles.push(id))
            }
            Edit::Obstacle(Change::Set(number, shape)) => {
                self.set_obstacle(obstacles[*number], shape)
            }
            Edit::Obstacle(Change::Remove(number)) => self.remove_obstacle(obstacles[*number]),
            Edit::SetBlocked(cell, blocked) => self.set_blocked(*cell, *blocked),
            Edit::Fill(shape, area) => self.fill_area(shape, *area),
        }
    }
}

impl Solid for ObstacleKeys {
    fn name(&self) -> &Key<String> {
        &self.name
    }

    fn put(&mut self, at: Spatial) {
        self.at = Numbers(Grid::point(at));
    }

    fn turn(&mut self, degrees: &Spanned<f32>) {
        self.rotation = *degrees.get_ref();
    }
}
