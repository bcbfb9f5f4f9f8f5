//! One step agrees with the CPU's.

use droveway::{Beacon, Flock, FlockBounds, FlockPlane, FlockSettings, Volume};
use droveway_gpu::GpuFlock;

use crate::sky::*;

#[test]
#[ignore = "needs an adapter"]
fn both_presets_agree_at_counts_that_fill_no_workgroup() {
    for count in [0, 1, 2, 3, 63, 127, 128, 129, 1000, 4097, 30_011] {
        for preset in presets() {
            let side = 3.0 * (count as f32 / 7.0 + 1.0).cbrt();
            check(&penned(&preset, count, side), 3);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn every_kind_of_bounds_agrees_in_space_and_in_each_plane() {
    let bounds = [
        None,
        Some(FlockBounds::sphere([1.0, 2.0, 3.0], 12.0)),
        Some(FlockBounds::cuboid([1.0, 2.0, 3.0], [30.0, 8.0, 17.0])),
        Some(FlockBounds::wrapping([1.0, 2.0, 3.0], [30.0, 11.0, 17.0])),
    ];
    for plane in [None, Some(FlockPlane::Xy), Some(FlockPlane::Xz), Some(FlockPlane::Yz)] {
        for (bounds, preset) in bounds.iter().flat_map(|it| presets().map(|preset| (it, preset))) {
            let settings =
                preset.with_bounds(bounds.clone()).with_plane(plane).with_plane_offset(1.5);
            let mut flock = cube(&settings, 700, 14.0);
            (0..90).for_each(|_| flock.step(DT).unwrap());
            check(&flock, 10);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_neighbour_across_the_border_of_a_small_world_counts_once() {
    for side in [2.0, 4.0, 6.5, 7.0, 9.1, 10.0, 12.5] {
        let world = Some(FlockBounds::wrapping(ORIGIN, [side; 3]));
        check(&cube(&FlockSettings::birds().with_bounds(world), side as usize * 12, side), 10);
    }
}

#[test]
#[ignore = "needs an adapter"]
fn each_setting_has_its_effect() {
    let changes: [fn(FlockSettings) -> FlockSettings; 16] = [
        |it| it.with_seed(9).with_wander(3.0),
        |it| it.with_scale(2.0),
        |it| it.with_radius(5.0),
        |it| it.with_radius(0.7),
        |it| it.with_view_angle(100.0),
        |it| it.with_view_angle(360.0),
        |it| it.with_separation(0.3).with_separation_radius(2.5),
        |it| it.with_alignment(0.4),
        |it| it.with_cohesion(3.0),
        |it| it.with_speed(3.0).with_cruise(4.0),
        |it| it.with_speed(4.0).with_min_speed(3.99).with_max_speed(4.01),
        |it| it.with_force_limit(2.0),
        |it| it.with_turn_speed(90.0),
        |it| it.with_pitch_limit(20.0),
        |it| it.with_banking(3.0),
        |it| it.with_wall(4.0).with_wall_margin(2.0),
    ];
    for (change, preset) in changes.iter().flat_map(|it| presets().map(|preset| (it, preset))) {
        check(&penned(&change(preset), 1000, 18.0), 5);
    }
}

#[test]
#[ignore = "needs an adapter"]
fn settings_change_between_steps_as_on_the_cpu() {
    let birds = FlockSettings::birds();
    let mut flock = GpuFlock::new(&GPU, &cube(&birds, 1000, 20.0)).unwrap();
    for settings in [
        birds.clone().with_radius(6.0),
        birds.clone().with_bounds(FlockBounds::sphere([3.0; 3], 12.0)),
        FlockSettings::classic().with_bounds(FlockBounds::wrapping(ORIGIN, [11.0; 3])),
        birds.clone().with_min_speed(1.0).with_speed(2.0).with_max_speed(3.0),
        birds.clone().with_pitch_limit(10.0),
        birds.clone().with_plane(FlockPlane::Xz).with_plane_offset(-2.0),
        birds.clone().with_bounds(FlockBounds::cuboid(ORIGIN, [9.0; 3])),
    ] {
        let mut twin = flock.to_flock().unwrap();
        flock.set_settings(&settings).unwrap();
        twin.set_settings(&settings).unwrap();
        assert!(misfits(&flock.to_flock().unwrap(), &twin) <= 1, "{settings:?}");
        assert!(follow(&mut flock, 5, DT) <= 1, "{settings:?}");
    }
}

#[test]
#[ignore = "needs an adapter"]
fn targets_and_predators_agree_across_a_border_too() {
    for bounds in [None, Some(FlockBounds::wrapping(ORIGIN, [24.0; 3]))] {
        for preset in presets() {
            let mut flock = cube(&preset.with_bounds(bounds.clone()).with_scale(1.5), 1000, 24.0);
            flock.add_beacon(&Beacon::target([5.0, 0.0, 9.0])).unwrap();
            let hawk = Beacon::predator([-11.0, 2.0, 0.0]).with_velocity([30.0, 0.0, 0.0]);
            flock.add_beacon(&hawk).unwrap();
            check(&flock, 10);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn flocks_of_any_shape_size_and_place_find_their_neighbours() {
    for (scale, centre, size, count) in [
        (1.0, ORIGIN, [3000.0, 2.0, 2.0], 4000),
        (1.0, ORIGIN, [2.0, 2.0, 30_000.0], 8000),
        (1.0, ORIGIN, [5.0; 3], 1500),
        (1.0, [1e6, -3e6, 524_288.0], [20.0; 3], 1500),
        (1.0, [-1e9 + 500.0, 0.0, 0.0], [400.0, 9.0, 9.0], 1000),
        (0.001, [2.0, 0.0, 0.0], [0.02; 3], 1500),
        (1000.0, ORIGIN, [2e4; 3], 1500),
    ] {
        let mut flock = Flock::new(&FlockSettings::birds().with_scale(scale)).unwrap();
        flock.spawn(count, &Volume::cuboid(centre, size, 0.0)).unwrap();
        // Too few to be in the sample, and so in cells that others have too.
        flock.spawn(4, &Volume::sphere([9e5, 9e5, -9e5], 2.0)).unwrap();
        check(&flock, 3);
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_neighbour_exactly_at_the_radius_counts_and_one_just_beyond_does_not() {
    let settings = FlockSettings::birds().with_view_angle(360.0);
    let mut flock = Flock::new(&settings).unwrap();
    let offsets =
        [[3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0], [1.0, 2.0, 2.0], [-2.0, 2.0, -1.0]];
    for pair in 0..4000_u16 {
        // Each pair lies another way across the cells and the marks, at coordinates that floats hold exactly.
        let at = Vec3::from([pair % 16, pair / 16 % 16, pair / 256].map(f32::from)) * 12.0;
        let at = at + Vec3::from([7, 11, 13].map(|it| f32::from(pair * it % 256) / 128.0));
        let stretch = if pair % 2 == 0 { 1.0 } else { 1.0001 };
        flock.add(at, [4.0, 0.0, 0.0]).unwrap();
        flock
            .add(at + Vec3::from(offsets[usize::from(pair % 5)]) * stretch, [0.0, 4.0, 0.0])
            .unwrap();
    }
    assert_eq!(follow(&mut GpuFlock::new(&GPU, &flock).unwrap(), 1, DT), 0);
}

#[test]
#[ignore = "needs an adapter"]
fn a_flock_in_a_far_larger_world_that_wraps_agrees_on_its_border_and_far_from_the_origin() {
    for (centre, side) in
        [(0.0, 70.0), (0.0, 1000.0), (0.0, 10_000.0), (9000.0, 40.0), (-5e4, 300.0)]
    {
        let world = Some(FlockBounds::wrapping([centre; 3], [side; 3]));
        for offset in [0.0, side / 2.0] {
            let mut flock = Flock::new(&FlockSettings::birds().with_bounds(world.clone())).unwrap();
            flock
                .spawn(2000, &Volume::sphere([centre + offset, centre, centre - offset], 12.0))
                .unwrap();
            check(&flock, 3);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_table_of_more_blocks_than_a_workgroup_has_lanes_agrees() {
    check(&penned(&FlockSettings::birds(), 300_007, 200.0), 1);
}
