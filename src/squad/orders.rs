//! Who has which orders, and how each order ends.
//!
//! Every creature has its own queue of orders. Creatures that become free for the same order on the same tick run it
//! together as a party, so an order to creatures that are busy for different times runs in waves. The order ends when
//! its last wave does. Between plain moves, each member goes on as soon as it has arrived.

use super::formations::FormationSlots;
use super::names::ScriptNames;
use super::news::{ActionRequest, OrderId, PendingEvent};
use super::party::{Party, ScriptContext};
use super::reservations::ReservationIndex;
use crate::base::{Failure, Id, Location, sorted_keys};
use crate::creature::Minds;
use crate::creature::world::WorldState;
use crate::script::{ChangedBehaviours, RunningScript, ScriptOverrides, Step};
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
    /// The number of signals that had been raised when the order was given.
    pub signals_before: u64,
}

/// All orders, the parties that run them, and the names that their scripts share.
#[derive(Clone, Debug, Default)]
pub(crate) struct OrderBook {
    pub names: ScriptNames,
    /// What the game is to be told at the end of the tick.
    pub news: Vec<PendingEvent>,
    /// The orders that have not ended.
    pub records: FxHashMap<OrderId, UnfinishedOrder>,
    /// The action that the game has been asked to have each creature do.
    pub actions: BTreeMap<Id, ActionRequest>,
    /// The parties by their numbers, which are the order in which they were formed and in which they run.
    pub(super) parties: BTreeMap<u64, Party>,
    /// The scripts that have no members.
    pub directors: Vec<Party>,
    /// The scripts that nobody runs any more, and whose `finally` steps may have yet to run.
    pub abandoned: Vec<RunningScript>,
    /// The number of each creature's party, indexed by the row of its id.
    pub(super) party_of: Vec<Option<u64>>,
    /// The queued orders of each creature. Empty queues are left out.
    pub queues: FxHashMap<Id, VecDeque<OrderId>>,
    /// Creatures that may be free for the next order in their queue.
    pub(super) free: Vec<Id>,
    /// The number of orders so far, which is the id of the next.
    pub orders_given: u64,
    /// The number of parties so far, which is the number of the next.
    pub(super) parties_formed: u64,
    pub(super) slots: FormationSlots,
    pub reservations: ReservationIndex,
}

impl OrderBook {
    /// Adds an order to the queues of some living bodies. No body may be listed twice.
    pub fn append(&mut self, members: &[Id], steps: Vec<Step>) -> OrderId {
        let order: OrderId = self.open(steps, members.len() as u32);
        for id in members {
            self.enqueue(*id, order);
            self.wake(*id);
        }
        order
    }

    /// Makes the record of a new order.
    pub(super) fn open(&mut self, steps: Vec<Step>, holders: u32) -> OrderId {
        let order: OrderId = self.next_id();
        let signals_before: u64 = self.names.raised;
        self.records.insert(order, UnfinishedOrder { script: steps.into(), holders, outcome: None, signals_before });
        order
    }

    /// Gives a running order a new id, if exactly these creatures are carrying out these very steps and nothing else.
    /// They go on undisturbed, and the old id is reported as cancelled.
    pub fn reissue(&mut self, members: &[Id], steps: &[Step]) -> Option<OrderId> {
        let number: u64 = self.party_number(*members.first()?)?;
        let has_no_other_order = |id: &Id| self.party_number(*id) == Some(number) && !self.queues.contains_key(id);
        let old = self.parties.get(&number)?.order;
        let record = &self.records[&old];
        if *record.script != *steps
            || record.holders as usize != members.len()
            || !members.iter().all(has_no_other_order)
        {
            return None;
        }
        let new = self.next_id();
        let record = self.records.remove(&old)?;
        self.records.insert(new, UnfinishedOrder { outcome: None, ..record });
        self.parties.get_mut(&number)?.order = new;
        self.news.push(PendingEvent::Ended(old, None));
        Some(new)
    }

    /// Takes the next unused order id.
    pub fn next_id(&mut self) -> OrderId {
        self.orders_given += 1;
        OrderId(self.orders_given - 1)
    }

