//! Ids as plain numbers.

use crate::slots::Key;
use crate::{
    AgentId, AreaVolumeId, BeaconId, BoidId, ColliderId, LinkId, MovingObstacleId, ObstacleId,
};

macro_rules! numbered {
    ($($id:ident),*) => {$(
        impl $id {
            /// The id as a number, for a saved game, a network message or another language. It is never 0.
            pub fn to_bits(self) -> u64 {
                self.0.number()
            }

            /// The id that gave this number. One that no id gave is refused wherever it is used.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key::numbered(bits))
            }
        }
    )*};
}

numbered!(
    AgentId,
    BeaconId,
    BoidId,
    ColliderId,
    LinkId,
    MovingObstacleId,
    ObstacleId,
    AreaVolumeId
);
