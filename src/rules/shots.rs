//! What happens when a windup is over: a bolt is fired, a shell is lobbed, or the ability takes effect at once.

use super::activation::{Activation, Impact};
use super::flight::impact;
use super::round::Round;
use super::windups::Windup;
use super::{Bolt, Outcome};
use crate::base::{Id, Location};
use crate::bestiary::Ability;
use crate::creature::combat::{Shot, pitch_to};
use crate::creature::world::{BodyState, CompiledAbility, WorldState};
use crate::terrain::{Line, Lob};
use glam::Vec2;

/// A bolt flies this far past its weapon's range.
const OVERSHOOT: f32 = 1.0;

impl Round<'_> {
    pub(super) fn release(&mut self, windup: &Windup, ability: &CompiledAbility) {
        match windup.crosshair {
            Some(crosshair) => self.release_by_hand(windup, ability, crosshair),
            None => self.release_on_target(windup, ability),
        }
    }

    pub(super) fn release_on_target(&mut self, windup: &Windup, ability: &CompiledAbility) {
        let user: &BodyState = &self.ai.world.rows[windup.by.row()];
        let victim: Option<&BodyState> = windup.target.and_then(|id| self.ai.body(id).ok());
        let shot: Shot = self.ai.shot(user, ability, victim, windup.at, self.terrain);
        let aim: Location = windup.aim.unwrap_or_else(|| shot.aim_point());
        if ability.is_named() {
            let to: Location = victim.filter(|_| windup.region.is_none()).map_or(windup.at, BodyState::location);
            let ability = ability.name.clone();
            self.rules.outcomes.push(Outcome::Used {
                by: user.id,
                ability,
                target: windup.target,
                from: user.location(),
                to,
            });
        }
        if let Some(region) = windup.region {
            let impact =
                Impact::new(Activation::new(shot.world, user, ability), windup.target, windup.at, region.origin.xy);
            self.rules.impacts.push(Impact { region: Some(region), ..impact });
        } else if ability.def.lobbed {
            self.fire(Bolt { target: windup.target, ..self.lob(shot, aim) }, ability);
        } else if ability.is_a_bolt() {
            self.fire(Bolt { target: windup.target, ..bolt_toward(shot, aim, windup.target.is_none()) }, ability);
        } else {
            let is_wide: bool = shot.is_wide();
            let hit: Option<&BodyState> = shot.target_within_reach().filter(|_| !is_wide);
            let at: Location =
                hit.map_or(if is_wide { windup.at.with_xy(aim.xy) } else { windup.at }, BodyState::location);
            let activation = Activation::new(shot.world, user, ability);
            self.rules.impacts.push(Impact::new(activation, hit.map(|hit| hit.id), at, user.at.xy));
            if !ability.is_named() {
                let from: Location = shot.muzzle();
                let radius: f32 = shot.world.radius_of(user);
                let to: Location =
                    if hit.is_some() || is_wide { aim } else { from.offset(self.ai.facing(user.id) * radius) };
                self.rules.outcomes.push(Outcome::Shot { by: user.id, from, to: Some(to) });
            }
        }
    }

    /// Makes a shell that comes down at a point, or at the roof or the wall that no arc gets past.
    fn lob(&self, shot: Shot, end: Location) -> Bolt {
        let from: Location = shot.user.location();
        let usual = Lob { from, to: end, loft: Lob::USUAL_LOFT };
        let clear: Option<Lob> = if self.is_flat { Some(usual) } else { Lob::find(self.terrain, from, end) };
        let end: Location = if clear.is_some() { end } else { usual.stop(self.terrain).unwrap_or(end) };
        let way: Vec2 = end.xy - from.xy;
        let left: f32 = (way.length() / speed_of(&shot.ability.def)).max(self.clock.rate.recip());
        Bolt {
            velocity: way / left,
            climb: (end.to_3d().z - from.to_3d().z) / left,
            is_lobbed: true,
            loft: clear.map_or(0.0, |lob| lob.loft),
            left,
            ..launch(shot.world, shot.user, shot.ability, from, Vec2::X, None)
        }
    }

    /// Puts a bolt in flight. An instant shot is resolved at once.
    pub(super) fn fire(&mut self, mut bolt: Bolt, ability: &CompiledAbility) {
        let by: Id = bolt.activation.by;
        let from: Location = bolt.at;
        // A building's bolts start at its wall.
        if let Some(radius) = self.lines().radius_if_solid(&self.ai.world.rows[by.row()]).filter(|_| !bolt.is_lobbed) {
            let way = Line::new(from, from.offset(bolt.velocity.normalize_or_zero() * 4.0 * (radius + 1.0)));
            let inside: f32 = way.between_buildings([Some(radius), None]).from.xy.distance(from.xy);
            bolt.at = bolt.location_in(inside / bolt.velocity.length().max(f32::EPSILON));
        }
        let mut end: Option<Location> = None;
        if ability.def.projectile_speed.is_some() {
            self.rules.bolts.push(bolt);
        } else {
            self.sky().fly(&mut bolt, f32::MAX);
            self.rules.impacts.push(impact(&bolt));
            end = Some(bolt.at);
        }
        if !ability.is_named() {
            self.rules.outcomes.push(Outcome::Shot { by, from, to: end });
        }
    }
}

/// The speed of an ability's bolt. An instant shot is a bolt so fast that no body moves while it flies.
fn speed_of(ability: &Ability) -> f32 {
    const INSTANT: f32 = 1e5;
    ability.projectile_speed.unwrap_or(INSTANT)
}

/// Makes a bolt that is aimed at a point. It flies on past the point, unless it `ends_there`.
fn bolt_toward(shot: Shot, point: Location, ends_there: bool) -> Bolt {
    let muzzle: Location = shot.muzzle();
    let speed: f32 = speed_of(&shot.ability.def);
    let pitch: Option<Vec2> = muzzle.height().map(|_| pitch_to(muzzle, point));
    let bolt: Bolt =
        launch(shot.world, shot.user, shot.ability, muzzle, (point.xy - muzzle.xy).normalize_or(Vec2::X), pitch);
    // Range is measured from edge to edge, so a shot that slopes from the eyes to a chest must fly a little farther.
    let slope: f32 = pitch.map_or(0.0, |pitch| pitch.y.abs() * shot.user.height / speed);
    Bolt { left: if ends_there { muzzle.distance(point) / speed } else { bolt.left + slope }, ..bolt }
}

/// Makes a bolt that starts at `at`. `pitch` is its upward angle, as a unit vector whose y is up.
pub(super) fn launch(
    world: &WorldState,
    user: &BodyState,
    ability: &CompiledAbility,
    at: Location,
    heading: Vec2,
    pitch: Option<Vec2>,
) -> Bolt {
    let speed: f32 = speed_of(&ability.def);
    let Vec2 { x: along, y: climb } = pitch.unwrap_or(Vec2::X) * speed;
    Bolt {
        activation: Activation::new(world, user, ability),
        target: None,
        at,
        velocity: heading * along,
        climb,
        is_lobbed: false,
        loft: 0.0,
        flown: 0.0,
        left: (world.radius_of(user) + ability.def.range + OVERSHOOT) / speed,
        struck: None,
    }
}
