//! Scripts that have no members, and so can direct a match.

use super::news::OrderId;
use super::orders::{OrderBook, UnfinishedOrder};
use super::party::{Party, PartyRunner, ScriptContext};
use crate::base::Location;
use crate::script::{Interpreter, RunningScript, ScriptStatus, Step};
use rand_pcg::Pcg32;

impl OrderBook {
    pub fn direct(&mut self, steps: Vec<Step>, now: u32, seed: u64) -> OrderId {
        let order = self.next_id();
        let signals_before = self.names.raised;
        self.records.insert(order, UnfinishedOrder { script: steps.into(), holders: 1, outcome: None, signals_before });
        let execution = RunningScript::new(0, Location::default(), now, signals_before, Pcg32::new(seed, order.0));
        self.directors.push(Party::new(order, Vec::new(), execution));
        order
    }

    /// Cancels a director. Returns whether the order was a director's.
    pub fn dismiss(&mut self, order: OrderId) -> bool {
        let Some(nth) = self.directors.iter().position(|director| director.order == order) else { return false };
        self.release(order, 1, None);
        self.abandoned.push(self.directors.remove(nth).execution);
        true
    }

    pub(super) fn run_directors(&mut self, context: &mut ScriptContext) {
        let Self { names, news, actions, records, directors, slots, reservations, .. } = self;
        let is_over = |Party { order, revised, execution, .. }: &mut Party| {
            let behaviours = &context.definitions.behaviours;
            let is_starting = &|_| false;
            let group = PartyRunner {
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
            let mut interpreter = Interpreter::new(group, execution, behaviours);
            if std::mem::take(revised) {
                interpreter.revise();
            }
            interpreter.run(&records[order].script) == ScriptStatus::Finished
        };
        for Party { order, execution, .. } in Vec::from_iter(directors.extract_if(.., is_over)) {
            self.release(order, 1, Some(execution.failure.map_or(Ok(()), Err)));
        }
    }
}
