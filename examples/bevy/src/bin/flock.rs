//! Birds wheel round a tower, and flee from a hawk.

use bevy::prelude::*;
use droveway_bevy::droveway::{FlockBounds, FlockSettings, Volume};
use droveway_bevy::{DrovewayPlugin, DrovewaySystems, Flock, FlockBeacon, FlockCollider};
use droveway_bevy_examples::{Props, camera, sun};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DrovewayPlugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, fly_hawk.before(DrovewaySystems))
        .run();
}

fn setup(mut commands: Commands, mut props: Props) -> Result {
    commands.spawn(camera(vec3(0.0, 24.0, 52.0), vec3(0.0, 9.0, 0.0)));
    commands.spawn(sun());
    commands.spawn(props.block(vec3(50.0, 1.0, 40.0), vec3(0.0, -0.5, 0.0)));

    let sky = FlockBounds::cuboid([0.0, 13.0, 0.0], [50.0, 22.0, 40.0]);
    let flock = Flock::new(&FlockSettings::birds().with_bounds(sky))?;
    // The cone's tip is turned to −Z, which is a boid's front.
    let dart = Mesh::from(Cone::new(0.18, 0.8).mesh().resolution(4));
    let dart = dart.rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_Z));
    let bird = props.solid(dart, Color::WHITE);
    commands.spawn(flock.with_boids(800, &Volume::sphere([0.0, 13.0, 0.0], 10.0), bird)?);

    let tower = vec3(4.0, 18.0, 4.0);
    commands.spawn((FlockCollider::cuboid(tower), props.block(tower, vec3(6.0, 9.0, 0.0))));
    let hawk = props.solid(Sphere::new(0.7), Color::srgb(0.8, 0.15, 0.15));
    commands.spawn((FlockBeacon::predator(), hawk));
    Ok(())
}

fn fly_hawk(mut hawk: Single<&mut Transform, With<FlockBeacon>>, time: Res<Time>) {
    let (sin, cos) = (time.elapsed_secs() / 2.0).sin_cos();
    hawk.translation = vec3(15.0 * cos, 13.0, 11.0 * sin);
}
