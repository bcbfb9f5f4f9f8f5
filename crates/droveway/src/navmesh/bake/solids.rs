//! Whether a point lies inside a closed solid.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::collect::Source;
use crate::geometry::{convex, cross, dot};
use crate::hash::mix;
use crate::navmesh::level::Placed;
use crate::sets::Sets;

/// The closed pieces of each object. They are found when first asked for, and most never are.
pub(super) struct Solids(Vec<OnceLock<Pieces>>);

struct Pieces {
    of_vertex: Vec<u32>,
    /// Six times each piece's volume: negative if it faces inward, and 0 if it is open.
    volumes: Vec<f64>,
}

impl Solids {
    pub(super) fn new(objects: usize) -> Self {
        Self((0..objects).map(|_| OnceLock::new()).collect())
    }

    /// Whether the smallest closed piece around a point faces outward. So a room that is hollowed out
    /// of a solid is not inside it, and a sky box changes nothing.
    ///
    /// It counts the faces straight above the point, all of which are among `sources`. Those that turn
    /// out to be of open pieces are dropped, to spare the next point.
    pub(super) fn bury(
        &self,
        objects: &[&Placed],
        sources: &mut Cow<[Source]>,
        point: [f64; 3],
    ) -> bool {
        let (mut windings, mut rest) = (BTreeMap::new(), &sources[..]);
        while let Some(&Source { object: number, .. }) = rest.first() {
            let (own, object);
            (own, rest) = rest.split_at(rest.partition_point(|it| it.object == number));
            object = objects[number as usize];
            let within = |axis: usize| {
                (object.bounds.low[axis]..=object.bounds.high[axis]).contains(&(point[axis] as f32))
            };
            if !(0..3).all(within) {
                continue;
            }
            for triangle in own.iter().map(|source| source.triangle as usize) {
                let Some(facing) = facing_above(object.corners(triangle), point) else { continue };
                let pieces = self.0[number as usize].get_or_init(|| Pieces::new(object));
                let piece = pieces.of_vertex[object.triangles[triangle][0] as usize];
                windings.entry((number, piece)).or_insert((0, pieces.volumes[piece as usize])).0 +=
                    facing;
            }
        }
        if windings.values().any(|&(_, volume)| volume == 0.0) {
            let may_be_closed = |&Source { object, triangle }: &Source| {
                self.0[object as usize].get().is_none_or(|pieces| {
                    let vertex = objects[object as usize].triangles[triangle as usize][0];
                    pieces.volumes[pieces.of_vertex[vertex as usize] as usize] != 0.0
                })
            };
            *sources = sources.iter().copied().filter(may_be_closed).collect();
        }
        let around =
            windings.into_values().filter(|&(winding, volume)| f64::from(winding) * volume > 0.0);
        let smallest = around.map(|(_, volume)| volume).min_by(|a, b| a.abs().total_cmp(&b.abs()));
        smallest.is_some_and(|volume| volume > 0.0)
    }
}

/// 1 if a triangle is above the point and faces up, and −1 if it faces down.
#[inline]
fn facing_above(corners: [[f32; 3]; 3], point: [f64; 3]) -> Option<i32> {
    let beside = |axis: usize| {
        let below = |corner: usize| f64::from(corners[corner][axis]) < point[axis];
        (below(0) == below(1)) & (below(1) == below(2))
    };
    if beside(0) | beside(2) {
        return None;
    }
    let [a, b, c] = corners.map(|[x, _, z]| [f64::from(x) - point[0], f64::from(z) - point[2]]);
    // Each is the exact opposite of what the triangle beyond that edge computes, so none is missed.
    let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| convex::side(to, [0.0; 2], from));
    let facing = match weights.map(|weight| weight < 0.0) {
        [true, true, true] => 1,
        [false, false, false] => -1,
        _ => return None,
    };
    let heights = corners.map(|corner| f64::from(corner[1]) - point[1]);
    (dot(weights, heights) * f64::from(facing) < 0.0).then_some(facing)
}

impl Pieces {
    /// A piece is closed when each of its edges is run along as often one way as the other. That is
    /// so, but for one chance in 2⁶⁴, when a hash that changes sign with the direction sums to zero.
    fn new(object: &Placed) -> Self {
        // Adding zero gives both zeros the same bits.
        let key = |at: &[f32; 3]| {
            let [x, y, z] = at.map(|value| u64::from((value + 0.0).to_bits()));
            mix(mix(x << 32 | y) ^ z)
        };
        let keys: Vec<u64> = object.vertices.iter().map(key).collect();
        let (mut sets, mut sums) = (Sets::new(keys.len()), vec![0_u64; keys.len()]);
        for &[a, b, c] in object.triangles.iter() {
            sets.join(a, b);
            sets.join(a, c);
            let [from, by, to] = [a, b, c].map(|vertex| keys[vertex as usize]);
            let sum = edge(from, by).wrapping_add(edge(by, to)).wrapping_add(edge(to, from));
            sums[a as usize] = sums[a as usize].wrapping_add(sum);
        }
        // What is closed as it is indexed stays a piece of its own, whatever else it touches.
        gather(&mut sets, &mut sums);
        let open: Vec<u32> =
            (0..keys.len() as u32).filter(|&it| sums[sets.find(it) as usize] != 0).collect();
        weld(&open, &keys, &mut sets);
        gather(&mut sets, &mut sums);

        let of_vertex: Vec<u32> = (0..keys.len() as u32).map(|vertex| sets.find(vertex)).collect();
        let mut volumes = vec![0.0; keys.len()];
        for (triangle, corners) in object.triangles.iter().enumerate() {
            let piece = of_vertex[corners[0] as usize] as usize;
            if sums[piece] == 0 {
                let apex = object.vertices[piece];
                let from_apex = |at: [f32; 3]| {
                    [0, 1, 2].map(|axis| f64::from(at[axis]) - f64::from(apex[axis]))
                };
                let [a, b, c] = object.corners(triangle).map(from_apex);
                volumes[piece] += dot(cross(a, b), c);
            }
        }
        Self { of_vertex, volumes }
    }
}

fn edge(from: u64, to: u64) -> u64 {
    from.wrapping_mul(to.rotate_left(32)).wrapping_sub(to.wrapping_mul(from.rotate_left(32)))
}

/// Moves each vertex's sum to the least member of its set.
fn gather(sets: &mut Sets, sums: &mut [u64]) {
    for vertex in 0..sums.len() {
        let (sum, least) = (std::mem::take(&mut sums[vertex]), sets.find(vertex as u32) as usize);
        sums[least] = sums[least].wrapping_add(sum);
    }
}

/// Joins those of the vertices that lie at one place, through a table with open addressing.
fn weld(vertices: &[u32], keys: &[u64], sets: &mut Sets) {
    const FREE: u32 = u32::MAX;
    let mut table = vec![FREE; (2 * vertices.len()).next_power_of_two()];
    let mask = table.len() - 1;
    for &vertex in vertices {
        let key = keys[vertex as usize];
        let mut slot = key as usize & mask;
        while table[slot] != FREE && keys[table[slot] as usize] != key {
            slot = (slot + 1) & mask;
        }
        match table[slot] {
            FREE => table[slot] = vertex,
            first => sets.join(first, vertex),
        }
    }
}
