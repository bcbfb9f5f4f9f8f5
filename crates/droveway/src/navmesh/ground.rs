//! The mesh as a [`Surface`]: what a pathfinder and an agent ask of it, in world units.

use super::search::{Found, Rules, Scratch};
use super::{LinkId, NavMesh};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Bounds, convex};
use crate::hash::StateHash;
use crate::path::{Ground, Path, PathOptions, PathStatus, Surface, Trip};

impl Surface for NavMesh {
    type Point = [f32; 3];
}

/// What a path over a mesh knows besides its points.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Corridor {
    body: usize,
    links: Vec<(usize, Option<LinkId>)>,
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
fn write_points(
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

    fn stamp(&self) -> u64 {
        self.layers[0].crossings.stamp ^ self.layers[0].stamp
    }

    fn stamp_along(&self, corners: &[[f32; 3]]) -> u64 {
        let (layer, mut hash) = (&self.layers[0], StateHash::default());
        hash.word(layer.crossings.stamp);
        for &leg in corners.array_windows::<2>() {
            let Bounds { low, high } = Bounds::of(leg);
            let slots = layer.slots_within(self.layout.tiles_near([low, high], 1.0));
            slots.for_each(|(_, slot)| hash.word(slot.patch.cutouts.stamp));
        }
        hash.finish()
    }

    fn body_radius(&self) -> f32 {
        self.layout.bodies[0].radius
    }

    fn locate(&self, point: [f32; 3]) -> Result<[f32; 3], Error> {
        Rules::plain(&self.layers[0]).snap(point).map(|found| found.point).ok_or_else(|| {
            let message =
                format!("the position {point:?} is over twice the body's height from the mesh");
            Error::new(ErrorKind::OffSurface, message)
        })
    }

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

    fn plan(
        &self,
        scratch: &mut Scratch,
        trip: &Trip<[f32; 3]>,
        corridor: &mut Corridor,
        corners: &mut Vec<[f32; 3]>,
    ) -> PathStatus {
        let rules = Rules::plain(&self.layers[0]);
        let (outcome, found) = scratch.route(&rules, [trip.from, trip.to], trip.partial);
        write_points(&rules, scratch, found.as_ref(), true, corridor, corners);
        match corners.first_mut() {
            Some(first) if (first[0], first[2]) == (trip.from[0], trip.from[2]) => {
                *first = trip.from
            }
            Some(_) => corners.insert(0, trip.from),
            None => {}
        }
        outcome.status()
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
