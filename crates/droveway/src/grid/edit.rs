//! Changes to a grid: checked as a batch, then applied, then each touched chunk rebuilt once.

use std::collections::BTreeSet;

use super::Grid;
use super::cell::{Block, Cell};
use super::cover::Cover;
use super::jumps::Jumps;
use super::raster::rasterise;
use crate::error::{Error, ErrorKind, require};
use crate::geometry::Shape;
use crate::slots::{ObstacleId, stale};

/// One change in a batch for [`Grid::apply`].
#[derive(Clone, Debug, PartialEq)]
pub struct GridEdit(Change);

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Wall([u32; 2], bool),
    Add(Shape),
    Move(ObstacleId, Shape),
    Remove(ObstacleId),
    Layers(u32),
}

impl GridEdit {
    /// As [`Grid::set_blocked`].
    pub fn set_blocked(cell: impl Into<[u32; 2]>, blocked: bool) -> Self {
        Self(Change::Wall(cell.into(), blocked))
    }

    /// As [`Grid::add_obstacle`].
    pub fn add_obstacle(shape: &Shape) -> Self {
        Self(Change::Add(shape.clone()))
    }

    /// As [`Grid::move_obstacle`].
    pub fn move_obstacle(id: ObstacleId, shape: &Shape) -> Self {
        Self(Change::Move(id, shape.clone()))
    }

    /// As [`Grid::remove_obstacle`].
    pub fn remove_obstacle(id: ObstacleId) -> Self {
        Self(Change::Remove(id))
    }

    /// As [`Grid::set_blocking_layers`].
    pub fn set_blocking_layers(mask: u32) -> Self {
        Self(Change::Layers(mask))
    }
}

/// Blocks around the cells that were opened or blocked, each within one chunk.
#[derive(Default)]
struct Touched(Vec<Block>);

impl Touched {
    fn insert(&mut self, cell: Cell) {
        match self.0.last_mut() {
            Some(block) if block.first.chunk() == cell.chunk() => *block = block.including(cell),
            _ => self.0.push(Block::around(cell, 0)),
        }
    }

    /// One block for each chunk.
    fn merged(mut self) -> Vec<Block> {
        self.0.sort_by_key(|block| block.first.chunk());
        self.0.dedup_by(|next, kept| {
            let same = next.first.chunk() == kept.first.chunk();
            if same {
                *kept = kept.including(next.first).including(next.last);
            }
            same
        });
        self.0
    }
}

impl Grid {
    /// Blocks a cell, or takes that back. A cell under an obstacle stays blocked until the obstacle
    /// has gone too.
    ///
    /// # Errors
    ///
    /// The cell is outside the grid.
    pub fn set_blocked(&mut self, cell: impl Into<[u32; 2]>, blocked: bool) -> Result<(), Error> {
        self.apply(&[GridEdit::set_blocked(cell, blocked)]).map(drop)
    }

    /// Blocks the cells that a shape overlaps. It may lie partly or wholly outside the grid.
    ///
    /// # Errors
    ///
    /// The shape has a number that is not finite, no area, a layer above 31, or a tolerance of half
    /// a cell or more.
    pub fn add_obstacle(&mut self, shape: &Shape) -> Result<ObstacleId, Error> {
        Ok(self.apply(&[GridEdit::add_obstacle(shape)])?[0])
    }

    /// Gives an obstacle a new place or shape.
    ///
    /// # Errors
    ///
    /// The obstacle was removed, or [`add_obstacle`](Self::add_obstacle) would refuse the shape.
    pub fn move_obstacle(&mut self, id: ObstacleId, shape: &Shape) -> Result<(), Error> {
        self.apply(&[GridEdit::move_obstacle(id, shape)]).map(drop)
    }

