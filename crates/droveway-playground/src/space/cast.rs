//! All that moves on a mesh, as part of a layer.

use droveway::draw::{Drawing, Tag};
use droveway::internal::prism_of;
use droveway::{NavMesh, Volume};
use droveway_scene::{Simulation, World, theme};
use glam::Vec3;

use crate::deeds::{Figure, figures};
use crate::look::of_group;
use crate::render::{Layer, Shape, clear, face, line, solid};

pub fn height(mesh: &NavMesh, figure: &Figure<'_>) -> f32 {
    figure.settings.height.unwrap_or(mesh.bodies()[figure.settings.body].height)
}

pub fn draw(
    layer: &mut Layer,
    simulation: &Simulation,
    world: &World<NavMesh>,
    picked: Option<usize>,
    paths: bool,
) {
    let mesh = world.map();
    for figure in figures(simulation) {
        pawn(layer, &figure, height(mesh, &figure));
        if picked == Some(figure.number) {
            layer.ring(figure.at, 1.45 * figure.radius, solid(theme::GOAL), 2.5);
        }
    }
    mesh.obstacles().for_each(|(_, volume)| block(layer, volume, mesh.cell_size()));
    for (id, mover) in world.crowd().obstacles() {
        let half = Vec3::new(
            mover.radius(),
            world.height_of(id).unwrap_or(mover.height()) / 2.0,
            mover.radius(),
        );
        layer.shape(
            Shape::Drum,
            Vec3::from(mover.position()) + Vec3::Y * half.y,
            half,
            solid(theme::MOVING_OBSTACLE),
        );
    }
    let size = mesh.bodies()[0].radius.max(mesh.cell_size());
    for &(agent, at) in world.posts() {
        let group = world.groups().partition_point(|it| it.members.end <= agent);
        layer.ring(at.into(), 0.7 * size, solid(of_group(group)), 2.0);
    }
    if paths {
        let mut drawing = Drawing::new();
        world.crowd().draw(&mut drawing);
        // Those of a whole crowd would hide it.
        let goals = || drawing.points().iter().filter(|it| it.tag == Tag::Goal);
        let (width, opacity) = if goals().count() > 20 { (1.0, 0.3) } else { (2.5, 1.0) };
        let lines = drawing.lines().iter().filter(|it| it.tag == Tag::Path);
        layer.marks.extend(lines.map(|it| line(it.ends, clear(theme::PATH, opacity), width)));
        goals().for_each(|it| {
            layer.ring(it.at.into(), 0.45 * size, clear(theme::GOAL, opacity), width)
        });
    }
}

/// It looks the way it faces.
fn pawn(layer: &mut Layer, figure: &Figure<'_>, height: f32) {
    let (&Figure { at, radius, facing, .. }, colour) = (figure, of_group(figure.group));
    let head = (0.135 * height).min(0.7 * radius);
    let torso = (height - 1.8 * head) / 2.0;
    let crown = at + Vec3::Y * (height - head);
    layer.shape(Shape::Drum, at, Vec3::new(1.15, 0.01, 1.15) * radius, clear(theme::INK, 0.2));
    layer.shape(
        Shape::Torso,
        at + Vec3::Y * torso,
        Vec3::new(radius, torso, radius),
        solid(colour),
    );
    layer.shape(Shape::Ball, crown, Vec3::splat(head), solid(theme::SKIN));
    let hair = crown + (Vec3::Y * 0.2 - facing * 0.28) * head;
    layer.shape(Shape::Ball, hair, Vec3::splat(0.98 * head), solid(theme::HAIR));
    let ([tip, base], side) =
        ([1.75, 1.25].map(|it| at + facing * it * radius), facing.cross(Vec3::Y) * 0.4 * radius);
    layer.paint.push(face([tip, base + side, base - side], solid(colour)));
}

/// The least and the greatest corner of a box around a volume.
pub fn bounds(volume: &Volume, tolerance: f32) -> [Vec3; 2] {
    let (corners, heights) = prism_of(volume, tolerance);
    let points = corners.iter().flat_map(|&[x, z]| heights.map(|y| Vec3::new(x, y, z)));
    points.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)])
}

fn block(layer: &mut Layer, volume: &Volume, cell_size: f32) {
    let ((mut corners, [bottom, top]), colour) =
        (prism_of(volume, cell_size / 8.0), solid(theme::BLOCK));
    let point = |[x, z]: [f32; 2], y: f32| Vec3::new(x, y, z);
    // The top must face up.
    if let [a, b, c, ..] = corners[..]
        && (point(b, 0.0) - point(a, 0.0)).cross(point(c, 0.0) - point(a, 0.0)).y < 0.0
    {
        corners.reverse();
    }
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [low, next, high, over] =
            [point(a, bottom), point(b, bottom), point(b, top), point(a, top)];
        let faces = [[low, next, high], [low, high, over], [point(corners[0], top), over, high]];
        layer.solids.extend(faces.map(|it| face(it, colour)));
        layer.lines.push(line([over, high], clear(theme::CUT, 0.7), 1.0));
    }
}
