//! The whole of an `Ai`.

use super::bestiary::Bestiary;
use super::body::{Body, Reason};
use super::ground::Link;
use super::orders::{Failure, Orders};
use super::resume::{Resume, Timers};
use super::scenario::Relation;
use super::script::{Id, MAX_TICKS, Name, Place, Point, Team, placed};
use crate::ai::{self, Ai, Settings};
use crate::base::{self, Error};
use crate::creature;
use crate::creature::snapshot::{self, Presence, Role};
use crate::save::convert::{Flaw, Limited, Restore, Store, each, ensure, field, records};
use crate::save::table::Table;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Minds {
    pub bestiary: Bestiary,
    pub game: Game,
    /// In the order in which they think.
    pub bodies: Vec<Body>,
}

/// All that is not about one body.
#[derive(Serialize, Deserialize)]
pub struct Game {
    pub seed: u64,
    pub tick_rate: u32,
    pub route_budget: u32,
    pub ticks: u32,
    /// The goal kinds that the game registered, and must register again.
    pub registered: Vec<Name>,
    pub relations: Vec<(Team, Team, Relation)>,
    pub items: Vec<Item>,
    /// The ids to give out next, the last one first.
    pub vacant: Vec<Id>,
    /// Where actors point their weapons.
    pub aims: Table<Id, Point>,
    /// The links that creatures are on.
    pub traversals: Table<Id, Traversal>,
    /// Effects that have been begun on bodies, each until a tick.
    pub pledges: Table<Id, (Pledge, u32)>,
    pub visibilities: Table<Id, f32>,
    pub hazards: Vec<Hazard>,
    pub noises: Vec<Noise>,
    pub events: Vec<Event>,
    pub orders: Orders,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: Id,
    pub name: Name,
    pub kind: ItemKind,
    pub at: Place,
    pub claims: Vec<(Team, Id)>,
}

records! {
    enum ItemKind for creature::ItemKind { Heal, Boost, Carry }

    struct Hazard for creature::Hazard {
        position: Place,
        velocity: Point,
        radius: f32 => 0.0..=100.0,
        age: f32 => 0.0..=f32::MAX,
        left: f32 => 0.0..=f32::MAX,
        team: Option<Team>,
        lasting: bool,
        climb: f32,
    }

    struct Traversal for snapshot::Traversal { link: Link, until: u32 }

    struct Pledge for snapshot::Pledge { damage: f32, healing: f32, stuns: bool, slows: bool, is_custom: bool }

    struct Noise for snapshot::Noise { at: Place, loudness: f32 => 0.0..=1000.0, until: u32 }

    enum Event for ai::Event {
        GoalChanged { id: Id, from: Name, to: Name, target: Option<Id>, reason: Reason },
        Stuck { id: Id },
        OrderDone { order: u64 },
        OrderFailed { order: u64, reason: Failure },
        OrderCancelled { order: u64 },
        Signal { name: Name, from: Option<Id> },
        Spotted { id: Id, enemy: Id },
        LostSight { id: Id, enemy: Id },
        BeganDodge { id: Id },
        BeganRetreat { id: Id, from: Option<Id> },
        BeganWindup { id: Id, ability: Option<Name>, target: Option<Id> },
        Said { id: Option<Id>, text: Name },
        ActionAsked { id: Id, name: Name, at: Option<Place> },
        ActionCancelled { id: Id, name: Name },
        SpawnAsked { squad: Name, count: u32, at: Option<Place> },
    }
}

impl Minds {
    pub fn of(ai: &Ai) -> Self {
        let mut bodies = Vec::new();
        ai.minds.for_each(|mind| bodies.push(Body::of(ai, mind)));
        Self { bestiary: ai.bestiary.store(), game: Game::of(ai), bodies }
    }

    /// Only the goal kinds are taken from `settings`. Without `resume`, creatures plan anew.
    pub fn restore(&self, resume: Option<&Resume>, settings: &Settings) -> Result<Ai, Error> {
        let mut own = Settings::default().tick_rate(self.game.tick_rate).route_budget(self.game.route_budget);
        for name in &self.game.registered {
            let missing = || Error::Invalid(format!("it needs the goal kind `{name}`, which is not registered"));
            own.kinds.insert(name.clone(), settings.kinds.get(name).ok_or_else(missing)?.clone());
        }
        Ok(self.restore_with(resume, &own)?)
    }