    /// Removes an obstacle. Those of its cells that something else blocks stay blocked.
    ///
    /// # Errors
    ///
    /// The obstacle was removed before.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), Error> {
        self.apply(&[GridEdit::remove_obstacle(id)]).map(drop)
    }

    /// Picks the [layers](Shape::with_layer) whose obstacles block: bit n stands for layer n. At
    /// first all do. Cells that were blocked one by one are on no layer, and always block.
    pub fn set_blocking_layers(&mut self, mask: u32) {
        self.apply_checked(&[GridEdit::set_blocking_layers(mask)]);
    }

    /// Makes several edits, in order, and returns the ids of the obstacles that they added. It is
    /// cheaper than making them one by one, and the next query sees them all.
    ///
    /// # Errors
    ///
    /// One of the edits would be refused by itself. Then none is made.
    pub fn apply(&mut self, edits: &[GridEdit]) -> Result<Vec<ObstacleId>, Error> {
        let mut removed = BTreeSet::new();
        for (index, edit) in edits.iter().enumerate() {
            self.check(edit, &mut removed).map_err(|error| error.in_edit(index, edits.len()))?;
        }
        Ok(self.apply_checked(edits))
    }

    fn check(&self, edit: &GridEdit, removed: &mut BTreeSet<ObstacleId>) -> Result<(), Error> {
        match &edit.0 {
            Change::Wall(cell, _) => self.frame.inside(*cell).map(drop).ok_or_else(|| {
                let [columns, rows] = self.size_in_cells();
                let message = format!("cell {cell:?} is outside the grid of {columns} × {rows}");
                Error::new(ErrorKind::OffSurface, message)
            }),
            Change::Add(shape) => self.check_shape(shape),
            Change::Move(id, shape) => self.check_id(*id, removed).and(self.check_shape(shape)),
            Change::Remove(id) => self.check_id(*id, removed).map(|()| _ = removed.insert(*id)),
            Change::Layers(_) => Ok(()),
        }
    }

    pub(super) fn check_shape(&self, shape: &Shape) -> Result<(), Error> {
        shape.check()?;
        let fits = shape.tolerance < self.cell_size() / 2.0;
        require(fits, "the shape's tolerance", shape.tolerance, "less than half a cell")
    }

    fn check_id(&self, id: ObstacleId, removed: &BTreeSet<ObstacleId>) -> Result<(), Error> {
        let exists = self.obstacles.get(id.0).is_some() && !removed.contains(&id);
        if exists { Ok(()) } else { Err(stale("obstacle", id.0)) }
    }

    fn apply_checked(&mut self, edits: &[GridEdit]) -> Vec<ObstacleId> {
        let Self { frame, cover, obstacles, blocking_layers: layers, .. } = self;
        let (mut added, mut touched) = (Vec::new(), Touched::default());
        type Count = fn(&mut Cover, Cell) -> bool;
        let (lay, lift): (Count, Count) = (Cover::add_obstacle, Cover::remove_obstacle);
        for edit in edits {
            let mut count = |shape: &Shape, layers: u32, count: Count| {
                if shape.is_on(layers) {
                    rasterise(frame, shape, |cell| {
                        if count(cover, cell) {
                            touched.insert(cell);
                        }
                    });
                }
            };
            match &edit.0 {
                Change::Wall([x, y], wall) => {
                    let cell = Cell::new(*x as i32, *y as i32);
                    if cover.set_wall(cell, *wall) {
                        touched.insert(cell);
                    }
                }
                Change::Add(shape) => {
                    count(shape, *layers, lay);
                    added.push(ObstacleId(obstacles.insert(shape.clone())));
                }
                Change::Move(id, shape) => {
                    if let Some(old) = obstacles.get_mut(id.0) {
                        // Laid before the old one is lifted, so that cells under both never change.
                        count(shape, *layers, lay);
                        count(old, *layers, lift);
                        old.clone_from(shape);
                    }
                }
                Change::Remove(id) => {
                    if let Some(shape) = obstacles.remove(id.0) {
                        count(&shape, *layers, lift);
                    }
                }
                Change::Layers(mask) => {
                    for (_, shape) in obstacles.iter() {
                        count(shape, mask & !*layers, lay);
                        count(shape, *layers & !mask, lift);
                    }
                    *layers = *mask;
                }
            }
        }
        self.rebuild(&touched.merged());
        added
    }

    /// Brings what is derived from the cover up to date.
    fn rebuild(&mut self, blocks: &[Block]) {
        /// Updating a cell's tables costs about as much as building those of this many.
        const UPDATE_COST: usize = 8;
        let cells: usize = blocks.iter().map(|it| it.count()).sum();
        if cells * UPDATE_COST > self.frame.all().count() {
            self.jumps = Jumps::new(&self.cover);
        } else {
            blocks.iter().for_each(|block| self.jumps.update(&self.cover, *block));
        }
        self.labels.update(&self.cover, blocks.iter().map(|block| block.first.chunk()));
    }
}
