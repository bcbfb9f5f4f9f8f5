//! Grids as bytes. Only facts are saved; the tables and labels are made again from them.

use super::cover::Cover;
use super::frame::Frame;
use super::prepare::read_prepared;
use super::raster::count_cover;
use super::{Grid, Moves, StepCosts};
use crate::error::{Error, require, require_area};
use crate::geometry::Shape;
#[cfg(feature = "internal")]
use crate::save::Skim;
use crate::save::{Chunks, Container, Reader, SavedKind, Tag};
use crate::slots::Slots;

const RULES: Tag = *b"GRID";
const WALLS: Tag = *b"WALL";
const OBSTACLES: Tag = *b"OBST";
const PREPARED: Tag = *b"PREP";
const AREAS: Tag = *b"AREA";

/// In the order of their numbers in a file.
const MOVES: [Moves; 3] = [Moves::Eight, Moves::EightCuttingCorners, Moves::Four];
const STEP_COSTS: [StepCosts; 2] = [StepCosts::Length, StepCosts::TenFourteen];

impl Grid {
    /// The grid as the content of a `.droveway` file, with its obstacles. Their ids stay good for the
    /// grid that is read from it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ([columns, rows], mut file) = (self.size_in_cells(), Container::new(SavedKind::Grid));
        file.chunk(RULES, |out| {
            out.floats(&self.origin()).floats(&[self.cell_size()]).number(columns).number(rows);
            out.number(self.moves as u8).number(self.step_costs as u8).number(self.blocking_layers);
        });
        let mut bits = vec![0; self.frame.all().count().div_ceil(8)];
        for (index, cell) in self.frame.all().cells().enumerate() {
            bits[index / 8] |= u8::from(self.space.cover.is_wall(cell)) << (index % 8);
        }
        file.chunk(WALLS, |out| _ = out.packed(|out| _ = out.bytes(&bits)));
        file.chunk(OBSTACLES, |out| self.obstacles.write(out, Shape::write));
        if self.areas.used() != 1 {
            let areas: Vec<u8> = self.frame.all().cells().map(|it| self.areas.of(it)).collect();
            file.chunk(AREAS, |out| _ = out.packed(|out| _ = out.bytes(&areas)));
        }
        if !self.prepared.is_empty() {
            file.chunk(PREPARED, |out| self.write_prepared(out));
        }
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. A grid that was prepared is prepared again.
    ///
    /// # Errors
    ///
    /// The bytes are cut short or altered, hold something else, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::read(bytes, SavedKind::Grid, |file| {
            let (frame, moves, step_costs, blocking_layers) = file.required(RULES, read_rules)?;
            let bits = file.required(WALLS, |from| read_walls(from, &frame))?;
            let walls =
                bits.into_iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
            let shape = |from: &mut Reader| {
                Shape::read(from).and_then(|it| frame.check_shape(&it).map(|()| it))
            };
            let obstacles = file.required(OBSTACLES, |from| Slots::read(from, shape))?;
            let areas = file.optional(AREAS, |from| read_areas(from, &frame))?;
            let prepared = file.optional(PREPARED, read_prepared)?;

            // The grid is built only now, so that a refusal does not wait for that.
            let mut cover = Cover::new(frame.size, walls);
            let blocking =
                obstacles.iter().map(|(_, it)| it).filter(|it| it.is_on(blocking_layers));
            count_cover(&frame, blocking, |first, counts| cover.set_obstacles(first, counts));
            let mut grid = Self {
                moves,
                step_costs,
                blocking_layers,
                obstacles,
                ..Self::with_cover(cover, frame)
            };
            let all = grid.frame.all();
            for (cell, area) in all.cells().zip(areas.unwrap_or_default()) {
                grid.areas.set(cell, area);
            }
            for options in prepared.unwrap_or_default() {
                // Tables only save time, so a grid that cannot have them still opens.
                _ = grid.prepare_for(&options);
            }
            Ok(grid)
        })
    }

    #[cfg(feature = "internal")]
    pub(crate) fn survey(file: &mut Skim) -> Result<(), Error> {
        let Some((frame, ..)) = file.whole(RULES, read_rules)? else { return Ok(()) };
        file.whole(WALLS, |from| read_walls(from, &frame))?;
        file.whole(AREAS, |from| read_areas(from, &frame)).map(drop)
    }
}

/// With the blocking layers last.
fn read_rules(from: &mut Reader) -> Result<(Frame, Moves, StepCosts, u32), Error> {
    let (origin, cell_size) = (from.floats()?, from.float()?);
    let frame = Frame::new(origin, [from.number()? as f64, from.number()? as f64], cell_size)?;
    let moves = MOVES[from.below(MOVES.len())?];
    Ok((frame, moves, STEP_COSTS[from.below(STEP_COSTS.len())?], from.narrow()?))
}

fn read_walls(from: &mut Reader, frame: &Frame) -> Result<Vec<u8>, Error> {
    read_bytes(from, frame.all().count().div_ceil(8))
}

fn read_areas(from: &mut Reader, frame: &Frame) -> Result<Vec<u8>, Error> {
    let areas = read_bytes(from, frame.all().count())?;
    require_area(areas.iter().copied().max().unwrap_or(0)).map(|()| areas)
}

fn read_bytes(from: &mut Reader, length: usize) -> Result<Vec<u8>, Error> {
    /// The most bytes that the count before them takes.
    const COUNT: usize = 10;
    let bytes = from.packed(length + COUNT, |from| Ok(from.bytes()?.to_vec()))?;
    require(bytes.len() == length, "the bytes of the cells", bytes.len(), &length.to_string())?;
    Ok(bytes)
}
