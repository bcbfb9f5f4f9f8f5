//! Wavefront OBJ: its objects and groups to a level.
//!
//! The `tobj` crate is not used because it splits an object at each material, fans concave
//! polygons, and reports no lines.

mod blocks;
mod census;
mod plain;
mod polygon;
mod solids;
mod statements;
mod tally;

use std::iter::once;

use droveway::{Level, ObjectId};
use glam::DMat4;

use self::polygon::Triangulator;
use self::statements::{Document, Group};
use super::mesh::Mesh;
use super::{LevelSettings, add, no_triangles};
use crate::encoding::{check_line, decode, wide_encoding};
use crate::error::Error;
use crate::source::Source;

pub(super) fn parse(source: &Source<'_>, settings: &LevelSettings) -> Result<Level, Error> {
    let Document { vertices, objects } = document(source)?;
    let (mut level, mut triangulator) = (Level::new(), Triangulator::default());
    for (name, groups) in objects.into_iter().filter(|(_, groups)| !groups.is_empty()) {
        let triangulate = |Group { name, corners, sizes }| {
            let triangles = triangulator.faces(&vertices, corners, &sizes);
            (name, Mesh::new(triangles, |index| vertices[index as usize]))
        };
        let mut parts = solids::join(groups.into_iter().map(triangulate).collect());
        // Faces outside any group belong to the object itself.
        let own = parts.iter().position(|part| part.names.is_empty());
        let own = own.map(|index| parts.remove(index).mesh).unwrap_or_default();
        let object = add(&mut level, own.into_object(&name, settings.transform()), None)?;
        for part in parts {
            add_part(&mut level, object, &part.names, part.mesh)?;
        }
    }
    if level.triangle_count() == 0 { Err(no_triangles()) } else { Ok(level) }
}

fn document(source: &Source<'_>) -> Result<Document, Error> {
    let read = |source: &Source<'_>| {
        census::check_counts(source)?;
        blocks::read(source)
    };
    if wide_encoding(&source.part(0..source.length().min(2))?).is_none() {
        return read(source);
    }
    // UTF-16 cannot be cut at the byte of a line feed.
    check_line(source.length())?;
    let text = decode(source.part(0..source.length())?.into_owned());
    read(&Source::Memory(text.into_bytes().into()))
}

/// An object has one name, so a mesh with several goes under a chain of empty objects.
fn add_part(
    level: &mut Level,
    mut parent: ObjectId,
    groups: &[String],
    mut mesh: Mesh,
) -> Result<(), Error> {
    // `g north wall` may be one name, or two groups that the faces are both in.
    let mut names: Vec<&str> =
        groups.iter().flat_map(|it| once(it.as_str()).chain(it.split_whitespace())).collect();
    names.sort_unstable();
    names.dedup();
    for (count, name) in (1..).zip(&names) {
        let mesh = if count == names.len() { std::mem::take(&mut mesh) } else { Mesh::default() };
        parent = add(level, mesh.into_object(name, DMat4::IDENTITY), Some(parent))?;
    }
    Ok(())
}
