//! A step on two threads, against one.

use anyhow::{Result, ensure};

use super::Options;
use super::contenders::Droveway;
use super::race::race;
use super::scene::Scene;
use super::table::{row, timed_header};
use crate::mesh::levels::Level;
use crate::timing::{pool, shown};

pub fn report(town: &Level, options: &Options) -> Result<()> {
    let title = "A step on two threads, in one town and in ten.";
    timed_header(title, &["Two threads", "One", "Speed-up", "State hash of both"], options);
    let pools = [pool(2)?, pool(1)?];
    for scene in Scene::once_and_tenfold(town, options)? {
        let agents = scene.trips.len();
        let mut crowds = [Droveway::new(&scene)?, Droveway::new(&scene)?];
        let records = race(2, options.steps(), |who, record| {
            pools[who].install(|| record.take_turn(&mut crowds[who]))
        })?;
        let hashes = crowds.map(|it| it.crowd.state_hash());
        ensure!(hashes[0] == hashes[1], "threads changed the crowd of {agents} agents");
        let [two, one] = [&records[0], &records[1]];
        let (gain, hash) = (one.over(1.0, two).to_string(), format!("`{:016x}`", hashes[0]));
        row(agents, &[shown(two.mean()), shown(one.mean()), gain, hash]);
    }
    Ok(())
}
