//! Grids and surfaces, and what is placed on them.

mod area;
mod asset;
mod bake;
mod collect;
mod edit;
mod form;
mod grid;
mod job;
mod link;
mod obstacle;
mod surface;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use droveway::{Grid, LinkId, NavMesh, Surface};

pub use self::area::NavArea;
pub use self::asset::NavMeshAsset;
pub(crate) use self::asset::{NavMeshLoader, load_surfaces};
pub use self::bake::SurfaceReady;
pub(crate) use self::bake::bake_surfaces;
pub use self::collect::NavModifier;
pub(crate) use self::edit::{edit_grids, edit_surfaces};
pub use self::form::Form;
pub use self::grid::NavGrid;
pub use self::link::NavLink;
pub(crate) use self::obstacle::Cart;
pub use self::obstacle::{Carving, NavObstacle};
pub use self::surface::{NavSurface, SurfaceStatus};
use crate::agent::Walkers;
use crate::pose::Axes;
use crate::sync::Fixtures;

/// Names the entity whose [`NavGrid`] or [`NavSurface`] this one is on, in a world that has several.
///
/// Without it an agent is on the map that was spawned first, and an obstacle, an area or a link is
/// on all of them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnMap(#[entities] pub Entity);

/// A component that agents walk on.
pub(crate) trait Map: Component<Mutability = Mutable> {
    type Ground: Ground;

    /// `None` until there is something to walk on.
    fn stage(&mut self) -> Option<Stage<'_, Self::Ground>>;
}

pub(crate) struct Stage<'a, G: Ground> {
    pub ground: &'a G,
    pub axes: Axes,
    pub walkers: &'a mut Walkers<G>,
    pub links: Option<&'a Fixtures<LinkId, Placed<NavLink>>>,
}

/// One of the library's maps, and how its points and directions lie in the world.
pub(crate) trait Ground: Surface + 'static {
    fn point(world: Vec3, axes: Axes) -> Self::Point;
    fn world(point: Self::Point, axes: Axes) -> Vec3;
}

impl Ground for Grid {
    fn point(world: Vec3, axes: Axes) -> [f32; 2] {
        axes.flatten(world).into()
    }

    fn world(point: [f32; 2], axes: Axes) -> Vec3 {
        axes.lift(point.into())
    }
}

impl Ground for NavMesh {
    fn point(world: Vec3, _: Axes) -> [f32; 3] {
        world.into()
    }

    fn world(point: [f32; 3], _: Axes) -> Vec3 {
        point.into()
    }
}

/// A component, and where its entity is in the world.
#[derive(Clone, PartialEq)]
pub(crate) struct Placed<C>(C, Affine3A);
