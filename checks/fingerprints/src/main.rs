//! Prints a line for each result: the way that it was run, its name and its hash, with tabs between.

mod host;
mod scenes;

use droveway::internal::Instructions;
use random_calls::{Cells, Dice, Floors, Sky, Subject, Town, play, seeded};

/// On the web there is one thread.
const THREADS: &[usize] = if cfg!(target_family = "wasm") { &[1] } else { &[1, 2, 7] };

type Report<'a> = &'a (dyn Fn(&str, u64) + Sync);

fn main() {
    host::show_panics();
    let sets = Instructions::available();
    for &threads in THREADS {
        run(sets[0], threads, |report| {
            scenes::all(sets[0], false, report);
            calls::<Cells>("a grid", report);
            calls::<Floors>("a mesh", report);
            calls::<Town<Cells>>("a crowd on a grid", report);
            calls::<Town<Floors>>("a crowd on a mesh", report);
            calls::<Sky>("a flock", report);
        });
    }
    // Only flocks choose their instructions as they run, and only x86-64 gives them a choice.
    for &set in sets[1..].iter().filter(|_| cfg!(target_arch = "x86_64")) {
        for &threads in THREADS {
            run(set, threads, |report| scenes::all(set, true, report));
        }
    }
}

fn run(instructions: Instructions, threads: usize, work: impl FnOnce(Report) + Send) {
    let way = format!("{} × {threads}", instructions.name);
    let report = |name: &str, hash: u64| host::print(&format!("{way}\t{name}\t{hash:016x}\n"));
    if cfg!(target_family = "wasm") {
        return work(&report);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("threads can be started").install(|| work(&report));
}

/// These reach the corners of the library that no scene does.
fn calls<T: Subject>(name: &str, report: Report) {
    for seed in 0..12 {
        let bytes = seeded(seed, 2048);
        let dice = if seed % 2 == 0 { Dice::tame(&bytes) } else { Dice::wild(&bytes) };
        report(&format!("random calls to {name}, seed {seed}"), play::<T>(dice).unwrap_or(0));
    }
}
