//! The gunner's view on ggez's 3D canvas: one mesh of scenery, and every capsule as an instance of one ball.

use super::shader;
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::frame::DrawList;
use crate::viewer::frame::scenery::{self, HAZE, Quad};
use crate::viewer::game::Game;
use ggez::GameResult;
use ggez::graphics::{
    Canvas3d, Color, DrawParam3d, GraphicsContext, InstanceArray3d, Mesh3d, Mesh3dBuilder, Shader, ShaderBuilder,
    Transform3d, Vertex3d,
};
use glam::{IVec2, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The number of the ball mesh's faces around its axis.
const SEGMENTS: u32 = 12;
/// The number of the ball mesh's faces from its equator to a pole.
const BANDS: u32 = 3;

/// Draws the scenery and the capsules of the first-person view.
pub struct SolidRenderer {
    scenery_shader: Shader,
    capsule_shader: Shader,
    capsules: InstanceArray3d,
    /// The scenery mesh, with the map version, terrain revision and block that it was built for.
    scenery: Option<((u64, u64, IVec2), Mesh3d)>,
}

impl SolidRenderer {
    pub fn new(gfx: &mut GraphicsContext) -> GameResult<Self> {
        let shader =
            |own| ShaderBuilder::from_code(&shader::source(gfx, &[include_str!("solid.wgsl"), own])).build(gfx);
        let scenery_shader = shader(include_str!("scenery.wgsl"))?;
        let capsule_shader = shader(include_str!("capsules.wgsl"))?;
        let ball = mesh(gfx, ball());
        Ok(Self { scenery_shader, capsule_shader, capsules: InstanceArray3d::new(gfx, None, ball), scenery: None })
    }

    pub fn draw(&mut self, gfx: &mut GraphicsContext, game: &Game, frame: &DrawList) -> GameResult {
        let Some(eye) = frame.eye else { return Ok(()) };
        let block = scenery::block_of(eye.at.xy());
        let wanted = (game.map_version, game.arena().terrain().revision(), block);
        self.scenery.take_if(|(built, _)| *built != wanted);
        let (_, scenery) = self.scenery.get_or_insert_with(|| {
            let corners =
                |Quad(corners, pattern)| corners.map(|(at, colour)| vertex(at, pattern as u8, colour.to_floats()));
            (wanted, mesh(gfx, scenery::around(game.arena(), block).into_iter().map(corners)))
        });
        let solids = frame.solids.iter();
        let lights = frame.lights.iter();
        self.capsules
            .set(solids.map(|capsule| instance(capsule, false)).chain(lights.map(|capsule| instance(capsule, true))));

        let mut canvas = Canvas3d::from_frame(gfx, Color::from(HAZE.to_floats()));
        canvas.set_projection(eye.matrix);
        canvas.set_shader(&self.scenery_shader);
        canvas.draw(scenery, DrawParam3d::default());
        canvas.set_shader(&self.capsule_shader);
        canvas.draw(&self.capsules, DrawParam3d::default());
        canvas.finish(gfx)
    }
}

/// Packs a capsule into an instance's matrix, in the layout that `capsules.wgsl` reads.
fn instance(&Capsule { ends, radii, colour }: &Capsule, glows: bool) -> DrawParam3d {
    let light = Vec4::splat(f32::from(glows));
    let columns = Mat4::from_cols(ends[0].extend(radii[0]), ends[1].extend(radii[1]), colour.to_floats().into(), light);
    DrawParam3d::default().transform(Transform3d::Matrix(columns.into()))
}

/// Makes a vertex whose first texture coordinate is `tag`: a face's pattern, or the end of a capsule.
fn vertex(at: Vec3, tag: u8, color: [f32; 4]) -> Vertex3d {
    Vertex3d { pos: at.into(), tex_coord: [f32::from(tag), 0.0], color, normals: [0.0; 3] }
}

fn mesh(gfx: &mut GraphicsContext, faces: impl Iterator<Item = [Vertex3d; 4]>) -> Mesh3d {
    let vertices: Vec<_> = faces.flatten().collect();
    let indices = (0..vertices.len() as u32).step_by(4).flat_map(|first| [0, 1, 2, 0, 2, 3].map(|nth| first + nth));
    Mesh3dBuilder::new().from_data(vertices, indices.collect(), None).build(gfx)
}

/// Builds a unit ball with a doubled equator. Each half is tagged with the end of a capsule that it is moved to.
fn ball() -> impl Iterator<Item = [Vertex3d; 4]> {
    let corner = |ring: u32, segment: u32| {
        let upper = ring > BANDS;
        let latitude = ((ring - u32::from(upper)) as f32 / BANDS as f32 - 1.0) * FRAC_PI_2;
        let around = Vec2::from_angle(segment as f32 / SEGMENTS as f32 * TAU);
        vertex((around * latitude.cos()).extend(latitude.sin()), u8::from(upper), [1.0; 4])
    };
    (0..=2 * BANDS).flat_map(move |ring| {
        (0..SEGMENTS).map(move |at| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(up, on)| corner(ring + up, at + on)))
    })
}
