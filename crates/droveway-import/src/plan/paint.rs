//! The pieces of a plan to cells.

use droveway::{Grid, GridEdit, Shape};
use glam::{DAffine2, DVec2, dvec2};

use super::choice::{Role, Wall};
use super::{Choice, Layer, Layout, Outline, Plan, work};
use crate::cells::{BATCH, BLOCKED, Cell, Cells, OPEN};
use crate::error::{Error, ErrorKind, quoted};
use crate::placement::{Placement, narrow};

/// How far a shape that was drawn by eye may poke into a cell without taking it, in cells.
const TOLERANCE: f32 = 0.1;
/// Half the width of a line, in cells.
const HAIRLINE: f32 = 0.001;

/// What a piece paints, and with which number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Whole(u8),
    Colliders(u8),
}

pub(crate) fn paint(plan: &Plan, choice: &Choice, placement: &Placement) -> Result<Cells, Error> {
    let [columns, rows] = placement.size.map(|count| count as usize);
    let mut cells = vec![if choice.starts_blocked { BLOCKED } else { OPEN }; columns * rows];
    let mut coat = |brush: fn(&Role) -> Option<Brush>, apply: fn(&mut Cell, u8)| {
        if !choice.roles.iter().flatten().any(|role| brush(role).is_some()) {
            return Ok(());
        }
        let brushes: Vec<Vec<_>> =
            choice.roles.iter().map(|it| it.iter().map(brush).collect()).collect();
        work::check(plan.layers.iter().zip(&brushes), placement)?;
        let mut canvas = Canvas::new(placement)?;
        for (layer, brushes) in plan.layers.iter().zip(&brushes) {
            let painted = canvas.layer(layer, brushes);
            painted.map_err(|it| it.within(format_args!("the layer {}", quoted(&layer.name()))))?;
        }
        cells.iter_mut().zip(canvas.numbers()).for_each(|(cell, number)| apply(cell, number));
        Ok::<_, Error>(())
    };
    let wall = |role: &Role| match role.wall {
        Wall::Whole => Some(Brush::Whole(1)),
        Wall::Colliders => Some(Brush::Colliders(1)),
        Wall::None | Wall::Opening => None,
    };
    let opening = |role: &Role| (role.wall == Wall::Opening).then_some(Brush::Whole(1));
    coat(wall, |cell, painted| *cell |= BLOCKED * painted)?;
    coat(opening, |cell, painted| *cell &= !(BLOCKED * painted))?;
    coat(|role| role.area.map(Brush::Whole), |cell, area| *cell |= area)?;
    Ok(Cells { cells, columns })
}

/// Numbers are painted as the areas of a grid, so that shapes take the same cells as in the library.
struct Canvas {
    grid: Grid,
    to_cells: DAffine2,
    strokes: Vec<GridEdit>,
}

impl Canvas {
    fn new(placement: &Placement) -> Result<Self, Error> {
        let size = DVec2::from(placement.size.map(f64::from));
        let grid = Grid::covering([0.0; 2], narrow(size), 1.0).map_err(refusal)?;
        Ok(Self { grid, to_cells: placement.to_cells, strokes: Vec::new() })
    }

    /// There is one brush for each of the layer's pieces.
    fn layer(&mut self, layer: &Layer, brushes: &[Option<Brush>]) -> Result<(), Error> {
        match &layer.layout {
            Layout::Objects(outlines) => {
                for ((piece, outline), brush) in layer.pieces.iter().zip(outlines).zip(brushes) {
                    match *brush {
                        Some(Brush::Whole(n)) => self.fill(outline.as_slice(), DVec2::ZERO, n)?,
                        Some(Brush::Colliders(n)) => self.fill(&piece.colliders, DVec2::ZERO, n)?,
                        None => {}
                    }
                }
            }
            Layout::Squares { side, corners } => {
                if let [Some(Brush::Whole(n))] = *brushes {
                    for &corner in corners {
                        let square = Outline::rectangle(corner, DVec2::splat(*side));
                        self.fill(&[square], DVec2::ZERO, n)?;
                    }
                }
            }
            Layout::Sheets(sheets) => {
                for sheet in sheets {
                    for (y, row) in (0..).zip(sheet.squares.chunks(sheet.columns)) {
                        let corner = sheet.corner + dvec2(0.0, f64::from(y) * sheet.step);
                        self.row(layer, brushes, row, corner, sheet.step)?;
                    }
                }
            }
        }
        self.flush()
    }

    /// Whole squares with one brush are filled a run at a time.
    fn row(
        &mut self,
        layer: &Layer,
        brushes: &[Option<Brush>],
        row: &[u32],
        mut corner: DVec2,
        step: f64,
    ) -> Result<(), Error> {
        let brush = |piece: &u32| brushes.get(*piece as usize).copied().flatten();
        for run in row.chunk_by(|a, b| brush(a) == brush(b)) {
            let size = dvec2(run.len() as f64, 1.0) * step;
            match brush(&run[0]) {
                Some(Brush::Whole(n)) => {
                    self.fill(&[Outline::rectangle(corner, size)], DVec2::ZERO, n)?
                }
                Some(Brush::Colliders(n)) => {
                    for (x, &piece) in (0..).zip(run) {
                        let at = corner + dvec2(f64::from(x) * step, 0.0);
                        self.fill(&layer.pieces[piece as usize].colliders, at, n)?;
                    }
                }
                None => {}
            }
            corner.x += size.x;
        }
        Ok(())
    }

    fn fill(&mut self, outlines: &[Outline], offset: DVec2, number: u8) -> Result<(), Error> {
        for outline in outlines {
            let outline = outline.mapped(self.to_cells * DAffine2::from_translation(offset));
            let corners: Vec<[f32; 2]> = outline.corners.iter().copied().map(narrow).collect();
            let stroke =
                |shape: Shape| GridEdit::fill_area(&shape.with_tolerance(TOLERANCE), number);
            if outline.is_closed && has_area(&corners) {
                self.strokes.push(stroke(Shape::polygon(corners)));
            } else {
                let legs = corners.windows(2).filter(|ends| ends[0] != ends[1]);
                self.strokes.extend(legs.map(|it| stroke(Shape::capsule(it[0], it[1], HAIRLINE))));
            }
        }
        if self.strokes.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let applied = self.grid.apply(&self.strokes);
        self.strokes.clear();
        // Only a corner that an `f32` cannot hold makes the library refuse such a shape.
        applied.map(drop).map_err(|_| Error::malformed("a shape lies too far out"))
    }

    /// Row by row.
    fn numbers(&self) -> impl Iterator<Item = u8> {
        let [columns, rows] = self.grid.size_in_cells();
        (0..rows).flat_map(move |y| (0..columns).map(move |x| self.grid.area([x, y]).unwrap_or(0)))
    }
}

/// A box with no height is drawn as a line, and blocks as one.
fn has_area(corners: &[[f32; 2]]) -> bool {
    let widen = |corner: &[f32; 2]| DVec2::from(corner.map(f64::from));
    let mut offsets = corners.iter().map(|it| widen(it) - widen(&corners[0]));
    let along = offsets.find(|offset| *offset != DVec2::ZERO);
    along.is_some_and(|along| offsets.any(|offset| along.perp_dot(offset) != 0.0))
}

fn refusal(error: droveway::Error) -> Error {
    Error::from_library(&error, ErrorKind::InvalidValue)
}
