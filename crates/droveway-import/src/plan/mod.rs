//! A level as an editor lays it out, whichever editor that is: layers of pieces, measured in tiles.
//!
//! A format makes a [`Plan`], the settings make a [`Choice`] of what each piece does, and
//! [`paint`] turns the two into cells.

mod choice;
mod outline;
mod paint;
mod property;
mod selector;
mod work;

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

pub(crate) use self::choice::Choice;
pub(crate) use self::outline::Outline;
pub(crate) use self::paint::paint;
pub(crate) use self::property::Value;
use crate::placement::Frame;

pub(crate) struct Plan {
    pub(crate) frame: Frame,
    /// From the bottom up.
    pub(crate) layers: Vec<Layer>,
    pub(crate) points: Vec<(String, DVec2)>,
    /// The names of pieces that the level could hold. To name one that it lacks is no mistake, so
    /// that one set of settings serves all the levels of a game.
    pub(crate) vocabulary: BTreeSet<String>,
    /// Likewise, whether any such piece has the cost property.
    pub(crate) knows_property: bool,
    pub(crate) name: Option<String>,
    pub(crate) levels: Vec<String>,
}

pub(crate) struct Layer {
    /// The names of its groups, and then its own.
    pub(crate) path: Vec<String>,
    pub(crate) is_int_grid: bool,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) layout: Layout,
}

pub(crate) enum Layout {
    /// Each piece is a kind of tile, and its colliders are measured from the corner of its square.
    Sheets(Vec<Sheet>),
    /// Each piece is one object, with its outline if it has one.
    Objects(Vec<Option<Outline>>),
    /// The only piece is a square of this side, which lies at each of these corners.
    Squares { side: f64, corners: Vec<DVec2> },
}

/// A rectangle of squares.
pub(crate) struct Sheet {
    pub(crate) corner: DVec2,
    /// The side of a square.
    pub(crate) step: f64,
    /// At least 1.
    pub(crate) columns: usize,
    /// Row by row: the index of a piece, or [`Sheet::EMPTY`].
    pub(crate) squares: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Piece {
    /// The values by which settings can name it.
    pub(crate) names: Vec<String>,
    /// What the cost property gives it.
    pub(crate) cost: Option<f32>,
    pub(crate) colliders: Vec<Outline>,
}

impl Plan {
    pub(crate) fn new(frame: Frame) -> Self {
        Self {
            frame,
            layers: Vec::new(),
            points: Vec::new(),
            vocabulary: BTreeSet::new(),
            knows_property: false,
            name: None,
            levels: Vec::new(),
        }
    }

    /// The points, with `#2`, `#3` and so on after names that came before.
    pub(crate) fn numbered_points(&self) -> impl Iterator<Item = (String, DVec2)> {
        let mut counts = BTreeMap::<&str, usize>::new();
        self.points.iter().map(move |(name, at)| {
            let count = counts.entry(name).or_default();
            *count += 1;
            (if *count == 1 { name.clone() } else { format!("{name}#{count}") }, *at)
        })
    }
}

impl Layer {
    pub(crate) fn name(&self) -> String {
        self.path.join("/")
    }

    /// By its name, or that of a group around it.
    fn is_collision(&self) -> bool {
        self.path.iter().any(|name| is_collision(name))
    }
}

impl Sheet {
    pub(crate) const EMPTY: u32 = u32::MAX;
}

/// Replaces the values of squares, where 0 is empty, by indices. `indices` grows by each new value.
pub(crate) fn index_squares(squares: &mut [u32], indices: &mut BTreeMap<u32, u32>) {
    for run in squares.chunk_by_mut(|a, b| a == b) {
        let next = indices.len() as u32;
        run.fill(if run[0] == 0 { Sheet::EMPTY } else { *indices.entry(run[0]).or_insert(next) });
    }
}

/// Whether a layer is named like "Collisions" or "colliders".
pub(crate) fn is_collision(name: &str) -> bool {
    name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("colli"))
}
