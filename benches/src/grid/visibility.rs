//! The true shortest path of a point among square cells: A* over the graph of all corners that see each
//! other. It shares no code with the library, and counts in half cells, so that every test is exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use droveway::Grid;

type Point = [i32; 2];

pub struct Visibility {
    size: [i32; 2],
    blocked: Vec<bool>,
    /// The points with just one blocked cell of the four around them, each with the way to that cell.
    corners: Vec<(Point, Point)>,
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).sqrt() / 2.0
}

impl Visibility {
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size_in_cells().map(|it| it as i32);
        let mut graph = Self { size, blocked: super::cells(grid), corners: Vec::new() };
        for at in (1..size[1]).flat_map(|y| (1..size[0]).map(move |x| [2 * x, 2 * y])) {
            let ways = [[-1, -1], [1, -1], [-1, 1], [1, 1]].into_iter();
            let walls: Vec<Point> =
                ways.filter(|way| graph.is_wall([at[0] + way[0], at[1] + way[1]])).collect();
            graph.corners.extend((walls.len() == 1).then(|| (at, walls[0])));
        }
        graph
    }

    /// For a cell's centre.
    fn is_wall(&self, [x, y]: Point) -> bool {
        let inside = (0..2 * self.size[0]).contains(&x) && (0..2 * self.size[1]).contains(&y);
        !inside || self.blocked[(y / 2 * self.size[0] + x / 2) as usize]
    }

    /// A line may touch walls, but not pass between two that meet at a corner.
    fn sees(&self, from: Point, to: Point) -> bool {
        let (step, way) =
            ([0, 1].map(|i| (to[i] - from[i]).signum()), [0, 1].map(|i| (to[i] - from[i]).abs()));
        // The half cells passed along each axis.
        let mut passed = [0, 0];
        while passed != way {
            let at = [0, 1].map(|i| from[i] + step[i] * passed[i]);
            // The cell that it is in, or the two that it runs between.
            let cell = |side: i32| {
                [0, 1].map(|i| {
                    if at[i] % 2 == 1 {
                        at[i]
                    } else if step[i] == 0 {
                        at[i] + side
                    } else {
                        at[i] + step[i]
                    }
                })
            };
            let on_corner =
                at[0] % 2 == 0 && at[1] % 2 == 0 && passed[0] * way[1] == passed[1] * way[0];
            let pinched = |side: i32| {
                self.is_wall([at[0] - 1, at[1] - side]) && self.is_wall([at[0] + 1, at[1] + side])
            };
            if self.is_wall(cell(1)) && self.is_wall(cell(-1))
                || on_corner && (pinched(1) || pinched(-1))
            {
                return false;
            }
            let order = ((passed[0] + 1) * way[1]).cmp(&((passed[1] + 1) * way[0]));
            passed = [passed[0] + i32::from(order.is_le()), passed[1] + i32::from(order.is_ge())];
        }
        true
    }

    /// The shortest length between the centres of two cells, if it is no more than `bound`.
    pub fn shortest(&self, ends: [[f32; 2]; 2], bound: f64) -> Option<f64> {
        let [start, goal] = ends.map(|end| end.map(|it| 2 * it as i32 + 1));
        let near = |it: &(Point, Point)| distance(start, it.0) + distance(it.0, goal) <= bound;
        let nodes: Vec<_> = [(start, [0, 0]), (goal, [0, 0])]
            .into_iter()
            .chain(self.corners.iter().copied().filter(near))
            .collect();
        let rest: Vec<f64> = nodes.iter().map(|node| distance(node.0, goal)).collect();
        let mut lengths = vec![f64::INFINITY; nodes.len()];
        lengths[0] = 0.0;
        // The bits of floats that are not negative sort as their values do.
        let mut queue = BinaryHeap::from([Reverse((rest[0].to_bits(), 0))]);
        while let Some(Reverse((key, index))) = queue.pop() {
            if index == 1 {
                return Some(lengths[1]);
            } else if key != (lengths[index] + rest[index]).to_bits() {
                continue;
            }
            let (from, wall) = nodes[index];
            for (next, &(to, its_wall)) in nodes.iter().enumerate() {
                // A shortest path only grazes a corner: it points neither into its cell nor out of it.
                let slant = (to[0] - from[0]).signum() * (to[1] - from[1]).signum();
                if slant * wall[0] * wall[1] > 0 || slant * its_wall[0] * its_wall[1] > 0 {
                    continue;
                }
                let length = lengths[index] + distance(from, to);
                if length < lengths[next] && length + rest[next] <= bound && self.sees(from, to) {
                    lengths[next] = length;
                    queue.push(Reverse(((length + rest[next]).to_bits(), next)));
                }
            }
        }
        None
    }
}
