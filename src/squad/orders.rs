//! Who has which orders, and how each order ends.
//!
//! Every creature has its own queue of orders. Creatures that become free for the same order on the same tick run it
//! together as a party, so an order to creatures that are busy for different times runs in waves. The order ends when
//! its last wave does. Between plain moves, each member goes on as soon as it has arrived.

use super::formations::FormationSlots;
use super::names::ScriptNames;
use super::news::{ActionRequest, OrderId, PendingEvent};
use super::party::{Party, PartyRunner, ScriptContext};
use super::reservations::ReservationIndex;
use super::visits::Visits;
use crate::base::{Failure, Id, Location, sorted_keys};
use crate::creature::Minds;
use crate::creature::assignment::Assignment;
use crate::creature::world::WorldState;
use crate::script::{
    self, ChangedBehaviours, Interpreter, RunningScript, ScriptOverrides, ScriptStatus, Step, StepPerformer, StepState,
};
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// An order that has not ended.
#[derive(Clone, Debug)]
pub(crate) struct UnfinishedOrder {
    pub script: Arc<[Step]>,
    /// How many creatures are running the order or have it in their queue.
    pub holders: u32,
    /// The combined outcome of the waves that have finished.
    pub outcome: Option<Result<(), Failure>>,
    pub signals_before: u64,
}

/// All orders, the parties that run them, and the names that their scripts share.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrderBook {
    pub names: ScriptNames,
    pub news: Vec<PendingEvent>,
    pub records: BTreeMap<OrderId, UnfinishedOrder>,
    pub actions: BTreeMap<Id, ActionRequest>,
    parties: BTreeMap<u64, Party>,
    /// The scripts that have no members.
    pub directors: Vec<Party>,
    /// The scripts that nobody runs any more, and whose `finally` steps may have yet to run.
    pub abandoned: Vec<RunningScript>,
    /// The number of each creature's party, indexed by the row of its id.
    party_of: Vec<Option<u64>>,
    /// The queued orders of each creature. Empty queues are left out.
    pub queues: FxHashMap<Id, VecDeque<OrderId>>,
    /// Creatures that may be free for the next order in their queue.
    free: Vec<Id>,
    pub orders_given: u64,
    parties_formed: u64,
    pub(super) slots: FormationSlots,
    pub reservations: ReservationIndex,
}

impl OrderBook {
    /// Adds an order to the queues of some living bodies. No body may be listed twice.
    pub fn append(&mut self, members: &[Id], steps: Vec<Step>) -> OrderId {
        let order = self.next_id();
        let holders = members.len() as u32;
        let signals_before = self.names.raised;
        self.records.insert(order, UnfinishedOrder { script: steps.into(), holders, outcome: None, signals_before });
        for id in members {
            self.enqueue(*id, order);
            self.wake(*id);
        }
        order
    }

    /// Gives a running order a new id, if exactly these creatures are carrying out these very steps and nothing else.
    /// They go on undisturbed, and the old id is reported as cancelled.
    pub fn reissue(&mut self, members: &[Id], steps: &[Step]) -> Option<OrderId> {
        let number = (*self.party_of.get(members.first()?.row())?)?;
        let is_in_it = |id: &Id| self.party_of.get(id.row()) == Some(&Some(number)) && !self.queues.contains_key(id);
        let old = self.parties.get(&number)?.order;
        let record = &self.records[&old];
        if *record.script != *steps || record.holders as usize != members.len() || !members.iter().all(is_in_it) {
            return None;
        }
        let new = self.next_id();
        let record = self.records.remove(&old)?;
        self.records.insert(new, UnfinishedOrder { outcome: None, ..record });
        self.parties.get_mut(&number)?.order = new;
        self.news.push(PendingEvent::Ended(old, None));
        Some(new)
    }

    pub fn next_id(&mut self) -> OrderId {
        self.orders_given += 1;
        OrderId(self.orders_given - 1)
    }

