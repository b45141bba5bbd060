//! `BestiaryData`: what a bestiary holds, and the checks of the names that its definitions use.

use super::effect::AbilityEffect;
use super::species::Species;
use super::status::Status;
use crate::base::{DefinitionFault, Error, Name, sorted_keys};
use crate::script::{Behaviour, MAX_NUMBER, ParamType, check};
use litemap::LiteMap;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

static BUILT_IN_STATUSES: LazyLock<[(&str, Status); 3]> = LazyLock::new(Status::built_in);

/// The contents of a [`Bestiary`](super::Bestiary), which its clones share.
#[derive(Clone, Debug, Default)]
pub(crate) struct BestiaryData {
    pub species: LiteMap<Name, Species>,
    pub behaviours: BTreeMap<Name, Behaviour>,
    /// The statuses that are not built in.
    pub statuses: LiteMap<Name, Status>,
    /// The goal kinds that need no declaration.
    pub built_in_kinds: Vec<Name>,
    /// The goal kinds that a game adds.
    pub goal_kinds: BTreeSet<Name>,
    pub facts: BTreeMap<Name, DeclaredFact>,
    /// The actions that scripts may ask the game to perform, and how many seconds each takes in the arena.
    pub actions: FxHashMap<Name, f32>,
    /// The text of each file that the bestiary was loaded from, for the debugger. A save holds only its scenario's
    /// files.
    pub sources: BTreeMap<Name, Name>,
    /// The folder of the file that was loaded, as a prefix of the names in `sources`. It is not saved.
    pub folder: Option<Name>,
}

/// The declaration of a fact, which is a named number on the blackboard that scripts read and write.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredFact {
    /// The fact's value until it is first written.
    pub start: f32,
    /// Whether each creature has its own value of the fact. If not, all share one.
    pub is_own: bool,
    /// How much the fact changes by itself in a second.
    pub rate: f32,
    pub min: f32,
    pub max: f32,
}

impl DeclaredFact {
    /// A fact that changes only when it is written, and has no limits of its own.
    pub fn plain(start: f32, is_own: bool) -> Self {
        Self { start, is_own, rate: 0.0, min: -MAX_NUMBER, max: MAX_NUMBER }
    }
}

