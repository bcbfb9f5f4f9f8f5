//! Who gives way where there is no room to pass: priority inheritance, after Okumura, Machida, Défago and
//! Tamura (2019), carried over from graphs to open floors.
//!
//! An agent that is held up stakes a claim, and the older claim wins. Whoever stands in the way of a better
//! one backs off, and borrows it to clear its own way back. Those held up side by side on one course
//! share their best claim, so a door is taken in turns by whole groups. One that cannot back off, or has
//! waited for a long turn, outbids the claim that presses it.

use super::disc::{Disc, Role};
use crate::geometry::{Vec2, least, most};
use crate::hash::StateHash;

/// After so many seconds without headway an agent stakes a claim, which lasts so long after it is free.
pub(super) const PATIENCE: f32 = 0.45;
const HOLD: f32 = 1.0;
/// A borrowed claim lasts this long, and so much less with each agent that it is passed on to.
const LEASE: f32 = 0.6;
const HOP: f32 = 0.02;
/// It outbids a claim after being squeezed for so long, or once that has had its way for so long.
const SQUEEZE: f32 = 1.5;
const TURN: f64 = 12.0;
/// One is pressed by another from a gap of this share of their summed radii.
pub(super) const PRESSING: f32 = 0.35;

/// A claim to go first. The least wins: by priority, then by the latest round of bidding, then by the
/// earliest time, then by slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim(u64);

impl Claim {
    const NONE: Self = Self(u64::MAX);
    const FIELD: u64 = (1 << 20) - 1;
    const TICKS_A_SECOND: f64 = 8.0;

    /// What a disc has without staking one: a player comes before all of its priority, and one who
    /// stands after all.
    fn unstaked(disc: &Disc) -> Self {
        let rest = match disc.role {
            Role::Driven | Role::Fixed => 0,
            Role::Walker => (1 << 56) - 3,
            Role::Idle => (1 << 56) - 2,
        };
        Self(u64::from(disc.priority) << 56 | rest)
    }

    fn staked(disc: &Disc, round: u64, clock: f64) -> Self {
        let (round, time) =
            (0xfffe - round.min(0xfffd), (clock * Self::TICKS_A_SECOND) as u64 & Self::FIELD);
        Self(
            u64::from(disc.priority) << 56
                | round << 40
                | time << 20
                | u64::from(disc.slot) & Self::FIELD,
        )
    }

    /// Its round, and its age in seconds, if it was staked by one of this priority.
    fn bid(self, priority: u8, clock: f64) -> Option<(u64, f64)> {
        let round = Some(self.0 >> 40 & 0xffff).filter(|it| (1..0xffff).contains(it))?;
        let age = ((clock * Self::TICKS_A_SECOND) as u64).wrapping_sub(self.0 >> 20) & Self::FIELD;
        (self.0 >> 56 == priority.into())
            .then_some((0xfffe - round, age as f64 / Self::TICKS_A_SECOND))
    }
}

/// An agent's part in taking turns.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    own: Claim,
    borrowed: Claim,
    /// The seconds left of each.
    hold: f32,
    lease: f32,
    /// The velocity at which it is backing off, or zero.
    retreat: Vec2,
    /// For how long it has been unable to.
    squeezed: f32,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            own: Claim::NONE,
            borrowed: Claim::NONE,
            hold: 0.0,
            lease: 0.0,
            retreat: Vec2::ZERO,
            squeezed: 0.0,
        }
    }
}

impl Standing {
    #[inline]
    pub(super) fn insists(&self) -> bool {
        self.own != Claim::NONE
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        let Self { own, borrowed, hold, lease, retreat, squeezed } = *self;
        [own.0, borrowed.0].into_iter().for_each(|it| hash.word(it));
        hash.floats(&[hold, lease, retreat.x, retreat.y, squeezed]);
    }
}

/// The best claim that a disc can show, and for how long it may be passed on.
#[inline]
fn claim_of(disc: &Disc) -> (Claim, f32) {
    let own = disc.standing.own.min(Claim::unstaked(disc));
    if disc.standing.borrowed < own {
        (disc.standing.borrowed, disc.standing.lease)
    } else {
        (own, LEASE)
    }
}

