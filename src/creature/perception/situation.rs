//! `Situation`: one creature's view of this tick, which is all that a goal may go by.

use super::clearance::Clearance;
use super::contact::Contact;
use super::memory::{MAX_CONTACTS, MAX_ENEMIES, Perception};
use super::tick_context::TickContext;
use crate::base::{Id, Location, Team};
use crate::bestiary::Species;
use crate::creature::assignment::{Assignment, Subject};
use crate::creature::goal_key::{Conduct, GoalKey};
use crate::creature::temperament::Quirks;
use crate::creature::world::{BodyState, CompiledSpecies, Relation, WorldState};
use crate::script::Stance;
use crate::terrain::{Agent, Navigator, Terrain};
use arrayvec::ArrayVec;
use glam::Vec2;

/// What the creature decided and did on the last tick, for this tick's goals to read.
#[derive(Clone, Copy)]
pub(crate) struct LastTick {
    pub top: GoalKey,
    pub facing: Vec2,
    pub destination: Option<Location>,
    /// Whether the route to `destination` has turned out to end short of it.
    pub is_cut_off: bool,
}

/// What one creature knows on this tick, about itself and its surroundings. Goals are scored from it.
pub struct Situation<'a> {
    pub(crate) context: &'a TickContext<'a>,
    pub(crate) world: &'a WorldState,
    pub(crate) body: &'a BodyState,
    pub(crate) species: &'a CompiledSpecies,
    pub(crate) assignment: &'a Assignment,
    now: u32,
    pub(crate) at: Location,
    /// Whether any body can be above or below the creature. In a flat game without flyers none can.
    pub(crate) minds_heights: bool,
    pub(crate) stance: Stance,
    /// The creature's top speed just now.
    pub(crate) speed: f32,
    pub(crate) wander: f32,
    pub(crate) quirks: Quirks,
    /// The top goal, the facing and the destination of the last tick.
    pub(crate) top: GoalKey,
    pub(crate) facing: Vec2,
    pub(crate) destination: Option<Location>,
    pub(super) is_cut_off: bool,
    pub(crate) clearance: Clearance,
    /// Whether the creature looks around on this tick.
    pub(crate) is_looking: bool,
    /// Whether that look also searches for new enemies, friends and items.
    pub(crate) is_searching: bool,
    /// Whether the creature appraises its contacts and goals anew on this tick, as it does on every look.
    pub(crate) is_appraising: bool,
    pub(crate) known: &'a Perception,
    /// A view of each contact in `known`: the enemies, and then the friends and items.
    pub(crate) contacts: ArrayVec<Contact<'a>, MAX_CONTACTS>,
}

/// What a situation knows while the creature's real perception is being brought up to date.
static NOTHING: Perception = Perception::new(0);

impl<'a> Situation<'a> {
    /// Makes a situation that has no contacts until it is given them by [`attach`](Self::attach).
    /// It is always inlined, so that a tick builds its situation in place.
    #[inline(always)]
    pub(crate) fn new(
        context: &'a TickContext<'a>,
        body: &'a BodyState,
        assignment: &'a Assignment,
        quirks: Quirks,
        last_tick: LastTick,
        clearance: &Clearance,
    ) -> Self {
        let species: &CompiledSpecies = context.world.species(body);
        let footing: f32 = Navigator { terrain: context.terrain, agent: &species.agent }.speed_factor(body.at);
        Self {
            context,
            world: context.world,
            body,
            species,
            assignment,
            now: context.world.clock.now,
            at: body.at,
            minds_heights: context.has_flyers || body.at.height().is_some(),
            stance: assignment.stance(),
            speed: quirks.top_speed(&species.def, body) * assignment.overrides.speed.unwrap_or(1.0) * footing,
            wander: quirks.wander(&species.def),
            quirks,
            top: last_tick.top,
            facing: last_tick.facing,
            destination: last_tick.destination,
            is_cut_off: last_tick.is_cut_off,
            clearance: if clearance.holds(body.at, context.terrain_revision) { *clearance } else { Clearance::NONE },
            is_looking: false,
            is_searching: false,
            is_appraising: false,
            known: &NOTHING,
            contacts: ArrayVec::new(),
        }
    }

    /// Gives the situation the creature's knowledge, once that is up to date.
    #[inline]
    pub(crate) fn attach(&mut self, known: &'a Perception) {
        self.known = known;
        let world: &WorldState = self.world;
        // With the length and the count known, the compiler leaves out the tests for room.
        self.contacts.clear();
        for enemy in known.enemies.iter().take(MAX_ENEMIES) {
            self.contacts.push(Contact::new(enemy, world));
        }
        for other in &known.others {
            self.contacts.push(Contact::new(other, world));
        }
    }

