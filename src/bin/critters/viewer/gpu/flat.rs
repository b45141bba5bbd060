//! The 2D renderer. One draw call paints the ground from a texture of its cells, and another all sprites.

use super::shader;
use crate::viewer::art::icons::Icon;
use crate::viewer::frame::DrawList;
use crate::viewer::frame::sprites::Sprite;
use crate::viewer::game::Game;
use crate::viewer::playback::cutaway::Cutaway;
use critters::{Cell, Grid, Terrain};
use egui_wgpu::{ScreenDescriptor, wgpu};
use ggez::graphics::{GraphicsContext, Image};
use glam::{UVec2, Vec2};
use wgpu::TextureFormat::{R8Unorm, Rg8Unorm, Rgba8Unorm};

/// The width of one icon in the distance field texture, in pixels.
const ICON_SIDE: usize = 64;

/// The uniform data that `flat.wgsl` declares as `View`.
type ViewUniform = [f32; 12];

/// Draws the commander's ground, and the sprites of both views.
pub struct FlatRenderer {
    ground: wgpu::RenderPipeline,
    sprites: wgpu::RenderPipeline,
    view: wgpu::Buffer,
    instances: wgpu::Buffer,
    sampler: wgpu::Sampler,
    icons: wgpu::BindGroup,
    map: Option<MapTextures>,
}

/// The ground and fog textures for one version of the map.
struct MapTextures {
    /// The map version, grid revision and fog size that the textures were built for.
    built_for: (u64, u64, [u32; 2]),
    /// The fog texture, which says how well each cell is seen.
    light: Image,
    /// The revision of the fog that `light` holds.
    fog_revision: Option<u64>,
    bindings: wgpu::BindGroup,
}

