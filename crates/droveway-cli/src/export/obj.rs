//! The first body's polygons as a Wavefront OBJ.

use std::io::{self, Write};

use droveway::NavMesh;

use super::Vertices;

/// Face n is polygon n. Rust writes a float with the fewest digits that restore it.
pub fn write(out: &mut impl Write, mesh: &NavMesh) -> io::Result<()> {
    let mut vertices = Vertices::default();
    let faces: Vec<Vec<u32>> = (mesh.polygons(0))
        .map(|polygon| polygon.corners().map(|corner| vertices.index_of(corner)).collect())
        .collect();
    vertices.points.iter().try_for_each(|[x, y, z]| writeln!(out, "v {x} {y} {z}"))?;
    for face in faces {
        write!(out, "f")?;
        face.iter().try_for_each(|index| write!(out, " {}", index + 1))?;
        writeln!(out)?;
    }
    Ok(())
}
