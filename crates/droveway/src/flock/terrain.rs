//! A height field as an obstacle: all that lies below it, within its edges.

use std::fmt;
use std::sync::Arc;

use super::collider::Probe;
use super::limits::FARTHEST;
use crate::error::{Error, require};
use crate::geometry::{Vec3, least, most};
use crate::hash::StateHash;
use crate::save::{Reader, Record, Writer};

#[derive(PartialEq)]
pub(super) struct Terrain {
    pub(super) samples: [u32; 2],
    pub(super) spacing: f32,
    pub(super) heights: Vec<f32>,
    /// Worked out once, since a game may set the obstacle in every frame.
    highest: f32,
    fault: Option<usize>,
    pub(super) stamp: u64,
}

impl Terrain {
    pub(super) fn new(samples: [u32; 2], spacing: f32, heights: Vec<f32>) -> Self {
        let mut hash = StateHash::default();
        samples.into_iter().chain([spacing.to_bits()]).for_each(|it| hash.word(it));
        hash.floats(&heights);
        let highest = heights.iter().copied().fold(f32::MIN, most);
        let fault = heights.iter().position(|it| !(-FARTHEST..=FARTHEST).contains(it));
        Self { samples, spacing, heights, highest, fault, stamp: hash.finish() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let ([columns, rows], count) = (self.samples, self.heights.len());
        require(
            columns >= 2 && rows >= 2,
            "the height field's size",
            self.samples,
            "at least 2 × 2",
        )?;
        if count as u64 != u64::from(columns) * u64::from(rows) {
            return Err(Error::invalid(
                "the number of heights",
                count,
                &format!("{columns} × {rows}"),
            ));
        }
        require(
            (1e-6..=1e6).contains(&self.spacing),
            "the height field's spacing",
            self.spacing,
            "from 0.000001 to 1,000,000",
        )?;
        self.fault.map_or(Ok(()), |index| {
            Err(Error::invalid(
                &format!("the height at index {index}"),
                self.heights[index],
                "within 10⁹ of 0",
            ))
        })
    }

    /// The far corner of its top.
    pub(super) fn corner(&self) -> Vec3 {
        let [x, z] = self.samples.map(|it| (it - 1) as f32 * self.spacing);
        Vec3::new(x, self.highest, z)
    }

    pub(super) fn sample(&self, [column, row]: [u32; 2]) -> Vec3 {
        let height = self.heights[row as usize * self.samples[0] as usize + column as usize];
        Vec3::new(column as f32 * self.spacing, height, row as f32 * self.spacing)
    }

    /// The distance is to the slope straight below, or to the nearest edge from beyond it. Only its sign is exact.
    pub(super) fn probe(&self, at: Vec3) -> Probe {
        let corner = self.corner();
        let [(column, across), (row, along)] = [(at.x, self.samples[0]), (at.z, self.samples[1])]
            .map(|(at, count)| {
                let cells = least(most(at / self.spacing, 0.0), (count - 1) as f32);
                let cell = (cells as u32).min(count - 2);
                (cell, cells - cell as f32)
            });
        let [a, b, c, d] =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, z]| self.sample([column + x, row + z]).y);
        let (near, far) = (a + (b - a) * across, c + (d - c) * across);
        let slope = Vec3::new((a - b) + ((c - d) - (a - b)) * along, self.spacing, near - far);
        let normal = slope / slope.length();
        let top = Probe { distance: (at.y - (near + (far - near) * along)) * normal.y, normal };
        let edges = [
            (-at.x, -Vec3::X),
            (at.x - corner.x, Vec3::X),
            (-at.z, -Vec3::Z),
            (at.z - corner.z, Vec3::Z),
        ];
        // One that is under it comes up, rather than out through an edge.
        edges.into_iter().fold(top, |best, (distance, normal)| {
            if distance > most(best.distance, 0.0) { Probe { distance, normal } } else { best }
        })
    }

    /// Tries points half a cell apart, and halves the stretch in which one first comes too near.
    pub(super) fn cast(
        &self,
        from: Vec3,
        by: Vec3,
        margin: f32,
        most_samples: u32,
    ) -> Option<(f32, Vec3)> {
        if least(from.y, from.y + by.y) > self.highest + margin {
            return None;
        }
        let samples = ((2.0 * by.length() / self.spacing) as u32).min(most_samples - 1) + 1;
        let blocked = |share: f32| {
            // Ground that it only skims is not in its way.
            let within = |parting: f32| {
                if parting < 0.0 {
                    margin
                } else if parting > 0.0 {
                    0.0
                } else {
                    -margin
                }
            };
            Some(self.probe(from + by * share)).filter(|it| it.distance < within(it.normal.dot(by)))
        };
        let share = |sample: u32| sample as f32 / samples as f32;
        let (sample, mut probe) = (1..=samples).find_map(|it| Some((it, blocked(share(it))?)))?;
        let [mut free, mut hit] = [sample - 1, sample].map(share);
        for _ in 0..4 {
            let middle = free.midpoint(hit);
            match blocked(middle) {
                Some(nearer) => (hit, probe) = (middle, nearer),
                None => free = middle,
            }
        }
        Some((free, probe.normal))
    }
}

impl Record for Arc<Terrain> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.samples).put(&self.spacing).put(&self.heights);
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        Ok(Terrain::new(from.get()?, from.get()?, from.get()?).into())
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightField")
            .field("samples", &self.samples)
            .field("spacing", &self.spacing)
            .finish_non_exhaustive()
    }
}
