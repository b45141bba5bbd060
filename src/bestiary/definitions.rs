//! `Bestiary`: the calls by which a game builds and reads its species, statuses and behaviours.

use super::data::{BestiaryData, DeclaredFact};
use super::species::Species;
use super::status::Status;
use crate::base::{CowArc, DefinitionFault, Error, require};
use crate::script::{Behaviour, MAX_NUMBER, Order, check};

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
        let Some((_, fault)) = self.0.faults_of_status(&self.0.statuses[&name.into()]).into_iter().next() else {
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
