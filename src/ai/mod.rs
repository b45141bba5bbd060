//! [`Ai`]: owns the minds and the order of a tick. The one thing that a game talks to.

mod abilities;
mod commands;
mod directing;
mod event;
mod fairness;
mod flyers;
mod ground;
mod inspect;
mod intent;
mod knowledge;
mod nearby;
mod population;
mod reports;
mod settings;
mod statuses;
mod tick;

pub use abilities::{AbilityState, AbilityUse};
pub use directing::PendingAction;
pub use event::Event;
pub use inspect::BodyInfo;
pub use intent::Intent;
pub use knowledge::{Sighting, TeamKnowledge};
pub use settings::Settings;
pub use statuses::StatusState;

use crate::base::{Error, Id, Name, TickClock};
use crate::bestiary::Bestiary;
use crate::creature::Minds;
use crate::creature::combat::EffectsThisTick;
use crate::creature::decision::{Bid, GoalKinds, OwnGoalKinds};
use crate::creature::locomotion::PathQueue;
use crate::creature::world::{BodyState, CompiledSpecies, StatusTable, TurnRequest, WorldState};
use crate::script::ChangedBehaviours;
use crate::squad::OrderBook;
use crate::squad::StepReport;
use std::ops::Range;

/// The minds of all creatures in a game.
///
/// The game owns positions, health and weapons. On each tick it says what is true, calls [`tick`](Self::tick), and
/// reads what each creature wants. The same calls with the same seed give the same result, on any number of threads.
///
/// A clone is a full snapshot, cheap enough for rollback.
///
/// ```
/// use critters::{Ai, Bestiary, Body, Cell, Grid, Order, Species, Team};
///
/// let mut bestiary = Bestiary::standard();
/// bestiary.add_species("hare", Species::default())?;
/// let ground = Grid::new(20, 10, |_, _| Cell::Ground)?;
///
/// let mut ai = Ai::new(bestiary, 7);
/// let mut at = [2.0, 5.0];
/// let hare = ai.add_creature("hare", Team::new(0), at)?;
/// ai.order(&[hare], Order::move_to([18.0, 5.0]))?;
/// for _ in 0..180 {
///     ai.tick(&ground);
///     let [x, y] = ai.intent(hare)?.velocity();
///     at = [at[0] + x / 30.0, at[1] + y / 30.0];
///     ai.set_body(hare, Body::at(at))?;
/// }
/// assert!((at[0] - 18.0).abs() < 0.5);
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone)]
pub struct Ai {
    pub(crate) seed: u64,
    pub(crate) bestiary: Bestiary,
    pub(crate) world: WorldState,
    pub(crate) minds: Minds,
    pub(crate) orders: OrderBook,
    /// The ids to give out next, in the rows of things that were removed.
    pub(crate) vacant: Vec<Id>,
    pub(crate) path_queue: PathQueue,
    pub(crate) events: Vec<Event>,
    /// What became of steps and rules on the last tick.
    reports: Vec<StepReport>,
    /// The serial numbers of the signals that were raised on the last tick.
    pub(crate) signalled: Range<u64>,
    pub(crate) own_kinds: OwnGoalKinds,
    pub(crate) kinds: GoalKinds,
    requests: MindRequests,
}

/// What minds have asked for on this tick. The lists are kept only for their memory.
#[derive(Clone, Default)]
struct MindRequests {
    /// The minds that want a route, each by its index in the order of all minds.
    routes: Vec<u32>,
    /// The creatures that stand at a link and want to take it.
    links: Vec<Id>,
    bids: Vec<Bid>,
    turns: Vec<TurnRequest>,
    pending_effects: EffectsThisTick,
}

impl Ai {
    /// Creates an `Ai` with no creatures, which runs at 30 ticks a second.
    pub fn new(bestiary: Bestiary, seed: u64) -> Self {
        Self::empty(bestiary, seed, &Settings::default())
    }

    /// Creates an `Ai` with settings, such as another tick rate or goal kinds of the game's own.
    ///
    /// # Errors
    /// If a setting is out of range, or a goal kind takes a built-in one's name.
    pub fn with_settings(mut bestiary: Bestiary, seed: u64, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        settings.kinds.keys().try_for_each(|name| bestiary.declare_goal_kind(name))?;
        Ok(Self::empty(bestiary, seed, settings))
    }

