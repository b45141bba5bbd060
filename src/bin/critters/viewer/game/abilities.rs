//! The abilities of the selected creatures, and the choice of which creature uses one.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::space::to_vec2;
use critters::{AbilityState, Id, Side};
use std::collections::BTreeMap;

/// The seconds until an ability is ready, for sorting. An ability with no charges left sorts last.
fn wait(state: &AbilityState) -> f32 {
    state.ready_in.unwrap_or(f32::MAX)
}

impl Game {
    /// The selection's abilities, sorted by name. Each has the state of the creature that will have it ready first.
    pub fn abilities(&self) -> Vec<AbilityState<'_>> {
        let mut all = BTreeMap::<&str, AbilityState>::new();
        for state in self.troops().into_iter().flat_map(|id| self.arena().ai().abilities(id)) {
            let best = all.entry(state.name).or_insert(state);
            if wait(&state) < wait(best) {
                *best = state;
            }
        }
        all.into_values().collect()
    }

    /// Uses the `nth` of [`abilities`](Self::abilities) at once if it needs no target, or else waits for a click.
    pub fn choose_ability(&mut self, nth: usize) -> ViewerResult {
        match self.abilities().get(nth).map(|state| (state.name.to_owned(), state.ability.target)) {
            Some((name, Side::Own)) => return self.give(PlayerOrder::Use(name), self.input_state.shift),
            Some((name, side)) => self.commander.arm_ability(&name, side),
            None => {}
        }
        Ok(())
    }

    /// Chooses the selected creatures that an order goes to. An ability with a target is used by only one creature:
    /// the first to have it ready, with the nearest winning a tie. The others carry on with what they were doing.
    pub(super) fn recipients(&self, order: &PlayerOrder) -> Vec<Id> {
        let arena = self.arena();
        let troops = self.troops().into_iter();
        let wait = |id: Id, name: &str| arena.ai().abilities(id).find(|state| state.name == name)?.ready_in;
        let (name, target, at) = match order {
            PlayerOrder::Use(name) => return troops.filter(|id| wait(*id, name).is_some()).collect(),
            PlayerOrder::UseOn(name, target) => {
                (name, Some(*target), arena.fighter(*target).map(|fighter| fighter.location()))
            }
            PlayerOrder::UseAt(name, place) => (name, None, Some(*place)),
            _ => return troops.collect(),
        };
        let rank = |id: Id| {
            let distance = to_vec2(arena.fighter(id)?.location()).distance(to_vec2(at?));
            Some(((target == Some(id), wait(id, name)?.to_bits(), distance.to_bits()), id))
        };
        troops.filter_map(rank).min().map(|(_, id)| id).into_iter().collect()
    }
}
