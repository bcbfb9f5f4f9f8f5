//! A hierarchy of boxes over a flock's obstacles, so that a boid looks only at those near it.

use crate::geometry::Bounds;

/// It follows from the boxes alone, so the order in which they are found is no part of the state.
#[derive(Default)]
pub(super) struct Tree {
    /// Each is followed by all below it.
    pub(super) nodes: Vec<Node>,
    leaves: Vec<(Bounds, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) bounds: Bounds,
    /// How many nodes it and those below it are.
    pub(super) size: u32,
    /// That of a leaf.
    pub(super) number: u32,
}

impl Tree {
    /// Takes boxes, each with a number of its own.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = (Bounds, u32)>) {
        self.leaves.clear();
        self.leaves.extend(boxes);
        self.nodes.clear();
        if !self.leaves.is_empty() {
            split(&mut self.leaves, &mut self.nodes);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Searches for several boids at once. `touches` gives a bit for each that a box is near, and `visit`
    /// gets the number of each leaf with those bits.
    #[inline(always)]
    pub(super) fn search(&self, touches: impl Fn(&Bounds) -> u64, mut visit: impl FnMut(u32, u64)) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            let bits = touches(&node.bounds);
            if bits != 0 && node.size == 1 {
                visit(node.number, bits);
            }
            next += if bits == 0 { node.size as usize } else { 1 };
        }
    }
}

/// Halves some boxes along the axis on which they are most spread out.
fn split(leaves: &mut [(Bounds, u32)], nodes: &mut Vec<Node>) -> Bounds {
    let (place, (bounds, number)) = (nodes.len(), leaves[0]);
    nodes.push(Node { bounds, size: 2 * leaves.len() as u32 - 1, number });
    if leaves.len() > 1 {
        let corners = Bounds::of(
            leaves.iter().map(|it| it.0.low.map(|it| if it.is_finite() { it } else { 0.0 })),
        );
        let spread = |axis: &usize| corners.high[*axis] - corners.low[*axis];
        let axis = (0..3).max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by(half, |a, b| {
            a.0.low[axis].total_cmp(&b.0.low[axis]).then(a.1.cmp(&b.1))
        });
        let (first, second) = leaves.split_at_mut(half);
        nodes[place].bounds = Bounds::around([split(first, nodes), split(second, nodes)]);
    }
    nodes[place].bounds
}
