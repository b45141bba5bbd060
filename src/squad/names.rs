//! What scripts call things: places, squads, signals and facts.

use super::blackboard::Blackboard;
use crate::base::{DefinitionFault, Id, Location, Name};
use crate::script::check::{ScenarioNames, squad_for_place};
use crate::script::{ParamType, StatusChange};
use litemap::LiteMap;
use std::collections::{BTreeMap, HashMap};

/// The named things that all scripts share.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptNames {
    /// The points of each named place or route. A place has one point, and a route several.
    pub places: BTreeMap<Name, Vec<Location>>,
    /// Each squad's number, counted from 1.
    numbers: HashMap<Name, u32>,
    /// The squads, indexed by their number less one.
    pub squads: Vec<Squad>,
    /// The serial number of the latest signal of each name. Each signal that is raised gets the next number.
    pub signals: LiteMap<Name, u64>,
    /// The number of signals raised so far, which is the serial number of the latest.
    pub raised: u64,
    /// Where each signal's last sender stood, if it had a sender.
    pub senders: HashMap<Name, Location>,
    pub facts: Blackboard,
    /// What scripts have done to statuses on this tick. The bodies get these changes once all scripts have run.
    pub status_changes: BTreeMap<(Id, Name), StatusChange>,
}

/// A named set of bodies, which scripts can refer to.
#[derive(Clone, Debug)]
pub(crate) struct Squad {
    pub name: Name,
    /// The squad's living members.
    pub members: Vec<Id>,
    /// How many members have died.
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
        let number: u32 = self.squads.len() as u32;
        self.numbers.insert(name.into(), number);
        number
    }

    /// The number and the living members of a squad.
    pub fn squad(&self, name: &str) -> Option<(u32, &[Id])> {
        self.numbers.get(name).map(|number| (*number, &self.squads[*number as usize - 1].members[..]))
    }

    /// Moves a creature from one squad to another. Number 0 is no squad.
    pub fn transfer(&mut self, id: Id, from: u32, to: u32) {
        if let Some(squad) = self.numbered_mut(from) {
            squad.members.retain(|member| *member != id);
        }
        if let Some(squad) = self.numbered_mut(to) {
            squad.members.push(id);
        }
    }

    /// The squad with a number, or `None` for the number 0.
    fn numbered_mut(&mut self, number: u32) -> Option<&mut Squad> {
        number.checked_sub(1).map(|row| &mut self.squads[row as usize])
    }

    /// Removes a dead creature from the squad with this number, and counts the loss.
    pub fn record_death(&mut self, id: Id, number: u32, killer: Option<Location>) {
        self.transfer(id, number, 0);
        self.facts.own.remove(&id);
        if let Some(squad) = self.numbered_mut(number) {
            squad.dead = squad.dead.saturating_add(1);
            squad.killer = killer.or(squad.killer);
        }
    }

    /// Raises a signal. `from` is where its sender stands, if it has one.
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
                Some(DefinitionFault::unknown("squad", name, self.squads.iter().map(|squad| &*squad.name)))
            }
            _ => None,
        }
    }
}
