//! Draws layers and flocks into a texture of its own, which the window then shows.

mod buffers;
mod layer;
mod pipelines;
mod shapes;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use eframe::egui::{self, Color32, Rect, TextureId, Ui, pos2};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages, RenderPass, TextureUsages};
use glam::{Vec2, Vec3};

pub use self::buffers::Boids;
use self::buffers::{Parts, Perch, SentBoids, SentLayer, send};
pub use self::layer::{Face, Layer, Shape, clear, face, line, solid};
use self::pipelines::{COLOUR, DEPTH, Pipelines, SAMPLES};

/// A `View` of `draw.wgsl`, which explains it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Lens {
    pub to_clip: [f32; 16],
    pub eye: Vec3,
    pub cut: f32,
    pub size: Vec2,
    pub zoom: f32,
    pub lift: f32,
    pub haze: Vec3,
    pub focus: f32,
}

pub struct Picture<'a> {
    pub lens: Lens,
    /// Each is sent to the GPU once, and kept there while it is held elsewhere.
    pub lasting: Vec<&'a Arc<Layer>>,
    pub moving: Layer,
    pub flocks: Vec<Boids<'a>>,
}

/// What has been asked of the GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The triangles of levels that were ever sent to it.
    pub level_triangles: usize,
    /// The boids that the last frame drew.
    pub boids: usize,
    /// The calls that it took for them.
    pub boid_calls: usize,
    /// How many of them it copied from the CPU.
    pub copied_boids: usize,
}

pub struct Renderer {
    gpu: RenderState,
    pipelines: Pipelines,
    lens: (wgpu::Buffer, wgpu::BindGroup),
    shapes: [Parts; 3],
    lasting: Vec<(Arc<Layer>, SentLayer)>,
    perches: Vec<Perch>,
    canvas: Option<Canvas>,
    tally: Tally,
}

struct Canvas {
    size: [u32; 2],
    /// The samples, their depths, and the pixels that they become.
    views: [wgpu::TextureView; 3],
    id: TextureId,
}

