//! From which side to look and what to cut away, where the user has not said. Small trial pictures
//! tell which choice shows most of the paths, or of the surface if there is no path.

use glam::{Vec2, Vec3};

use super::camera::{Angles, Camera};
use super::depth::Depths;
use super::framing::Framing;
use super::{Subject, View};

const TURNS: [f32; 4] = [30.0, 120.0, 210.0, 300.0];
const TILT: f32 = 42.0;
const STEEP_TILT: f32 = 62.0;
// The share of the subject that each departure from the usual view must bring into sight.
const WORTH_TURNING: f32 = 0.1;
const WORTH_TILTING: f32 = 0.12;
const WORTH_CUTTING: f32 = 0.3;
/// A long level is seen from its side if that makes it this much larger.
const WORTH_FITTING: f32 = 1.1;
const TRIAL: Vec2 = Vec2::new(320.0, 256.0);
/// A surface is tried at no more than this many of its triangles.
const MOST_PROBES: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Aim {
    pub angles: Angles,
    /// Nothing above this height is drawn.
    pub cut: f32,
    pub framing: Framing,
}

/// A point that should be seen, and how much that matters.
type Probe = (Vec3, f32);

impl Aim {
    pub fn new(subject: &Subject, view: &View) -> Self {
        let framing = Framing::new(subject, view.frame);
        let cut = view.cut.unwrap_or(f32::INFINITY);
        let from = |turn| Self {
            angles: view.angles.unwrap_or(Angles { turn, tilt: TILT }),
            cut,
            framing,
        };
        let [front, side] = [TURNS[0], TURNS[1]].map(from);
        let scale = |aim: Self| aim.camera(subject, TRIAL).scale;
        let usual = if scale(side) > WORTH_FITTING * scale(front) { side } else { front };

        let probes = probes(subject, &framing);
        let mut best = (usual, f32::NEG_INFINITY);
        for (aim, price) in usual.choices(subject, view, &probes) {
            // No picture shows more than everything, so most need no trial.
            if 1.0 - price > best.1 {
                let worth = aim.share_in_sight(subject, &probes) - price;
                best = if worth > best.1 { (aim, worth) } else { best };
            }
        }
        best.0
    }

    /// This aim and all that the `view` leaves open, each with what it must be worth, least first.
    fn choices(self, subject: &Subject, view: &View, probes: &[Probe]) -> Vec<(Self, f32)> {
        let top = probes.iter().map(|(point, _)| point.y).reduce(f32::max);
        let headroom = top.filter(|_| view.cut.is_none()).map(|it| it + 0.75 * subject.body_height);
        let mut choices = Vec::new();
        for (angles, price) in self.sides(view) {
            choices.push((Self { angles, ..self }, price));
            choices
                .extend(headroom.map(|cut| (Self { angles, cut, ..self }, price + WORTH_CUTTING)));
        }
        choices.sort_by(|a, b| a.1.total_cmp(&b.1));
        choices
    }

    fn sides(self, view: &View) -> Vec<(Angles, f32)> {
        let tilted = |turn: f32| {
            let price = if turn == self.angles.turn { 0.0 } else { WORTH_TURNING };
            [(TILT, price), (STEEP_TILT, price + WORTH_TILTING)]
                .map(|(tilt, price)| (Angles { turn, tilt }, price))
        };
        view.angles.map_or_else(|| TURNS.map(tilted).concat(), |asked| vec![(asked, 0.0)])
    }

    pub fn camera(&self, subject: &Subject, room: Vec2) -> Camera {
        self.framing.camera(subject, self.angles, self.cut, room)
    }

    fn share_in_sight(&self, subject: &Subject, probes: &[Probe]) -> f32 {
        let mut depths = Depths::new(self.camera(subject, TRIAL), self.cut, subject.slack);
        depths.add_solid(subject.solid());
        let hidden = probes.iter().filter(|(point, _)| !depths.shows(*point));
        1.0 - weight(hidden) / weight(probes.iter()).max(f32::MIN_POSITIVE)
    }
}

fn weight<'a>(probes: impl Iterator<Item = &'a Probe>) -> f32 {
    probes.map(|(_, weight)| weight).sum()
}

fn probes(subject: &Subject, framing: &Framing) -> Vec<Probe> {
    let mut probes = along_paths(subject);
    if probes.is_empty() {
        let triangles = subject.surface.triangles();
        probes.extend(triangles.iter().step_by(1 + triangles.len() / MOST_PROBES).map(
            |triangle| {
                let [a, b, c] = triangle.corners.map(Vec3::from);
                ((a + b + c) / 3.0, (b - a).cross(c - a).y.abs())
            },
        ));
    }
    probes.retain(|&(point, _)| !framing.is_part || framing.holds(point.into()));
    probes
}

/// The ends of the paths count for a quarter of their length.
fn along_paths(subject: &Subject) -> Vec<Probe> {
    const SHARES: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
    let (lines, ends) = (subject.paths.lines(), subject.paths.points());
    let lines = lines.iter().step_by(1 + lines.len() / MOST_PROBES).flat_map(|line| {
        let [a, b] = line.ends.map(Vec3::from);
        SHARES.map(|share| (a.lerp(b, share), a.distance(b)))
    });
    let mut probes: Vec<Probe> = lines.collect();
    let each = weight(probes.iter()).max(subject.body_height) / (4 * ends.len().max(1)) as f32;
    probes.extend(ends.iter().map(|end| (end.at.into(), each)));
    probes
}
