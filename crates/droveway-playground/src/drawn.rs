//! What a view remembers of the map that it last drew.

use droveway::Surface;
use droveway_scene::World;

use crate::session::Session;

/// Tells when a map is no longer the one that was drawn.
#[derive(Default)]
pub struct Drawn {
    /// The counts of the edits and of the jumps in time, after which the first may name another map.
    counts: Option<[u64; 2]>,
    pub hash: Option<u64>,
}

impl Drawn {
    pub fn is_stale<S: Surface>(
        &mut self,
        session: &Session,
        world: &World<S>,
        hash: fn(&S) -> u64,
    ) -> bool {
        let counts = Some([world.edits(), session.jumps]);
        std::mem::replace(&mut self.counts, counts) != counts && {
            let hash = hash(world.map());
            self.hash.replace(hash) != Some(hash)
        }
    }
}
