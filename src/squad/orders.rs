//! Who has which orders, and how each order ends.
//!
//! Every creature has its own queue. Those that become free for the same order on the same tick run it together as a
//! party, so an order to creatures that are busy for different times runs in waves. It ends when its last wave does.

use super::labels;
use super::names::Names;
use super::party::{Party, Stage, Turn};
use super::runner::STEP_BUDGET;
use super::slots::Scratch;
use super::values::{Bindings, Outlook};
use crate::base::{Id, Name, Shared};
use crate::bestiary::Definitions;
use crate::bestiary::script::{Step, Test};
use crate::creature::brief::Manner;
use crate::creature::scene::Scene;
use crate::creature::{Failure, Minds, RunningStep};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Names one order, in the event that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrderId(u64);

impl OrderId {
    /// Orders are numbered from 0, as they are given.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum News {
    /// How an order ended. With no outcome, it was cancelled.
    Ended(OrderId, Option<Result<(), Failure>>),
    Signal(Name),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Record {
    script: Shared<Vec<Step>>,
    /// The creatures that are running it or have it in their queue.
    holders: u32,
    /// Of the waves that have finished.
    outcome: Option<Result<(), Failure>>,
    signals_before: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Orders {
    pub names: Names,
    pub news: Vec<News>,
    records: BTreeMap<OrderId, Record>,
    parties: BTreeMap<u64, Party>,
    /// The party of each creature, by slot.
    party_of: Vec<Option<u64>>,
    /// Only those that are not empty.
    queues: BTreeMap<Id, VecDeque<OrderId>>,
    /// Creatures that may be free for the next order in their queue.
    free: Vec<Id>,
    orders_given: u64,
    parties_formed: u64,
    #[serde(skip)]
    scratch: Scratch,
}

impl Orders {
    /// Adds an order to the queues of some living bodies, none of them named twice.
    pub fn append(&mut self, members: &[Id], steps: Vec<Step>) -> OrderId {
        let order = self.next_id();
        let (holders, signals_before) = (members.len() as u32, self.names.raised);
        self.records.insert(order, Record { script: Shared::new(steps), holders, outcome: None, signals_before });
        members.iter().for_each(|id| self.queues.entry(*id).or_default().push_back(order));
        self.free.extend(members);
        order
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
            party.thinned = true;
            // Being called away is no loss.
            party.muster -= u32::from(outcome.is_none());
            party.order
        });
        for order in running.into_iter().chain(self.queues.remove(&id).unwrap_or_default()) {
            self.release(order, 1, outcome);
        }
    }

    fn release(&mut self, order: OrderId, holders: u32, otherwise: Option<Result<(), Failure>>) {
        let record = self.records.get_mut(&order).expect("an order that is held has a record");
        record.holders -= holders;
        if record.holders == 0 {
            self.news.push(News::Ended(order, record.outcome.or(otherwise)));
            self.records.remove(&order);
        }
    }

    /// Swaps the steps of an order that has not ended. Returns whether there is one.
    pub fn revise(&mut self, order: OrderId, steps: Vec<Step>) -> bool {
        let Some(record) = self.records.get_mut(&order) else { return false };
        let old = std::mem::replace(&mut record.script, Shared::new(steps));
        if old.digest() != record.script.digest() {
            self.redeal(|party| party == order);
        }
        true
    }

    /// Has these orders' parties take their present steps up afresh.
    pub fn redeal(&mut self, which: impl Fn(OrderId) -> bool) {
        self.parties.values_mut().filter(|party| which(party.order)).for_each(|party| party.revised = true);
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

    fn party(&self, id: Id) -> Option<&Party> {
        self.parties.get(self.party_of.get(id.slot())?.as_ref()?)
    }

    pub fn running(&self, id: Id, definitions: &Definitions) -> Vec<RunningStep> {
        let steps = |party: &Party| labels::running(&self.records[&party.order].script, &party.frames, definitions);
        self.party(id).map(steps).unwrap_or_default()
    }

    /// Whether a condition holds for some living bodies, as if they had had an order since the game began.
    pub fn holds(&self, members: Vec<Id>, muster: usize, test: &Test, scene: &Scene, minds: &Minds) -> bool {
        let party = Party { muster: muster as u32, ..Party::new(OrderId(0), members, scene, 0, Pcg32::new(0, 0)) };
        Outlook { party: &party, scene, minds, names: &self.names }.holds(test, Bindings::None, scene.clock.now)
    }

    /// Runs every script as far as it goes on this tick.
    pub fn tick(&mut self, stage: &mut Stage) {
        let mut first = 0;
        self.form_parties(stage);
        // A party that finishes frees its members for their next order at once, so that they do not pause in between.
        for _ in 0..2 {
            let formed = self.parties_formed;
            self.run_parties(first, stage);
            self.form_parties(stage);
            first = formed;
        }
    }

    fn form_parties(&mut self, stage: &mut Stage) {
        let mut waves: BTreeMap<OrderId, Vec<Id>> = BTreeMap::new();
        self.party_of.resize(stage.scene.rows.len(), None);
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
            members.iter().for_each(|id| self.party_of[id.slot()] = Some(self.parties_formed));
            let rng = Pcg32::new(stage.minds.get_mut(members[0]).rng.random(), order.0);
            let party = Party::new(order, members, stage.scene, self.records[&order].signals_before, rng);
            self.parties.insert(self.parties_formed, party);
            self.parties_formed += 1;
        }
    }

    fn run_parties(&mut self, first: u64, stage: &mut Stage) {
        let mut over = Vec::new();
        for (number, party) in self.parties.range_mut(first..) {
            if party.asleep && !party.thinned && !party.revised {
                continue;
            }
            if std::mem::take(&mut party.thinned) {
                party.members.retain(|id| stage.scene.get(*id).is_some() && self.party_of[id.slot()] == Some(*number));
            }
            if party.members.is_empty() {
                over.push(*number);
            } else if party.members.iter().any(|id| stage.scene.is_steered(*id)) {
                let script = &self.records[&party.order].script;
                let (names, news, scratch) = (&mut self.names, &mut self.news, &mut self.scratch);
                let mut turn = Turn { party, stage, names, news, scratch, budget: STEP_BUDGET, watchful: false };
                if std::mem::take(&mut turn.party.revised) {
                    turn.abandon_tasks();
                }
                if turn.steps(script, Bindings::None, 0).is_ready() {
                    over.push(*number);
                }
                turn.party.asleep = !turn.watchful && turn.party.dealer.is_some();
            }
        }
        for number in over {
            self.disband(number, stage.minds);
        }
    }

    fn disband(&mut self, number: u64, minds: &mut Minds) {
        let Some(party) = self.parties.remove(&number).filter(|party| !party.members.is_empty()) else { return };
        for id in &party.members {
            self.party_of[id.slot()] = None;
            minds.get_mut(*id).brief.manner = Manner::default();
        }
        self.free.extend(&party.members);
        if let Some(record) = self.records.get_mut(&party.order) {
            record.outcome = Some(record.outcome.unwrap_or(Ok(())).and(party.failure.map_or(Ok(()), Err)));
        }
        self.release(party.order, party.members.len() as u32, None);
    }
}
