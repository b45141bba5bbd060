//! A match's losses and the gunner's shots so far.

use critters::{Arena, ArenaEvent, Id, Outcome, Team};
use std::collections::BTreeMap;

/// Each team's losses and the gunner's shooting record, up to the current tick.
#[derive(Clone, Default)]
pub struct MatchStats {
    pub losses: BTreeMap<Team, u32>,
    /// The shots fired by bodies while a player steered them. `hits`, `kills` and `damage` count the same bodies.
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub damage: f32,
}

impl MatchStats {
    /// Counts the events of the tick that has just run.
    pub fn observe(&mut self, arena: &Arena) {
        let mut struck: Vec<Id> = Vec::new();
        for event in arena.events() {
            match *event {
                ArenaEvent::Combat(Outcome::Shot { by, .. }) if arena.is_controlled(by) => self.shots += 1,
                ArenaEvent::Combat(Outcome::Hit { by, target, damage, .. }) if arena.is_controlled(by) => {
                    self.hits += 1;
                    self.damage += damage;
                    struck.push(target);
                }
                ArenaEvent::Combat(Outcome::Died { id, team, .. }) => {
                    *self.losses.entry(team).or_default() += 1;
                    self.kills += u32::from(struck.contains(&id));
                }
                _ => {}
            }
        }
    }

    /// The share of the player's shots that hit, if any were fired. It is capped at 1, since a bolt that the script
    /// fired before the player took over can add a hit.
    pub fn accuracy(&self) -> Option<f32> {
        (self.shots > 0).then(|| self.hits.min(self.shots) as f32 / self.shots as f32)
    }
}
