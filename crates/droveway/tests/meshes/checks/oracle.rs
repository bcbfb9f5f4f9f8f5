//! Shortest paths by a visibility graph over the corners of a mesh's walls.

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::PI;

use droveway::{NavMesh, Path, PathOptions, PathStatus, Pathfinder, Reason};
use fastrand::Rng;

use super::flat::{Flat, between, distance, edges, flat, to_polygon, turn};
use super::plan::{Place, Plan};

/// A corner that juts into the floor, where alone a shortest path can turn.
struct Corner {
    place: Place,
    /// The far ends of its two walls.
    walls: [Flat; 2],
    sees: OnceCell<Vec<usize>>,
}

pub struct Oracle {
    pub plan: Plan,
    options: PathOptions,
    islands: Vec<usize>,
    corners: Vec<Corner>,
    /// How far a leg may stray from the mesh: far too little to see, or to get through anything.
    slack: f64,
    /// The largest relative error of a length so far, among paths over ten cells long.
    pub worst_error: Cell<f64>,
}

impl Oracle {
    pub fn new(mesh: &NavMesh, options: &PathOptions) -> Self {
        let (plan, mut corners) = (Plan::new(mesh, options), Vec::new());
        for (index, face) in plan.faces.iter().enumerate().filter(|(_, face)| face.allowed) {
            let walls = (0..face.outline.len()).filter(|&edge| face.neighbours[edge].is_none());
            corners.extend(walls.filter_map(|edge| corner_after(&plan, index, edge)));
        }
        let slack = f64::from(mesh.cell_size()) / 64.0 + 2.0 * plan.rounding;
        let worst_error = Cell::new(0.0);
        Self {
            islands: plan.islands(),
            plan,
            options: options.clone(),
            corners,
            slack,
            worst_error,
        }
    }

    /// A corner, a point of an edge or an inner point of a random polygon.
    fn random_end(&self, mesh: &NavMesh, random: &mut Rng) -> Option<[f32; 3]> {
        let face = random.choice(&self.plan.faces).filter(|face| face.allowed)?;
        let corners: Vec<_> = face.corners.iter().map(|it| it.map(f64::from)).collect();
        let [a, b] = edges(&corners).nth(random.usize(..corners.len()))?;
        let point = match random.u8(0..4) {
            0 => a,
            1 => between(a, b, random.f64()),
            _ => between(between(a, b, random.f64()), *random.choice(&corners)?, random.f64()),
        };
        mesh.nearest(point.map(|it| it as f32), &self.options).unwrap()
    }

    /// Up to `count` starts and goals.
    pub fn random_pairs(
        &self,
        mesh: &NavMesh,
        random: &mut Rng,
        count: usize,
    ) -> Vec<[[f32; 3]; 2]> {
        let pair = |_| Some([self.random_end(mesh, random)?, self.random_end(mesh, random)?]);
        (0..count).filter_map(pair).collect()
    }

    fn sees(&self, from: Place, to: Place) -> bool {
        self.plan.walk(from, to.at, 2.0 * self.plan.rounding).contains(&to.face)
    }

    /// Whether a line could wrap round a corner: it does not point in between its walls.
    fn grazes(&self, Corner { place, walls, .. }: &Corner, from: Flat) -> bool {
        let sides = walls.map(|end| {
            turn(place.at, from, end) / (distance(place.at, from) + distance(place.at, end))
        });
        sides[0].min(sides[1]) > -self.slack || sides[0].max(sides[1]) < self.slack
    }

    fn seen_from(&self, from: Place, useful: impl Fn(Flat) -> bool) -> Vec<usize> {
        let seen = |corner: &Corner| {
            self.islands[corner.place.face] == self.islands[from.face]
                && useful(corner.place.at)
                && self.grazes(corner, from.at)
                && self.sees(from, corner.place)
        };
        (0..self.corners.len()).filter(|&index| seen(&self.corners[index])).collect()
    }

    /// The length of the shortest path, by A*.
    pub fn length(&self, start: Place, goal: Place) -> Option<f64> {
        if self.islands[start.face] != self.islands[goal.face] {
            return None;
        }
        if self.sees(start, goal) {
            return Some(distance(start.at, goal.at));
        }
        // Positive floats are in the order of their bits.
        let entry = |from: Flat, so_far: f64, index: usize| {
            let at = self.corners[index].place.at;
            let length = so_far + distance(from, at);
            Reverse(((length + distance(at, goal.at)).to_bits(), length.to_bits(), index))
        };
        let first = self.seen_from(start, |_| true).into_iter();
        let mut open: BinaryHeap<_> = first.map(|index| entry(start.at, 0.0, index)).collect();
        let mut closed = vec![false; self.corners.len()];
        while let Some(Reverse((whole, length, index))) = open.pop() {
            let corner = &self.corners[index];
            if std::mem::replace(&mut closed[index], true) {
                continue;
            }
            if self.sees(corner.place, goal) {
                return Some(f64::from_bits(whole));
            }
            let next = corner
                .sees
                .get_or_init(|| self.seen_from(corner.place, |to| self.grazes(corner, to)));
            let next = next.iter().filter(|&&next| !closed[next]);
            open.extend(next.map(|&next| entry(corner.place.at, f64::from_bits(length), next)));
        }
        panic!("the oracle finds no way within an island, from {start:?} to {goal:?}");
    }

    pub fn locate(&self, point: [f32; 3]) -> Option<Place> {
        self.plan.locate(point, self.slack)
    }

