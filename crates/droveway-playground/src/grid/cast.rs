//! The agents of a grid, and their paths.

use droveway::Grid;
use droveway::draw::{Drawing, Tag};
use droveway_scene::{Simulation, World, theme};
use eframe::egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};

use super::camera::Camera;
use crate::deeds::{Figure, figures};
use crate::look::{self, of_group, paint};

/// More than so many are discs, and only the picked one's path is bold.
const FEW: usize = 24;
/// The strides of one who runs, in radians a second.
const PACE: f64 = 15.0;

/// That of a figure on the screen, in points.
pub fn radius(camera: &Camera, figure: &Figure<'_>, count: usize) -> f32 {
    (camera.zoom * figure.radius).max(if count > FEW { 1.5 } else { 8.0 })
}

pub fn paths(painter: &Painter, camera: &Camera, world: &World<Grid>, picked: Option<usize>) {
    let (mut drawing, is_crowd) = (Drawing::new(), world.members().count() > FEW);
    let bold = Stroke::new(2.5, paint(theme::PATH));
    let goal = |at: Pos2| _ = painter.circle_stroke(at, 5.0, Stroke::new(2.5, paint(theme::GOAL)));
    if is_crowd {
        if let Some(agent) = world.members().find(|it| Some(it.number) == picked).map(|it| it.agent)
        {
            let points = [agent.position()].into_iter().chain(agent.path().iter().copied());
            painter.line(points.map(|[x, y]| camera.project([x, y, 0.0])).collect(), bold);
            agent.goal().into_iter().for_each(|[x, y]| goal(camera.project([x, y, 0.0])));
        }
        return;
    }
    world.crowd().draw(&mut drawing);
    for line in drawing.lines().iter().filter(|it| it.tag == Tag::Path) {
        painter.line_segment(line.ends.map(|it| camera.project(it)), bold);
    }
    drawing
        .points()
        .iter()
        .filter(|it| it.tag == Tag::Goal)
        .for_each(|it| goal(camera.project(it.at)));
}

pub fn draw(
    painter: &Painter,
    camera: &Camera,
    simulation: &Simulation,
    world: &World<Grid>,
    picked: Option<usize>,
) {
    for &(agent, [x, y]) in world.posts() {
        let colour = of_group(world.groups().partition_point(|it| it.members.end <= agent));
        painter.circle_stroke(camera.project([x, y, 0.0]), 6.0, Stroke::new(2.0, paint(colour)));
    }
    for (_, mover) in world.crowd().obstacles() {
        let [x, y] = mover.position();
        painter.circle_filled(
            camera.project([x, y, 0.0]),
            mover.radius() * camera.zoom,
            paint(theme::MOVING_OBSTACLE),
        );
    }
    let count = world.members().count();
    for figure in figures(simulation) {
        let (at, radius) = (camera.project(figure.at), radius(camera, &figure, count));
        let is_picked = picked == Some(figure.number) && count > 1;
        if !camera.rect.expand(4.0 * radius).contains(at) {
            continue;
        } else if count <= FEW {
            character(painter, at, radius, &figure, simulation.time());
        } else {
            painter.circle_filled(at, radius, paint(of_group(figure.group)));
            if radius >= 4.0 {
                let tip = camera.project(figure.at + figure.facing * figure.radius);
                painter.line_segment([at, tip], Stroke::new(1.2, Color32::WHITE));
            }
        }
        if is_picked {
            painter.circle_stroke(at, radius + 4.0, Stroke::new(2.0, paint(theme::GOAL)));
        }
    }
}

/// One who stands on a point, looks left or right, and leans and strides when running.
fn character(painter: &Painter, feet: Pos2, radius: f32, figure: &Figure<'_>, time: f64) {
    let (unit, side) = (0.23 * radius, if figure.faces_left { -1.0 } else { 1.0 });
    let swing = if figure.is_running { (time * PACE).sin() as f32 } else { 0.0 };
    let (lean, hop) = if figure.is_running { (0.16, 0.7 * swing.abs()) } else { (0.0, 0.0) };
    // X runs the way it looks, and Y up.
    let point = |x: f32, y: f32| feet + vec2(side * (x + lean * y), 2.0 - y - hop) * unit;
    let limb = |from: Pos2, to: Pos2, width: f32, colour: Color32| {
        painter.line_segment([from, to], Stroke::new(width * unit, colour));
        for end in [from, to] {
            painter.circle_filled(end, width * unit / 2.0, colour);
        }
    };
    let (shirt, skin) = (of_group(figure.group), paint(theme::SKIN));
    let shadow = Rect::from_center_size(feet + vec2(0.0, 2.4 * unit), vec2(7.0, 2.4) * unit);
    painter.rect_filled(shadow, shadow.height() / 2.0, Color32::from_black_alpha(36));
    limb(point(0.0, 8.0), point(-3.2 * swing, 5.2), 1.3, paint(shirt.toward(theme::INK, 0.35)));
    for way in [-1.0, 1.0] {
        limb(point(0.7 * way, 4.0), point(way * (0.8 + 2.4 * swing), 0.4), 1.6, look::INK);
    }
    limb(point(0.0, 5.4), point(0.0, 7.6), 4.4, paint(shirt));
    limb(point(0.0, 8.0), point(3.2 * swing, 5.2), 1.3, skin);
    painter.circle_filled(point(-0.25, 12.3), 2.75 * unit, paint(theme::HAIR));
    painter.circle_filled(point(0.55, 11.7), 2.25 * unit, skin);
    painter.circle_filled(point(1.6, 12.1), 0.42 * unit, look::INK);
}
