//! [`Rules`]: what weapons, abilities and statuses do, for any game.
//!
//! Start at `round`, which is the order of a tick.

pub(crate) mod activation;
mod areas;
mod bolt;
pub(crate) mod by_hand;
mod damage;
mod effects;
mod flight;
pub(crate) mod forced_moves;
mod outcome;
mod referee;
mod round;
mod shots;
mod spawning;
pub(crate) mod windups;

pub use areas::EffectArea;
pub use bolt::Bolt;
pub use by_hand::Toward;
pub use flight::{BoltPath, Strike};
pub use forced_moves::{ForcedStep, Shove};
pub use outcome::Outcome;
pub use referee::{Blow, Referee};
pub use windups::Telegraph;

use crate::ai::Ai;
use crate::base::{Error, Id, Name};
use crate::bestiary::AbilityEffect;
use crate::creature::world::BodyState;
use crate::terrain::Terrain;
use activation::{Activation, Impact};
use forced_moves::ForcedMove;
use litemap::LiteMap;
use round::{Round, RoundBuffers};
use windups::Windup;

/// The most bodies that are alive at once. Nothing is spawned beyond that.
pub(crate) const MAX_BODIES: u32 = 1_000_000;

/// The rules of combat. They carry out the shots and abilities that creatures ask for, as the arena does and as
/// `critters test` judges: windups, bolts, areas, dashes, damage, statuses, spawning and death.
///
/// Call [`tick`](Self::tick) after each [`Ai::tick`], and then read the [`outcomes`](Self::outcomes). The rules take the
/// bodies and the tick rate from the `Ai`, and write health and statuses there. Your game still moves the bodies.
///
/// A clone is a full snapshot. Clone, save and restore the rules together with their `Ai`.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The names of the species, in the order by which activations number them.
    pub(crate) species: Vec<Name>,
    pub(crate) windups: Vec<Windup>,
    pub(crate) bolts: Vec<Bolt>,
    pub(crate) forced_moves: LiteMap<Id, ForcedMove>,
    /// The areas that abilities have left, the oldest first.
    pub(crate) areas: Vec<EffectArea>,
    /// The shots and abilities that have arrived, and take effect on this tick.
    pub(crate) impacts: Vec<Impact>,
    /// The effects that the game has asked for: on whom, by whom, and which.
    pub(crate) inflicted: Vec<(Id, Id, Vec<AbilityEffect>)>,
    outcomes: Vec<Outcome>,
    forced_steps: Vec<ForcedStep>,
    buffers: RoundBuffers,
}

/// The referee who leaves everything to the rules.
struct Usual;

impl Referee for Usual {}

impl Rules {
    /// Rules with nothing under way.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays the tick that the `Ai` has just thought about. A body whose health is 0 dies, and is removed from the `Ai`.
    pub fn tick(&mut self, ai: &mut Ai, terrain: &dyn Terrain) {
        self.tick_with(ai, terrain, &Usual);
    }

    /// Plays a tick as [`tick`](Self::tick) does, with some pieces decided by the game.
    pub fn tick_with(&mut self, ai: &mut Ai, terrain: &dyn Terrain, referee: &dyn Referee) {
        self.take_in_new_species(ai);
        Round::new(self, ai, terrain, referee).play();
    }

    /// What happened on the last tick, in order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The bodies that a dash or a knock-back carries on this tick, sorted by id. Move each as its step says, in place of
    /// its intent or its player's input.
    pub fn forced_steps(&self) -> &[ForcedStep] {
        &self.forced_steps
    }

    /// The step of one body among the [`forced_steps`](Self::forced_steps), if it has one.
    pub fn forced_step(&self, id: Id) -> Option<ForcedStep> {
        self.forced_steps.binary_search_by_key(&id, |step| step.id).ok().map(|nth| self.forced_steps[nth])
    }

    /// The projectiles in flight.
    pub fn bolts(&self) -> &[Bolt] {
        &self.bolts
    }

    /// The areas that abilities have left.
    pub fn areas(&self) -> &[EffectArea] {
        &self.areas
    }

    /// Applies effects to a body on the next tick, as from a trap or a fall. They count as those of `by`, or else of the
    /// body itself. An effect for an ability's user, such as `Die`, applies to the body too.
    ///
    /// # Errors
    /// If the id is stale, or an effect is a dash, holds a wrong value or names an unknown status.
    pub fn inflict(&mut self, ai: &Ai, id: Id, effects: &[AbilityEffect], by: Option<Id>) -> Result<(), Error> {
        ai.body(id)?;
        ai.bestiary.0.check_effects(effects)?;
        self.inflicted.push((id, by.unwrap_or(id), effects.to_vec()));
        Ok(())
    }

    /// Makes a weapon or an ability take effect on a body on the next tick, after a hit test of the game's own. This starts no
    /// cooldown: [`Ai::report_use`] does that.
    ///
    /// # Errors
    /// If an id is stale, or the user's species has no such ability.
    pub fn report_hit(&mut self, ai: &Ai, by: Id, ability: &str, target: Id) -> Result<(), Error> {
        self.take_in_new_species(ai);
        let user: &BodyState = ai.body(by)?;
        let struck: &BodyState = ai.body(target)?;
        let activation = Activation::new(&ai.world, user, ai.find_ability(by, ability)?);
        self.impacts.push(Impact::new(activation, Some(target), struck.location(), user.at.xy));
        Ok(())
    }

    /// Breaks off a body's windup, dash or knock-back, as when the game teleports it. A stale id is ignored.
    pub fn interrupt(&mut self, ai: &mut Ai, id: Id) {
        self.windups.retain(|windup| windup.by != id);
        self.forced_moves.remove(&id);
        let now: u32 = ai.world.clock_of_last_tick().now;
        if let Some(body) = ai.world.get_mut(id) {
            body.is_carried = false;
            body.still_until = body.still_until.min(now);
        }
    }

    /// Numbers the species of all that is under way as the `Ai` does now, and drops what has lost its species.
    pub(crate) fn take_in_new_species(&mut self, ai: &Ai) {
        let names = || ai.world.species.iter().map(|species| &species.name);
        if self.species.iter().eq(names()) {
            return;
        }
        let old: Vec<Name> = std::mem::replace(&mut self.species, names().cloned().collect());
        let renumber = |activation: &mut Activation| {
            let Some(source) = &mut activation.source else { return true };
            let number = old.get(usize::from(source.species)).and_then(|name| ai.world.find_species(name).ok());
            number.map(|number| source.species = number).is_some()
        };
        self.bolts.retain_mut(|bolt| renumber(&mut bolt.activation));
        self.areas.retain_mut(|area| renumber(&mut area.activation));
        self.impacts.retain_mut(|impact| renumber(&mut impact.activation));
        for (_, forced_move) in &mut self.forced_moves {
            forced_move.then.take_if(|then| !renumber(&mut then.activation));
        }
    }
}
