//! Click on any floor, and the player walks there.

use bevy::prelude::*;
use droveway_bevy::droveway::AgentSettings;
use droveway_bevy::{DrovewayGizmoPlugin, DrovewayPlugin, NavAgent, NavLink, NavSurface};
use droveway_bevy_examples::{Props, camera, sun};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, MeshPickingPlugin, DrovewayPlugin, DrovewayGizmoPlugin))
        .add_systems(Startup, setup)
        .add_observer(send_player)
        .run();
}

#[derive(Component)]
struct Player;

fn setup(mut commands: Commands, mut props: Props) {
    commands.spawn(camera(vec3(0.0, 21.0, 24.0), vec3(0.0, -2.0, 0.0)));
    commands.spawn(sun());

    commands.spawn(props.block(vec3(28.0, 1.0, 20.0), vec3(0.0, -0.5, 0.0)));
    commands.spawn(props.block(vec3(1.0, 2.0, 11.0), vec3(-4.0, 1.0, 2.0)));
    commands.spawn(props.block(vec3(8.0, 3.0, 7.0), vec3(8.0, 1.5, -4.0)));
    commands.spawn(NavLink::new(vec3(8.0, 0.0, 1.0), vec3(8.0, 3.0, -1.5)));
    commands.spawn(NavSurface::default());

    commands.spawn((
        Player,
        NavAgent::new(AgentSettings::click_to_move()).with_base_offset(1.0),
        props.character(Color::srgb(0.95, 0.6, 0.1)),
        Transform::from_xyz(-10.0, 1.0, 4.0),
    ));
}

fn send_player(click: On<Pointer<Click>>, mut player: Single<&mut NavAgent, With<Player>>) {
    if let Some(point) = click.hit.position {
        player.go_to(point);
    }
}
