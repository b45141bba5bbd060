//! Who has which orders, and how each order ends.
//!
//! Every creature has its own queue. Those that become free for the same order on the same tick run it together as a
//! party, so an order to creatures that are busy for different times runs in waves. It ends when its last wave does.
//! Between plain clicks, each member goes on as soon as it is ready.

use super::formations::Slots;
use super::names::Names;
use super::news::{Asked, News, OrderId};
use super::party::{Party, PartyAtWork, ScriptContext};
use super::reservations::Reservations;
use crate::base::{Failure, Id, Location};
use crate::creature::Minds;
use crate::creature::assignment::Assignment;
use crate::creature::snapshot::Snapshot;
use crate::script::{self, ChangedBehaviours, Execution, Interpreter, Overrides, Status, Step, StepState};
use rand_pcg::Pcg32;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct OrderRecord {
    pub script: Arc<[Step]>,
    /// The creatures that are running it or have it in their queue.
    pub holders: u32,
    /// Of the waves that have finished.
    pub outcome: Option<Result<(), Failure>>,
    pub signals_before: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    pub names: Names,
    pub news: Vec<News>,
    pub records: BTreeMap<OrderId, OrderRecord>,
    pub actions: BTreeMap<Id, Asked>,
    parties: BTreeMap<u64, Party>,
    /// Those that have no members.
    pub directors: Vec<Party>,
    /// The party of each creature, by slot.
    party_of: Vec<Option<u64>>,
    /// Only those that are not empty.
    pub queues: BTreeMap<Id, VecDeque<OrderId>>,
    /// Creatures that may be free for the next order in their queue.
    free: Vec<Id>,
    pub orders_given: u64,
    parties_formed: u64,
    pub(super) slots: Slots,
    pub reservations: Reservations,
}

impl Orders {
    /// Adds an order to the queues of some living bodies, none of them named twice.
    pub fn append(&mut self, members: &[Id], steps: Vec<Step>) -> OrderId {
        let order = self.next_id();
        let (holders, signals_before) = (members.len() as u32, self.names.raised);
        self.records.insert(order, OrderRecord { script: steps.into(), holders, outcome: None, signals_before });
        for id in members {
            self.enqueue(*id, order);
            self.wake(*id);
        }
        order
    }

    /// If exactly these creatures are carrying out these very steps and nothing else, they go on undisturbed, under a new
    /// id. The old one is cancelled.
    pub fn renew(&mut self, members: &[Id], steps: &[Step]) -> Option<OrderId> {
        let number = (*self.party_of.get(members.first()?.slot())?)?;
        let is_in_it = |id: &Id| self.party_of.get(id.slot()) == Some(&Some(number)) && !self.queues.contains_key(id);
        let old = self.parties.get(&number)?.order;
        let record = &self.records[&old];
        if *record.script != *steps || record.holders as usize != members.len() || !members.iter().all(is_in_it) {
            return None;
        }
        let (new, record) = (self.next_id(), self.records.remove(&old)?);
        self.records.insert(new, OrderRecord { outcome: None, ..record });
        self.parties.get_mut(&number)?.order = new;
        self.news.push(News::Ended(old, None));
        Some(new)
    }

    pub fn next_id(&mut self) -> OrderId {
        self.orders_given += 1;
        OrderId(self.orders_given - 1)
    }

    /// Takes every order from a creature. An order that nobody else holds ends with `outcome`.
    pub fn relieve(&mut self, id: Id, outcome: Option<Result<(), Failure>>) {
        let party =
            self.party_of.get_mut(id.slot()).and_then(Option::take).and_then(|party| self.parties.get_mut(&party));
        let running = party.map(|party| {
            (party.thinned, party.asleep) = (true, false);
            // Being called away is no loss.
            party.execution.muster -= u32::from(outcome.is_none());
            party.order
        });
        for order in running.into_iter().chain(self.queues.remove(&id).unwrap_or_default()) {
            self.release(order, 1, outcome);
        }
    }

