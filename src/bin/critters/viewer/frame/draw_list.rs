//! The list of shapes and labels that a view produces for the renderer.

use super::sprites::SpriteList;
use crate::viewer::art::Colour;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::Game;
use crate::viewer::input::first_person_camera::FirstPersonCamera;
use critters::Id;
use glam::Vec2;

/// The usual radius of a goal's icon, in points.
const ICON_SIZE: f32 = 8.0;
/// The smallest radius of a goal's icon, used for distant bodies.
const MIN_ICON_SIZE: f32 = 5.5;

/// Everything that one frame draws, in either view. The buffers are reused from frame to frame.
#[derive(Default)]
pub struct DrawList {
    pub sprites: SpriteList,
    /// The camera, if the view is first person.
    pub eye: Option<FirstPersonCamera>,
    /// The first-person capsules that are shaded.
    pub solids: Vec<Capsule>,
    /// The first-person capsules that glow, such as bolts and sparks.
    pub lights: Vec<Capsule>,
    /// The labels over the map. egui draws them, since it has the fonts.
    pub labels: Vec<MapLabel>,
    /// Each goal icon that is drawn, with the creature that it belongs to.
    pub goals: Vec<(Id, Icon)>,
}

/// A text over the map. `at` is the middle of its bottom edge, on screen.
pub struct MapLabel {
    pub words: String,
    pub at: Vec2,
    pub colour: Colour,
    /// Whether the text is a bark, which is drawn in a speech bubble.
    pub is_spoken: bool,
}

impl MapLabel {
    pub(super) fn plain(words: String, at: Vec2, colour: Colour) -> Self {
        Self { words, at, colour, is_spoken: false }
    }
}

impl DrawList {
    pub(super) fn clear(&mut self) {
        self.sprites.0.clear();
        self.solids.clear();
        self.lights.clear();
        self.labels.clear();
        self.goals.clear();
    }

    /// Draws a body's health bar, statuses, goal and bark above the screen point `top`. `radius` is the body's
    /// radius in points.
    pub(super) fn annotate(&mut self, game: &Game, body: &DrawnBody, mut top: Vec2, radius: f32, with_health: bool) {
        if with_health {
            self.sprites.bar(top, radius.clamp(7.0, 24.0), body.health);
        }
        for (nth, icon) in (1_u8..).zip(body.statuses.icons.into_iter().flatten()) {
            let size = radius.clamp(MIN_ICON_SIZE, ICON_SIZE);
            self.sprites.icon(icon, top + Vec2::new(2.0 * f32::from(nth) * size, -size - 3.0), size, icon.colour());
        }
        if let Some(icon) = body.goal {
            let size = radius.clamp(MIN_ICON_SIZE, ICON_SIZE);
            top.y -= size + if with_health { 3.0 } else { 0.0 };
            self.sprites.icon(icon, top, size, icon.colour());
            self.goals.push((body.id, icon));
        }
        if let Some(words) = game.playback.visuals.bark(body.id) {
            let at = top - Vec2::Y * (ICON_SIZE + 5.0);
            self.labels.push(MapLabel { words: words.to_owned(), at, colour: Colour::of(body.team), is_spoken: true });
        }
    }
}