    /// The polygons that each leg touches. All legs must stay on them.
    fn follow(&self, path: &Path<NavMesh>, start: Place) -> Vec<Vec<usize>> {
        let mut places = self.around(start);
        let leg = |at: Flat| {
            let mut faces: Vec<usize> =
                places.iter().flat_map(|&from| self.plan.walk(from, at, self.slack)).collect();
            faces.sort_unstable();
            faces.dedup();
            places = faces.iter().map(|&face| Place { at, face }).collect();
            places.retain(|place| self.holds(place.face, at));
            assert!(!places.is_empty(), "{path:?} leaves the mesh before {at:?}");
            faces
        };
        path.points().iter().copied().map(flat).map(leg).collect()
    }

    /// The places that rounding cannot tell from this one, as across the tip of a thin wedge.
    fn around(&self, place: Place) -> Vec<Place> {
        let faces = self.plan.walk(place, place.at, 4.0 * self.slack).into_iter();
        faces
            .filter(|&face| self.holds(face, place.at))
            .map(|face| Place { face, ..place })
            .collect()
    }

    fn holds(&self, face: usize, at: Flat) -> bool {
        to_polygon(at, &self.plan.faces[face].outline) <= self.slack
    }

    /// The cost of a path with no links is that of the polygons under it; on a border, that of
    /// either side. False if its start cannot be located.
    pub fn check_cost(&self, path: &Path<NavMesh>, options: &PathOptions) -> bool {
        let Some(start) = self.locate(path.points()[0]) else { return false };
        let (mut least, mut most) = (0.0, 0.0);
        for (leg, faces) in path.points().array_windows().zip(&self.follow(path, start)[1..]) {
            let [a, b] = leg.map(flat);
            let sides = faces.iter().flat_map(|&face| edges(&self.plan.faces[face].outline));
            let crossings = sides.map(|[c, d]| turn(c, d, a) / (turn(c, d, a) - turn(c, d, b)));
            let mut shares: Vec<f64> = crossings.filter(|it| (0.0..1.0).contains(it)).collect();
            shares.extend([0.0, 1.0]);
            shares.sort_by(f64::total_cmp);
            for &[from, to] in shares.array_windows() {
                let (middle, length) =
                    (between(a, b, from.midpoint(to)), (to - from) * distance(a, b));
                let under = faces.iter().filter(|&&face| self.holds(face, middle));
                let costs = under.map(|&face| options.area_costs[self.plan.faces[face].area]);
                least += length * f64::from(costs.clone().reduce(f32::min).unwrap());
                most += length * f64::from(costs.reduce(f32::max).unwrap());
            }
        }
        let dearest = f64::from(options.area_costs.into_iter().fold(0.0, f32::max));
        let (cost, margin) = (f64::from(path.cost().unwrap()), 1e-4 * most + dearest * self.slack);
        assert!(
            (least - margin..=most + margin).contains(&cost),
            "{path:?} costs from {least} to {most}, not {cost}"
        );
        true
    }

    /// Every leg stays on the polygons, and the last ends on the goal's storey.
    pub fn check_legs(&self, path: &Path<NavMesh>, [start, goal]: [Place; 2]) {
        let (faces, end) = (self.follow(path, start), flat(*path.points().last().unwrap()));
        let arrives =
            |it: &Place| faces.last().unwrap().contains(&it.face) && self.holds(it.face, end);
        assert!(self.around(goal).iter().any(arrives), "{path:?} ends elsewhere");
        let legs = path.points().array_windows().map(|&[a, b]| distance(flat(a), flat(b)));
        let length = f64::from(path.length().unwrap());
        assert!((legs.sum::<f64>() - length).abs() <= 1e-5 * length + self.slack, "{path:?}");
    }

    /// Compares a query between points of the mesh. Gives the path if there is one to compare.
    pub fn check(
        &self,
        finder: &mut Pathfinder<NavMesh>,
        mesh: &NavMesh,
        [from, to]: [[f32; 3]; 2],
    ) -> Option<Path<NavMesh>> {
        let [start, goal] = [self.locate(from)?, self.locate(to)?];
        let path = finder.find(mesh, from, to, &self.options).unwrap();
        let connected = finder.connected(mesh, from, to, &self.options).unwrap();
        let Some(shortest) = self.length(start, goal) else {
            assert_eq!(
                (path.reason(), connected),
                (Some(Reason::Disconnected), false),
                "{from:?} to {to:?}"
            );
            return None;
        };
        assert_eq!((path.status(), connected), (PathStatus::Complete, true), "{from:?} to {to:?}");
        self.check_legs(&path, [start, goal]);
        let error = (f64::from(path.length().unwrap()) - shortest).abs();
        assert!(
            error <= 1e-4 * shortest + 4.0 * self.plan.rounding,
            "the shortest is {shortest}, not {path:?}"
        );
        if shortest > 10.0 * f64::from(mesh.cell_size()) {
            self.worst_error.update(|worst| worst.max(error / shortest));
        }
        Some(path)
    }
}

/// The corner at the end of a wall, if the floor spans over half a turn round it.
fn corner_after(plan: &Plan, first: usize, wall: usize) -> Option<Corner> {
    let (mut face, mut edge, mut angle) = (first, wall, 0.0);
    loop {
        let outline = &plan.faces[face].outline;
        let [a, at, b] = [0, 1, 2].map(|step| outline[(edge + step) % outline.len()]);
        let along = (a[0] - at[0]) * (b[0] - at[0]) + (a[1] - at[1]) * (b[1] - at[1]);
        angle += turn(a, at, b).abs().atan2(along);
        let Some(next) = plan.faces[face].neighbours[(edge + 1) % outline.len()] else {
            let (place, walls) = (Place { at, face: first }, [plan.faces[first].outline[wall], b]);
            return (angle > PI).then(|| Corner { place, walls, sees: OnceCell::new() });
        };
        edge = edges(&plan.faces[next].outline).position(|it| it == [b, at]).unwrap();
        face = next;
    }
}