    pub(super) fn release(&mut self, order: OrderId, holders: u32, otherwise: Option<Result<(), Failure>>) {
        let record = self.records.get_mut(&order).expect("an order that is held has a record");
        debug_assert!(holders <= record.holders);
        record.holders -= holders;
        if record.holders == 0 {
            self.news.push(News::Ended(order, record.outcome.or(otherwise)));
            self.records.remove(&order);
        }
    }

    /// Swaps the steps of an order that has not ended. Returns whether there is one.
    pub fn revise(&mut self, order: OrderId, steps: Vec<Step>) -> bool {
        let Some(record) = self.records.get_mut(&order) else { return false };
        let old = std::mem::replace(&mut record.script, steps.into());
        if old != record.script {
            self.redeal(|party| party == order);
        }
        true
    }

    /// Has these orders' parties take their present steps up afresh.
    pub fn redeal(&mut self, which: impl Fn(OrderId) -> bool) {
        let all = self.parties.values_mut().chain(&mut self.directors);
        all.filter(|party| which(party.order)).for_each(|party| party.revised = true);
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

    /// Has the party of a creature that has finished its task look at its script again.
    pub fn wake(&mut self, id: Id) {
        let party = self.party_of.get(id.slot()).copied().flatten().and_then(|party| self.parties.get_mut(&party));
        party.into_iter().for_each(|party| party.asleep = false);
    }

    /// The order that a creature is running, then those in its queue.
    pub fn of(&self, id: Id) -> impl Iterator<Item = OrderId> {
        self.party(id).map(|party| party.order).into_iter().chain(self.queues.get(&id).into_iter().flatten().copied())
    }

    pub fn party(&self, id: Id) -> Option<&Party> {
        self.parties.get(self.party_of.get(id.slot())?.as_ref()?)
    }

    /// Each party in the order in which they run, with those who are still in it. One with nobody is left out.
    pub fn parties<'a>(&'a self, snapshot: &'a Snapshot) -> impl Iterator<Item = (&'a Party, Vec<Id>)> {
        let parties = self.parties.iter().map(|(number, party)| {
            let members = party.members.iter().copied();
            (party, Vec::from_iter(members.filter(|id| is_in(*id, *number, &self.party_of, snapshot))))
        });
        parties.filter(|(_, members)| !members.is_empty())
    }

