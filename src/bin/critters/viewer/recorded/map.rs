//! Draws a recording from above, and lets the pointer pan, zoom and select.

use super::RecordingScreen;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, GREY, INK, STEEL, WHITE, floor_colour};
use crate::viewer::input::camera::CommanderCamera;
use critters::recording::{NoteKind, Patch, RecordedBody};
use egui::{Align2, FontId, Mesh, Painter, Pos2, Rect, Sense, Ui, vec2};
use glam::Vec2;

const MIN_RADIUS: f32 = 3.0;
const ICON_SIZE: f32 = 17.0;
/// A click selects a body within this many points of its edge.
const CLICK_REACH: f32 = 8.0;
/// With more bodies than this, only the selected one leaves footprints.
const MAX_TRACKED: usize = 400;
/// How long the words that a creature has said stay on screen.
const BARK_SECONDS: f64 = 3.0;
/// A body counts as being on a floor up to this far above it, in cells.
const HEADROOM: f32 = 1.5;

fn on_screen(camera: &CommanderCamera, at: impl Into<Vec2>) -> Pos2 {
    camera.on_screen(at.into()).to_array().into()
}

fn point(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

impl RecordingScreen {
    /// Fills the rest of the window with the map, and handles drags, scrolls and clicks on it.
    pub(super) fn map(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let view: [Vec2; 2] = [response.rect.min, response.rect.max].map(point);
        let first: Vec2 = self.playhead.bodies().next().map_or(self.corners[0], |(_, at)| at);
        let mut camera: CommanderCamera = self.camera.unwrap_or(CommanderCamera::new(view, self.corners, first));
        camera.resize(view, self.corners);
        camera.pan(-point(response.drag_delta().to_pos2()));
        if let Some(pointer) = response.hover_pos() {
            camera.zoom_at(point(pointer), (ui.input(|input| input.smooth_scroll_delta.y) / 250.0).exp());
        }
        self.camera = Some(camera);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let gap = |(body, at): &(&RecordedBody, Vec2)| {
                on_screen(&camera, *at).distance(pointer) - body.radius() * camera.zoom()
            };
            let nearest =
                self.playhead.bodies().filter(|it| gap(it) < CLICK_REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            self.selected = nearest.map(|(body, _)| body.id);
        }
        ui.set_clip_rect(response.rect);
        painter.rect_filled(response.rect, 0.0, INK);
        self.draw_ground(&painter, &camera);
        self.draw_footprints(&painter, &camera);
        for (name, at) in &self.playhead.second().landmarks {
            let at: Pos2 = on_screen(&camera, at.location().position());
            painter.circle_stroke(at, 4.0, (1.0, GREY));
            let name: &str = &self.playhead.recording[*name];
            painter.text(at - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, name, FontId::proportional(11.0), GREY.into());
        }
        self.draw_bodies(ui, &painter, &camera);
    }

    /// The height of the highest floor that is shown.
    fn shown_height(&self) -> f32 {
        self.storeys.get(self.storey).copied().unwrap_or(0.0)
    }

    fn draw_ground(&self, painter: &Painter, camera: &CommanderCamera) {
        let corner = |patch: &Patch| Vec2::from(patch.corner().position());
        let rect = |from: Vec2, size: Vec2| Rect::from_min_max(on_screen(camera, from), on_screen(camera, from + size));
        let whole = |patch: &Patch| rect(corner(patch), Vec2::splat(Patch::WIDTH));
        let is_shown = |patch: &&Patch| {
            patch.corner().height() <= Some(self.shown_height()) && painter.clip_rect().intersects(whole(patch))
        };
        let patches: Vec<&Patch> = self.playhead.ground.iter().filter(is_shown).collect();
        let mut mesh = Mesh::default();
        for patch in &patches {
            mesh.add_colored_rect(whole(patch), STEEL.mixed(INK, 0.5).into());
        }
        for patch in patches {
            let colour: Colour = floor_colour(patch.corner().height().unwrap_or(0.0) - self.storeys[0]);
            for row in 0..Patch::TILES {
                let columns: [usize; Patch::TILES] = std::array::from_fn(|column| column);
                let runs = columns.chunk_by(|a, b| patch.is_walkable(*a, row) == patch.is_walkable(*b, row));
                for run in runs.filter(|run| patch.is_walkable(run[0], row)) {
                    let from: Vec2 = corner(patch) + Vec2::new(run[0] as f32, row as f32) * Patch::TILE;
                    mesh.add_colored_rect(rect(from, Vec2::new(run.len() as f32, 1.0) * Patch::TILE), colour.into());
                }
            }
        }
        painter.add(mesh);
    }

    fn draw_footprints(&self, painter: &Painter, camera: &CommanderCamera) {
        const FADE_SECONDS: f64 = 4.0;
        let mut mesh = Mesh::default();
        for frame in self.playhead.past_frames() {
            let age: f64 = (self.playhead.time() - f64::from(frame.time)) / self.playhead.tick_rate() / FADE_SECONDS;
            for body in
                frame.bodies.iter().filter(|body| frame.bodies.len() <= MAX_TRACKED || Some(body.id) == self.selected)
            {
                let print = Rect::from_center_size(on_screen(camera, body.at.location().position()), vec2(2.0, 2.0));
                mesh.add_colored_rect(print, Colour::of(body.team).faded(0.6 * (1.0 - age).max(0.0) as f32).into());
            }
        }
        painter.add(mesh);
    }

    fn draw_bodies(&self, ui: &Ui, painter: &Painter, camera: &CommanderCamera) {
        let playhead = &self.playhead;
        let bodies: Vec<(&RecordedBody, Pos2)> =
            playhead.bodies().map(|(body, at)| (body, on_screen(camera, at))).collect();
        let place_of = |id| bodies.iter().find(|(body, _)| Some(body.id) == id).map(|(_, at)| *at);
        let is_cut_away: bool = self.storey + 1 < self.storeys.len();
        for &(body, at) in bodies.iter().filter(|(_, at)| painter.clip_rect().expand(40.0).contains(*at)) {
            let is_above: bool = is_cut_away && body.at.location().height() > Some(self.shown_height() + HEADROOM);
            let radius: f32 = (body.radius() * camera.zoom()).max(MIN_RADIUS);
            if Some(body.id) == self.selected {
                painter.circle_stroke(at, radius + 3.0, (1.5, WHITE));
                if let Some(target) = place_of(body.target) {
                    painter.line_segment([at, target], (1.0, WHITE.faded(0.5)));
                }
            }
            painter.circle_filled(at, radius, Colour::of(body.team).faded(if is_above { 0.3 } else { 1.0 }));
            painter.line_segment([at, at + egui::Vec2::from(body.facing()) * radius], (2.0, INK));
            let top: Pos2 = at - vec2(0.0, radius + 4.0);
            if body.health() < 1.0 {
                let left: Pos2 = top - vec2(9.0, 0.0);
                painter.line_segment(
                    [left, left + vec2(18.0 * body.health(), 0.0)],
                    (2.5, Colour::of_health(body.health())),
                );
            }
            if let Some(goal) = playhead.goal(body) {
                let place = Rect::from_center_size(top - vec2(0.0, ICON_SIZE / 2.0), vec2(ICON_SIZE, ICON_SIZE));
                self.icons.image(Icon::of_goal(goal), ICON_SIZE).paint_at(ui, place);
            }
        }
        let recent = playhead
            .past_notes()
            .take_while(|note| playhead.time() - f64::from(note.time) < BARK_SECONDS * playhead.tick_rate());
        for note in recent {
            if let NoteKind::Said(text) = note.kind
                && let Some(at) = place_of(note.id)
            {
                let text: String = format!("“{}”", &playhead.recording[text]);
                painter.text(
                    at - vec2(0.0, 30.0),
                    Align2::CENTER_BOTTOM,
                    text,
                    FontId::proportional(13.0),
                    WHITE.into(),
                );
            }
        }
    }
}
