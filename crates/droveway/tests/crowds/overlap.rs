//! How far agents stand in each other, by code that shares nothing with the library.

/// The deepest overlap of two on one floor, as a share of their summed radii. Each is given by its
/// place from above, its height and its radius.
pub fn worst_overlap(mut agents: Vec<([f32; 2], f32, f32)>) -> f32 {
    agents.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let widest = agents.iter().map(|it| it.2).fold(0.0, f32::max);
    let mut worst = 0.0_f32;
    for (index, &([x, z], y, radius)) in agents.iter().enumerate() {
        for other in agents[index + 1..].iter().take_while(|it| it.0[0] - x < 2.0 * widest) {
            if (other.1 - y).abs() < 1.5 {
                worst =
                    worst.max(1.0 - (other.0[0] - x).hypot(other.0[1] - z) / (radius + other.2));
            }
        }
    }
    worst
}
