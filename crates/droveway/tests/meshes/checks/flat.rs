//! Geometry as seen from above.

/// `[x, z]`.
pub type Flat = [f64; 2];

pub fn flat([x, _, z]: [f32; 3]) -> Flat {
    [x.into(), z.into()]
}

pub fn distance(a: Flat, b: Flat) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub fn between<const N: usize>(a: [f64; N], b: [f64; N], share: f64) -> [f64; N] {
    std::array::from_fn(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// Twice the area of a triangle, positive if it faces up.
pub fn turn(a: Flat, b: Flat, c: Flat) -> f64 {
    (b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])
}

pub fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

pub fn to_segment(point: Flat, [a, b]: [Flat; 2]) -> f64 {
    let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    let square = (b[0] - a[0]).powi(2) + (b[1] - a[1]).powi(2);
    distance(
        point,
        between(a, b, if square > 0.0 { (along / square).clamp(0.0, 1.0) } else { 0.0 }),
    )
}

pub fn segments_touch([a, b]: [Flat; 2], [c, d]: [Flat; 2], slack: f64) -> bool {
    let (reach, sides) = (slack * distance(a, b), [turn(a, b, c), turn(a, b, d)]);
    if sides[0].min(sides[1]) > reach || sides[0].max(sides[1]) < -reach {
        return false;
    }
    // Segments that are nearly in line are left to the distances, which rounding cannot upset.
    let steep = (sides[0] - sides[1]).abs() > reach / 16.0;
    (steep && sides[0] * sides[1] < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
        || [c, d].iter().any(|&end| to_segment(end, [a, b]) <= slack)
        || [a, b].iter().any(|&end| to_segment(end, [c, d]) <= slack)
}

/// How far a point is from a polygon's outline; negative inside it.
pub fn to_polygon(point: Flat, corners: &[Flat]) -> f64 {
    let rim = edges(corners).map(|edge| to_segment(point, edge)).fold(f64::INFINITY, f64::min);
    let crosses = |&[a, b]: &[Flat; 2]| {
        (a[1] > point[1]) != (b[1] > point[1]) && (turn(a, b, point) > 0.0) == (a[1] < b[1])
    };
    if edges(corners).filter(crosses).count() % 2 == 1 { -rim } else { rim }
}
