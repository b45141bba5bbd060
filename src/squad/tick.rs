//! The scripts' phase of a tick: parties lose members, form, and run their scripts.

use super::orders::{OrderBook, is_in_party};
use super::party::{Party, PartyRunner, ScriptContext};
use super::visits::Visits;
use crate::base::Id;
use crate::creature::assignment::Assignment;
use crate::creature::world::WorldState;
use crate::script::{self, Interpreter, ScriptStatus, Step, StepPerformer, StepState};
use std::mem::take;

impl OrderBook {
    /// Runs every script as far as it goes on this tick.
    pub fn tick(&mut self, context: &mut ScriptContext) {
        let first_new: u64 = self.parties_formed;
        self.reservations.items.clear();
        self.names.facts.drift(context.definitions, context.world);
        self.remove_lost_members(context);
        self.run_directors(context);
        self.release_early_arrivals(context);
        self.form_parties(context);
        // A party that finishes frees its members for their next order at once, so that they do not pause in between.
        let mut first_to_run: u64 = 0;
        for _ in 0..2 {
            self.run_parties(first_to_run, first_new, context);
            first_to_run = self.parties_formed;
            self.form_parties(context);
        }
        self.cancel_dropped_actions(context.minds);
    }

    /// Takes those who have died or left out of their parties, and runs the `finally` steps that this calls for.
    fn remove_lost_members(&mut self, context: &mut ScriptContext) {
        let Self { names, news, actions, parties, party_of, slots, reservations, abandoned, .. } = self;
        let world: &WorldState = context.world;
        let behaviours = &context.definitions.behaviours;
        let mut reduced: Vec<u64> = Vec::new();
        parties.retain(|number, party| {
            if take(&mut party.has_lost_members) {
                party.members.retain(|id| is_in_party(*id, *number, party_of, world));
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
        let mut runner = PartyRunner::without_members(context, names, news, actions, slots, reservations);
        for mut execution in abandoned.drain(..) {
            Interpreter::new(runner.part(&[]), &mut execution, behaviours).end();
        }
        for number in reduced {
            let Some(Party { members, execution, .. }) = parties.get_mut(&number) else { continue };
            Interpreter::new(runner.part(members), execution, behaviours).see_off();
        }
    }

    /// Lets a member that has finished a plain move start its next queued order without waiting for the group, if that
    /// order can be started alone. The last member to arrive ends the move.
    fn release_early_arrivals(&mut self, ScriptContext { world, minds, .. }: &ScriptContext) {
        if self.queues.is_empty() {
            return;
        }
        let is_busy = |id: &Id| minds.get::<Assignment>(*id).task.is_some();
        let next_script = |id: &Id| self.queues.get(id)?.front().map(|order| &self.records[order].script);
        let can_go_on = |id: &&Id| {
            next_script(id).is_some_and(|steps| script::can_start_alone(steps))
                && !is_busy(id)
                && minds.get::<Assignment>(**id).failure.is_none()
        };
        let mut arrived: Vec<Id> = Vec::new();
        for (number, party) in &self.parties {
            let members = || party.members.iter().filter(|id| is_in_party(**id, *number, &self.party_of, world));
            if !party.asleep && self.is_on_a_plain_move(party) && members().any(is_busy) {
                arrived.extend(members().filter(can_go_on));
            }
        }
        for id in arrived {
            // The queue is set aside, so that only the running order is taken away.
            let queue = self.queues.remove(&id);
            self.remove_orders(id, None);
            if let Some(queue) = queue {
                self.queues.insert(id, queue);
            }
            self.free.push(id);
        }
    }

    /// Whether a party's order is only a move, which is under way to a place that can be reached.
    fn is_on_a_plain_move(&self, party: &Party) -> bool {
        let is_under_way: bool = party.execution.assigning_frame.is_some() && !party.revised;
        let falls_short: bool = party.execution.frames.iter().any(|it| matches!(it.state, StepState::FellShort { .. }));
        let is_plain: bool = self.records.get(&party.order).is_some_and(|it| script::is_a_plain_move(&it.script));
        is_under_way && !falls_short && is_plain
    }

    /// Runs the parties numbered `first_to_run` and up. Those numbered `first_new` and up were formed on this tick.
    fn run_parties(&mut self, first_to_run: u64, first_new: u64, context: &mut ScriptContext) {
        let Self { names, news, actions, records, parties, party_of, slots, reservations, .. } = self;
        let world: &WorldState = context.world;
        let behaviours = &context.definitions.behaviours;
        let mut finished: Vec<u64> = Vec::new();
        for (number, party) in parties.range_mut(first_to_run..) {
            let Party { order, members, has_lost_members, revised, asleep, execution, visits } = party;
            if take(has_lost_members) {
                members.retain(|id| is_in_party(*id, *number, party_of, world));
            }
            let is_script_new: bool = *revised || execution.frames.is_empty();
            if visits.is_none()
                && !members.is_empty()
                && is_script_new
                && script::asks_about_visits(&records[order].script, behaviours)
            {
                *visits = Some(Visits::default());
            }
            if let Some(visits) = visits.as_mut().filter(|visits| visits.is_due(world.clock)) {
                visits.note(members.iter().map(|id| world.rows[id.row()].at), world.clock.now);
            }
            if *asleep && !*revised {
                continue;
            }
            if members.is_empty() {
                finished.push(*number);
            } else if members.iter().any(|id| world.is_steered(*id)) {
                let runner = PartyRunner {
                    convoy: order.to_bits() as u32,
                    members,
                    is_starting: &|id: Id| party_of[id.row()].is_some_and(|it| it > *number && it >= first_new),
                    visits: visits.as_ref(),
                    ..PartyRunner::without_members(context, names, news, actions, slots, reservations)
                };
                let steps: &[Step] = &records[order].script;
                let status: ScriptStatus = runner.run_script(steps, execution, take(revised));
                *asleep = status == ScriptStatus::AwaitingTasks;
                if status == ScriptStatus::Finished {
                    finished.push(*number);
                }
            }
        }
        for number in finished {
            self.disband(number, context.minds);
        }
    }
}
