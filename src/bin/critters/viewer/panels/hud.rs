//! What floats over the view: notices, a broken file's diagnostic, the result, ability buttons, and the gunner's gauges.

use super::minimap::Minimap;
use super::stats;
use super::theme::PANEL;
use super::widgets::{IconTextures, action_button, bar};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, DANGER, GOOD, WARNING, WHITE};
use crate::viewer::game::{Game, Poke};
use crate::viewer::input::commander::OrderTool;
use crate::viewer::input::keys::InputAction;
use crate::viewer::playback::cutaway::Cutaway;
use critters::{AbilityState, Gun, Side};
use egui::{Align2, Area, AtomExt, Button, Frame, Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use std::collections::BTreeSet;

const MARGIN: f32 = 12.0;
const GAUGE: egui::Vec2 = vec2(170.0, 9.0);
/// The most statuses that the gunner's gauges name.
const MAX_STATUSES: usize = 4;
const ABILITY_BUTTON: egui::Vec2 = vec2(140.0, 22.0);
/// The length of the longer side of the gunner's minimap.
const MINIMAP: f32 = 170.0;

/// Shows a card at an edge or corner of the view. Clicks pass through the card unless it is `takes_clicks`.
fn card(ui: &Ui, name: &str, view: Rect, corner: Align2, takes_clicks: bool, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(name.to_owned().into()).pivot(corner).fixed_pos(corner.pos_in_rect(&view.shrink(MARGIN)));
    area.interactable(takes_clicks).show(ui.ctx(), |ui| {
        ui.set_max_width(view.width() - 4.0 * MARGIN);
        Frame::new().fill(PANEL.faded(0.96).into()).corner_radius(5).inner_margin(vec2(10.0, 7.0)).show(ui, contents);
    });
}

pub(super) fn show(ui: &Ui, game: &mut Game, view: Rect, icons: &IconTextures, minimap: &mut Minimap) {
    if let Some(diagnostic) = &game.diagnostic {
        card(ui, "diagnostic", view, Align2::LEFT_TOP, true, |ui| {
            ui.colored_label(DANGER, "The file has a mistake. The last good version plays on.");
            let height = view.height() / 2.0;
            ScrollArea::both()
                .max_height(height)
                .min_scrolled_height(height)
                .min_scrolled_width(ui.available_width())
                .show(ui, |ui| ui.add(Label::new(RichText::new(diagnostic.trim_end()).monospace()).extend()));
        });
    } else if let Some(words) = game.connection_notice() {
        card(ui, "connection", view, Align2::CENTER_TOP, false, |ui| {
            ui.add(Label::new(RichText::new(words).size(16.0)).extend());
        });
    } else if let Some(won) = game.playback.has_won(game.team())
        && game.dialog.is_none()
    {
        card(ui, "result", view, Align2::CENTER_TOP, true, |ui| {
            let (word, colour) = if won { ("Victory", GOOD) } else { ("Defeat", DANGER) };
            ui.horizontal(|ui| {
                ui.label(RichText::new(word).size(28.0).color(colour));
                ui.add_space(MARGIN);
                action_button(ui, game, InputAction::Restart, "Restart", false);
                action_button(ui, game, InputAction::PlayReplay, "Watch it again", false);
            });
            stats::show(ui, game);
        });
    } else if let Some(words) = game.playback.visuals.bark(None) {
        card(ui, words, view, Align2::CENTER_TOP, false, |ui| _ = ui.label(RichText::new(words).size(16.0).italics()));
    }
    if let Some(text) = prompt(game).or(game.notice()) {
        card(ui, text, view, Align2::CENTER_BOTTOM, false, |ui| _ = ui.label(text));
    }
    if let Some(gunner) = &game.gunner {
        if gunner.is_alive {
            card(ui, "gauges", view, Align2::LEFT_BOTTOM, false, |ui| _ = gauges(ui, game));
        }
        card(ui, "radar", view, Align2::RIGHT_TOP, false, |ui| {
            let size = game.camera.map() / game.camera.map().max_element() * MINIMAP;
            let (room, _) = ui.allocate_exact_size(size.to_array().into(), Sense::hover());
            minimap.show(ui, game, room);
        });
    } else {
        commander_cards(ui, game, view, icons);
    }
}

/// Shows the commander's buttons for storeys, buildings, abilities and control groups, each only if there are any.
fn commander_cards(ui: &Ui, game: &mut Game, view: Rect, icons: &IconTextures) {
    if let Some((shown, count)) = game.cutaway.as_ref().map(Cutaway::storey)
        && count > 1
    {
        card(ui, "storeys", view, Align2::RIGHT_TOP, true, |ui| {
            ui.label(format!("Floor {} of {count}", shown + 1));
            ui.add_enabled_ui(shown + 1 < count, |ui| action_button(ui, game, InputAction::FloorUp, "Up", false));
            ui.add_enabled_ui(shown > 0, |ui| action_button(ui, game, InputAction::FloorDown, "Down", false));
        });
    }
    let can_build: bool = game.arena().scenario().builds().next().is_some();
    if can_build || !game.abilities().is_empty() {
        card(ui, "commands", view, Align2::RIGHT_BOTTOM, true, |ui| {
            abilities(ui, game, icons);
            if can_build {
                builds(ui, game);
            }
        });
    }
    if game.commander.groups.iter().any(|group| !group.is_empty()) {
        card(ui, "groups", view, Align2::LEFT_BOTTOM, true, |ui| _ = ui.horizontal(|ui| groups(ui, game)));
    }
}

/// Shows a button for each kind of building, with how many more of it may be put up.
fn builds(ui: &mut Ui, game: &mut Game) {
    action_button(ui, game, InputAction::Build, "Build", false);
    let left = |(squad, _, most): (&str, _, u32)| {
        format!("{squad:.20} × {}", (most as usize).saturating_sub(game.arena().ai().squad(squad).len()))
    };
    for (nth, label) in Vec::from_iter(game.arena().scenario().builds().map(left)).into_iter().enumerate() {
        let is_armed: bool = game.commander.tool() == Some(OrderTool::Build(nth));
        if ui.add(Button::new(label).selected(is_armed)).clicked() {
            game.choose_building(nth);
        }
    }
}

/// Shows a button for each control group, with the number of its living members.
fn groups(ui: &mut Ui, game: &mut Game) {
    ui.spacing_mut().button_padding = vec2(5.0, 2.0);
    let troops = game.troops();
    for number in (1..10).chain([0]).filter(|number| !game.commander.groups[*number].is_empty()).collect::<Vec<_>>() {
        let arena = game.arena();
        let living = Vec::from_iter(game.commander.groups[number].iter().filter_map(|id| arena.fighter(*id)));
        let is_selected = !troops.is_empty() && living.iter().map(|fighter| fighter.id()).eq(troops.iter().copied());
        let species = BTreeSet::from_iter(living.iter().filter_map(|fighter| Some(arena.species_of(fighter)?.0)));
        let button = Button::new((RichText::new(number.to_string()).color(WARNING), format!("× {}", living.len())));
        let shown = ui.add_enabled(!living.is_empty(), button.selected(is_selected));
        if shown.on_hover_text(Vec::from_iter(species).join(", ")).clicked() {
            game.use_group(number);
        }
    }
}

/// A button for each of the selection's abilities, with its cooldown or its charges.
fn abilities(ui: &mut Ui, game: &mut Game, icons: &IconTextures) {
    const MAX_BUTTONS: usize = 12;
    let mut chosen = None;
    ui.spacing_mut().button_padding = vec2(4.0, 2.0);
    for (nth, state) in game.abilities().iter().enumerate().take(MAX_BUTTONS) {
        let readiness = match (state.ready_in, state.charges) {
            (Some(wait), _) if wait > 0.0 => format!("{:.0} s", wait.ceil()),
            (_, Some(charges)) => format!("× {charges}"),
            (_, None) => String::new(),
        };
        let key = InputAction::ABILITIES.get(nth).map(|action| game.keys.name(*action)).unwrap_or_default();
        let icon =
            state.ability.effects.first().map_or(Icon::Ability, |it| Icon::of_effect(it, game.arena().ai().bestiary()));
        let button =
            Button::new((icons.image(icon, 16.0), state.name.atom_shrink(true), RichText::new(readiness).small()));
        let button = button.right_text(RichText::new(key).small().weak()).truncate();
        let button = button.selected(game.commander.armed_ability() == Some(state.name));
        let shown = ui.add_enabled_ui(state.ready_in.is_some(), |ui| ui.add_sized(ABILITY_BUTTON, button));
        if chosen.is_none() && shown.inner.clicked() {
            chosen = Some(nth);
        }
    }
    if let Some(nth) = chosen {
        game.attempt(|game| game.choose_ability(nth));
    }
}

/// The instruction for the click that an armed poke or order is waiting for.
fn prompt(game: &Game) -> Option<&'static str> {
    if let Some(poke) = &game.debugger.poke {
        return Some(match poke {
            Poke::Spawn(_) => "Click where to spawn one",
            Poke::Move => "Click where to put the creature",
            Poke::Noise => "Click where to make the noise",
        });
    }
    Some(match game.commander.tool()? {
        OrderTool::AttackMove => "Click a place to fight toward, or an enemy",
        OrderTool::Patrol => "Click where to patrol to. Shift-click adds stops before the last",
        OrderTool::Guard => "Click a post to guard, or a friend to escort",
        OrderTool::Ambush if !game.commander.has_first_click() => "Click where to hide",
        OrderTool::Ambush => "Click the zone that springs the ambush",
        OrderTool::Build(_) => "Click where to build, near your creatures. Shift-click builds several",
        OrderTool::Ability(Side::Friend) => "Click a friend or a place to use it on",
        OrderTool::Ability(_) => "Click an enemy or a place to use it on",
    })
}

