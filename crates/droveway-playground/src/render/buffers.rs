//! Layers and flocks on the GPU.

use bytemuck::Pod;
use droveway::Flock;
use droveway_scene::theme::Colour;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt};
use eframe::wgpu::{self, Buffer, BufferUsages};

use super::layer::{Layer, solid};

/// Every device allows a buffer of this size.
const MOST_BYTES: usize = 128 << 20;
/// The triangles of a boid at a scale of 1, as the library draws them.
const DART: [[f32; 3]; 9] = {
    let (beak, tail) = ([0.0, 0.0, 0.55], [0.0, 0.0, -0.25]);
    [
        beak,
        [0.36, 0.08, -0.45],
        tail,
        beak,
        tail,
        [-0.36, 0.08, -0.45],
        beak,
        tail,
        [0.0, -0.2, -0.35],
    ]
};
const DART_LENGTH: f32 = 0.9;

/// Some buffers, each with the number of its items.
pub type Parts = Vec<(Buffer, u32)>;

pub fn send<T: Pod>(device: &wgpu::Device, items: &[T]) -> Parts {
    let send = |items: &[T]| {
        let contents = bytemuck::cast_slice(items);
        let buffer = device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: BufferUsages::VERTEX,
        });
        (buffer, items.len() as u32)
    };
    items.chunks(MOST_BYTES / size_of::<T>()).map(send).collect()
}

pub struct SentLayer {
    pub solids: Parts,
    pub paint: Parts,
    pub lines: Parts,
    pub marks: Parts,
    pub shapes: [[Parts; 2]; 3],
}

impl SentLayer {
    pub fn new(device: &wgpu::Device, layer: &Layer) -> Self {
        Self {
            solids: send(device, &layer.solids),
            paint: send(device, &layer.paint),
            lines: send(device, &layer.lines),
            marks: send(device, &layer.marks),
            shapes: layer.shapes.each_ref().map(|it| it.each_ref().map(|it| send(device, it))),
        }
    }
}

/// A flock, for one instanced call.
pub struct Boids<'a> {
    /// Its boids are drawn, unless it has `buffers`.
    pub flock: &'a Flock,
    /// The positions, velocities and up vectors of a flock that flies on the GPU.
    pub buffers: Option<[&'a Buffer; 3]>,
    pub count: usize,
    pub colour: Colour,
}

/// Where the boids of a flock on the CPU are copied for each frame.
#[derive(Default)]
pub struct Perch {
    buffers: Option<[Buffer; 3]>,
    columns: [Vec<[f32; 4]>; 3],
}

pub struct SentBoids {
    /// The corners of a dart, and then the three that have a row for each boid.
    pub buffers: [Buffer; 4],
    pub corners: u32,
    pub count: u32,
}

impl Boids<'_> {
    pub fn send(&self, gpu: &RenderState, perch: &mut Perch) -> SentBoids {
        let [red, green, blue, _] = solid(self.colour).map(|it| f32::from(it) / 255.0);
        let length = DART_LENGTH * self.flock.settings().scale;
        let (dart, corners) =
            send(&gpu.device, &DART.map(|[x, y, z]| [x, y, z, red, green, blue, length])).remove(0);
        let [a, b, c] =
            self.buffers.map_or_else(|| perch.fill(gpu, self.flock), |it| it.map(Buffer::clone));
        SentBoids { buffers: [dart, a, b, c], corners, count: self.count as u32 }
    }
}

impl Perch {
    fn fill(&mut self, gpu: &RenderState, flock: &Flock) -> [Buffer; 3] {
        self.columns.iter_mut().for_each(Vec::clear);
        for boid in flock.boids() {
            for (column, [x, y, z]) in
                self.columns.iter_mut().zip([boid.position(), boid.velocity(), boid.up()])
            {
                column.push([x, y, z, 0.0]);
            }
        }
        let size = size_of_val(&self.columns[0][..]).next_power_of_two().max(16) as u64;
        self.buffers.take_if(|it| it[0].size() < size);
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let buffers =
            self.buffers.get_or_insert_with(|| [(); 3].map(|()| gpu.device.create_buffer(&wanted)));
        for (buffer, column) in buffers.iter().zip(&self.columns) {
            gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(column));
        }
        buffers.clone()
    }
}
