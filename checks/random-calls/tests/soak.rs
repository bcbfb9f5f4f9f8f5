//! An hour of simulated time, with random orders, edits, additions and removals. The allocator counts every
//! thread, so this test runs without the test harness.

use std::alloc::System;
use std::collections::BTreeMap;

use droveway::{Agent, AgentId, AgentState};
use random_calls::{Cells, Dice, Floors, Map, Sky, Subject, Town, seeded};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Steps a second, and in the hour.
const RATE: u32 = 30;
const STEPS: u32 = 3600 * RATE;
const DT: f32 = 1.0 / RATE as f32;
const STEPS_A_CALL: u32 = 10;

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
fn soak<T: Subject>(name: &str, seed: u64, mut step: impl FnMut(&mut T, Option<&mut Dice>) -> usize) {
    let bytes = seeded(seed, (STEPS / STEPS_A_CALL) as usize * 256);
    let (dice, before) = (&mut Dice::tame(&bytes), heap());
    let mut subject = (0..9).find_map(|_| T::begin(dice)).unwrap();
    let (mut peaks, mut moved) = ([0; 6], 0);
    for number in 0..STEPS {
        moved += step(&mut subject, (number % STEPS_A_CALL == 0).then_some(dice));
        let peak = &mut peaks[(number * 6 / STEPS) as usize];
        *peak = (heap() - before).max(*peak);
    }
    println!("{name}: {} on average; the heap's peak in each 10 minutes: {peaks:?}", moved / STEPS as usize);
    assert!(!dice.is_spent() && moved > 20 * STEPS as usize, "little happened");
}

fn crowd<M: Map>(name: &str, seed: u64) {
    let mut events = Vec::new();
    let mut off: BTreeMap<AgentId, u32> = BTreeMap::new();
    let (mut longest, mut offs, mut all, mut moving) = (0, 0u64, 0u64, 0u64);
    soak(name, seed, |town: &mut Town<M>, dice| {
        dice.map(|dice| town.meddle(dice));
        let is_held = |map: &M, it: &Agent<M::Surface>| map.holds(it.position(), it.settings(), it.radius());
        let is_away = |it: &Agent<M::Surface>| it.link().is_some() || it.state() == AgentState::OffSurface;
        let held: Vec<_> = town.crowd.agents().map(|(_, it)| !is_away(it) && is_held(&town.map, it)).collect();
        town.step(DT, &mut events).unwrap();
        for ((id, it), was_held) in town.crowd.agents().zip(held) {
            let is_fine = is_away(it) || is_held(&town.map, it);
            all += 1; moving += u64::from(it.is_running());
            if is_fine { off.remove(&id); } else {
                offs += 1;
                let count = off.entry(id).or_default();
                *count += 1;
                longest = longest.max(*count);
                if was_held { println!("LEFT {id:?} {:?} {:?} r {} mask {:x}", it.position(), it.state(), it.radius(), it.settings().area_mask); }
                if *count == 600 { println!("LONG {id:?} {:?} {:?} r {} mask {:x}", it.position(), it.state(), it.radius(), it.settings().area_mask); }
            }
        }
        town.crowd.agents().count()
    });
    println!("longest {longest} offs {offs} of {all}, moving {moving}");
}
