//! Starts the windups of shots and abilities, warns of the ground that they will cover, and ends them. A weapon is one more
//! ability here.

use super::Rules;
use super::by_hand::Crosshair;
use super::round::Round;
use crate::ai::Ai;
use crate::base::{Id, Location, Team};
use crate::bestiary::Side;
use crate::creature::world::{AbilityKey, BodyState, CompiledAbility, CompiledSpecies};
use crate::creature::{Hazard, IntentState, Region};

/// A shot or ability that has been started, and goes off on the tick `due`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Windup {
    pub due: u32,
    pub by: Id,
    pub ability: AbilityKey,
    pub target: Option<Id>,
    /// The place to aim at if the target is gone or out of sight by then.
    pub at: Location,
    /// Where a player points, in place of a target.
    pub crosshair: Option<Crosshair>,
    /// The ground that the ability's shape will cover.
    pub region: Option<Region>,
    /// The point that the user's intent has aimed at, for a use that goes off on the same tick.
    pub aim: Option<Location>,
}

/// The ground that an ability is about to cover, for a game to draw as a warning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Telegraph<'a> {
    /// The body that winds the ability up.
    pub by: Id,
    /// The user's team.
    pub team: Team,
    /// The ability's name.
    pub ability: &'a str,
    /// The ground that will be covered.
    pub region: Region,
    /// Whether the ability is for the enemies of `team`. If not, it is for that team's friends.
    pub is_harmful: bool,
    /// Seconds since the windup began.
    pub elapsed: f32,
    /// Seconds until the ability goes off.
    pub left: f32,
}

impl Windup {
    /// Begins a living body's use of an ability, on the tick that has just been run.
    pub(super) fn begin(ai: &mut Ai, by: Id, number: u8, target: Option<Id>, at: Location) -> Self {
        ai.begin_use(by, number, target);
        let user: &BodyState = &ai.world.rows[by.row()];
        let species: &CompiledSpecies = ai.world.species(user);
        let ability: &CompiledAbility = &species.all_abilities[usize::from(number)];
        let direction = || (at.xy - user.at.xy).try_normalize().unwrap_or_else(|| ai.facing(by));
        let region = ability.def.shape.and_then(|_| ability.region(user.location(), species.def.radius, direction()));
        Self { due: user.still_until, by, ability: ability.key, target, at, crosshair: None, region, aim: None }
    }

    /// The warning of a windup whose ground is fixed: a shape, or an area around a place or around the user.
    fn telegraph<'a>(&self, ai: &'a Ai) -> Option<Telegraph<'a>> {
        let user: &BodyState = ai.world.get(self.by)?;
        let ability: &CompiledAbility = ai.world.species(user).find(self.ability)?;
        let is_fixed: bool = self.crosshair.is_none() && self.target.is_none_or(|id| id == self.by);
        let area = || ability.def.area.filter(|_| is_fixed).map(|radius| Region::circle(self.at, radius));
        let region: Region = self.region.or_else(area)?;
        let left: f32 = ai.world.clock_of_last_tick().until(self.due);
        Some(Telegraph {
            by: self.by,
            team: user.team,
            ability: &ability.name,
            region,
            is_harmful: ability.def.target == Side::Enemy,
            elapsed: (ability.def.windup - left).max(0.0),
            left,
        })
    }
}

impl Rules {
    /// The cones, lines and circles that are being wound up. Creatures with `Dodge` step out of the harmful ones.
    pub fn telegraphs<'a>(&'a self, ai: &'a Ai) -> impl Iterator<Item = Telegraph<'a>> {
        self.windups.iter().filter_map(|windup| windup.telegraph(ai))
    }
}

impl Round<'_> {
    /// Starts a windup for each shot and ability that an intent asks for.
    pub(super) fn begin_uses(&mut self) {
        let mut attacks: Vec<IntentState> = std::mem::take(&mut self.rules.buffers.attacks);
        for intent in attacks.drain(..) {
            if let Some((number, at)) = self.wanted_use(&intent) {
                let windup = Windup::begin(self.ai, intent.id, number, intent.fire, at);
                let aim: Option<Location> = (windup.due <= self.clock.now).then_some(intent.aim);
                self.rules.windups.push(Windup { aim, ..windup });
            }
        }
        self.rules.buffers.attacks = attacks;
    }

    /// The number of the weapon or the ability that an intent asks for, and where its target is believed to be. It is `None` if
    /// the game has seen to that use, or has made it void.
    fn wanted_use(&self, intent: &IntentState) -> Option<(u8, Location)> {
        let world = &self.ai.world;
        let user: &BodyState = world.get(intent.id)?;
        let species: &CompiledSpecies = world.species(user);
        let ability: &CompiledAbility = species.ability(intent.ability.or(species.weapon)?)?;
        if self.clock.now < world.timer(user, ability).ready_at || !self.referee.performs(user.id, &ability.name) {
            return None;
        }
        let at: Location = match intent.fire.filter(|_| intent.ability.is_none()) {
            Some(target) if world.have_changed_sides(user.id, target) => return None,
            Some(target) => world.get(target)?.at,
            None => self.ai.ability_use(user.id)?.at,
        };
        Some((ability.number, at))
    }

    /// Fires each shot and ability whose windup is over. A stun breaks a windup off.
    pub(super) fn release_uses(&mut self, species: &[CompiledSpecies]) {
        let mut windups: Vec<Windup> = std::mem::take(&mut self.rules.windups);
        let now: u32 = self.clock.now;
        windups.retain(|windup| {
            let Some(user) = self.ai.world.get_mut(windup.by) else { return false };
            if user.is_stunned() {
                user.still_until = user.still_until.min(now);
                return false;
            }
            if windup.due <= now
                && let Some(ability) = species[usize::from(user.species)].find(windup.ability)
            {
                self.release(windup, ability);
            }
            windup.due > now
        });
        self.rules.windups = windups;
    }

    /// Reports the harmful telegraphs to the minds as hazards, and the ground ahead of each charge.
    pub(super) fn report_telegraphs(&mut self) {
        let telegraphs = self.rules.telegraphs(self.ai).filter(|it| it.is_harmful);
        let warnings = telegraphs.map(|it| Hazard::over(it.region).timed(it.elapsed, it.left).fired_by(it.team));
        let charges =
            self.rules.forced_moves.iter().filter_map(|(id, it)| it.hazard(&self.ai.world, self.ai.world.get(*id)?));
        for hazard in Vec::from_iter(warnings.chain(charges)) {
            // Only an edited save holds a region that is out of bounds.
            _ = self.ai.report_hazard(hazard);
        }
    }
}
