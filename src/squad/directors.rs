//! Scripts that have no members, and so can direct a match.

use super::news::OrderId;
use super::orders::OrderBook;
use super::party::{Party, PartyRunner, ScriptContext};
use crate::base::Location;
use crate::script::{RunningScript, ScriptStatus, Step};
use rand_pcg::Pcg32;

impl OrderBook {
    /// Starts a director: a script that runs on every tick, with no members.
    pub fn direct(&mut self, steps: Vec<Step>, now: u32, seed: u64) -> OrderId {
        let order: OrderId = self.open(steps, 1);
        let signals_before: u64 = self.names.raised;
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

    /// Runs each director's script, and ends the orders of those that finish.
    pub(super) fn run_directors(&mut self, context: &mut ScriptContext) {
        let Self { names, news, actions, records, directors, slots, reservations, .. } = self;
        let is_over = |Party { order, revised, execution, .. }: &mut Party| {
            let runner = PartyRunner::without_members(context, names, news, actions, slots, reservations);
            runner.run_script(&records[order].script, execution, std::mem::take(revised)) == ScriptStatus::Finished
        };
        let finished: Vec<Party> = directors.extract_if(.., is_over).collect();
        for director in finished {
            self.release(director.order, 1, Some(director.outcome()));
        }
    }
}
