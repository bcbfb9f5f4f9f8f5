//! A copy of a mesh's polygons, the rules that they must keep, and straight walks over them.

use std::collections::BTreeMap;

use droveway::draw::{Drawing, Tag};
use droveway::{NavMesh, PathOptions};

use super::flat::{Flat, distance, edges, flat, segments_touch, to_polygon, turn};

pub struct Face {
    pub corners: Vec<[f32; 3]>,
    pub outline: Vec<Flat>,
    pub neighbours: Vec<Option<usize>>,
    pub area: usize,
    pub allowed: bool,
}

/// The polygons of one body. A masked polygon is nobody's neighbour.
pub struct Plan {
    pub faces: Vec<Face>,
    /// How far rounding to `f32` may have moved a corner.
    pub rounding: f64,
    height: f32,
}

/// A point, on the storey of one polygon.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Flat,
    pub face: usize,
}

impl Plan {
    pub fn new(mesh: &NavMesh, options: &PathOptions) -> Self {
        let polygons: Vec<_> = mesh.polygons(options.body).collect();
        let allowed = |index: usize| options.area_mask >> polygons[index].area() & 1 == 1;
        let face = |index: usize| Face {
            corners: polygons[index].corners().collect(),
            outline: polygons[index].corners().map(flat).collect(),
            neighbours: (polygons[index].neighbours())
                .map(|other| other.filter(|&other| allowed(other)))
                .collect(),
            area: polygons[index].area().into(),
            allowed: allowed(index),
        };
        let faces: Vec<Face> = (0..polygons.len()).map(face).collect();
        let coordinates = faces.iter().flat_map(|face| face.outline.as_flattened());
        let rounding =
            coordinates.fold(1.0, |most, it| it.abs().max(most)) * f64::from(f32::EPSILON);
        Self { faces, rounding, height: mesh.bodies()[options.body].height }
    }

    /// The polygons that `face` leads to through edges that `open` accepts, itself included.
    pub fn flood(&self, face: usize, open: impl Fn([Flat; 2]) -> bool) -> Vec<usize> {
        let (mut found, mut next) = (vec![face], 0);
        while let Some(face) = found.get(next).map(|&index| &self.faces[index]) {
            for (edge, other) in edges(&face.outline).zip(&face.neighbours) {
                found.extend(other.filter(|other| open(edge) && !found.contains(other)));
            }
            next += 1;
        }
        found
    }

    /// The polygons that a straight walk touches. It cannot change storeys but as the floor does.
    pub fn walk(&self, from: Place, to: Flat, slack: f64) -> Vec<usize> {
        self.flood(from.face, |edge| segments_touch([from.at, to], edge, slack))
    }

    /// Equal numbers for polygons that are joined.
    pub fn islands(&self) -> Vec<usize> {
        let mut islands = vec![usize::MAX; self.faces.len()];
        for first in (0..self.faces.len()).filter(|&face| self.faces[face].allowed) {
            let mut open = vec![first];
            while let Some(face) = open.pop() {
                if islands[face] == usize::MAX {
                    islands[face] = first;
                    open.extend(self.faces[face].neighbours.iter().flatten());
                }
            }
        }
        islands
    }

    /// The allowed polygons over a point or within `slack` of it, on any storey.
    pub fn over(&self, at: Flat, slack: f64) -> Vec<usize> {
        let holds = |face: &Face| face.allowed && to_polygon(at, &face.outline) <= slack;
        (0..self.faces.len()).filter(|&face| holds(&self.faces[face])).collect()
    }

    /// Where a point of the mesh lies. `None` if the corners do not tell: the floor between them may
    /// rise and fall, and two floors may touch in a point.
    pub fn locate(&self, point: [f32; 3], slack: f64) -> Option<Place> {
        let at = flat(point);
        let only_place = |faces: &[usize]| {
            let near = |&a: &usize, &b: &usize| {
                let [a, b] = [a, b].map(|face| to_polygon(at, &self.faces[face].outline));
                a.total_cmp(&b)
            };
            let place = Place { at, face: faces.iter().copied().min_by(near)? };
            let around = self.walk(place, at, 4.0 * slack);
            faces.iter().all(|face| around.contains(face)).then_some(place)
        };
        let level = |&face: &usize| {
            let mut gaps = self.faces[face].corners.iter().map(|corner| corner[1] - point[1]);
            gaps.clone().any(|gap| gap < self.height / 2.0)
                && gaps.any(|gap| gap > -self.height / 2.0)
        };
        let faces = self.over(at, slack);
        only_place(&faces)
            .or_else(|| only_place(&faces.into_iter().filter(level).collect::<Vec<_>>()))
    }
}

