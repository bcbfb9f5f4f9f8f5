//! What a crowd holds on the heap, and whether its warm steps allocate.

use anyhow::Result;

use super::contenders::{Contender, Droveway};
use super::scene::Scene;
use super::table::{header, row};
use super::{DT, Options};
use crate::heap::{allocations, counted};
use crate::mesh::levels::Level;

pub fn report(town: &Level, options: &Options) -> Result<()> {
    let cold = options.steps() / 4;
    let warm = options.steps() - cold;
    let title = format!(
        "All that a crowd holds after {} s on one thread, routes and scratch included. \
        Steps count as warm after {:.2} s.",
        options.seconds,
        cold as f32 * DT
    );
    header(
        &title,
        &["Bytes an agent", "At the peak", "Warm steps", "That allocate", "Allocations"],
    );
    for agents in options.agents.iter().map(|it| it.get()) {
        let scene = Scene::town(town, agents, &mut [], options)?;
        let (mut allocating, mut total) = (0, 0);
        let (crowd, heap) = counted(|| -> Result<_> {
            let mut crowd = Droveway::new(&scene)?;
            (0..cold).try_for_each(|_| crowd.step())?;
            for _ in 0..warm {
                let before = allocations();
                crowd.step()?;
                allocating += usize::from(allocations() > before);
                total += allocations() - before;
            }
            Ok(crowd)
        });
        crowd?;
        let cells = [heap.kept / agents, heap.peak / agents, warm, allocating, total];
        row(agents, &cells.map(|it| it.to_string()));
    }
    Ok(())
}
