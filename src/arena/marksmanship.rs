//! Where the arena's creatures point their weapons.

use super::fighter::{Fighter, TICK_RATE};
use crate::base::plane::direction;
use crate::base::{Location, TickClock};
use crate::bestiary::{Ability, Aim, Species};
use crate::terrain::{Agent, BodySize, Line, Navigator, Terrain};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// A shooter with `lag` estimates its target's velocity over this many ticks.
const GLANCE: u32 = 3;

/// How many past positions of a body must be kept, for any of these species' weapons and abilities to aim at it.
pub(super) fn trail_length<'a>(species: impl Iterator<Item = &'a Species>, clock: TickClock) -> usize {
    let weapons =
        species.flat_map(|species| species.abilities.values().cloned().chain(species.weapon.map(Ability::from)));
    weapons.map(|weapon| clock.ticks(weapon.lag) + span(&weapon)).max().unwrap_or(0) as usize
}

/// The ticks over which a weapon estimates its target's velocity, or 0 if it knows the current velocity.
fn span(weapon: &Ability) -> u32 {
    match weapon.aim {
        Aim::LeadAverage => TICK_RATE,
        Aim::Lead if weapon.lag > 0.0 => GLANCE,
        Aim::Lead | Aim::Direct => 0,
    }
}

/// The direction of a shot. Apart from scatter, it hits a target that keeps moving as the weapon's `aim` predicts.
pub(super) fn aim(shooter: &Fighter, target: &Fighter, weapon: &Ability, clock: TickClock, rng: &mut Pcg32) -> Vec2 {
    let lag = clock.ticks(weapon.lag);
    let span = span(weapon);
    let seen = target.was_at(lag);
    let drift = match weapon.aim {
        Aim::Direct => Vec2::ZERO,
        _ if span == 0 => target.velocity,
        _ => (seen - target.was_at(lag + span)) * clock.rate / span as f32,
    };
    let straight = (seen + drift * lag as f32 / clock.rate - shooter.at.xy).normalize_or(shooter.facing);
    let heading = weapon.projectile_speed.map_or(straight, |speed| lead(straight, drift, speed));
    scattered(heading, weapon, rng)
}

/// Where a lobbed shot is sent, to come down on a target that keeps going.
pub(super) fn landing(shooter: &Fighter, target: &Fighter, weapon: &Ability) -> Location {
    let speed = weapon.projectile_speed.filter(|_| weapon.aim != Aim::Direct);
    let flight = speed.map_or(0.0, |speed| shooter.at.distance(target.at) / speed);
    let farthest = shooter.radius + weapon.range + target.radius;
    let ahead = target.at.xy + target.velocity * flight;
    target.at.with_xy(shooter.at.xy.move_towards(ahead, farthest.max(shooter.at.distance(target.at))))
}

pub(super) fn scattered(heading: Vec2, weapon: &Ability, rng: &mut Pcg32) -> Vec2 {
    if weapon.scatter == 0.0 {
        return heading;
    }
    // The sum of three uniform random numbers is roughly normal, with a standard deviation of a half.
    let bell = (0..3).map(|_| rng.random::<f32>() - 0.5).sum::<f32>();
    direction((2.0 * bell * weapon.scatter).to_radians()).rotate(heading)
}

/// The direction that leads a moving target: the bolt matches the target's sideways speed, and spends the rest on
/// closing in.
fn lead(straight: Vec2, drift: Vec2, speed: f32) -> Vec2 {
    let sideways = drift.reject_from_normalized(straight);
    let closing = speed * speed - sideways.length_squared();
    if closing > 0.0 { (sideways + straight * closing.sqrt()) / speed } else { straight }
}

/// The point to shoot at from `muzzle`: the middle of the target, at the height of the floor where a bolt will meet it,
/// or else the part of it that shows. A flyer's height is guessed as its position is.
pub(super) fn aim_point(
    terrain: &dyn Terrain,
    muzzle: Location,
    target: &Fighter,
    agent: &Agent,
    weapon: &Ability,
) -> Location {
    if muzzle.height().is_none() {
        return target.at;
    }
    let flight =
        weapon.projectile_speed.filter(|_| weapon.aim != Aim::Direct).map_or(0.0, |it| muzzle.distance(target.at) / it);
    let ahead = target.at.xy + target.velocity * flight;
    let moved =
        || (ahead != target.at.xy).then(|| Navigator { terrain, agent }.walk(target.at, ahead.into())).flatten();
    let feet: Location = match agent.flies() {
        Some(_) => Location::new(ahead, guessed_height(target, weapon, flight)),
        None => moved().unwrap_or(target.at).or_height_of(target.feet()),
    };
    let [chest, legs] = BodySize::CHEST_AND_LEGS;
    let parts = [chest, BodySize::EYES, legs].map(|share| feet.raised(share * target.height(agent)));
    let shown = parts.into_iter().find(|part| terrain.can_shoot(Line::new(muzzle, *part)));
    shown.unwrap_or(parts[usize::from(agent.flies().is_none())])
}

/// The height at which a weapon expects a flyer's feet to be, when a shot has flown for some seconds.
fn guessed_height(target: &Fighter, weapon: &Ability, flight: f32) -> f32 {
    let rate = TICK_RATE as f32;
    let (lag, span) = ((weapon.lag * rate).round() as u32, span(weapon));
    let seen: f32 = target.was_at_height(lag);
    let climb: f32 = match weapon.aim {
        Aim::Direct => 0.0,
        _ if span == 0 => target.climb,
        _ => (seen - target.was_at_height(lag + span)) * rate / span as f32,
    };
    seen + climb * (lag as f32 / rate + flight)
}

/// The upward angle from one point to another, as a unit vector whose x is along the ground and whose y is up.
pub(super) fn pitch_to(from: Location, to: Location) -> Vec2 {
    Vec2::new(from.xy.distance(to.xy), to.to_3d().z - from.to_3d().z).normalize_or(Vec2::X)
}
