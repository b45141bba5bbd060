//! What scripts call things: places, squads, signals and facts.

use super::blackboard::Blackboard;
use crate::base::{DefinitionFault, Id, Location, Name};
use crate::script::check::{ScenarioNames, squad_for_place};
use crate::script::{ParamType, StatusChange};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptNames {
    /// A place has one point, and a route several.
    pub places: BTreeMap<Name, Vec<Location>>,
    /// A squad's number, counted from 1.
    numbers: BTreeMap<Name, u32>,
    /// The squads, indexed by their number less one.
    pub squads: Vec<Squad>,
    /// Each raised signal gets the next serial number. This holds the latest one of each name, and `raised` the latest
    /// of all.
    pub signals: BTreeMap<Name, u64>,
    pub raised: u64,
    /// Where each signal's last sender stood, if it had a sender.
    pub senders: HashMap<Name, Location>,
    pub facts: Blackboard,
    /// What scripts have done to statuses on this tick. The bodies get it once all scripts have run.
    pub status_changes: BTreeMap<(Id, Name), StatusChange>,
}

#[derive(Clone, Debug)]
pub(crate) struct Squad {
    pub name: Name,
    /// The squad's living members.
    pub members: Vec<Id>,
    pub dead: u32,
    /// Where the killer stood when a member was last killed.
    pub killer: Option<Location>,
}

impl ScriptNames {
    /// The number of a squad. The squad is created if it is new.
    pub fn declare_squad(&mut self, name: &str) -> u32 {
        if let Some((number, _)) = self.squad(name) {
            return number;
        }
        self.squads.push(Squad { name: name.into(), members: Vec::new(), dead: 0, killer: None });
        *self.numbers.entry(name.into()).or_insert(self.squads.len() as u32)
    }

    pub fn squad(&self, name: &str) -> Option<(u32, &[Id])> {
        self.numbers.get(name).map(|number| (*number, &self.squads[*number as usize - 1].members[..]))
    }

    /// Moves a creature from one squad to another. Number 0 is no squad.
    pub fn transfer(&mut self, id: Id, from: u32, to: u32) {
        if let Some(members) = from.checked_sub(1).map(|row| &mut self.squads[row as usize].members) {
            members.retain(|member| *member != id);
        }
        if let Some(row) = to.checked_sub(1) {
            self.squads[row as usize].members.push(id);
        }
    }

    /// Removes a dead creature from the squad with this number, and counts the loss.
    pub fn record_death(&mut self, id: Id, number: u32, killer: Option<Location>) {
        self.transfer(id, number, 0);
        self.facts.own.remove(&id);
        if let Some(squad) = number.checked_sub(1).map(|row| &mut self.squads[row as usize]) {
            squad.dead = squad.dead.saturating_add(1);
            squad.killer = killer.or(squad.killer);
        }
    }

    pub fn raise(&mut self, signal: &Name, from: Option<Location>) {
        self.raised += 1;
        self.signals.insert(signal.clone(), self.raised);
        if let Some(at) = from {
            self.senders.insert(signal.clone(), at);
        } else {
            self.senders.remove(signal);
        }
    }
}

impl ScenarioNames for ScriptNames {
    fn check_name(&self, of: ParamType, name: &str) -> Option<DefinitionFault> {
        match (of, self.places.get(name)) {
            (ParamType::Place, Some(route)) if route.len() > 1 => {
                Some(DefinitionFault::new(format!("`{name}` is a route, but one place is needed here")))
            }
            (ParamType::Place | ParamType::Places, None) if self.numbers.contains_key(name) => {
                Some(squad_for_place(name))
            }
            (ParamType::Place | ParamType::Places, None) => {
                Some(DefinitionFault::unknown("place", name, self.places.keys().map(|each| &**each)))
            }
            (ParamType::Squad, _) if !self.numbers.contains_key(name) => {
                Some(DefinitionFault::unknown("squad", name, self.numbers.keys().map(|each| &**each)))
            }
            _ => None,
        }
    }
}
