//! A corridor to the turns of a cheap path through it.
//!
//! Within one cost the path is taut, by the funnel method (Lee and Preparata, 1984). Where the cost
//! changes it bends as light does, by Snell's law.

use super::weighted::{Entry, Step};
use super::{Rules, Stop};
use crate::geometry::{Flat, Spot, convex, least, most};
use crate::navmesh::layer::{EdgeRef, Place};

/// A portal as it is passed, and the polygon beyond it.
#[derive(Clone, Copy)]
struct Gate {
    /// Its right end and its left.
    ends: [Spot; 2],
    tile: u32,
    polygon: u32,
    price: f32,
}

/// A turn of the path, at or after the gate with this index. One that is not at a corner can slide.
#[derive(Clone, Copy)]
struct Bend {
    gate: usize,
    at: Flat,
    slides: bool,
}

#[derive(Default)]
pub(super) struct Straightener {
    gates: Vec<Gate>,
    bends: Vec<Bend>,
}

impl Straightener {
    /// Adds the stops, from the start to the goal, and returns the cost in spots.
    pub(super) fn run(
        &mut self,
        rules: &Rules,
        corridor: &[Step],
        ends: [Place; 2],
        stops: &mut Vec<Stop>,
    ) -> f64 {
        let (layer, mut from, mut cost) = (rules.layer, Stop::walked(ends[0]), 0.0);
        self.gates.clear();
        for &Step { tile, polygon, entry } in corridor {
            match entry {
                Entry::Start => {}
                Entry::Portal(edge) => {
                    let edge = layer.edge(EdgeRef { tile, edge });
                    let price = rules.price(edge.area);
                    self.gates.push(Gate {
                        ends: [layer.patch(tile).end(edge), edge.at],
                        tile,
                        polygon,
                        price,
                    });
                }
                Entry::Crossing(number) => {
                    let crossing = &layer.crossings.all[number as usize];
                    cost += self.walk(rules, from, crossing.from, stops);
                    cost += crossing.cost * f64::from(rules.price(crossing.hop.area));
                    from = Stop { place: crossing.to, by: Some(number) };
                    self.gates.clear();
                }
            }
        }
        cost + self.walk(rules, from, ends[1], stops)
    }

    /// One stretch between crossings, through `self.gates`.
    fn walk(&mut self, rules: &Rules, from: Stop, to: Place, stops: &mut Vec<Stop>) -> f64 {
        let mut price = rules.price(rules.layer.area(from.place));
        self.bends.clear();
        if self.gates.iter().any(|gate| gate.price != price) {
            self.place_bends(from.place.at, to.at, price);
            self.refract(price);
        }
        let slid = self.bends.iter().filter(|bend| bend.slides).map(|bend| {
            let Gate { tile, polygon, price, .. } = self.gates[bend.gate];
            (
                bend.gate + 1,
                Place { tile, polygon, at: rules.layer.patch(tile).spot_near(polygon, bend.at) },
                price,
            )
        });
        let (mut at, mut first, mut cost) = (from.place.at, 0, 0.0);
        stops.push(from);
        for (past, end, next_price) in slid.chain([(self.gates.len(), to, price)]) {
            let (gates, start) = (&self.gates[first..past], at);
            let mut go_to = |place: Place| {
                cost += f64::from(price) * (place.at - at).length();
                at = place.at;
                stops.push(Stop::walked(place));
            };
            funnel(gates, [start, end.at], |gate, at| {
                go_to(Place { tile: gates[gate].tile, polygon: gates[gate].polygon, at })
            });
            go_to(end);
            (first, price) = (past, next_price);
        }
        cost
    }

