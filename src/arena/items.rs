//! Placing, picking up, respawning and delivering items.

use super::scenario::ItemSetup;
use super::world::ArenaWorld;
use super::{Arena, ArenaEvent, Pickup};
use crate::base::{Error, Id, Location, Name, TickClock};
use crate::bestiary::Effect;

/// A player picks up an item that is within this many cells of the body's edge.
const GRASP: f32 = 0.4;

/// The most items that effects have left lying about. Beyond that, the oldest go.
pub(crate) const MAX_LEFT: usize = 10_000;

impl Arena {
    /// Puts the scenario's items out, in place of the first `replaced` that are there.
    pub(super) fn place_items(&mut self, replaced: usize) -> Result<(), Error> {
        let ArenaWorld { pickups, scenario, .. } = &mut self.world;
        let old: Vec<Pickup> = pickups.splice(..replaced, scenario.0.items.iter().map(Pickup::new)).collect();
        old.into_iter().filter_map(|pickup| pickup.id).try_for_each(|id| self.ai.remove(id))?;
        pickups[..scenario.0.items.len()].iter_mut().try_for_each(|pickup| pickup.appear(&mut self.ai))
    }

    pub(super) fn leave_item(
        &mut self,
        name: &Name,
        effect: Effect,
        at: Location,
        expires: Option<u32>,
    ) -> Result<(), Error> {
        let mut pickup =
            Pickup { expires, ..Pickup::new(&ItemSetup { name: name.clone(), at, effect, respawn: None }) };
        pickup.appear(&mut self.ai)?;
        self.world.pickups.push(pickup);
        Ok(())
    }

    /// Clears away the items that effects have left, once they are taken or too old, or there are too many.
    fn clear_left_items(&mut self, clock: TickClock) {
        let first: usize = self.world.scenario.0.items.len();
        let mut count: usize = self.world.pickups.len() - first;
        let is_gone = |pickup: &mut Pickup| {
            count -= 1;
            count >= MAX_LEFT || pickup.id.is_none() || pickup.expires.is_some_and(|tick| tick <= clock.now)
        };
        for id in self.world.pickups.extract_if(first.., is_gone).filter_map(|pickup| pickup.id) {
            self.ai.remove(id).expect("an item that is there has an id");
        }
    }

    pub(super) fn grab_underfoot(&mut self, by: Id) {
        let ArenaWorld { fighters, pickups, buffers, .. } = &mut self.world;
        let Some(fighter) = fighters.get(by) else { return };
        let hurt = fighter.health < self.species[fighter.species_row()].def.health;
        let wanted = |pickup: &&Pickup| {
            pickup.at.distance(fighter.at) <= fighter.radius + GRASP
                && (hurt || !matches!(pickup.effect, Effect::Heal(_)))
        };
        buffers.grabs.extend(pickups.iter().filter(wanted).filter_map(|pickup| Some((by, pickup.id?))));
    }

    pub(super) fn handle_items(&mut self, clock: TickClock) {
        let ArenaWorld { fighters, pickups, buffers, events, deliveries, .. } = &mut self.world;
        for pickup in pickups {
            if pickup.due.is_some_and(|due| due <= clock.now) {
                pickup.appear(&mut self.ai).expect("it lay there before");
            }
            // If several bodies reach the item on the same tick, the nearest gets it.
            let rivals = buffers
                .grabs
                .iter()
                .filter(|(_, item)| pickup.id == Some(*item))
                .filter_map(|(by, _)| fighters.get(*by));
            let nearest = rivals.min_by(|a, b| a.at.distance(pickup.at).total_cmp(&b.at.distance(pickup.at)));
            let Some(taker) = nearest.map(|rival| rival.id).and_then(|id| fighters.get_mut(id)) else { continue };
            match pickup.effect {
                Effect::Heal(amount) => {
                    taker.health = (taker.health + amount).min(self.species[taker.species_row()].def.health)
                }
                Effect::Boost { speed, damage, seconds } => {
                    self.ai.boost(taker.id, speed, damage, seconds).expect("a boost has been checked")
                }
                Effect::Carry => taker.load = taker.load.saturating_add(1),
            }
            events.push(ArenaEvent::PickedUp { by: taker.id, item: pickup.name.clone(), at: pickup.at });
            if let Some(id) = pickup.id.take() {
                self.ai.remove(id).expect("an item that is there has an id");
            }
            pickup.due = pickup.respawn.map(|seconds| clock.after(seconds));
        }
        buffers.grabs.clear();
        for by in buffers.drops.drain(..) {
            if let Some(carrier) = fighters.get_mut(by).filter(|carrier| carrier.load > 0) {
                let count = std::mem::take(&mut carrier.load);
                let delivered = deliveries.entry(carrier.team).or_default();
                *delivered = delivered.saturating_add(count);
                events.push(ArenaEvent::Delivered { by, count });
            }
        }
        self.clear_left_items(clock);
    }
}
