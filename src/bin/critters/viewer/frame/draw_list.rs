//! What the views fill, and the graphics card is given.

use super::sprites::Sprites;
use crate::viewer::art::Colour;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::looks::Capsule;
use crate::viewer::figure::Figure;
use crate::viewer::game::Game;
use crate::viewer::input::gunner::Eye;
use critters::Id;
use glam::Vec2;

/// Points from the middle of a goal's icon to its edge, and the least that it shrinks to in a distant crowd.
const ICON_SIZE: f32 = 8.0;
const MIN_ICON_SIZE: f32 = 5.5;

/// All that one frame of either view draws. Its buffers are kept for the next.
#[derive(Default)]
pub struct DrawList {
    pub sprites: Sprites,
    /// In first person: the camera, and the bodies that take light and those that give it.
    pub eye: Option<Eye>,
    pub solids: Vec<Capsule>,
    pub lights: Vec<Capsule>,
    /// The panels write these, since they have the fonts.
    pub texts: Vec<Text>,
    /// Each goal that is drawn, and whose it is.
    pub goals: Vec<(Id, Icon)>,
}

/// Words whose bottom edge has its middle at a point of the screen.
pub struct Text {
    pub words: String,
    pub at: Vec2,
    pub colour: Colour,
    /// It is a bark, which has a bubble.
    pub is_spoken: bool,
}

impl Text {
    pub(super) fn plain(words: String, at: Vec2, colour: Colour) -> Self {
        Self { words, at, colour, is_spoken: false }
    }
}

impl DrawList {
    pub(super) fn clear(&mut self) {
        self.sprites.0.clear();
        self.solids.clear();
        self.lights.clear();
        self.texts.clear();
        self.goals.clear();
    }

    /// Draws a health bar, a goal, an ailment and a bark above a point of the screen, over a body whose radius is so many points.
    pub(super) fn label(&mut self, game: &Game, figure: &Figure, mut top: Vec2, radius: f32, with_health: bool) {
        if with_health {
            self.sprites.bar(top, radius.clamp(7.0, 24.0), figure.health);
        }
        if let Some(icon) = figure.ailment {
            let size = radius.clamp(MIN_ICON_SIZE, ICON_SIZE);
            self.sprites.icon(icon, top + Vec2::new(2.0 * size, -size - 3.0), size, icon.colour());
        }
        if let Some(icon) = figure.goal {
            let size = radius.clamp(MIN_ICON_SIZE, ICON_SIZE);
            top.y -= size + if with_health { 3.0 } else { 0.0 };
            self.sprites.icon(icon, top, size, icon.colour());
            self.goals.push((figure.id, icon));
        }
        if let Some(words) = game.playback.traces.bark(figure.id) {
            let at = top - Vec2::Y * (ICON_SIZE + 5.0);
            self.texts.push(Text { words: words.to_owned(), at, colour: Colour::of(figure.team), is_spoken: true });
        }
    }
}
