//! `engines` prints the hashes of the game. `engines bench STEPS` times a large crowd on one thread,
//! as the benchmark in C# does.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use droveway::{AgentSettings, AgentState, Crowd, CrowdSettings, Grid, Order, Shape};
use engines::DT;

/// The agents stand in a square with so many along each side.
const SIDE: u16 = 100;
const WARM_UP_STEPS: u32 = 120;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [] => engines::play()?.iter().for_each(|(name, hash)| println!("{name} {hash:016x}")),
        [command, steps] if command == "bench" => {
            let steps = steps.parse()?;
            let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            let (milliseconds, hash) = one_thread.install(|| bench(steps))?;
            println!("{milliseconds:.4} {hash:016x}");
        }
        _ => return Err("usage: engines [bench STEPS]".into()),
    }
    Ok(())
}

/// The mean milliseconds that a step and a reading of all poses take, and the crowd's last hash.
fn bench(steps: u32) -> Result<(f64, u64), droveway::Error> {
    let mut grid = Grid::covering([0.0, 0.0], [400.0, 400.0], 1.0)?;
    for y in [50.0, 150.0, 250.0] {
        grid.add_obstacle(&Shape::circle([320.0, y], 8.0))?;
    }
    let mut crowd = Crowd::new(&CrowdSettings::default());
    for index in 0..SIDE * SIDE {
        let [x, y] = [index % SIDE, index / SIDE].map(|it| f32::from(3 * it + 2));
        let agent = crowd.add(&grid, [x, y], &AgentSettings::default())?;
        crowd.order(agent, Order::go_to([x + 90.0, y + f32::from(index % 7 * 10)]))?;
    }

    let (mut events, mut poses) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP_STEPS {
        crowd.step(&grid, DT, &mut events)?;
    }
    let start = Instant::now();
    for _ in 0..steps {
        crowd.step(&grid, DT, &mut events)?;
        poses.clear();
        poses.extend(
            crowd
                .agents()
                .map(|(id, it)| (id, it.position(), it.velocity(), it.facing(), it.state())),
        );
        black_box(&poses);
    }
    let milliseconds = start.elapsed().as_secs_f64() * 1e3 / f64::from(steps.max(1));

    let walking = poses.iter().filter(|pose| pose.4 == AgentState::Moving).count();
    if walking < poses.len() {
        eprintln!("only {walking} of {} agents were walking at the end", poses.len());
    }
    Ok((milliseconds, crowd.state_hash()))
}
