//! The shortest path at uniform cost, with no tables.
//!
//! It is A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017). A corner that a
//! cone grazes waits in the queue as one item, and its shadow is looked into only if no shorter way to
//! it has been found by its turn. So each corner is looked round once.

use super::marks::Marks;
use super::queue::Queue;
use super::sight::{Cone, Eye, Turn, Viewer};
use super::{Rules, Stop};
use crate::geometry::{Spot, least};
use crate::navmesh::layer::{Edge, EdgeRef, Patch, Place};

/// The start, a corner, or an end of a crossing, with the way to it.
#[derive(Clone, Copy)]
struct Root {
    stop: Stop,
    /// In spots.
    cost: f64,
    parent: u32,
}

#[derive(Clone, Copy)]
enum Item {
    Cone {
        root: u32,
        entry: EdgeRef,
        cone: Cone,
    },
    /// These two hold the key under which their root's cost is marked.
    Turn {
        root: u32,
        key: u32,
        turn: Turn,
    },
    Landing {
        root: u32,
        key: u32,
    },
}

#[derive(Default)]
pub(super) struct Exact {
    roots: Vec<Root>,
    items: Vec<Item>,
    queue: Queue,
    /// The least cost so far of each vertex, and then of each crossing's far end.
    costs: Marks<f64>,
}

/// A cone whose estimate has not been needed yet, with the ends of its portal as seen from its root.
type Pending = (EdgeRef, Cone, [Spot; 2]);

struct Search<'a> {
    memory: &'a mut Exact,
    rules: &'a Rules<'a>,
    goal: Place,
    goal_rank: u32,
    by_shortcut: f64,
    /// The cost of the best path so far, and its last root.
    best: (f64, u32),
    /// The root that is being looked from.
    root: u32,
    eye: Spot,
    cost: f64,
    pending: Option<Pending>,
    /// Whether this look has found more than one portal.
    forked: bool,
}

impl Exact {
    /// How many items the last search queued.
    pub(super) fn queued(&self) -> u64 {
        self.items.len() as u64
    }

    /// Adds the stops of the path, from its end back to its start, and returns its cost in spots.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        start: Place,
        goal: Place,
        stops: &mut Vec<Stop>,
    ) -> Option<f64> {
        let layer = rules.layer;
        self.roots.clear();
        self.items.clear();
        self.queue.clear();
        self.costs.reset(layer.edge_count as usize + layer.crossings.all.len());
        self.roots.push(Root { stop: Stop::walked(start), cost: 0.0, parent: 0 });
        let mut search = Search {
            memory: self,
            rules,
            goal,
            goal_rank: layer.patch(goal.tile).faces[goal.polygon as usize].pocket.start,
            by_shortcut: layer.by_shortcut(goal.at),
            best: (f64::INFINITY, 0),
            root: 0,
            eye: start.at,
            cost: 0.0,
            pending: None,
            forked: false,
        };
        search.run(start);
        let (cost, last) = Some(search.best).filter(|best| best.0.is_finite())?;
        let roots = std::iter::successors(Some(last), |&root| {
            (root != 0).then(|| self.roots[root as usize].parent)
        });
        stops.push(Stop::walked(goal));
        stops.extend(roots.map(|root| self.roots[root as usize].stop));
        Some(cost)
    }
}

