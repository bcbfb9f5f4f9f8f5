//! What grids and meshes have in common.

use droveway::draw::Drawing;
use droveway::{AgentSettings, Error, Heuristic, PathOptions, Pathfinder, Search, Surface};

use crate::{Dice, Subject, told};

/// A map that a crowd can walk on while it is edited.
pub trait Map: Subject {
    /// The grid or the mesh.
    type Surface: Surface;

    /// The map itself.
    fn surface(&self) -> &Self::Surface;

    /// A point, mostly on it.
    fn point(&self, dice: &mut Dice) -> Point<Self>;

    /// A velocity or a direction.
    fn vector(&self, dice: &mut Dice) -> Point<Self>;

    /// What stands for a metre.
    fn unit(&self) -> f32;

    /// Makes one edit, or one batch of them.
    fn edit(&mut self, dice: &mut Dice) -> Result<String, Error>;

    /// Whether a point is on the surface, for an agent with these settings.
    fn holds(&self, point: Point<Self>, settings: &AgentSettings) -> bool;
}

pub(crate) type Point<M> = <<M as Map>::Surface as Surface>::Point;

pub(crate) fn options(dice: &mut Dice, unit: f32) -> PathOptions {
    use Heuristic::{Euclidean, Manhattan, Octile};
    PathOptions::default()
        .with_partial(dice.one_in(2))
        .with_search(dice.seldom(Search::Fastest, |_| Search::AStar))
        .with_heuristic(dice.pick(&[Octile, Euclidean, Manhattan, Heuristic::None]))
        .with_radius(dice.seldom(0.0, |dice| dice.number(0.0, 2.0 * unit)))
        .with_any_angle(dice.one_in(4))
        .with_body(dice.seldom(0, |dice| dice.whole(2) as usize))
        .with_area_costs(dice.costs())
        .with_area_mask(dice.mask())
        .with_reach(dice.seldom(None, |dice| Some(dice.number(0.0, 8.0 * unit))))
        .with_follow_ground(dice.one_in(2))
}

pub(crate) fn find<M: Map>(
    map: &M,
    finder: &mut Pathfinder<M::Surface>,
    dice: &mut Dice,
) -> Result<String, Error> {
    let (start, goal) = (map.point(dice), map.point(dice));
    let path = finder.find(map.surface(), start, goal, &options(dice, map.unit()))?;
    path.draw(map.surface(), &mut Drawing::new());
    told((path.status(), path.reason(), path.points(), path.length(), path.cost()))
}
