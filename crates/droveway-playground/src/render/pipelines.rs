//! One pipeline for each kind of primitive.

use eframe::wgpu::{
    self, CompareFunction, Face, PrimitiveTopology, VertexStepMode, vertex_attr_array,
};

pub const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

pub struct Pipelines {
    pub view: wgpu::BindGroupLayout,
    pub solid: wgpu::RenderPipeline,
    pub paint: wgpu::RenderPipeline,
    pub shape: wgpu::RenderPipeline,
    pub glass: wgpu::RenderPipeline,
    pub line: wgpu::RenderPipeline,
    pub mark: wgpu::RenderPipeline,
    pub hidden: wgpu::RenderPipeline,
    pub boid: wgpu::RenderPipeline,
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    entries: [&'a str; 2],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    cull_mode: Option<Face>,
    /// What is opaque hides what is behind it. Depth grows toward the eye.
    is_opaque: bool,
    compare: CompareFunction,
}

fn buffer(
    array_stride: u64,
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        use VertexStepMode::{Instance, Vertex};
        let view = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: Default::default(),
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&view)],
            ..Default::default()
        };
        let layout = device.create_pipeline_layout(&layout);
        let module = device.create_shader_module(wgpu::include_wgsl!("draw.wgsl"));
        let make = |recipe: Recipe<'_>| recipe.make(device, &layout, &module);

        let corner = vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
        let vertex = vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let instance = vertex_attr_array![2 => Float32x3, 3 => Float32x3, 4 => Unorm8x4];
        let ends = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32];
        let dart = vertex_attr_array![0 => Float32x3, 1 => Float32x4];
        let position = vertex_attr_array![2 => Float32x3];
        let velocity = vertex_attr_array![3 => Float32x3];
        let up = vertex_attr_array![4 => Float32x3];
        let solid = Recipe {
            entries: ["place_solid", "shade_face"],
            buffers: &[buffer(16, Vertex, &corner)],
            topology: PrimitiveTopology::TriangleList,
            cull_mode: Some(Face::Back),
            is_opaque: true,
            compare: CompareFunction::GreaterEqual,
        };
        let shape = Recipe {
            entries: ["place_shape", "shade_shape"],
            buffers: &[buffer(24, Vertex, &vertex), buffer(28, Instance, &instance)],
            ..solid
        };
        let line = Recipe {
            entries: ["place_line", "shade_line"],
            buffers: &[buffer(32, Instance, &ends)],
            topology: PrimitiveTopology::TriangleStrip,
            cull_mode: None,
            is_opaque: false,
            ..solid
        };
        let boid = Recipe {
            entries: ["place_boid", "shade_mark"],
            buffers: &[
                buffer(28, Vertex, &dart),
                buffer(16, Instance, &position),
                buffer(16, Instance, &velocity),
                buffer(16, Instance, &up),
            ],
            cull_mode: None,
            ..solid
        };
        Self {
            solid: make(solid),
            paint: make(Recipe {
                entries: ["place_paint", "shade_face"],
                cull_mode: None,
                is_opaque: false,
                ..solid
            }),
            shape: make(shape),
            glass: make(Recipe {
                entries: ["place_shape", "shade_glass"],
                is_opaque: false,
                ..shape
            }),
            line: make(line),
            mark: make(Recipe { entries: ["place_line", "shade_mark"], ..line }),
            hidden: make(Recipe {
                entries: ["place_line", "shade_hidden"],
                compare: CompareFunction::Less,
                ..line
            }),
            boid: make(boid),
            view,
        }
    }
}

impl Recipe<'_> {
    fn make(
        self,
        device: &wgpu::Device,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
    ) -> wgpu::RenderPipeline {
        let Self { entries: [vertex, fragment], buffers, topology, cull_mode, is_opaque, compare } =
            self;
        let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..COLOUR.into() })],
            }),
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(is_opaque),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
