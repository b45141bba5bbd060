//! Going on with an edited scenario.

use super::{Arena, Scenario};
use crate::base::{Error, Id, Location};
use crate::creature::Relation;
use crate::script::Order;
use std::collections::BTreeMap;

impl Arena {
    /// Squads and doors are matched by name.
    pub(super) fn reloaded(mut self, scenario: Scenario) -> Result<Self, Error> {
        let old = std::mem::replace(&mut self.world.scenario, scenario.clone());
        if old.0.ground.is_flat() != scenario.0.ground.is_flat() {
            return Err(Error::Invalid("a match cannot change between a grid and a level: restart it".to_owned()));
        }
        let old_species = self.species;
        self = Self::assemble(self.ai, self.world)?;
        let (old, new) = (&old.0, &scenario.0);
        let numbers: BTreeMap<&str, usize> =
            new.squads.iter().enumerate().map(|(number, squad)| (&*squad.name, number)).collect();

        // A body whose species or team has changed is made anew where it stands: a place and a share of health.
        let mut reborn: Vec<Vec<(Location, f32)>> = vec![Vec::new(); new.squads.len()];
        for slot in &mut self.world.fighters.0 {
            let Some(mut fighter) = slot.take() else { continue };
            let (was, share) =
                (&old.squads[fighter.squad as usize], fighter.health / old_species[fighter.squad as usize].health);
            match numbers.get(&*was.name) {
                Some(&squad) if (&new.squads[squad].species, new.squads[squad].team) == (&was.species, was.team) => {
                    let species = &self.species[squad];
                    if species.health != old_species[fighter.squad as usize].health {
                        fighter.health = share * species.health;
                    }
                    (fighter.squad, fighter.radius) = (squad as u32, species.radius);
                    *slot = Some(fighter);
                }
                squad => {
                    squad.into_iter().for_each(|squad| reborn[*squad].push((fighter.at, share)));
                    self.ai.remove(fighter.id)?;
                }
            }
        }
        self.ai.set_bestiary(new.bestiary.clone())?;
        old.relations.iter().for_each(|(a, b, _)| self.ai.set_relation(*a, *b, Relation::Enemy));
        let was_open = |name: &str| {
            old.doors
                .iter()
                .zip(&self.world.doors)
                .find(|(door, _)| &*door.name == name)
                .map(|(door, open)| (door.open, *open))
        };
        let doors = new.doors.iter().map(|door| {
            was_open(&door.name).filter(|(at_start, _)| *at_start == door.open).map_or(door.open, |(_, now)| now)
        });
        self.world.doors = doors.collect();
        self.lay_out()?;
        self.dig_out(|_, _| true)?;
        self.world.waiting.retain(|name, _| numbers.contains_key(&**name));

        let olds: BTreeMap<&str, _> = old.squads.iter().map(|squad| (&*squad.name, squad)).collect();
        for (squad, (plan, reborn)) in new.squads.iter().zip(reborn).enumerate() {
            let Some(was) = olds.get(&*plan.name) else {
                self.muster(squad)?;
                continue;
            };
            let members = self.ai.squad(&plan.name).to_vec();
            if was.stance != plan.stance && !members.is_empty() {
                self.ai.order(&members, Order::stance(plan.stance))?;
            }
            // Even an unchanged script is swapped, since its steps may have moved to other lines.
            let mut running = false;
            for (order, _) in self.world.scripts.iter().filter(|(_, name)| **name == plan.name) {
                running |= self.ai.revise(*order, plan.script.clone())?;
            }
            if !running && was.script.steps != plan.script.steps {
                self.start_script(squad, &members)?;
            }
            let reborn: Vec<Id> =
                reborn.into_iter().map(|(at, share)| self.enlist(squad, at, share)).collect::<Result<_, _>>()?;
            self.start_script(squad, &reborn)?;
        }
        if old.items != new.items {
            self.lay_items()?;
        }
        Ok(self)
    }
}
