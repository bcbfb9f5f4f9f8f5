//! What the examples look like. Nothing here has to do with Droveway.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub fn camera(eye: Vec3, target: Vec3) -> impl Bundle {
    let pose = Transform::from_translation(eye).looking_at(target, Dir3::Y);
    // The default tone mapping needs a feature of Bevy that is left out here.
    (Camera3d::default(), Tonemapping::None, pose)
}

pub fn sun() -> impl Bundle {
    let light = DirectionalLight { illuminance: 3000.0, ..default() };
    (light, Transform::from_xyz(3.0, 8.0, 4.0).looking_at(Vec3::ZERO, Dir3::Y))
}

type Look = (Mesh3d, MeshMaterial3d<StandardMaterial>);

#[derive(SystemParam)]
pub struct Props<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Props<'_> {
    pub fn solid(&mut self, mesh: impl Into<Mesh>, colour: Color) -> Look {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(colour)))
    }

    pub fn block(&mut self, size: Vec3, centre: Vec3) -> (Look, Transform) {
        let shade = if centre.y > 0.0 { 0.55 } else { 0.35 };
        let look = self.solid(Cuboid::from_size(size), Color::srgb(shade, shade, shade));
        (look, Transform::from_translation(centre))
    }

    /// A capsule that is 2 high, with its origin halfway up.
    pub fn character(&mut self, colour: Color) -> Look {
        self.solid(Capsule3d::new(0.5, 1.0), colour)
    }
}
