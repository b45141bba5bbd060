//! Small widgets that several parts of the inspector use.

use crate::debug::icons::GoalIcon;
use crate::debug::palette::Colour;
use egui::{Color32, Label, RichText, Sense, Ui, Vec2};
use std::collections::BTreeSet;

pub(super) fn colour([red, green, blue, alpha]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// Shows a small, faint line of text.
pub(super) fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).size(12.0).weak()).truncate());
}

/// Draws an indicator light: a coloured dot when it is on, and a ring when it is off.
pub(super) fn light(ui: &mut Ui, lit: Colour, is_on: bool) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
    let (fill, rim) =
        if is_on { (colour(lit), colour(lit)) } else { (Color32::TRANSPARENT, ui.visuals().weak_text_color()) };
    ui.painter().circle(rect.center(), 3.5, fill, (1.0, rim));
}

pub(super) fn icon(ui: &mut Ui, icon: GoalIcon) {
    const SIZE: f32 = 13.0;
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIZE), Sense::hover());
    for stroke in icon.strokes() {
        let points = Vec::from_iter(stroke.outline().into_iter().map(|at| rect.center() + Vec2::from(at) * SIZE / 2.0));
        for ends in points.windows(2) {
            ui.painter().line_segment([ends[0], ends[1]], (1.5, colour(icon.colour())));
        }
    }
}

/// Removes an item from a set if it is there, and otherwise inserts it.
pub(super) fn toggle<T: Ord>(set: &mut BTreeSet<T>, item: T) {
    if !set.remove(&item) {
        set.insert(item);
    }
}
