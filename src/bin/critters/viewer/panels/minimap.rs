//! The minimap.

use super::theme::INSET_BACKGROUND;
use crate::viewer::art::{Colour, GROUND, INK, WALL, WATER, WHITE};
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::Game;
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::space::cell_at;
use critters::Cell;
use egui::{Color32, ColorImage, Mesh, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};
use glam::Vec2;

/// The size of the minimap's image along its longer side, in pixels.
const SIDE: f32 = 128.0;
/// The width of a body's dot, in points.
const DOT: f32 = 3.0;

/// The small overview of the whole map.
#[derive(Default)]
pub struct Minimap {
    /// The cached image, with the map version, fog revision and reveal setting that it was painted for.
    picture: Option<((u64, u64, bool), TextureHandle)>,
}

impl Minimap {
    /// Shows the minimap in `room`. The left button moves the camera, and the right button orders a move.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, room: Rect) {
        let corner = game.camera.corner();
        let map = game.camera.map();
        let scale = (room.width() / map.x).min(room.height() / map.y);
        let rect = Rect::from_center_size(room.center(), (map * scale).to_array().into());
        let place = |at: Vec2| rect.min + egui::Vec2::from(((at - corner) * scale).to_array());
        let painter = ui.painter_at(room);
        painter.rect_filled(room, 0.0, INSET_BACKGROUND);
        painter.image(self.picture(ui, game), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);

        let own_body = game.gunner.as_ref().and_then(|gunner| game.bodies.iter().find(|body| body.id == gunner.id));
        // In first person, `game.bodies` also holds those that are in the fog.
        let is_seen = |body: &&DrawnBody| {
            let is_outside_the_fog = |fighter| game.playback.fog.sees_body(game.arena(), game.team(), fighter);
            own_body.is_none() || game.arena().fighter(body.id).is_some_and(is_outside_the_fog)
        };
        let mut dots = Mesh::default();
        for body in game.bodies.iter().filter(is_seen) {
            let is_selected: bool = own_body.is_none() && game.commander.is_selected(body.id);
            let colour: Colour = if is_selected { WHITE } else { Colour::of(body.team) };
            let opacity: f32 = if game.is_on_shown_storey(body.location()) { 1.0 } else { 0.4 };
            let dot: Rect = Rect::from_center_size(place(body.at), egui::Vec2::splat(DOT));
            dots.add_colored_rect(dot, colour.faded(opacity).into());
        }
        painter.add(dots);
        if let Some((own_body, gunner)) = own_body.zip(game.gunner.as_ref()) {
            painter.arrow(place(own_body.at), (gunner.facing() * 10.0).to_array().into(), Stroke::new(1.5, WHITE));
            return;
        }
        let [from, to] = game.camera.ground(0.0).map(place);
        let view = Rect::from_min_max(from, to).intersect(rect);
        painter.rect_stroke(view, 0.0, Stroke::new(1.0, WHITE.faded(0.8)), StrokeKind::Inside);

        let response = ui.interact(rect, ui.id().with("minimap"), Sense::click_and_drag());
        let Some(pointer) = response.interact_pointer_pos().map(|at| rect.clamp(at) - rect.min) else { return };
        let at = corner + Vec2::new(pointer.x, pointer.y) / scale;
        if response.secondary_clicked() {
            let to = game.cutaway.as_ref().map_or(at.into(), |cutaway| cutaway.floor_at(at));
            game.attempt(|game| game.give(PlayerOrder::Move(to), game.input_state.shift));
        } else if response.clicked() || ui.input(|input| input.pointer.primary_down()) {
            game.camera.look_at(at);
        }
    }

    /// The minimap's texture, which is painted again if the map or the fog has changed.
    fn picture(&mut self, ui: &Ui, game: &Game) -> egui::TextureId {
        let wanted = (game.map_version, game.playback.fog.revision(), game.reveals());
        let (painted_for, texture) = self
            .picture
            .get_or_insert_with(|| (wanted, ui.ctx().load_texture("minimap", paint(game), TextureOptions::LINEAR)));
        if *painted_for != wanted {
            *painted_for = wanted;
            texture.set(paint(game), TextureOptions::LINEAR);
        }
        texture.id()
    }
}

/// Paints the ground of the whole map, darkened where there is fog.
fn paint(game: &Game) -> ColorImage {
    let map = game.camera.map();
    let size = (map / map.max_element() * SIDE).ceil().as_uvec2();
    let pixels = (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| (Vec2::new(x as f32, y as f32) + 0.5) / size.as_vec2() * map));
    let colour = |at: Vec2| {
        let at = at + game.camera.corner();
        let fog = if game.reveals() || game.playback.fog.is_lit(at) { 0.0 } else { 0.55 };
        if let Some(Colour([red, green, blue, _])) =
            game.cutaway.as_ref().map(|level| level.colour_at(at).mixed(INK, fog))
        {
            return Color32::from_rgb(red, green, blue);
        }
        Color32::from(match cell_at(game.arena(), at.as_ivec2()) {
            Cell::Wall => WALL.mixed(INK, 0.3),
            Cell::Water => WATER.mixed(INK, fog),
            _ => GROUND.mixed(INK, fog),
        })
    };
    ColorImage::new([size.x as usize, size.y as usize], pixels.map(colour).collect())
}
