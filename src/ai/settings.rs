//! What a game can choose when it makes or restores an [`Ai`](super::Ai).

use crate::base::{Error, require};
use crate::creature::GoalKind;
use crate::creature::decision::{GoalKinds, OwnGoalKinds};
use std::sync::Arc;

/// The tick rate, the budget for routes, and a game's own goal kinds.
#[derive(Clone)]
#[must_use]
pub struct Settings {
    pub(crate) tick_rate: u32,
    pub(super) route_budget: u32,
    pub(crate) kinds: OwnGoalKinds,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_rate: 30, route_budget: 1500, kinds: OwnGoalKinds::new() }
    }
}

impl Settings {
    /// Sets the number of ticks in a second, from 5 to 1,000. The default is 30.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets the work spent on routes in one tick, in the units of [`Route::costing`](crate::Route::costing). A search
    /// that has begun is finished, and creatures that are not served wait for the next tick. The default is 1,500.
    pub fn route_budget(self, route_budget: u32) -> Self {
        Self { route_budget, ..self }
    }

    /// Registers a goal kind under the name that files and orders know it by. A kind with the name of a built-in one
    /// replaces it. The name `idle` means having no goal, and is refused.
    pub fn goal_kind(mut self, name: &str, kind: impl GoalKind) -> Self {
        self.kinds.insert(name.into(), Arc::new(kind));
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require("tick_rate", self.tick_rate as f32, 5.0..=1000.0)?;
        require("route_budget", self.route_budget as f32, 1.0..=f32::MAX)?;
        if self.kinds.contains_key(GoalKinds::IDLE) {
            return Err(Error::Invalid(format!(
                "`{}` means having no goal, and cannot name a goal kind",
                GoalKinds::IDLE
            )));
        }
        Ok(())
    }
}

impl std::fmt::Debug for Settings {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { tick_rate, route_budget, kinds } = self;
        let kinds = Vec::from_iter(kinds.keys());
        write!(out, "Settings {{ tick_rate: {tick_rate}, route_budget: {route_budget}, kinds: {kinds:?} }}")
    }
}
