//! Which points Droveway's mesh and Recast's solo mesh connect, and by how long a path.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Point;
use super::contenders::{Contender, Droveway, Pair};
use super::floors::Floors;
use super::levels::Level;
use super::recast::{Detour, Recast, Tiles};
use super::solids::Solids;
use super::soup::{Soup, distance};
use super::table::{header, row};
use crate::Args;

const PAIRS: usize = 5000;
const LEAST_SHARE: f64 = 0.98;
const MOST_LENGTH: f64 = 1.01;
/// Points within this many cells of the edge of Recast's mesh are left out.
const EDGE: f32 = 1.5;
/// So are pairs that it loses when its voxels move by any of these, in cells.
const SHIFTS: [[f32; 3]; 3] = [[0.25, 0.5, 0.75], [0.5, 0.75, 0.25], [0.75, 0.25, 0.5]];

pub fn report(levels: &[Level], args: &Args) -> Result<()> {
    let count = PAIRS.div_ceil(args.every.get());
    let title = format!(
        "Agreement with Recast's solo mesh, on {count} random pairs that it connects, and as many \
        that Droveway does. Its pairs do not count if a point is inside a solid or within {EDGE} \
        cells of its edge, or if it loses them when its voxels shift."
    );
    let columns = ["Pairs that count", "We connect", "Of all its pairs", "Mean length"];
    header(
        &title,
        &[&columns[..], &["From above", "Only ours", "With both ends on its mesh"]].concat(),
    );
    let (mut missed, mut listing) = (Vec::new(), String::new());
    for level in levels {
        let mut meshes = Meshes::bake(level)?;
        let floors = [meshes.peer.mesh.floors()?, Floors::of(&meshes.ours.mesh)?];
        let [theirs, ours] = floors.each_ref().map(|it| it.pairs().take(count).collect::<Vec<_>>());
        let (counted, share, raw_share) = meshes.shares(&theirs);
        let [length, from_above] = meshes.length_ratios(&theirs);
        let only_ours = meshes.only_ours(&ours).map(|count| count.to_string());
        let [shown, raw] = [share, raw_share].map(|share| format!("{:.2}%", 100.0 * share));
        let cells =
            [counted.to_string(), shown, raw, format!("{length:.4}×"), format!("{from_above:.4}×")];
        row(level.name, &[&cells[..], &only_ours].concat());

        let within_bounds = share >= LEAST_SHARE && length <= MOST_LENGTH;
        missed.extend((!within_bounds).then_some(level.name));
        listing += &meshes.listing;
        if let Some(folder) = &args.mesh.obj {
            let file = |suffix: &str| folder.join(format!("{}{suffix}.obj", level.name));
            write_obj(&file(""), &level.objects)?;
            write_obj(&file(".recast"), &floors[0].islands())?;
            write_obj(&file(".droveway"), &floors[1].islands())?;
        }
    }
    if args.mesh.list {
        print!("\n{listing}");
    }
    ensure!(
        missed.is_empty(),
        "on {}, the share of pairs is below {LEAST_SHARE} or the mean length above {MOST_LENGTH}; \
        --list and --obj show where",
        missed.join(", ")
    );
    Ok(())
}

struct Meshes<'a> {
    level: &'a Level,
    ours: Droveway,
    peer: Detour<'a>,
    shifted: Vec<Detour<'a>>,
    solids: Solids,
    /// A line for each disagreement found.
    listing: String,
}

impl<'a> Meshes<'a> {
    fn bake(level: &'a Level) -> Result<Self> {
        let recast = |shift| Recast::bake_shifted(level, Tiles::SOLO, &[], shift)?.open();
        Ok(Self {
            level,
            ours: Droveway::new(level.bake()?, level.settings),
            peer: recast([0.0; 3])?,
            shifted: SHIFTS.into_iter().map(recast).collect::<Result<_>>()?,
            solids: Solids::of(&level.objects),
            listing: String::new(),
        })
    }

