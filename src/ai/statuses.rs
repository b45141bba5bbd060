//! Giving bodies statuses, taking them away, and reading them.

use super::Ai;
use crate::base::{Error, Id, require};
use crate::bestiary::{MAX_FACTOR, Status};
use crate::creature::world::{ActiveStatus, BodyStatuses, StatusFactors};
use crate::script::{MAX_NUMBER, StatusChange};
use glam::Vec2;

/// One of a body's statuses, and how much of it is left.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StatusState<'a> {
    /// The status's name.
    pub name: &'a str,
    /// The status's definition.
    pub status: &'a Status,
    /// The body that gave the status, which may be dead by now.
    pub by: Id,
    /// Seconds until the status ends. `None` if it lasts until it is removed.
    pub seconds_left: Option<f32>,
    /// The damage that the status can still absorb, if it is a barrier.
    pub absorbs: Option<f32>,
}

impl Ai {
    /// Gives a creature or actor a status, for some seconds or until it is removed, or renews it. The hits of a status that
    /// does damage count as those of `by`, or else of the body itself.
    ///
    /// # Errors
    /// If the id is stale, the status is unknown, or the seconds are not from 0 to 1,000,000.
    pub fn apply_status(&mut self, id: Id, name: &str, seconds: Option<f32>, by: Option<Id>) -> Result<(), Error> {
        self.body(id)?;
        self.bestiary.0.check_status(name)?;
        require("seconds", seconds.unwrap_or(0.0), 0.0..=MAX_NUMBER)?;
        self.give_status(id, name, seconds, by.unwrap_or(id), None);
        Ok(())
    }

    /// Gives a creature or actor the status `boosted`, with these factors on its speed and damage, as a `Boost` item does.
    ///
    /// # Errors
    /// If the id is stale, a factor is not from 0 to 100, or the seconds are not from 0 to 1,000,000.
    pub fn boost(&mut self, id: Id, speed: f32, damage: f32, seconds: f32) -> Result<(), Error> {
        self.body(id)?;
        let speed: f32 = require("speed", speed, 0.0..=MAX_FACTOR)?;
        let damage_dealt: f32 = require("damage", damage, 0.0..=MAX_FACTOR)?;
        let seconds: f32 = require("seconds", seconds, 0.0..=MAX_NUMBER)?;
        self.give_status(id, Status::BOOSTED, Some(seconds), id, Some(StatusFactors { speed, damage_dealt }));
        Ok(())
    }

    /// Takes a status from a creature or actor. Returns whether that had it.
    ///
    /// # Errors
    /// If the id is stale or the status is unknown.
    pub fn remove_status(&mut self, id: Id, name: &str) -> Result<bool, Error> {
        self.body(id)?;
        self.bestiary.0.check_status(name)?;
        Ok(self.world.end_statuses(id, |it| &*it.status.name == name))
    }

    /// A body's statuses, the oldest first. The list is empty for a stale id.
    pub fn statuses(&self, id: Id) -> impl Iterator<Item = StatusState<'_>> {
        let statuses: Option<&BodyStatuses> = self.body(id).ok().and_then(|body| self.world.statuses_of(body));
        statuses.into_iter().flat_map(|statuses| &statuses.all).map(|it| StatusState {
            name: &it.status.name,
            status: &it.status.def,
            by: it.by,
            seconds_left: (it.ends != ActiveStatus::NEVER).then(|| self.world.clock.until(it.ends)),
            absorbs: it.status.def.absorbs.map(|_| it.absorbs),
        })
    }

    /// Gives a living body a status, unless a reload has taken that out of the bestiary.
    pub(crate) fn give_status(
        &mut self,
        id: Id,
        name: &str,
        seconds: Option<f32>,
        by: Id,
        factors: Option<StatusFactors>,
    ) {
        if let Some(status) = self.world.status_table.find(name) {
            let active = ActiveStatus { factors, ..ActiveStatus::new(status, by, seconds, self.world.clock) };
            self.world.give_status(id, active);
            let facing: Vec2 = self.facing(id);
            self.world.edit_statuses(id, |statuses| statuses.facing = facing);
        }
    }

    /// Ends the statuses whose time is up.
    pub(super) fn expire_statuses(&mut self) {
        let now: u32 = self.ticks();
        let affected = self.world.statuses.iter().filter(|(_, statuses)| statuses.all.iter().any(|it| now >= it.ends));
        for id in Vec::from_iter(affected.map(|(id, _)| *id)) {
            self.world.end_statuses(id, |it| now >= it.ends);
        }
    }

    /// Carries out what this tick's scripts have done to statuses.
    pub(super) fn take_in_status_changes(&mut self) {
        for ((id, name), change) in std::mem::take(&mut self.orders.names.status_changes) {
            match change {
                StatusChange::Apply(seconds) => self.give_status(id, &name, seconds, id, None),
                StatusChange::Remove => _ = self.world.end_statuses(id, |it| it.status.name == name),
            }
        }
    }

    /// Notes where each body faces that has a status with an arc.
    pub(crate) fn turn_shields(&mut self) {
        let mut all = std::mem::take(&mut self.world.statuses);
        for (id, statuses) in all.iter_mut().filter(|(_, it)| it.all.iter().any(|it| it.status.def.arc.is_some())) {
            statuses.facing = self.facing(*id);
        }
        self.world.statuses = all;
    }

    /// Gives each body's statuses their new definitions, and ends those that have none.
    pub(super) fn take_in_new_statuses(&mut self) {
        let table = self.world.status_table.clone();
        let renew = |it: &mut ActiveStatus| {
            let Some(status) = table.find(&it.status.name) else { return false };
            if status.def.absorbs != it.status.def.absorbs {
                it.absorbs = status.def.absorbs.unwrap_or(0.0);
            }
            it.status = status.clone();
            true
        };
        for id in Vec::from_iter(self.world.statuses.keys().copied()) {
            self.world.edit_statuses(id, |statuses| statuses.all.retain_mut(renew));
        }
    }
}
