//! Changes to a grid: checked as a batch, then applied, then each touched chunk rebuilt once.

use std::collections::BTreeSet;

use super::Grid;
use super::cell::Cell;
use super::cover::Cover;
use super::raster::rasterise;
use super::space::{Space, Touched};
use crate::error::{Error, ErrorKind, require_area};
use crate::geometry::Shape;
use crate::path::Added;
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
    Area([u32; 2], u8),
    Fill(Shape, u8),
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

    /// As [`Grid::set_obstacle`].
    pub fn set_obstacle(id: ObstacleId, shape: &Shape) -> Self {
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

    /// As [`Grid::set_area`].
    pub fn set_area(cell: impl Into<[u32; 2]>, area: u8) -> Self {
        Self(Change::Area(cell.into(), area))
    }

    /// As [`Grid::fill_area`].
    pub fn fill_area(shape: &Shape, area: u8) -> Self {
        Self(Change::Fill(shape.clone(), area))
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
        Ok(self.apply(&[GridEdit::add_obstacle(shape)])?.obstacles[0])
    }

    /// Gives an obstacle a new place or shape.
    ///
    /// # Errors
    ///
    /// The obstacle was removed, or [`add_obstacle`](Self::add_obstacle) would refuse the shape.
    pub fn set_obstacle(&mut self, id: ObstacleId, shape: &Shape) -> Result<(), Error> {
        self.apply(&[GridEdit::set_obstacle(id, shape)]).map(drop)
    }

    /// Removes an obstacle. Those of its cells that something else blocks stay blocked.
    ///
    /// # Errors
    ///
    /// The obstacle was removed before.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), Error> {
        self.apply(&[GridEdit::remove_obstacle(id)]).map(drop)
    }

    /// The obstacles, in an order that depends only on the additions and removals so far.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Shape)> {
        self.obstacles.iter().map(|(key, shape)| (ObstacleId(key), shape))
    }

    /// Picks the [layers](Shape::with_layer) whose obstacles block: bit n stands for layer n. At
    /// first all do. Cells that were blocked one by one are on no layer, and always block.
    pub fn set_blocking_layers(&mut self, mask: u32) {
        self.apply_checked(&[GridEdit::set_blocking_layers(mask)]);
    }

    /// Gives a cell an area, from 0 to 31: a kind of ground, which each query and agent
    /// [prices](crate::PathOptions::area_costs) or [forbids](crate::PathOptions::area_mask) for
    /// itself. At first all cells have area 0. A blocked cell keeps its area for when it opens.
    ///
    /// # Errors
    ///
    /// The cell is outside the grid, or the area is above 31.
    pub fn set_area(&mut self, cell: impl Into<[u32; 2]>, area: u8) -> Result<(), Error> {
        self.apply(&[GridEdit::set_area(cell, area)]).map(drop)
    }

    /// Gives an [area](Self::set_area) to the cells that a shape overlaps. The shape is not kept,
    /// and its layer plays no part.
    ///
    /// # Errors
    ///
    /// The area is above 31, or [`add_obstacle`](Self::add_obstacle) would refuse the shape.
    pub fn fill_area(&mut self, shape: &Shape, area: u8) -> Result<(), Error> {
        self.apply(&[GridEdit::fill_area(shape, area)]).map(drop)
    }

    /// Makes several edits, in order, and returns the ids of the obstacles that they added. It is
    /// cheaper than making them one by one, and the next query sees them all.
    ///
    /// # Errors
    ///
    /// One of the edits would be refused by itself. Then none is made.
    pub fn apply(&mut self, edits: &[GridEdit]) -> Result<Added, Error> {
        let mut removed = BTreeSet::new();
        for (index, edit) in edits.iter().enumerate() {
            self.check(edit, &mut removed).map_err(|error| error.in_edit(index, edits.len()))?;
        }
        Ok(Added { obstacles: self.apply_checked(edits), ..Added::default() })
    }

    fn check(&self, edit: &GridEdit, removed: &mut BTreeSet<ObstacleId>) -> Result<(), Error> {
        match &edit.0 {
            Change::Wall(cell, _) => self.check_cell(*cell),
            Change::Area(cell, area) => self.check_cell(*cell).and(require_area(*area)),
            Change::Fill(shape, area) => self.frame.check_shape(shape).and(require_area(*area)),
            Change::Add(shape) => self.frame.check_shape(shape),
            Change::Move(id, shape) => {
                self.check_id(*id, removed).and(self.frame.check_shape(shape))
            }
            Change::Remove(id) => self.check_id(*id, removed).map(|()| _ = removed.insert(*id)),
            Change::Layers(_) => Ok(()),
        }
    }

    fn check_cell(&self, cell: [u32; 2]) -> Result<(), Error> {
        self.frame.inside(cell).map(drop).ok_or_else(|| {
            let [columns, rows] = self.size_in_cells();
            let message = format!("cell {cell:?} is outside the grid of {columns} × {rows}");
            Error::new(ErrorKind::OffSurface, message)
        })
    }

    fn check_id(&self, id: ObstacleId, removed: &BTreeSet<ObstacleId>) -> Result<(), Error> {
        let exists = self.obstacles.get(id.0).is_some() && !removed.contains(&id);
        if exists { Ok(()) } else { Err(stale("obstacle", id.0)) }
    }

    fn apply_checked(&mut self, edits: &[GridEdit]) -> Vec<ObstacleId> {
        let before = self.cells_stamp();
        let Self { frame, areas, obstacles, blocking_layers: layers, .. } = self;
        let Space { cover, .. } = &mut self.space;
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
                Change::Area([x, y], area) => areas.set(Cell::new(*x as i32, *y as i32), *area),
                Change::Fill(shape, area) => rasterise(frame, shape, |cell| areas.set(cell, *area)),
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
        self.space.rebuild(touched);
        if self.cells_stamp() != before {
            self.prepared.clear();
        }
        added
    }
}
