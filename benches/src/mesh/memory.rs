//! What a bake takes from the heap, and the size of its saved mesh.

use anyhow::Result;
use droveway::NavMesh;

use super::levels::Level;
use super::recast::{Recast, Tiles};
use super::table::{bytes, header, row};
use crate::heap::{Usage, counted};
use crate::timing::pool;

/// A mesh, and the memory that its bake took beyond the level's.
pub fn bake_heap(level: &Level) -> Result<(NavMesh, Usage)> {
    let (input, settings) = (level.assemble()?, level.bake_settings());
    let (mesh, heap) = counted(|| NavMesh::bake(&input, &settings));
    Ok((mesh?, heap))
}

pub fn report(levels: &[Level]) -> Result<()> {
    report_heap(levels)?;
    report_saved(levels)
}

fn report_heap(levels: &[Level]) -> Result<()> {
    let title = "The heap in work: a bake's peak, less the level and the finished mesh. \
        Two copies far apart span 400 times the volume.";
    header(title, &["Mesh", "In work", "Two threads", "Ten copies", "Two far apart"]);
    let two_threads = pool(2)?;
    for level in levels {
        let heap = |level: &Level| bake_heap(level).map(|(_, heap)| heap);
        let heaps = [
            heap(level)?,
            two_threads.install(|| heap(level))?,
            heap(&level.tenfold())?,
            heap(&level.repeated([[0, 0], [19, 19]]))?,
        ];
        let in_work = heaps.iter().map(|heap| heap.peak - heap.kept);
        row(level.name, &[heaps[0].kept].into_iter().chain(in_work).map(bytes).collect::<Vec<_>>());
    }
    Ok(())
}

fn report_saved(levels: &[Level]) -> Result<()> {
    let title = "The saved mesh, against Detour's tile data at its smallest.";
    header(title, &["Droveway", "Detour", "Ratio", "Its tiles"]);
    for level in levels {
        let ours = level.bake()?.to_bytes().len();
        let mut least = (usize::MAX, Tiles::SOLO);
        for tiles in Tiles::CHOICES {
            let size = Recast::bake(level, tiles, &[])?.bytes();
            least = std::cmp::min_by_key(least, (size, tiles), |it| it.0);
        }
        let ratio = format!("{:.2}×", ours as f64 / least.0 as f64);
        row(level.name, &[bytes(ours), bytes(least.0), ratio, least.1.to_string()]);
    }
    Ok(())
}
