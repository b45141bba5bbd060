//! Gathers the goal kinds, facts, actions, statuses, species and behaviours of several files, and reads them as one set.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::{references, script, serialized, species, status};
use crate::base::Name;
use crate::bestiary::{Bestiary, BestiaryData, DeclaredFact};
use crate::script::MAX_NUMBER;
use std::collections::BTreeMap;

/// The definitions of several files, in which a later one replaces an earlier one. The species are gathered but not yet
/// read, because a species may extend one that a later file defines.
pub(super) struct RawDefinitions<'a> {
    definitions: BestiaryData,
    /// Where each species is written. For a species of a serialized bestiary, this is the whole file.
    species: BTreeMap<Name, RonNode<'a>>,
    /// Where each status is written. For a status of a serialized bestiary, this is the whole file.
    statuses: BTreeMap<Name, RonNode<'a>>,
}

impl<'a> RawDefinitions<'a> {
    /// Starts from some definitions that have no species.
    pub fn new(definitions: BestiaryData) -> Self {
        Self { definitions, species: BTreeMap::new(), statuses: BTreeMap::new() }
    }

    /// Adds the definitions among a file's top-level fields.
    pub fn gather(&mut self, fields: &mut FieldReader<'a>) {
        if serialized::holds::<Bestiary>(fields.node) {
            return self.gather_serialized(fields.node);
        }
        for node in fields.items("goal_kinds") {
            if let Some(name) = node.name() {
                self.add_goal_kind(name, node);
            }
        }
        for (field, is_own) in [("facts", false), ("own_facts", true)] {
            for (name, node) in fields.entries(field) {
                self.add_fact(&name.it, fact(node, is_own).unwrap_or(DeclaredFact::plain(0.0, is_own)), node);
            }
        }
        for (name, node) in fields.entries("actions") {
            self.definitions.actions.insert(name.it, node.seconds().unwrap_or(0.0));
        }
        for (name, node) in fields.entries("statuses") {
            self.statuses.insert(name.it, node);
        }
        for (name, node) in fields.entries("species") {
            self.species.insert(name.it, node);
        }
        for (name, node) in fields.entries("behaviours") {
            self.definitions.behaviours.insert(name.it, script::behaviour(node));
        }
    }

    /// Adds the definitions of a file that is a bestiary as serde writes it.
    fn gather_serialized(&mut self, file: RonNode<'a>) {
        let Some(Bestiary(decoded)) = serialized::read(file) else { return };
        for name in &decoded.goal_kinds {
            self.add_goal_kind(name.clone(), file);
        }
        for (name, fact) in &decoded.facts {
            self.add_fact(name, *fact, file);
        }
        for (name, species) in &decoded.species {
            self.species.insert(name.clone(), file);
            self.definitions.species.insert(name.clone(), species.clone());
        }
        for (name, status) in &decoded.statuses {
            self.statuses.insert(name.clone(), file);
            self.definitions.statuses.insert(name.clone(), status.clone());
        }
        self.definitions.actions.extend(decoded.actions.clone());
        self.definitions.behaviours.extend(decoded.behaviours.clone());
    }

    /// Declares a goal kind. Only the first kind beyond the limit is reported, and any further ones are dropped.
    fn add_goal_kind(&mut self, name: Name, node: RonNode<'_>) {
        let kinds = &mut self.definitions.goal_kinds;
        if kinds.len() > Bestiary::MAX_KINDS {
            return;
        }
        kinds.insert(name);
        if kinds.len() > Bestiary::MAX_KINDS {
            node.error::<()>(format!("a bestiary has at most {} goal kinds", Bestiary::MAX_KINDS), None);
        }
    }

    fn add_fact(&mut self, name: &Name, fact: DeclaredFact, node: RonNode<'_>) {
        let earlier: Option<DeclaredFact> = self.definitions.facts.insert(name.clone(), fact);
        if earlier.is_some_and(|earlier| earlier.is_own != fact.is_own) {
            node.error::<()>(format!("`{name}` is under both `facts` and `own_facts`"), None);
        }
    }

    /// Reads the statuses and the species, and returns all the definitions.
    pub fn define(self) -> BestiaryData {
        let mut definitions: BestiaryData = self.definitions;
        let limits =
            [(&self.species, Bestiary::MAX_SPECIES, "species"), (&self.statuses, Bestiary::MAX_STATUSES, "statuses")];
        for (written, most, what) in limits {
            if let Some(extra) = written.values().nth(most) {
                extra.report.error::<()>(&extra.head(), format!("a bestiary has at most {most} {what}"), None);
                return definitions;
            }
        }
        status::read_all(&self.statuses, &mut definitions);
        // So far `definitions` holds only the species of serialized bestiaries. Drop those that a later file replaces.
        for (name, species) in std::mem::take(&mut definitions.species) {
            if serialized::holds::<Bestiary>(self.species[&name]) {
                definitions.species.insert(name, species);
            }
        }
        species::read_all(&self.species, &mut definitions);
        references::check(&self.species, &self.statuses, &definitions);
        definitions
    }
}

/// Reads a fact's declaration: either just its starting value, or the fields `start`, `rate`, `min` and `max`.
fn fact(node: RonNode<'_>, is_own: bool) -> Option<DeclaredFact> {
    if node.word().is_none() {
        return Some(DeclaredFact::plain(node.within(-MAX_NUMBER..=MAX_NUMBER)?, is_own));
    }
    let mut fields = node.fields("a fact")?;
    let [start, rate, min, max] =
        ["start", "rate", "min", "max"].map(|name| fields.get(name).and_then(|it| it.within(-MAX_NUMBER..=MAX_NUMBER)));
    let start: f32 = start.unwrap_or(0.0_f32.max(min.unwrap_or(0.0)).min(max.unwrap_or(MAX_NUMBER)));
    let min: f32 = min.unwrap_or(start.min(0.0));
    let max: f32 = max.unwrap_or(MAX_NUMBER);
    if !(min..=max).contains(&start) {
        return node.error(
            format!("this fact starts at {start}, which is not from its `min` of {min} to its `max` of {max}"),
            None,
        );
    }
    Some(DeclaredFact { start, is_own, rate: rate.unwrap_or(0.0), min, max })
}
