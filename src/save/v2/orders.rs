//! Orders, and where their scripts stand.

use super::script::{Id, MAX_COUNT, MAX_TICKS, Name, Place, Point, Quality, Query, Random, Stance, Step};
use crate::ai::Ai;
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{self, Fault};
use crate::save::convert::{Done, Flaw, Limited, Restore, Store, each, ensure, field, records};
use crate::save::table::Table;
use crate::script::{self, MAX_NUMBER, check};
use crate::squad::{self, OrderId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub places: Table<Name, Vec<Place>>,
    /// Numbered from 1.
    pub squads: Vec<Squad>,
    /// The count at which each signal was last raised, and the count of all.
    pub signals: Table<Name, u64>,
    pub signals_raised: u64,
    pub orders_given: u64,
    /// Those that have not ended, by number.
    pub open: Table<u64, OpenOrder>,
    /// In the order in which they run.
    pub parties: Vec<Party>,
    pub queues: Table<Id, Vec<u64>>,
    pub news: Vec<News>,
    pub senders: Table<Name, Place>,
    pub facts: Blackboard,
    pub actions: Table<Id, Asked>,
    /// Parties without members.
    pub directors: Vec<Party>,
}

#[derive(Serialize, Deserialize)]
pub struct OpenOrder {
    pub script: Vec<Step>,
    pub outcome: Option<Result<Done, Failure>>,
    pub signals_before: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Party {
    pub order: u64,
    pub members: Vec<Id>,
    pub revised: bool,
    pub execution: Execution,
}

records! {
    enum Failure for base::Failure { Unreachable, Stuck, Lost, NoTarget, Unable, Died }

    struct Leash for script::Leash { around: Option<Vec<Place>>, radius: f32 => 0.0..=MAX_MAGNITUDE }

    struct Overrides for script::Overrides {
        stance: Option<Stance>,
        leash: Option<Leash>,
        speed: Option<f32> => 0.0..=1.0,
    }

    enum News for squad::News {
        Ended(order: u64, outcome: Option<Result<Done, Failure>>),
        Signal(name: Name, from: Option<Id>),
        Said(text: Name, by: Option<Id>),
        ActionAsked(id: Id, name: Name, at: Option<Place>),
        ActionCancelled(id: Id, name: Name),
        SpawnAsked(squad: Name, count: u32, at: Option<Place>),
    }

    struct Squad for squad::Squad { name: Name, members: Vec<Id>, dead: u32, killer: Option<Place> }

    struct Blackboard for squad::Blackboard { shared: Table<Name, f32>, own: Table<Id, Table<Name, f32>> }

    struct Asked for squad::Asked { name: Name, at: Option<Place>, since: u32 }

    struct Requirement for script::Requirement {
        quality: Quality,
        place: Place,
        distance: f32 => 0.0..=f32::MAX,
        front: Point,
        is_preference: bool,
    }

    struct Question for script::Question {
        from: Place,
        around: Place,
        radius: f32 => 0.0..=MAX_NUMBER,
        requirements: Vec<Requirement>,
        luck: u64,
    }

    struct Answer for script::Answer { query: Query, question: Option<Question>, spots: Vec<Place>, tick: u32 }

    struct RunningPart for script::RunningPart { members: Vec<Id>, execution: Execution, is_done: bool }

    struct March for script::March {
        to: Place,
        way: Vec<Place>,
        goes_on: bool,
        revision: u64,
        covered: f32 => 0.0..=MAX_MAGNITUDE,
        files: Option<u32>,
        marchers: Vec<Marcher>,
    }

    struct Marcher for script::Marcher { id: Id, place: Point, shift: f32 => -MAX_MAGNITUDE..=MAX_MAGNITUDE }

    struct Scope for script::Scope { overrides: Overrides, cast: Option<Vec<Id>> }

    struct RunningRule for script::RunningRule { number: u32, base: u32, posts: Vec<(Id, Place)> }

    struct Search for script::Search { centre: Place, visits: u32 => 0..=u32::MAX / 2 }

    struct Rules for script::Rules { fired: u32, running: Option<RunningRule> }

    enum StepState for script::StepState {
        Blank,
        FellShort { revision: u64 },
        Pursuing { target: Option<Id>, left: u32, search: Option<Search> },
        Wandering { centre: Place },
        Round(done: u32),
        Branch(taken: u32),
        Rules(rules: Rules),
        Parts(parts: Vec<RunningPart>),
        Waiting(ticks: u32),
        Marching(march: Box<March>),
    }

    struct Frame for script::Frame {
        index: u32,
        mark: u32,
        elapsed: u32 => 0..=MAX_TICKS,
        state: StepState,
        outer: Option<Scope>,
    }

    struct Execution for script::Execution {
        muster: u32,
        start: Place,
        began: u32,
        frames: Vec<Frame>,
        dealer: Option<u32>,
        scope: Scope,
        failed: bool,
        failure: Option<Failure>,
        signals_before: u64,
        signals_taken: Vec<(Name, u64)>,
        rng: Random,
        luck: u64,
        is_part: bool,
        last_turn: Option<Id>,
        answers: Vec<Answer>,
    }
}

impl Store<Option<Vec<Id>>> for script::Cast {
    fn store(&self) -> Option<Vec<Id>> {
        self.0.store()
    }
}

impl Restore<script::Cast> for Option<Vec<Id>> {
    fn restore(&self) -> Result<script::Cast, Flaw> {
        self.restore().map(script::Cast)
    }
}

impl Orders {
    pub fn of(Ai { orders, snapshot, .. }: &Ai) -> Self {
        let open = |record: &squad::OrderRecord| OpenOrder {
            script: record.script.store(),
            outcome: record.outcome.store(),
            signals_before: record.signals_before,
        };
        let party = |(party, members): (&squad::Party, Vec<base::Id>)| Party {
            order: party.order.store(),
            members: members.store(),
            revised: party.revised,
            execution: party.execution.store(),
        };
        Self {
            places: orders.names.places.store(),
            squads: orders.names.squads.store(),
            signals: orders.names.signals.store(),
            signals_raised: orders.names.raised,
            orders_given: orders.orders_given,
            open: Table(orders.records.iter().map(|(order, record)| (order.0, open(record))).collect()),
            parties: orders.parties(snapshot).map(party).collect(),
            queues: Table(
                orders.queues.iter().map(|(id, queue)| (id.store(), queue.iter().map(|it| it.0).collect())).collect(),
            ),
            news: orders.news.store(),
            senders: orders.names.senders.store(),
            facts: orders.names.facts.store(),
            actions: orders.actions.store(),
            directors: orders.directors.iter().map(|director| party((director, Vec::new()))).collect(),
        }
    }

