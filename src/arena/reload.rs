//! Hot reload: continuing a match with an edited scenario.

use super::{Arena, Scenario};
use crate::base::{Error, Id, Location, Name};
use crate::creature::Relation;
use crate::script::Order;
use std::collections::HashMap;

impl Arena {
    /// Returns the match as it continues with an edited scenario. Squads and doors are matched by name.
    pub(super) fn reloaded(mut self, scenario: Scenario) -> Result<Self, Error> {
        let old = std::mem::replace(&mut self.world.scenario, scenario.clone());
        if old.0.ground.is_flat() != scenario.0.ground.is_flat() {
            return Err(Error::Invalid("a match cannot change between a grid and a level: restart it".to_owned()));
        }
        let old = &old.0;
        let new = &scenario.0;
        let old_species = self.species.clone();
        let numbers: HashMap<&str, usize> = new.squad_numbers();

        // A body whose species or team has changed is made anew where it stands, with its share of health.
        let mut reborn: Vec<Vec<(Name, Location, f32)>> = vec![Vec::new(); new.squads.len()];
        for row in &mut self.world.fighters.0 {
            let Some(mut fighter) = row.take() else { continue };
            let was = &old.squads[fighter.squad as usize];
            let species = &old_species[fighter.species_row()];
            let squad = numbers.get(&*was.name).copied();
            let share = fighter.health / species.def.health;
            // A body that was spawned, or is in a squad of mixed species, keeps its own species.
            let is_uniform = |squad: &usize| was.mix.is_empty() && new.squads[*squad].mix.is_empty();
            let name = squad
                .filter(|it| species.name == was.species && is_uniform(it))
                .map_or(&species.name, |it| &new.squads[it].species);
            match squad.zip(new.bestiary.species(name)) {
                Some((squad, now)) if (name, new.squads[squad].team) == (&species.name, was.team) => {
                    if now.health != species.def.health {
                        fighter.health = share * now.health;
                    }
                    fighter.squad = squad as u32;
                    fighter.radius = now.radius;
                    *row = Some(fighter);
                }
                kept => {
                    if let Some((squad, _)) = kept {
                        reborn[squad].push((name.clone(), fighter.at, share));
                    }
                    self.ai.remove(fighter.id)?;
                }
            }
        }
        self.ai.set_bestiary(new.bestiary.clone())?;
        self = Self::assemble(self.ai, self.rules, self.world)?;
        for id in Vec::from_iter(self.fighters().map(|fighter| fighter.id)) {
            let row: usize = self.species_row_of(id)?;
            self.world.fighters.get_mut(id).ok_or(Error::StaleId(id))?.species = row as u16;
        }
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
        self.apply_scenario()?;
        self.move_out_of_walls(|_, _| true)?;
        self.world.waiting.retain(|name, _| numbers.contains_key(&**name));

        let old_numbers: HashMap<&str, usize> = old.squad_numbers();
        for (squad, (plan, reborn)) in new.squads.iter().zip(reborn).enumerate() {
            let Some(was) = old_numbers.get(&*plan.name).map(|number| &old.squads[*number]) else {
                self.add_squad(squad)?;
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
            let reborn: Vec<Id> = reborn
                .into_iter()
                .map(|(species, at, share)| self.add_member(squad, &species, at, share))
                .collect::<Result<_, _>>()?;
            self.start_script(squad, &reborn)?;
        }
        let running = self.ai.directors().next();
        match (running, &new.director) {
            (Some(order), Some(script)) => _ = self.ai.revise(order, script.clone())?,
            (Some(order), None) => _ = self.ai.dismiss(order),
            (None, Some(script)) if old.director.as_ref().is_none_or(|old| old.steps != script.steps) => {
                self.ai.direct(script.clone())?;
            }
            (None, _) => {}
        }
        if old.items != new.items {
            self.place_items(old.items.len())?;
        }
        Ok(self)
    }
}
