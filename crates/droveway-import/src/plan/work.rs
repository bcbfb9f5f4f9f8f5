//! What painting a plan would cost. A small file can ask for far more than any level needs.

use glam::DVec2;

use super::paint::Brush;
use super::{Layer, Layout, Outline, Piece};
use crate::error::Error;
use crate::placement::Placement;

/// In cells covered and corners visited.
const MOST_WORK: f64 = 2e9;

/// Each layer comes with one brush for each of its pieces.
pub(super) fn check<'a>(
    layers: impl Iterator<Item = (&'a Layer, &'a Vec<Option<Brush>>)>,
    placement: &Placement,
) -> Result<(), Error> {
    let gauge = Gauge { placement, size: DVec2::from(placement.size.map(f64::from)) };
    if layers.map(|(layer, brushes)| gauge.layer(layer, brushes)).sum::<f64>() > MOST_WORK {
        let message = "the shapes are over the limit of 2,000,000,000 cells covered in all";
        return Err(Error::too_large(message).with_help("use larger cells"));
    }
    Ok(())
}

struct Gauge<'a> {
    placement: &'a Placement,
    size: DVec2,
}

impl Gauge<'_> {
    fn layer(&self, layer: &Layer, brushes: &[Option<Brush>]) -> f64 {
        let cost = |piece: &Piece, brush: &Option<Brush>, whole: f64| match brush {
            Some(Brush::Whole(_)) => whole,
            Some(Brush::Colliders(_)) => piece.colliders.iter().map(|it| self.outline(it)).sum(),
            None => 0.0,
        };
        let pieces = layer.pieces.iter().zip(brushes);
        match &layer.layout {
            Layout::Objects(outlines) => (pieces.zip(outlines))
                .map(|((piece, brush), it)| {
                    cost(piece, brush, it.as_ref().map_or(0.0, |it| self.outline(it)))
                })
                .sum(),
            Layout::Squares { side, corners } => {
                let square = self.outline(&Outline::rectangle(DVec2::ZERO, DVec2::splat(*side)));
                pieces.map(|(piece, brush)| cost(piece, brush, square) * corners.len() as f64).sum()
            }
            Layout::Sheets(sheets) => {
                // The sheets of one layer have equal squares.
                let square = self.span(DVec2::splat(sheets.first().map_or(0.0, |it| it.step)));
                let costs: Vec<f64> =
                    pieces.map(|(piece, brush)| cost(piece, brush, square.x * square.y)).collect();
                sheets
                    .iter()
                    .flat_map(|it| &it.squares)
                    .filter_map(|&it| costs.get(it as usize))
                    .sum()
            }
        }
    }

    fn outline(&self, outline: &Outline) -> f64 {
        let [low, high] = outline.bounds();
        let (span, corners) = (self.span(high - low) + 1.0, outline.corners.len() as f64);
        span.y * corners + if outline.is_closed { span.x * span.y } else { span.x }
    }

    /// The most columns and rows of the grid that an extent in tiles can cover.
    fn span(&self, extent: DVec2) -> DVec2 {
        self.placement.to_cells.transform_vector2(extent).max(DVec2::ZERO).min(self.size)
    }
}
