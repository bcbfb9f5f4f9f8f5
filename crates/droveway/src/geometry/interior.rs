//! Random points inside a volume, all equally likely.

use super::convex::{self, Flat};

pub(crate) enum Interior {
    /// Within a radius of a centre along the `round` axes, and within `half` of it along the others.
    Round { centre: [f32; 3], half: [f32; 3], round: [bool; 3] },
    /// Over a convex outline, between two heights.
    Prism { outline: Vec<Flat>, heights: [f32; 2] },
}

impl Interior {
    /// `roll` gives numbers from 0 to 1.
    pub(crate) fn point(&self, mut roll: impl FnMut() -> f32) -> [f32; 3] {
        match self {
            Self::Round { centre, half, round } => loop {
                let unit = [(); 3].map(|()| 2.0 * roll() - 1.0);
                if (0..3)
                    .filter(|&axis| round[axis])
                    .map(|axis| unit[axis] * unit[axis])
                    .sum::<f32>()
                    <= 1.0
                {
                    break std::array::from_fn(|axis| centre[axis] + unit[axis] * half[axis]);
                }
            },
            Self::Prism { outline, heights: [bottom, top] } => {
                let (apex, sides) = (outline[0], || outline[1..].array_windows());
                let area = |&[b, c]: &[Flat; 2]| convex::side(apex, b, c).abs();
                let mut left = f64::from(roll()) * sides().map(area).sum::<f64>();
                let chosen = sides().find(|side| {
                    left -= area(side);
                    left <= 0.0
                });
                let [b, c] = chosen.copied().unwrap_or([outline[1], outline[2]]);
                let [x, z] = convex::between(
                    apex,
                    convex::between(b, c, roll().into()),
                    f64::from(roll()).sqrt(),
                );
                [x as f32, bottom + (top - bottom) * roll(), z as f32]
            }
        }
    }
}