    /// The creature's id.
    #[inline]
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// The creature's species.
    #[inline]
    pub fn species(&self) -> &'a Species {
        &self.species.def
    }

    /// The creature's team.
    pub fn team(&self) -> Team {
        self.body.team
    }

    /// How the creature's team and another treat each other.
    pub fn relation_to(&self, team: Team) -> Relation {
        self.world.relation(self.body.team, team)
    }

    /// Where the creature's feet are, or the ground under it if it flies.
    #[inline]
    pub fn location(&self) -> Location {
        self.at
    }

    /// How high the creature flies above its [`location`](Self::location).
    pub fn altitude(&self) -> f32 {
        self.body.lift
    }

    /// The direction in which the creature looks, as a unit vector.
    #[inline]
    pub fn facing(&self) -> [f32; 2] {
        self.facing.into()
    }

    /// The creature's top speed just now, with boosts, slows, its ground and its script's limit. It is 0 while it is rooted.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether the creature has a boost.
    pub fn is_boosted(&self) -> bool {
        self.world.is_boosted(self.body)
    }

    /// Whether the creature has the status of this name.
    pub fn has_status(&self, name: &str) -> bool {
        self.world.status_of(self.body, name).is_some()
    }

    /// The creature's health as a share of its full health.
    #[inline]
    pub fn health_share(&self) -> f32 {
        self.body.health / self.species.def.health
    }

    /// Seconds until the creature's weapon is ready, or 0 if it is ready now.
    #[inline]
    pub fn cooldown(&self) -> f32 {
        self.world.clock.until(self.body.ready_at)
    }

    /// Seconds since the game began.
    pub fn time(&self) -> f64 {
        f64::from(self.now()) / f64::from(self.world.clock.rate)
    }

    /// The value of a declared fact: the creature's own, or the one that all share. `None` if there is no such fact.
    pub fn fact(&self, name: &str) -> Option<f32> {
        (self.context.fact)(name, self.id())
    }

    /// The creature's stance, which says how readily it fights.
    #[inline]
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether the creature can move, and its stance lets it leave its place of its own accord.
    #[inline]
    pub fn may_roam(&self) -> bool {
        self.speed > 0.0 && !matches!(self.stance, Stance::HoldGround | Stance::Passive)
    }

    /// The place that the creature returns to, or `None` while it has a task that takes it elsewhere.
    pub fn post(&self) -> Option<Location> {
        self.assignment.task.is_none().then_some(self.assignment.post)
    }

    /// Whether the creature is on its way to a place, with a priority that leaves room for reactions.
    #[inline]
    pub fn is_marching(&self) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| task.is_march && task.is_about_a_place())
    }

    /// Whether the last tick's top goal was one that [flees](Conduct::flees).
    #[inline]
    pub fn is_fleeing(&self) -> bool {
        self.top_conduct().flees
    }

    /// Where the last tick's top goal asked the creature to go. A goal can keep to a plan by returning this again.
    pub fn destination(&self) -> Option<Location> {
        self.destination
    }

    /// Whether this is one of the five ticks a second on which the creature looks around. Make costly plans only then.
    #[inline]
    pub fn is_looking(&self) -> bool {
        self.is_looking
    }

    /// The few enemies that the creature sees, remembers or has been told of.
    #[inline]
    pub fn enemies(&self) -> &[Contact<'a>] {
        &self.contacts[..self.known.enemies.len()]
    }

    /// The factor on how much the creature wants to attack a contact, from its species' `prefers`.
    #[inline]
    pub fn preference_for(&self, contact: &Contact) -> f32 {
        if self.species.def.prefers.is_empty() {
            return 1.0;
        }
        if contact.body().is_body() { self.species.prefers.on(self.world.tags(contact.body())) } else { 1.0 }
    }

    /// The terrain that the game passed to this tick.
    #[inline]
    pub fn terrain(&self) -> &'a dyn Terrain {
        self.context.terrain
    }

    /// The creature's size and the links that it can take, for queries to the [`terrain`](Self::terrain).
    pub fn agent(&self) -> Agent {
        self.species.agent
    }

    /// The number of this tick.
    #[inline]
    pub(crate) fn now(&self) -> u32 {
        self.now
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.species.def.radius
    }

    /// The conduct of the kind of the last tick's top goal.
    #[inline]
    pub(crate) fn top_conduct(&self) -> Conduct {
        self.conduct_of(self.top)
    }

    #[inline]
    pub(crate) fn conduct_of(&self, goal: GoalKey) -> Conduct {
        goal.kind.map(|kind| self.species.goals[kind.row()].conduct).unwrap_or_default()
    }

    /// The friend whom the creature escorts.
    #[inline]
    pub(crate) fn ward(&self) -> Option<&'a BodyState> {
        let task = self.assignment.task.as_ref().filter(|task| task.is_march)?;
        let Subject::Thing(id) = task.subject else { return None };
        self.world.get(id).filter(|ward| ward.is_body() && !self.is_enemy(ward))
    }

    #[inline]
    pub(crate) fn is_enemy(&self, other: &BodyState) -> bool {
        self.world.is_enemy(self.body, other)
    }

    /// Whether the creature is breaking this body, which is a building in its way.
    #[inline]
    pub(crate) fn is_breaching(&self, other: Id) -> bool {
        self.assignment.breach.is_some_and(|breach| breach.building == other)
    }

    /// Whether the creature's task is about this body or item.
    #[inline]
    pub(crate) fn is_subject(&self, other: &BodyState) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| match task.subject {
            Subject::Place => false,
            Subject::Thing(id) => id == other.id,
            Subject::Squad(squad) => squad == other.squad,
        })
    }

    /// Whether the creature's task is an explicit order that ends, and so leaves it no time to stop.
    #[inline]
    pub(crate) fn is_hurried(&self) -> bool {
        self.assignment.task.as_ref().is_some_and(|task| task.is_commanded() && !task.lasting)
    }
}
