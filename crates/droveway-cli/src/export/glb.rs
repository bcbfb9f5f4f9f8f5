//! The surface as it follows the ground, as a binary glTF with a node for each body.

use std::io::Write;

use anyhow::{Context, Result};
use droveway::NavMesh;
use droveway::draw::Drawing;
use serde_json::{Value, json};

use super::Vertices;
use crate::picture::space::bounds;

// The codes of the glTF 2.0 specification.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Default)]
struct Parts {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

pub fn write(out: &mut impl Write, mesh: &NavMesh) -> Result<()> {
    let mut parts = Parts::default();
    for (index, body) in mesh.bodies().iter().enumerate() {
        let mut drawing = Drawing::new();
        mesh.draw(index, &mut drawing);
        parts.add_node(&body.name, &drawing);
    }
    let mut text = serde_json::to_vec(&parts.document())?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text), (b"BIN\0", &parts.binary)];
    let chunks = chunks.into_iter().filter(|(_, bytes)| !bytes.is_empty());
    let total = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
    let total =
        u32::try_from(total).context("the mesh is too large for a .glb, which holds 4 GB")?;
    out.write_all([*b"glTF", 2_u32.to_le_bytes(), total.to_le_bytes()].as_flattened())?;
    for (kind, bytes) in chunks {
        out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(bytes)?;
    }
    Ok(())
}

impl Parts {
    fn add_node(&mut self, name: &str, drawing: &Drawing) {
        let mut vertices = Vertices::default();
        let corners = drawing.triangles().iter().flat_map(|triangle| triangle.corners);
        let indices: Vec<u32> = corners.map(|corner| vertices.index_of(corner)).collect();
        let Some([min, max]) = bounds(vertices.points.iter().copied()) else {
            return self.nodes.push(json!({ "name": name }));
        };
        let count = vertices.points.len();
        let positions = self.add_accessor(
            json!({ "type": "VEC3", "componentType": FLOAT, "count": count, "min": min, "max": max }),
            ARRAY_BUFFER,
            vertices.points.as_flattened().iter().map(|it| it.to_bits()),
        );
        let indices = self.add_accessor(
            json!({ "type": "SCALAR", "componentType": UNSIGNED_INT, "count": indices.len() }),
            ELEMENT_ARRAY_BUFFER,
            indices.into_iter(),
        );
        let primitive =
            json!({ "attributes": { "POSITION": positions }, "indices": indices, "material": 0 });
        self.nodes.push(json!({ "name": name, "mesh": self.meshes.len() }));
        self.meshes.push(json!({ "primitives": [primitive] }));
    }

    fn add_accessor(
        &mut self,
        mut accessor: Value,
        target: u32,
        words: impl Iterator<Item = u32>,
    ) -> usize {
        let offset = self.binary.len();
        self.binary.extend(words.flat_map(u32::to_le_bytes));
        let length = self.binary.len() - offset;
        accessor["bufferView"] = self.views.len().into();
        self.views.push(
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "target": target }),
        );
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn document(&self) -> Value {
        let blue = json!({ "baseColorFactor": [0.27, 0.6, 0.91, 1], "metallicFactor": 0 });
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "Droveway" },
            "scene": 0,
            "scenes": [{ "nodes": (0..self.nodes.len()).collect::<Vec<_>>() }],
            "nodes": self.nodes,
            "materials": [{ "name": "walkable", "pbrMetallicRoughness": blue }],
        });
        // The format allows no empty list.
        if !self.meshes.is_empty() {
            document["meshes"] = json!(self.meshes);
            document["accessors"] = json!(self.accessors);
            document["bufferViews"] = json!(self.views);
            document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        document
    }
}
