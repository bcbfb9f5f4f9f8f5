//! The library's drawings as gizmos.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::{Isometry3d, Quat, Vec2, Vec3};
use bevy_reflect::Reflect;
use droveway::draw::{Drawing, Tag};

use crate::pose::{Axes, Frames};
use crate::{Flock, NavGrid, NavSurface};

/// Draws maps, agents with their routes, and the surroundings of flocks. Add it after Bevy's
/// `DefaultPlugins`. It needs the feature `gizmos`.
///
/// A grid is drawn at the depth or the height of its entity's `Transform`, if that has one.
#[derive(Debug, Default)]
pub struct DrovewayGizmoPlugin;

/// The gizmo group of [`DrovewayGizmoPlugin`], which is changed through Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct DrovewayGizmos {
    /// Whether to draw cells and polygons, with their obstacles, areas and links. On by default.
    pub maps: bool,
    /// Whether to draw agents, their routes, and obstacles that are not cut out. On by default.
    pub agents: bool,
    /// Whether to draw the bounds, colliders and beacons of flocks. On by default.
    pub flocks: bool,
    /// The index of the body whose polygons are drawn. The default is 0.
    pub body: usize,
}

impl Default for DrovewayGizmos {
    fn default() -> Self {
        Self { maps: true, agents: true, flocks: true, body: 0 }
    }
}

impl Plugin for DrovewayGizmoPlugin {
    fn build(&self, app: &mut App) {
        // The lines lie on the floor, and would flicker through it.
        let config = GizmoConfig { depth_bias: -0.01, ..GizmoConfig::default() };
        app.insert_gizmo_config(DrovewayGizmos::default(), config).add_systems(PostUpdate, draw);
    }
}

/// The maps' drawings, which are costly and seldom change.
#[derive(Default)]
struct Atlas {
    drawings: EntityHashMap<Drawing>,
    body: usize,
}

impl Atlas {
    fn get(&mut self, map: Entity, is_changed: bool, draw: impl FnOnce(&mut Drawing)) -> &Drawing {
        if is_changed {
            self.drawings.remove(&map);
        }
        self.drawings.entry(map).or_insert_with(|| {
            let mut drawing = Drawing::new();
            draw(&mut drawing);
            drawing
        })
    }
}

fn draw(
    mut gizmos: Gizmos<DrovewayGizmos>,
    grids: Query<(Entity, Ref<NavGrid>)>,
    surfaces: Query<(Entity, Ref<NavSurface>)>,
    flocks: Query<&Flock>,
    frames: Frames,
    mut atlas: Local<Atlas>,
    mut scratch: Local<Drawing>,
) {
    let DrovewayGizmos { maps, agents, flocks: draws_flocks, body } = *gizmos.config_ext;
    let is_valid =
        gizmos.config.enabled && maps && std::mem::replace(&mut atlas.body, body) == body;
    atlas.drawings.retain(|&map, _| is_valid && (grids.contains(map) || surfaces.contains(map)));
    if !gizmos.config.enabled {
        return;
    }
    let mut show_once = |gizmos: &mut Gizmos<DrovewayGizmos>, view, draw: &dyn Fn(&mut Drawing)| {
        scratch.clear();
        draw(&mut scratch);
        show(gizmos, &scratch, view);
    };

    for (entity, grid) in &grids {
        let origin = frames.of(entity).map_or(Vec3::ZERO, |it| it.affine.translation.into());
        let view = View { axes: grid.axes, offset: origin * grid.axes.up() };
        if maps {
            show(&mut gizmos, atlas.get(entity, grid.is_changed(), |it| grid.draw(it)), view);
        }
        if agents {
            show_once(&mut gizmos, view, &|it| grid.crowd().draw(it));
        }
    }
    let view = View { axes: Axes::All, offset: Vec3::ZERO };
    for (entity, surface) in &surfaces {
        if let Some(mesh) = surface.mesh().filter(|_| maps) {
            show(
                &mut gizmos,
                atlas.get(entity, surface.is_changed(), |it| mesh.draw(body, it)),
                view,
            );
        }
        if agents {
            show_once(&mut gizmos, view, &|it| surface.crowd().draw(it));
        }
    }
    for flock in flocks.iter().filter(|_| draws_flocks) {
        show_once(&mut gizmos, view, &|it| flock.draw_surroundings(it));
    }
}

/// How a drawing lies in the world.
#[derive(Clone, Copy)]
struct View {
    axes: Axes,
    offset: Vec3,
}

fn show(gizmos: &mut Gizmos<DrovewayGizmos>, drawing: &Drawing, View { axes, offset }: View) {
    /// The radius of a point that has none, in world units.
    const MARKER: f32 = 0.15;
    let place = |[x, y, z]: [f32; 3]| match axes {
        Axes::All => Vec3::new(x, y, z),
        _ => axes.lift(Vec2::new(x, y)) + offset,
    };
    let colour = |tag: Tag| {
        let [red, green, blue, alpha] = tag.colour();
        Color::srgba_u8(red, green, blue, alpha)
    };

    // Gizmos have no fills. Plain floor is shown well enough by the lines around it.
    let is_plain = |tag| matches!(tag, Tag::Floor | Tag::Walkable { area: 0, .. });
    for triangle in drawing.triangles().iter().filter(|it| !is_plain(it.tag)) {
        let [a, b, c] = triangle.corners.map(place);
        gizmos.linestrip([a, b, c, a], colour(triangle.tag));
    }
    for line in drawing.lines() {
        gizmos.line(place(line.ends[0]), place(line.ends[1]), colour(line.tag));
    }
    let level = Quat::from_rotation_arc(Vec3::Z, axes.up());
    for point in drawing.points() {
        let (at, radius) =
            (place(point.at), if point.radius > 0.0 { point.radius } else { MARKER });
        if matches!(point.tag, Tag::Target | Tag::Predator) {
            gizmos.sphere(at, radius, colour(point.tag));
        } else {
            gizmos.circle(Isometry3d::new(at, level), radius, colour(point.tag));
        }
    }
}
