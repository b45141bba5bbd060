//! What scripts call things: places, squads and signals.

use crate::base::{Id, Name};
use crate::bestiary::check::{Fault, World};
use crate::bestiary::script::Type;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    /// A place has one point, and a route several.
    pub places: BTreeMap<Name, Vec<Vec2>>,
    /// A squad's number, counted from 1.
    numbers: BTreeMap<Name, u32>,
    /// The living members, by number less one.
    members: Vec<Vec<Id>>,
    /// Signals are counted as they are raised. This holds the latest count of each name, and of all.
    signals: BTreeMap<Name, u64>,
    pub raised: u64,
}

impl Names {
    /// The number of a squad, which comes into being if it is new.
    pub fn declare_squad(&mut self, name: &str) -> u32 {
        if let Some((number, _)) = self.squad(name) {
            return number;
        }
        self.members.push(Vec::new());
        *self.numbers.entry(name.into()).or_insert(self.members.len() as u32)
    }

    pub fn squad(&self, name: &str) -> Option<(u32, &[Id])> {
        self.numbers.get(name).map(|number| (*number, &self.members[*number as usize - 1][..]))
    }

    /// Moves a creature from one squad to another. Number 0 is no squad.
    pub fn transfer(&mut self, id: Id, from: u32, to: u32) {
        if let Some(members) = from.checked_sub(1).map(|row| &mut self.members[row as usize]) {
            members.retain(|member| *member != id);
        }
        if let Some(row) = to.checked_sub(1) {
            self.members[row as usize].push(id);
        }
    }

    pub fn raise(&mut self, signal: &Name) {
        self.raised += 1;
        self.signals.insert(signal.clone(), self.raised);
    }

    /// The count at which a signal was last raised, or 0.
    pub fn last_raised(&self, signal: &str) -> u64 {
        self.signals.get(signal).copied().unwrap_or(0)
    }
}

impl World for Names {
    fn objects_to(&self, of: Type, name: &str) -> Option<Fault> {
        match (of, self.places.get(name)) {
            (Type::Place, Some(route)) if route.len() > 1 => {
                Some(Fault::new(format!("`{name}` is a route, but one place is needed here")))
            }
            (Type::Place | Type::Places, None) => {
                Some(Fault::unknown("place", name, self.places.keys().map(|each| &**each)))
            }
            (Type::Squad, _) if !self.numbers.contains_key(name) => {
                Some(Fault::unknown("squad", name, self.numbers.keys().map(|each| &**each)))
            }
            _ => None,
        }
    }
}
