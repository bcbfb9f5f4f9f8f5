//! A flock as primitives.

use std::f64::consts::TAU;

use droveway::draw::{Drawing, Tag};
use droveway::{Beacon, Collider, Flock, FlockBounds, FlockPlane, FlockSettings};

use crate::sky::*;

fn drawn(flock: &Flock) -> Drawing {
    let mut drawing = Drawing::new();
    flock.draw(&mut drawing);
    drawing
}

fn lines(drawing: &Drawing, tag: Tag) -> Vec<[DVec3; 2]> {
    drawing.lines().iter().filter(|it| it.tag == tag).map(|it| it.ends.map(wide)).collect()
}

#[test]
fn a_boid_is_a_dart_that_points_its_way() {
    let mut flock = cube(&FlockSettings::birds().with_scale(2.0), 20, 9.0);
    flock.add_beacon(&Beacon::predator([1.0; 3])).unwrap();
    let drawing = drawn(&flock);
    assert_eq!(drawing.triangles().len(), 60);
    for (boid, dart) in flock.boids().zip(drawing.triangles().chunks(3)) {
        let beak = wide(dart[0].corners[0]) - wide(boid.position());
        assert!(beak.distance(0.99 * wide(boid.heading())) < 1e-5);
    }
    assert_eq!((drawing.points()[0].tag, drawing.points()[0].radius), (Tag::Predator, 16.0));
}

#[test]
fn bounds_are_outlined_in_space_and_in_a_plane() {
    let (cuboid, sphere) =
        (FlockBounds::cuboid(ORIGIN, [1.0, 2.0, 4.0]), FlockBounds::sphere(ORIGIN, 1.0));
    for (bounds, plane, expected) in [
        (None, None, 0.0),
        (Some(cuboid.clone()), None, 28.0),
        (Some(cuboid), Some(FlockPlane::Xz), 10.0),
        (Some(sphere.clone()), None, 3.0 * TAU),
        (Some(sphere), Some(FlockPlane::Xy), TAU),
    ] {
        let flock =
            Flock::new(&FlockSettings::birds().with_bounds(bounds).with_plane(plane)).unwrap();
        let length: f64 =
            lines(&drawn(&flock), Tag::FlockBounds).iter().map(|[a, b]| a.distance(*b)).sum();
        assert!((length - expected).abs() < 0.01, "{length}");
    }
}

#[test]
fn obstacles_face_outward_and_have_their_volumes() {
    let sky = FlockSettings::birds().with_bounds(FlockBounds::sphere(ORIGIN, 3.0));
    // An open surface counts for the cone from it to the origin.
    for (obstacle, expected) in [
        (Collider::cuboid([5.0; 3], [1.0, 2.0, 3.0]).rotated([0.3, 0.1, 0.5, 0.8]), 6.0),
        (Collider::sphere([5.0; 3], 1.0), 4.19),
        (Collider::capsule([1.0; 3], [3.0, 1.0, 1.0], 1.0), 10.47),
        (Collider::plane([0.0, 90.0, 2.0], [0.0, 0.0, 1.0]), 24.0),
        (Collider::height_field([301, 2], 0.1, vec![3.0; 602]), 3.0),
    ] {
        let mut flock = Flock::new(&sky).unwrap();
        flock.add_obstacle(&obstacle).unwrap();
        let cones =
            drawn(&flock).triangles().iter().map(|it| it.corners.map(wide)).collect::<Vec<_>>();
        let volume: f64 = cones.iter().map(|[a, b, c]| a.cross(*b).dot(*c) / 6.0).sum();
        assert!((0.96..1.001).contains(&(volume / expected)), "{volume} for {obstacle:?}");
    }
}

#[test]
fn a_plane_shows_in_a_flat_flock_as_a_strip_behind_its_cut() {
    let mut flock = penned(&FlockSettings::birds().with_plane(FlockPlane::Xy), 0);
    flock.add_obstacle(&Collider::plane([0.0, -4.0, 3.0], [0.0, 1.0, 1.0])).unwrap();
    let drawing = drawn(&flock);
    assert_eq!(drawing.triangles().len(), 2);
    for [a, b, c] in drawing.triangles().iter().map(|it| it.corners.map(wide)) {
        assert!((b - a).cross(c - a).z > 1.0);
        assert!([a, b, c].iter().all(|it| it.z.abs() < 1e-4 && (-1.8..-0.999).contains(&it.y)));
    }
}

#[test]
fn a_chosen_boid_shows_its_sphere_its_neighbours_and_its_forces() {
    let wrapping = FlockBounds::wrapping(ORIGIN, [20.0; 3]);
    let mut flock = Flock::new(&FlockSettings::birds().with_bounds(wrapping)).unwrap();
    let ids = [9.5, -9.5, 8.0].map(|x| flock.add([x, 0.0, 0.0], [4.0, 0.0, 0.0]).unwrap());
    let mut drawing = Drawing::new();
    flock.draw_perception(ids[0], &mut drawing).unwrap();
    let sphere = drawing.points()[0];
    assert_eq!((sphere.tag, sphere.at, sphere.radius), (Tag::Perception, [9.5, 0.0, 0.0], 3.0));
    // The third is in the blind spot. Separation is 8 × (1 − 1 / 1.5²), and cohesion 1.
    let tags = [Tag::Neighbour, Tag::Separation, Tag::Alignment, Tag::Cohesion];
    for (tag, expected) in tags.into_iter().zip([1.0, -3.0, 0.0, 0.675]) {
        let [[from, to]] = lines(&drawing, tag)[..] else { panic!("{tag:?}") };
        assert!((to - from).distance(expected * DVec3::X) < 1e-4, "{tag:?}");
    }
    assert!(lines(&drawing, Tag::BlindSpot).as_flattened().iter().all(|it| it.x <= 9.5));
    flock.remove(ids[0]).unwrap();
    assert!(flock.draw_perception(ids[0], &mut drawing).is_err());
}
