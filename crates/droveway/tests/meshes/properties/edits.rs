//! Random obstacles and volumes on random piles.

use droveway::{MeshEdit, NavMesh, PathOptions};
use fastrand::Rng;
use proptest::prelude::*;

use super::{any_body, unshrunk};
use crate::checks::flat::flat;
use crate::checks::plan::Plan;
use crate::checks::source::random_points;
use crate::levels::{assert_same, has_floor_with};
use crate::piles::{Solid, carve, random_mesh};

/// Whether a solid has its effect on a floor at a point. `None` if it is too close to call.
fn affects(solid: &Solid, mesh: &NavMesh, body: usize, point: [f32; 3]) -> Option<bool> {
    let (body, cell) = (&mesh.bodies()[body], f64::from(mesh.cell_size()));
    let (radius, height) =
        if solid.area.is_some() { (0.0, 0.0) } else { (body.radius, body.height) };
    let aside = solid.distance(flat(point)) - f64::from(radius);
    let depth = (solid.heights[1] - point[1]).min(point[1] + height - solid.heights[0]);
    // A cylinder becomes a polygon around it, and so does each corner that the radius rounds off.
    let overshoot = cell / 2.0 + 0.11 * f64::from(radius);
    // Heights are those of a voxel or of a step beside it.
    let step = body.climb + mesh.cell_height();
    if aside > overshoot || depth < -step {
        Some(false)
    } else {
        (aside < -cell / 64.0 && depth > step).then_some(true)
    }
}

fn check_carving(
    before: &NavMesh,
    after: &NavMesh,
    solids: &[Solid],
    options: &PathOptions,
    point: [f32; 3],
) {
    let verdict = |solid| affects(solid, before, options.body, point);
    let (volumes, obstacles): (Vec<&Solid>, Vec<_>) =
        solids.iter().partition(|it| it.area.is_some());
    let has_area =
        |mesh, area: u8| has_floor_with(mesh, point, &options.clone().with_area_mask(1 << area));
    if let Some(obstacle) = obstacles.iter().find(|it| verdict(it) == Some(true)) {
        assert!(!has_floor_with(after, point, options), "{point:?} is in {obstacle:?}");
    } else if obstacles.iter().all(|it| verdict(it).is_some()) {
        assert!(has_floor_with(after, point, options), "{point:?} is lost");
        if volumes.iter().all(|it| verdict(it).is_some()) {
            let marked = volumes
                .iter()
                .filter(|it| verdict(it) == Some(true))
                .filter_map(|it| it.area)
                .max();
            let right =
                |area| marked.map_or_else(|| has_area(before, area), |marked| marked == area);
            assert!(
                (0..5).any(|area| right(area) && has_area(after, area)),
                "{point:?} is not of {marked:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(unshrunk(60))]

    #[test]
    fn solids_change_what_is_within_them_and_nothing_else(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (before, solids) = (random_mesh(random), Solid::several(random));
        let (mut after, options) = (before.clone(), any_body(random, &before));
        carve(&mut after, &solids);
        let plans = [&before, &after].map(|mesh| Plan::new(mesh, &options));
        let points = [&before, &after].map(|mesh| random_points(mesh, options.body, random, 300));
        for point in points.concat() {
            let aside = [point[0] + random.f32() - 0.5, point[1], point[2] + random.f32() - 0.5];
            let Some(point) = before.nearest(aside, &options).unwrap() else { continue };
            let margin = f64::from(before.cell_size()) / 64.0;
            let storeys = plans[0].over(flat(point), margin).len();
            prop_assert!(plans[1].over(flat(point), -margin).len() <= storeys, "polygons overlap at {point:?}");
            check_carving(&before, &after, &solids, &options, point);
        }
    }

    #[test]
    fn carving_depends_on_the_set_of_solids_and_not_their_order(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (first, mut solids) = (random_mesh(random), Solid::several(random));
        let (mut at_once, mut singly) = (first.clone(), first.clone());
        let added = carve(&mut at_once, &solids);
        random.shuffle(&mut solids);
        for solid in &solids {
            let elsewhere = Solid::random(random).volume;
            match solid.area {
                None => singly.add_obstacle(&elsewhere).and_then(|id| singly.set_obstacle(id, &solid.volume)),
                Some(area) => singly.add_area_volume(&elsewhere, area).and_then(|id| singly.set_area_volume(id, &solid.volume)),
            }.unwrap();
        }
        assert_same(&at_once, &singly);
        added.obstacles.iter().for_each(|&id| at_once.remove_obstacle(id).unwrap());
        at_once.apply(&added.area_volumes.into_iter().map(MeshEdit::remove_area_volume).collect::<Vec<_>>()).unwrap();
        assert_same(&at_once, &first);
    }
}
