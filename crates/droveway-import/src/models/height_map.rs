//! Terrain as a picture: the lighter a pixel, the higher the ground.

use droveway::{Level, Object};

use super::{LevelSettings, add, check_triangles};
use crate::error::Error;
use crate::formats::image::decode;

pub(super) fn parse(bytes: &[u8], settings: &LevelSettings) -> Result<Level, Error> {
    let image = decode(bytes, check_size)?.into_luma16();
    let range = f64::from(settings.height_range) * f64::from(settings.scale);
    let height = |&luma: &u16| (f64::from(luma) / f64::from(u16::MAX) * range) as f32;
    let heights = image.as_raw().iter().map(height).collect();
    let terrain = Object::height_field(image.dimensions(), settings.scale, heights);
    let mut level = Level::new();
    add(&mut level, terrain.with_name("terrain"), None)?;
    Ok(level)
}

fn check_size(columns: u64, rows: u64) -> Result<(), Error> {
    if columns.min(rows) < 2 {
        let message = format!("a height map has at least 2 × 2 pixels, not {columns} × {rows}");
        return Err(Error::malformed(message));
    }
    check_triangles(((columns - 1) * (rows - 1)).saturating_mul(2))
}
