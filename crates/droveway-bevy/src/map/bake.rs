//! Starting the bakes that surfaces ask for, and putting in their results.

use bevy_ecs::prelude::*;

use super::NavSurface;
use super::collect::Scenery;
use super::job::{Baked, Input, Job, Output};
use crate::error::Faults;

/// A [`NavSurface`] was baked or loaded, for the first time or again.
///
/// Obstacles, areas, links and agents are put on a new mesh by the next step.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurfaceReady {
    /// The entity with the surface.
    pub surface: Entity,
}

pub(crate) fn bake_surfaces(
    mut surfaces: Query<(Entity, &mut NavSurface)>,
    scenery: Scenery,
    mut ready: MessageWriter<SurfaceReady>,
    mut faults: Faults,
) {
    for (entity, mut surface) in &mut surfaces {
        if let Some(Output { refused, baked }) = surface.job.as_ref().and_then(Job::take_output) {
            for (piece, error) in refused {
                faults.report(piece, "the Mesh3d", error.kind(), error);
            }
            (surface.job, surface.failed) = (None, baked.is_err());
            match baked {
                Ok(baked) => {
                    surface.take(baked);
                    ready.write(SurfaceReady { surface: entity });
                }
                Err(error) => faults.report(entity, "the bake", error.kind(), error),
            }
        }
        surface.bypass_change_detection().start(entity, &scenery, &mut faults);
    }
}

impl NavSurface {
    fn start(&mut self, entity: Entity, scenery: &Scenery, faults: &mut Faults) {
        let (Some(region), None) = (self.request, &self.job) else { return };
        let Some(pieces) = scenery.collect(self.children_only.then_some(entity), faults) else {
            return;
        };
        let (settings, old) = (self.settings.clone(), self.mesh.clone());
        (self.request, self.job) =
            (None, Some(Job::start(Input { pieces, settings, region, old })));
    }

    fn take(&mut self, Baked { mesh, swaps }: Baked) {
        let swapped =
            self.mesh.as_mut().zip(swaps).is_some_and(|(old, swaps)| old.apply(&swaps).is_ok());
        if !swapped {
            self.install(mesh);
        }
    }
}