    /// Adds a party that runs after all the others. Its members are in no other.
    pub fn add_party(&mut self, party: Party) {
        for id in &party.members {
            self.party_of.resize(self.party_of.len().max(id.slot() + 1), None);
            debug_assert!(self.party_of[id.slot()].is_none(), "{id} is in two parties");
            self.party_of[id.slot()] = Some(self.parties_formed);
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
        let (mut first, old) = (0, self.parties_formed);
        self.reservations.items.clear();
        self.run_directors(context);
        self.send_ahead(context);
        self.form_parties(context);
        // A party that finishes frees its members for their next order at once, so that they do not pause in between.
        for _ in 0..2 {
            let formed = self.parties_formed;
            self.run_parties(first, old, context);
            self.form_parties(context);
            first = formed;
        }
        self.call_off_actions(context.minds);
    }

    /// Frees those who have got where one click sent them, if the next needs no company. The last to arrive ends the order.
    fn send_ahead(&mut self, ScriptContext { snapshot, minds, .. }: &ScriptContext) {
        let mut arrived = Vec::new();
        for (number, party) in self.parties.iter().take_while(|_| !self.queues.is_empty()).filter(|(_, it)| !it.asleep)
        {
            let members = || party.members.iter().filter(|id| is_in(**id, *number, &self.party_of, snapshot));
            let is_under_way = party.execution.dealer.is_some() && !party.revised;
            let falls_short = party.execution.frames.iter().any(|it| matches!(it.state, StepState::FellShort { .. }));
            let is_plain = self.records.get(&party.order).is_some_and(|it| script::is_a_plain_move(&it.script));
            if is_under_way && !falls_short && is_plain {
                let is_busy = |id: &Id| minds.get::<Assignment>(*id).task.is_some();
                let next = |id: &Id| self.queues.get(id)?.front().map(|order| &self.records[order].script);
                let is_ready = |id: &&Id| {
                    next(id).is_some_and(|steps| script::needs_no_company(steps))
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
            self.relieve(id, None);
            self.queues.extend(queue.map(|queue| (id, queue)));
            self.free.push(id);
        }
    }

    fn form_parties(&mut self, context: &mut ScriptContext) {
        let mut waves: BTreeMap<OrderId, Vec<Id>> = BTreeMap::new();
        self.party_of.resize(context.snapshot.rows.len(), None);
        self.free.sort_unstable();
        self.free.dedup();
        for id in self.free.drain(..).filter(|id| self.party_of[id.slot()].is_none()) {
            if let Some(queue) = self.queues.get_mut(&id) {
                queue.pop_front().into_iter().for_each(|order| waves.entry(order).or_default().push(id));
                if queue.is_empty() {
                    self.queues.remove(&id);
                }
            }
        }
        for (order, members) in waves {
            let rng = Pcg32::new(context.minds.draw_seed(members[0]), order.0);
            let (start, now) = (centre(&members, context.snapshot), context.snapshot.clock.now);
            let execution = Execution::new(members.len() as u32, start, now, self.records[&order].signals_before, rng);
            self.add_party(Party::new(order, members, execution));
        }
    }

    /// Those from the number `first` on. The ones below `old` were formed on earlier ticks.
    fn run_parties(&mut self, first: u64, old: u64, context: &mut ScriptContext) {
        let Self { names, news, actions, records, parties, party_of, slots, reservations, .. } = self;
        let (snapshot, behaviours) = (context.snapshot, &context.definitions.behaviours);
        let mut over = Vec::new();
        for (number, party) in parties.range_mut(first..).filter(|(_, party)| !party.asleep || party.revised) {
            let Party { order, members, thinned, revised, asleep, execution } = party;
            if std::mem::take(thinned) {
                members.retain(|id| is_in(*id, *number, party_of, snapshot));
            }
            if members.is_empty() {
                over.push(*number);
            } else if members.iter().any(|id| snapshot.is_steered(*id)) {
                let is_starting = &|id: Id| party_of[id.slot()].is_some_and(|other| other > *number && other >= old);
                let convoy = order.to_bits() as u32;
                let group =
                    PartyAtWork { convoy, members, context, names, news, actions, slots, reservations, is_starting };
                let mut interpreter = Interpreter::new(group, execution, behaviours);
                if std::mem::take(revised) {
                    interpreter.revise();
                }
                let status = interpreter.run(&records[order].script);
                *asleep = status == Status::AwaitingTasks;
                over.extend((status == Status::Finished).then_some(*number));
            }
        }
        for number in over {
            self.disband(number, context.minds);
        }
    }

    fn disband(&mut self, number: u64, minds: &mut Minds) {
        let Some(party) = self.parties.remove(&number).filter(|party| !party.members.is_empty()) else { return };
        for id in &party.members {
            self.party_of[id.slot()] = None;
            minds.brief(*id).change_overrides(|overrides| *overrides = Overrides::default());
        }
        self.free.extend(&party.members);
        if let Some(record) = self.records.get_mut(&party.order) {
            record.outcome = Some(record.outcome.unwrap_or(Ok(())).and(party.execution.failure.map_or(Ok(()), Err)));
        }
        self.release(party.order, party.members.len() as u32, None);
    }
}

fn is_in(id: Id, party: u64, party_of: &[Option<u64>], snapshot: &Snapshot) -> bool {
    snapshot.get(id).is_some() && party_of[id.slot()] == Some(party)
}

fn centre(members: &[Id], snapshot: &Snapshot) -> Location {
    Location::centre(members.iter().map(|id| snapshot.rows[id.slot()].at))
}
