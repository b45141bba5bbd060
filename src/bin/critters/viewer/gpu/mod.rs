//! Renders a frame and the panels with wgpu.

mod flat;
mod shader;
mod solid;

use super::error::ViewerResult;
use super::frame::DrawList;
use super::game::Game;
use egui_wgpu::wgpu;
use ggez::graphics::GraphicsContext;
use ggez::{GameError, GameResult};
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

/// The renderers for sprites, the first-person view and the panels.
pub struct Renderers {
    flat: flat::FlatRenderer,
    solid: solid::SolidRenderer,
    panels: egui_wgpu::Renderer,
}

impl Renderers {
    /// Creates the renderers for the format of ggez's frame image, which may differ from the surface's format.
    pub fn new(gfx: &mut GraphicsContext) -> GameResult<Self> {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let panels = egui_wgpu::Renderer::new(&gfx.wgpu().device, gfx.frame().format(), options);
        Ok(Self { flat: flat::FlatRenderer::new(gfx), solid: solid::SolidRenderer::new(gfx)?, panels })
    }

    /// Draws the scene, if there is one, and then the panels over it.
    pub fn draw(
        &mut self,
        gfx: &mut GraphicsContext,
        scene: Option<(&Game, &DrawList)>,
        egui: &egui::Context,
        panels: egui::FullOutput,
    ) -> GameResult {
        let device = gfx.wgpu().device.clone();
        let queue = gfx.wgpu().queue.clone();
        let target = gfx.frame().clone();
        let size_in_pixels = [target.width(), target.height()];
        let pixels_per_point = panels.pixels_per_point;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
        if let Some((game, frame)) = scene {
            self.solid.draw(gfx, game, frame)?;
            self.flat.prepare(gfx, game, frame, &screen);
        }

        let meshes = egui.tessellate(panels.shapes, pixels_per_point);
        for (id, delta) in &panels.textures_delta.set {
            self.panels.update_texture(&device, &queue, *id, delta);
        }
        let encoder = gfx.commands().ok_or_else(|| GameError::RenderError("no frame has begun".to_owned()))?;
        self.panels.update_buffers(&device, &queue, encoder, &meshes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let colour =
            wgpu::RenderPassColorAttachment { view: target.wgpu(), depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() };
        let mut pass = encoder.begin_render_pass(&pass).forget_lifetime();
        if let Some((_, frame)) = scene {
            self.flat.draw(&mut pass, frame);
        }
        self.panels.render(&mut pass, &meshes, &screen);
        drop(pass);
        for id in &panels.textures_delta.free {
            self.panels.free_texture(id);
        }
        Ok(())
    }
}

/// Writes the latest frame as a PNG.
pub fn screenshot(gfx: &GraphicsContext, path: &Path) -> ViewerResult {
    let frame = gfx.frame();
    let channels = match frame.format().remove_srgb_suffix() {
        wgpu::TextureFormat::Rgba8Unorm => [0, 1, 2],
        wgpu::TextureFormat::Bgra8Unorm => [2, 1, 0],
        format => return Err(format!("a screen in the format {format:?} cannot be saved").into()),
    };
    let pixels: Vec<u8> = frame.to_pixels(gfx)?.chunks(4).flat_map(|pixel| channels.map(|nth| pixel[nth])).collect();
    let mut encoder = png::Encoder::new(BufWriter::new(File::create_new(path)?), frame.width(), frame.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
