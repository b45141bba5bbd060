//! One tick, phase by phase.

use super::{Ai, Event, MindRequests};
use crate::base::prefetch::fetch_ahead;
use crate::creature::KindId;
use crate::creature::decision::{Bid, GoalSwitch, settle_claims};
use crate::squad::{PendingEvent, ScriptContext};
use crate::terrain::Terrain;

impl Ai {
    /// Lets every creature think once. With the `threads` feature, a large crowd is spread over rayon's current pool.
    pub fn tick(&mut self, terrain: &dyn Terrain) {
        self.events.clear();
        self.world.rebuild_indexes(self.minds.has_sleepers());
        self.run_scripts(terrain);
        self.check_conditions();
        self.minds.think(&self.world, terrain, &self.kinds);
        self.publish();
        settle_claims(&mut self.world, &mut self.requests.bids);
        self.minds.take_links(&self.requests.links, &mut self.world);
        self.minds.find_routes(&mut self.path_queue, &mut self.requests.routes, &self.world, terrain);
        self.announce_orders();
        self.world.advance();
    }

    /// What happened on the last tick, and to orders since the tick before.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn run_scripts(&mut self, terrain: &dyn Terrain) {
        let Self { world, minds, orders, kinds, bestiary, started, .. } = self;
        let definitions = &*bestiary.0;
        let search_budget = ScriptContext::SEARCH_BUDGET;
        started.clear();
        orders.tick(&mut ScriptContext { world, minds, terrain, definitions, kinds, search_budget, started });
    }

    /// Publishes each creature's public state to the others, emits its events, and collects its requests for routes,
    /// links and claims, which are served one at a time.
    fn publish(&mut self) {
        let Self {
            world,
            minds,
            orders,
            kinds,
            events,
            requests: MindRequests { routes, links, bids, pending_effects },
            ..
        } = self;
        routes.clear();
        links.clear();
        bids.clear();
        pending_effects.clear();
        minds.collect(|row, intent, outbox| {
            let id = intent.id;
            fetch_ahead(&world.rows[id.row()]);
            world.rows[id.row()].public = outbox.public;
            if let Some(GoalSwitch { from, reason }) = outbox.switched {
                let flees = |kind: Option<KindId>| kind.is_some_and(|kind| kinds.conduct(kind).flees);
                if flees(intent.kind) && !flees(from) {
                    events.push(Event::BeganRetreat { id, from: intent.target });
                }
                let [from, to] = [from, intent.kind].map(|kind| kinds.name(kind).clone());
                events.push(Event::GoalChanged { id, from, to, target: intent.target, reason });
            }
            if outbox.finished {
                orders.wake(id);
            }
            if outbox.stuck {
                events.push(Event::Stuck { id });
            }
            if let Some(enemy) = outbox.sighting {
                events.push(if outbox.sees_an_enemy {
                    Event::Spotted { id, enemy }
                } else {
                    Event::LostSight { id, enemy }
                });
            }
            if outbox.dodges {
                events.push(Event::BeganDodge { id });
            }
            if outbox.wants_route {
                routes.push(row);
            }
            if outbox.wants_link {
                links.push(id);
            }
            if let Some(subject) = outbox.bid {
                bids.push(Bid { bidder: id, subject });
            }
            let is_needed = intent.fire.is_none_or(|target| match intent.ability {
                Some(ability) => pending_effects.admit_use(world, id, ability, target, outbox.is_ordered),
                None => {
                    intent.fire = pending_effects.admit_shot(world, id, target);
                    intent.fire.is_some()
                }
            });
            if !is_needed {
                intent.fire = None;
                intent.ability = None;
            } else if outbox.winds_up {
                let abilities = world.species(&world.rows[id.row()]).abilities();
                let ability = intent.ability.map(|number| abilities[usize::from(number)].name.clone());
                events.push(Event::BeganWindup { id, ability, target: intent.fire });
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
