//! Time against count, as a table and a chart.

use std::path::Path;

use anyhow::Result;
use droveway::FlockSettings;
use plotters::prelude::*;

use super::plain::Plain;
use super::scene::{TURN, cube, time};
use super::search::{AllPairs, Kiddo};
use super::{DT, header, row};
use crate::timing::{median, race, shown};

/// Each with the most boids that it is given, and its colour.
const CONTENDERS: [(&str, usize, RGBColor); 3] = [
    ("Droveway", usize::MAX, RGBColor(0, 114, 178)),
    ("kiddo", 300_000, RGBColor(230, 159, 0)),
    ("All pairs", 30_000, RGBColor(213, 94, 0)),
];

/// Counts, each with the milliseconds of a step.
type Curve = Vec<(f64, f64)>;

pub fn report(most: usize, chart: Option<&Path>) -> Result<()> {
    header("A step of `birds`, on one thread.", &["Boids", "Droveway", "`kiddo`", "All pairs"]);
    let mut curves: [Curve; 3] = Default::default();
    let counts = (2..8).flat_map(|power| [1, 3].map(|it| it * 10_usize.pow(power)));
    for count in counts.take_while(|&it| it <= most) {
        let mut flock = cube(&FlockSettings::birds(), count)?;
        let mut peers = [Plain::like(&flock), Plain::like(&flock)];
        let racing = CONTENDERS.iter().filter(|it| count <= it.1).count();
        let steps = if count < 10_000 { TURN } else { 2 };
        let times = race(racing, |who| match who {
            0 => time(&mut flock, steps),
            1 => peers[0].time::<Kiddo>(steps),
            _ => peers[1].time::<AllPairs>(steps),
        })?;
        let cells = [0, 1, 2].map(|who| times.get(who).map(|&it| shown(median(it))));
        row(&count.to_string(), &cells.map(Option::unwrap_or_default));
        for (curve, times) in curves.iter_mut().zip(times) {
            curve.push((count as f64, 1e3 * median(times)));
        }
    }
    chart.map_or(Ok(()), |file| draw(&curves, most.max(1000) as f64, file))
}

fn draw(curves: &[Curve; 3], most: f64, file: &Path) -> Result<()> {
    let (page, font) = (SVGBackend::new(file, (720, 420)).into_drawing_area(), ("sans-serif", 17));
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .margin_right(40)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d((100.0..most).log_scale(), (1e-3..2e3).log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(font)
        .x_label_formatter(&|it| format!("{it:.0}"))
        .y_label_formatter(&|it| format!("{}", *it as f32))
        .x_desc("Boids")
        .y_desc("Milliseconds a step, on one thread")
        .draw()?;
    let (frame, grey) = (1e3 * f64::from(DT), RGBColor(110, 110, 110));
    chart.draw_series(DashedLineSeries::new([(100.0, frame), (most, frame)], 6, 5, grey.into()))?;
    let above = (110.0, 2.0 * frame);
    chart.draw_series([Text::new("A frame at 60 Hz", above, font.into_font().color(&grey))])?;
    for (curve, (name, _, colour)) in curves.iter().zip(CONTENDERS) {
        let line = colour.filled().stroke_width(2);
        let series =
            chart.draw_series(LineSeries::new(curve.iter().copied(), line).point_size(3))?;
        series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(font)
        .draw()?;
    Ok(page.present()?)
}
