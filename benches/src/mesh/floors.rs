//! Either library's mesh as triangles on islands, from which random points are drawn.

use anyhow::{Result, ensure};
use droveway::NavMesh;
use droveway::draw::{Drawing, Tag};
use fastrand::Rng;

use super::Point;
use super::contenders::Pair;
use super::soup::{Soup, between, turn};

#[derive(Clone, Default)]
#[repr(C)]
pub struct Triangle {
    corners: [Point; 3],
    island: u32,
}

impl Triangle {
    fn point(&self, random: &mut Rng) -> Point {
        let [a, b, c] = self.corners;
        between(a, between(b, c, random.f32()), random.f32().sqrt())
    }
}

pub struct Floors {
    /// In the order of their islands.
    triangles: Vec<Triangle>,
    /// The area before each triangle, and last that of all.
    before: Vec<f64>,
}

impl Floors {
    pub fn new(mut triangles: Vec<Triangle>) -> Result<Self> {
        ensure!(!triangles.is_empty(), "a mesh is empty");
        triangles.sort_by_key(|triangle| triangle.island);
        let mut before = vec![0.0];
        for (index, triangle) in triangles.iter().enumerate() {
            before.push(before[index] + turn(triangle.corners).abs() / 2.0);
        }
        Ok(Self { triangles, before })
    }

    pub fn of(mesh: &NavMesh) -> Result<Self> {
        let mut drawing = Drawing::new();
        mesh.draw(0, &mut drawing);
        let floors = drawing.triangles().iter().filter_map(|it| match it.tag {
            Tag::Walkable { island, .. } => Some(Triangle { corners: it.corners, island }),
            _ => None,
        });
        Self::new(floors.collect())
    }

    pub fn islands(&self) -> Vec<Soup> {
        let islands = self.triangles.chunk_by(|a, b| a.island == b.island);
        islands.map(|island| Soup::welded(island.iter().map(|it| it.corners))).collect()
    }

    /// A point on a floor, uniform by area.
    pub fn point(&self, random: &mut Rng) -> Point {
        self.triangle(random).point(random)
    }

    /// Pairs of points, uniform among those that the mesh connects. They are the same in each run.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let mut random = Rng::with_seed(1);
        let candidates = std::iter::repeat_with(move || {
            let ends = [(); 2].map(|()| self.triangle(&mut random));
            (ends[0].island == ends[1].island).then(|| ends.map(|it| it.point(&mut random)))
        });
        candidates.flatten()
    }

    fn triangle(&self, random: &mut Rng) -> &Triangle {
        let area = random.f64() * self.before[self.triangles.len()];
        &self.triangles[self.before[1..].partition_point(|&after| after < area)]
    }
}
