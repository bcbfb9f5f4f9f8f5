//! What a grid, a model, a mesh or a saved game holds, for a script and for a person.

mod game;
mod grid;
mod mesh;
mod model;

use std::path::Path;

use serde::Serialize;

pub use self::game::GameCounts;
pub use self::grid::{GridCounts, cells_by_area};
pub use self::mesh::MeshCounts;
pub use self::model::ModelCounts;

type Bounds = Option<[[f32; 3]; 2]>;

pub trait Counts: Serialize {
    /// What follows the level's name.
    fn headline(&self) -> String;

    fn details(&self) -> Vec<String>;

    fn describe(&self, level: &Path) -> Vec<String> {
        [vec![format!("{}: {}", level.display(), self.headline())], self.details()].concat()
    }
}

/// With the corners as `--volume` and `--frame` take them.
fn extent(bounds: Bounds) -> Option<String> {
    let [low, high] = bounds?;
    let [x, y, z] = [0, 1, 2].map(|i| high[i] - low[i]);
    let [low, high] = [low, high].map(|[x, y, z]| format!("{x:.2},{y:.2},{z:.2}"));
    Some(format!("extent   {x:.2} × {y:.2} × {z:.2}, within {low}:{high}"))
}
