//! Starts the windups of shots and abilities, and fires them when they are due. A weapon is treated as one more
//! ability.

use super::activation::{Activation, ActivationSource, Impact, Windup};
use super::flight::impact;
use super::marksmanship::{aim, aim_point, landing, pitch_to, scattered};
use super::world::ArenaWorld;
use super::{Arena, ArenaEvent, Bolt, Fighter, Gun};
use crate::ai::AbilityState;
use crate::base::plane::direction;
use crate::base::{Id, Location, TickClock};
use crate::bestiary::Ability;
use crate::creature::world::{AbilityKey, CompiledAbility, CompiledSpecies, Timer};
use crate::terrain::{BodySize, Line, Lob};
use glam::Vec2;

/// A bolt flies this far past its weapon's range.
const OVERSHOOT: f32 = 1.0;
/// A shot at a place is aimed this far above the floor.
const KNEE: f32 = 0.3;

impl Arena {
    pub(super) fn begin_uses(&mut self, clock: TickClock) {
        let ArenaWorld { fighters, buffers, windups, .. } = &mut self.world;
        let mut begin = |user: &mut Fighter, ability: &CompiledAbility, target: Option<Id>, at: Location| {
            user.still_until = clock.now + clock.ticks(ability.def.windup);
            windups.push(Windup { due: user.still_until, by: user.id, ability: ability.key, target, at });
        };
        for (by, target) in buffers.triggers.drain(..) {
            if let Some(shooter) = fighters.get_mut(by).filter(|shooter| clock.now >= shooter.ready_at)
                && let Some(weapon) = self.species[shooter.species_row()].main_weapon()
            {
                begin(shooter, weapon, Some(target), self.ai.world.rows[target.row()].at);
                self.ai.report_shot(by, Some(target)).expect("a fighter has a mind");
                shooter.ready_at = clock.now + clock.ticks(weapon.def.cooldown);
            }
        }
        for (by, key, target, at) in buffers.uses.drain(..) {
            if let Some(user) = fighters.get_mut(by)
                && let Some(ability) = self.species[user.species_row()].find(key)
            {
                begin(user, ability, target, at);
                self.ai.report_use(by, &ability.name, target).expect("the creature has asked for this ability");
            }
        }
    }

    /// Fires each shot and ability whose windup is over. A stunned user's is cancelled.
    pub(super) fn release_uses(&mut self, clock: TickClock) {
        let mut windups = std::mem::take(&mut self.world.windups);
        let species = self.species.clone();
        for windup in windups.extract_if(.., |windup| windup.due <= clock.now) {
            let user = self.fighter(windup.by).filter(|user| !user.is_stunned());
            if let Some(ability) = user.and_then(|user| species[user.species_row()].find(windup.ability)) {
                self.release(&windup, ability, clock);
            }
        }
        self.world.windups = windups;
    }

