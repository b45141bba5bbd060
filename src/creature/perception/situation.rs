//! One creature's view of this tick, which is all that a goal may go by.

use super::contact::Contact;
use super::memory::{MAX_CONTACTS, Memory, Pack, Perception};
use crate::base::plane::{at_least, between};
use crate::base::{Id, Location};
use crate::bestiary::Species;
use crate::creature::assignment::{Assignment, Subject};
use crate::creature::goal_key::{Conduct, GoalKey};
use crate::creature::temperament::Quirks;
use crate::creature::world::{BodyState, CompiledAbility, CompiledSpecies, WorldState};
use crate::script::Stance;
use crate::terrain::{Agent, Passage, Terrain};
use arrayvec::ArrayVec;
use glam::Vec2;

/// What the later phases of the last tick left, as far as this one's goals may go by it.
#[derive(Clone, Copy)]
pub(crate) struct Stock {
    pub quirks: Quirks,
    pub top: GoalKey,
    pub facing: Vec2,
    pub destination: Option<Location>,
}

/// What one creature knows on this tick, about itself and its surroundings. Goals are scored from it.
pub struct Situation<'a> {
    pub(crate) world: &'a WorldState,
    pub(crate) terrain: &'a dyn Terrain,
    pub(crate) body: &'a BodyState,
    pub(crate) species: &'a CompiledSpecies,
    pub(crate) assignment: &'a Assignment,
    pub(crate) at: Location,
    pub(crate) facing: Vec2,
    pub(crate) stance: Stance,
    pub(crate) speed: f32,
    pub(crate) wander: f32,
    pub(crate) boldness: f32,
    /// Where the top goal last asked to go.
    pub(crate) destination: Option<Location>,
    /// This is one of the ticks on which it looks around, and on which costly plans are made again.
    pub(crate) is_looking: bool,
    /// Enemies, and then friends and items. The subject of its task may come last.
    pub(crate) contacts: ArrayVec<Contact<'a>, MAX_CONTACTS>,
    pub(super) enemy_count: usize,
    /// The damage a second of the enemies that are after it.
    pub(crate) pressure: f32,
    /// The greatest threat among its enemies.
    pub(crate) worst_threat: f32,
    /// The least effort among the enemies within a step that are not yet doomed.
    pub(crate) least_effort: f32,
    /// As [`Perception::flank`].
    pub(crate) flank: f32,
    /// Which enemy may be aiming at it by hand.
    pub(super) marksman: Option<u8>,
    /// From 0 to 1: how much worse off than the friends beside it the next volley would leave it.
    pub(crate) frailty: f32,
    pub(crate) pack: Option<Pack>,
    /// The point nearest to it that its leash is tied to, and the leash's length.
    pub(crate) leash: Option<(Location, f32)>,
    /// The top goal of the last tick.
    pub(crate) top: GoalKey,
    /// A bit for each ability that it would use by itself, now or soon.
    pub(crate) usable: u8,
    /// The terrain is known to be open this far around.
    pub(super) open: f32,
}

impl<'a> Situation<'a> {
    /// With no contacts yet.
    #[inline(always)]
    pub(crate) fn new(
        body: &'a BodyState,
        assignment: &'a Assignment,
        known: &Perception,
        Stock { quirks, top, facing, destination }: Stock,
        world: &'a WorldState,
        terrain: &'a dyn Terrain,
    ) -> Self {
        /// Covers a leg and a body.
        const AROUND: f32 = 3.5;
        let extent = at_least(known.farthest + 1.0, AROUND);
        let species = world.species(body);
        let area = Passage::new(body.at, body.at, extent).by(species.agent);
        let open = if terrain.is_open(area) { extent } else { 0.0 };
        let Species { wander, boldness, variation, .. } = species.def;
        Self {
            world,
            terrain,
            body,
            species,
            assignment,
            at: body.at,
            facing,
            stance: assignment.stance(),
            speed: quirks.top_speed(&species.def, body) * assignment.overrides.speed.unwrap_or(1.0),
            wander: between(wander + quirks.wander * variation.wander, 0.0, 1.0),
            boldness: between(boldness + quirks.boldness * variation.boldness, 0.0, 1.0),
            destination,
            is_looking: false,
            contacts: ArrayVec::new(),
            enemy_count: 0,
            pressure: 0.0,
            worst_threat: 0.0,
            least_effort: f32::MAX,
            flank: 0.0,
            marksman: None,
            frailty: 0.0,
            leash: None,
            top,
            pack: None,
            usable: 0,
            open,
        }
    }

    /// The creature's id.
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Where the creature's feet are.
    pub fn location(&self) -> Location {
        self.at
    }

    /// The direction in which the creature looks, as a unit vector.
    pub fn facing(&self) -> [f32; 2] {
        self.facing.into()
    }

