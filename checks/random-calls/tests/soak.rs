//! An hour of simulated time, with random orders, edits, additions and removals. The allocator counts every
//! thread, so this test runs without the test harness.

use std::alloc::System;
use std::collections::BTreeMap;

use droveway::AgentState::{Crossing, OffSurface, Paused};
use droveway::{Agent, AgentId};
use random_calls::{Cells, Dice, Floors, Map, Sky, Subject, Town, seeded};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Steps a second, and in the hour.
const RATE: u32 = 30;
const STEPS: u32 = 3600 * RATE;
const DT: f32 = 1.0 / RATE as f32;
const STEPS_A_CALL: u32 = 10;
/// Before the hour come so many steps with a call each. They fill the caches, which have fixed bounds.
const WARM_UP: u32 = 40_000;

/// No obstacle here takes an agent longer to step out of.
const MOST_STEPS_BURIED: u32 = 20 * RATE;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let seed = std::env::var("RANDOM_CALLS_SEED").map_or(0, |it| it.parse().unwrap());
    crowd::<Cells>("a crowd on a grid", seed);
    crowd::<Floors>("a crowd on a mesh", seed);
    soak("a flock", seed, |sky: &mut Sky, dice| {
        dice.map(|dice| sky.meddle(dice));
        sky.step(DT).unwrap();
        sky.flock.len()
    });
}

fn heap() -> usize {
    HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated
}

/// `step` gets dice when it is to make a call first, and returns the number of those that it moved.
fn soak<T: Subject>(
    name: &str,
    seed: u64,
    mut step: impl FnMut(&mut T, Option<&mut Dice>) -> usize,
) {
    let bytes = seeded(seed, (WARM_UP + STEPS / STEPS_A_CALL) as usize * 256);
    let (dice, before) = (&mut Dice::tame(&bytes), heap());
    let mut subject = (0..9).find_map(|_| T::begin(dice)).unwrap();
    (0..WARM_UP).for_each(|_| _ = step(&mut subject, Some(dice)));
    let (mut peaks, mut moved) = ([0; 6], 0);
    for number in 0..STEPS {
        moved += step(&mut subject, (number % STEPS_A_CALL == 0).then_some(dice));
        let peak = &mut peaks[(number * 6 / STEPS) as usize];
        *peak = (heap() - before).max(*peak);
    }
    let count = moved / STEPS as usize;
    println!("{name}: {count} on average; the heap's peak in each 10 minutes: {peaks:?}");
    assert!(!dice.is_spent() && count >= 15, "little happened");
    // The peaks go up and down with what is on the map. A leak would lift all of the later ones.
    let (early, late) = (peaks[..3].iter().max().unwrap(), peaks[3..].iter().min().unwrap());
    assert!(*late <= early + early / 32, "the heap grows");
}

/// Only an edit or the game may take an agent off the surface, and then it steps back on.
fn crowd<M: Map>(name: &str, seed: u64) {
    // For each that is stepping out, which may take it over a scrap of floor: its steps off, and then on.
    let (mut events, mut buried) = (Vec::new(), BTreeMap::<AgentId, [u32; 2]>::new());
    let is_off = |map: &M, it: &Agent<M::Surface>| {
        !matches!(it.state(), Crossing | OffSurface) && !map.holds(it.position(), it.settings())
    };
    soak(name, seed, |town: &mut Town<M>, dice| {
        if let Some(dice) = dice {
            _ = town.meddle(dice);
        }
        for (id, it) in town.crowd.agents() {
            if matches!(it.state(), Crossing | OffSurface) || is_off(&town.map, it) {
                buried.entry(id).or_default()[1] = 0;
            }
        }
        town.step(DT, &mut events).unwrap();
        for (id, it) in town.crowd.agents() {
            let is_off = is_off(&town.map, it);
            assert!(!is_off || buried.contains_key(&id), "a step took it off the surface: {it:?}");
            if let Some(steps) = buried.get_mut(&id).filter(|_| it.state() != Paused) {
                steps[usize::from(!is_off)] += 1;
                assert!(steps[0] < MOST_STEPS_BURIED, "it stays off the surface: {it:?}");
            }
        }
        buried.retain(|&id, [_, on]| *on < RATE && town.crowd.agent(id).is_ok());
        town.crowd.agents().count()
    });
}
