//! 3D levels as exporters write them, and as they go wrong.

mod files;
mod gltf;
mod height_maps;
mod obj;
mod real;

use droveway::Level;
use droveway::draw::Drawing;
use glam::Vec3;

type Triangle = [[f32; 3]; 3];

fn triangles(level: &Level) -> Vec<Triangle> {
    let mut drawing = Drawing::new();
    level.draw(&mut drawing);
    drawing.triangles().iter().map(|triangle| triangle.corners).collect()
}

/// Each triangle's normal, as long as its area.
fn normals(level: &Level) -> Vec<Vec3> {
    let corners = triangles(level).into_iter().map(|triangle| triangle.map(Vec3::from));
    corners.map(|[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
}

/// The area that faces up, seen from above. No triangle may face down.
#[track_caller]
fn floor_area(level: &Level) -> f32 {
    assert!(normals(level).iter().all(|normal| normal.y >= 0.0), "{:?}", triangles(level));
    normals(level).iter().map(|normal| normal.y).sum()
}

fn names(level: &Level) -> Vec<&str> {
    level.objects().map(|(_, name)| name).filter(|name| !name.is_empty()).collect()
}

/// The number of triangles in the first object of this name, and under it.
#[track_caller]
fn triangles_under(level: &Level, name: &str) -> usize {
    let mut rest = level.clone();
    rest.remove(level.objects().find(|it| it.1 == name).expect(name).0).unwrap();
    level.triangle_count() - rest.triangle_count()
}

#[track_caller]
fn check_bounds(level: &Level, expected: [[f32; 3]; 2]) {
    let bounds = level.bounds().unwrap();
    let mut sides = bounds.as_flattened().iter().zip(expected.as_flattened());
    assert!(sides.all(|(a, b)| (a - b).abs() < 1e-3), "{bounds:?}");
}