    /// Takes every order from a creature. An order that nobody else holds ends with `outcome`.
    pub fn remove_orders(&mut self, id: Id, outcome: Option<Result<(), Failure>>) {
        let number: Option<u64> = self.party_of.get_mut(id.row()).and_then(Option::take);
        if let Some(party) = number.and_then(|number| self.parties.get_mut(&number)) {
            party.has_lost_members = true;
            party.asleep = false;
            // A member who is given another order does not count as a casualty for `Lost`.
            party.execution.initial_count -= u32::from(outcome.is_none());
            let running: OrderId = party.order;
            self.release(running, 1, outcome);
        }
        for order in self.queues.remove(&id).unwrap_or_default() {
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
            self.mark_revised(|other| other == order);
        }
        true
    }

    /// Makes the parties of the chosen orders hand out the goals of their present steps again.
    pub fn mark_revised(&mut self, which: impl Fn(OrderId) -> bool) {
        for party in self.parties.values_mut().chain(&mut self.directors) {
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
        if let Some(party) = self.party_number(id).and_then(|number| self.parties.get_mut(&number)) {
            party.asleep = false;
        }
    }

    /// The order that a creature is running, then the orders in its queue.
    pub fn of(&self, id: Id) -> impl Iterator<Item = OrderId> {
        self.party(id).map(|party| party.order).into_iter().chain(self.queues.get(&id).into_iter().flatten().copied())
    }

    /// The party in which a creature is running an order.
    pub fn party(&self, id: Id) -> Option<&Party> {
        self.parties.get(&self.party_number(id)?)
    }

    fn party_number(&self, id: Id) -> Option<u64> {
        self.party_of.get(id.row()).copied().flatten()
    }

    /// Each party with its remaining members, in the order in which they run. Empty parties are left out.
    pub fn parties<'a>(&'a self, world: &'a WorldState) -> impl Iterator<Item = (&'a Party, Vec<Id>)> {
        let parties = self.parties.iter().map(|(number, party)| {
            let members = party.members.iter().copied();
            (party, Vec::from_iter(members.filter(|id| is_in_party(*id, *number, &self.party_of, world))))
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

    /// The scripts that have a `finally` to run on the next tick, and no member.
    pub fn ending<'a>(&'a self, world: &'a WorldState) -> impl Iterator<Item = &'a RunningScript> {
        let is_deserted = |(number, party): &(&u64, &Party)| {
            !party.members.iter().any(|id| is_in_party(*id, **number, &self.party_of, world))
        };
        let deserted = self.parties.iter().filter(is_deserted).map(|(_, party)| &party.execution);
        self.abandoned.iter().chain(deserted).filter(|execution| execution.has_a_finale())
    }

    /// Starts the next queued order of each creature that is in no party. Those who start the same order form one party.
    pub(super) fn form_parties(&mut self, context: &mut ScriptContext) {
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
            let start: Location = Location::centre(members.iter().map(|id| context.world.rows[id.row()].at));
            let now = context.world.clock.now;
            let execution =
                RunningScript::new(members.len() as u32, start, now, self.records[&order].signals_before, rng);
            self.add_party(Party::new(order, members, execution));
        }
    }

    /// Removes a party whose script is over, and frees its members for their next orders.
    pub(super) fn disband(&mut self, number: u64, minds: &mut Minds) {
        let Some(party) = self.parties.remove(&number).filter(|party| !party.members.is_empty()) else { return };
        for id in &party.members {
            self.party_of[id.row()] = None;
            minds.assignment_mut(*id).change_overrides(|overrides| *overrides = ScriptOverrides::default());
        }
        self.free.extend(&party.members);
        if let Some(record) = self.records.get_mut(&party.order) {
            let of_earlier_waves: Result<(), Failure> = record.outcome.unwrap_or(Ok(()));
            record.outcome = Some(of_earlier_waves.and(party.outcome()));
        }
        self.release(party.order, party.members.len() as u32, None);
    }
}

/// Whether a creature is alive and still belongs to the party with this number.
pub(super) fn is_in_party(id: Id, party: u64, party_of: &[Option<u64>], world: &WorldState) -> bool {
    world.get(id).is_some() && party_of[id.row()] == Some(party)
}