    fn release(&mut self, &Windup { by, target, at, .. }: &Windup, ability: &CompiledAbility, clock: TickClock) {
        let is_a_bolt: bool =
            !ability.def.lobbed && (ability.def.projectile_speed.is_some() || ability.def.is_aimed_by_hand());
        let is_in_sight: bool = !is_a_bolt && self.is_in_sight(by, target);
        let ArenaWorld { fighters, events, buffers, ground, rng, .. } = &mut self.world;
        let (Some(user), def) = (fighters.get(by), &ability.def) else { return };
        let (victim, agent) =
            (target.and_then(|id| fighters.get(id)), |it: &Fighter| &self.species[it.species_row()].agent);
        // On a grid, a shot has a height only if one of the two bodies flies.
        let has_height: bool = [user].into_iter().chain(victim).any(|body| body.at.height().is_some());
        let eyes = |body: &Fighter| {
            let eye_height: f32 = BodySize::EYES * body.height(agent(body));
            if has_height { body.feet().raised(eye_height) } else { body.at }
        };
        let aim_point = |victim: &Fighter| aim_point(ground.terrain(), eyes(user), victim, agent(victim), def);
        let is_in_reach = |body: &Fighter| {
            let rise: f32 = user.feet().gap_to(user.height(agent(user)), body.feet(), body.height(agent(body)));
            let gap: f32 = (body.at.xy - user.at.xy).extend(rise).length() - user.radius - body.radius;
            def.windup == 0.0 || gap <= def.range + Ability::LUNGE
        };
        let in_the_clear = || victim.filter(|it| it.id == by || (is_in_reach(it) && is_in_sight));
        let activation = user.activation(ability);
        if ability.is_named() {
            let ability = ability.name.clone();
            let to = victim.map_or(at, |victim| victim.at);
            events.push(ArenaEvent::Used { by, ability, target, from: user.at, to });
        }
        if def.lobbed {
            let end = in_the_clear().map_or(at, |victim| landing(user, victim, def));
            let end: Location = end.with_xy(user.at.xy + scattered(end.xy - user.at.xy, def, rng));
            let usual = Lob { from: user.at, to: end, loft: Lob::USUAL_LOFT };
            let clear: Option<Lob> =
                if ground.is_flat() { Some(usual) } else { Lob::find(ground.terrain(), user.at, end) };
            let end: Location = if clear.is_some() { end } else { usual.stop(ground.terrain()).unwrap_or(end) };
            let way: Vec2 = end.xy - user.at.xy;
            let left = (way.length() / speed_of(def)).max(clock.rate.recip());
            let climb = (end.to_3d().z - user.at.to_3d().z) / left;
            let bolt = Bolt {
                activation,
                target,
                at: user.at,
                velocity: way / left,
                climb,
                is_lobbed: true,
                loft: clear.map_or(0.0, |lob| lob.loft),
                age: 0,
                left,
                struck: None,
            };
            self.fire_bolt(bolt, ability);
        } else if is_a_bolt {
            let place = target.is_none().then_some(at);
            let heading = match (victim, place) {
                (Some(victim), _) => aim(user, victim, def, clock, rng),
                (None, Some(place)) => scattered((place.xy - user.at.xy).normalize_or(user.facing), def, rng),
                (None, None) => user.facing,
            };
            let aimed_at = || victim.map(aim_point).or(place.map(|place| place.raised(KNEE)));
            let pitch = has_height.then(aimed_at).flatten().map(|aim_point| pitch_to(eyes(user), aim_point));
            let mut bolt = Bolt { target, ..launch(user, eyes(user), ability, heading, pitch) };
            // Range is measured from edge to edge, so a shot that slopes from the eyes to a chest must fly a little
            // farther.
            bolt.left += pitch.map_or(0.0, |pitch| pitch.y.abs() * agent(user).height() / speed_of(def));
            bolt.left = place.map_or(bolt.left, |place| eyes(user).distance(place.raised(KNEE)) / speed_of(def));
            self.fire_bolt(bolt, ability);
        } else {
            let hit = in_the_clear();
            let at = hit.map_or(at, |hit| hit.at);
            buffers.impacts.push(Impact { activation, target: hit.map(|hit| hit.id), at, from: user.at.xy, next: 0 });
            let to = hit.map_or(eyes(user).with_xy(user.at.xy + user.facing * user.radius), aim_point);
            if !ability.is_named() {
                events.push(ArenaEvent::Shot { by, from: eyes(user), to: Some(to) });
            }
        }
    }

    /// Whether one body has a line of fire to any part of another.
    fn is_in_sight(&self, by: Id, target: Option<Id>) -> bool {
        let Some((user, body)) = self.fighter(by).zip(target.and_then(|id| self.fighter(id))) else { return false };
        let mut shares = [BodySize::EYES].into_iter().chain(BodySize::CHEST_AND_LEGS);
        let line =
            |share: f32| Line::new(user.eyes(self.agent(user)), body.at.raised(share * body.height(self.agent(body))));
        shares.any(|share| self.has_a_shot(line(share), [Some(user), Some(body)]))
    }

