//! Flocks: their boids, all around them, and what one boid perceives.

use droveway::draw::{Drawing, Tag};
use droveway_scene::theme;
use glam::Vec3;

use crate::render::{Boids, Layer, Shape, clear, face, line, solid};
use crate::session::Session;
use crate::tools::Hand;

pub fn boids(session: &Session) -> Vec<Boids<'_>> {
    let flocks = session.simulation().flocks().iter().enumerate();
    let boids = flocks.map(|(number, own)| Boids {
        flock: session.flock(number),
        buffers: session.aloft.as_ref().map(|it| it.buffers(number)),
        count: own.boids().len(),
        colour: theme::FLOCKS[number % theme::FLOCKS.len()],
    });
    boids.collect()
}

/// `unit` is the size of a point of the screen, where the camera looks.
pub fn draw(layer: &mut Layer, session: &Session, hand: &Hand, unit: f32) {
    let mut drawing = Drawing::new();
    (0..session.simulation().flocks().len())
        .for_each(|it| session.flock(it).draw_surroundings(&mut drawing));
    if let Some(boid) = hand.boid {
        // One that is gone or on the GPU has nothing to show.
        _ = session.flock(hand.flock).draw_perception(boid, &mut drawing);
    }
    layer
        .solids
        .extend(drawing.triangles().iter().map(|it| face(it.corners, solid(theme::COLLIDER))));
    for it in drawing.lines() {
        let mut force =
            |colour| layer.arrow(it.ends.map(Vec3::from), 9.0 * unit, solid(colour), 2.5);
        match it.tag {
            Tag::Separation => force(theme::SEPARATION),
            Tag::Alignment => force(theme::ALIGNMENT),
            Tag::Cohesion => force(theme::COHESION),
            Tag::Neighbour => layer.marks.push(line(it.ends, clear(theme::NEIGHBOUR, 0.7), 1.0)),
            Tag::BlindSpot => layer.marks.push(line(it.ends, clear(theme::FAINT_INK, 0.7), 1.0)),
            _ => layer.lines.push(line(it.ends, solid(theme::FLOCK_BOUNDS), 1.2)),
        }
    }
    for it in drawing.points() {
        let (colour, size, opacity) = match it.tag {
            Tag::Predator => (theme::PREDATOR, 7.0, 0.07),
            Tag::Target => (theme::GOAL, 6.0, 0.07),
            _ => (theme::PERCEPTION, 2.5, 0.24),
        };
        layer.shape(Shape::Ball, it.at.into(), Vec3::splat(size * unit), solid(colour));
        if it.radius > 0.0 {
            layer.shape(Shape::Ball, it.at.into(), Vec3::splat(it.radius), clear(colour, opacity));
        }
    }
}

/// A box around the bounds of the flocks, or around the boids of those that have none.
pub fn extent(session: &Session) -> Option<[Vec3; 2]> {
    let (mut drawing, mut points) = (Drawing::new(), Vec::new());
    for own in session.simulation().flocks().iter().map(|it| it.flock()) {
        if own.settings().bounds.is_some() {
            own.draw_surroundings(&mut drawing);
        } else {
            let room = Vec3::splat(4.0 * own.settings().radius * own.settings().scale);
            points.extend(
                own.boids()
                    .map(|it| Vec3::from(it.position()))
                    .flat_map(|it| [it - room, it + room]),
            );
        }
    }
    points.extend(drawing.lines().iter().flat_map(|it| it.ends.map(Vec3::from)));
    points.into_iter().map(|it| [it; 2]).reduce(joined)
}

pub fn joined(a: [Vec3; 2], b: [Vec3; 2]) -> [Vec3; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}
