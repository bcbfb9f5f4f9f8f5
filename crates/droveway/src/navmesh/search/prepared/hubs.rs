//! Hub labels, by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//!
//! Each corner lists a few hubs with its distance to them, such that any two corners share a hub that
//! is on a shortest path between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::super::marks::Marks;
use super::order::by_importance;
use super::{Budget, Graph};

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Counted from the most important.
    pub(super) hub: u32,
    pub(super) distance: f32,
}

/// The corner of a label, and the label for the same hub of the next corner on the way there.
#[derive(Clone, Copy)]
struct Trail {
    corner: u32,
    next: u32,
}

pub(super) struct Hubs {
    /// For each corner, where its labels start.
    firsts: Vec<u32>,
    labels: Vec<Label>,
    trails: Vec<Trail>,
}

/// Dijkstra's search, which goes on only from the corners that it is told to.
#[derive(Default)]
pub(super) struct Dijkstra {
    /// By the bits of the distances, which are in their order.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    reached: Marks<(f32, u32)>,
}

impl Dijkstra {
    /// Calls `settle` with each corner, its distance and the corner before it.
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        source: u32,
        mut settle: impl FnMut(u32, f32, u32) -> bool,
    ) {
        self.reached.reset(graph.len());
        self.reached.set(source, (0.0, source));
        self.queue.push(Reverse((0, source)));
        while let Some(Reverse((bits, corner))) = self.queue.pop() {
            let distance = f32::from_bits(bits);
            let current = self.reached.get(corner).filter(|it| it.0 == distance);
            if current.is_some_and(|(_, before)| settle(corner, distance, before)) {
                for &(next, length) in &graph[corner as usize] {
                    if self.reached.get(next).is_none_or(|(known, _)| distance + length < known) {
                        self.reached.set(next, (distance + length, corner));
                        self.queue.push(Reverse(((distance + length).to_bits(), next)));
                    }
                }
            }
        }
    }
}

impl Hubs {
    pub(super) fn new(graph: &Graph, budget: &Budget) -> Option<Self> {
        /// A way by an earlier hub that is longer only by rounding is as good.
        const ROUNDING: f32 = 1.0 + 1e-6;
        // Each label with the next corner, and the place of that one's label among its own.
        let mut lists: Vec<Vec<(Label, u32, u32)>> = vec![Vec::new(); graph.len()];
        let (mut dijkstra, mut known) = (Dijkstra::default(), vec![f32::INFINITY; graph.len()]);
        for (hub, source) in (0..).zip(by_importance(graph, &mut dijkstra)) {
            lists[source as usize]
                .iter()
                .for_each(|(label, ..)| known[label.hub as usize] = label.distance);
            let mut added = 0;
            dijkstra.run(graph, source, |corner, distance, before| {
                let covers = |(label, ..): &(Label, u32, u32)| {
                    known[label.hub as usize] + label.distance <= distance * ROUNDING
                };
                if corner != source && lists[corner as usize].iter().any(covers) {
                    return false;
                }
                let place = lists[before as usize].len() - usize::from(corner != source);
                lists[corner as usize].push((Label { hub, distance }, before, place as u32));
                added += 1;
                true
            });
            budget.spend::<(Label, Trail)>(added)?;
            lists[source as usize]
                .iter()
                .for_each(|(label, ..)| known[label.hub as usize] = f32::INFINITY);
        }

        budget.spend::<u32>(graph.len() + 1)?;
        let mut firsts = vec![0];
        lists.iter().for_each(|list| firsts.push(firsts[firsts.len() - 1] + list.len() as u32));
        let count = firsts[graph.len()] as usize;
        let (mut labels, mut trails) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (corner, list) in (0..).zip(lists) {
            labels.extend(list.iter().map(|(label, ..)| label));
            trails.extend(
                list.iter()
                    .map(|&(_, next, place)| Trail { corner, next: firsts[next as usize] + place }),
            );
        }
        Some(Self { firsts, labels, trails })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.firsts[..])
            + size_of_val(&self.labels[..])
            + size_of_val(&self.trails[..])
    }

    /// A corner's labels, with their numbers.
    #[inline]
    pub(super) fn of(&self, corner: u32) -> impl Iterator<Item = (u32, &Label)> {
        let (first, past) = (self.firsts[corner as usize], self.firsts[corner as usize + 1]);
        (first..past).zip(&self.labels[first as usize..past as usize])
    }

    #[inline]
    pub(super) fn hub(&self, label: u32) -> u32 {
        self.labels[label as usize].hub
    }

    /// The corners from that of a label to its hub.
    #[inline]
    pub(super) fn to_hub(&self, label: u32) -> impl Iterator<Item = u32> {
        let onward =
            |&label: &u32| Some(self.trails[label as usize].next).filter(|&next| next != label);
        std::iter::successors(Some(label), onward).map(|label| self.trails[label as usize].corner)
    }
}