    fn restore_with(&self, resume: Option<&Resume>, settings: &Settings) -> Result<Ai, Flaw> {
        let mut ai = Ai::with_settings(field!(self.bestiary), self.game.seed, settings)?;
        let mut slots = Slots(vec![false; self.bodies.len() + self.game.items.len() + self.game.vacant.len()]);
        ai.snapshot.rows.resize(slots.0.len(), Presence::new(base::Id::NOBODY, Role::Gone, base::Location::default()));
        ensure(
            resume.is_none_or(|resume| resume.minds.len() == self.bodies.len()),
            "resume",
            "it is about other bodies",
        )?;

        each("bodies", self.bodies.iter().enumerate(), |(nth, body)| {
            let (mut presence, mut mind) = body.restore(&mut ai)?;
            if let Some(resume) = resume {
                resume.minds[nth].restore_into(&mut presence, &mut mind).map_err(|flaw| flaw.within("resume"))?;
            }
            let slot = slots.take(presence.id)?;
            ai.snapshot.count_in(presence.team);
            ai.snapshot.rows[slot] = presence;
            if let Some(task) = mind.assignment.task.filter(|task| task.reserves) {
                ai.orders.reservations.reserve(mind.intent.id, task.point);
            }
            ai.minds.insert(mind);
            Ok(())
        })?;
        self.game.restore_into(&mut ai, &mut slots, resume.map_or(&Timers::default(), |resume| &resume.timers))?;
        ai.snapshot.survey(false);
        ai.check_conditions();
        Ok(ai)
    }
}

/// Which rows are taken. Bodies, items and vacant ids have one each.
struct Slots(Vec<bool>);

impl Slots {
    fn take(&mut self, id: base::Id) -> Result<usize, Flaw> {
        let was_free = self.0.get_mut(id.slot()).is_some_and(|taken| !std::mem::replace(taken, true));
        ensure(was_free, "id", "its row is taken, or beyond the last").map(|()| id.slot())
    }
}

impl Game {
    pub fn of(ai: &Ai) -> Self {
        let snapshot = &ai.snapshot;
        let item = |(id, item): (&base::Id, &snapshot::Item)| Item {
            id: id.store(),
            name: item.name.clone(),
            kind: item.kind.store(),
            at: snapshot.rows[id.slot()].at.store(),
            claims: item.claims.store(),
        };
        Self {
            seed: ai.seed,
            tick_rate: ai.tick_rate(),
            route_budget: ai.path_queue.budget,
            ticks: ai.ticks(),
            registered: ai.own_kinds.keys().cloned().collect(),
            relations: snapshot.relations.iter().map(|(&(a, b), relation)| (a, b, *relation).store()).collect(),
            items: snapshot.items.iter().map(item).collect(),
            vacant: ai.vacant.store(),
            aims: snapshot.aims.store(),
            traversals: snapshot.traversals.store(),
            pledges: snapshot.pledges.store(),
            visibilities: snapshot.visibilities.store(),
            hazards: snapshot.hazards.store(),
            noises: snapshot.noises.store(),
            events: ai.events.store(),
            orders: Orders::of(ai),
        }
    }

    fn restore_into(&self, ai: &mut Ai, slots: &mut Slots, timers: &Timers) -> Result<(), Flaw> {
        self.ticks.limit("ticks", 0..=MAX_TICKS)?;
        (ai.snapshot.clock.now, ai.path_queue.next) = (self.ticks, timers.next_route);
        (ai.snapshot.hazards, ai.snapshot.noises) = (field!(self.hazards), field!(self.noises));
        ai.snapshot.aims = field!(self.aims);
        (ai.snapshot.pledges, ai.snapshot.visibilities) = (field!(self.pledges), field!(self.visibilities));
        self.visibilities.values().try_for_each(|visibility| visibility.limit("visibilities", 0.0..=1.0))?;
        ai.snapshot.traversals = field!(self.traversals);
        for id in ai.snapshot.traversals.keys() {
            ensure(ai.snapshot.is_steered(*id), "traversals", "there is no such creature")?;
            ai.snapshot.rows[id.slot()].on_link = true;
        }
        (ai.events, ai.vacant) = (field!(self.events), field!(self.vacant));
        each("vacant", &ai.vacant, |id| slots.take(*id).map(drop))?;
        for pair in &self.relations {
            let (a, b, relation) = pair.restore()?;
            ai.set_relation(a, b, relation);
        }
        each("items", &self.items, |item| {
            let (id, name) = (field!(item.id), item.name.clone());
            ai.snapshot.rows[slots.take(id)?] = Presence::new(id, Role::Item, placed(item.at)?);
            ai.snapshot.items.insert(id, snapshot::Item { name, kind: field!(item.kind), claims: field!(item.claims) });
            Ok(())
        })?;
        self.orders.restore_into(ai, &timers.asleep).map_err(|flaw| flaw.within("orders"))
    }
}
