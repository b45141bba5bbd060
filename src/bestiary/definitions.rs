//! All the species and behaviours of a game.

use super::effect::AbilityEffect;
use super::species::Species;
use super::status::Status;
use crate::base::{CowArc, DefinitionFault, Error, Name, require};
use crate::script::{Behaviour, MAX_NUMBER, Order, ParamType, check};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

static BUILT_IN_STATUSES: LazyLock<[(&str, Status); 3]> = LazyLock::new(Status::built_in);

/// The species and behaviours of a game. Cloning is cheap.
///
/// Load one with [`load_bestiary`](crate::load_bestiary) or a [`Loader`](crate::Loader), or build it in code:
///
/// ```
/// use critters::{Bestiary, Order, Species, Weapon};
///
/// let mut wolf = Species::default();
/// wolf.speed = 6.0;
/// wolf.weapon = Some(Weapon::new(10.0, 0.5, 0.3));
///
/// let mut bestiary = Bestiary::standard();
/// bestiary.add_species("wolf", wolf)?;
/// bestiary.add_behaviour("prowl", Order::attack_move([9.0, 2.0]).then(Order::move_to([2.0, 2.0])).forever())?;
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bestiary(pub(crate) CowArc<BestiaryData>);

/// The contents of a [`Bestiary`], which its clones share.
#[derive(Clone, Debug, Default)]
pub(crate) struct BestiaryData {
    pub species: BTreeMap<Name, Species>,
    pub behaviours: BTreeMap<Name, Behaviour>,
    /// The statuses that are not built in.
    pub statuses: BTreeMap<Name, Status>,
    /// The goal kinds that need no declaration.
    pub built_in_kinds: Vec<Name>,
    /// The goal kinds that a game adds.
    pub goal_kinds: BTreeSet<Name>,
    pub facts: BTreeMap<Name, DeclaredFact>,
    /// The actions that scripts may ask the game to perform, and how many seconds each takes in the arena.
    pub actions: BTreeMap<Name, f32>,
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
        let fault = DefinitionFault::unknown("status", name, self.all_statuses().map(|(name, _)| name));
        Err(DefinitionFault { help: fault.help.or_else(|| Some("declare it under `statuses`".to_owned())), ..fault })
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
        found.iter().map(|name| (*name, &self.species[*name])).collect()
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
        let undeclared = |what: &str, known: Vec<&Name>| {
            let fault = DefinitionFault::unknown(what, name, known.iter().map(|each| &***each));
            DefinitionFault { help: fault.help.or_else(|| Some(format!("declare it under `{what}s`"))), ..fault }
        };
        match of {
            ParamType::Status => self.check_status(name).err(),
            ParamType::Fact if !self.facts.contains_key(name) => Some(undeclared("fact", self.facts.keys().collect())),
            ParamType::Action if !self.actions.contains_key(name) => {
                Some(undeclared("action", self.actions.keys().collect()))
            }
            ParamType::Tag if !self.tags().any(|tag| tag == name) => {
                Some(DefinitionFault::unknown("tag", name, BTreeSet::from_iter(self.tags())))
            }
            _ => None,
        }
    }
}

impl Bestiary {
    /// The most goal kinds that a game can add.
    pub(crate) const MAX_KINDS: usize = 200;
    /// The most species in a bestiary. A running game numbers them in 16 bits.
    pub(crate) const MAX_SPECIES: usize = 10_000;
    /// The most statuses in a bestiary, apart from the built-in ones.
    pub(crate) const MAX_STATUSES: usize = 1000;

    /// The text of the file that an [`Origin`](crate::Origin) names, if the bestiary was loaded from that file.
    ///
    /// In a match that was loaded from a save, the text's comments and paths are blank.
    pub fn source(&self, file: &str) -> Option<&str> {
        self.0.sources.get(file).map(|text| &**text)
    }