    /// Takes every order from a creature. An order that nobody else holds ends with `outcome`.
    pub fn remove_orders(&mut self, id: Id, outcome: Option<Result<(), Failure>>) {
        let party =
            self.party_of.get_mut(id.row()).and_then(Option::take).and_then(|party| self.parties.get_mut(&party));
        let running = party.map(|party| {
            party.has_lost_members = true;
            party.asleep = false;
            // A member who is given another order does not count as a casualty for `Lost`.
            party.execution.initial_count -= u32::from(outcome.is_none());
            party.order
        });
        for order in running.into_iter().chain(self.queues.remove(&id).unwrap_or_default()) {
            self.release(order, 1, outcome);
        }
    }

    /// Takes some holders off an order. When the last is gone, the order ends with its waves' outcome, or else `otherwise`.
    pub(super) fn release(&mut self, order: OrderId, holders: u32, otherwise: Option<Result<(), Failure>>) {
        let record = self.records.get_mut(&order).expect("an order that is held has a record");
        debug_assert!(holders <= record.holders);
        record.holders -= holders;
        if record.holders == 0 {
            self.news.push(PendingEvent::Ended(order, record.outcome.or(otherwise)));
            self.records.remove(&order);
        }
    }

    /// Replaces the steps of an order. Returns false if the order has ended.
    pub fn revise(&mut self, order: OrderId, steps: Vec<Step>) -> bool {
        let Some(record) = self.records.get_mut(&order) else { return false };
        let old = std::mem::replace(&mut record.script, steps.into());
        if old != record.script {
            self.mark_revised(|party| party == order);
        }
        true
    }

    /// Makes the parties of the chosen orders hand out the goals of their present steps again.
    pub fn mark_revised(&mut self, which: impl Fn(OrderId) -> bool) {
        let all = self.parties.values_mut().chain(&mut self.directors);
        for party in all {
            party.revised |= which(party.order);
        }
    }

    /// Makes the parties whose scripts call a changed behaviour take their present steps up afresh.
    pub fn revise_callers(&mut self, changed: &ChangedBehaviours) {
        for party in self.parties.values_mut().chain(&mut self.directors) {
            party.revised |= self.records.get(&party.order).is_some_and(|record| changed.affect(&record.script));
        }
    }

    /// Makes every party look at its script on the next tick. That restarts nothing.
    pub fn wake_all(&mut self) {
        for party in self.parties.values_mut() {
            party.asleep = false;
        }
    }

    /// Makes a creature's party look at its script on the next tick, such as when the creature has finished its task.
    pub fn wake(&mut self, id: Id) {
        let party = self.party_of.get(id.row()).copied().flatten().and_then(|party| self.parties.get_mut(&party));
        if let Some(party) = party {
            party.asleep = false;
        }
    }

    /// The order that a creature is running, then the orders in its queue.
    pub fn of(&self, id: Id) -> impl Iterator<Item = OrderId> {
        self.party(id).map(|party| party.order).into_iter().chain(self.queues.get(&id).into_iter().flatten().copied())
    }

    pub fn party(&self, id: Id) -> Option<&Party> {
        self.parties.get(self.party_of.get(id.row())?.as_ref()?)
    }

