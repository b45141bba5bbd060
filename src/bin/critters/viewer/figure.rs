//! Bodies as they are drawn and clicked on, in either view.

use super::art::icons::Icon;
use super::art::looks::{Capsule, Look, Pose};
use super::art::{Colour, WHITE};
use super::playback::Playback;
use super::playback::fog::is_friend;
use critters::{Fighter, Id, Location, Team, TeamView};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Silhouettes are drawn at this share of their size, so that the legs of a tight pack do not hide its bodies.
const BUILD: f32 = 0.88;
/// Radians of stride for each body radius walked.
const CADENCE: f32 = 1.3;
/// Legs swing fully from this many cells a tick.
const FULL_STRIDE: f32 = 0.04;
/// Ticks for which a hit or a shot shows on a body.
const FLASH: f32 = 6.0;
/// Ticks: a body that has not stirred for so long is at rest, and so many make a breath and a look about.
const SETTLING: f32 = 30.0;
const BREATH: f32 = 75.0;
const GLANCE: f32 = 200.0;

/// A body as the player sees it, between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: Id,
    pub team: Team,
    pub at: Vec2,
    /// The height of its feet, which on a grid is 0, and of its eyes and its top above them.
    pub feet: f32,
    pub eye_height: f32,
    pub height: f32,
    pub facing: Vec2,
    pub radius: f32,
    pub look: Look,
    pub pose: Pose,
    /// A factor on the thickness of its parts, as it breathes.
    pub girth: f32,
    pub colour: Colour,
    /// A share of full health.
    pub health: f32,
    /// Only for a creature that the player may look into.
    pub goal: Option<Icon>,
    pub boosted: bool,
    pub carrying: bool,
    /// A stun or a slow.
    pub ailment: Option<Icon>,
}

impl Figure {
    pub fn location(&self) -> Location {
        Location::new(self.at, self.feet)
    }

    /// Has it breathe and look about, each body in its own time. `calm` is from 0 to 1.
    fn rest(&mut self, calm: f32, now: f32) {
        let wave = |ticks: f32| (TAU * now / ticks + (self.id.to_bits() % 97) as f32).sin();
        // Clipping the wave makes it hold each look for a while.
        let glance = (2.0 * wave(GLANCE)).clamp(-1.0, 1.0) * (0.35 + 0.15 * wave(3.7 * GLANCE));
        (self.facing, self.girth) =
            (self.facing.rotate(Vec2::from_angle(glance * calm)), 1.0 + 0.045 * wave(BREATH) * calm);
    }

    /// Hands over each part of its silhouette, on the map.
    pub fn parts(&self, mut part: impl FnMut(Capsule)) {
        let size = self.radius * BUILD;
        let stretch = self.height / self.look.height();
        let place = |end: Vec3| (self.at + self.facing.rotate(end.xy()) * size).extend(self.feet + end.z * stretch);
        self.look.parts(self.colour, self.pose, &mut |Capsule { ends, radii, colour }| {
            part(Capsule { ends: ends.map(place), radii: radii.map(|radius| radius * size * self.girth), colour });
        });
    }
}

/// From 1 at a tick to 0 a moment later.
pub fn afterglow(tick: Option<u32>, now: f32) -> f32 {
    tick.map_or(0.0, |tick| (1.0 - (now - tick as f32) / FLASH).clamp(0.0, 1.0))
}

/// The bodies that `team` sees, or else all. Their goals are read through `view`.
pub fn figures(playback: &Playback, team: Team, sees_all: bool, view: TeamView) -> Vec<Figure> {
    let (arena, blend, now) = (playback.arena(), playback.blend(), playback.time());
    let seen = |it: &&Fighter| sees_all || is_friend(arena, team, it.team()) || playback.fog.sees(arena, it.location());
    let figure = |fighter: &Fighter| {
        let (id, team, radius) = (fighter.id(), fighter.team(), fighter.radius());
        let (_, species) = arena.species_of(fighter)?;
        let (agent, look) = (arena.agent_of(fighter)?, Look::of(species));
        let mut figure = Figure {
            id,
            team,
            at: fighter.position().into(),
            facing: fighter.facing().into(),
            radius,
            feet: fighter.location().height().unwrap_or(0.0),
            eye_height: agent.eye_height(),
            height: species.height.unwrap_or(agent.height().min(look.height() * radius * BUILD)),
            look,
            pose: Pose::default(),
            girth: 1.0,
            colour: Colour::of(team),
            health: (fighter.health() / species.health).clamp(0.0, 1.0),
            goal: view.goal(id).map(Icon::of_goal),
            boosted: fighter.is_boosted(),
            ailment: fighter.is_stunned().then_some(Icon::Stun).or(fighter.is_slowed().then_some(Icon::Slow)),
            carrying: fighter.load() > 0,
        };
        if let Some(motion) = playback.traces.motion(id) {
            let step = motion.at[0].distance(motion.at[1]);
            let phase = (motion.walked + step * blend) / radius * CADENCE;
            figure.at = motion.at[0].lerp(motion.at[1], blend);
            figure.feet = motion.feet[0] + (motion.feet[1] - motion.feet[0]) * blend;
            figure.facing = motion.facing[0].lerp(motion.facing[1], blend).normalize_or(figure.facing);
            figure.pose = Pose { phase, stride: (step / FULL_STRIDE).min(1.0), strike: afterglow(motion.fired, now) };
            figure.colour = figure.colour.mixed(WHITE, 0.7 * afterglow(motion.hit, now));
            if look != Look::Turret
                && !fighter.is_stunned()
                && arena.ai().intent(id).is_ok_and(|it| it.target().is_none())
            {
                figure.rest(((now - motion.stirred as f32) / SETTLING - 1.0).clamp(0.0, 1.0), now);
            }
        }
        figure.colour = figure.ailment.map_or(figure.colour, |icon| figure.colour.mixed(icon.colour(), 0.45));
        Some(figure)
    };
    arena.fighters().filter(seen).filter_map(figure).collect()
}