    /// Swaps the species and behaviours, as a hot reload does. Creatures keep their places and what they know, and
    /// scripts go on from the step that they are at, wherever that still exists.
    ///
    /// # Errors
    /// If the species of a living creature or actor is missing.
    pub fn set_bestiary(&mut self, mut bestiary: Bestiary) -> Result<(), Error> {
        self.own_kinds.keys().try_for_each(|name| bestiary.declare_goal_kind(name))?;
        let names: Vec<&Name> = bestiary.0.species.keys().collect();
        let renumbered: Vec<_> =
            self.world.species.iter().map(|species| names.binary_search(&&species.name).ok()).collect();
        let is_orphan = |row: &&BodyState| row.is_body() && renumbered[usize::from(row.species)].is_none();
        if let Some(orphan) = self.world.rows.iter().find(is_orphan) {
            return Err(Error::Invalid(format!("species `{}` is still in use", self.world.species(orphan).name)));
        }
        let kinds_differ = bestiary.0.goal_kinds != self.bestiary.0.goal_kinds;
        if kinds_differ {
            self.orders.mark_revised(|_| true);
        } else {
            self.orders
                .revise_callers(&ChangedBehaviours::between(&self.bestiary.0.behaviours, &bestiary.0.behaviours));
        }
        let old_kinds = self.kinds.clone();
        let old_species = self.world.species.clone();
        self.bestiary = bestiary;
        self.compile();
        let bodies = self.world.rows.iter().filter(|row| row.is_body());
        for (id, old) in Vec::from_iter(bodies.map(|row| (row.id, usize::from(row.species)))) {
            self.world.change_species(id, &old_species[old], renumbered[old].unwrap_or_default() as u16);
        }
        self.take_in_new_statuses();
        self.minds.take_in_new_species();
        if kinds_differ {
            self.minds.renumber_kinds(|kind| self.kinds.find(old_kinds.name(Some(kind))));
        }
        Ok(())
    }

    /// The species and behaviours in use.
    pub fn bestiary(&self) -> &Bestiary {
        &self.bestiary
    }

    /// The number of ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.world.clock.rate as u32
    }

    /// Changes the number of ticks in a second, for an engine that learns its rate late. Places, facts and directors are kept.
    ///
    /// # Errors
    /// If the rate is not from 5 to 1,000, a tick has been run, or a body or an item has been added.
    pub fn set_tick_rate(&mut self, tick_rate: u32) -> Result<(), Error> {
        Settings::default().tick_rate(tick_rate).check()?;
        if self.ticks() > 0 || !self.world.rows.is_empty() {
            return Err(Error::Invalid(
                "the tick rate can change only before the first body and the first tick".to_owned(),
            ));
        }
        self.world.clock.rate = tick_rate as f32;
        self.compile();
        Ok(())
    }

    /// The work that is spent on routes in one tick, as [`Settings::route_budget`] has set it.
    pub fn route_budget(&self) -> u32 {
        self.path_queue.budget
    }

    /// Changes the work that is spent on routes in one tick. It is at least 1.
    pub fn set_route_budget(&mut self, budget: u32) {
        self.path_queue.budget = budget.max(1);
    }

    /// How many ticks have been run.
    pub fn ticks(&self) -> u32 {
        self.world.clock.now
    }

    fn empty(bestiary: Bestiary, seed: u64, settings: &Settings) -> Self {
        let mut ai = Self {
            seed,
            bestiary,
            world: WorldState::new(TickClock { now: 0, rate: settings.tick_rate as f32 }),
            minds: Minds::default(),
            orders: OrderBook::default(),
            vacant: Vec::new(),
            path_queue: PathQueue::new(settings.route_budget),
            events: Vec::new(),
            reports: Vec::new(),
            signalled: 0..0,
            own_kinds: settings.kinds.clone(),
            kinds: GoalKinds::default(),
            requests: MindRequests::default(),
        };
        ai.compile();
        ai
    }

    /// Builds the tables of goal kinds, statuses and species from the bestiary.
    fn compile(&mut self) {
        self.kinds = GoalKinds::new(&self.bestiary.0, &self.own_kinds);
        let conducts = Vec::from_iter(self.kinds.conducts());
        let clock = self.world.clock;
        let species = self.bestiary.0.species.iter();
        let statuses = StatusTable::new(&self.bestiary.0, clock);
        self.world.species =
            species.map(|(name, it)| CompiledSpecies::new(name, it, &conducts, &statuses, clock)).collect();
        self.world.status_table = statuses;
    }

    /// Looks up a living creature or actor.
    #[inline]
    pub(crate) fn body(&self, id: Id) -> Result<&BodyState, Error> {
        self.world.get(id).filter(|row| row.is_body()).ok_or(Error::StaleId(id))
    }

    #[inline]
    fn body_mut(&mut self, id: Id) -> Result<&mut BodyState, Error> {
        self.world.get_mut(id).filter(|row| row.is_body()).ok_or(Error::StaleId(id))
    }
}

impl std::fmt::Debug for Ai {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bodies: u32 = self.world.body_count();
        out.debug_struct("Ai").field("ticks", &self.ticks()).field("bodies", &bodies).finish_non_exhaustive()
    }
}
