//! The mesh as a [`Surface`]: what a pathfinder asks of it, in world units.

use super::NavMesh;
use super::search::{Found, Rules, Scratch};
use crate::draw::{Drawing, Tag};
use crate::error::Error;
use crate::geometry::convex;
use crate::path::{Ground, Path, PathOptions, Surface};
use crate::slots::LinkId;

impl Surface for NavMesh {
    type Point = [f32; 3];
}

/// What a path over a mesh knows besides its points.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Corridor {
    body: usize,
    pub(super) links: Vec<(usize, Option<LinkId>)>,
}

impl Path<NavMesh> {
    /// The legs that are not walked. Each is given by the index of the point that it starts at, and by
    /// its link, or `None` for a [generated jump](crate::Body::jump_down).
    pub fn links(&self) -> impl Iterator<Item = (usize, Option<LinkId>)> {
        self.corridor.links.iter().copied()
    }
}

#[inline]
fn from_above(a: [f32; 3], b: [f32; 3]) -> f64 {
    convex::distance([a[0], a[2]].map(f64::from), [b[0], b[2]].map(f64::from))
}

/// Refills `points` and `corridor` from the scratch's stops, and returns the length from above.
#[inline]
pub(super) fn write_points(
    rules: &Rules,
    scratch: &Scratch,
    found: Option<&Found>,
    follow_ground: bool,
    corridor: &mut Corridor,
    points: &mut Vec<[f32; 3]>,
) -> f64 {
    points.clear();
    corridor.links.clear();
    corridor.body = rules.layer.body;
    let Some(&Found { ends: [mut last, end], .. }) = found else { return 0.0 };
    let (layer, mut length) = (rules.layer, 0.0);
    points.push(last);
    for (index, [from, to]) in scratch.stops.array_windows().enumerate() {
        match to.by {
            Some(crossing) => corridor
                .links
                .push((points.len() - 1, layer.crossings.all[crossing as usize].hop.link)),
            None if follow_ground => rules.drape(from.place, to.place.at, points),
            None => {}
        }
        let point = if index + 2 == scratch.stops.len() { end } else { layer.point(to.place) };
        length += from_above(last, point);
        points.push(point);
        last = point;
    }
    // A start and a goal that differ may lie on one spot, and are then one stop.
    if last != end {
        length += from_above(last, end);
        points.push(end);
    }
    length
}

impl Ground for NavMesh {
    type Scratch = Scratch;
    type Corridor = Corridor;

    fn search(
        &self,
        scratch: &mut Scratch,
        ends: [[f32; 3]; 2],
        options: &PathOptions,
        path: &mut Path<Self>,
    ) -> Result<(), Error> {
        let rules = Rules::new(self, options)?;
        let (outcome, found) = scratch.route(&rules, ends, options.partial);
        let Path { corridor, points, .. } = path;
        let length =
            write_points(&rules, scratch, found.as_ref(), options.follow_ground, corridor, points);
        let cost = match found {
            Some(found) if !rules.is_uniform() || !corridor.links.is_empty() => {
                found.cost * self.layout.spot
            }
            Some(_) => length * f64::from(rules.cheapest),
            None => 0.0,
        };
        (path.outcome, path.length, path.cost) = (Some(outcome), length as f32, cost as f32);
        Ok(())
    }

    fn connects(
        &self,
        scratch: &mut Scratch,
        ends: [[f32; 3]; 2],
        options: &PathOptions,
    ) -> Result<bool, Error> {
        self.joins(scratch, ends, options)
    }

    fn draw_path(&self, path: &Path<Self>, drawing: &mut Drawing) {
        let (layer, mut points) = (self.layers.get(path.corridor.body), Vec::new());
        for (index, &point) in path.points.iter().enumerate() {
            points.push(point);
            let walked =
                path.points.get(index + 1).filter(|_| path.links().all(|(at, _)| at != index));
            // The mesh may have changed since, so the places are found again.
            if let Some((rules, &next)) = layer.map(Rules::plain).zip(walked)
                && let Some((from, to)) = rules.snap(point).zip(rules.snap(next))
            {
                rules.drape(from.place, to.place.at, &mut points);
            }
        }
        drawing.polyline(Tag::Path, points);
    }
}
