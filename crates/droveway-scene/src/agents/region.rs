//! Boxes, circles and rings, in which each member of a group gets a place of its own.

use std::f64::consts::TAU;

use droveway::AgentSettings;

use super::room::{Room, Stand};
use crate::error::Fault;
use crate::keys::RegionKeys;
use crate::map::{Map, Site, Spatial};
use crate::spanned::Spanned;
use crate::values::not_negative;

/// A region counts as full when this many random places in a row will not do.
const MOST_TRIES: u32 = 20_000;

/// SplitMix64 (Steele, Lea and Flood, 2014), which gives the same bits everywhere.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// From −1 to 1.
    fn throw(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }
}

#[derive(Clone, Copy)]
enum Form {
    /// With half its extents.
    Box([f64; 3]),
    Circle(f64),
    Ring(f64),
}

pub(super) struct Region {
    /// Of its table in the text.
    offset: usize,
    centre: Spatial,
    form: Form,
    spacing: f64,
}

impl Region {
    /// `centre` is for a table that has no `at`.
    pub(super) fn new<S: Map>(
        site: &Site<'_, S>,
        table: &Spanned<RegionKeys>,
        centre: Spatial,
    ) -> Result<Self, Fault> {
        let keys = table.get_ref();
        let form = match (&keys.r#box, &keys.circle, &keys.ring) {
            (Some(key), None, None) => match site.vector(key)? {
                size if size.iter().all(|&it| it >= 0.0) => {
                    Form::Box(size.map(|it| f64::from(it) / 2.0))
                }
                _ => return Err(Fault::of(key, "no side of a `box` can be negative")),
            },
            (None, key @ Some(_), None) => Form::Circle(not_negative("circle", key, 0.0)?),
            (None, None, key @ Some(_)) => Form::Ring(not_negative("ring", key, 0.0)?),
            _ => return Err(Fault::of(table, "give exactly one of `box`, `circle` and `ring`")),
        };
        let spacing = not_negative("spacing", &keys.spacing, 0.0)?;
        Ok(Self {
            offset: table.span().start,
            centre: site.place_or(&keys.at, centre)?,
            form,
            spacing,
        })
    }

    /// A place for each of these agents, clear of each other and of those `taken`.
    pub(super) fn scatter<S: Map>(
        &self,
        map: &S,
        agents: &[&AgentSettings],
        taken: &[Stand],
        dice: &mut Dice,
    ) -> Result<Vec<Stand>, Fault> {
        let builds = agents.iter().map(|it| map.build_of(it)).chain(taken.iter().map(|it| it.1));
        let mut room = Room::new(builds.map(|it| it[0]).fold(0.0, f32::max), self.spacing);
        // Or a scene of many groups would sort all its agents again for each of them.
        let margin = 2.0 * room.reach;
        taken.iter().filter(|(at, _)| self.is_within(margin, *at)).for_each(|&it| room.take(it));
        let mut stands = Vec::new();
        for (index, settings) in agents.iter().enumerate() {
            let (build, share) = (map.build_of(settings), index as f64 / agents.len() as f64);
            let tries = if matches!(self.form, Form::Ring(_)) { 1 } else { MOST_TRIES };
            let mut found = (0..tries).filter_map(|_| self.draw(map, settings, share, dice));
            let Some(at) = found.find(|&at| room.is_free((at, build))) else {
                return Err(self.full(index, agents.len()));
            };
            room.take((at, build));
            stands.push((at, build));
        }
        Ok(stands)
    }

    /// Whether a point is at most `margin` from the box around the region, seen from above.
    fn is_within(&self, margin: f64, at: Spatial) -> bool {
        let half = match self.form {
            Form::Box(half) => half,
            Form::Circle(radius) | Form::Ring(radius) => [radius; 3],
        };
        [0, 2]
            .iter()
            .all(|&i| (f64::from(at[i]) - f64::from(self.centre[i])).abs() <= half[i] + margin)
    }

    /// One try at a point of the surface. `share` is how far round a ring it lies.
    fn draw<S: Map>(
        &self,
        map: &S,
        settings: &AgentSettings,
        share: f64,
        dice: &mut Dice,
    ) -> Option<Spatial> {
        let [u, v, w] = [(); 3].map(|()| dice.throw());
        let ([x, z], rise) = match self.form {
            Form::Box([x, y, z]) => ([u * x, w * z], y as f32),
            Form::Circle(_) if u * u + w * w > 1.0 => return None,
            Form::Circle(radius) => ([u * radius, w * radius], 0.0),
            Form::Ring(radius) => {
                let (sin, cos) = libm::sincos(TAU * share);
                ([radius * cos, radius * sin], 0.0)
            }
        };
        // Storeys are at least a body apart, so a flat region holds only one.
        let rise = rise.max(map.build_of(settings)[1] / 2.0);
        let [x, y, z] = [self.centre[0] + x as f32, self.centre[1], self.centre[2] + z as f32];
        // From a random height every storey of a tall box has its chance.
        [v as f32, 1.0].into_iter().find_map(|height| {
            let floor = map.floor_under([x, y + height * rise, z], 2.0 * rise, settings)?;
            ((floor[1] - y).abs() <= rise).then_some(floor)
        })
    }

    fn full(&self, placed: usize, count: usize) -> Fault {
        let (message, help) = match (self.form, placed) {
            (Form::Ring(_), _) => (
                format!("place {placed} of the {count} on the ring is off the surface, or taken"),
                "change its radius, or lower the `count`",
            ),
            (_, 0) => (
                "there is no free floor in this area".to_owned(),
                "check its `at`, which on a mesh must be at the height of the floor",
            ),
            _ => (
                format!("only {placed} of the {count} agents fit in this area"),
                "make it larger, or lower the `count`, the `radius` or the `spacing`",
            ),
        };
        Fault::at(self.offset, message).with_help(help.to_owned())
    }
}
