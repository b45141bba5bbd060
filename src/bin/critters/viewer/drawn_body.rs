//! Bodies as they are drawn and clicked on, in either view.

use super::art::icons::Icon;
use super::art::silhouettes::{Capsule, Pose, Silhouette};
use super::art::{Colour, WHITE};
use super::playback::Playback;
use super::playback::visuals::RecentMotion;
use critters::{Ai, Fighter, Id, Location, StatusState, Team, TeamView};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Silhouettes are drawn at this share of their size, so that the legs of a tight pack do not hide its bodies.
const SILHOUETTE_SCALE: f32 = 0.88;
/// The radians by which the walk cycle advances for each body radius walked.
const CADENCE: f32 = 1.3;
/// The speed at which legs swing fully, in cells per tick.
const FULL_STRIDE: f32 = 0.04;
/// Ticks for which a hit or a shot shows on a body.
const FLASH_TICKS: f32 = 6.0;
/// The ticks that a body must stand still before its idle animation starts.
const SETTLING_TICKS: f32 = 30.0;
/// The period of the idle breathing animation, in ticks.
const BREATH_TICKS: f32 = 75.0;
/// The period of a flyer's wingbeat, in ticks.
const WINGBEAT_TICKS: f32 = 9.0;
/// The period of the idle looking-around animation, in ticks.
const GLANCE_TICKS: f32 = 200.0;

/// A body as it is drawn, interpolated between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct DrawnBody {
    pub id: Id,
    pub team: Team,
    pub at: Vec2,
    /// The height of the body's feet, which is 0 on a grid.
    pub feet: f32,
    /// The height of the ground under the body, which is below its feet while it flies or jumps.
    pub ground: f32,
    /// The height of the eyes above the feet.
    pub eye_height: f32,
    /// The height of the body's top above its feet.
    pub height: f32,
    pub facing: Vec2,
    pub radius: f32,
    pub silhouette: Silhouette,
    pub pose: Pose,
    /// A factor on the thickness of the silhouette, which varies as the body breathes.
    pub thickness: f32,
    pub colour: Colour,
    /// The body's health as a share of its full health.
    pub health: f32,
    /// The icon of the creature's top goal, if the player is allowed to see it.
    pub goal: Option<Icon>,
    /// Whether the body is a building. Its silhouette stands on its roof.
    pub is_solid: bool,
    /// Whether the body carries an item.
    pub carrying: bool,
    pub statuses: DrawnStatuses,
}

/// The parts of a body's statuses that are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnStatuses {
    /// The icons of the first few statuses.
    pub icons: [Option<Icon>; 3],
    /// The arc that the body's shield covers, in degrees.
    pub shield: Option<f32>,
    /// The share of a barrier that is left.
    pub barrier: Option<f32>,
    pub is_boosted: bool,
    pub is_hidden: bool,
    pub is_stunned: bool,
}

impl DrawnStatuses {
    fn of(ai: &Ai, id: Id) -> Self {
        let mut drawn = Self::default();
        for (nth, StatusState { status, absorbs, .. }) in ai.statuses(id).enumerate() {
            let icon = Icon::of_status(status);
            if let Some(slot) = drawn.icons.get_mut(nth) {
                *slot = Some(icon);
            }
            drawn.shield = drawn.shield.or(status.arc);
            drawn.barrier = drawn.barrier.or(absorbs.zip(status.absorbs).map(|(left, whole)| left / whole));
            drawn.is_boosted |= icon == Icon::Boost;
            drawn.is_hidden |= status.hidden;
            drawn.is_stunned |= status.stunned;
        }
        drawn
    }

    /// The icon of a status that gives the whole body its colour.
    fn tint(&self) -> Option<Icon> {
        self.icons
            .into_iter()
            .flatten()
            .find(|icon| matches!(icon, Icon::Stun | Icon::Slow | Icon::Poison | Icon::Hidden))
    }
}

