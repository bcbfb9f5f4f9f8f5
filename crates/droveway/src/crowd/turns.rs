//! Who gives way where there is no room to pass: priority inheritance, after Okumura, Machida, Défago and
//! Tamura (2019), carried over from graphs to open floors.
//!
//! An agent that is held up stakes a claim, and the older claim wins. Whoever stands in the way of a better
//! one backs off, and borrows it to clear its own way back. Those held up side by side on one course
//! share their best claim, so a door is taken in turns by whole groups. One that cannot back off, or has
//! waited for a long turn, outbids the claim that presses it.

use super::disc::{Disc, Party, Role};
use super::gather::Met;
use crate::geometry::{Vec2, least, most};
use crate::save::record;

/// After so many seconds without headway an agent stakes a claim, which lasts so long after it is free.
pub(super) const PATIENCE: f32 = 0.42;
const HOLD: f32 = 1.2;
/// A borrowed claim lasts this long, and so much less with each agent that it is passed on to.
const LEASE: f32 = 0.6;
const HOP: f32 = 0.02;
/// It outbids a claim after being squeezed for so long, or once that has had its way for so long.
const SQUEEZE: f32 = 1.3;
const TURN: f64 = 16.0;
/// After giving way it takes this long to press on again.
const SHYNESS: f32 = 0.45;
/// The cosines of the angles to a group's course within which an agent joins it, and stays in it. With
/// no such course, a claim would spread round the bends of a crowd to those who oppose it.
const JOINING: f32 = 0.6;
const STAYING: f32 = 0.2;
/// One is pressed by another from a gap of this share of their summed radii.
pub(super) const PRESSING: f32 = 0.35;

/// A claim to go first. The least wins: by priority, then by the latest round of bidding, then by the
/// earliest time, then by slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim(u64);

record!(Claim { 0 });

impl Claim {
    const NONE: Self = Self(u64::MAX);
    const FIELD: u64 = (1 << 20) - 1;
    const TICKS_A_SECOND: f64 = 8.0;

    /// What a disc has without staking one: a player comes before all of its priority, and one who
    /// stands after everyone.
    fn unstaked(disc: &Disc) -> Self {
        let priority = u64::from(disc.priority) << 56;
        Self(match disc.role {
            Role::Driven | Role::Gliding | Role::Fixed => priority,
            Role::Walker => priority | ((1 << 56) - 3),
            Role::Idle => Self::NONE.0 - 1,
        })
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

/// The claim of an agent's group, and then its own.
type Rank = [Claim; 2];

/// An agent's part in taking turns.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    rank: Rank,
    borrowed: Rank,
    /// The way that its group is going.
    course: Vec2,
    /// The seconds left of its own rank, and of the borrowed one.
    hold: f32,
    lease: f32,
    /// The velocity at which it is backing off, or zero.
    retreat: Vec2,
    /// For how long it has been unable to.
    squeezed: f32,
    /// How much it holds back after giving way, from 1 to 0. Otherwise it would bounce.
    shy: f32,
}

record!(Standing { rank, borrowed, course, hold, lease, retreat, squeezed, shy });

impl Default for Standing {
    fn default() -> Self {
        Self::NONE
    }
}

impl Standing {
    pub(super) const NONE: Self = Self {
        rank: [Claim::NONE; 2],
        borrowed: [Claim::NONE; 2],
        course: Vec2::ZERO,
        hold: 0.0,
        lease: 0.0,
        retreat: Vec2::ZERO,
        squeezed: 0.0,
        shy: 0.0,
    };

    #[inline]
    pub(super) fn is_blank(&self) -> bool {
        self.hold + self.lease + self.shy == 0.0
    }

    #[inline]
    pub(super) fn insists(&self) -> bool {
        self.hold > 0.0
    }

    #[inline]
    pub(super) fn backs_off(&self) -> bool {
        self.retreat != Vec2::ZERO
    }
}

#[inline]
fn own_rank(disc: Party) -> Rank {
    disc.detail.standing.rank.min([Claim::unstaked(&disc); 2])
}

/// The best rank that a disc can show, and for how long it may be passed on.
#[inline]
fn best_rank(disc: Party) -> (Rank, f32) {
    let own = own_rank(disc);
    if disc.detail.standing.borrowed < own {
        (disc.detail.standing.borrowed, disc.detail.standing.lease)
    } else {
        (own, LEASE)
    }
}

/// What a better rank asks of one who is in its way.
#[derive(Clone, Copy)]
struct Pressure {
    rank: Rank,
    lease: f32,
    /// The velocity at which to back off, and how urgently, from 0 to 1.
    retreat: Vec2,
    force: f32,
}

/// One agent's dealings with those that are close to it, in one step.
pub(super) struct Contest<'a> {
    me: Party<'a>,
    /// The best claim of the groups that go its way, with that group's course.
    group: (Claim, Vec2),
    pressure: Option<Pressure>,
    hindered: bool,
}