    /// Seconds since the game began.
    pub fn time(&self) -> f64 {
        f64::from(self.world.clock.now) / f64::from(self.world.clock.rate)
    }

    /// Seconds until the creature's weapon is ready, or 0 if it is ready now.
    #[inline]
    pub fn cooldown(&self) -> f32 {
        self.world.clock.until(self.body.ready_at)
    }

    /// The nearest point that the creature's leash is tied to, and the leash's length. A leash limits how far it may
    /// chase.
    pub fn leash(&self) -> Option<(Location, f32)> {
        self.leash
    }

    /// The creature's health as a share of its full health.
    pub fn health_share(&self) -> f32 {
        self.body.health / self.species.def.health
    }

    /// The creature's species.
    pub fn species(&self) -> &Species {
        &self.species.def
    }

    /// The creature's stance, which says how readily it fights.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// The few enemies that the creature sees, remembers or has been told of.
    #[inline]
    pub fn enemies(&self) -> &[Contact<'a>] {
        &self.contacts[..self.enemy_count]
    }

    /// The terrain that the game passed to this tick.
    pub fn terrain(&self) -> &dyn Terrain {
        self.terrain
    }

    /// The creature's size and the links that it can take, for queries to the [`terrain`](Self::terrain).
    pub fn agent(&self) -> Agent {
        self.species.agent
    }

    /// How the kind of the last tick's top goal conducts itself.
    #[inline]
    pub(crate) fn top_conduct(&self) -> Conduct {
        self.conduct_of(self.top)
    }

    #[inline]
    pub(crate) fn conduct_of(&self, goal: GoalKey) -> Conduct {
        goal.kind.map(|kind| self.species.goals[kind.row()].conduct).unwrap_or_default()
    }

    /// The shooter in reach who aims by hand, and whom the creature minds most.
    #[inline]
    pub(crate) fn marksman(&self) -> Option<&Contact<'a>> {
        self.contacts.get(usize::from(self.marksman?))
    }

    /// The friend whom it escorts.
    #[inline]
    pub(crate) fn ward(&self) -> Option<&'a BodyState> {
        let task = self.assignment.task.as_ref().filter(|task| task.is_march)?;
        let Subject::Thing(id) = task.subject else { return None };
        self.world.get(id).filter(|ward| ward.is_body() && !self.is_enemy(ward))
    }

    /// The contacts that its task is about.
    #[inline]
    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Contact<'a>> {
        let sought = self.assignment.task.as_ref().is_some_and(|task| !task.is_about_a_place());
        self.contacts.iter().take_while(move |_| sought).filter(|contact| self.is_subject(contact.body))
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.species.def.radius
    }

    #[inline]
    pub(crate) fn is_enemy(&self, other: &BodyState) -> bool {
        self.world.is_enemy(self.body, other)
    }

    /// Whether its task is about this one.
    #[inline]
    pub(crate) fn is_subject(&self, other: &BodyState) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| match task.subject {
            Subject::Place => false,
            Subject::Thing(id) => id == other.id,
            Subject::Squad(squad) => squad == other.squad,
        })
    }

    /// Whether it has to stand still to use an ability.
    #[inline]
    pub(crate) fn has_windup(&self, ability: &CompiledAbility) -> bool {
        self.world.clock.ticks(ability.def.windup) > 0
    }

    /// Whether its task is an explicit order that ends, and so leaves no time to stop.
    #[inline]
    pub(crate) fn is_hurried(&self) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| task.is_commanded() && !task.lasting)
    }

    /// Whether it may leave its place of its own accord.
    #[inline]
    pub(crate) fn may_roam(&self) -> bool {
        self.speed > 0.0 && !matches!(self.stance, Stance::HoldGround | Stance::Passive)
    }

    /// Whether its leash lets it get within `reach` of a point.
    #[inline]
    pub(crate) fn leash_allows(&self, point: Location, reach: f32) -> bool {
        let Some((nearest, radius)) = self.leash else { return true };
        let is_near = |anchor: Location| anchor.distance_squared(point) <= (radius + reach) * (radius + reach).abs();
        is_near(nearest) || is_near(self.assignment.anchor(point))
    }

    /// Whether it is on its way to a place, and its post with it.
    #[inline]
    pub(crate) fn is_marching(&self) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| task.is_march && task.is_about_a_place())
    }

    /// Whether stance, leash and ground let it get within range of an enemy, with this many cells to spare.
    #[inline(always)]
    pub(crate) fn can_chase(&self, enemy: &Contact, spare: f32) -> bool {
        let now = self.world.clock.now;
        let is_at_hand =
            if enemy.memory.shunned_until == Memory::OUT_OF_REACH { enemy.within_a_step } else { enemy.in_range };
        let is_worth_it = is_at_hand || !enemy.memory.is_shunned(now);
        self.may_roam() && is_worth_it && self.leash_allows(enemy.memory.at, enemy.range - spare)
    }
}
