//! Placing, picking up, respawning and delivering items.

use super::fighter::ActiveBoost;
use super::world::ArenaWorld;
use super::{Arena, ArenaEvent, Effect, Pickup};
use crate::base::{Error, Id, TickClock};

/// A player picks up an item that is within this many cells of the body's edge.
const GRASP: f32 = 0.4;

impl Arena {
    /// Puts the scenario's items out, in place of any that are there.
    pub(super) fn place_items(&mut self) -> Result<(), Error> {
        let ArenaWorld { pickups, scenario, .. } = &mut self.world;
        pickups.drain(..).filter_map(|pickup| pickup.id).try_for_each(|id| self.ai.remove(id))?;
        for item in &scenario.0.items {
            let mut pickup = Pickup::new(item);
            pickup.appear(&mut self.ai)?;
            pickups.push(pickup);
        }
        Ok(())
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
                    taker.boost = Some(ActiveBoost { speed, damage, until: clock.after(seconds) })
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
    }
}
