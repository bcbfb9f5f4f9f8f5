//! What a batch of edits gives back, on either kind of map.

use crate::slots::{AreaVolumeId, LinkId, ObstacleId};

/// The ids of what a batch added, each in the order of its edits.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Added {
    /// The obstacles.
    pub obstacles: Vec<ObstacleId>,
    /// The area volumes, which only a mesh has.
    pub area_volumes: Vec<AreaVolumeId>,
    /// The links, which only a mesh has.
    pub links: Vec<LinkId>,
}
