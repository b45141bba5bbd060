//! What is on screen, worked out with no graphics card: flat sprites for the commander, and solids for the gunner.

pub mod first_person;
mod orders;
mod overhead;
pub mod overlays;
pub mod scenery;
pub mod sprites;

use super::art::icons::Icon;
use super::art::looks::{Capsule, Look, Pose};
use super::art::{Colour, WHITE};
use super::game::Game;
use super::input::gunner::Eye;
use super::world::fog::is_friend;
use critters::{Fighter, Id, Team};
use glam::{Vec2, Vec3, Vec3Swizzles};
use sprites::Sprites;

/// Silhouettes are drawn at this share of their size, so that the legs of a tight pack do not hide its bodies.
const BUILD: f32 = 0.88;
/// Radians of stride for each body radius walked.
const CADENCE: f32 = 1.3;
/// Legs swing fully from this many cells a tick.
const FULL_STRIDE: f32 = 0.04;
/// Ticks for which a hit or a shot shows on a body.
const FLASH: f32 = 6.0;
/// Points from the middle of a goal's icon to its edge, and the least that it shrinks to in a distant crowd.
const ICON_SIZE: f32 = 8.0;
const SMALLEST_ICON: f32 = 5.5;

/// A body as the player sees it, between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: Id,
    pub team: Team,
    pub at: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    pub look: Look,
    pub pose: Pose,
    pub colour: Colour,
    /// A share of full health.
    pub health: f32,
    /// Only for a creature that the player may look into.
    pub goal: Option<Icon>,
    pub boosted: bool,
    pub carrying: bool,
}

impl Figure {
    /// Hands over each part of its silhouette, on the map.
    pub fn parts(&self, mut part: impl FnMut(Capsule)) {
        let size = self.radius * BUILD;
        let place = |end: Vec3| (self.at + self.facing.rotate(end.xy()) * size).extend(end.z * size);
        self.look.parts(self.colour, self.pose, &mut |Capsule { ends, radii, colour }| {
            part(Capsule { ends: ends.map(place), radii: radii.map(|radius| radius * size), colour });
        });
    }
}

/// From 1 at a tick to 0 a moment later.
pub fn afterglow(tick: Option<u32>, now: f32) -> f32 {
    tick.map_or(0.0, |tick| (1.0 - (now - tick as f32) / FLASH).clamp(0.0, 1.0))
}

/// Every body that is not in the fog. In first person it is walls that hide, and not the fog.
pub fn figures(game: &Game) -> Vec<Figure> {
    let (arena, team, blend, now) = (game.arena(), game.team(), game.world.blend(), game.world.time());
    let sees_all = game.reveals() || game.gunner.is_some();
    let seen =
        |it: &&Fighter| sees_all || is_friend(arena, team, it.team()) || game.world.fog.sees(it.position().into());
    let figure = |fighter: &Fighter| {
        let (id, team, radius) = (fighter.id(), fighter.team(), fighter.radius());
        let (_, species) = arena.species_of(fighter)?;
        let mut figure = Figure {
            id,
            team,
            at: fighter.position().into(),
            facing: fighter.facing().into(),
            radius,
            look: Look::of(species),
            pose: Pose::default(),
            colour: Colour::of(team),
            health: (fighter.health() / species.health).clamp(0.0, 1.0),
            goal: arena.ai().team_view(game.viewer_of(team)).goal(id).map(Icon::of_goal),
            boosted: fighter.is_boosted(),
            carrying: fighter.load() > 0,
        };
        if let Some(motion) = game.world.traces.motion(id) {
            let step = motion.at[0].distance(motion.at[1]);
            let phase = (motion.walked + step * blend) / radius * CADENCE;
            figure.at = motion.at[0].lerp(motion.at[1], blend);
            figure.facing = motion.facing[0].lerp(motion.facing[1], blend).normalize_or(figure.facing);
            figure.pose = Pose { phase, stride: (step / FULL_STRIDE).min(1.0), strike: afterglow(motion.fired, now) };
            figure.colour = figure.colour.mixed(WHITE, 0.7 * afterglow(motion.hit, now));
        }
        Some(figure)
    };
    arena.fighters().filter(seen).filter_map(figure).collect()
}

/// One frame of either view. Its buffers are kept for the next.
#[derive(Default)]
pub struct Frame {
    pub sprites: Sprites,
    /// In first person: the camera, and the bodies that take light and those that give it.
    pub eye: Option<Eye>,
    pub solids: Vec<Capsule>,
    pub lights: Vec<Capsule>,
    /// Each goal that is drawn, and whose it is.
    pub goals: Vec<(Id, Icon)>,
}

impl Frame {
    /// `window` is in points.
    pub fn build(&mut self, game: &Game, window: Vec2) {
        self.sprites.0.clear();
        self.solids.clear();
        self.lights.clear();
        self.goals.clear();
        self.eye = game
            .gunner
            .as_ref()
            .and_then(|gunner| Some(gunner.eye(game.figures.iter().find(|figure| figure.id == gunner.id)?.at, window)));
        match self.eye {
            Some(eye) => first_person::draw(self, game, &eye),
            None => overhead::draw(self, game),
        }
    }

    /// Draws a health bar and a goal above a point of the screen, over a body whose radius is so many points.
    fn label(&mut self, figure: &Figure, mut top: Vec2, radius: f32, with_health: bool) {
        if with_health {
            self.sprites.bar(top, radius.clamp(7.0, 24.0), figure.health);
        }
        if let Some(icon) = figure.goal {
            let size = radius.clamp(SMALLEST_ICON, ICON_SIZE);
            top.y -= size + if with_health { 3.0 } else { 0.0 };
            self.sprites.icon(icon, top, size, icon.colour());
            self.goals.push((figure.id, icon));
        }
    }
}
