//! How an agent keeps clear of others, in three layers.
//!
//! From afar it steers past them by reciprocal velocity obstacles (van den Berg, Guy, Lin and Manocha,
//! 2011). Close up it slows so as not to touch, and takes `turns`. Last, it keeps each move to its own half
//! of the gap, a buffered Voronoi cell (Zhou, Wang, Bandyopadhyay and Schwager, 2017). That alone is exact,
//! and bounds how far two can overlap.

use std::cmp::Ordering;

use super::disc::{Disc, Party, Role};
use super::gather::Met;
use super::nudge::{Limit, Nudge};
use super::throng::Sorted;
use super::turns::{Contest, PATIENCE, PRESSING};
use crate::geometry::{Vec2, least, most};
use crate::hash::mix;

/// It looks as far ahead as it walks in this time, in seconds, but no farther than so many radii.
const FORESIGHT: f32 = 0.85;
const FARTHEST: f32 = 8.0;
/// It means to pass others at this share of their summed radii.
const BERTH: f32 = 1.1;
/// It takes this long to close a gap to one who is close, or to a wall, in seconds.
const CLOSING: f32 = 0.22;
/// No two come nearer than this share of their summed radii.
const NEAREST: f32 = 0.82;
/// An overlap below this share is left alone, so that a heap comes to rest. The rest goes at this rate a second.
const SLOP: f32 = 0.02;
const STIFFNESS: f32 = 20.0;
/// How many others it steers round at once.
const HEEDED: usize = 6;

/// How far from its centre a disc takes notice of the rim of another.
#[inline]
pub(super) fn reach(disc: &Disc) -> f32 {
    let far = least(FORESIGHT * disc.speed, FARTHEST * disc.radius);
    disc.radius + if disc.role == Role::Walker { most(far, disc.radius) } else { disc.radius }
}

pub(super) struct Scene<'a> {
    pub(super) agents: &'a Sorted,
    pub(super) obstacles: &'a Sorted,
    pub(super) dt: f32,
    pub(super) clock: f64,
}

/// The tightest few of some limits on a velocity, each under the gap to the one that it is for.
struct Nearest {
    entries: [(f32, Limit); HEEDED],
    count: usize,
}

impl Nearest {
    const EMPTY: Self = Self { entries: [(0.0, Limit::NONE); HEEDED], count: 0 };

    #[inline]
    fn wants(&self, gap: f32) -> bool {
        self.count < HEEDED || gap < self.entries[HEEDED - 1].0
    }

    #[inline]
    fn insert(&mut self, gap: f32, limit: Limit) {
        let mut place = self.count.min(HEEDED - 1);
        self.count = place + 1;
        while place > 0 && self.entries[place - 1].0 > gap {
            self.entries[place] = self.entries[place - 1];
            place -= 1;
        }
        self.entries[place] = (gap, limit);
    }

    /// The nearest has the last word.
    #[inline]
    fn confine(&self, velocity: Vec2) -> Vec2 {
        self.entries[..self.count]
            .iter()
            .rev()
            .fold(velocity, |velocity, it| it.1.confine(velocity))
    }
}

/// What one agent has made of those around it so far.
struct Survey<'a> {
    me: Party<'a>,
    dt: f32,
    /// The longest move that it can make in this step.
    stride: f32,
    far: Nearest,
    close: Nearest,
    contest: Contest<'a>,
    /// What it wishes for instead, to get round something.
    detour: Option<Vec2>,
    nudge: Nudge,
}

impl<'a> Scene<'a> {
    /// Adds what one of the sorted discs is asked to do, if anything.
    #[inline]
    pub(super) fn avoid(&self, me: &'a Disc, nudges: &mut Vec<Nudge>) {
        if me.role == Role::Fixed || me.avoided == 0 {
            return;
        }
        let stride = self.dt * (most(me.speed, me.velocity.length()) + 0.5 * me.speed);
        let (reach, mut survey) = (most(reach(me), me.radius + 2.0 * stride), None);
        // It needs twice the time where all the turning aside is left to it.
        let outranked = me.priority > self.agents.first_priority;
        for (sorted, alone) in [(self.agents, outranked), (self.obstacles, true)] {
            if !sorted.discs.is_empty() {
                let matters = |place: usize| matters(me, &sorted.discs[place], stride);
                let see = |place: usize| {
                    let new = || Survey::new(self.agents.party(me), self.dt, stride);
                    survey.get_or_insert_with(new).see(self, &sorted.discs[place]);
                };
                let reach = if alone { 2.0 * reach } else { reach };
                sorted.index.within(me.at, reach + sorted.widest, matters, see);
            }
        }
        // A claim outlasts the moment in which nobody is near.
        if survey.is_none()
            && me.detail.is_some()
            && !self.agents.party(me).detail.standing.is_blank()
        {
            survey = Some(Survey::new(self.agents.party(me), self.dt, stride));
        }
        if let Some(survey) = &mut survey {
            survey.conclude(self.clock);
            let nudge = &survey.nudge;
            if nudge.disturbs || nudge.met != Met::Nobody || !nudge.standing.is_blank() {
                nudges.push(*nudge);
            }
        }
    }
}

