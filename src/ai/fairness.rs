//! What a game sets to be fair to its player: how well a team fights, and how many may attack one body at once.

use super::Ai;
use crate::base::{Error, Id, Team, require};
use crate::bestiary::Species;
use crate::creature::Difficulty;

impl Ai {
    /// Sets how well a team's creatures fight, from the next tick on.
    ///
    /// # Errors
    /// If a value is out of range.
    pub fn set_difficulty(&mut self, team: Team, difficulty: Difficulty) -> Result<(), Error> {
        if difficulty.check()? == Difficulty::default() {
            self.world.difficulties.remove(&team);
        } else {
            self.world.difficulties.insert(team, difficulty);
        }
        Ok(())
    }

    /// How well a team's creatures fight.
    pub fn difficulty(&self, team: Team) -> Difficulty {
        self.world.difficulty(team)
    }

    /// Sets how many creatures may attack one body at once, from 0 to 1,000. With `None` its species' `max_attackers`
    /// holds again.
    ///
    /// # Errors
    /// If the id is stale or the number is too large.
    pub fn set_max_attackers(&mut self, id: Id, most: Option<u32>) -> Result<(), Error> {
        require("max_attackers", most.unwrap_or(0) as f32, 0.0..=*Species::ATTACKERS.end())?;
        let usual: Option<u32> = self.world.species(self.body(id)?).def.max_attackers;
        let body = self.body_mut(id)?;
        body.max_attackers = most.or(usual).map(|most| most as u16);
        body.has_own_max_attackers = most.is_some();
        Ok(())
    }

    /// The creatures that have a turn at attacking a body with a `max_attackers`.
    pub fn attackers(&self, id: Id) -> impl Iterator<Item = Id> {
        self.world.turns.get(&id).into_iter().flat_map(|turns| &turns.holders).map(|turn| turn.attacker)
    }
}
