//! A cheap corridor under area costs: A* from polygon to polygon.
//!
//! Polygons are large, so the middle of a portal would be a poor guess of where a path passes it. Each
//! is passed where a ray toward the goal would, refracted by the costs on either side.

use super::Rules;
use super::marks::Marks;
use super::queue::Queue;
use crate::geometry::{Spot, least, most};
use crate::navmesh::layer::{Edge, Patch, Place};

/// How a corridor gets into a polygon.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Start,
    /// By this one of its edges.
    Portal(u32),
    Crossing(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) tile: u32,
    pub(super) polygon: u32,
    pub(super) entry: Entry,
}

/// In spots from the goal.
type Point = [f32; 2];

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    /// Where it is taken to enter.
    at: Point,
    cost: f32,
    /// Of its polygon.
    price: f32,
    parent: u32,
    key: u32,
}

impl Node {
    /// The cost of a point in its polygon.
    #[inline]
    fn cost_to(&self, [x, z]: Point) -> f32 {
        self.cost + self.price * length([x - self.at[0], z - self.at[1]])
    }
}

#[derive(Default)]
pub(super) struct Weighted {
    nodes: Vec<Node>,
    queue: Queue,
    /// The least estimate so far for each polygon, then for each edge, and then for each crossing.
    estimates: Marks<f32>,
}

/// The estimate of what has been searched on from, which nothing betters.
const CLOSED: f32 = -1.0;

#[inline]
fn length([x, z]: Point) -> f32 {
    (x * x + z * z).sqrt()
}

struct Search<'a> {
    memory: &'a mut Weighted,
    rules: &'a Rules<'a>,
    goal: Place,
    goal_rank: u32,
    by_shortcut: f32,
    /// Whether a polygon is searched once for each way in, and not just once. Links can make it worth
    /// coming back to any, and without them dear ground can to the goal's.
    by_portal: bool,
    goal_number: u32,
}

impl Weighted {
    /// How many nodes the last search queued.
    pub(super) fn queued(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// Refills `corridor`, from the start to the goal. Returns whether there is one.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        start: Place,
        goal: Place,
        corridor: &mut Vec<Step>,
    ) -> bool {
        let layer = rules.layer;
        let key = layer.polygon_count + layer.edge_count + layer.crossings.all.len() as u32;
        self.nodes.clear();
        self.queue.clear();
        self.estimates.reset(key as usize + 1);
        let goal_rank = layer.patch(goal.tile).faces[goal.polygon as usize].pocket.start;
        let mut search = Search {
            memory: self,
            by_portal: !layer.crossings.all.is_empty(),
            goal_number: layer.slots[goal.tile as usize].first_polygon + goal.polygon,
            rules,
            goal,
            goal_rank,
            by_shortcut: layer.by_shortcut(goal.at) as f32,
        };
        let step = Step { tile: start.tile, polygon: start.polygon, entry: Entry::Start };
        let price = rules.price(layer.area(start));
        search.reach(Node { step, at: search.point(start.at), cost: 0.0, price, parent: 0, key });
        let Some(last) = search.run() else { return false };

        let back = std::iter::successors(Some(last), |&node| {
            (node != 0).then(|| self.nodes[node as usize].parent)
        });
        corridor.clear();
        corridor.extend(back.map(|node| self.nodes[node as usize].step));
        corridor.reverse();
        true
    }
}