    /// How many of Recast's pairs count, the share of those that we connect, and that of all.
    fn shares(&mut self, pairs: &[Pair]) -> (u32, f64, f64) {
        // How many there are, and how many of them we connect.
        let (mut counted, mut all) = ([0; 2], [0; 2]);
        for pair in pairs {
            if !self.peer.connects(pair) {
                continue;
            }
            let (exclusion, connected) = (self.exclusion(pair), self.ours.connects(pair));
            for tally in [&mut all].into_iter().chain(exclusion.is_none().then_some(&mut counted)) {
                *tally = [tally[0] + 1, tally[1] + u32::from(connected)];
            }
            if !connected {
                let cause = cause(&mut self.ours, pair);
                self.list(
                    pair,
                    &format!("only Recast, {cause}, {}", exclusion.unwrap_or("counts")),
                );
            }
        }
        let share = |[pairs, connected]: [u32; 2]| f64::from(connected) / f64::from(pairs);
        (counted[0], share(counted), share(all))
    }

    /// Why one of Recast's pairs does not count.
    fn exclusion(&mut self, pair: &Pair) -> Option<&'static str> {
        let edge = EDGE * self.level.settings.cell_size;
        // At the waist, to be clear of the solid that the floor may be the top of.
        let waist = |&[x, y, z]: &Point| [x, y + self.level.settings.height / 2.0, z];
        if pair.iter().any(|point| self.solids.contain(waist(point))) {
            Some("inside a solid")
        } else if pair.iter().any(|&point| self.peer.near_wall(point, edge)) {
            Some("near its edge")
        } else if !self.shifted.iter_mut().all(|shifted| shifted.connects(pair)) {
            Some("lost in a shift")
        } else {
            None
        }
    }

    /// Our mean [`lengths`] over Detour's, on the pairs that both connect.
    fn length_ratios(&mut self, pairs: &[Pair]) -> [f64; 2] {
        let mut both = Vec::new();
        for pair in pairs {
            let ours = self.ours.exact_path(pair).map(lengths);
            let Some(found) = ours.zip(self.peer.exact_path(pair).map(lengths)) else { continue };
            both.push(found);
            let ([ours, _], [theirs, _]) = found;
            let slack = 0.05 * ours.min(theirs) + f64::from(self.level.settings.height);
            if (ours - theirs).abs() > slack {
                self.list(pair, &format!("lengths, ours {ours:.2}, Detour's {theirs:.2}"));
            }
        }
        [0, 1].map(|kind| {
            both.iter().map(|it| it.0[kind]).sum::<f64>()
                / both.iter().map(|it| it.1[kind]).sum::<f64>()
        })
    }

    /// How many of our pairs Recast does not connect, and how many of those lie on its mesh.
    fn only_ours(&mut self, pairs: &[Pair]) -> [u32; 2] {
        let mut counts = [0; 2];
        for pair in pairs {
            if self.ours.connects(pair) && !self.peer.connects(pair) {
                let cause = cause(&mut self.peer, pair);
                counts = [counts[0] + 1, counts[1] + u32::from(cause == APART)];
                self.list(pair, &format!("only Droveway, {cause}"));
            }
        }
        counts
    }

    fn list(&mut self, pair: &Pair, what: &str) {
        let [from, to] = pair.map(|[x, y, z]| format!("{x:.3},{y:.3},{z:.3}"));
        self.listing += &format!("{}: {from} to {to}: {what}\n", self.level.name);
    }
}

const APART: &str = "on different islands";

/// Why a contender does not connect a pair.
fn cause(contender: &mut impl Contender, pair: &Pair) -> &'static str {
    match pair.map(|point| contender.connects(&[point; 2])) {
        [false, _] => "no floor at the start",
        [_, false] => "no floor at the goal",
        _ => APART,
    }
}

/// From corner to corner: in space, and seen from above.
fn lengths(path: &[Point]) -> [f64; 2] {
    path.windows(2).fold([0.0; 2], |sums, leg| {
        let flat = distance(leg[0], leg[1]);
        [sums[0] + f64::from(flat.hypot(leg[0][1] - leg[1][1])), sums[1] + f64::from(flat)]
    })
}

/// Writes each part as an object.
fn write_obj(path: &Path, parts: &[Soup]) -> Result<()> {
    let (mut text, mut first) = (String::new(), 1);
    for (index, part) in parts.iter().enumerate() {
        writeln!(text, "o {index}")?;
        for [x, y, z] in &part.vertices {
            writeln!(text, "v {x} {y} {z}")?;
        }
        for [a, b, c] in &part.triangles {
            writeln!(text, "f {} {} {}", first + a, first + b, first + c)?;
        }
        first += part.vertices.len() as u32;
    }
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