    /// Adds a species, or replaces the one of that name.
    ///
    /// # Errors
    /// If a field is out of range, the species names a goal kind or a status that has not been added, or there are 10,000
    /// already.
    pub fn add_species(&mut self, name: &str, species: Species) -> Result<(), Error> {
        if let Some((_, fault)) = self.0.faults_of(&species).into_iter().next() {
            return Err(Error::Invalid(format!("species `{name}`: {fault}")));
        }
        if self.0.species.len() >= Self::MAX_SPECIES && self.species(name).is_none() {
            return Err(Error::Invalid(format!("a bestiary has at most {} species", Self::MAX_SPECIES)));
        }
        self.0.edit().species.insert(name.into(), species);
        Ok(())
    }

    /// Adds a status, or replaces the one of that name. For statuses that give each other, add one as `Status::default()`
    /// first, and replace it afterwards.
    ///
    /// # Errors
    /// If a field is out of range, an effect names another status that has not been added, or there are 1,000 already.
    pub fn add_status(&mut self, name: &str, status: Status) -> Result<(), Error> {
        if self.0.statuses.len() >= Self::MAX_STATUSES && !self.0.statuses.contains_key(name) {
            return Err(Error::Invalid(format!("a bestiary has at most {} statuses", Self::MAX_STATUSES)));
        }
        let replaced: Option<Status> = self.0.edit().statuses.insert(name.into(), status);
        let Some((_, fault)) = self.0.faults_of_status(&self.0.statuses[name]).into_iter().next() else {
            return Ok(());
        };
        match replaced {
            Some(old) => self.0.edit().statuses.insert(name.into(), old),
            None => self.0.edit().statuses.remove(name),
        };
        Err(Error::Invalid(format!("status `{name}`: {fault}")))
    }

    /// Every status, the built-in ones first.
    pub fn all_statuses(&self) -> impl Iterator<Item = (&str, &Status)> {
        self.0.all_statuses()
    }

    /// The seconds that a declared action takes in the arena.
    pub fn action_time(&self, name: &str) -> Option<f32> {
        self.0.actions.get(name).copied()
    }

    /// How much a fact changes by itself in a second, if it is declared.
    pub fn fact_rate(&self, name: &str) -> Option<f32> {
        self.0.facts.get(name).map(|fact| fact.rate)
    }

    /// Adds a behaviour that scripts and [`Order::run`] can call, or replaces the one of that name.
    ///
    /// # Errors
    /// If the steps hold a wrong value, call an unknown behaviour, or make a cycle of calls.
    pub fn add_behaviour(&mut self, name: &str, steps: Order) -> Result<(), Error> {
        let mut changed = self.clone();
        changed.0.edit().behaviours.insert(name.into(), Behaviour { steps: steps.steps, ..Behaviour::default() });
        DefinitionFault::first(check::behaviours(&*changed.0))?;
        *self = changed;
        Ok(())
    }

    /// Declares a goal kind of the game's own, as `goal_kinds` does in a file.
    ///
    /// # Errors
    /// Beyond 200 kinds.
    pub fn declare_goal_kind(&mut self, name: &str) -> Result<(), Error> {
        if self.0.goal_kinds.len() >= Self::MAX_KINDS && !self.0.goal_kinds.contains(name) {
            return Err(Error::Invalid(format!("a bestiary has at most {} goal kinds", Self::MAX_KINDS)));
        }
        self.0.edit().goal_kinds.insert(name.into());
        Ok(())
    }

    pub(crate) fn declare_fact(&mut self, name: &str, fact: DeclaredFact) -> Result<(), Error> {
        for number in [fact.rate, fact.min, fact.max] {
            require(name, number, -MAX_NUMBER..=MAX_NUMBER)?;
        }
        require(name, fact.start, fact.min..=fact.max)?;
        self.0.edit().facts.insert(name.into(), fact);
        Ok(())
    }

    pub(crate) fn declare_action(&mut self, name: &str, seconds: f32) -> Result<(), Error> {
        let seconds = require(name, seconds, 0.0..=MAX_NUMBER)?;
        self.0.edit().actions.insert(name.into(), seconds);
        Ok(())
    }

    /// The species of this name.
    pub fn species(&self, name: &str) -> Option<&Species> {
        self.0.species.get(name)
    }

    /// Every species, in the order of their names.
    pub fn all_species(&self) -> impl Iterator<Item = (&str, &Species)> {
        self.0.species.iter().map(|(name, species)| (&**name, species))
    }
}
