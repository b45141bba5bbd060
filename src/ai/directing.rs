//! What scripts and the game tell each other: facts, actions, and the scripts that direct a match.

use super::Ai;
use crate::base::{DefinitionFault, Error, Failure, Id, Location, require};
use crate::bestiary::{Bestiary, DeclaredFact};
use crate::script::check::ScriptVocabulary;
use crate::script::{MAX_NUMBER, Order, ParamType};
use crate::squad::{OrderBook, OrderId};

/// An `Action` step that the game has been asked to perform for one creature, and has yet to [answer](Ai::answer).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PendingAction<'a> {
    /// The creature.
    pub id: Id,
    /// The action's name.
    pub name: &'a str,
    /// The `place` of the `Action` step, if it has one.
    pub at: Option<Location>,
    /// Seconds since the action was asked for.
    pub elapsed: f32,
}

/// Lets minds read a fact by its name, for one creature. It borrows no mind, so they can think meanwhile.
pub(super) fn fact_reader(orders: &OrderBook, bestiary: &Bestiary) -> impl Fn(&str, Id) -> Option<f32> + Sync {
    move |name: &str, id: Id| orders.names.facts.read_for(&bestiary.0, name, id)
}

impl Ai {
    /// The value of a shared fact.
    ///
    /// # Errors
    /// If no such fact is declared under `facts`.
    pub fn fact(&self, name: &str) -> Result<f32, Error> {
        Ok(self.orders.names.facts.read(name, self.declared_fact(name, None)?, None))
    }

    /// Writes a shared fact. It stays within its `min` and `max`.
    ///
    /// # Errors
    /// If no such fact is declared under `facts`, or the value is not from -1,000,000 to 1,000,000.
    pub fn set_fact(&mut self, name: &str, value: f32) -> Result<(), Error> {
        self.write_fact(name, None, value)
    }

    /// The value of a per-creature fact, one that is declared under `own_facts`. Actors have such facts too.
    ///
    /// # Errors
    /// If the id is stale, or no such fact is declared under `own_facts`.
    pub fn own_fact(&self, id: Id, name: &str) -> Result<f32, Error> {
        Ok(self.orders.names.facts.read(name, self.declared_fact(name, Some(id))?, Some(id)))
    }

    /// Sets a per-creature fact, one that is declared under `own_facts`.
    ///
    /// # Errors
    /// As for [`own_fact`](Self::own_fact), or if the value is not from -1,000,000 to 1,000,000.
    pub fn set_own_fact(&mut self, id: Id, name: &str, value: f32) -> Result<(), Error> {
        self.write_fact(name, Some(id), value)
    }

    /// The name and value of every shared fact, sorted by name. With an id, lists that body's per-creature facts
    /// instead.
    pub fn facts(&self, owner: Option<Id>) -> impl Iterator<Item = (&str, f32)> {
        let declared = self.bestiary.0.facts.iter().filter(move |(_, fact)| fact.is_own == owner.is_some());
        declared.map(move |(name, fact)| (&**name, self.orders.names.facts.read(name, *fact, owner)))
    }

    fn write_fact(&mut self, name: &str, owner: Option<Id>, value: f32) -> Result<(), Error> {
        let fact: DeclaredFact = self.declared_fact(name, owner)?;
        self.orders.names.facts.write(&name.into(), fact, owner, require(name, value, -MAX_NUMBER..=MAX_NUMBER)?);
        Ok(())
    }

    /// Looks a fact up, and checks that it is per-creature just if it has an `owner`.
    fn declared_fact(&self, name: &str, owner: Option<Id>) -> Result<DeclaredFact, Error> {
        owner.map(|id| self.body(id)).transpose()?;
        DefinitionFault::first(self.bestiary.0.check_name(ParamType::Fact, name).into_iter().collect())?;
        match (self.bestiary.0.facts[name], owner) {
            (DeclaredFact { is_own: true, .. }, None) => {
                Err(Error::Invalid(format!("each creature has its own `{name}`")))
            }
            (DeclaredFact { is_own: false, .. }, Some(_)) => {
                Err(Error::Invalid(format!("the fact `{name}` is shared")))
            }
            (fact, _) => Ok(fact),
        }
    }

    /// Every named place or route with its points, sorted by name.
    pub fn places(&self) -> impl Iterator<Item = (&str, &[Location])> {
        self.orders.names.places.iter().map(|(name, points)| (&**name, &points[..]))
    }

    /// The actions that await an answer, sorted by creature. After a load, a game can resume them from this list.
    pub fn actions(&self) -> impl Iterator<Item = PendingAction<'_>> {
        self.orders.actions.iter().map(|(&id, asked)| PendingAction {
            id,
            name: &asked.name,
            at: asked.at,
            elapsed: self.world.clock.since(asked.since),
        })
    }

    /// Ends the action that a creature was [asked for](crate::Event::ActionAsked). If the action has not succeeded, its
    /// step fails as `Unable`. Returns false if the creature is dead, or awaits no answer.
    pub fn answer(&mut self, id: Id, has_succeeded: bool) -> bool {
        let is_awaited = |ai: &mut Self| ai.minds.assignment_mut(id).task.is_some_and(|task| task.is_action);
        if !self.orders.actions.contains_key(&id) || !is_awaited(self) {
            return false;
        }
        let mut assignment = self.minds.assignment_mut(id);
        assignment.halt(self.world.rows[id.row()].at);
        if !has_succeeded {
            assignment.fail(Failure::Unable);
        }
        self.orders.actions.remove(&id);
        self.orders.wake(id);
        true
    }

    /// Starts a script that has no members: a director. It tests squads, writes facts, raises signals and asks for
    /// spawns, before the other scripts of each tick. It ends with one event, as any order does.
    ///
    /// # Errors
    /// If the steps hold a wrong value or an unknown name.
    pub fn direct(&mut self, script: Order) -> Result<OrderId, Error> {
        self.check_steps(&script)?;
        Ok(self.orders.direct(script.steps, self.world.clock.now, self.seed))
    }

    /// Cancels a script that [`direct`](Self::direct) started. Returns false if no such script is running.
    pub fn dismiss(&mut self, director: OrderId) -> bool {
        self.orders.dismiss(director)
    }

    /// The directors that are running.
    pub fn directors(&self) -> impl Iterator<Item = OrderId> {
        self.orders.directors.iter().map(|director| director.order)
    }
}
