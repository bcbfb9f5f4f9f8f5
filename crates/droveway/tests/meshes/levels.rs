//! Small levels, and short ways to ask about their meshes.

use droveway::draw::Drawing;
use droveway::{
    BakeSettings, Error, ErrorKind, Level, NavMesh, Object, Path, PathOptions, PathStatus,
    Pathfinder,
};

use crate::checks::flat::{distance, flat};
use crate::checks::plan::check_polygons;

pub fn level(objects: impl IntoIterator<Item = Object>) -> Level {
    let mut level = Level::new();
    objects.into_iter().for_each(|object| _ = level.add(object).unwrap());
    level
}

/// A box from its least and its greatest corner.
pub fn block(low: [f32; 3], high: [f32; 3]) -> Object {
    Object::cuboid([0, 1, 2].map(|axis| high[axis] - low[axis]))
        .at([0, 1, 2].map(|axis| low[axis].midpoint(high[axis])))
}

/// A square slab round the origin, with its top at height 0.
pub fn ground(side: f32) -> Object {
    Object::cuboid([side, 1.0, side]).at([0.0, -0.5, 0.0])
}

/// A square round the origin that faces up and has no thickness.
pub fn plane(side: f32) -> Object {
    let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
    Object::triangles(
        corners.map(|[x, z]| [x * side, 0.0, z * side]).into(),
        vec![[0, 1, 2], [0, 2, 3]],
    )
}

pub fn triangles_of(object: Object) -> Vec<[[f32; 3]; 3]> {
    let mut drawing = Drawing::new();
    level([object]).draw(&mut drawing);
    drawing.triangles().iter().map(|triangle| triangle.corners).collect()
}

/// Triangles that share no vertices, as exporters write them.
pub fn soup(triangles: Vec<[[f32; 3]; 3]>) -> Object {
    let indices =
        (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    Object::triangles(triangles.concat(), indices.collect())
}

pub fn inside_out(object: Object) -> Object {
    soup(triangles_of(object).into_iter().map(|[a, b, c]| [a, c, b]).collect())
}

/// A wall along X through the origin, with a door in the middle.
pub fn wall_with_door(width: f32) -> [Object; 2] {
    [
        block([-30.0, 0.0, -0.15], [-width / 2.0, 3.0, 0.15]),
        block([width / 2.0, 0.0, -0.15], [30.0, 3.0, 0.15]),
    ]
}

/// Ground 30 wide, and a deck 3 high over x from −5 to 5 and z from 2 to 12.
pub fn ground_and_deck() -> [Object; 2] {
    [ground(30.0), block([-5.0, 2.8, 2.0], [5.0, 3.0, 12.0])]
}

/// The same, with stairs up to the deck from z = −4.
pub fn house() -> Level {
    level(
        ground_and_deck()
            .into_iter()
            .chain([Object::stairs([3.0, 3.0, 6.0], 12).at([0.0, 1.5, -1.0])]),
    )
}

/// Two slabs 10 wide, round x = −10 and x = 10.
pub fn two_islands() -> Level {
    level([-10.0, 10.0].map(|x| ground(10.0).at([x, -0.5, 0.0])))
}

pub fn small_tiles() -> BakeSettings {
    BakeSettings::default().with_tile_size(32)
}

pub fn bake_with(level: &Level, settings: &BakeSettings) -> NavMesh {
    let mesh = NavMesh::bake(level, settings).unwrap();
    (0..mesh.bodies().len()).for_each(|body| check_polygons(&mesh, body));
    mesh
}

pub fn bake(objects: impl IntoIterator<Item = Object>) -> NavMesh {
    bake_with(&level(objects), &BakeSettings::default())
}

pub fn find_with(
    mesh: &NavMesh,
    from: [f32; 3],
    to: [f32; 3],
    options: &PathOptions,
) -> Path<NavMesh> {
    Pathfinder::new().find(mesh, from, to, options).unwrap()
}

pub fn find(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> Path<NavMesh> {
    find_with(mesh, from, to, &PathOptions::default())
}

/// Whether there is a complete path, on which both ways to ask must agree.
#[track_caller]
pub fn joins_with(mesh: &NavMesh, from: [f32; 3], to: [f32; 3], options: &PathOptions) -> bool {
    let complete = find_with(mesh, from, to, options).status() == PathStatus::Complete;
    assert_eq!(Pathfinder::new().connected(mesh, from, to, options).unwrap(), complete);
    complete
}

#[track_caller]
pub fn joins(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> bool {
    joins_with(mesh, from, to, &PathOptions::default())
}

pub fn snap(mesh: &NavMesh, point: [f32; 3]) -> Option<[f32; 3]> {
    mesh.nearest(point, &PathOptions::default()).unwrap()
}

/// Whether the mesh has floor at a point, give or take a cell in height.
pub fn has_floor_with(mesh: &NavMesh, point: [f32; 3], options: &PathOptions) -> bool {
    mesh.nearest(point, options).unwrap().is_some_and(|found| {
        apart(found, point) < mesh.cell_size() / 128.0
            && (found[1] - point[1]).abs() <= mesh.cell_size()
    })
}

pub fn has_floor(mesh: &NavMesh, point: [f32; 3]) -> bool {
    has_floor_with(mesh, point, &PathOptions::default())
}

pub fn area_at(mesh: &NavMesh, point: [f32; 3]) -> Option<u8> {
    (0..32)
        .find(|area| has_floor_with(mesh, point, &PathOptions::default().with_area_mask(1 << area)))
}

/// The distance from above.
pub fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    distance(flat(a), flat(b)) as f32
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_at(found: [f32; 3], expected: [f32; 3], tolerance: f32) {
    let near = (0..3).all(|axis| (found[axis] - expected[axis]).abs() <= tolerance);
    assert!(near, "{found:?} is not within {tolerance} of {expected:?}");
}

/// The corners and the area of every polygon, in no order of the mesh's choosing.
pub fn shapes(mesh: &NavMesh, body: usize) -> Vec<(Vec<[u32; 3]>, u8)> {
    let bits = |corner: [f32; 3]| corner.map(f32::to_bits);
    let mut shapes: Vec<(Vec<_>, u8)> =
        mesh.polygons(body).map(|it| (it.corners().map(bits).collect(), it.area())).collect();
    shapes.iter_mut().for_each(|(corners, _)| corners.sort_unstable());
    shapes.sort_unstable();
    shapes
}

#[track_caller]
pub fn assert_same(a: &NavMesh, b: &NavMesh) {
    assert!(
        (0..a.bodies().len()).all(|body| shapes(a, body) == shapes(b, body)),
        "the polygons differ"
    );
    assert_eq!(a.state_hash(), b.state_hash());
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let Err(error) = result else { panic!("no error, where one with {words:?} is due") };
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?} lacks {words:?}");
}
