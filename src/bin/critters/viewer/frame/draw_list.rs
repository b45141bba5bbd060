//! What the views fill, and the graphics card is given.

use super::sprites::Sprites;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::looks::Capsule;
use crate::viewer::figure::Figure;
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
    /// Each goal that is drawn, and whose it is.
    pub goals: Vec<(Id, Icon)>,
}

impl DrawList {
    pub(super) fn clear(&mut self) {
        self.sprites.0.clear();
        self.solids.clear();
        self.lights.clear();
        self.goals.clear();
    }

    /// Draws a health bar, a goal and an ailment above a point of the screen, over a body whose radius is so many points.
    pub(super) fn label(&mut self, figure: &Figure, mut top: Vec2, radius: f32, with_health: bool) {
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
    }
}
