//! How far agents stand in each other, from their positions alone.

use crate::mesh::Point;

/// The most that two on one floor overlap, as a share of their summed radii. Floors are at least a
/// body's `height` apart.
pub fn worst(mut positions: Vec<Point>, radius: f32, height: f32) -> f32 {
    positions.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let mut nearest = 2.0 * radius;
    for (index, a) in positions.iter().enumerate() {
        for b in &positions[index + 1..] {
            let [x, y, z] = [0, 1, 2].map(|axis| (b[axis] - a[axis]).abs());
            if x >= nearest {
                break;
            }
            if z < nearest && y < height {
                nearest = nearest.min(x.hypot(z));
            }
        }
    }
    1.0 - nearest / (2.0 * radius)
}