    /// Fires a player's gun if it is ready. The shot goes where the crosshair points, with no windup, lag or scatter.
    pub(super) fn fire_by_hand(&mut self, by: Id, gun: Gun, pitch: Option<f32>, clock: TickClock) {
        let Some(shooter) = self.world.fighters.get_mut(by).filter(|shooter| clock.now >= shooter.ready_at) else {
            return;
        };
        let species = self.species.clone();
        let species = &species[shooter.species_row()];
        let is_loaded = |weapon: &&CompiledAbility| clock.now >= self.ai.world.timers.timer(by, weapon).ready_at;
        let Some(weapon) = gun_of(species, gun).filter(is_loaded) else { return };
        shooter.ready_at = clock.now + clock.ticks(weapon.def.cooldown);
        let feet: Location = if pitch.is_some() { shooter.feet() } else { shooter.at };
        let bolt = launch(
            shooter,
            feet.raised(BodySize::EYES * shooter.height(&species.agent)),
            weapon,
            shooter.facing,
            pitch.map(direction),
        );
        let struck = self.fire_bolt(bolt, weapon);
        self.ai.world.begin_use(by, weapon.number, struck);
    }

    /// The cooldown and charges of one of a body's guns, if it has that gun. The result's name is `weapon` or
    /// `sidearm`.
    pub fn gun(&self, fighter: &Fighter, gun: Gun) -> Option<AbilityState<'_>> {
        let weapon = gun_of(self.species.get(fighter.species_row())?, gun)?;
        let Timer { ready_at, spent } = self.ai.world.timers.timer(fighter.id, weapon);
        Some(AbilityState {
            name: weapon.name.trim_start_matches('$'),
            ability: &weapon.def,
            ready_in: (ready_at != Timer::NEVER).then(|| self.clock().until(ready_at.max(fighter.ready_at))),
            charges: weapon.def.charges.map(|charges| charges.saturating_sub(spent)),
        })
    }

    /// Puts a bolt in flight. An instant shot is resolved at once, and the body that it struck is returned.
    fn fire_bolt(&mut self, mut bolt: Bolt, ability: &CompiledAbility) -> Option<Id> {
        let by = bolt.activation.by;
        let from = bolt.at;
        // A building's bolts start at its wall.
        if let Some(radius) = self.fighter(by).and_then(|it| self.radius_if_solid(it)).filter(|_| !bolt.is_lobbed) {
            let way = Line::new(from, from.offset(bolt.velocity.normalize_or_zero() * 4.0 * (radius + 1.0)));
            let inside: f32 = way.between_buildings([Some(radius), None]).from.xy.distance(from.xy);
            bolt.at = bolt.location_in(inside / bolt.velocity.length().max(f32::EPSILON));
        }
        let is_instant = ability.def.projectile_speed.is_none();
        if is_instant {
            self.fly(&mut bolt);
            self.world.buffers.impacts.push(impact(&bolt));
        }
        if !ability.is_named() {
            self.world.events.push(ArenaEvent::Shot { by, from, to: is_instant.then_some(bolt.at) });
        }
        let struck = bolt.struck;
        if !is_instant {
            self.world.bolts.push(bolt);
        }
        struck
    }
}

impl Fighter {
    pub(super) fn activation(&self, ability: &CompiledAbility) -> Activation {
        let source = Some(ActivationSource { squad: self.squad, species: self.species, ability: ability.key });
        Activation { by: self.id, team: self.team, source, strength: self.boost.map_or(1.0, |boost| boost.damage) }
    }
}

fn gun_of(species: &CompiledSpecies, gun: Gun) -> Option<&CompiledAbility> {
    species.find(AbilityKey::of(if gun == Gun::Weapon { CompiledAbility::WEAPON } else { CompiledAbility::SIDEARM }))
}

/// The speed of an ability's bolt. An instant shot is a bolt so fast that no body moves while it flies.
fn speed_of(ability: &Ability) -> f32 {
    const INSTANT: f32 = 1e5;
    ability.projectile_speed.unwrap_or(INSTANT)
}

/// Makes a bolt that starts at `at`. `pitch` is its upward angle, as a unit vector whose y is up.
fn launch(shooter: &Fighter, at: Location, ability: &CompiledAbility, heading: Vec2, pitch: Option<Vec2>) -> Bolt {
    let speed = speed_of(&ability.def);
    let activation = shooter.activation(ability);
    let Vec2 { x: along, y: climb } = pitch.unwrap_or(Vec2::X) * speed;
    let left = (shooter.radius + ability.def.range + OVERSHOOT) / speed;
    Bolt {
        activation,
        target: None,
        at,
        velocity: heading * along,
        climb,
        is_lobbed: false,
        loft: 0.0,
        age: 0,
        left,
        struck: None,
    }
}
