//! One tick, phase by phase.

use super::directing::fact_reader;
use super::{Ai, Event, MindRequests};
use crate::base::Id;
use crate::creature::combat::{EffectsThisTick, Shot};
use crate::creature::decision::{Bid, GoalKinds, GoalSwitch, settle_claims};
use crate::creature::world::{BodyState, TurnRequest, WorldState};
use crate::creature::{IntentState, KindId, Notice, TickContext};
use crate::script::SquadMemo;
use crate::squad::{PendingEvent, ScriptContext, StepReport};
use crate::terrain::Terrain;

impl Ai {
    /// Lets every creature think once. With the `threads` feature, a large crowd is spread over rayon's current pool.
    pub fn tick(&mut self, terrain: &dyn Terrain) {
        self.events.clear();
        self.take_in_changes_of_team();
        self.find_ground_under_flyers(terrain);
        self.world.extend_trails();
        self.expire_statuses();
        self.world.rebuild_indexes();
        self.world.check_buildings(terrain);
        self.world.review_dangers(terrain);
        self.run_scripts(terrain);
        self.take_in_status_changes();
        self.turn_shields();
        self.check_conditions(Some(terrain));
        self.think(terrain);
        self.minds.publish(&mut self.world);
        self.deal_with_notices(terrain);
        self.world.settle_turns(&mut self.requests.turns);
        settle_claims(&mut self.world, &mut self.requests.bids);
        self.minds.take_links(&self.requests.links, &mut self.world);
        self.minds.find_routes(&mut self.path_queue, &mut self.requests.routes, &self.world, terrain);
        self.announce_orders();
        self.let_flyers_climb();
        self.world.advance();
    }

    /// What happened on the last tick, and to orders since the tick before.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Each step that started or failed on the last tick, and each rule that fired, in order. Orders built in code have none.
    pub fn step_reports(&self) -> &[StepReport] {
        &self.reports
    }

    fn run_scripts(&mut self, terrain: &dyn Terrain) {
        let Self { world, minds, orders, kinds, bestiary, reports, .. } = self;
        let definitions = &*bestiary.0;
        let search_budget: u32 = ScriptContext::budget_for(world.rows.len());
        let memo = SquadMemo::default();
        reports.clear();
        orders.tick(&mut ScriptContext { world, minds, terrain, definitions, kinds, search_budget, memo, reports });
    }

    /// Tells the minds of all changes of team since the last tick in one pass, however many there were.
    fn take_in_changes_of_team(&mut self) {
        if !self.world.former_teams.is_empty() {
            for affected in self.minds.take_in_changes_of_team(&self.world) {
                self.orders.wake(affected);
            }
            self.world.former_teams.clear();
        }
    }

    fn think(&mut self, terrain: &dyn Terrain) {
        let fact = fact_reader(&self.orders, &self.bestiary);
        self.minds.think(&TickContext::new(&self.world, terrain, &self.kinds, &fact));
    }

    /// Turns the minds' news into events, and collects their requests for routes, links, claims and turns.
    fn deal_with_notices(&mut self, terrain: &dyn Terrain) {
        let Self { world, minds, orders, kinds, events, requests, seed, .. } = self;
        let MindRequests { routes, links, bids, turns, pending_effects } = requests;
        routes.clear();
        links.clear();
        bids.clear();
        turns.clear();
        pending_effects.clear();
        minds.for_each_notice(|position, intent, notice| {
            let id: Id = intent.id;
            match notice {
                Notice::Switched(switch) => announce_switch(intent, switch, kinds, events),
                Notice::Finished => orders.wake(id),
                Notice::Stuck => events.push(Event::Stuck { id }),
                Notice::Spotted(enemy) => events.push(Event::Spotted { id, enemy }),
                Notice::LostSight(enemy) => events.push(Event::LostSight { id, enemy }),
                Notice::SawGun { enemy, harm } => world.note_gun(world.rows[id.row()].team, enemy, harm),
                Notice::BeganDodge => events.push(Event::BeganDodge { id }),
                Notice::WantsRoute => routes.push(position),
                Notice::WantsLink => links.push(id),
                Notice::Bid(subject) => bids.push(Bid { bidder: id, subject }),
                Notice::WantsTurn(target) => {
                    turns.push(TurnRequest { target, attacker: id, is_attacking: intent.fire == Some(target) })
                }
                Notice::Attacks { is_ordered, winds_up } => {
                    if !admit_attack(intent, is_ordered, pending_effects, world) {
                        return;
                    }
                    take_aim(intent, world, terrain, *seed);
                    if winds_up {
                        let abilities = world.species(&world.rows[id.row()]).abilities();
                        let ability = intent.ability.map(|number| abilities[usize::from(number)].name.clone());
                        events.push(Event::BeganWindup { id, ability, target: intent.fire });
                    }
                }
            }
        });
    }

    fn announce_orders(&mut self) {
        self.signalled = self.signalled.end..self.orders.names.raised;
        self.events.extend(self.orders.news.drain(..).map(|news| match news {
            PendingEvent::Ended(order, Some(Ok(()))) => Event::OrderDone { order },
            PendingEvent::Ended(order, Some(Err(reason))) => Event::OrderFailed { order, reason },
            PendingEvent::Ended(order, None) => Event::OrderCancelled { order },
            PendingEvent::Signal(name, from) => Event::Signal { name, from },
            PendingEvent::Said(text, id) => Event::Said { id, text },
            PendingEvent::ActionAsked(id, name, at) => Event::ActionAsked { id, name, at },
            PendingEvent::ActionCancelled(id, name) => Event::ActionCancelled { id, name },
            PendingEvent::SpawnAsked(squad, count, at) => Event::SpawnAsked { squad, count, at },
        }));
    }
}

fn announce_switch(intent: &IntentState, switch: GoalSwitch, kinds: &GoalKinds, events: &mut Vec<Event>) {
    let IntentState { id, kind, target, .. } = *intent;
    let flees = |kind: Option<KindId>| kind.is_some_and(|kind| kinds.conduct(kind).flees);
    if flees(kind) && !flees(switch.from) {
        events.push(Event::BeganRetreat { id, from: target });
    }
    let [from, to] = [switch.from, kind].map(|kind| kinds.name(kind).clone());
    events.push(Event::GoalChanged { id, from, to, target, reason: switch.reason });
}

/// Calls an intent's shot or use off if friends have seen to its target. Returns whether it still stands.
fn admit_attack(intent: &mut IntentState, is_ordered: bool, effects: &mut EffectsThisTick, world: &WorldState) -> bool {
    let Some(target) = intent.fire else { return true };
    intent.fire = match intent.ability {
        Some(ability) => effects.admit_use(world, intent.id, ability, target, is_ordered).then_some(target),
        None => effects.admit_shot(world, intent.id, target),
    };
    if intent.fire.is_none() {
        intent.ability = None;
    }
    intent.fire.is_some()
}

/// Moves an intent's aim from where the target is believed to be, to where the weapon should point.
fn take_aim(intent: &mut IntentState, world: &WorldState, terrain: &dyn Terrain, seed: u64) {
    let user: &BodyState = &world.rows[intent.id.row()];
    let species = world.species(user);
    if let Some(ability) = intent.ability.or(species.weapon).and_then(|number| species.ability(number)) {
        let target: Option<&BodyState> = intent.fire.and_then(|id| world.get(id));
        intent.aim =
            Shot { world, terrain, user, ability, target, at: intent.aim, luck: (seed, world.clock.now) }.aim_point();
    }
}
