//! A cheap corridor under area costs: A* from portal to portal.

use super::Rules;
use super::marks::Marks;
use super::queue::Queue;
use crate::geometry::{Spot, least, most};
use crate::navmesh::layer::{EdgeRef, Place};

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

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    /// Where it is taken to enter, in spots from the goal.
    at: [f32; 2],
    cost: f32,
    parent: u32,
    key: u32,
}

#[derive(Default)]
pub(super) struct Weighted {
    nodes: Vec<Node>,
    queue: Queue,
    /// The least estimate so far for each portal, and then for each crossing.
    estimates: Marks<f32>,
}

#[inline]
fn length([x, z]: [f32; 2]) -> f32 {
    (x * x + z * z).sqrt()
}

#[inline]
fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    length([b[0] - a[0], b[1] - a[1]])
}

impl Weighted {
    /// Refills `corridor`, from the start to the goal. Returns whether there is one.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        start: Place,
        goal: Place,
        corridor: &mut Vec<Step>,
    ) -> bool {
        let layer = rules.layer;
        let from_goal = |at: Spot| [(at.x - goal.at.x) as f32, (at.z - goal.at.z) as f32];
        let by_shortcut = layer.by_shortcut(goal.at) as f32;
        let goal_rank = layer.patch(goal.tile).faces[goal.polygon as usize].pocket.start;
        let start_key = layer.edge_count + layer.crossings.all.len() as u32;
        self.nodes.clear();
        self.queue.clear();
        self.estimates.reset(start_key as usize + 1);
        let step = Step { tile: start.tile, polygon: start.polygon, entry: Entry::Start };
        self.reach(
            Node { step, at: from_goal(start.at), cost: 0.0, parent: 0, key: start_key },
            0.0,
        );

        let mut best = (f32::INFINITY, 0);
        while let Some((estimate, parent)) =
            self.queue.pop().filter(|&(estimate, _)| estimate < best.0)
        {
            let Node { step: Step { tile, polygon, entry }, at: from, cost, key, .. } =
                self.nodes[parent as usize];
            if self.estimates.get(key) != Some(estimate) {
                continue;
            }
            let patch = layer.patch(tile);
            let price = rules.costs[usize::from(patch.area(polygon))];
            if (tile, polygon) == (goal.tile, goal.polygon) && cost + price * length(from) < best.0
            {
                best = (cost + price * length(from), parent);
            }
            let mut reach = |step: Step, key: u32, at: [f32; 2], cost: f32| {
                let estimate = cost + rules.cheapest * least(length(at), by_shortcut);
                self.reach(Node { step, at, cost, parent, key }, estimate);
            };
            for (index, edge) in
                patch.faces[polygon as usize].edges.clone().zip(patch.edges_of(polygon))
            {
                let Some(next) = rules.across(tile, edge).filter(|_| entry != Entry::Portal(index))
                else {
                    continue;
                };
                if !edge.into_pocket || rules.may_enter(next, goal.tile, goal_rank) {
                    let at = crossing_point(from, [from_goal(edge.at), from_goal(patch.end(edge))]);
                    let step = Step {
                        tile: next.tile,
                        polygon: layer.edge(next).polygon,
                        entry: Entry::Portal(next.edge),
                    };
                    reach(
                        step,
                        layer.number(EdgeRef { tile, edge: index }).min(layer.number(next)),
                        at,
                        cost + price * distance(from, at),
                    );
                }
            }
            for (number, crossing) in layer.crossings_from(tile, polygon) {
                if rules.allows(crossing.hop.area) && rules.allows(layer.area(crossing.to)) {
                    let hop = crossing.cost as f32 * rules.costs[usize::from(crossing.hop.area)];
                    let step = Step {
                        tile: crossing.to.tile,
                        polygon: crossing.to.polygon,
                        entry: Entry::Crossing(number),
                    };
                    let cost = cost + price * distance(from, from_goal(crossing.from.at)) + hop;
                    reach(step, layer.edge_count + number, from_goal(crossing.to.at), cost);
                }
            }
        }
        let back = std::iter::successors(Some(best.1), |&node| {
            (node != 0).then(|| self.nodes[node as usize].parent)
        });
        corridor.clear();
        corridor.extend(back.map(|node| self.nodes[node as usize].step));
        corridor.reverse();
        best.0.is_finite()
    }

    #[inline(always)]
    fn reach(&mut self, node: Node, estimate: f32) {
        /// A way that is barely better is not worth searching on from again.
        const GAIN: f32 = 0.999;
        if self.estimates.get(node.key).is_none_or(|known| estimate < known * GAIN) {
            self.estimates.set(node.key, estimate);
            self.queue.push(estimate, self.nodes.len() as u32);
            self.nodes.push(node);
        }
    }
}

/// The point of a portal through which the way from `from` to the origin is shortest.
#[inline]
fn crossing_point(from: [f32; 2], [a, b]: [[f32; 2]; 2]) -> [f32; 2] {
    let way = [b[0] - a[0], b[1] - a[1]];
    let split = |[x, z]: [f32; 2]| (x * way[0] + z * way[1], (x * way[1] - z * way[0]).abs());
    let ((own, near), (goal, far)) =
        (split([from[0] - a[0], from[1] - a[1]]), split([-a[0], -a[1]]));
    let share =
        (own + (goal - own) * (near / (near + far + 1e-3))) / (way[0] * way[0] + way[1] * way[1]);
    let share = least(most(share, 0.0), 1.0);
    [a[0] + way[0] * share, a[1] + way[1] * share]
}
