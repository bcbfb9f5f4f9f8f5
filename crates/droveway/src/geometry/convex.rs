//! Convex polygons in the plane. Their corners run to the left, from +X toward the second axis.

use super::{least, most};

pub(crate) type Flat = [f64; 2];

#[inline]
pub(crate) fn side(point: Flat, a: Flat, b: Flat) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

#[inline]
pub(crate) fn distance(a: Flat, b: Flat) -> f64 {
    let [x, z] = [b[0] - a[0], b[1] - a[1]];
    (x * x + z * z).sqrt()
}

#[inline]
pub(crate) fn between(a: Flat, b: Flat, fraction: f64) -> Flat {
    [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction]
}

/// The point of a segment, which has a length, that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on(point: Flat, a: Flat, b: Flat) -> Flat {
    let [x, z] = [b[0] - a[0], b[1] - a[1]];
    let along = ((point[0] - a[0]) * x + (point[1] - a[1]) * z) / (x * x + z * z);
    between(a, b, least(most(along, 0.0), 1.0))
}

pub(crate) fn edges(corners: &[Flat]) -> impl Iterator<Item = (Flat, Flat)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(crate) fn area(corners: &[Flat]) -> f64 {
    edges(corners).map(|(a, b)| side(corners[0], a, b)).sum::<f64>() / 2.0
}

/// The least and the greatest corner of a box around the polygon.
pub(crate) fn bounds(corners: &[Flat]) -> [Flat; 2] {
    corners.iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], at| {
        [[least(low[0], at[0]), least(low[1], at[1])], [most(high[0], at[0]), most(high[1], at[1])]]
    })
}

/// The convex hull, by the monotone chain of Andrew (1979).
pub(crate) fn hull(mut points: Vec<Flat>) -> Vec<Flat> {
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut corners: Vec<Flat> = Vec::new();
    for _ in 0..2 {
        let first = corners.len();
        for &point in &points {
            while matches!(corners[first..], [.., a, b] if side(point, a, b) <= 0.0) {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}

/// Keeps the part of a polygon in which `depth`, a linear function, is not negative.
pub(crate) fn clip(corners: &mut Vec<Flat>, depth: impl Fn(Flat) -> f64) {
    if corners.iter().all(|&corner| depth(corner) >= 0.0) {
        return;
    }
    let count = corners.len();
    for index in 0..count {
        let (a, b) = (corners[index], corners[(index + 1) % count]);
        let (from, to) = (depth(a), depth(b));
        if from >= 0.0 {
            corners.push(a);
        }
        if from * to < 0.0 {
            corners.push(between(a, b, from / (from - to)));
        }
    }
    corners.drain(..count);
}

pub(crate) fn clip_to_box(corners: &mut Vec<Flat>, [low, high]: [Flat; 2]) {
    for axis in 0..2 {
        clip(corners, |at| at[axis] - low[axis]);
        clip(corners, |at| high[axis] - at[axis]);
    }
}

/// A polygon that holds all points within `radius` of this one, and none beyond 1.11 times that.
pub(crate) fn grown(corners: &[Flat], radius: f64) -> Vec<Flat> {
    let normals: Vec<Flat> = edges(corners).map(|(a, b)| outward(a, b)).collect();
    let mut result = Vec::with_capacity(2 * corners.len());
    for (index, &corner) in corners.iter().enumerate() {
        let before = normals[(index + corners.len() - 1) % corners.len()];
        round_corner(corner, radius, [before, normals[index]], &mut result);
    }
    result
}

/// The unit vector to the right of the way from `a` to `b`.
pub(crate) fn outward(a: Flat, b: Flat) -> Flat {
    let length = distance(a, b);
    [(b[1] - a[1]) / length, (a[0] - b[0]) / length]
}

/// Adds the corners at which tangents to a circle meet, between the tangents with these normals.
fn round_corner(centre: Flat, radius: f64, [a, b]: [Flat; 2], result: &mut Vec<Flat>) {
    /// The cosine of the sharpest turn that is left as one corner: 50°.
    const SHARPEST: f64 = 0.6428;
    let cosine = a[0] * b[0] + a[1] * b[1];
    if cosine < SHARPEST {
        let middle = outward(a, b);
        round_corner(centre, radius, [a, middle], result);
        round_corner(centre, radius, [middle, b], result);
    } else {
        result
            .push([0, 1].map(|axis| centre[axis] + (a[axis] + b[axis]) * radius / (1.0 + cosine)));
    }
}

pub(crate) fn holds(corners: &[Flat], point: Flat) -> bool {
    let last = corners.len() - 1;
    side(point, corners[last], corners[0]) >= 0.0
        && corners.windows(2).all(|it| side(point, it[0], it[1]) >= 0.0)
}