    /// Into minds that have their bodies. `asleep` is whether each party is, as far as that is known.
    pub fn restore_into(&self, ai: &mut Ai, asleep: &[bool]) -> Result<(), Flaw> {
        self.signals_raised.limit("signals_raised", 0..=MAX_COUNT)?;
        self.orders_given.limit("orders_given", 0..=MAX_COUNT)?;
        let (orders, names) = (&mut ai.orders.orders_given, &mut ai.orders.names);
        (*orders, names.raised, names.signals) = (self.orders_given, self.signals_raised, field!(self.signals));
        ai.signalled = self.signals_raised..self.signals_raised;
        (names.places, ai.orders.news) = (field!(self.places), field!(self.news));
        (names.senders, names.facts, ai.orders.actions) =
            (field!(self.senders), field!(self.facts), field!(self.actions));
        each("squads", &self.squads, |squad| restore_squad(ai, squad.restore()?))?;
        let facts = self.facts.own.values().chain([&self.facts.shared]).flat_map(Table::values);
        facts.into_iter().try_for_each(|value| value.limit("facts", -MAX_NUMBER..=MAX_NUMBER))?;
        each("actions", ai.orders.actions.keys(), |id| Ok(ai.body(*id).map(drop)?))?;

        for (order, open) in &self.open.0 {
            ensure(*order < self.orders_given, "open", "an order has yet to be given")?;
            let record = open.restore().map_err(|flaw| flaw.within(order).within("open"))?;
            ai.orders.records.insert(OrderId(*order), record);
        }
        let (mut busy, mut asleep) = (BTreeSet::new(), asleep.iter().copied());
        each("parties", &self.parties, |party| {
            ensure(party.members.iter().all(|id| busy.insert(*id)), "members", "one is in two parties")?;
            party.restore_into(ai, asleep.next().unwrap_or(false))
        })?;
        each("directors", &self.directors, |director| {
            let (order, execution) = (OrderId(director.order), director.execution()?);
            let record = ai.orders.records.get_mut(&order).filter(|record| record.holders == 0);
            record.ok_or_else(|| Flaw::new(format!("order {} is not its own", order.0)))?.holders = 1;
            ai.orders
                .directors
                .push(squad::Party { revised: director.revised, ..squad::Party::new(order, Vec::new(), execution) });
            Ok(())
        })?;
        each("queues", &self.queues.0, |(id, queue)| {
            queue.iter().try_for_each(|order| {
                let id = hold(ai, *id, *order)?;
                ai.orders.enqueue(id, OrderId(*order));
                Ok(())
            })
        })?;
        ensure(ai.orders.records.values().all(|record| record.holders > 0), "open", "nobody has one of these orders")
    }
}

fn restore_squad(ai: &mut Ai, squad: squad::Squad) -> Result<(), Flaw> {
    ensure(ai.orders.names.squad(&squad.name).is_none(), "name", "two squads have it")?;
    ai.add_to_squad(&squad.name, &[])?;
    for id in &squad.members {
        ensure(ai.body(*id)?.squad == 0, "members", "one is in two squads")?;
        ai.add_to_squad(&squad.name, &[*id])?;
    }
    ai.orders.names.squads.pop();
    ai.orders.names.squads.push(squad);
    Ok(())
}

/// Of an execution and of its parts.
fn check_frames(execution: &script::Execution) -> Result<(), Flaw> {
    each("frames", execution.frames.iter().enumerate(), |(depth, frame)| match &frame.state {
        script::StepState::Rules(script::Rules { running: Some(rule), .. }) => {
            (rule.base as usize).limit("base", depth + 1..=execution.frames.len())
        }
        script::StepState::Parts(parts) => each("parts", parts, |part| {
            ensure(part.members.is_sorted_by(|a, b| a < b), "members", "they are out of order")?;
            check_frames(&part.execution)
        }),
        _ => Ok(()),
    })
}

/// Counts a body among the holders of an order.
fn hold(ai: &mut Ai, id: Id, order: u64) -> Result<base::Id, Flaw> {
    let id = ai.body(id.restore()?)?.id;
    let record = ai.orders.records.get_mut(&OrderId(order));
    record.ok_or_else(|| Flaw::new(format!("order {order} is not open")))?.holders += 1;
    Ok(id)
}

impl Restore<squad::OrderRecord> for OpenOrder {
    fn restore(&self) -> Result<squad::OrderRecord, Flaw> {
        let script: std::sync::Arc<[script::Step]> = field!(self.script);
        Fault::first(check::values(&script))?;
        Ok(squad::OrderRecord {
            script,
            holders: 0,
            outcome: field!(self.outcome),
            signals_before: self.signals_before,
        })
    }
}

impl Party {
    fn execution(&self) -> Result<script::Execution, Flaw> {
        let execution = field!(self.execution);
        check_frames(&execution).map(|()| execution)
    }

    fn restore_into(&self, ai: &mut Ai, asleep: bool) -> Result<(), Flaw> {
        let execution = self.execution()?;
        ensure(self.members.is_sorted(), "members", "they are out of order")?;
        self.members.len().limit("members", 1..=execution.muster as usize)?;
        let members = self.members.iter().map(|id| hold(ai, *id, self.order)).collect::<Result<_, _>>()?;
        let (order, revised) = (OrderId(self.order), self.revised);
        ai.orders.add_party(squad::Party { order, members, thinned: false, revised, asleep, execution });
        Ok(())
    }
}
