//! The time until a mesh knows of a new obstacle.

use std::hint::black_box;

use anyhow::{Result, ensure};

use super::contenders::{Contender, Droveway, Pair};
use super::levels::Level;
use super::marks::{self, Mark};
use super::queries::floors;
use super::recast::{Detour, Recast, Tiles};
use super::table::{HIGHER_IS_BETTER, Table};
use crate::Args;
use crate::timing::{median, race, timed};

const OBSTACLES: usize = 40;
/// The first is the default of Recast's demo. Smaller tiles bake a whole level, and answer queries,
/// more slowly.
const TILES: [Tiles; 4] = [Tiles(32), Tiles(16), Tiles(64), Tiles(128)];

pub fn report(levels: &[Level], args: &Args) -> Result<()> {
    let title = format!(
        "Carving one obstacle and answering a query, against Recast baking the tiles touched, \
        of {} cells a side.",
        TILES[0]
    );
    let others: Vec<String> = TILES[1..].iter().map(|tiles| format!("Tiles of {tiles}")).collect();
    let mut columns = vec!["Droveway", "Recast", "Speed-up"];
    columns.extend(others.iter().map(String::as_str));
    let mut table = Table::new(&title, &columns);
    for level in levels {
        let floors = floors(level)?;
        let obstacles = marks::obstacles(level, &floors, OBSTACLES.div_ceil(args.every.get()));
        let mut ours = Droveway::new(level.bake()?, level.settings);
        let pairs = floors.pairs().take(100 * obstacles.len()).filter(|pair| ours.connects(pair));
        let pairs: Vec<Pair> = pairs.take(obstacles.len()).collect();
        ensure!(pairs.len() == obstacles.len(), "too few pairs connect on {}", level.name);
        let peers = TILES.iter().map(|&tiles| Recast::bake(level, tiles, &[])?.open());
        let mut peers = peers.collect::<Result<Vec<_>>>()?;

        let times = race(1 + TILES.len(), |who| {
            let each = obstacles.iter().zip(&pairs).map(|(obstacle, pair)| match who {
                0 => carve(&mut ours, obstacle, pair),
                _ => rebake(&mut peers[who - 1], obstacle),
            });
            Ok(each.sum::<Result<f64>>()? / obstacles.len() as f64)
        })?;
        let gain = |peer: &_| format!("{:.1}×", median(*peer) / median(times[0]));
        let others: Vec<String> = times[2..].iter().map(gain).collect();
        table.row(level.name, [times[0], times[1]], &others);
    }
    table.finish(HIGHER_IS_BETTER);
    Ok(())
}

/// The seconds of a carving and the next query. The mesh is left as it was.
fn carve(ours: &mut Droveway, obstacle: &Mark, pair: &Pair) -> Result<f64> {
    let (volume, mut id) = (obstacle.volume(), None);
    let spent = timed(|| {
        id = Some(ours.mesh.add_obstacle(&volume)?);
        Ok(black_box(ours.connects(pair)))
    })?;
    check_gone(ours, obstacle, "Droveway")?;
    id.map_or(Ok(()), |id| ours.mesh.remove_obstacle(id))?;
    Ok(spent)
}

/// The same for Recast, which is spared the query.
fn rebake(peer: &mut Detour, obstacle: &Mark) -> Result<f64> {
    let spent = timed(|| peer.mesh.rebake(obstacle, true))?;
    check_gone(peer, obstacle, "Recast")?;
    peer.mesh.rebake(obstacle, false)?;
    Ok(spent)
}

fn check_gone(contender: &mut impl Contender, obstacle: &Mark, who: &str) -> Result<()> {
    let gone = contender.exact_path(&[obstacle.centre; 2]).is_none();
    ensure!(gone, "{who} kept the floor under an obstacle at {:?}", obstacle.centre);
    Ok(())
}
