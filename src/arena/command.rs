//! What players do. Everything that changes a match from outside is a command, so a replay or a peer can repeat it.

use super::{Arena, Scenario};
use crate::base::{Error, Id, Name, plane};
use crate::bestiary::Order;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of a body's two weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gun {
    /// Its species' `weapon`.
    Weapon,
    /// Its species' `sidearm`.
    Sidearm,
}

/// How a player steers a body. It holds until the next controls come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Controls {
    pub(super) walk: Vec2,
    pub(super) facing: Vec2,
    pub(super) trigger: Option<Gun>,
}

impl Controls {
    /// Walks along `walk`, at full speed if that is 1 long or more, and looks along `facing`.
    pub fn new(walk: impl Into<[f32; 2]>, facing: impl Into<[f32; 2]>) -> Self {
        Self { walk: walk.into().into(), facing: facing.into().into(), trigger: None }
    }

    /// Fires a gun along `facing` whenever it is ready.
    pub fn firing(self, gun: Option<Gun>) -> Self {
        Self { trigger: gun, ..self }
    }
}

/// A change to a match, for [`Arena::apply`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Command(Kind);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Kind {
    Order { creatures: Vec<Id>, order: Order, queue: bool },
    Control(Id, Option<Controls>),
    Door(Name, bool),
    Signal(Name),
    Noise(Vec2, f32),
    Reinforce(Name, u32),
    Reload(Scenario),
}

impl Command {
    /// As [`Ai::order`](crate::Ai::order). Those who have died since the click are passed over.
    pub fn order(creatures: &[Id], order: Order) -> Self {
        Self(Kind::Order { creatures: creatures.to_vec(), order, queue: false })
    }

    /// As [`Ai::queue`](crate::Ai::queue). Those who have died since the click are passed over.
    pub fn queue(creatures: &[Id], order: Order) -> Self {
        Self(Kind::Order { creatures: creatures.to_vec(), order, queue: true })
    }

    /// Takes a body over, or goes on steering it. It picks up the items that it walks over.
    pub fn control(id: Id, controls: Controls) -> Self {
        Self(Kind::Control(id, Some(controls)))
    }

    /// Gives a body back to its mind, which goes on with its script.
    pub fn release(id: Id) -> Self {
        Self(Kind::Control(id, None))
    }

    /// Opens or closes one of the scenario's doors.
    pub fn door(name: &str, open: bool) -> Self {
        Self(Kind::Door(name.into(), open))
    }

    /// As [`Ai::signal`](crate::Ai::signal).
    pub fn signal(name: &str) -> Self {
        Self(Kind::Signal(name.into()))
    }

    /// As [`Ai::report_noise`](crate::Ai::report_noise).
    pub fn noise(at: impl Into<[f32; 2]>, loudness: f32) -> Self {
        Self(Kind::Noise(at.into().into(), loudness))
    }

    /// Adds members to a squad, where it started and with its script.
    pub fn reinforce(squad: &str, count: u32) -> Self {
        Self(Kind::Reinforce(squad.into(), count))
    }

    /// Goes on with an edited scenario. Bodies keep their places and their share of health, and scripts their step
    /// where it still exists. New squads appear and deleted ones vanish; a changed `count` or `at` waits for a restart.
    pub fn reload(scenario: Scenario) -> Self {
        Self(Kind::Reload(scenario))
    }
}

impl Arena {
    /// Carries a command out, between ticks.
    ///
    /// # Errors
    /// If it names something that is not there, or holds a number that is not finite. Nothing changes then.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        match command.0 {
            Kind::Order { mut creatures, order, queue } => {
                creatures.retain(|id| self.fighter(*id).is_some());
                if queue { self.ai.queue(&creatures, order) } else { self.ai.order(&creatures, order) }.map(drop)
            }
            Kind::Control(id, controls) => {
                if let Some(Controls { walk, facing, .. }) = controls {
                    plane::checked("walk", walk).and(plane::checked("facing", facing))?;
                }
                self.ai.set_steered(id, controls.is_none())?;
                self.world.controls.remove(&id);
                self.world.controls.extend(controls.map(|controls| (id, controls)));
                Ok(())
            }
            Kind::Door(name, open) => self.set_door(&name, open),
            Kind::Signal(name) => {
                self.ai.signal(&name);
                Ok(())
            }
            Kind::Noise(at, loudness) => self.ai.report_noise(at, loudness),
            Kind::Reinforce(squad, count) => self.reinforce(&squad, count),
            Kind::Reload(scenario) => self.clone().reloaded(scenario).map(|reloaded| *self = reloaded),
        }
    }
}
