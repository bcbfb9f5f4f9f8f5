//! Flies birds on a device of its own, and draws them from their buffers into `birds.png` with one call.
//!
//! `cargo run --release -p droveway-gpu --example draw [BIRDS]`

use std::error::Error;

use droveway::{Beacon, Flock, FlockBounds, FlockSettings, Volume};
use droveway_gpu::GpuFlock;
use droveway_gpu::wgpu_30::{adopt, buffers, wgpu};
use glam::{Mat4, Vec3};
use pollster::block_on;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 1280, height: 640, depth_or_array_layers: 1 };
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;
const SKY: wgpu::Color = wgpu::Color { r: 0.86, g: 0.8, b: 0.72, a: 1.0 };

fn main() -> Result<(), Box<dyn Error>> {
    let count: usize = std::env::args().nth(1).map_or(Ok(1_000_000), |it| it.parse())?;
    let adapter = block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&wanted))?;

    let reach = 1.5 * (count.max(1) as f32).cbrt();
    let sky = FlockBounds::sphere([0.0; 3], 1.7 * reach);
    let mut flock = Flock::new(&FlockSettings::birds().with_bounds(sky))?;
    flock.spawn(count, &Volume::cuboid([0.0; 3], [3.0 * reach, 0.5 * reach, 2.0 * reach], 0.0))?;
    flock.add_beacon(&Beacon::target([0.0; 3]).with_strength(0.02))?;

    let mut flock = GpuFlock::new(&adopt(&device, &queue)?, &flock)?;
    (0..450).try_for_each(|_| flock.step(1.0 / 30.0))?;

    let eye = Vec3::new(0.6, -0.5, 2.6) * reach;
    let lens = glam::camera::rh::proj::directx::perspective_infinite(0.8, 2.0, 1.0);
    let camera = lens * glam::camera::rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    let picture = draw(&device, &queue, &flock, camera);
    save(&device, &queue, &picture)?;
    println!("wrote birds.png: {count} birds on {}", adapter.get_info().name);
    Ok(())
}

fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    flock: &GpuFlock,
    camera: Mat4,
) -> wgpu::Texture {
    let pipeline = pipeline(device);
    let camera = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&camera.to_cols_array()),
        usage: BufferUsages::UNIFORM,
    });
    let camera = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
    });
    let [samples, picture] = [SAMPLES, 1].map(|sample_count| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: SIZE,
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &samples.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: Some(&picture.create_view(&Default::default())),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(SKY), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &camera, &[]);
    let boids = buffers(flock).expect("the device is ours");
    pass.set_vertex_buffer(0, boids.positions.slice(..));
    pass.set_vertex_buffer(1, boids.velocities.slice(..));
    pass.set_vertex_buffer(2, boids.ups.slice(..));
    pass.draw(0..6, 0..flock.len() as u32);
    drop(pass);
    queue.submit([encoder.finish()]);
    picture
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("draw.wgsl"));
    let attributes = [0, 1, 2].map(|location| wgpu::vertex_attr_array![location => Float32x4]);
    let buffers = &attributes.each_ref().map(|attributes| {
        Some(wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        })
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

fn save(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &wgpu::Texture,
) -> Result<(), Box<dyn Error>> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(4 * SIZE.width * SIZE.height),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        SIZE,
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.get_mapped_range(..)?;
    Ok(image::save_buffer("birds.png", &pixels, SIZE.width, SIZE.height, image::ColorType::Rgba8)?)
}
