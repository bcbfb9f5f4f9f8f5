//! What a scene asks of a grid or a mesh, so that all else is written once.

use std::collections::BTreeMap;

use droveway::{AgentSettings, AreaVolumeId, LinkId, ObstacleId, Surface};

use crate::error::{Fault, suggest};
use crate::keys::EventKeys;
use crate::spanned::Spanned;
use crate::values::{Key, Pair, Place, Triple};

/// A point of either surface, with Y up. A grid's `[x, y]` is `[x, 0, y]`.
pub(crate) type Spatial = [f32; 3];

pub(crate) trait Map: Surface {
    /// The keys of an obstacle.
    type Obstacle;
    /// A change of the map, which is sure to be accepted.
    type Edit: Clone;
    /// What has a name on the map, at some time of the run.
    type Inventory;

    /// The number of a point's coordinates.
    const AXES: usize;

    fn point(at: Spatial) -> Self::Point;

    fn hash(&self) -> u64;

    fn save(&self) -> Vec<u8>;

    fn load(bytes: &[u8]) -> Result<Self, droveway::Error>;

    /// The index of the body with this name.
    fn body(&self, name: &Spanned<String>) -> Result<usize, Fault>;

    /// The radius and the height of an agent with these settings, which have been checked.
    fn build_of(&self, settings: &AgentSettings) -> [f32; 2];

    /// The floor that such an agent can stand on straight under a point, and at most `depth` below it.
    fn floor_under(&self, at: Spatial, depth: f32, settings: &AgentSettings) -> Option<Spatial>;

    /// The edits that an event asks for.
    fn edits(
        site: &Site<'_, Self>,
        inventory: &mut Self::Inventory,
        event: &EventKeys<Self::Obstacle>,
    ) -> Result<Vec<Self::Edit>, Fault>;

    fn edit(&mut self, edit: &Self::Edit, ids: &mut Ids) -> Result<(), droveway::Error>;
}

/// The ids of what is on a map, in the order in which it was added. Scripts use their indices.
#[derive(Clone, Default)]
pub(crate) struct Ids {
    pub(crate) obstacles: Vec<ObstacleId>,
    pub(crate) volumes: Vec<AreaVolumeId>,
    pub(crate) links: Vec<LinkId>,
}

/// A map at the start of a run, with all that is on it.
pub(crate) struct Furnished<S: Map> {
    pub(crate) map: S,
    pub(crate) ids: Ids,
    pub(crate) inventory: S::Inventory,
    pub(crate) places: BTreeMap<String, Spatial>,
    pub(crate) link_names: BTreeMap<LinkId, String>,
    /// What an agent has until its keys say otherwise.
    pub(crate) agent: AgentSettings,
}

pub(crate) fn spatial(point: &[f32]) -> Spatial {
    match *point {
        [x, y, z] => [x, y, z],
        _ => [point[0], 0.0, point[1]],
    }
}

/// A map and its named places, by which a scene's points are read.
pub(crate) struct Site<'a, S> {
    pub(crate) map: &'a S,
    pub(crate) places: &'a BTreeMap<String, Spatial>,
}

impl<S: Map> Site<'_, S> {
    /// Coordinates, or the place with that name.
    pub(crate) fn place(&self, key: &Spanned<Place>) -> Result<Spatial, Fault> {
        match key.get_ref() {
            Place::Name(name) if !self.places.is_empty() => {
                self.places.get(name).copied().ok_or_else(|| {
                    Fault::of(key, format!("no marker or object is named {name:?}"))
                        .with_help(suggest(name, self.places.keys().map(String::as_str)))
                })
            }
            _ => self.vector(key),
        }
    }

    pub(crate) fn point(&self, key: &Spanned<Place>) -> Result<S::Point, Fault> {
        self.place(key).map(S::point)
    }

    pub(crate) fn place_or(&self, key: &Key<Place>, default: Spatial) -> Result<Spatial, Fault> {
        key.as_ref().map_or(Ok(default), |key| self.place(key))
    }

    /// A direction, a velocity or a size, for which no name can stand.
    pub(crate) fn vector(&self, key: &Spanned<Place>) -> Result<Spatial, Fault> {
        let expected = if S::AXES == 2 { Pair::EXPECTED } else { Triple::EXPECTED };
        match key.get_ref() {
            Place::Numbers(numbers) if numbers.len() == S::AXES => Ok(spatial(numbers)),
            Place::Numbers(numbers) => {
                Err(Fault::of(key, format!("{numbers:?} is not {expected}")))
            }
            Place::Name(name) => Err(Fault::of(key, format!("{name:?} is not {expected}"))),
        }
    }
}

/// Refuses a key that only the other kind of level has.
pub(crate) fn refuse<T>(name: &str, key: &Key<T>, table: &str) -> Result<(), Fault> {
    key.as_ref().map_or(Ok(()), |key| Err(Fault::of(key, format!("`{name}` needs a [{table}]"))))
}
