//! A level's triangles, to be drawn and pointed at.

use std::collections::HashMap;
use std::sync::Arc;

use droveway::Level;
use droveway::draw::Drawing;
use droveway_scene::theme;
use glam::Vec3;

use super::orbit::Ray;
use crate::render::{Face, Layer, clear, face, line, solid};

/// Two faces meet in a crease if the cosine between their normals is below this.
const SMOOTH: f32 = 0.82;
/// A level with more has no creases drawn. They would only darken it.
const MOST_CREASED: usize = 300_000;

/// In metres. Where the triangles crowd into less than this, they are a statue and not a town.
const LEAST_CORE: f32 = 50.0;

pub struct Relief {
    pub layer: Arc<Layer>,
    pub bounds: [Vec3; 2],
    /// The same, less an empty plain that may lie all round it.
    pub core: [Vec3; 2],
}

impl Relief {
    /// It is the `last` one if that has the same triangles.
    pub fn of(level: &Level, last: Option<Arc<Self>>) -> Arc<Self> {
        let mut drawing = Drawing::new();
        level.draw(&mut drawing);
        let solids: Vec<_> =
            drawing.triangles().iter().map(|it| face(it.corners, solid(theme::CLAY))).collect();
        last.filter(|it| it.layer.solids == solids).unwrap_or_else(|| {
            let creases = if solids.len() > MOST_CREASED { Vec::new() } else { creases(&solids) };
            let lines =
                creases.into_iter().map(|it| line(it, clear(theme::CREASE, 0.4), 1.0)).collect();
            let bounds = level.bounds().unwrap_or_default().map(Vec3::from);
            let core = core(&solids, bounds);
            Arc::new(Self {
                core,
                layer: Layer { solids, lines, ..Layer::default() }.into(),
                bounds,
            })
        })
    }

    /// The first point below the `cut` at which a ray meets the front of a face (Möller and Trumbore, 1997).
    pub fn hit(&self, Ray { from, way }: Ray, cut: f32) -> Option<Vec3> {
        let distances = self.layer.solids.iter().filter_map(|[a, b, c]| {
            let (one, other, offset) = (b.at - a.at, c.at - a.at, from - a.at);
            let (p, q) = (way.cross(other), offset.cross(one));
            let (size, u, v) = (one.dot(p), offset.dot(p), way.dot(q));
            (size > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= size).then(|| other.dot(q) / size)
        });
        let ahead = distances.filter(|&it| it > 0.0 && from.y + way.y * it <= cut);
        ahead.min_by(f32::total_cmp).map(|it| from + way * it)
    }
}

fn core(faces: &[Face], [low, high]: [Vec3; 2]) -> [Vec3; 2] {
    let ends = [0, 1, 2].map(|axis| {
        let mut all: Vec<_> =
            faces.iter().step_by(faces.len() / 4096 + 1).flatten().map(|it| it.at[axis]).collect();
        all.sort_by(f32::total_cmp);
        let strays = all.len() / 100;
        all.get(strays)
            .zip(all.iter().nth_back(strays))
            .map_or([low[axis], high[axis]], |(a, b)| [*a, *b])
    });
    let [from, to] = [0, 1].map(|end| Vec3::from(ends.map(|it| it[end])));
    if (LEAST_CORE..0.25 * low.distance(high)).contains(&from.distance(to)) {
        [from, to]
    } else {
        [low, high]
    }
}

/// The edges at which the surface bends or ends.
fn creases(faces: &[Face]) -> Vec<[Vec3; 2]> {
    let mut edges = HashMap::new();
    for [a, b, c] in faces.iter().map(|it| it.map(|it| it.at)) {
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        for ends in [[a, b], [b, c], [c, a]] {
            let mut key = ends.map(|it| (it + 0.0).to_array().map(f32::to_bits));
            key.sort_unstable();
            let (first, is_smooth) = edges.entry(key).or_insert((None::<Vec3>, false));
            *is_smooth = first.is_some_and(|it| it.dot(normal) >= SMOOTH);
            first.get_or_insert(normal);
        }
    }
    let creases = edges.into_iter().filter(|(_, (_, is_smooth))| !is_smooth);
    creases.map(|(key, _)| key.map(|it| Vec3::from(it.map(f32::from_bits)))).collect()
}
