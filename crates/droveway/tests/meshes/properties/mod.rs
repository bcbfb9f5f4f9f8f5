//! Seeded random piles, edits and queries, against the slow checks.
//!
//! `PROPTEST_RNG_SEED` and `PROPTEST_CASES` explore further than the defaults here.

mod baking;
mod edits;
mod nearby;
mod paths;

use droveway::{NavMesh, PathOptions};
use fastrand::Rng;
use proptest::prelude::ProptestConfig;

use crate::piles::{Solid, carve, random_mesh};
use crate::seeded::seeded;

/// A smaller seed is no simpler a case.
fn unshrunk(cases: u32) -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 0, ..seeded(cases) }
}

fn any_body(random: &mut Rng, mesh: &NavMesh) -> PathOptions {
    PathOptions::default().with_body(random.usize(..mesh.bodies().len()))
}

/// A mesh that is carved as often as not, and options that mask an area as often as not.
fn random_case(random: &mut Rng) -> (NavMesh, PathOptions) {
    let mut mesh = random_mesh(random);
    if random.bool() {
        carve(&mut mesh, &Solid::several(random));
    }
    let mask = if random.bool() { u32::MAX } else { random.u32(..) | 1 };
    let options = any_body(random, &mesh).with_area_mask(mask);
    (mesh, options)
}
