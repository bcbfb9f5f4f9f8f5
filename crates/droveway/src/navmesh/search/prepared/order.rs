//! Which corners make the best hubs: those on the most shortest paths that no better hub is on. The
//! paths are sampled as trees (Delling, Goldberg, Pajor and Werneck, 2014).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;
use super::hubs::Dijkstra;
use crate::hash::mix;

/// The most trees, and the most corners in all of them together.
const TREES: usize = 96;
const SAMPLES: usize = 1 << 20;

/// The shortest paths from one corner. In each list a corner has its place by its number.
struct Tree {
    /// Its own number for the root.
    parents: Vec<u32>,
    /// Its children, as a first one and then each one's next; the root's number ends the list.
    children: Vec<[u32; 2]>,
    /// How many paths that no hub is on yet end at it or run through it.
    paths: Vec<u32>,
    root: u32,
}

impl Tree {
    fn new(graph: &Graph, root: u32, dijkstra: &mut Dijkstra) -> Self {
        let count = graph.len();
        let mut tree = Self {
            parents: vec![root; count],
            children: vec![[root; 2]; count],
            paths: vec![0; count],
            root,
        };
        let mut settled = Vec::new();
        dijkstra.run(graph, root, |corner, _, before| {
            settled.push((corner as usize, before as usize));
            true
        });
        for (corner, parent) in settled.into_iter().rev() {
            tree.paths[corner] += 1;
            if corner != parent {
                tree.paths[parent] += tree.paths[corner];
                tree.parents[corner] = parent as u32;
                tree.children[corner][1] =
                    std::mem::replace(&mut tree.children[parent][0], corner as u32);
            }
        }
        tree
    }

    /// Takes away the paths through a new hub, here and from the corners' `scores`.
    fn cover(&mut self, hub: u32, scores: &mut [u64], pending: &mut Vec<u32>) {
        let (covered, mut above) = (self.paths[hub as usize], hub as usize);
        while covered > 0 && above != self.root as usize {
            above = self.parents[above] as usize;
            self.paths[above] -= covered;
            scores[above] -= u64::from(covered) * u64::from(above != self.root as usize);
        }
        pending.push(hub);
        while let Some(corner) = pending.pop() {
            let paths = std::mem::take(&mut self.paths[corner as usize]);
            scores[corner as usize] -= u64::from(paths) * u64::from(corner != self.root);
            let mut child = self.children[corner as usize][0];
            while paths > 0 && child != self.root {
                pending.push(child);
                child = self.children[child as usize][1];
            }
        }
    }
}

/// All corners, from the best hub to the worst.
pub(super) fn by_importance(graph: &Graph, dijkstra: &mut Dijkstra) -> Vec<u32> {
    let count = graph.len();
    let trees = (SAMPLES / count.max(1)).clamp(4, TREES).min(count);
    let mut trees: Vec<Tree> =
        (0..trees).map(|it| Tree::new(graph, (it * count / trees) as u32, dijkstra)).collect();
    // That a corner is the root of a sample says nothing for it.
    let score = |corner: usize| {
        trees
            .iter()
            .filter(|it| it.root as usize != corner)
            .map(|it| u64::from(it.paths[corner]))
            .sum()
    };
    let mut scores: Vec<u64> = (0..count).map(score).collect();
    // Among equals the order is scrambled: in a row of corners, that halves the row again and again.
    let rank = |corner: u32, score: u64| {
        (score, graph[corner as usize].len(), mix(corner.into()), Reverse(corner))
    };
    let mut queue: BinaryHeap<_> =
        (0..).zip(&scores).map(|(corner, &score)| rank(corner, score)).collect();
    let (mut order, mut pending) = (Vec::with_capacity(count), Vec::new());
    while let Some((score, .., Reverse(corner))) = queue.pop() {
        if score > scores[corner as usize] {
            queue.push(rank(corner, scores[corner as usize]));
        } else {
            trees.iter_mut().for_each(|tree| tree.cover(corner, &mut scores, &mut pending));
            order.push(corner);
        }
    }
    order
}
