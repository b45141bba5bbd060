//! Orders, and the names that they use.

use super::Ai;
use crate::base::{DefinitionFault, Error, Id, Location};
use crate::creature::assignment::Assignment;
use crate::script::{Condition, Order, ScriptOverrides, Step, StepKind, check};
use crate::squad::{OrderId, PendingEvent, SquadView};
use crate::terrain::Terrain;

impl Ai {
    /// Gives an order to any set of creatures, in place of the orders that they have. They act on it on the next tick.
    ///
    /// A lone [`Order::stance`] is the exception: it leaves their other orders running. A move or an attack that they
    /// are already carrying out gets a new id, and does not disturb them.
    ///
    /// # Errors
    /// If the set is empty, an id is stale, or the order holds a wrong value or an unknown name.
    pub fn order(&mut self, creatures: &[Id], order: Order) -> Result<OrderId, Error> {
        let members = self.check_order(creatures, &order)?;
        if let [Step { it: StepKind::Stance(stance), .. }] = order.steps[..] {
            for id in members {
                let mut assignment = self.minds.assignment_mut(id);
                assignment.set_stance(stance);
                assignment.change_overrides(|overrides| overrides.stance = None);
            }
            let id = self.orders.next_id();
            self.orders.news.push(PendingEvent::Ended(id, Some(Ok(()))));
            return Ok(id);
        }
        let is_going_well = || members.iter().all(|id| self.minds.get::<Assignment>(*id).failure.is_none());
        if order.is_a_fixed_move()
            && is_going_well()
            && let Some(renewed) = self.orders.reissue(&members, &order.steps)
        {
            return Ok(renewed);
        }
        for id in &members {
            self.orders.remove_orders(*id, None);
            let mut assignment = self.minds.assignment_mut(*id);
            assignment.halt(self.world.rows[id.row()].at);
            assignment.change_overrides(|overrides| *overrides = ScriptOverrides::default());
        }
        Ok(self.orders.append(&members, order.steps))
    }

    /// Gives an order that each creature starts when it has finished those that it has.
    ///
    /// # Errors
    /// As for [`order`](Self::order).
    pub fn queue(&mut self, creatures: &[Id], order: Order) -> Result<OrderId, Error> {
        let members = self.check_order(creatures, &order)?;
        Ok(self.orders.append(&members, order.steps))
    }

    /// Replaces the steps of an order, as a hot reload does. The order goes on from the step that it is at, if that
    /// still exists. Returns false if the order has already ended.
    ///
    /// # Errors
    /// If the new steps hold a wrong value or an unknown name.
    pub fn revise(&mut self, order: OrderId, steps: Order) -> Result<bool, Error> {
        self.check_steps(&steps)?;
        Ok(self.orders.revise(order, steps.steps))
    }

    /// The order that a creature is carrying out, and then the orders that it has queued. The list is empty for a stale
    /// id.
    pub fn orders(&self, id: Id) -> impl Iterator<Item = OrderId> {
        self.body(id).into_iter().flat_map(move |_| self.orders.of(id))
    }

    /// Names a place, or with several points a route, for scripts to use.
    ///
    /// A place may be moved on every tick. Steps that use it follow it without starting over, and no other step notices.
    ///
    /// # Errors
    /// If there is no point, or one is not finite.
    pub fn set_place<P: Into<Location>>(
        &mut self,
        name: &str,
        points: impl IntoIterator<Item = P>,
    ) -> Result<(), Error> {
        let points: Vec<_> =
            points.into_iter().map(|point| Location::checked(name, point)).collect::<Result<_, _>>()?;
        if points.is_empty() {
            return Err(Error::Invalid(format!("the place `{name}` needs at least one point")));
        }
        if self.orders.names.places.insert(name.into(), points.clone()).is_some_and(|old| old != points) {
            self.orders.wake_all();
        }
        Ok(())
    }

    /// Moves creatures or actors into the squad that scripts know by this name, and out of any other. With no members,
    /// this only declares the name.
    ///
    /// # Errors
    /// If an id is stale.
    pub fn add_to_squad(&mut self, name: &str, members: &[Id]) -> Result<(), Error> {
        members.iter().try_for_each(|id| self.body(*id).map(drop))?;
        let squad = self.orders.names.declare_squad(name);
        for id in members {
            let old = std::mem::replace(&mut self.world.rows[id.row()].squad, squad);
            self.orders.names.transfer(*id, old, squad);
        }
        Ok(())
    }

    /// The living members of a named squad, in the order in which they joined.
    pub fn squad(&self, name: &str) -> &[Id] {
        self.orders.names.squad(name).map_or(&[], |(_, members)| members)
    }

    /// Raises a signal for scripts, as a `Signal` step does. Signals that scripts raise reach the game as
    /// [`Event::Signal`](crate::Event::Signal).
    pub fn signal(&mut self, name: &str) {
        self.orders.names.raise(&name.into(), None);
    }

    /// Raises a signal for scripts on behalf of a creature or actor. Scripts can then use its position as the signal's
    /// `Sender`.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn signal_from(&mut self, name: &str, sender: Id) -> Result<(), Error> {
        let at = self.body(sender)?.at;
        self.orders.names.raise(&name.into(), Some(at));
        Ok(())
    }

    /// Whether a condition holds for a group, as if it had had one order since the first tick. Stale ids count as
    /// members that were lost. With no terrain to look over, `Count` and `pick` go by the enemies that members have in mind.
    ///
    /// # Errors
    /// If the condition holds a wrong value or an unknown name.
    pub fn holds(&self, group: &[Id], condition: &Condition) -> Result<bool, Error> {
        self.holds_on(None, group, condition)
    }

    pub(crate) fn holds_on(
        &self,
        terrain: Option<&dyn Terrain>,
        group: &[Id],
        condition: &Condition,
    ) -> Result<bool, Error> {
        DefinitionFault::first(check::test(&condition.0, &*self.bestiary.0, &self.orders.names))?;
        let living: Vec<Id> = group.iter().copied().filter(|id| self.body(*id).is_ok()).collect();
        Ok(self.view(&living, terrain).holds(&condition.0, group.len(), self.seed))
    }

    /// Builds the view that conditions are evaluated against. All ids must be alive.
    pub(crate) fn view<'a>(&'a self, members: &'a [Id], terrain: Option<&'a dyn Terrain>) -> SquadView<'a> {
        let Self { world, minds, orders, bestiary, kinds, .. } = self;
        SquadView {
            members,
            world,
            minds,
            names: &orders.names,
            definitions: &bestiary.0,
            kinds,
            terrain,
            memo: None,
            squad: None,
        }
    }

    /// Checks the values and the names in an order's steps.
    pub(super) fn check_steps(&self, order: &Order) -> Result<(), Error> {
        DefinitionFault::first(check::script(&order.steps, &*self.bestiary.0, &self.orders.names))
    }

    /// Checks an order and its recipients. Returns the recipients sorted, without duplicates.
    fn check_order(&self, creatures: &[Id], order: &Order) -> Result<Vec<Id>, Error> {
        if creatures.is_empty() {
            return Err(Error::Invalid("an order needs at least one creature".to_owned()));
        }
        creatures.iter().try_for_each(|id| self.body(*id).map(drop))?;
        self.check_steps(order)?;
        let mut members = creatures.to_vec();
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }
}
