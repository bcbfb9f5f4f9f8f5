//! What each piece of a plan does to the cells under it: by the settings, or by the file's own marks.

use super::selector::Selector;
use super::{Layer, Piece, Plan};
use crate::GridSettings;
use crate::error::{Error, listed, quoted};
use crate::settings::check_area_count;

/// Among the names that block, this stands for all that the file marks as collision.
const MARKED: &str = "@marked";

pub(crate) struct Choice {
    /// For each piece of each layer.
    pub(super) roles: Vec<Vec<Role>>,
    /// Whether all is blocked that is not opened.
    pub(super) starts_blocked: bool,
    /// The areas from 1 on, each with its name and its cost.
    pub(crate) areas: Vec<(String, f32)>,
    pub(crate) blocked_by: String,
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    pub(super) wall: Wall,
    pub(super) area: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wall {
    None,
    Colliders,
    Whole,
    Opening,
}

/// What blocks.
#[derive(Default)]
struct Walls<'a> {
    selectors: Vec<Selector<'a>>,
    /// Whether the colliders of tiles do, in any layer.
    colliders: bool,
    /// The same in words.
    told: Vec<String>,
}

impl Choice {
    pub(crate) fn new(plan: &Plan, settings: &GridSettings) -> Result<Self, Error> {
        let walls = Walls::new(plan, settings)?;
        let is_wall = |layer| walls.selectors.iter().any(|it| it.has_all_of(layer));
        let wall_layers: Vec<bool> = (0..plan.layers.len()).map(is_wall).collect();
        let select = |name| Selector::new(plan, name, &wall_layers);
        let open = settings.open.iter().map(|it| select(it)).collect::<Result<Vec<_>, _>>()?;
        let terrain =
            settings.costs.iter().map(|it| select(&it.0)).collect::<Result<Vec<_>, _>>()?;
        let areas = areas(plan, settings)?;
        if walls.told.is_empty() && open.is_empty() && areas.is_empty() {
            return Err(nothing_marked(plan));
        }

        let role = |layer: usize, piece: &Piece| {
            // A value says more than its layer does.
            let named = (1..).zip(&terrain).filter(|(_, it)| it.has(layer, piece));
            let named = named.max_by_key(|(_, it)| it.value.is_some());
            let by_property = piece.cost.map(|cost| {
                let found = (1..).zip(&areas).skip(terrain.len()).find(|(_, it)| it.1 == cost);
                found.map_or(0, |(area, _)| area)
            });
            let wall = if open.iter().any(|it| it.has(layer, piece)) {
                Wall::Opening
            } else {
                walls.of(layer, piece, named.is_some_and(|(_, it)| it.value.is_some()))
            };
            Role { wall, area: named.map(|(area, _)| area).or(by_property) }
        };
        let roles = plan.layers.iter().enumerate();
        let roles = roles.map(|(index, it)| it.pieces.iter().map(|it| role(index, it)).collect());
        let starts_blocked = walls.told.is_empty() && !open.is_empty();
        let blocked_by = match &walls.told[..] {
            [] if starts_blocked => format!("all that is not in {}", listed(&settings.open)),
            [] => "nothing".to_owned(),
            told => told.join(", and "),
        };
        Ok(Self { roles: roles.collect(), starts_blocked, areas, blocked_by })
    }
}

impl<'a> Walls<'a> {
    fn new(plan: &Plan, settings: &'a GridSettings) -> Result<Self, Error> {
        let names: Vec<&String> = settings.block.iter().filter(|name| *name != MARKED).collect();
        let wants_marked = names.is_empty() || names.len() < settings.block.len();
        let mut walls = if wants_marked { Self::marked(plan, settings) } else { Self::default() };
        for name in &names {
            walls.selectors.push(Selector::new(plan, name, &[])?);
        }
        walls.told.extend((!names.is_empty()).then(|| listed(names)));
        Ok(walls)
    }

    fn marked(plan: &Plan, settings: &GridSettings) -> Self {
        let names = |is_meant: &dyn Fn(&Layer) -> bool| -> Vec<String> {
            plan.layers.iter().filter(|it| is_meant(it)).map(Layer::name).collect()
        };
        let mut walls = Self::default();
        let shaped = names(&|it| it.pieces.iter().any(|piece| !piece.colliders.is_empty()));
        if !shaped.is_empty() {
            walls.colliders = true;
            walls.told.push(format!("the collision shapes of the tiles in {}", listed(shaped)));
        }
        let collisions = names(&Layer::is_collision);
        if !collisions.is_empty() {
            let noun = if collisions.len() == 1 { "layer" } else { "layers" };
            walls.selectors.push(Selector::layers(plan, Layer::is_collision));
            walls.told.push(format!("the {noun} {}", listed(collisions)));
        }
        let mut walkable = settings.open.iter().chain(settings.costs.iter().map(|it| &it.0));
        if let [only] = &names(&|it| it.is_int_grid)[..]
            && walls.told.is_empty()
            && walkable.all(|name| name != only)
        {
            walls.selectors.push(Selector::layers(plan, |it| it.is_int_grid));
            walls.told.push(format!("the only IntGrid layer, {only:?}"));
        }
        walls
    }

    /// A piece that `is_terrain` by its own value is excused from what its layer does.
    fn of(&self, layer: usize, piece: &Piece, is_terrain: bool) -> Wall {
        let mut chosen = self.selectors.iter().filter(|it| it.has(layer, piece));
        if !piece.colliders.is_empty() {
            if self.colliders || chosen.next().is_some() { Wall::Colliders } else { Wall::None }
        } else if chosen.any(|it| it.value.is_some() || !is_terrain) {
            Wall::Whole
        } else {
            Wall::None
        }
    }
}

fn areas(plan: &Plan, settings: &GridSettings) -> Result<Vec<(String, f32)>, Error> {
    let mut areas = settings.costs.clone();
    let Some(property) = &settings.cost_property else { return Ok(areas) };
    let pieces = plan.layers.iter().flat_map(|layer| &layer.pieces);
    let mut costs: Vec<f32> = pieces.filter_map(|piece| piece.cost).collect();
    if costs.is_empty() && !plan.knows_property {
        return Err(Error::settings(format!("nothing has a property named {}", quoted(property))));
    }
    costs.retain(|&cost| cost != 1.0);
    costs.sort_by(f32::total_cmp);
    costs.dedup();
    areas.extend(costs.into_iter().map(|cost| (format!("{property}={cost}"), cost)));
    check_area_count(areas.len()).map(|()| areas)
}

fn nothing_marked(plan: &Plan) -> Error {
    let layers = listed(plan.layers.iter().map(Layer::name));
    Error::settings(format!("nothing is marked as collision; the layers are {layers}"))
        .with_help("name a layer that blocks: --block LAYER, or `block` in a scene or the settings")
}