impl Search<'_> {
    /// Returns the last node of the best corridor.
    fn run(&mut self) -> Option<u32> {
        let mut best = (f32::INFINITY, None);
        while let Some((_, index)) = self.memory.queue.pop().filter(|it| it.0 < best.0) {
            let node = self.memory.nodes[index as usize];
            if self.memory.estimates.get(node.key) == Some(CLOSED) {
                continue;
            }
            self.memory.estimates.set(node.key, CLOSED);
            if (node.step.polygon, node.step.tile) == (self.goal.polygon, self.goal.tile) {
                best = least(best, (node.cost_to([0.0; 2]), Some(index)));
            }
            self.take_portals(&node, index);
            if !self.rules.layer.crossings.all.is_empty() {
                self.take_crossings(&node, index);
            }
        }
        best.1
    }

    #[inline]
    fn point(&self, at: Spot) -> Point {
        [(at.x - self.goal.at.x) as f32, (at.z - self.goal.at.z) as f32]
    }

    #[inline]
    fn ends(&self, patch: &Patch, edge: &Edge) -> [Point; 2] {
        [self.point(edge.at), self.point(patch.end(edge))]
    }

    #[inline(always)]
    fn take_portals(&mut self, node: &Node, parent: u32) {
        let (rules, Step { tile, polygon, entry }) = (self.rules, node.step);
        let (layer, patch) = (rules.layer, rules.layer.patch(tile));
        let (after, whole) = match entry {
            Entry::Portal(edge) => (edge, false),
            _ => (patch.faces[polygon as usize].edges.start, true),
        };
        for edge in patch.portals_after(polygon, after, whole) {
            let Some(next) = rules.across(tile, edge) else { continue };
            let (slot, beyond) = (&layer.slots[next.tile as usize], layer.edge(next));
            let number = slot.first_polygon + beyond.polygon;
            let by_portal = self.by_portal | (number == self.goal_number);
            let key =
                if by_portal { layer.polygon_count + slot.first_edge + next.edge } else { number };
            let pointless =
                edge.into_pocket && !rules.may_enter(next, self.goal.tile, self.goal_rank);
            if pointless || self.memory.estimates.get(key) == Some(CLOSED) {
                continue;
            }
            let ends = self.ends(patch, edge);
            let price = rules.price(beyond.area);
            let at = refracted(ends, node.at, [0.0; 2], least(price / node.price, 1.0));
            let step =
                Step { tile: next.tile, polygon: beyond.polygon, entry: Entry::Portal(next.edge) };
            self.reach(Node { step, at, cost: node.cost_to(at), price, parent, key });
        }
    }

    #[cold]
    fn take_crossings(&mut self, node: &Node, parent: u32) {
        let (rules, layer) = (self.rules, self.rules.layer);
        for (number, crossing) in layer.crossings_from(node.step.tile, node.step.polygon) {
            if rules.allows(crossing.hop.area) && rules.allows(layer.area(crossing.to)) {
                let hop = crossing.cost as f32 * rules.price(crossing.hop.area);
                let cost = node.cost_to(self.point(crossing.from.at)) + hop;
                let step = Step {
                    tile: crossing.to.tile,
                    polygon: crossing.to.polygon,
                    entry: Entry::Crossing(number),
                };
                let (at, price) =
                    (self.point(crossing.to.at), rules.price(layer.area(crossing.to)));
                self.reach(Node {
                    step,
                    at,
                    cost,
                    price,
                    parent,
                    key: layer.polygon_count + layer.edge_count + number,
                });
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: Node) {
        let estimate = node.cost + self.rules.cheapest * least(length(node.at), self.by_shortcut);
        let Weighted { nodes, queue, estimates } = &mut *self.memory;
        if estimates.get(node.key).is_none_or(|known| estimate < known) {
            estimates.set(node.key, estimate);
            queue.push(estimate, nodes.len() as u32);
            nodes.push(node);
        }
    }
}

/// About the point of a portal through which the way from `dear` to `cheap` costs least, if the
/// latter's side costs `ratio` times as much, which is at most 1. For 1 it is exact.
#[inline(always)]
fn refracted([a, b]: [Point; 2], dear: Point, cheap: Point, ratio: f32) -> Point {
    let way = [b[0] - a[0], b[1] - a[1]];
    let split = |[x, z]: Point| {
        let [x, z] = [x - a[0], z - a[1]];
        (x * way[0] + z * way[1], (x * way[1] - z * way[0]).abs())
    };
    let ((foot, near), (other_foot, far)) = (split(dear), split(cheap));
    // Snell's law for small angles, and no farther aside than the critical angle allows.
    let apart = other_foot - foot;
    let whole = near * ratio + far + apart.abs() * (1.0 - ratio) + 1e-3;
    let share =
        (foot * whole + apart * near * ratio) / (whole * (way[0] * way[0] + way[1] * way[1]));
    let share = least(most(share, 0.0), 1.0);
    [a[0] + way[0] * share, a[1] + way[1] * share]
}