    /// Each party with its remaining members, in the order in which they run. Empty parties are left out.
    pub fn parties<'a>(&'a self, world: &'a WorldState) -> impl Iterator<Item = (&'a Party, Vec<Id>)> {
        let parties = self.parties.iter().map(|(number, party)| {
            let members = party.members.iter().copied();
            (party, Vec::from_iter(members.filter(|id| is_in(*id, *number, &self.party_of, world))))
        });
        parties.filter(|(_, members)| !members.is_empty())
    }

    /// Adds a party that runs after all the others. Its members must be in no other party.
    pub fn add_party(&mut self, party: Party) {
        for id in &party.members {
            self.party_of.resize(self.party_of.len().max(id.row() + 1), None);
            debug_assert!(self.party_of[id.row()].is_none(), "{id} is in two parties");
            self.party_of[id.row()] = Some(self.parties_formed);
        }
        self.parties.insert(self.parties_formed, party);
        self.parties_formed += 1;
    }

    /// Adds an order that has a record to a creature's queue.
    pub fn enqueue(&mut self, id: Id, order: OrderId) {
        self.queues.entry(id).or_default().push_back(order);
        self.free.push(id);
    }

    /// Runs every script as far as it goes on this tick.
    pub fn tick(&mut self, context: &mut ScriptContext) {
        let mut first = 0;
        let old = self.parties_formed;
        self.reservations.items.clear();
        self.names.facts.drift(context.definitions, context.world);
        self.take_in_losses(context);
        self.run_directors(context);
        self.release_early_arrivals(context);
        self.form_parties(context);
        // A party that finishes frees its members for their next order at once, so that they do not pause in between.
        for _ in 0..2 {
            let formed = self.parties_formed;
            self.run_parties(first, old, context);
            self.form_parties(context);
            first = formed;
        }
        self.cancel_dropped_actions(context.minds);
    }

    /// The scripts that have a `finally` to run on the next tick, and no member.
    pub fn ending<'a>(&'a self, world: &'a WorldState) -> impl Iterator<Item = &'a RunningScript> {
        let is_deserted = |(number, party): &(&u64, &Party)| {
            !party.members.iter().any(|id| is_in(*id, **number, &self.party_of, world))
        };
        let deserted = self.parties.iter().filter(is_deserted).map(|(_, party)| &party.execution);
        self.abandoned.iter().chain(deserted).filter(|execution| execution.has_a_finale())
    }

    /// Takes those who have died or left out of their parties, and runs the `finally` steps that this calls for.
    fn take_in_losses(&mut self, context: &mut ScriptContext) {
        let Self { names, news, actions, parties, party_of, slots, reservations, abandoned, .. } = self;
        let (world, behaviours) = (context.world, &context.definitions.behaviours);
        let mut reduced: Vec<u64> = Vec::new();
        parties.retain(|number, party| {
            if std::mem::take(&mut party.has_lost_members) {
                party.members.retain(|id| is_in(*id, *number, party_of, world));
                if party.execution.has_a_finale() {
                    if party.members.is_empty() {
                        abandoned.push(party.execution.clone())
                    } else {
                        reduced.push(*number)
                    }
                }
            }
            !party.members.is_empty()
        });
        let is_starting = &|_| false;
        let mut group = PartyRunner {
            convoy: 0,
            members: &[],
            context,
            names,
            news,
            actions,
            slots,
            reservations,
            is_starting,
            visits: None,
        };
        for mut execution in abandoned.drain(..) {
            Interpreter::new(group.part(&[]), &mut execution, behaviours).end();
        }
        for number in reduced {
            let Some(Party { members, execution, .. }) = parties.get_mut(&number) else { continue };
            Interpreter::new(group.part(members), execution, behaviours).see_off();
        }
    }

    /// Lets a member that has finished a plain move start its next queued order without waiting for the group, if that
    /// order can be started alone. The last member to arrive ends the move.
    fn release_early_arrivals(&mut self, ScriptContext { world, minds, .. }: &ScriptContext) {
        let mut arrived = Vec::new();
        for (number, party) in self.parties.iter().take_while(|_| !self.queues.is_empty()).filter(|(_, it)| !it.asleep)
        {
            let members = || party.members.iter().filter(|id| is_in(**id, *number, &self.party_of, world));
            let is_under_way = party.execution.assigning_frame.is_some() && !party.revised;
            let falls_short = party.execution.frames.iter().any(|it| matches!(it.state, StepState::FellShort { .. }));
            let is_plain = self.records.get(&party.order).is_some_and(|it| script::is_a_plain_move(&it.script));
            if is_under_way && !falls_short && is_plain {
                let is_busy = |id: &Id| minds.get::<Assignment>(*id).task.is_some();
                let next = |id: &Id| self.queues.get(id)?.front().map(|order| &self.records[order].script);
                let is_ready = |id: &&Id| {
                    next(id).is_some_and(|steps| script::can_start_alone(steps))
                        && !is_busy(id)
                        && minds.get::<Assignment>(**id).failure.is_none()
                };
                if members().any(is_busy) {
                    arrived.extend(members().filter(is_ready));
                }
            }
        }
        for id in arrived {
            let queue = self.queues.remove(&id);
            self.remove_orders(id, None);
            if let Some(queue) = queue {
                self.queues.insert(id, queue);
            }
            self.free.push(id);
        }
    }

    fn form_parties(&mut self, context: &mut ScriptContext) {
        let mut waves: FxHashMap<OrderId, Vec<Id>> = FxHashMap::default();
        self.party_of.resize(context.world.rows.len(), None);
        self.free.sort_unstable();
        self.free.dedup();
        for id in self.free.drain(..).filter(|id| self.party_of[id.row()].is_none()) {
            if let Some(queue) = self.queues.get_mut(&id) {
                if let Some(order) = queue.pop_front() {
                    waves.entry(order).or_default().push(id);
                }
                if queue.is_empty() {
                    self.queues.remove(&id);
                }
            }
        }
        for order in sorted_keys(&waves) {
            let members: Vec<Id> = waves.remove(&order).unwrap_or_default();
            let rng = Pcg32::new(context.minds.draw_seed(members[0]), order.0);
            let start = centre(&members, context.world);
            let now = context.world.clock.now;
            let execution =
                RunningScript::new(members.len() as u32, start, now, self.records[&order].signals_before, rng);
            self.add_party(Party::new(order, members, execution));
        }
    }

    /// Runs the parties numbered `first` and up. Parties numbered below `old` were formed on earlier ticks.
    fn run_parties(&mut self, first: u64, old: u64, context: &mut ScriptContext) {
        let Self { names, news, actions, records, parties, party_of, slots, reservations, .. } = self;
        let world = context.world;
        let behaviours = &context.definitions.behaviours;
        let mut over = Vec::new();
        for (number, party) in parties.range_mut(first..) {
            let Party { order, members, has_lost_members, revised, asleep, execution, visits } = party;
            if std::mem::take(has_lost_members) {
                members.retain(|id| is_in(*id, *number, party_of, world));
            }
            let may_start_asking: bool =
                visits.is_none() && !members.is_empty() && (*revised || execution.frames.is_empty());
            if may_start_asking && script::asks_about_visits(&records[order].script, behaviours) {
                *visits = Some(Visits::default());
            }
            if let Some(visits) = visits.as_mut().filter(|visits| visits.is_due(world.clock)) {
                visits.note(members.iter().map(|id| world.rows[id.row()].at), world.clock.now);
            }
            if *asleep && !*revised {
                continue;
            }
            if members.is_empty() {
                over.push(*number);
            } else if members.iter().any(|id| world.is_steered(*id)) {
                let is_starting = &|id: Id| party_of[id.row()].is_some_and(|other| other > *number && other >= old);
                let convoy = order.to_bits() as u32;
                let visits: Option<&Visits> = visits.as_ref();
                let group = PartyRunner {
                    convoy,
                    members,
                    context,
                    names,
                    news,
                    actions,
                    slots,
                    reservations,
                    is_starting,
                    visits,
                };
                let mut interpreter = Interpreter::new(group, execution, behaviours);
                if std::mem::take(revised) {
                    interpreter.revise();
                }
                let status = interpreter.run(&records[order].script);
                *asleep = status == ScriptStatus::AwaitingTasks;
                if status == ScriptStatus::Finished {
                    over.push(*number);
                }
            }
        }
        for number in over {
            self.disband(number, context.minds);
        }
    }

    fn disband(&mut self, number: u64, minds: &mut Minds) {
        let Some(party) = self.parties.remove(&number).filter(|party| !party.members.is_empty()) else { return };
        for id in &party.members {
            self.party_of[id.row()] = None;
            minds.assignment_mut(*id).change_overrides(|overrides| *overrides = ScriptOverrides::default());
        }
        self.free.extend(&party.members);
        if let Some(record) = self.records.get_mut(&party.order) {
            record.outcome = Some(record.outcome.unwrap_or(Ok(())).and(party.execution.failure.map_or(Ok(()), Err)));
        }
        self.release(party.order, party.members.len() as u32, None);
    }
}

fn is_in(id: Id, party: u64, party_of: &[Option<u64>], world: &WorldState) -> bool {
    world.get(id).is_some() && party_of[id.row()] == Some(party)
}

fn centre(members: &[Id], world: &WorldState) -> Location {
    Location::centre(members.iter().map(|id| world.rows[id.row()].at))
}
