//! The lines that the gizmo plugin hands to the renderer.

use std::any::TypeId;

use bevy_gizmos::GizmoHandles;
use bevy_gizmos::prelude::*;

use crate::prelude::*;

fn game() -> Game {
    Game::with(|app| {
        app.init_asset::<GizmoAsset>().add_plugins(DrovewayGizmoPlugin);
    })
}

fn drawn(game: &mut Game) -> Vec<Vec3> {
    game.steps(1);
    let world = game.app.world();
    let handle = &world.resource::<GizmoHandles>().handles()[&TypeId::of::<DrovewayGizmos>()];
    let asset = handle.as_ref().and_then(|it| world.resource::<Assets<GizmoAsset>>().get(it));
    let lines = asset.into_iter().map(GizmoAsset::buffer);
    let points = lines.flat_map(|it| it.list_positions.iter().chain(&it.strip_positions));
    points.copied().filter(|it| it.is_finite()).collect()
}

#[test]
fn a_ground_grid_is_drawn_at_its_height_and_again_when_it_changes() {
    let mut game = game();
    game.spawn((NavGrid::xz(open_grid()), at(7.0, 2.0, 7.0)));
    let open = drawn(&mut game);
    assert!(open.contains(&vec3(19.0, 2.0, -20.0)) && open.iter().all(|it| it.y == 2.0));

    let rock = game.spawn(NavObstacle::new(Sphere::new(2.0)));
    assert!(drawn(&mut game).len() > open.len());
    game.entity(rock).despawn();
    assert_eq!(drawn(&mut game), open);
}

#[test]
fn each_part_can_be_switched_off() {
    let mut game = game();
    game.floor();
    let map = game.spawn(NavSurface::default());
    game.spawn(NavAgent::default().going_to(Vec3::X * 5.0));
    game.spawn(Flock::new(&FlockSettings::birds()).unwrap());
    game.spawn(FlockBeacon::predator());
    game.bake(map);

    let switches: [fn(&mut DrovewayGizmos); 3] =
        [|it| it.maps = false, |it| it.agents = false, |it| it.flocks = false];
    let mut count = drawn(&mut game).len();
    for switch in switches {
        switch(game.app.world_mut().resource_mut::<GizmoConfigStore>().config_mut().1);
        let fewer = drawn(&mut game).len();
        assert!(fewer < count);
        count = fewer;
    }
    assert_eq!(count, 0);
}
