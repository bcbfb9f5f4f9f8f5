//! A scene's flocks on the window's own GPU.

use droveway::Flock;
use droveway_gpu::{internal, wgpu_30};
use droveway_scene::{Edit, OnGpu, Simulation};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::Buffer;

use crate::source::Trouble;

pub(crate) struct Aloft(OnGpu);

impl Aloft {
    pub fn new(window: &RenderState, simulation: &Simulation) -> Result<Self, Trouble> {
        let gpu = wgpu_30::adopt(&window.device, &window.queue).map_err(Trouble::new)?;
        Ok(Self(OnGpu::new(&gpu, simulation)?))
    }

    /// It waits for the GPU, so that the time shown is that of the step, and a slow one leaves no queue behind.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), Trouble> {
        Ok(self.0.step(simulation).and_then(|()| self.0.wait())?)
    }

    pub fn edit(&mut self, simulation: &mut Simulation, edit: &Edit) -> Result<(), Trouble> {
        Ok(self.0.edit(simulation, edit)?)
    }

    pub fn land(self, simulation: &mut Simulation) -> Result<(), Trouble> {
        Ok(self.0.read_back(simulation)?)
    }

    pub fn fixtures(&self, number: usize) -> &Flock {
        internal::fixtures(&self.0.flocks()[number])
    }

    /// The positions, velocities and up vectors of a flock.
    pub fn buffers(&self, number: usize) -> [&Buffer; 3] {
        let buffers =
            wgpu_30::buffers(&self.0.flocks()[number]).expect("the device is the window's");
        [buffers.positions, buffers.velocities, buffers.ups]
    }
}
