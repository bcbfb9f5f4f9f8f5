//! The corners that jut out, and what each can see along the lines that graze it.

use super::super::Rules;
use super::super::sight::{Cone, Eye, Turn, Viewer};
use super::{Budget, Graph};
use crate::geometry::Spot;
use crate::navmesh::layer::{Across, Edge, EdgeRef, Layer, Patch, Place, juts_out};
use crate::threads;

/// How many corners a thread takes at a time.
const CORNERS_AT_ONCE: usize = 256;

/// A corner, and the cone in which it sees into a polygon.
#[derive(Clone, Copy)]
struct Window {
    at: Spot,
    cone: Cone,
    corner: u32,
}

/// A corner that one end of a path sees.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub(super) corner: u32,
    pub(super) distance: f32,
    /// No path by way of it is shorter.
    pub(super) bound: f32,
}

pub(super) struct Windows {
    /// For each polygon of the layer, where its windows start.
    firsts: Vec<u32>,
    windows: Vec<Window>,
}

impl Windows {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.firsts[..]) + size_of_val(&self.windows[..])
    }

    /// The corners at which a path from a place to `goal` can turn first.
    #[inline]
    pub(super) fn seen_from<'a>(
        &self,
        layer: &Layer,
        place: Place,
        goal: Spot,
        seen: &'a mut Vec<Seen>,
    ) -> &'a [Seen] {
        let polygon = (layer.slots[place.tile as usize].first_polygon + place.polygon) as usize;
        let windows =
            &self.windows[self.firsts[polygon] as usize..self.firsts[polygon + 1] as usize];
        if seen.len() < windows.len() {
            seen.resize(windows.len(), Seen::default());
        }
        // With no branch, since whether a cone holds the place is anyone's guess.
        let mut count = 0;
        for (index, window) in (0..).zip(windows) {
            seen[count].corner = index;
            count += usize::from(window.cone.holds(place.at - window.at));
        }
        for seen in &mut seen[..count] {
            let Window { at, corner, .. } = windows[seen.corner as usize];
            let [distance, onward] =
                [place.at - at, goal - at].map(|way| (way.dot(way) as f32).sqrt());
            *seen = Seen { corner, distance, bound: distance + onward };
        }
        &seen[..count]
    }
}

/// Follows all that one corner sees.
struct Surveyor<'a> {
    rules: &'a Rules<'a>,
    /// For each edge of the layer, the corner that it starts at.
    corner_of: &'a [Option<u32>],
    pending: Vec<(EdgeRef, Cone)>,
    polygons: Vec<(u32, Cone)>,
    corners: Vec<u32>,
}

impl Viewer for Surveyor<'_> {
    fn polygon(&mut self, tile: u32, polygon: u32, cone: Cone) {
        self.polygons.push((self.rules.layer.slots[tile as usize].first_polygon + polygon, cone));
    }

    fn portal(&mut self, _: &Patch, _: &Edge, entry: EdgeRef, cone: Cone) {
        self.pending.push((entry, cone));
    }

    fn turn(&mut self, _: &Edge, turn: Turn) {
        self.corners.extend(self.corner_of[self.rules.layer.number(turn.edge) as usize]);
    }
}

/// What one corner sees: polygons, each within a cone, and other corners.
struct Outlook {
    polygons: Box<[(u32, Cone)]>,
    corners: Box<[u32]>,
}

impl Surveyor<'_> {
    fn outlook(&mut self, (place, turns): &Corner, budget: &Budget) -> Option<Outlook> {
        self.polygons.clear();
        self.corners.clear();
        let eye = Eye { rules: self.rules, at: place.at };
        turns.iter().for_each(|&turn| eye.look_round(turn, self));
        while let Some((entry, cone)) = self.pending.pop() {
            eye.look_through(entry, cone, self);
        }
        budget.spend::<(u32, Window)>(self.polygons.len())?;
        budget.spend::<[(u32, f32); 2]>(self.corners.len())?;
        Some(Outlook { polygons: self.polygons[..].into(), corners: self.corners[..].into() })
    }
}