impl<'a> Contest<'a> {
    #[inline]
    pub(super) fn new(me: Party<'a>) -> Self {
        let Standing { rank, course, .. } = me.detail.standing;
        let group = if course.dot(me.wish) > STAYING * me.wish.length() {
            (rank[0], course)
        } else {
            (Claim::NONE, course)
        };
        Self { me, group, pressure: None, hindered: false }
    }

    /// Deals with another, who lies along the unit vector `toward` with a gap of this share of their radii.
    #[inline]
    pub(super) fn meet(&mut self, other: Party, toward: Vec2, gap: f32) {
        let (me, theirs) = (self.me, &other.detail.standing);
        self.hindered |= toward.dot(me.wish) > 0.0;
        let goes_along = |course: Vec2, cos: f32| course.dot(me.wish) > cos * me.wish.length();
        if theirs.rank[0] < self.group.0
            && me.priority == other.priority
            && goes_along(theirs.course, JOINING)
        {
            self.group = (theirs.rank[0], theirs.course);
        }
        let backs_off = theirs.backs_off();
        let intent = if backs_off { theirs.retreat } else { other.wish };
        let Some(course) = intent.try_normalize() else { return };
        let (rank, lease) = best_rank(other);
        let (ahead, aside) = (-course.dot(toward), -course.cross(toward));
        // Those who come to join a heap do not stir it, unless walls keep them from going round.
        let stirs = other.detail.is_hemmed_in() || backs_off && other.shows == Met::Arrived;
        let joins =
            me.shows == Met::Arrived && me.meeting == other.meeting && me.meeting != 0 && !stirs;
        // What it has passed on itself comes back with a shorter lease.
        let echo = rank == me.detail.standing.borrowed && lease < me.detail.standing.lease;
        let best = self.pressure.is_none_or(|it| (rank, -lease) < (it.rank, -it.lease));
        if rank < own_rank(me)
            && ahead > 0.15
            && aside.abs() * (1.0 + gap) < 1.05
            && !joins
            && !echo
            && best
        {
            let side = course.left() * if aside > 0.0 { 1.0 } else { -1.0 };
            let away = (side * (ahead / 2.0) - toward).try_normalize().unwrap_or(side);
            // One whose own way leads off from the other needs only to go on.
            let retreat = if goes_along(-toward, 0.1) {
                Vec2::ZERO
            } else {
                away * least(intent.length(), me.speed)
            };
            let force = least(1.75 * (1.0 - gap / PRESSING), 1.0);
            self.pressure = Some(Pressure { rank, lease, retreat, force });
        }
    }

    /// Its new standing, and the velocity that it wishes for under that.
    #[inline]
    pub(super) fn settle(&self, dt: f32, clock: f64) -> (Standing, Vec2) {
        let (me, before) = (self.me, self.me.detail.standing);
        let mut now = Standing::default();
        let leading = |claim: Claim| {
            let course = me.wish.try_normalize().unwrap_or(Vec2::ZERO);
            Standing { rank: [claim; 2], course, hold: HOLD, ..Standing::default() }
        };
        let pressed = me.detail.delay > PATIENCE || self.hindered && before.insists();
        if me.role == Role::Walker && (pressed || before.hold > dt) {
            now = leading(if before.insists() {
                before.rank[1]
            } else {
                Claim::staked(&me, 0, clock)
            });
            now.hold = if pressed { now.hold } else { before.hold - dt };
            if self.group.0 < now.rank[0] {
                (now.rank[0], now.course) = self.group;
            }
        }
        now.shy = most(before.shy - dt / SHYNESS, 0.0);
        let wish = me.wish * (1.0 - now.shy);
        let Some(Pressure { rank, lease, retreat, force }) =
            self.pressure.filter(|it| it.lease > HOP && it.rank < now.rank)
        else {
            return (now, wish);
        };
        (now.borrowed, now.lease, now.retreat) = (rank, lease - HOP, retreat);
        if retreat == Vec2::ZERO {
            return (now, wish);
        }
        let yields = me.velocity.dot(retreat) > 0.1 * retreat.dot(retreat);
        now.squeezed = most(before.squeezed + if yields { -dt } else { dt * force }, 0.0);
        if let Some((round, age)) = rank[0].bid(me.priority, clock).filter(|_| now.insists())
            && (now.squeezed > SQUEEZE && age > f64::from(SQUEEZE) || age > TURN)
        {
            return (leading(Claim::staked(&me, round + 1, clock)), me.wish);
        }
        now.shy = most(now.shy, force);
        (now, me.wish * (1.0 - now.shy) + retreat * (1.1 * force))
    }
}