impl FlatRenderer {
    pub fn new(gfx: &GraphicsContext) -> Self {
        let device = &gfx.wgpu().device;
        let source = wgpu::ShaderSource::Wgsl(shader::source(gfx, &[include_str!("flat.wgsl")]).into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = |vertex, fragment, buffers: &[wgpu::VertexBufferLayout], blend| {
            let targets = &[Some(wgpu::ColorTargetState { blend, ..gfx.frame().format().into() })];

            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    buffers,
                    compilation_options: Default::default(),
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    targets,
                    compilation_options: Default::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32],
        };
        let ground = pipeline("ground_corner", "ground", &[], None);
        let sprites = pipeline("sprite_corner", "sprite", &[layout], Some(wgpu::BlendState::ALPHA_BLENDING));
        let mag_filter = wgpu::FilterMode::Linear;
        let min_filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() });
        let view = buffer(gfx, size_of::<ViewUniform>(), wgpu::BufferUsages::UNIFORM);
        let sheet: Vec<u8> = Icon::sheet(ICON_SIDE).map(|distance| ((distance + 0.5) * 255.0) as u8).collect();
        let sheet = Image::from_pixels(gfx, &sheet, R8Unorm, (ICON_SIDE * Icon::ALL.len()) as u32, ICON_SIDE as u32);
        let icons = bind(gfx, &sprites, &view, &sampler, &[(4, &sheet)]);
        let instances = buffer(gfx, size_of::<Sprite>(), wgpu::BufferUsages::VERTEX);
        Self { ground, sprites, view, instances, sampler, icons, map: None }
    }

    /// Uploads the camera, the sprites, and any change to the map or the fog. Call it before [`draw`](Self::draw).
    pub fn prepare(&mut self, gfx: &GraphicsContext, game: &Game, frame: &DrawList, screen: &ScreenDescriptor) {
        let queue = &gfx.wgpu().queue;
        let camera = &game.camera;
        let scale = screen.pixels_per_point;
        let window = UVec2::from(screen.size_in_pixels).as_vec2() / scale;
        let origin = camera.on_map(Vec2::ZERO) - camera.corner();
        let map = camera.map();
        let fog = f32::from(!game.reveals());
        let seconds = game.playback.time() / critters::Arena::TICK_RATE as f32;
        let view: ViewUniform = [
            window.x,
            window.y,
            origin.x,
            origin.y,
            map.x,
            map.y,
            camera.zoom(),
            scale,
            fog,
            seconds,
            f32::from(game.cutaway.is_some()),
            0.0,
        ];
        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));

        let sprites: &[u8] = bytemuck::cast_slice(&frame.sprites.0);
        if sprites.len() as u64 > self.instances.size() {
            self.instances = buffer(gfx, sprites.len().next_power_of_two(), wgpu::BufferUsages::VERTEX);
        }
        queue.write_buffer(&self.instances, 0, sprites);

        let fog = &game.playback.fog;
        let size = fog.size();
        let wanted = (game.map_version, game.arena().grid().map_or(0, Grid::revision), size.into());
        let mut map = self.map.take().filter(|map| map.built_for == wanted).unwrap_or_else(|| {
            let cells = match (&game.cutaway, game.arena().grid()) {
                (Some(level), _) => Image::from_pixels(gfx, &tiles(level), Rgba8Unorm, level.size().x, level.size().y),
                (None, Some(grid)) => Image::from_pixels(gfx, &cells(grid), Rg8Unorm, grid.width(), grid.height()),
                (None, None) => Image::from_pixels(gfx, &[u8::MAX, 0], Rg8Unorm, 1, 1),
            };
            let light = Image::from_pixels(gfx, fog.light(), R8Unorm, size.x, size.y);
            let bindings = bind(gfx, &self.ground, &self.view, &self.sampler, &[(2, &cells), (3, &light)]);
            MapTextures { built_for: wanted, light, fog_revision: None, bindings }
        });
        if map.fog_revision != Some(fog.revision()) {
            map.fog_revision = Some(fog.revision());
            let texture = map.light.wgpu().texture();
            let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x), ..Default::default() };
            queue.write_texture(texture.as_image_copy(), fog.light(), rows, texture.size());
        }
        self.map = Some(map);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, frame: &DrawList) {
        if frame.eye.is_none()
            && let Some(map) = &self.map
        {
            pass.set_pipeline(&self.ground);
            pass.set_bind_group(0, &map.bindings, &[]);
            pass.draw(0..4, 0..1);
        }
        pass.set_pipeline(&self.sprites);
        pass.set_bind_group(0, &self.icons, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..frame.sprites.0.len() as u32);
    }
}

/// The pixels of a grid's texture, with walls in the first channel and water in the second.
fn cells(grid: &Grid) -> Vec<u8> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| grid.cell(x, y)));
    cells.flat_map(|cell| [Cell::Wall, Cell::Water].map(|kind| if cell == kind { u8::MAX } else { 0 })).collect()
}

/// The pixels of a level's texture, which are the colours of the shown storey.
fn tiles(level: &Cutaway) -> Vec<u8> {
    (0..level.size().y).flat_map(|y| (0..level.size().x).flat_map(move |x| level.colour(UVec2::new(x, y)).0)).collect()
}

fn buffer(gfx: &GraphicsContext, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let size = size as u64;
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gfx.wgpu().device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Binds the view, the sampler and `images` for a pipeline. Each image comes with its binding number in `flat.wgsl`.
fn bind(
    gfx: &GraphicsContext,
    pipeline: &wgpu::RenderPipeline,
    view: &wgpu::Buffer,
    sampler: &wgpu::Sampler,
    images: &[(u32, &Image)],
) -> wgpu::BindGroup {
    let images = images.iter().map(|(binding, image)| (*binding, wgpu::BindingResource::TextureView(image.wgpu())));
    let all = [(0, view.as_entire_binding()), (1, wgpu::BindingResource::Sampler(sampler))].into_iter().chain(images);
    let entries: Vec<_> = all.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    let layout = &pipeline.get_bind_group_layout(0);
    gfx.wgpu().device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
