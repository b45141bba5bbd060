//! The commander's console: the minimap, the selection and the order buttons.

use super::minimap::Minimap;
use super::widgets::{IconTextures, action_button, bar};
use crate::viewer::art::Colour;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::silhouettes::{Capsule, Pose};
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::{Game, STANCES};
use crate::viewer::input::commander::OrderTool;
use crate::viewer::input::keys::InputAction;
use egui::{Button, ComboBox, Label, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;

pub const HEIGHT: f32 = 112.0;
const MINIMAP_WIDTH: f32 = 170.0;
const ORDER_BUTTON: egui::Vec2 = vec2(112.0, 22.0);
const GAP: f32 = 12.0;
/// The width that the selection panel needs. The minimap is hidden if it would leave less.
const MIN_SELECTION_WIDTH: f32 = 230.0;
/// The width of a selected creature's tile.
const TILE_SIZE: f32 = 32.0;

/// The order buttons: the action of each, its icon, and the tool that it arms, if any.
const ORDERS: [(InputAction, Icon, Option<OrderTool>); 6] = [
    (InputAction::AttackMove, Icon::AttackMove, Some(OrderTool::AttackMove)),
    (InputAction::Patrol, Icon::Patrol, Some(OrderTool::Patrol)),
    (InputAction::Guard, Icon::Guard, Some(OrderTool::Guard)),
    (InputAction::Ambush, Icon::Ambush, Some(OrderTool::Ambush)),
    (InputAction::Hold, Icon::Hold, None),
    (InputAction::Stop, Icon::Stop, None),
];

pub(super) fn show(ui: &mut Ui, game: &mut Game, icons: &IconTextures, minimap: &mut Minimap) {
    let all = ui.available_rect_before_wrap();
    let (mut rest, orders) = all.split_left_right_at_x(all.right() - 2.0 * ORDER_BUTTON.x - GAP);
    let width = (all.height() * game.camera.map().x / game.camera.map().y).min(MINIMAP_WIDTH);
    if rest.width() - width - GAP >= MIN_SELECTION_WIDTH {
        minimap.show(ui, game, Rect::from_min_size(all.min, vec2(width, all.height())));
        rest.min.x += width + GAP;
    }
    rest.max.x -= GAP;
    let mut selection = ui.new_child(UiBuilder::new().max_rect(rest));
    selection.set_clip_rect(rest.expand(1.0));
    show_selection(&mut selection, game, icons);
    order_buttons(&mut ui.new_child(UiBuilder::new().max_rect(orders)), game, icons);
    ui.allocate_rect(all, Sense::hover());
}

fn order_buttons(ui: &mut Ui, game: &mut Game, icons: &IconTextures) {
    if game.troops().is_empty() {
        ui.disable();
    }
    ui.spacing_mut().button_padding = vec2(4.0, 2.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    for row in ORDERS.chunks(2) {
        ui.horizontal(|ui| {
            for &(action, icon, tool) in row {
                let armed = tool.is_some() && game.commander.tool() == tool;
                let button = Button::new((icons.image(icon, 16.0), action.label()));
                let key = RichText::new(game.keys.name(action)).small().weak();
                if ui.add(button.right_text(key).min_size(ORDER_BUTTON + vec2(4.0, 0.0)).selected(armed)).clicked() {
                    game.act(action);
                }
            }
        });
    }
    let present = game.stance();
    let name = STANCES.iter().find(|(stance, _)| Some(*stance) == present).map_or("", |(_, name)| name);
    let text = format!("Stance ({}):  {name}", game.keys.name(InputAction::Stance));
    ui.spacing_mut().interact_size.y = ORDER_BUTTON.y;
    ComboBox::from_id_salt("stance").selected_text(text).width(2.0 * ORDER_BUTTON.x + GAP).show_ui(ui, |ui| {
        for (stance, name) in STANCES {
            if ui.selectable_label(present == Some(stance), name).clicked() {
                game.attempt(|game| game.set_stance(stance));
            }
        }
    });
}

fn show_selection(ui: &mut Ui, game: &mut Game, icons: &IconTextures) {
    let selected: Vec<DrawnBody> = game.selected().copied().collect();
    match &selected[..] {
        [] => {
            ui.label(RichText::new("Click or drag to select. Right-click to order.").size(15.0).strong());
            ui.label(RichText::new(game.arena().scenario().about()).weak());
        }
        [body] => show_one_creature(ui, game, icons, body),
        bodies => show_creature_tiles(ui, game, icons, bodies),
    }
}

fn show_one_creature(ui: &mut Ui, game: &mut Game, icons: &IconTextures, body: &DrawnBody) {
    let arena = game.arena();
    let Some(fighter) = arena.fighter(body.id) else { return };
    ui.horizontal(|ui| {
        ui.label(RichText::new(arena.ai().label(body.id)).size(15.0).color(Colour::of(body.team)));
        bar(ui, vec2(70.0, 7.0), body.health, Colour::of_health(body.health));
        ui.add(
            Label::new(RichText::new(format!("{:.0} · {}", fighter.health().ceil(), arena.squad_of(fighter))).weak())
                .truncate(),
        );
    });
    let Some((why, icon)) = game.explain(body.id).zip(body.goal) else {
        ui.label(RichText::new("Another team's goals are hidden.").weak());
        action_button(ui, game, InputAction::Reveal, "Reveal every team", false);
        return;
    };
    let [what, because] = why.summary(arena.ai());
    ui.horizontal(|ui| {
        ui.add(icons.image(icon, 18.0));
        ui.add(Label::new(RichText::new(what).strong()).truncate());
    });
    ui.add(Label::new(RichText::new(because).weak()).truncate());
    if !game.debugger.open {
        action_button(ui, game, InputAction::Debugger, "Why, in full", false);
    }
}

/// Shows a tile for each selected creature, with its silhouette, goal and health. A click selects only that creature.
fn show_creature_tiles(ui: &mut Ui, game: &mut Game, icons: &IconTextures, bodies: &[DrawnBody]) {
    let arena = game.arena();
    let mut counts = BTreeMap::<&str, usize>::new();
    for (name, _) in bodies.iter().filter_map(|body| arena.species_of(arena.fighter(body.id)?)) {
        *counts.entry(name).or_default() += 1;
    }
    let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} × {name}")).collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        action_button(ui, game, InputAction::Together, "Keep together", game.commander.together);
        ui.add(Label::new(RichText::new(counts.join(",  ")).size(14.0).strong()).truncate());
    });
    let across = ((ui.available_width() / (TILE_SIZE + ui.spacing().item_spacing.x)) as usize).max(1);
    for row in bodies.chunks(across).take(2) {
        ui.horizontal(|ui| {
            for body in row {
                let (rect, response) = ui.allocate_exact_size(vec2(TILE_SIZE, TILE_SIZE + 6.0), Sense::click());
                ui.painter().rect_filled(rect, 3.0, ui.style().interact(&response).bg_fill);
                let (top, foot) = rect.shrink(3.0).split_top_bottom_at_y(rect.top() + TILE_SIZE - 3.0);
                silhouette(ui, top, body);
                let corner = Rect::from_min_size(rect.right_top() - vec2(12.0, 0.0), vec2(12.0, 12.0));
                if let Some(icon) = body.goal {
                    icons.image(icon, 12.0).paint_at(ui, corner);
                }
                let health = Rect::from_min_size(foot.min + vec2(0.0, 3.0), vec2(foot.width() * body.health, 3.0));
                ui.painter().rect_filled(health, 0.0, Colour::of_health(body.health));
                if response.on_hover_text(game.arena().ai().label(body.id)).clicked() {
                    game.commander.select([body.id]);
                }
            }
        });
    }
}

/// Draws a creature's silhouette from above, facing up and to the left.
fn silhouette(ui: &Ui, room: Rect, body: &DrawnBody) {
    let painter = ui.painter_at(room.expand(3.0));
    let scale = room.width() / 3.2;
    body.silhouette.parts(body.colour, Pose::default(), &mut |Capsule { ends, radii, colour }| {
        let ends = ends.map(|end| room.center() + vec2(end.y - end.x, -end.x - end.y) * scale * FRAC_1_SQRT_2);
        painter.line_segment(ends, ((radii[0] + radii[1]) * scale, colour));
        for (end, radius) in ends.into_iter().zip(radii) {
            painter.circle_filled(end, radius * scale, colour);
        }
    });
}