pub(super) fn survey(rules: &Rules, budget: &Budget) -> Option<(Vec<Place>, Windows, Graph)> {
    let (corners, corner_of) = find_corners(rules);
    let polygons = rules.layer.polygon_count as usize;
    budget.spend::<Place>(corners.len()).and(budget.spend::<u32>(polygons + 1))?;
    let look = |(): &mut (), share: &&[Corner]| {
        let mut surveyor = Surveyor {
            rules,
            corner_of: &corner_of,
            pending: Vec::new(),
            polygons: Vec::new(),
            corners: Vec::new(),
        };
        share.iter().map(|it| surveyor.outlook(it, budget)).collect::<Option<Vec<_>>>()
    };
    let shares = threads::map(&corners.chunks(CORNERS_AT_ONCE).collect::<Vec<_>>(), look);
    let shares = shares.into_iter().collect::<Option<Vec<_>>>()?;
    let outlooks: Vec<Outlook> = shares.into_iter().flatten().collect();
    let places: Vec<Place> = corners.into_iter().map(|(place, _)| place).collect();
    let (windows, graph) = (by_polygon(&places, &outlooks, polygons), graph(&places, &outlooks));
    Some((places, windows, graph))
}

/// A counting sort, which leaves the windows of each polygon in the order of their corners.
fn by_polygon(places: &[Place], outlooks: &[Outlook], polygons: usize) -> Windows {
    let all = || {
        (0..).zip(places.iter().zip(outlooks)).flat_map(|(corner, (&Place { at, .. }, outlook))| {
            outlook
                .polygons
                .iter()
                .map(move |&(it, cone)| (it as usize, Window { at, cone, corner }))
        })
    };
    let mut firsts = vec![0_u32; polygons + 1];
    all().for_each(|(polygon, _)| firsts[polygon + 1] += 1);
    (0..polygons).for_each(|polygon| firsts[polygon + 1] += firsts[polygon]);
    let mut windows = all().next().map_or(Vec::new(), |it| vec![it.1; firsts[polygons] as usize]);
    let mut nexts = firsts.clone();
    all().for_each(|(polygon, window)| {
        windows[nexts[polygon] as usize] = window;
        nexts[polygon] += 1;
    });
    Windows { firsts, windows }
}

fn graph(places: &[Place], outlooks: &[Outlook]) -> Graph {
    let mut graph = vec![Vec::new(); places.len()];
    for (corner, (place, outlook)) in (0..).zip(places.iter().zip(outlooks)) {
        for &other in &outlook.corners {
            let distance = (places[other as usize].at - place.at).length() as f32;
            graph[corner as usize].push((other, distance));
            graph[other as usize].push((corner, distance));
        }
    }
    for edges in &mut graph {
        edges.sort_unstable_by_key(|edge| edge.0);
        edges.dedup_by_key(|edge| edge.0);
    }
    graph
}

/// A corner, with the two turns that take in all lines that graze it.
type Corner = (Place, [Turn; 2]);

/// All corners, and the one that each edge starts at.
fn find_corners(rules: &Rules) -> (Vec<Corner>, Vec<Option<u32>>) {
    let layer = rules.layer;
    let (mut corners, mut corner_of) = (Vec::new(), vec![None; layer.edge_count as usize]);
    for (tile, slot) in (0..).zip(&layer.slots) {
        for (edge, wall) in (0..).zip(&slot.patch.edges).filter(|(_, it)| it.across == Across::WALL)
        {
            let leaving = EdgeRef { tile, edge };
            let last = rules.leftward(leaving).last().unwrap_or(leaving);
            let arriving = layer.edge(EdgeRef { edge: layer.edge(last).previous, ..last });
            let walls = [slot.patch.end(wall) - wall.at, arriving.at - wall.at];
            if juts_out(walls[0], walls[1]) {
                rules.leftward(leaving).for_each(|it| {
                    corner_of[layer.number(it) as usize] = Some(corners.len() as u32)
                });
                // A line that comes along one wall may turn as far as the other.
                let turn = |ray: Spot, leftward| Turn {
                    edge: rules.beyond_vertex(leaving, ray).unwrap_or(leaving),
                    ray,
                    leftward,
                };
                let place = Place { tile, polygon: wall.polygon, at: wall.at };
                corners.push((place, [turn(-walls[1], false), turn(-walls[0], true)]));
            }
        }
    }
    (corners, corner_of)
}