/// Whether another is close, or on a course that comes close. It has no branch, since none could be guessed.
#[inline(always)]
fn matters(me: &Disc, other: &Disc, stride: f32) -> bool {
    /// A course counts if it passes within this share of their summed radii.
    const WIDE: f32 = 1.5;
    let (offset, course, radii) =
        (other.at - me.at, me.wish - other.velocity, me.radius + other.radius);
    let (near, miss) = (radii + most(PRESSING * radii, 2.0 * stride), offset.cross(course));
    let nearing = (offset.dot(course) > 0.0)
        & (miss * miss < WIDE * WIDE * radii * radii * course.dot(course));
    let level = (other.heights[0] < me.heights[1]) & (me.heights[0] < other.heights[1]);
    (nearing | (offset.dot(offset) < near * near))
        & level
        & me.avoids(other)
        & !std::ptr::eq(me, other)
}

impl<'a> Survey<'a> {
    #[inline]
    fn new(me: Party<'a>, dt: f32, stride: f32) -> Self {
        let (far, close) = (Nearest::EMPTY, Nearest::EMPTY);
        Self {
            me,
            dt,
            stride,
            far,
            close,
            contest: Contest::new(me),
            detour: None,
            nudge: Nudge { slot: me.slot, ..Nudge::default() },
        }
    }

    #[inline]
    fn see(&mut self, scene: &Scene<'a>, other: &'a Disc) {
        let (me, offset) = (self.me, other.at - self.me.at);
        let (distance, radii) = (offset.length(), me.radius + other.radius);
        let toward =
            if distance > 1e-6 * radii { offset * (1.0 / distance) } else { parting(&me, other) };
        let (gap, heeds) = (distance - radii, other.avoids(&me) && other.role.can_be_pushed());
        if me.role == Role::Gliding {
            // Two that waited for each other would never move.
            if heeds {
                self.limit_move(toward, gap, radii, heeds);
            }
            return;
        }
        let fellow = me.meeting == other.meeting && me.meeting != 0;
        let prey = me.detail.prey == Some(other.at);
        let joins = fellow && other.shows == Met::Arrived || prey;
        let close = gap < most(PRESSING * radii, 2.0 * self.stride);
        if close {
            let other = scene.agents.party(other);
            self.keep_off(other, toward, gap, heeds);
            let touches =
                if joins { gap < 0.15 * radii } else { fellow && toward.dot(me.wish) > 0.0 };
            if touches && me.role == Role::Walker {
                self.nudge.met = self.nudge.met.max(if prey { Met::Arrived } else { other.shows });
            }
            // One who made way for its own chaser would be driven across the map.
            if gap < PRESSING * radii && me.role != Role::Driven && other.detail.prey != Some(me.at)
            {
                self.contest.meet(other, toward, gap / radii);
            }
        }
        let closing = toward.dot(me.wish - other.velocity);
        if closing <= 0.0 || gap > closing * 2.0 * FORESIGHT {
            return;
        }
        let steers = match me.role {
            Role::Walker if heeds => {
                // Two may dodge each other for ever at the mouth of a passage. Once they touch, they take turns.
                // One who is idle will make way, so it is not worth dodging for long.
                let patience = if other.role == Role::Idle { PATIENCE } else { 3.0 };
                let presses = fellow && me.detail.standing.insists() || me.detail.delay > patience;
                !joins && !presses
            }
            Role::Walker => !joins,
            Role::Idle => !heeds,
            Role::Driven | Role::Gliding | Role::Fixed => false,
        };
        let nearing = most(-toward.dot(other.velocity), 0.0) * FORESIGHT;
        if steers && gap < me.horizon + nearing + me.radius / 2.0 && self.far.wants(gap) {
            if close && !heeds && me.detail.delay > 0.5 {
                self.sidestep(toward);
            }
            self.far.insert(gap, self.pass(other, toward, distance, heeds));
        } else if !close && gap < closing * CLOSING * 2.0 && self.close.wants(gap) {
            let stands = heeds && me.role != Role::Walker;
            let room = receding(other, toward, stands) + gap / (2.0 * CLOSING);
            self.close.insert(gap, Limit { way: toward, room });
        }
    }

    /// Held up by something that will not move, it tries the side that is away from a wall, or that it is
    /// already going to, or else each for a while.
    #[cold]
    fn sidestep(&mut self, toward: Vec2) {
        let (me, left) = (self.me, toward.left());
        let lean = match left.dot(me.velocity) {
            _ if me.detail.walls[0].room < me.radius / 2.0
                && ((me.detail.delay / 2.0) as u32).is_multiple_of(2) =>
            {
                -left.dot(me.detail.walls[0].way)
            }
            speed if speed.abs() > 0.1 * me.speed => speed,
            _ => (me.detail.delay as u32 % 2) as f32 - 0.5,
        };
        self.detour = Some(left * me.wish.length().copysign(lean));
    }

