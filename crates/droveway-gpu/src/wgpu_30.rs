//! Sharing a device and the boids' buffers with code that uses `wgpu` 30.
//!
//! No type of `wgpu` appears outside this module. A later `wgpu` gets a feature and a module beside it. What
//! is on a device of that version will give `None` here; what is on one from [`adopt`] never will.

pub use wgpu;

use crate::{Error, Gpu, GpuFlock};

/// Lets flocks fly on your device. It needs no feature, and no limit above WebGPU's defaults. Your handlers of
/// errors and of the device's loss stay as they are.
///
/// # Errors
///
/// One of its limits is too low, as on WebGL, or it was lost.
pub fn adopt(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Gpu, Error> {
    Gpu::on(device.clone(), queue.clone())
}

/// The device of a GPU, and its queue.
pub fn device(gpu: &Gpu) -> Option<(&wgpu::Device, &wgpu::Queue)> {
    Some((&gpu.0.device, &gpu.0.queue))
}

/// A flock's boids, as the steps so far leave them. They are the same buffers for as long as it lives.
pub fn buffers(flock: &GpuFlock) -> Option<Buffers<'_>> {
    let [positions, velocities, ups] = flock.memory.state();
    Some(Buffers { positions, velocities, ups })
}

/// Each has four floats for each boid, and can be a vertex buffer, a storage buffer or the source of a copy. Do
/// not write to them.
///
/// Every step puts the boids in a new order, which is the same in all three.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Buffers<'a> {
    /// X, Y and Z, and then the boid's number: a whole one that it keeps, for choosing its colour or the beat of
    /// its wings. Until a boid is removed, that is its index in [`Flock::boids`](droveway::Flock::boids).
    pub positions: &'a wgpu::Buffer,
    /// X, Y and Z, which are never all zero. The fourth float is reserved.
    pub velocities: &'a wgpu::Buffer,
    /// The unit vector out of its back, at a right angle to its velocity. The fourth float is reserved.
    pub ups: &'a wgpu::Buffer,
}
