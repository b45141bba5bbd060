//! Items: lying about, being taken, coming back, and being delivered.

use super::fighter::Boost;
use super::{Arena, ArenaEvent, Effect, World};
use crate::base::{Error, Id, Name};
use crate::creature::ItemKind;
use crate::creature::breed::Clock;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A player picks up what is this near the edge of the body.
const GRASP: f32 = 0.4;

/// One of a scenario's items.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pickup {
    name: Name,
    at: Vec2,
    effect: Effect,
    respawn: Option<f32>,
    id: Option<Id>,
    /// The tick on which it comes back.
    due: Option<u32>,
}

impl Pickup {
    /// Its id while it is there to be taken. It comes back with a new one.
    pub fn id(&self) -> Option<Id> {
        self.id
    }

    /// What scripts call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it lies.
    pub fn position(&self) -> [f32; 2] {
        self.at.into()
    }

    /// What it does.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    fn appear(&mut self, ai: &mut crate::ai::Ai) -> Result<(), Error> {
        let kind = match self.effect {
            Effect::Heal(_) => ItemKind::Heal,
            Effect::Boost { .. } => ItemKind::Boost,
            Effect::Carry => ItemKind::Carry,
        };
        (self.id, self.due) = (Some(ai.add_item(&self.name, kind, self.at)?), None);
        Ok(())
    }
}

impl Arena {
    /// Puts the scenario's items out, in place of any that are there.
    pub(super) fn lay_items(&mut self) -> Result<(), Error> {
        let World { pickups, scenario, .. } = &mut self.world;
        pickups.drain(..).filter_map(|pickup| pickup.id).try_for_each(|id| self.ai.remove(id))?;
        for item in &scenario.0.items {
            let (name, at, effect, respawn) = (item.name.clone(), item.at, item.effect, item.respawn);
            let mut pickup = Pickup { name, at, effect, respawn, id: None, due: None };
            pickup.appear(&mut self.ai)?;
            pickups.push(pickup);
        }
        Ok(())
    }

    pub(super) fn grab_underfoot(&mut self, by: Id) {
        let World { fighters, pickups, scratch, .. } = &mut self.world;
        let Some(fighter) = fighters.get(by) else { return };
        let hurt = fighter.health < self.species[fighter.squad as usize].health;
        let wanted = |pickup: &&Pickup| {
            pickup.at.distance(fighter.at) <= fighter.radius + GRASP
                && (hurt || !matches!(pickup.effect, Effect::Heal(_)))
        };
        scratch.grabs.extend(pickups.iter().filter(wanted).filter_map(|pickup| Some((by, pickup.id?))));
    }

    pub(super) fn handle_items(&mut self, clock: Clock) {
        let World { fighters, pickups, scratch, events, deliveries, .. } = &mut self.world;
        for pickup in pickups {
            if pickup.due.is_some_and(|due| due <= clock.now) {
                pickup.appear(&mut self.ai).expect("it lay there before");
            }
            // Of rivals who reach it on the same tick, the nearest gets it.
            let rivals = scratch
                .grabs
                .iter()
                .filter(|(_, item)| pickup.id == Some(*item))
                .filter_map(|(by, _)| fighters.get(*by));
            let nearest = rivals.min_by(|a, b| a.at.distance(pickup.at).total_cmp(&b.at.distance(pickup.at)));
            let Some(taker) = nearest.map(|rival| rival.id).and_then(|id| fighters.get_mut(id)) else { continue };
            match pickup.effect {
                Effect::Heal(amount) => {
                    taker.health = (taker.health + amount).min(self.species[taker.squad as usize].health)
                }
                Effect::Boost { speed, damage, seconds } => {
                    taker.boost = Some(Boost { speed, damage, until: clock.after(seconds) })
                }
                Effect::Carry => taker.load += 1,
            }
            events.push(ArenaEvent::PickedUp { by: taker.id, item: pickup.name.clone(), at: pickup.at.into() });
            pickup.id.take().into_iter().for_each(|id| self.ai.remove(id).expect("an item that is there has an id"));
            pickup.due = pickup.respawn.map(|seconds| clock.after(seconds));
        }
        scratch.grabs.clear();
        for by in scratch.drops.drain(..) {
            if let Some(carrier) = fighters.get_mut(by).filter(|carrier| carrier.load > 0) {
                let count = std::mem::take(&mut carrier.load);
                *deliveries.entry(carrier.team).or_default() += count;
                events.push(ArenaEvent::Delivered { by, count });
            }
        }
    }
}