/// One agent's dealings with those that are close to it, in one step.
pub(super) struct Contest<'a> {
    me: &'a Disc,
    /// The best claim of those on its own course.
    shared: Claim,
    /// The best that presses it, with its lease, the velocity of backing off from it, and how hard it presses.
    pressure: Option<(Claim, f32, Vec2, f32)>,
    hindered: bool,
}

impl<'a> Contest<'a> {
    #[inline]
    pub(super) fn new(me: &'a Disc) -> Self {
        Self { me, shared: me.standing.own, pressure: None, hindered: false }
    }

    /// Deals with another, who lies along the unit vector `toward` with a gap of this share of their radii.
    #[inline]
    pub(super) fn meet(&mut self, other: &Disc, toward: Vec2, gap: f32) {
        let me = self.me;
        self.hindered |= toward.dot(me.wish) > 0.0;
        let backs_off = other.standing.retreat != Vec2::ZERO;
        let intent = if backs_off { other.standing.retreat } else { other.wish };
        let Some(course) = intent.try_normalize() else { return };
        let same_course = course.dot(me.wish) > 0.3 * me.wish.length();
        if same_course && !backs_off && me.standing.insists() && me.priority == other.priority {
            self.shared = self.shared.min(other.standing.own);
        }
        let ((claim, lease), own) = (claim_of(other), me.standing.own.min(Claim::unstaked(me)));
        let (ahead, aside) = (-course.dot(toward), -course.cross(toward));
        let in_its_way = ahead > 0.1 && aside.abs() * (1.0 + gap) < 1.05;
        // Those who come to join a heap do not stir it, unless they cannot get near enough.
        let joins =
            me.arrived && me.meeting == other.meeting && !other.standing.insists() && !backs_off;
        // What it has passed on itself comes back with a shorter lease.
        let echo = claim == me.standing.borrowed && lease < me.standing.lease;
        let best = self.pressure.is_none_or(|it| (claim, -lease) < (it.0, -it.1));
        if claim < own && in_its_way && !joins && !echo && best {
            let side = course.left() * if aside > 0.0 { 1.0 } else { -1.0 };
            let away = (side * ahead - toward).try_normalize().unwrap_or(side);
            let retreat =
                if same_course { Vec2::ZERO } else { away * least(intent.length(), me.speed) };
            self.pressure = Some((claim, lease, retreat, least(1.5 * (1.0 - gap / PRESSING), 1.0)));
        }
    }

    /// Its new standing, and the velocity that it wishes for under that.
    #[inline]
    pub(super) fn settle(self, dt: f32, clock: f64) -> (Standing, Vec2) {
        let (me, before) = (self.me, self.me.standing);
        let mut now = Standing::default();
        let held_up = me.delay > PATIENCE;
        now.hold = if held_up || self.hindered && before.insists() {
            HOLD
        } else {
            most(before.hold - dt, 0.0)
        };
        if now.hold > 0.0 && me.role == Role::Walker {
            now.own = if before.insists() { self.shared } else { Claim::staked(me, 0, clock) };
        }
        let Some((claim, lease, retreat, force)) =
            self.pressure.filter(|it| it.1 > HOP + dt && it.0 < now.own)
        else {
            return (now, me.wish);
        };
        (now.borrowed, now.lease, now.retreat) = (claim, lease - HOP, retreat);
        if retreat == Vec2::ZERO {
            return (now, me.wish);
        }
        let yields = me.velocity.dot(retreat) > 0.1 * retreat.dot(retreat);
        now.squeezed = most(before.squeezed + if yields { -dt } else { dt * force }, 0.0);
        if let Some((round, age)) = claim.bid(me.priority, clock).filter(|_| now.insists())
            && (now.squeezed > SQUEEZE && age > f64::from(SQUEEZE) || age > TURN)
        {
            let own = Claim::staked(me, round + 1, clock);
            return (Standing { own, hold: HOLD, ..Standing::default() }, me.wish);
        }
        (now, me.wish + (retreat - me.wish) * force)
    }
}