/// Shows the gunner's health, statuses, guns and abilities. Returns `None` if there is no living gunner.
fn gauges(ui: &mut Ui, game: &Game) -> Option<()> {
    let arena = game.arena();
    let body = arena.fighter(game.gunner.as_ref()?.id)?;
    let (_, species) = arena.species_of(body)?;
    let health = body.health() / species.health;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{:.0}", body.health().ceil())).size(26.0).color(Colour::of_health(health)));
        ui.label(RichText::new("health").weak());
        for state in arena.ai().statuses(body.id()).take(MAX_STATUSES) {
            ui.colored_label(Icon::of_status(state.status).colour(), state.name);
        }
    });
    bar(ui, GAUGE, health, Colour::of_health(health));
    for (button, gun, weapon) in [("Left", Gun::Weapon, &species.weapon), ("Right", Gun::Sidearm, &species.sidearm)] {
        let (Some(weapon), Some(AbilityState { ready_in: Some(wait), charges, .. })) =
            (weapon, arena.ai().ability(body.id(), gun.name()))
        else {
            continue;
        };
        let shots = charges.map(|shots| format!(", {shots} left")).unwrap_or_default();
        let kind = if weapon.projectile_speed.is_some() { "bolt" } else { "instant shot" };
        ui.label(RichText::new(format!("{button} button: {kind}, {} damage{shots}", weapon.damage)).small());
        bar(ui, vec2(GAUGE.x, 3.0), 1.0 - wait / weapon.cooldown.max(f32::EPSILON), WHITE);
    }
    for (action, state) in InputAction::GUNNER_ABILITIES.into_iter().zip(arena.ai().abilities(body.id())) {
        let uses = state.charges.map(|uses| format!(", {uses} left")).unwrap_or_default();
        let share: f32 =
            state.ready_in.map_or(0.0, |wait| 1.0 - wait / state.ability.cooldown.max(wait).max(f32::EPSILON));
        ui.label(RichText::new(format!("{}: {}{uses}", game.keys.name(action), state.name)).small());
        bar(ui, vec2(GAUGE.x, 3.0), share, WARNING);
    }
    Some(())
}
