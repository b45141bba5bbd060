//! One tick, phase by phase.

use super::{Ai, Event, State};
use crate::base::Id;
use crate::base::cache::fetch_ahead;
use crate::bestiary::Tactic;
use crate::creature::Intent;
use crate::creature::goals::Kinds;
use crate::creature::scene::Scene;
use crate::squad::{News, Orders, Stage};
use crate::terrain::Terrain;
use rustc_hash::FxHashMap;

/// Lists that are filled afresh on each tick, and kept only for their memory.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The rows of the minds that want a route.
    lost: Vec<u32>,
    /// The distance to an item, who wants it, and the item.
    bids: Vec<(f32, Id, Id)>,
    /// Damage that this tick's shots will do.
    pledged: FxHashMap<Id, f32>,
}

impl Ai {
    /// Lets every creature think once. With the `threads` feature, a large crowd is spread over rayon's current pool.
    pub fn tick(&mut self, terrain: &dyn Terrain) {
        let State { scene, minds, orders, kinds, bestiary, router, events, scratch, .. } = &mut self.0;
        events.clear();

        scene.survey();
        orders.tick(&mut Stage { scene, minds, terrain, definitions: &bestiary.0, kinds });
        minds.think(scene, terrain, kinds);
        minds.with_all(|minds, intents| {
            publish(scene, orders, intents, kinds, events, scratch);
            settle_claims(scene, &mut scratch.bids);
            router.serve(&scratch.lost, minds, scene, terrain);
        });

        events.extend(orders.news.drain(..).map(|news| match news {
            News::Ended(order, Some(Ok(()))) => Event::OrderDone { order },
            News::Ended(order, Some(Err(reason))) => Event::OrderFailed { order, reason },
            News::Ended(order, None) => Event::OrderCancelled { order },
            News::Signal(name) => Event::Signal { name },
        }));
        scene.clock.now += 1;
        scene.hazards.clear();
        scene.noises.retain(|noise| scene.clock.now < noise.until);
    }

    /// What each creature wants, as of the last tick. Actors are left out.
    #[inline]
    pub fn intents(&self) -> impl Iterator<Item = (Id, Intent)> {
        self.0.minds.intents().filter(|intent| intent.steered).map(|intent| (intent.id, intent))
    }

    /// What happened on the last tick, and to orders since the tick before.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }
}

/// Shows each creature's bearing to the others, and gathers what has to be dealt with one creature at a time.
fn publish(
    scene: &mut Scene,
    orders: &mut Orders,
    intents: &mut [Intent],
    kinds: &Kinds,
    events: &mut Vec<Event>,
    scratch: &mut Scratch,
) {
    let Scratch { lost, bids, pledged } = scratch;
    lost.clear();
    bids.clear();
    pledged.clear();
    for (row, intent) in (0..).zip(intents).filter(|(_, intent)| intent.steered) {
        let id = intent.id;
        fetch_ahead(intent);
        fetch_ahead(&scene.rows[id.slot()]);
        scene.rows[id.slot()].bearing = intent.bearing;
        if let Some((before, reason)) = intent.switched {
            let [from, to] = [before, intent.kind].map(|kind| kinds.name(kind).clone());
            events.push(Event::GoalChanged { id, from, to, target: intent.target, reason });
        }
        if intent.finished {
            orders.wake(id);
        }
        if intent.stuck {
            events.push(Event::Stuck { id });
        }
        if intent.wants_route {
            lost.push(row);
        }
        if let Some(item) = intent.bid {
            bids.push((scene.rows[item.slot()].at.distance(scene.rows[id.slot()].at), id, item));
        }
        intent.fire = intent.fire.filter(|target| is_worth_a_shot(scene, id, *target, pledged));
    }
}

/// All decide from the same snapshot, so many may pick a target that a few will kill. The rest keep their shots.
fn is_worth_a_shot(scene: &Scene, shooter: Id, target: Id, pledged: &mut FxHashMap<Id, f32>) -> bool {
    let (breed, body) = (scene.breed(&scene.rows[shooter.slot()]), &scene.rows[target.slot()]);
    let Some(weapon) = breed.arms.as_ref().map(|arms| &arms.weapon) else { return false };
    // A bolt may miss, so only hits that are sure hold a shot back.
    if weapon.projectile_speed.is_some() {
        return true;
    }
    let pledged = pledged.entry(target).or_default();
    let doomed = body.health > 0.0 && body.health <= body.incoming(scene.clock.now) + *pledged;
    if doomed && breed.uses(Tactic::FocusFire) {
        return false;
    }
    *pledged += weapon.damage;
    true
}

/// A claim lasts while its holder goes on bidding. A free item goes to the nearest bidder of each team.
fn settle_claims(scene: &mut Scene, bids: &mut [(f32, Id, Id)]) {
    let Scene { items, rows, .. } = scene;
    bids.sort_unstable_by_key(|(_, bidder, _)| *bidder);
    for (id, item) in items.iter_mut() {
        let bids_on = |holder: &Id| bids.binary_search_by_key(holder, |bid| bid.1).is_ok_and(|nth| bids[nth].2 == *id);
        item.claims.retain(|(_, holder)| bids_on(holder));
    }
    bids.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    for (_, bidder, item) in bids {
        let team = rows[bidder.slot()].team;
        if let Some(item) = items.get_mut(item).filter(|item| item.claimant(team).is_none()) {
            item.claims.push((team, *bidder));
        }
    }
}