impl DrawnBody {
    /// Works out how a fighter looks at the moment that `playback` shows.
    fn new(playback: &Playback, fighter: &Fighter, view: TeamView) -> Option<Self> {
        let arena = playback.arena();
        let now: f32 = playback.time();
        let id: Id = fighter.id();
        let radius: f32 = fighter.radius();
        let (_, species) = arena.species_of(fighter)?;
        let agent = arena.agent_of(fighter)?;
        let silhouette = Silhouette::of(species);
        let natural_height: f32 = agent.height().min(silhouette.height() * radius * SILHOUETTE_SCALE);
        let standing_height: f32 =
            species.height.unwrap_or(if species.solid { agent.height() } else { natural_height });
        // A body that crouches has only a share of its height.
        let height_share: f32 = fighter.height(agent) / agent.height();
        let mut body = Self {
            id,
            team: fighter.team(),
            at: fighter.location().position().into(),
            facing: fighter.facing().into(),
            radius,
            feet: fighter.location().height().unwrap_or(0.0),
            ground: 0.0,
            eye_height: height_share * agent.eye_height(),
            height: height_share * standing_height,
            silhouette,
            pose: Pose::default(),
            thickness: 1.0,
            colour: Colour::of(fighter.team()),
            health: (fighter.health() / species.health).clamp(0.0, 1.0),
            goal: view.goal(id).map(Icon::of_goal),
            is_solid: species.solid,
            statuses: DrawnStatuses::of(arena.ai(), id),
            carrying: fighter.load() > 0,
        };
        if let Some(motion) = playback.visuals.motion(id) {
            body.animate_motion(motion, playback.blend(), now);
            let can_move: bool = species.speed > 0.0 && !body.statuses.is_stunned;
            if can_move && arena.ai().intent(id).is_ok_and(|intent| intent.target().is_none()) {
                body.animate_idling(motion, now);
            }
        }
        let is_in_the_air: bool = species.flies.is_some() || fighter.is_in_the_air();
        let ground = || arena.terrain().ground_under(Location::new(body.at, body.feet)).height().unwrap_or(0.0);
        body.ground = if is_in_the_air { ground() } else { body.feet };
        body.pose.is_leaping = fighter.is_in_the_air();
        body.pose.wingbeat = species.flies.map(|_| wave(id, now, WINGBEAT_TICKS));
        if let Some(icon) = body.statuses.tint() {
            body.colour = body.colour.mixed(icon.colour(), 0.45);
        }
        Some(body)
    }

    /// The point of the ground that the body stands on or is above.
    pub fn location(&self) -> Location {
        Location::new(self.at, self.ground)
    }

    /// How far the body's feet are above the ground.
    pub fn altitude(&self) -> f32 {
        (self.feet - self.ground).max(0.0)
    }

    /// Places the body `blend` of the way from the previous tick to the latest, and shows its stride, shots and wounds.
    fn animate_motion(&mut self, motion: &RecentMotion, blend: f32, now: f32) {
        let step: f32 = motion.at[0].distance(motion.at[1]);
        self.at = motion.at[0].lerp(motion.at[1], blend);
        self.feet = motion.feet[0] + (motion.feet[1] - motion.feet[0]) * blend;
        self.facing = motion.facing[0].lerp(motion.facing[1], blend).normalize_or(self.facing);
        self.pose.phase = (motion.walked + step * blend) / self.radius * CADENCE;
        self.pose.stride = (step / FULL_STRIDE).min(1.0);
        self.pose.strike = flash_strength(motion.fired, now);
        self.colour = self.colour.mixed(WHITE, 0.7 * flash_strength(motion.hit, now));
    }

    /// Makes the body breathe and look around. The animation fades in once the body has stood still for a while.
    fn animate_idling(&mut self, motion: &RecentMotion, now: f32) {
        let strength: f32 = ((now - motion.last_moved as f32) / SETTLING_TICKS - 1.0).clamp(0.0, 1.0);
        // Clipping the sine wave makes the body hold each glance for a while.
        let side: f32 = (2.0 * wave(self.id, now, GLANCE_TICKS)).clamp(-1.0, 1.0);
        let angle: f32 = 0.35 + 0.15 * wave(self.id, now, 3.7 * GLANCE_TICKS);
        self.facing = self.facing.rotate(Vec2::from_angle(side * angle * strength));
        self.thickness = 1.0 + 0.045 * wave(self.id, now, BREATH_TICKS) * strength;
    }

    /// Calls `part` with each capsule of the silhouette, in map coordinates.
    pub fn parts(&self, mut part: impl FnMut(Capsule)) {
        let size = self.radius * SILHOUETTE_SCALE;
        let (feet, stretch) = if self.is_solid {
            (self.feet + self.height, size / 2.0)
        } else {
            (self.feet, self.height / self.silhouette.height())
        };
        let place = |end: Vec3| (self.at + self.facing.rotate(end.xy()) * size).extend(feet + end.z * stretch);
        self.silhouette.parts(self.colour, self.pose, &mut |Capsule { ends, radii, colour }| {
            part(Capsule { ends: ends.map(place), radii: radii.map(|radius| radius * size * self.thickness), colour });
        });
    }
}

/// A sine wave with a period in ticks. Its phase depends on `id`, so that bodies do not move in step.
fn wave(id: Id, now: f32, period: f32) -> f32 {
    (TAU * now / period + (id.to_bits() % 97) as f32).sin()
}

/// The strength of a flash that began on `tick`: 1 at first, fading to 0 over [`FLASH_TICKS`] ticks.
pub fn flash_strength(tick: Option<u32>, now: f32) -> f32 {
    tick.map_or(0.0, |tick| (1.0 - (now - tick as f32) / FLASH_TICKS).clamp(0.0, 1.0))
}

/// The bodies that `team` sees, and those that `is_shown` accepts even in the fog. Goals are read through `view`.
pub fn visible(playback: &Playback, team: Team, is_shown: impl Fn(Id) -> bool, view: TeamView) -> Vec<DrawnBody> {
    let arena = playback.arena();
    let is_seen = |fighter: &&Fighter| is_shown(fighter.id()) || playback.fog.sees_body(arena, team, fighter);
    arena.fighters().filter(is_seen).filter_map(|fighter| DrawnBody::new(playback, fighter, view)).collect()
}
