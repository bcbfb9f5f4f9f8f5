//! What a model holds.

use droveway::Level;
use serde::Serialize;

use super::{Bounds, Counts, extent};
use crate::terminal::{counted, listed};

#[derive(Serialize)]
pub struct ModelCounts<'a> {
    triangles: u64,
    objects: u64,
    bounds: Bounds,
    names: Vec<&'a str>,
}

impl<'a> ModelCounts<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            triangles: level.triangle_count() as u64,
            objects: level.objects().count() as u64,
            bounds: level.bounds(),
            names: level.objects().map(|(_, name)| name).filter(|it| !it.is_empty()).collect(),
        }
    }
}

impl Counts for ModelCounts<'_> {
    fn headline(&self) -> String {
        let triangles = counted(self.triangles, "triangle", "triangles");
        format!("a model of {triangles} in {}", counted(self.objects, "object", "objects"))
    }

    fn details(&self) -> Vec<String> {
        let names = listed(self.names.iter().map(|name| format!("{name:?}")));
        extent(self.bounds).into_iter().chain([format!("objects  {names}")]).collect()
    }
}