impl BestiaryData {
    /// The names of all goal kinds, the built-in ones first.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let own = self.goal_kinds.iter().filter(|name| !self.built_in_kinds.contains(name));
        self.built_in_kinds.iter().chain(own).map(|name| &**name)
    }

    /// Whether a goal kind is one that a game has to add.
    pub fn is_custom_kind(&self, name: &str) -> bool {
        self.goal_kinds.contains(name) && !self.built_in_kinds.iter().any(|each| &**each == name)
    }

    /// Everything that is wrong with a species, each with the path of its field.
    pub fn faults_of(&self, species: &Species) -> Vec<(String, DefinitionFault)> {
        let mut faults = species.faults(&self.kinds().collect::<Vec<_>>());
        for (path, ability) in species.abilities_by_path() {
            let found = ability.when.iter().flat_map(|when| check::test_values(&when.0));
            faults.extend(found.map(|fault| (format!("{path}.when"), fault)));
        }
        faults.extend(self.unknown_statuses(species.effects_by_path()));
        faults
    }

    /// Everything that is wrong with a status, each with the path of its field.
    pub fn faults_of_status(&self, status: &Status) -> Vec<(String, DefinitionFault)> {
        let mut faults: Vec<(String, DefinitionFault)> = status.faults().0;
        faults.extend(self.unknown_statuses(AbilityEffect::by_path(&status.effects, "effects")));
        faults
    }

    /// Checks effects that a game applies to a body.
    pub fn check_effects(&self, effects: &[AbilityEffect]) -> Result<(), Error> {
        AbilityEffect::check_values(effects)?;
        Ok(effects.iter().filter_map(AbilityEffect::status).try_for_each(|name| self.check_status(name))?)
    }

    /// A fault for each of the effects that names a status which the bestiary lacks.
    fn unknown_statuses(&self, effects: Vec<(String, &AbilityEffect)>) -> Vec<(String, DefinitionFault)> {
        effects
            .into_iter()
            .filter_map(|(path, effect)| Some((path, self.check_status(effect.status()?).err()?)))
            .collect()
    }

    /// Fails with a suggestion if there is no status of this name.
    pub fn check_status(&self, name: &str) -> Result<(), DefinitionFault> {
        if self.all_statuses().any(|(each, _)| each == name) {
            return Ok(());
        }
        Err(undeclared("status", "statuses", name, self.all_statuses().map(|(name, _)| name)))
    }

    /// Every status, the built-in ones first.
    pub fn all_statuses(&self) -> impl Iterator<Item = (&str, &Status)> {
        let built_in = BUILT_IN_STATUSES.iter().filter(|(name, _)| !self.statuses.contains_key(*name));
        built_in.map(|(name, it)| (*name, it)).chain(self.statuses.iter().map(|(name, it)| (&**name, it)))
    }

    /// Every tag: the names and the `tags` of the species, and the names of the statuses.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let of_species = self.species.iter().flat_map(|(name, it)| it.tags.iter().map(String::as_str).chain([&**name]));
        of_species.chain(self.all_statuses().map(|(name, _)| name))
    }

    /// The effects of all statuses.
    pub fn status_effects(&self) -> impl Iterator<Item = &AbilityEffect> {
        self.statuses.values().flat_map(|status| &status.effects)
    }

    /// The names of the items that effects can leave.
    pub fn items_left(&self) -> impl Iterator<Item = &str> {
        let of_species = self.species.values().flat_map(Species::effects_by_path).map(|(_, effect)| effect);
        let all = of_species.chain(self.status_effects());
        all.filter_map(|it| if let AbilityEffect::Leave { item, .. } = it { Some(&**item) } else { None })
    }

    /// Looks up the named species, and every species that they or a status can spawn or become, directly or in turn. The
    /// result is sorted by name. Unknown names are skipped.
    pub fn with_offspring<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> Vec<(&'a str, &'a Species)> {
        let mut open = Vec::from_iter(names);
        open.extend(self.status_effects().filter_map(AbilityEffect::species));
        let mut found: BTreeSet<&str> = BTreeSet::new();
        while let Some(name) = open.pop() {
            if let Some(species) = self.species.get(name)
                && found.insert(name)
            {
                open.extend(species.effects_by_path().into_iter().filter_map(|(_, effect)| effect.species()));
            }
        }
        found.iter().filter_map(|name| Some((*name, self.species.get(*name)?))).collect()
    }
}

impl check::ScriptVocabulary for BestiaryData {
    fn behaviours(&self) -> &BTreeMap<Name, Behaviour> {
        &self.behaviours
    }

    fn goal_kinds(&self) -> Vec<&str> {
        self.kinds().collect()
    }

    fn abilities(&self) -> Box<dyn Iterator<Item = &str> + '_> {
        Box::new(self.species.values().flat_map(|species| species.abilities.keys()).map(String::as_str))
    }

    fn check_name(&self, of: ParamType, name: &str) -> Option<DefinitionFault> {
        match of {
            ParamType::Status => self.check_status(name).err(),
            ParamType::Fact if !self.facts.contains_key(name) => {
                Some(undeclared("fact", "facts", name, self.facts.keys().map(|each| &**each)))
            }
            ParamType::Action if !self.actions.contains_key(name) => {
                Some(undeclared("action", "actions", name, sorted_keys(&self.actions).iter().map(|each| &**each)))
            }
            ParamType::Tag if !self.tags().any(|tag| tag == name) => {
                Some(DefinitionFault::unknown("tag", name, BTreeSet::from_iter(self.tags())))
            }
            _ => None,
        }
    }
}

/// The fault of a name that is not among the `known` ones. If there are none to suggest, the advice is to declare it under
/// the bestiary's field `section`. `what` is the kind of name, such as "fact".
fn undeclared<'a>(what: &str, section: &str, name: &str, known: impl Iterator<Item = &'a str>) -> DefinitionFault {
    let fault = DefinitionFault::unknown(what, name, known);
    DefinitionFault { help: fault.help.or_else(|| Some(format!("declare it under `{section}`"))), ..fault }
}
