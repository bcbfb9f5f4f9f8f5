//! The bake of one tile, as a row of stages, and the memory that they reuse from tile to tile.

use std::borrow::Cow;

use super::Baker;
use super::areas::zones;
use super::collect::{Bin, Source};
use super::erode::Erosion;
use super::floors::Field;
use super::gauge::{Gauge, SLACK};
use super::islands::judge;
use super::jumps::Jumper;
use super::rasterise::Rasteriser;
use super::runs::{Run, Runs};
use super::sheets::part;
use super::simplify::simplify;
use super::spans::{FORBIDDEN, Spans};
use super::survey::survey;
use super::trace::Tracer;
use super::window::Window;
use crate::draw::Voxel;
use crate::navmesh::tile::{Floors, Sheet, Tile};

#[derive(Default)]
pub(super) struct Workshop {
    rasteriser: Rasteriser,
    pub(super) spans: Spans,
    pub(super) field: Field,
    pub(super) erosion: Erosion,
    pub(super) runs: Runs,
    /// For each run.
    pub(super) verdicts: Vec<Voxel>,
    pub(super) sheets: Vec<u32>,
}

impl Workshop {
    pub(super) fn bake(&mut self, baker: &Baker, bin: &Bin) -> Tile {
        let mut floors: Vec<Floors> = baker.gauges.iter().map(|_| Floors::default()).collect();
        // Bodies with one slope share their voxels.
        for (first, gauge) in baker.gauges.iter().enumerate() {
            let alike =
                baker.gauges.iter().enumerate().filter(|(_, it)| it.upright == gauge.upright);
            if alike.clone().all(|(body, _)| body >= first) {
                let headroom = alike.clone().map(|(_, it)| it.height).fold(gauge.height, i32::min);
                self.rasterise(baker, bin, gauge, headroom);
                alike.for_each(|(body, gauge)| floors[body] = self.floors(baker, bin, gauge));
            }
        }
        Tile::new(baker.layout.clone(), bin.tile, floors)
    }

    pub(super) fn rasterise(&mut self, baker: &Baker, bin: &Bin, gauge: &Gauge, headroom: i32) {
        self.spans.reset(
            Window::new(bin.tile, baker.layout.tile_size, baker.border, bin.cells),
            headroom,
        );
        self.rasteriser.reset(&baker.layout, gauge.upright, baker.limits());
        for source in &bin.sources {
            let object = baker.collection.objects[source.object as usize];
            let corners = object.corners(source.triangle as usize);
            self.rasteriser.add(&mut self.spans, corners, object.area.unwrap_or(FORBIDDEN));
        }
    }

    pub(super) fn floors(&mut self, baker: &Baker, bin: &Bin, gauge: &Gauge) -> Floors {
        let (Self { spans, field, erosion, runs, verdicts, sheets, .. }, layout) =
            (self, &baker.layout);
        let [low, high] = baker.limits().map(|it| layout.ticks(it));
        field.fill(spans, gauge, [low - SLACK, high + SLACK]);
        erosion.fill(field, spans, gauge);
        runs.fill(field, erosion);

        let cell = layout.cell();
        let smallest = f64::from(baker.settings.smallest_region) / (cell * cell);
        let mut sources = Cow::from(&bin.sources);
        *verdicts = judge(runs, smallest, |run| is_buried(baker, &mut sources, gauge, field, run));
        let count;
        (*sheets, count) = part(field, runs, verdicts, gauge);

        let traces = Tracer { field, erosion, runs, sheets }.trace(count);
        let heights = survey(field, runs, sheets, &traces);
        let zones = zones(layout, bin.tile, &baker.areas);
        let sheet = |(trace, heights)| Sheet {
            outline: simplify(trace, gauge),
            zones: zones(&heights),
            heights,
        };
        let sheets: Vec<Sheet> = traces.iter().zip(heights).map(sheet).collect();
        Floors { jumps: Jumper { layout, gauge, spans, field, erosion }.jumps(&sheets), sheets }
    }
}

/// Whether the middle of a body that stands at the start of a run is inside a solid.
fn is_buried(
    baker: &Baker,
    sources: &mut Cow<[Source]>,
    gauge: &Gauge,
    field: &Field,
    run: &Run,
) -> bool {
    /// Off the cell's centre, through which the edges of tidy levels like to run.
    const WITHIN_CELL: [f64; 2] = [0.487_231_9, 0.529_613_7];
    let ([x, z], layout) = ((run.start + field.window.corner).wide(), &baker.layout);
    let cell = layout.cell();
    let y = f64::from(field.floors[run.first_floor as usize].top + gauge.height / 2) * layout.tick;
    let point = [(x + WITHIN_CELL[0]) * cell, y, (z + WITHIN_CELL[1]) * cell];
    !baker.settings.keep_inside_solids
        && baker.solids.bury(&baker.collection.objects, sources, point)
}