    /// The corners of the taut path, and the points at which it passes from one cost to another.
    fn place_bends(&mut self, from: Spot, to: Spot, mut price: f32) {
        let (Self { gates, bends }, mut last, mut next_gate) = (self, from.wide(), 0);
        bends.push(Bend { gate: 0, at: last, slides: false });
        let mut go_to = |corner: usize, at: Spot| {
            let mut on_border = false;
            for (index, gate) in gates.iter().enumerate().take(corner + 1).skip(next_gate) {
                if std::mem::replace(&mut price, gate.price) != gate.price {
                    let [a, b] = gate.ends.map(Spot::wide);
                    let (near, far) =
                        (convex::side(last, a, b).abs(), convex::side(at.wide(), a, b).abs());
                    let passes = convex::between(last, at.wide(), near / most(near + far, 1e-9));
                    bends.push(Bend { gate: index, at: passes, slides: true });
                    on_border = index == corner;
                }
            }
            if !on_border {
                bends.push(Bend { gate: corner, at: at.wide(), slides: false });
            }
            (last, next_gate) = (at.wide(), corner + 1);
        };
        funnel(gates, [from, to], &mut go_to);
        go_to(gates.len(), to);
    }

    /// Slides each bend on a border to where it is cheapest, given the bends on either side.
    fn refract(&mut self, first_price: f32) {
        const ROUNDS: usize = 2;
        for _ in 0..ROUNDS {
            let mut before = first_price;
            for index in 1..self.bends.len() - 1 {
                if self.bends[index].slides {
                    let gate = &self.gates[self.bends[index].gate];
                    let sides = [
                        (self.bends[index - 1].at, before),
                        (self.bends[index + 1].at, gate.price),
                    ];
                    self.bends[index].at = cheapest_on(gate.ends, sides, self.bends[index].at);
                    before = gate.price;
                }
            }
        }
    }
}

/// The point of a gate from which two points, each at its price, are cheapest to reach. It takes
/// Newton's steps from `guess`, and halves the range where one would leave it.
fn cheapest_on(ends: [Spot; 2], sides: [(Flat, f32); 2], guess: Flat) -> Flat {
    const STEPS: usize = 4;
    let ([a, b], length) = (ends.map(Spot::wide), (ends[1] - ends[0]).length());
    let along =
        |at: Flat| ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / length;
    // No less than a spot aside, which rounds off the kink at a point on the gate.
    let sides = sides.map(|(at, price)| {
        (along(at), most(convex::side(at, a, b).abs() / length, 1.0), f64::from(price))
    });
    let (mut low, mut high) = (least(sides[0].0, sides[1].0), most(sides[0].0, sides[1].0));
    let (mut at, mut best) = (least(most(along(guess), low), high), (f64::INFINITY, 0.0));
    for _ in 0..STEPS {
        let within = least(most(at, 0.0), length);
        let (mut cost, mut slope, mut curve) = (0.0, 0.0, 0.0);
        for (foot, aside, price) in sides {
            let distance = convex::distance([within, 0.0], [foot, aside]);
            let inverse = 1.0 / distance;
            cost += price * distance;
            slope += price * (within - foot) * inverse;
            curve += price * aside * aside * inverse * inverse * inverse;
        }
        best = least(best, (cost, within));
        if within == 0.0 && slope >= 0.0 || within == length && slope <= 0.0 || slope.abs() < curve
        {
            break;
        }
        *(if slope > 0.0 { &mut high } else { &mut low }) = within;
        at = Some(within - slope / curve)
            .filter(|&it| low < it && it < high)
            .unwrap_or(low.midpoint(high));
    }
    convex::between(a, b, best.1 / length)
}

/// Calls `corner` with the gate and the spot of each turn of the shortest path through the gates.
fn funnel(gates: &[Gate], [mut apex, goal]: [Spot; 2], mut corner: impl FnMut(usize, Spot)) {
    let mut first = 0;
    'corners: loop {
        // A gate that the apex is on narrows nothing.
        first +=
            gates[first..].iter().take_while(|gate| apex.is_on(gate.ends[0], gate.ends[1])).count();
        let Some(gate) = gates.get(first) else { return };
        let mut sides = gate.ends.map(|end| (first, end));
        for index in first + 1..=gates.len() {
            let ends = gates.get(index).map_or([goal; 2], |gate| gate.ends);
            for (own, other, inward) in [(0, 1, 1), (1, 0, -1)] {
                if ends[own].side(apex, sides[own].1) * inward < 0 {
                    continue;
                }
                if ends[own].side(apex, sides[other].1) * inward > 0 {
                    corner(sides[other].0, sides[other].1);
                    (first, apex) = (sides[other].0 + 1, sides[other].1);
                    continue 'corners;
                }
                sides[own] = (index, ends[own]);
            }
        }
        return;
    }
}
