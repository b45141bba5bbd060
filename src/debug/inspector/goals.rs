//! The inspector's lists of a creature's goals, abilities and recent changes of goal.

use super::widgets::{colour, heading, icon, note};
use crate::ai::Ai;
use crate::creature::Source;
use crate::debug::explanation::{Explanation, ScoredGoal};
use crate::debug::icons::GoalIcon;
use crate::debug::switches::LoggedSwitch;
use crate::debug::text;
use egui::{Align, Button, CollapsingHeader, Frame, Label, Layout, ProgressBar, RichText, Ui};

/// How many goals the inspector lists. The rest are folded away, so that the changes of goal stay in view.
const GOALS_SHOWN: usize = 5;
const SWITCHES_SHOWN: usize = 6;
/// The score at which a goal's bar is half full. The scale is not linear, so that it can show both reactions and
/// orders.
const HALF_SCORE: f32 = 1.0;

/// Formats a score or one of its terms. A tiny value is not shown as 0, which would mean that the goal is ruled out.
fn number(value: f32) -> String {
    if value > 0.0 && value < 0.01 { "<0.01".to_owned() } else { format!("{value:.2}") }
}

pub(super) fn goals(ui: &mut Ui, ai: &Ai, why: &Explanation) {
    heading(ui, "Goals");
    if why.goals.is_empty() {
        note(ui, "None. It stands still, and watches.");
    }
    let (shown, rest): (Vec<_>, Vec<_>) =
        why.goals.iter().enumerate().partition(|(nth, goal)| *nth < GOALS_SHOWN || goal.is_top);
    for (_, each) in shown {
        goal(ui, ai, each);
    }
    if !rest.is_empty() {
        let more = CollapsingHeader::new(format!("{} more, scoring less", rest.len())).id_salt("more goals");
        more.show_unindented(ui, |ui| {
            for (_, each) in &rest {
                goal(ui, ai, each);
            }
        });
    }
}

fn goal(ui: &mut Ui, ai: &Ai, goal: &ScoredGoal) {
    let picture = GoalIcon::of(&goal.kind);
    let fill = ui.visuals().selection.bg_fill.gamma_multiply(if goal.is_top { 0.35 } else { 0.0 });
    Frame::new().fill(fill).corner_radius(3).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            icon(ui, picture);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(format!("{:>6}", number(goal.score)));
                let bar = ProgressBar::new(goal.score / (goal.score + HALF_SCORE)).fill(colour(picture.colour()));
                ui.add(bar.desired_width(84.0).desired_height(8.0).corner_radius(2));
                let name = Label::new(text::goal(ai, goal)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        let source = match goal.source {
            Source::Order => "order",
            Source::Script => "script",
            Source::Reaction => "reaction",
        };
        let terms = Vec::from_iter(goal.terms.iter().map(|(name, factor)| format!("{name}\u{a0}{}", number(*factor))));
        ui.label(RichText::new(format!("{source}:  {}", terms.join(" × "))).small().weak());
    });
}

pub(super) fn abilities(ui: &mut Ui, ai: &Ai, why: &Explanation) {
    if !why.abilities.is_empty() {
        heading(ui, "Abilities");
    }
    for ability in &why.abilities {
        let target = ability.target.map(|id| ai.label(id)).unwrap_or_default();
        let verdict = ability.score.map_or_else(str::to_owned, |score| format!("{} on {target}", number(score)));
        let wait = ability.ready_in.filter(|wait| *wait > 0.0).map(|wait| format!(", {wait:.1} s"));
        ui.horizontal(|ui| {
            ui.add(Label::new(&ability.name).truncate());
            note(ui, &(verdict + &wait.unwrap_or_default()));
        });
    }
}

/// Lists a creature's latest changes of goal, and returns the tick of the one that was clicked.
pub(super) fn switches<'a>(ui: &mut Ui, ai: &Ai, latest: impl Iterator<Item = &'a LoggedSwitch>) -> Option<u32> {
    heading(ui, "Switches");
    let mut clicked = None;
    for switch in latest.take(SWITCHES_SHOWN) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{:5.1} s", switch.tick as f32 / ai.tick_rate() as f32)).monospace().weak());
            icon(ui, GoalIcon::of(&switch.to));
            let text = switch.to_string();
            let row = ui.add(Button::new(RichText::new(&text).size(12.0)).frame(false).truncate());
            if row.on_hover_text(text).clicked() {
                clicked = Some(switch.tick);
            }
        });
    }
    clicked
}
