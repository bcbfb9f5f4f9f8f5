//! The kinds of geometry that an object can have, and their triangles.

use std::f64::consts::TAU;

use crate::error::{Error, require, require_positive};

const CYLINDER_SIDES: u32 = 32;
const MAX_STEPS: u32 = 10_000;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Triangles(Vec<[f32; 3]>, Vec<[u32; 3]>),
    HeightField { samples: [u32; 2], spacing: f32, heights: Vec<f32> },
    Cylinder { radius: f32, height: f32 },
    Ramp { size: [f32; 3] },
    Stairs { size: [f32; 3], steps: u32 },
}

type Mesh = (Vec<[f32; 3]>, Vec<[u32; 3]>);

impl Form {
    /// Checks all but the vertices, which count only once they are placed. Returns an upper bound
    /// on the number of triangles.
    pub(super) fn check(&self) -> Result<u64, Error> {
        let extents =
            |size: &[f32; 3]| size.iter().try_for_each(|&it| require_positive("a side", it));
        match self {
            Self::Triangles(vertices, triangles) => {
                let indices = triangles.as_flattened();
                if let Some(at) = indices.iter().position(|&it| it as usize >= vertices.len()) {
                    let name = format!("an index of triangle {}", at / 3);
                    let expected = format!("below {}, the number of vertices", vertices.len());
                    return Err(Error::invalid(&name, indices[at], &expected));
                }
                Ok(triangles.len() as u64)
            }
            Self::HeightField { samples, spacing, heights } => {
                let [columns, rows] = samples.map(u64::from);
                require(columns.min(rows) >= 2, "the samples", samples, "at least 2 each way")?;
                require_positive("the spacing", *spacing)?;
                let fits = heights.len() as u64 == columns * rows;
                require(
                    fits,
                    "the number of heights",
                    heights.len(),
                    &format!("{columns} × {rows}"),
                )?;
                Ok(2 * (columns - 1) * (rows - 1))
            }
            Self::Cylinder { radius, height } => {
                require_positive("the radius", *radius)?;
                require_positive("the height", *height).map(|()| u64::from(4 * CYLINDER_SIDES))
            }
            Self::Ramp { size } => extents(size).map(|()| 8),
            Self::Stairs { size, steps } => {
                require((1..=MAX_STEPS).contains(steps), "the steps", steps, "from 1 to 10,000")?;
                extents(size).map(|()| u64::from(8 * steps + 4))
            }
        }
    }

    /// The vertices and triangles of a checked form. Solids are closed, and face outward.
    pub(super) fn into_mesh(self) -> Mesh {
        match self {
            Self::Triangles(vertices, triangles) => (vertices, triangles),
            Self::HeightField { samples, spacing, heights } => terrain(samples, spacing, &heights),
            Self::Cylinder { radius, height } => {
                let rim = (0..CYLINDER_SIDES).map(|side| {
                    let (sin, cos) =
                        libm::sincos(TAU * f64::from(side) / f64::from(CYLINDER_SIDES));
                    [radius * sin as f32, radius * cos as f32]
                });
                extrude(rim.collect(), |[x, z], end| [x, end * height, z])
            }
            Self::Ramp { size } => across(size, vec![[-0.5, 0.5], [-0.5, -0.5], [0.5, 0.5]]),
            Self::Stairs { size, steps } => {
                let part = |step: u32| step as f32 / steps as f32 - 0.5;
                let flight = (0..steps)
                    .flat_map(|step| [[part(step), part(step)], [part(step + 1), part(step)]]);
                across(size, [[-0.5, 0.5]].into_iter().chain(flight).chain([[0.5, 0.5]]).collect())
            }
        }
    }
}

fn terrain([columns, rows]: [u32; 2], spacing: f32, heights: &[f32]) -> Mesh {
    let place = |(index, &y): (u32, &f32)| {
        [(index % columns) as f32 * spacing, y, (index / columns) as f32 * spacing]
    };
    let squares = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |it| row * columns + it));
    let halves = |at: u32| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]];
    ((0..).zip(heights).map(place).collect(), squares.flat_map(halves).collect())
}

/// A solid from its side view, given as (y, z) in parts of `size`.
fn across(size: [f32; 3], profile: Vec<[f32; 2]>) -> Mesh {
    extrude(profile, |[y, z], end| [end * size[0], y * size[1], z * size[2]])
}

/// A prism over an outline, all of which its first corner can see. `place` puts a corner at the
/// end −0.5 or 0.5, and the outline must face the latter.
fn extrude(outline: Vec<[f32; 2]>, place: impl Fn([f32; 2], f32) -> [f32; 3]) -> Mesh {
    let count = outline.len() as u32;
    let vertices = outline.iter().flat_map(|&corner| [place(corner, -0.5), place(corner, 0.5)]);
    let sides = (0..count).flat_map(|corner| {
        let (a, b) = (2 * corner, 2 * ((corner + 1) % count));
        [[a, b, b + 1], [a, b + 1, a + 1]]
    });
    let ends = (1..count - 1).map(|it| 2 * it).flat_map(|a| [[0, a + 2, a], [1, a + 1, a + 3]]);
    (vertices.collect(), sides.chain(ends).collect())
}
