//! The flocks of a scene, while they fly on a GPU.

use droveway_gpu::internal::fixtures_mut;
use droveway_gpu::{Gpu, GpuFlock};

use super::{Action, FlockEdit, SceneFlock};
use crate::timeline::unless_gone;
use crate::{Edit, Error, Simulation};

/// Steps one simulation, with its flocks on a GPU. The simulation's own stay as they were until they are
/// [read back](Self::read_back), and it can then go on by itself.
#[derive(Debug)]
pub struct OnGpu {
    gpu: Gpu,
    flocks: Vec<GpuFlock>,
}

impl OnGpu {
    /// Copies a simulation's flocks to a GPU.
    pub fn new(gpu: &Gpu, simulation: &Simulation) -> Result<Self, Error> {
        let flocks = simulation.flocks().iter().map(|it| GpuFlock::new(gpu, it.flock()));
        Ok(Self { gpu: gpu.clone(), flocks: flocks.collect::<Result<_, _>>()? })
    }

    /// Where they fly.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// In the order of the scene.
    pub fn flocks(&self) -> &[GpuFlock] {
        &self.flocks
    }

    /// As [`Simulation::edit`].
    pub fn edit(&mut self, simulation: &mut Simulation, edit: &Edit) -> Result<(), Error> {
        let &Edit::Flock(number, ref edit) = edit else { return simulation.edit(edit) };
        let (flock, sky) = (&mut self.flocks[number], &mut simulation.sky);
        let own = &mut sky.flocks[number];
        match edit {
            FlockEdit::Settings(settings) => flock.set_settings(settings)?,
            FlockEdit::Count(_) => {
                let mut edited = SceneFlock { flock: flock.to_flock()?, ..own.clone() };
                edited.edit(None, edit)?;
                *flock = GpuFlock::new(&self.gpu, &edited.flock)?;
                *own = edited;
            }
            _ => own.edit(Some(fixtures_mut(flock)), edit)?,
        }
        sky.give_way(number, edit);
        Ok(())
    }

    /// As [`Simulation::step`], but it does not wait for the flocks.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), Error> {
        simulation.step_with(|sky, number, dt| {
            while let Some((_, flock, action)) = sky.due_before(number + 1) {
                act(&self.gpu, &mut self.flocks[flock], &mut sky.flocks[flock], &action)?;
            }
            Ok(self.flocks.iter_mut().try_for_each(|it| it.step(dt))?)
        })
    }

    /// Blocks until the flocks have taken every step so far.
    pub fn wait(&self) -> Result<(), Error> {
        Ok(self.flocks.iter().try_for_each(GpuFlock::wait)?)
    }

    /// Brings the simulation's own flocks up to date.
    pub fn read_back(&self, simulation: &mut Simulation) -> Result<(), Error> {
        for (own, flock) in simulation.sky.flocks.iter_mut().zip(&self.flocks) {
            own.flock = flock.to_flock()?;
        }
        Ok(())
    }
}

fn act(
    gpu: &Gpu,
    flock: &mut GpuFlock,
    own: &mut SceneFlock,
    action: &Action,
) -> Result<(), Error> {
    match action {
        Action::Settings(settings) => flock.set_settings(settings)?,
        Action::AddBoids(..) | Action::RemoveBoids(_) => {
            own.flock = flock.to_flock()?;
            own.act(action)?;
            *flock = GpuFlock::new(gpu, &own.flock)?;
        }
        Action::Add(_) | Action::Move(..) | Action::Remove(_) => {
            unless_gone(own.act_on(Some(fixtures_mut(flock)), action))?;
        }
    }
    Ok(())
}
