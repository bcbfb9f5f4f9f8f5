//! The time from triangles to a mesh that is ready for queries.

use anyhow::{Result, ensure};
use rayon::ThreadPool;

use super::levels::Level;
use super::memory::bake_heap;
use super::recast::{Recast, Tiles};
use super::table::{HIGHER_IS_BETTER, LOWER_IS_BETTER, Table, bytes, fastest, header, row};
use crate::timing::{pool, race, shown, timed};

pub fn speed(levels: &[Level]) -> Result<()> {
    let columns = ["Droveway", "Recast", "Speed-up", "Its tiles", "Triangles"];
    let mut table = Table::new("Baking on one thread.", &columns);
    for level in levels {
        let recast = |tiles: Tiles| timed(|| Recast::bake(level, tiles, &[]));
        let trials = race(Tiles::CHOICES.len(), |choice| recast(Tiles::CHOICES[choice]))?;
        let tiles = Tiles::CHOICES[fastest(&trials)];
        let times = race(2, |who| if who == 0 { timed(|| level.bake()) } else { recast(tiles) })?;
        let notes = [tiles.to_string(), level.soup.triangles.len().to_string()];
        table.row(level.name, [times[0], times[1]], &notes);
    }
    table.finish(HIGHER_IS_BETTER);
    Ok(())
}

pub fn threads(levels: &[Level]) -> Result<()> {
    let mut table = Table::new("Baking on two threads.", &["Two threads", "One", "Speed-up"]);
    let pools = [pool(2)?, pool(1)?];
    for level in levels {
        let hash = |pool: &ThreadPool| pool.install(|| level.bake()).map(|it| it.state_hash());
        ensure!(hash(&pools[0])? == hash(&pools[1])?, "threads changed the mesh of {}", level.name);
        let times = race(2, |who| pools[who].install(|| timed(|| level.bake())))?;
        table.row(level.name, [times[0], times[1]], &[]);
    }
    table.finish(HIGHER_IS_BETTER);
    Ok(())
}

pub fn scaling(levels: &[Level]) -> Result<()> {
    let title = "Baking ten copies of a level, side by side, on one thread.";
    let mut table = Table::new(title, &["Once", "Ten times", "Ratio"]);
    for level in levels {
        let both = [level, &level.tenfold()];
        let times = race(2, |who| timed(|| both[who].bake()))?;
        table.row(level.name, [times[0], times[1]], &[]);
    }
    table.finish(LOWER_IS_BETTER);
    Ok(())
}

/// A level that takes so long that each bake is timed only once.
pub fn large(level: &Level) -> Result<()> {
    let title = format!("Baking a large level of {} triangles, once.", level.soup.triangles.len());
    let columns = ["Droveway", "Recast", "Speed-up", "Its tiles", "Two threads", "Heap in work"];
    header(&title, &[&columns[..], &["Saved", "Detour's"]].concat());
    let (mesh, heap) = bake_heap(level)?;
    let one = timed(|| level.bake())?;
    let two = pool(2)?.install(|| timed(|| level.bake()))?;

    // Not every choice fits: such a level can be too much for a solo mesh, or for small tiles.
    let mut peers = Vec::new();
    for tiles in Tiles::CHOICES {
        let mut size = 0;
        let time = timed(|| Recast::bake(level, tiles, &[]).inspect(|mesh| size = mesh.bytes()));
        peers.extend(time.map(|time| (time, tiles, size)));
    }
    peers.sort_by(|a, b| a.0.total_cmp(&b.0));
    ensure!(!peers.is_empty(), "Recast cannot bake {}", level.name);
    let (peer, tiles, size) = peers[0];
    let gain = format!("{:.2}×", peer / one);
    let times = [shown(one), shown(peer), gain, tiles.to_string(), shown(two)];
    let sizes = [heap.peak - heap.kept, mesh.to_bytes().len(), size].map(bytes);
    row(level.name, &[&times[..], &sizes].concat());
    Ok(())
}
