//! Bodies as they are drawn and clicked on, in either view.

use super::art::icons::Icon;
use super::art::silhouettes::{Capsule, Pose, Silhouette};
use super::art::{Colour, WHITE};
use super::playback::Playback;
use super::playback::fog::is_friend;
use critters::{Ai, Fighter, Id, Location, StatusState, Team, TeamView};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Silhouettes are drawn at this share of their size, so that the legs of a tight pack do not hide its bodies.
const SILHOUETTE_SCALE: f32 = 0.88;
/// Radians of stride for each body radius walked.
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
    pub carrying: bool,
    pub statuses: DrawnStatuses,
}

/// What shows of a body's statuses.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnStatuses {
    /// The icons of the first few statuses.
    pub icons: [Option<Icon>; 3],
    /// The degrees that a shield covers.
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
    /// The ground that the body stands on or is above.
    pub fn location(&self) -> Location {
        Location::new(self.at, self.ground)
    }

    /// How far the body's feet are above the ground.
    pub fn altitude(&self) -> f32 {
        (self.feet - self.ground).max(0.0)
    }

    /// Applies the idle animation, breathing and looking around, out of step with other bodies. `calm` is the
    /// animation's strength, from 0 to 1.
    fn rest(&mut self, calm: f32, now: f32) {
        let wave = |ticks: f32| (TAU * now / ticks + (self.id.to_bits() % 97) as f32).sin();
        // Clipping the sine wave makes the body hold each glance for a while.
        let glance = (2.0 * wave(GLANCE_TICKS)).clamp(-1.0, 1.0) * (0.35 + 0.15 * wave(3.7 * GLANCE_TICKS));
        self.facing = self.facing.rotate(Vec2::from_angle(glance * calm));
        self.thickness = 1.0 + 0.045 * wave(BREATH_TICKS) * calm;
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

/// The strength of a flash that began on `tick`: 1 at first, fading to 0 over [`FLASH_TICKS`] ticks.
pub fn flash_strength(tick: Option<u32>, now: f32) -> f32 {
    tick.map_or(0.0, |tick| (1.0 - (now - tick as f32) / FLASH_TICKS).clamp(0.0, 1.0))
}

/// Makes a body for each body that `team` sees, or for every body that `is_shown` anyway. Goals are read through `view`.
pub fn visible(playback: &Playback, team: Team, is_shown: impl Fn(Id) -> bool, view: TeamView) -> Vec<DrawnBody> {
    let arena = playback.arena();
    let blend = playback.blend();
    let now = playback.time();
    let seen = |fighter: &&Fighter| {
        is_shown(fighter.id()) || is_friend(arena, team, fighter.team()) || playback.fog.sees_body(arena, team, fighter)
    };
    let body = |fighter: &Fighter| {
        let id = fighter.id();
        let team = fighter.team();
        let radius = fighter.radius();
        let (_, species) = arena.species_of(fighter)?;
        let agent = arena.agent_of(fighter)?;
        let silhouette = Silhouette::of(species);
        let stature: f32 = fighter.height(agent) / agent.height();
        let mut body = DrawnBody {
            id,
            team,
            at: fighter.location().position().into(),
            facing: fighter.facing().into(),
            radius,
            feet: fighter.location().height().unwrap_or(0.0),
            ground: 0.0,
            eye_height: stature * agent.eye_height(),
            height: stature
                * species
                    .height
                    .or(species.solid.then(|| agent.height()))
                    .unwrap_or(agent.height().min(silhouette.height() * radius * SILHOUETTE_SCALE)),
            silhouette,
            pose: Pose::default(),
            thickness: 1.0,
            colour: Colour::of(team),
            health: (fighter.health() / species.health).clamp(0.0, 1.0),
            goal: view.goal(id).map(Icon::of_goal),
            is_solid: species.solid,
            statuses: DrawnStatuses::of(arena.ai(), id),
            carrying: fighter.load() > 0,
        };
        if let Some(motion) = playback.visuals.motion(id) {
            let step = motion.at[0].distance(motion.at[1]);
            let phase = (motion.walked + step * blend) / radius * CADENCE;
            body.at = motion.at[0].lerp(motion.at[1], blend);
            body.feet = motion.feet[0] + (motion.feet[1] - motion.feet[0]) * blend;
            body.facing = motion.facing[0].lerp(motion.facing[1], blend).normalize_or(body.facing);
            body.pose = Pose {
                phase,
                stride: (step / FULL_STRIDE).min(1.0),
                strike: flash_strength(motion.fired, now),
                ..body.pose
            };
            body.colour = body.colour.mixed(WHITE, 0.7 * flash_strength(motion.hit, now));
            if species.speed > 0.0
                && !body.statuses.is_stunned
                && arena.ai().intent(id).is_ok_and(|intent| intent.target().is_none())
            {
                body.rest(((now - motion.last_moved as f32) / SETTLING_TICKS - 1.0).clamp(0.0, 1.0), now);
            }
        }
        let is_in_the_air: bool = species.flies.is_some() || fighter.is_in_the_air();
        let ground = || arena.terrain().ground_under(Location::new(body.at, body.feet)).height().unwrap_or(0.0);
        body.ground = if is_in_the_air { ground() } else { body.feet };
        body.pose.is_leaping = fighter.is_in_the_air();
        body.pose.wingbeat = species.flies.map(|_| (TAU * now / WINGBEAT_TICKS + (id.to_bits() % 97) as f32).sin());
        body.colour = body.statuses.tint().map_or(body.colour, |icon| body.colour.mixed(icon.colour(), 0.45));
        Some(body)
    };
    arena.fighters().filter(seen).filter_map(body).collect()
}
