//! [`Ai`]: owns the minds and the order of a tick. The one thing that a game talks to.

mod commands;
mod event;
mod inspect;
mod population;
mod reports;
mod routing;
mod save;
mod settings;
mod tick;

pub use event::Event;
pub use inspect::TeamView;
pub use settings::Settings;

use crate::base::{Error, Id, Name};
use crate::bestiary::{BUILT_IN_KINDS, Bestiary};
use crate::creature::Minds;
use crate::creature::breed::{Breed, Clock};
use crate::creature::goals::{Kinds, OwnKinds};
use crate::creature::scene::{Presence, Scene};
use crate::squad::Orders;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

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
pub struct Ai(pub(crate) State);

/// Kept apart so that serde is no part of the public API: a state read without its derived parts would not run.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    seed: u64,
    bestiary: Bestiary,
    scene: Scene,
    minds: Minds,
    orders: Orders,
    /// The ids to give out next, in the rows of things that were removed.
    vacant: Vec<Id>,
    router: routing::Router,
    events: Vec<Event>,
    /// The names in `own_kinds`, which must be there again after a restore.
    registered: BTreeSet<Name>,
    #[serde(skip)]
    own_kinds: OwnKinds,
    #[serde(skip)]
    kinds: Kinds,
    #[serde(skip)]
    scratch: tick::Scratch,
}

impl Ai {
    /// No creatures yet, at 30 ticks a second.
    pub fn new(bestiary: Bestiary, seed: u64) -> Self {
        Self(State::new(bestiary, seed, &Settings::default()))
    }

    /// With another tick rate, or goal kinds of the game's own.
    ///
    /// # Errors
    /// If a setting is out of range, or a goal kind takes a built-in one's name.
    pub fn with_settings(mut bestiary: Bestiary, seed: u64, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        settings.kinds.keys().try_for_each(|name| bestiary.declare_goal_kind(name))?;
        Ok(Self(State::new(bestiary, seed, settings)))
    }

    /// Swaps the species and behaviours, as a hot reload does. Creatures keep their places and what they know, and
    /// scripts go on from the step that they are at, wherever that still exists.
    ///
    /// # Errors
    /// If the species of a living creature or actor is missing.
    pub fn set_bestiary(&mut self, mut bestiary: Bestiary) -> Result<(), Error> {
        let state = &mut self.0;
        state.registered.iter().try_for_each(|name| bestiary.declare_goal_kind(name))?;
        let names: Vec<&Name> = bestiary.0.species.keys().collect();
        let renumbered: Vec<_> =
            state.scene.breeds.iter().map(|breed| names.binary_search(&&breed.name).ok()).collect();
        let is_orphan = |row: &&Presence| row.is_body() && renumbered[usize::from(row.breed)].is_none();
        if let Some(orphan) = state.scene.rows.iter().find(is_orphan) {
            return Err(Error::Invalid(format!("species `{}` is still in use", state.scene.breed(orphan).name)));
        }
        for row in state.scene.rows.iter_mut().filter(|row| row.is_body()) {
            row.breed = renumbered[usize::from(row.breed)].unwrap_or_default() as u16;
        }
        if bestiary.0.goal_kinds != state.bestiary.0.goal_kinds {
            state.minds.with_all(|minds, intents| {
                for (mind, intent) in minds.iter_mut().zip(intents) {
                    mind.forget_kinds_from(BUILT_IN_KINDS.len() as u8, intent);
                }
            });
        }
        if crate::base::digest(&bestiary.0.behaviours) != crate::base::digest(&state.bestiary.0.behaviours)
            || bestiary.0.goal_kinds != state.bestiary.0.goal_kinds
        {
            state.orders.redeal(|_| true);
        }
        state.bestiary = bestiary;
        state.derive();
        Ok(())
    }

    /// The species and behaviours in use.
    pub fn bestiary(&self) -> &Bestiary {
        &self.0.bestiary
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.scene.clock.rate as u32
    }

    /// How many ticks have been run.
    pub fn ticks(&self) -> u32 {
        self.0.scene.clock.now
    }
}

impl State {
    fn new(bestiary: Bestiary, seed: u64, settings: &Settings) -> Self {
        let (minds, orders, vacant, events, kinds, scratch) = Default::default();
        let scene = Scene::new(Clock { now: 0, rate: settings.tick_rate as f32 });
        let (own_kinds, registered) = (settings.kinds.clone(), settings.kinds.keys().cloned().collect());
        let router = routing::Router::new(settings.route_budget);
        let mut state = Self {
            seed,
            bestiary,
            scene,
            minds,
            orders,
            vacant,
            router,
            events,
            registered,
            own_kinds,
            kinds,
            scratch,
        };
        state.derive();
        state
    }

    /// Works out everything that follows from the bestiary.
    fn derive(&mut self) {
        let definitions = &self.bestiary.0;
        let breeds =
            definitions.species.iter().map(|(name, species)| Breed::new(name, species, definitions, self.scene.clock));
        self.scene.breeds = breeds.collect();
        self.kinds = Kinds::new(definitions, &self.own_kinds);
    }

    /// A creature or actor.
    #[inline]
    fn body(&self, id: Id) -> Result<&Presence, Error> {
        self.scene.get(id).filter(|row| row.is_body()).ok_or(Error::StaleId(id))
    }

    #[inline]
    fn body_mut(&mut self, id: Id) -> Result<&mut Presence, Error> {
        self.scene.get_mut(id).filter(|row| row.is_body()).ok_or(Error::StaleId(id))
    }
}

impl std::fmt::Debug for Ai {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bodies: u32 = self.0.scene.head_counts.iter().sum();
        out.debug_struct("Ai").field("ticks", &self.ticks()).field("bodies", &bodies).finish_non_exhaustive()
    }
}