/// Polygons are convex and face up, neighbours are mutual, islands are true, and no wall is false.
pub fn check_polygons(mesh: &NavMesh, body: usize) {
    let plan = Plan::new(mesh, &PathOptions::default().with_body(body));
    let (islands, mut numbers) = (plan.islands(), BTreeMap::new());
    for (index, (face, polygon)) in plan.faces.iter().zip(mesh.polygons(body)).enumerate() {
        check_convex(face, polygon.size(), plan.rounding);
        assert_eq!(face.neighbours.len(), face.corners.len());
        for ([a, b], other) in edges(&face.corners).zip(&face.neighbours) {
            let Some(other) = other.map(|other| &plan.faces[other]) else { continue };
            let mutual =
                edges(&other.corners).zip(&other.neighbours).any(|it| it == ([b, a], &Some(index)));
            assert!(mutual, "{:?} does not share {a:?} to {b:?}", other.corners);
        }
        assert_eq!(*numbers.entry(polygon.island()).or_insert(islands[index]), islands[index]);
    }
    let count = islands.iter().enumerate().filter(|(face, first)| face == *first).count();
    assert!(numbers.into_keys().eq(0..count as u32), "{count} islands are numbered wrongly");
    check_walls(mesh, body);
}

fn check_convex(Face { corners, outline, .. }: &Face, size: f32, rounding: f64) {
    assert!(outline.len() >= 3 && size > 0.0, "{corners:?} is flat");
    for [a, b] in edges(outline) {
        let inside =
            |&c: &Flat| turn(a, b, c) >= -2.0 * rounding * (distance(a, b) + distance(a, c));
        assert!(outline.iter().all(inside), "{corners:?} is not convex, or faces down");
    }
    let area: f64 = edges(outline).map(|[a, b]| turn(outline[0], a, b) / 2.0).sum();
    let rim: f64 = edges(outline).map(|[a, b]| distance(a, b)).sum();
    assert!(
        (area - f64::from(size)).abs() <= 2.0 * rounding * rim,
        "{corners:?} is not {size} large"
    );
}

/// A false wall has floor on both sides, so it shows as two walls in one place. Tiles meet along the axes.
fn check_walls(mesh: &NavMesh, body: usize) {
    let (mut drawing, mut rows) = (Drawing::new(), BTreeMap::<_, Vec<_>>::new());
    mesh.draw(body, &mut drawing);
    for line in drawing.lines().iter().filter(|line| line.tag == Tag::Wall) {
        let [a, b] = line.ends;
        for (across, along) in [(0, 2), (2, 0)].into_iter().filter(|it| a[it.0] == b[it.0]) {
            let ends = if a[along] < b[along] { [a, b] } else { [b, a] };
            rows.entry((along, (a[across] + 0.0).to_bits())).or_default().push(ends);
        }
    }
    for ((along, _), walls) in rows {
        let height = |[a, b]: [[f32; 3]; 2], at: f32| {
            a[1] + (b[1] - a[1]) * (at - a[along]) / (b[along] - a[along])
        };
        for (index, &one) in walls.iter().enumerate() {
            for &other in &walls[..index] {
                let (from, to) =
                    (one[0][along].max(other[0][along]), one[1][along].min(other[1][along]));
                let gap = (height(one, from.midpoint(to)) - height(other, from.midpoint(to))).abs();
                let twice = to - from > mesh.cell_size() / 64.0 && gap <= mesh.bodies()[body].climb;
                assert!(!twice, "a false wall parts {one:?} from {other:?}");
            }
        }
    }
}