impl<'a> Search<'a> {
    fn run(&mut self, start: Place) {
        self.look_from(0).look_around(start, self);
        loop {
            // A cone that goes on through only one portal is followed at once, with no estimate.
            while let Some((entry, cone, _)) = self.pending.take() {
                self.forked = false;
                Eye { rules: self.rules, at: self.eye }.look_through(entry, cone, self);
            }
            // The estimates were rounded to `f32`.
            let promising =
                |&(estimate, _): &(f32, u32)| f64::from(estimate) * (1.0 + 2e-7) < self.best.0;
            let Some((_, item)) = self.memory.queue.pop().filter(promising) else { return };
            match self.memory.items[item as usize] {
                Item::Cone { root, entry, cone } => {
                    self.look_from(root);
                    self.pending = Some((entry, cone, [Spot::default(); 2]));
                }
                Item::Turn { root, key, turn } if self.is_current(root, key) => {
                    self.look_from(root).look_round(turn, self)
                }
                Item::Landing { root, key } if self.is_current(root, key) => {
                    self.look_from(root)
                        .look_around(self.memory.roots[root as usize].stop.place, self);
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn look_from(&mut self, root: u32) -> Eye<'a> {
        let Root { stop, cost, .. } = &self.memory.roots[root as usize];
        (self.root, self.eye, self.cost, self.forked) = (root, stop.place.at, *cost, false);
        Eye { rules: self.rules, at: self.eye }
    }

    #[inline]
    fn is_current(&self, root: u32, key: u32) -> bool {
        self.memory.costs.get(key) == Some(self.memory.roots[root as usize].cost)
    }

    /// Records a cost, if it is the least so far. A tie loses: any path on from it could be straightened.
    #[inline]
    fn improves(&mut self, key: u32, cost: f64) -> bool {
        let better = self.memory.costs.get(key).is_none_or(|known| cost < known);
        if better {
            self.memory.costs.set(key, cost);
        }
        better
    }

    #[inline]
    fn add_root(&mut self, stop: Stop, cost: f64, parent: u32) -> u32 {
        self.memory.roots.push(Root { stop, cost, parent });
        self.memory.roots.len() as u32 - 1
    }

    #[inline]
    fn enqueue(&mut self, cost: f64, to_goal: f64, item: Item) {
        self.memory
            .queue
            .push((cost + least(to_goal, self.by_shortcut)) as f32, self.memory.items.len() as u32);
        self.memory.items.push(item);
    }

    #[inline]
    fn enqueue_cone(&mut self, (entry, cone, portal): Pending) {
        let estimate = through(portal, cone, self.goal.at - self.eye);
        self.enqueue(self.cost, estimate, Item::Cone { root: self.root, entry, cone });
    }

    #[cold]
    fn take_crossings(&mut self, tile: u32, polygon: u32, cone: Cone) {
        let layer = self.rules.layer;
        for (number, crossing) in layer.crossings_from(tile, polygon) {
            let (way, key) = (crossing.from.at - self.eye, layer.edge_count + number);
            let allowed =
                self.rules.allows(crossing.hop.area) && self.rules.allows(layer.area(crossing.to));
            let cost = self.cost + way.length() + crossing.cost;
            if allowed && cone.holds(way) && self.improves(key, cost) {
                let near_end = self.add_root(Stop::walked(crossing.from), cost, self.root);
                let root =
                    self.add_root(Stop { place: crossing.to, by: Some(number) }, cost, near_end);
                self.enqueue(
                    cost,
                    (self.goal.at - crossing.to.at).length(),
                    Item::Landing { root, key },
                );
            }
        }
    }
}

impl Viewer for Search<'_> {
    #[inline(always)]
    fn polygon(&mut self, tile: u32, polygon: u32, cone: Cone) {
        if (polygon, tile) == (self.goal.polygon, self.goal.tile)
            && cone.holds(self.goal.at - self.eye)
        {
            let cost = self.cost + (self.goal.at - self.eye).length();
            if cost < self.best.0 {
                self.best = (cost, self.root);
            }
        }
        if !self.rules.layer.crossings.all.is_empty() {
            self.take_crossings(tile, polygon, cone);
        }
    }

    #[inline(always)]
    fn portal(&mut self, patch: &Patch, edge: &Edge, entry: EdgeRef, cone: Cone) {
        if edge.into_pocket && !self.rules.may_enter(entry, self.goal.tile, self.goal_rank) {
            return;
        }
        let found = (entry, cone, [edge.at - self.eye, patch.end(edge) - self.eye]);
        if !std::mem::replace(&mut self.forked, true) {
            self.pending = Some(found);
            return;
        }
        if let Some(first) = self.pending.take() {
            self.enqueue_cone(first);
        }
        self.enqueue_cone(found);
    }

    #[inline]
    fn turn(&mut self, corner: &Edge, turn: Turn) {
        let key = self.rules.layer.slots[turn.edge.tile as usize].first_edge + corner.vertex;
        let cost = self.cost + (corner.at - self.eye).length();
        if self.improves(key, cost) {
            let place = Place { tile: turn.edge.tile, polygon: corner.polygon, at: corner.at };
            let root = self.add_root(Stop::walked(place), cost, self.root);
            self.enqueue(cost, (self.goal.at - corner.at).length(), Item::Turn { root, key, turn });
        }
    }
}

/// The shortest way from the origin to `goal` that touches the part of a portal within a cone.
#[inline]
fn through([right, left]: [Spot; 2], cone: Cone, goal: Spot) -> f64 {
    let (along, [mut x, mut z]) = (left - right, goal.wide());
    let beyond = along.cross(goal - right);
    if beyond > 0 {
        // The goal is on this side, so the way there and back is as long as to its mirror image.
        let scale = 2.0 * beyond as f64 / along.dot(along) as f64;
        (x, z) = (x + f64::from(along.z) * scale, z - f64::from(along.x) * scale);
    }
    let side = |ray: Spot| f64::from(ray.x) * z - f64::from(ray.z) * x;
    let ray = match (side(cone.right) < 0.0, side(cone.left) > 0.0) {
        (true, _) => cone.right,
        (_, true) => cone.left,
        _ => return (x * x + z * z).sqrt(),
    };
    let scale = right.cross(along) as f64 / ray.cross(along) as f64;
    let [u, v] = ray.wide().map(|it| it * scale);
    (u * u + v * v).sqrt() + ((x - u) * (x - u) + (z - v) * (z - v)).sqrt()
}