    /// Keeps its move to its share of a gap.
    #[inline]
    fn limit_move(&mut self, toward: Vec2, gap: f32, radii: f32, heeds: bool) {
        let room = most(gap + (1.0 - NEAREST) * radii, 0.0) * if heeds { 0.5 } else { 1.0 };
        // Those who were put deep inside each other could otherwise move no way at all.
        if room < self.stride && gap > -0.5 * radii {
            Limit::keep_tightest(&mut self.nudge.limits, Limit { way: toward, room });
        }
    }

    /// The limits that one who is close sets.
    #[inline]
    fn keep_off(&mut self, other: Party, toward: Vec2, gap: f32, heeds: bool) {
        let (me, radii) = (self.me, self.me.radius + other.radius);
        self.limit_move(toward, gap, radii, heeds);
        let depth = -gap - SLOP * radii;
        if depth > 0.0 {
            let share = match me.priority.cmp(&other.priority) {
                _ if !heeds || me.detail.prey == Some(other.at) => 1.0,
                _ if other.detail.prey == Some(me.at) => 0.0,
                Ordering::Less => 0.0,
                Ordering::Equal => 0.5,
                Ordering::Greater => 1.0,
            };
            self.nudge.push -=
                toward * (share * (depth + SLOP * radii / 4.0) * least(STIFFNESS * self.dt, 1.0));
        }
        if self.close.wants(gap) {
            let room = receding(&other, toward, heeds) + most(gap, 0.0) / CLOSING;
            self.close.insert(gap, Limit { way: toward, room });
        }
    }

    /// The velocities with which it does its share of passing another on one side.
    #[inline]
    fn pass(&self, other: &Disc, toward: Vec2, distance: f32, heeds: bool) -> Limit {
        /// Those who meet nearly head on both keep right.
        const BIAS: f32 = 0.2;
        let me = self.me;
        let sin = least(BERTH * (me.radius + other.radius) / distance, 1.0);
        let relative = me.velocity + (me.wish - me.velocity) * 0.4 - other.velocity;
        let side =
            if toward.cross(relative) > BIAS * toward.dot(relative).abs() { 1.0 } else { -1.0 };
        let tangent = toward * (1.0 - sin * sin).sqrt() + toward.left() * (side * sin);
        let way = tangent.left() * -side;
        let share = match me.priority.cmp(&other.priority) {
            Ordering::Less if heeds && other.role == Role::Walker => 0.1,
            Ordering::Equal if heeds && other.role == Role::Walker => 0.65,
            _ => 1.0,
        };
        let inside = (me.velocity - other.velocity).dot(way);
        Limit { way, room: me.velocity.dot(way) - inside * if inside > 0.0 { share } else { 1.0 } }
    }

    #[inline]
    fn conclude(&mut self, clock: f64) {
        let me = self.me;
        let (standing, wish) = self.contest.settle(self.dt, clock);
        let wish = self.detour.unwrap_or(wish);
        let walls = me.detail.walls.map(|Limit { way, room }| {
            // A wall never keeps it from where its route leads.
            let wanted = me.wish.dot(way);
            Limit {
                way,
                room: most(room / CLOSING, if wanted > 0.0 { wanted } else { -0.25 * me.speed }),
            }
        });
        let walled = walls[0].room != f32::INFINITY;
        let off_walls = |it: Vec2| if walled { walls[0].confine(walls[1].confine(it)) } else { it };
        let mut velocity = self.far.confine(wish);
        if velocity != wish {
            velocity = self.far.confine(off_walls(at_pace(velocity, wish)));
        }
        velocity = at_pace(self.close.confine(velocity), velocity);
        if velocity != me.wish {
            velocity = off_walls(self.close.confine(off_walls(velocity))).at_most(me.speed);
        }
        let touched = self.nudge.push != Vec2::ZERO || self.nudge.limits[0].room != f32::INFINITY;
        (self.nudge.disturbs, self.nudge.wish, self.nudge.standing) =
            (touched || velocity != me.wish, velocity, standing);
    }
}

/// How fast another can be counted on to move away. One need not flee from one who is `trusted` to stop.
#[inline]
fn receding(other: &Disc, toward: Vec2, trusted: bool) -> f32 {
    let speed = toward.dot(other.velocity);
    if trusted { most(speed, 0.0) } else { speed }
}

/// People who step round each other keep up their pace, unless they are all but stopped.
#[inline]
fn at_pace(deflected: Vec2, wish: Vec2) -> Vec2 {
    const MOST_GAIN: f32 = 2.2;
    if deflected == wish || deflected == Vec2::ZERO || wish == Vec2::ZERO {
        return deflected;
    }
    deflected * least((wish.dot(wish) / deflected.dot(deflected)).sqrt(), MOST_GAIN)
}

/// The way to one who stands on the very same spot. The other gets the opposite.
#[cold]
fn parting(me: &Disc, other: &Disc) -> Vec2 {
    let bits = mix(u64::from(me.slot.min(other.slot)) << 32 | u64::from(me.slot.max(other.slot)));
    let way = Vec2::new(f32::from(bits as i16) + 0.5, f32::from((bits >> 16) as i16));
    way * (if me.slot < other.slot { 1.0 } else { -1.0 } / way.length())
}
