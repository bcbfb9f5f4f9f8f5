//! The cost of an agent in a crowd ten times as large, at equal density.

use anyhow::Result;

use super::Options;
use super::contenders::Droveway;
use super::race::race;
use super::scene::{Scene, mean_trip};
use super::table::{row, timed_header};
use crate::mesh::levels::Level;
use crate::timing::shown;

pub fn report(town: &Level, options: &Options) -> Result<()> {
    let title = "One town, and ten side by side with ten times the planning budget, on one thread.";
    let columns = ["Mean step", "Worst step", "Walking", "Mean trip", "An agent", "Ratio"];
    timed_header(title, &columns, options);
    let scenes = Scene::once_and_tenfold(town, options)?;
    let mut crowds = [Droveway::new(&scenes[0])?, Droveway::new(&scenes[1])?];
    let records = race(2, options.steps(), |who, record| record.take_turn(&mut crowds[who]))?;
    let ratios = [String::new(), records[1].over(scenes[1].towns.into(), &records[0]).to_string()];
    for ((scene, record), ratio) in scenes.iter().zip(&records).zip(ratios) {
        let (agents, trip) = (scene.trips.len(), mean_trip(&scene.lengths));
        let each = format!("{:.0} ns", 1e9 * record.mean() / agents as f64);
        row(agents, &[shown(record.mean()), record.worst(), record.walking(), trip, each, ratio]);
    }
    Ok(())
}
