//! The abilities of the selection, and who uses one when the player says so.

use super::Game;
use crate::viewer::error::ViewerResult;
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::space::flat;
use critters::{AbilityState, Id, Side};
use std::collections::BTreeMap;

/// One that has run out for good is ready last.
fn wait(state: &AbilityState) -> f32 {
    state.ready_in.unwrap_or(f32::MAX)
}

impl Game {
    /// In the order of their names, each as it stands for whoever has it ready first.
    pub fn abilities(&self) -> Vec<AbilityState<'_>> {
        let mut all = BTreeMap::<&str, AbilityState>::new();
        for state in self.troops().into_iter().flat_map(|id| self.arena().ai().abilities(id)) {
            let best = all.entry(state.name).or_insert(state);
            *best = if wait(&state) < wait(best) { state } else { *best };
        }
        all.into_values().collect()
    }

    /// Uses one of those at once if it needs no target, or else waits for a click.
    pub fn choose_ability(&mut self, nth: usize) -> ViewerResult {
        match self.abilities().get(nth).map(|it| (it.name.to_owned(), it.ability.target)) {
            Some((name, Side::Own)) => return self.give(PlayerOrder::Use(name), self.hands.shift),
            Some((name, side)) => self.commander.arm_ability(&name, side),
            None => {}
        }
        Ok(())
    }

    /// Those of the selection whom an order goes to. An ability with a target is used by one alone: the first to have
    /// it ready, and of those the nearest. The rest go on with what they were doing.
    pub(super) fn recipients(&self, order: &PlayerOrder) -> Vec<Id> {
        let (arena, troops) = (self.arena(), self.troops().into_iter());
        let wait = |id: Id, name: &str| arena.ai().abilities(id).find(|it| it.name == name)?.ready_in;
        let (name, target, at) = match order {
            PlayerOrder::Use(name) => return troops.filter(|id| wait(*id, name).is_some()).collect(),
            PlayerOrder::UseOn(name, target) => (name, Some(*target), arena.fighter(*target).map(|it| it.location())),
            PlayerOrder::UseAt(name, place) => (name, None, Some(*place)),
            _ => return troops.collect(),
        };
        let rank = |id: Id| {
            let distance = flat(arena.fighter(id)?.location()).distance(flat(at?));
            Some(((target == Some(id), wait(id, name)?.to_bits(), distance.to_bits()), id))
        };
        troops.filter_map(rank).min().map(|(_, id)| id).into_iter().collect()
    }
}
