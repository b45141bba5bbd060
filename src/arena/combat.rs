//! Lets the rules play their tick, and brings the bodies into line with what comes of it.

use super::fighter::Fighter;
use super::walls::Walls;
use super::{Arena, ArenaEvent};
use crate::base::{Error, Id, Location, TickClock};
use crate::rules::{Outcome, Referee, Shove};
use glam::Vec2;

/// The arena has dashes and knock-backs slide along walls as a player's body does.
impl Referee for Walls<'_> {
    fn slide(&self, shove: &Shove) -> [f32; 2] {
        self.fighters.get(shove.id()).map_or([0.0; 2], |fighter| self.along(fighter, shove.velocity().into()).into())
    }
}

impl Arena {
    pub(super) fn fight(&mut self, clock: TickClock) {
        for id in std::mem::take(&mut self.world.pending_kills) {
            if let Some(victim) = self.world.fighters.get_mut(id) {
                victim.health = 0.0;
                _ = self.ai.set_body(id, victim.body());
            }
        }
        let walls = Walls { ground: &self.world.ground, fighters: &self.world.fighters, species: &self.species };
        self.rules.tick_with(&mut self.ai, self.world.ground.terrain(), &walls);
        for step in self.rules.forced_steps() {
            if let Some(fighter) = self.world.fighters.get_mut(step.id) {
                fighter.wanted = step.velocity.into();
                fighter.leaps_to = step.leaps_to;
            }
        }
        for nth in 0..self.rules.outcomes().len() {
            let outcome: Outcome = self.rules.outcomes()[nth].clone();
            // An outcome can be about a body that has died later on the same tick.
            _ = self.take_outcome(&outcome, clock);
            self.world.events.push(ArenaEvent::Combat(outcome));
        }
    }

    fn take_outcome(&mut self, outcome: &Outcome, clock: TickClock) -> Result<(), Error> {
        match *outcome {
            Outcome::Hit { target, .. } | Outcome::Affected { target, .. } => {
                let fighter: &mut Fighter = self.world.fighters.get_mut(target).ok_or(Error::StaleId(target))?;
                fighter.health = self.ai.body_info(target)?.health;
            }
            Outcome::Died { id, .. } => _ = self.world.fighters.remove(id),
            Outcome::Spawned { id, at, .. } => self.adopt(id, at)?,
            Outcome::Became { id, .. } => self.refit(id)?,
            Outcome::Left { ref item, effect, seconds, at, .. } => {
                self.leave_item(item, effect, self.world.ground.settle(at), seconds.map(|it| clock.after(it)))?
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives a spawned creature its body, and starts it on its squad's script.
    fn adopt(&mut self, id: Id, at: Location) -> Result<(), Error> {
        let name: Option<&str> = self.ai.body_info(id)?.squad;
        let Some(squad) = self.world.scenario.0.squads.iter().position(|squad| Some(&*squad.name) == name) else {
            // A reload has taken the squad away.
            return self.ai.remove(id);
        };
        let at: Location = self.site_for(&self.species[self.species_row_of(id)?].def, at);
        self.ai.teleport(id, at)?;
        self.add_fighter(id, squad, at, 1.0)?;
        self.start_script(squad, &[id])
    }

    /// Gives a body the size and the health of the species that it has become, and puts it where that fits.
    fn refit(&mut self, id: Id) -> Result<(), Error> {
        let old: &Fighter = self.fighter(id).ok_or(Error::StaleId(id))?;
        let was_at: Location = old.at;
        let ground: Location = self.ground_under(old);
        let row: usize = self.species_row_of(id)?;
        let species = &self.species[row];
        let at: Location = match species.def.flies {
            Some(_) => Location::new(was_at.xy, was_at.to_3d().z),
            None if self.agent(old).flies().is_some() || species.def.solid => self.site_for(&species.def, ground),
            None => was_at,
        };
        let fighter: &mut Fighter = self.world.fighters.get_mut(id).ok_or(Error::StaleId(id))?;
        fighter.species = row as u16;
        fighter.radius = species.def.radius;
        fighter.health = self.ai.body_info(id)?.health;
        fighter.at = at;
        // This tick's step was chosen for the old body, and could lead the new one into a wall.
        fighter.wanted = Vec2::ZERO;
        fighter.climb = 0.0;
        self.move_out_of_walls(|_, it| it.id == id)
    }
}
