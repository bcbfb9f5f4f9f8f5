//! An agent as avoidance sees it, whatever it walks on.

use std::num::NonZeroU32;
use std::ops::Deref;

use super::gather::Met;
use super::nudge::Limit;
use super::turns::Standing;
use crate::geometry::Vec2;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// It is on its way, and steers round others.
    Walker,
    /// It has nowhere to go, and makes way.
    Idle,
    /// The player steers it. It can be pushed.
    Driven,
    /// It goes straight, over a link or out of an obstacle. It cannot turn aside, but waits for room.
    Gliding,
    /// Nothing moves it: an obstacle, or an agent that is paused or that the game takes over a link.
    #[default]
    Fixed,
}

impl Role {
    #[inline]
    pub(super) fn can_be_pushed(self) -> bool {
        !matches!(self, Self::Gliding | Self::Fixed)
    }
}

/// What all who come near need to know. It is one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Disc {
    pub(super) at: Vec2,
    /// Those of its feet and its head.
    pub(super) heights: [f32; 2],
    pub(super) radius: f32,
    pub(super) velocity: Vec2,
    /// The velocity that it would take if it were alone, and how far it means to go that way.
    pub(super) wish: Vec2,
    pub(super) horizon: f32,
    pub(super) speed: f32,
    /// A bit for each layer that it avoids.
    pub(super) avoided: u32,
    /// Equal for agents with one goal, or 0.
    pub(super) meeting: u32,
    pub(super) slot: u32,
    /// Its number, from 1, among the details that are kept beside it, unless it has none.
    pub(super) detail: Option<NonZeroU32>,
    pub(super) layer: u8,
    pub(super) role: Role,
    pub(super) priority: u8,
    /// What it is to one with the same goal.
    pub(super) shows: Met,
}

const _: () = assert!(size_of::<Disc>() == 64);

impl Disc {
    #[inline]
    pub(super) fn avoids(&self, other: &Self) -> bool {
        self.avoided >> (other.layer % 32) & 1 == 1
    }
}

/// What matters only close up. Most agents have none of it.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub(super) standing: Standing,
    /// Where the one that it follows stands. It walks up to that one, and not round or through it.
    pub(super) prey: Option<Vec2>,
    /// For how long it has been held up.
    pub(super) delay: f32,
    /// The nearest, if it is among others.
    pub(super) walls: [Limit; 2],
}

impl Detail {
    pub(super) const NONE: Self =
        Self { standing: Standing::NONE, prey: None, delay: 0.0, walls: [Limit::NONE; 2] };

    /// Whether it has been held up for a while beside a wall.
    #[inline]
    pub(super) fn is_hemmed_in(&self) -> bool {
        self.delay > 1.2 && self.walls[0].room != f32::INFINITY
    }
}

/// A disc with its detail.
#[derive(Clone, Copy)]
pub(super) struct Party<'a> {
    pub(super) disc: &'a Disc,
    pub(super) detail: &'a Detail,
}

impl Deref for Party<'_> {
    type Target = Disc;

    #[inline]
    fn deref(&self) -> &Disc {
        self.disc
    }
}
