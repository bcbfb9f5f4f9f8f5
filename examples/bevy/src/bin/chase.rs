//! A guard walks its round, and chases the player who comes near. The arrow keys move the player.

use bevy::prelude::*;
use droveway_bevy::droveway::{AgentSettings, PatrolMode};
use droveway_bevy::{
    AgentEvent, Chase, DrovewayGizmoPlugin, DrovewayPlugin, NavAgent, NavObstacle, NavSurface,
    Patrol,
};
use droveway_bevy_examples::{Props, camera, sun};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DrovewayPlugin, DrovewayGizmoPlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, (steer_player, narrate))
        .run();
}

#[derive(Component)]
struct Player;

fn setup(mut commands: Commands, mut props: Props) {
    commands.spawn(camera(vec3(0.0, 21.0, 24.0), vec3(0.0, -2.0, 0.0)));
    commands.spawn(sun());

    commands.spawn(props.block(vec3(28.0, 1.0, 20.0), vec3(0.0, -0.5, 0.0)));
    commands.spawn(props.block(vec3(7.0, 2.0, 6.0), vec3(5.0, 1.0, -1.0)));
    let barrel = Cylinder::new(1.0, 2.0);
    let wood = props.solid(barrel, Color::srgb(0.5, 0.3, 0.15));
    commands.spawn((NavObstacle::new(barrel), wood, Transform::from_xyz(-5.0, 1.0, 0.0)));
    commands.spawn(NavSurface::default());

    let player = commands.spawn((
        Player,
        NavAgent::new(AgentSettings::click_to_move().with_speed(6.0)).with_base_offset(1.0),
        props.character(Color::srgb(0.95, 0.6, 0.1)),
        Transform::from_xyz(-11.0, 1.0, 5.0),
    ));
    let player = player.id();

    let round = [(0.0, 5.0), (11.0, 5.0), (11.0, -7.0), (0.0, -7.0)].map(|(x, z)| vec3(x, 0.0, z));
    commands.spawn((
        NavAgent::default().with_base_offset(1.0),
        Patrol::new(round).with_mode(PatrolMode::Loop),
        Chase::new(player).within(6.0, 10.0),
        props.character(Color::srgb(0.8, 0.15, 0.15)),
        Transform::from_xyz(0.0, 1.0, -7.0),
    ));
}

fn steer_player(keys: Res<ButtonInput<KeyCode>>, mut player: Single<&mut NavAgent, With<Player>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let z = axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
    let speed = player.settings.speed;
    player.drive(vec3(x, 0.0, z) * speed);
}

fn narrate(mut events: MessageReader<AgentEvent>) {
    for event in events.read() {
        info!("{}: {:?}", event.agent, event.kind);
    }
}
