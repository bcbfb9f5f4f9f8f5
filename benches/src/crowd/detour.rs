//! DetourCrowd, through the driver in `benches/recast`.

use std::marker::PhantomData;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::contenders::{Contender, Sighting};
use super::scene::Scene;
use super::{ACCELERATION, DT, SPEED};
use crate::mesh::Point;
use crate::mesh::contenders::reach;
use crate::mesh::levels::Settings;
use crate::mesh::recast::{Detour, Handle};

/// How many velocities its avoidance samples.
#[derive(Clone, Copy, Debug, ValueEnum)]
#[repr(i32)]
pub enum Quality {
    Low,
    Medium,
    Good,
    High,
}

#[repr(C)]
struct Gait {
    radius: f32,
    height: f32,
    speed: f32,
    acceleration: f32,
    quality: Quality,
}

unsafe extern "C" {
    fn crowd_new(mesh: Handle, gait: &Gait, starts: *const Point, count: i32) -> Option<Handle>;
    fn crowd_free(crowd: Handle);
    fn crowd_order(crowd: Handle, goals: *const Point, reach: &Point) -> bool;
    fn crowd_step(crowd: Handle, dt: f32);
    fn crowd_look(crowd: Handle, sightings: *mut Sighting);
}

pub struct DetourCrowd<'a> {
    handle: Handle,
    /// One for each agent.
    goals: Vec<Point>,
    ordered: bool,
    reach: Point,
    mesh: PhantomData<&'a Detour<'a>>,
}

impl<'a> DetourCrowd<'a> {
    pub fn new(mesh: &'a Detour, scene: &Scene, quality: Quality) -> Result<Self> {
        let Settings { radius, height, .. } = scene.settings;
        let gait = Gait { radius, height, speed: SPEED, acceleration: ACCELERATION, quality };
        let (starts, goals): (Vec<_>, _) = scene.trips.iter().map(|it| (it[0], it[1])).unzip();
        let count = starts.len().try_into()?;
        // SAFETY: the count is that of the array, and the mesh is borrowed while the crowd lives.
        let handle = unsafe { crowd_new(mesh.handle(), &gait, starts.as_ptr(), count) };
        let handle = handle.with_context(|| format!("DetourCrowd cannot place {count} agents"))?;
        Ok(Self { handle, goals, ordered: false, reach: reach(scene.settings), mesh: PhantomData })
    }
}

impl Contender for DetourCrowd<'_> {
    fn step(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.ordered, true) {
            // SAFETY: the handle is live, and there is a goal for each agent.
            let taken = unsafe { crowd_order(self.handle, self.goals.as_ptr(), &self.reach) };
            ensure!(taken, "DetourCrowd refused a goal");
        }
        // SAFETY: the handle is live.
        unsafe { crowd_step(self.handle, DT) };
        Ok(())
    }

    fn look(&self) -> Vec<Sighting> {
        let mut sightings = vec![Sighting::default(); self.goals.len()];
        // SAFETY: the handle is live, and there is room for each agent.
        unsafe { crowd_look(self.handle, sightings.as_mut_ptr()) };
        sightings
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { crowd_free(self.handle) }
    }
}