impl Renderer {
    pub fn new(gpu: &RenderState) -> Self {
        let (device, pipelines) = (&gpu.device, Pipelines::new(&gpu.device));
        let lens = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Lens>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipelines.view,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: lens.as_entire_binding() }],
        });
        Self {
            gpu: gpu.clone(),
            pipelines,
            lens: (lens, group),
            shapes: shapes::all().map(|it| send(device, &it)),
            lasting: Vec::new(),
            perches: Vec::new(),
            canvas: None,
            tally: Tally::default(),
        }
    }

    pub fn gpu(&self) -> &RenderState {
        &self.gpu
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Paints a picture over what a rectangle of the window already shows.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, picture: &Picture<'_>) {
        let ([samples, depths, pixels], id) = self.canvas(rect.size() * ui.pixels_per_point());
        let (flocks, moving) =
            (self.send_flocks(&picture.flocks), SentLayer::new(&self.gpu.device, &picture.moving));
        self.keep(&picture.lasting);
        let sent = |layer| self.lasting.iter().find(|it| Arc::ptr_eq(&it.0, layer)).map(|it| &it.1);
        let layers: Vec<_> =
            picture.lasting.iter().copied().filter_map(sent).chain([&moving]).collect();
        self.gpu.queue.write_buffer(&self.lens.0, 0, bytemuck::bytes_of(&picture.lens));

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&pixels),
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depths,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.draw(&mut pass, &layers, &flocks);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        ui.painter().image(
            id,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    /// What is opaque comes first.
    fn draw(&self, pass: &mut RenderPass<'_>, layers: &[&SentLayer], flocks: &[SentBoids]) {
        let Pipelines { solid, paint, shape, glass, line, mark, hidden, boid, .. } =
            &self.pipelines;
        let each = |pass: &mut RenderPass<'_>,
                    pipeline,
                    parts: fn(&SentLayer) -> &Parts,
                    are_lines: bool| {
            pass.set_pipeline(pipeline);
            for (buffer, count) in layers.iter().flat_map(|it| parts(it)) {
                pass.set_vertex_buffer(0, buffer.slice(..));
                if are_lines { pass.draw(0..4, 0..*count) } else { pass.draw(0..3 * count, 0..1) }
            }
        };
        let shapes = |pass: &mut RenderPass<'_>, pipeline, kind: usize| {
            pass.set_pipeline(pipeline);
            for (shape, (vertices, corners)) in self.shapes.iter().flatten().enumerate() {
                pass.set_vertex_buffer(0, vertices.slice(..));
                for (buffer, count) in layers.iter().flat_map(|it| &it.shapes[shape][kind]) {
                    pass.set_vertex_buffer(1, buffer.slice(..));
                    pass.draw(0..*corners, 0..*count);
                }
            }
        };
        pass.set_bind_group(0, &self.lens.1, &[]);
        each(pass, solid, |it| &it.solids, false);
        each(pass, hidden, |it| &it.marks, true);
        shapes(pass, shape, 0);
        pass.set_pipeline(boid);
        for flock in flocks {
            (0..)
                .zip(&flock.buffers)
                .for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
            pass.draw(0..flock.corners, 0..flock.count);
        }
        each(pass, paint, |it| &it.paint, false);
        each(pass, line, |it| &it.lines, true);
        shapes(pass, glass, 1);
        each(pass, mark, |it| &it.marks, true);
    }

    fn keep(&mut self, layers: &[&Arc<Layer>]) {
        self.lasting.retain(|it| Arc::strong_count(&it.0) > 1);
        for &layer in layers {
            if !self.lasting.iter().any(|it| Arc::ptr_eq(&it.0, layer)) {
                self.tally.level_triangles += layer.solids.len();
                self.lasting.push((layer.clone(), SentLayer::new(&self.gpu.device, layer)));
            }
        }
    }

    fn send_flocks(&mut self, flocks: &[Boids<'_>]) -> Vec<SentBoids> {
        self.perches.resize_with(flocks.len(), Perch::default);
        let sent: Vec<_> = flocks
            .iter()
            .zip(&mut self.perches)
            .map(|(it, perch)| it.send(&self.gpu, perch))
            .collect();
        self.tally.boids = sent.iter().map(|it| it.count as usize).sum();
        self.tally.boid_calls = sent.len();
        self.tally.copied_boids =
            flocks.iter().filter(|it| it.buffers.is_none()).map(|it| it.count).sum();
        sent
    }

    fn canvas(&mut self, pixels: egui::Vec2) -> ([wgpu::TextureView; 3], TextureId) {
        let RenderState { device, renderer, .. } = &self.gpu;
        let size = [pixels.x, pixels.y]
            .map(|it| (it.round() as u32).clamp(1, device.limits().max_texture_dimension_2d));
        if let Some(old) = self.canvas.take_if(|it| it.size != size) {
            renderer.write().free_texture(&old.id);
        }
        let canvas = self.canvas.get_or_insert_with(|| {
            let (drawn, shown) = (TextureUsages::RENDER_ATTACHMENT, TextureUsages::TEXTURE_BINDING);
            let kinds =
                [(COLOUR, SAMPLES, drawn), (DEPTH, SAMPLES, drawn), (COLOUR, 1, drawn | shown)];
            let views = kinds.map(|(format, sample_count, usage)| {
                let texture = device.create_texture(&wgpu::TextureDescriptor {
                    label: None,
                    size: wgpu::Extent3d {
                        width: size[0],
                        height: size[1],
                        depth_or_array_layers: 1,
                    },
                    mip_level_count: 1,
                    sample_count,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage,
                    view_formats: &[],
                });
                texture.create_view(&Default::default())
            });
            let id = renderer.write().register_native_texture(
                device,
                &views[2],
                wgpu::FilterMode::Nearest,
            );
            Canvas { size, views, id }
        });
        (canvas.views.clone(), canvas.id)
    }
}
