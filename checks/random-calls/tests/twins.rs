//! Whatever is called, and in whatever order, a twin that is saved, copied and rewound keeps in step.

use random_calls::{Cells, Dice, Floors, Sky, Subject, Town, play, seeded};

/// To look further, set `RANDOM_CALLS_SEEDS` to a range such as `1000..9000`.
fn check<T: Subject>(cases: u64) {
    let asked = std::env::var("RANDOM_CALLS_SEEDS").ok().map(|range| {
        let (first, past) = range.split_once("..").unwrap();
        first.parse().unwrap()..past.parse().unwrap()
    });
    let (seeds, mut hashes) = (asked.unwrap_or(0..cases), Vec::new());
    for seed in seeds.clone() {
        let bytes = seeded(seed, 4096);
        let dice = if seed % 2 == 0 { Dice::tame(&bytes) } else { Dice::wild(&bytes) };
        let outcome = std::panic::catch_unwind(|| play::<T>(dice));
        hashes.extend(outcome.unwrap_or_else(|_| panic!("with the seed {seed}")));
    }
    hashes.dedup();
    assert!(hashes.len() * 4 > seeds.count() * 3, "few were played");
}

#[test]
fn a_grid() {
    check::<Cells>(100);
}

#[test]
fn a_mesh() {
    check::<Floors>(60);
}

#[test]
fn a_crowd_on_a_grid() {
    check::<Town<Cells>>(60);
}

#[test]
fn a_crowd_on_a_mesh() {
    check::<Town<Floors>>(60);
}

#[test]
fn a_flock() {
    check::<Sky>(100);
}
