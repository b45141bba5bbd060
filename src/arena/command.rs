//! What players do. Everything that changes a match from outside is a command, so a replay or a peer can repeat it.

use super::{Arena, Controls, Scenario};
use crate::base::{Error, Id, Location, Name, Team, plane, require};
use crate::bestiary::AbilityEffect;
use crate::creature::Difficulty;
use crate::script::Order;
use crate::terrain::{Danger, Obstacle, Zone};
use std::f32::consts::FRAC_PI_2;

/// A change to a match, for [`Arena::apply`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Command(pub(crate) CommandKind);

/// What a [`Command`] does, with its arguments.
#[derive(Clone, Debug)]
pub(crate) enum CommandKind {
    Order { creatures: Vec<Id>, order: Order, queue: bool },
    Control(Id, Option<Controls>),
    Door(Name, bool),
    Signal(Name),
    Noise(Location, f32),
    Reinforce(Name, u32),
    Reload(Scenario),
    SetFact(Option<Id>, Name, f32),
    Spawn(Name, u32, Location),
    Kill(Id),
    Teleport(Id, Location),
    Obstacle(Name, Option<Obstacle>),
    Zone(Name, Option<Zone>),
    Danger(Team, Name, Option<Danger>),
    Difficulty(Team, Difficulty),
    MaxAttackers(Id, Option<u32>),
    Inflict(Id, Vec<AbilityEffect>),
}

impl Command {
    /// Gives creatures an order, as [`Ai::order`](crate::Ai::order) does. Any that have died in the meantime are
    /// skipped.
    pub fn order(creatures: &[Id], order: Order) -> Self {
        Self(CommandKind::Order { creatures: creatures.to_vec(), order, queue: false })
    }

    /// Queues an order for creatures, as [`Ai::queue`](crate::Ai::queue) does. Any that have died in the meantime are
    /// skipped.
    pub fn queue(creatures: &[Id], order: Order) -> Self {
        Self(CommandKind::Order { creatures: creatures.to_vec(), order, queue: true })
    }

    /// Puts a body under a player's control, or updates its controls. The body picks up the items that it walks over.
    pub fn control(id: Id, controls: Controls) -> Self {
        Self(CommandKind::Control(id, Some(controls)))
    }

    /// Ends a player's control of a body. The AI takes it back, and goes on with its script.
    pub fn release(id: Id) -> Self {
        Self(CommandKind::Control(id, None))
    }

    /// Opens or closes one of the scenario's doors.
    pub fn door(name: &str, open: bool) -> Self {
        Self(CommandKind::Door(name.into(), open))
    }

    /// Puts an obstacle on the map or moves it, or with `None` removes it. Bodies under it are moved out.
    pub fn obstacle(name: &str, obstacle: Option<Obstacle>) -> Self {
        Self(CommandKind::Obstacle(name.into(), obstacle))
    }

    /// Puts a zone on the map or changes it, or with `None` removes it.
    pub fn zone(name: &str, zone: Option<Zone>) -> Self {
        Self(CommandKind::Zone(name.into(), zone))
    }

    /// Tells a team of a danger, as [`Ai::set_danger`](crate::Ai::set_danger) does, or with `None` removes it.
    pub fn danger(team: Team, name: &str, danger: Option<Danger>) -> Self {
        Self(CommandKind::Danger(team, name.into(), danger))
    }

    /// Sets how well a team fights, as [`Ai::set_difficulty`](crate::Ai::set_difficulty) does.
    pub fn difficulty(team: Team, difficulty: Difficulty) -> Self {
        Self(CommandKind::Difficulty(team, difficulty))
    }

    /// Sets how many may attack a body at once, as [`Ai::set_max_attackers`](crate::Ai::set_max_attackers) does.
    pub fn max_attackers(id: Id, most: Option<u32>) -> Self {
        Self(CommandKind::MaxAttackers(id, most))
    }

    /// Has effects apply to a body on the next tick, as [`Rules::inflict`](crate::Rules::inflict) does.
    pub fn inflict(id: Id, effects: &[AbilityEffect]) -> Self {
        Self(CommandKind::Inflict(id, effects.to_vec()))
    }

    /// Raises a signal for scripts, as [`Ai::signal`](crate::Ai::signal) does.
    pub fn signal(name: &str) -> Self {
        Self(CommandKind::Signal(name.into()))
    }

    /// Sets a shared fact, as [`Ai::set_fact`](crate::Ai::set_fact) does.
    pub fn set_fact(name: &str, value: f32) -> Self {
        Self(CommandKind::SetFact(None, name.into(), value))
    }

    /// Sets one creature's own fact, as [`Ai::set_own_fact`](crate::Ai::set_own_fact) does.
    pub fn set_own_fact(id: Id, name: &str, value: f32) -> Self {
        Self(CommandKind::SetFact(Some(id), name.into(), value))
    }

    /// Adds members to a squad as [`reinforce`](Self::reinforce) does, but at the standing room nearest to a place.
    pub fn spawn(squad: &str, count: u32, at: impl Into<Location>) -> Self {
        Self(CommandKind::Spawn(squad.into(), count, at.into()))
    }

    /// Kills a body on the next tick, without an attacker.
    pub fn kill(id: Id) -> Self {
        Self(CommandKind::Kill(id))
    }

    /// Moves a body at once to the standing room nearest to a place, as [`Ai::teleport`](crate::Ai::teleport) does.
    pub fn teleport(id: Id, to: impl Into<Location>) -> Self {
        Self(CommandKind::Teleport(id, to.into()))
    }

    /// Makes a noise that creatures can hear, as [`Ai::report_noise`](crate::Ai::report_noise) does.
    pub fn noise(at: impl Into<Location>, loudness: f32) -> Self {
        Self(CommandKind::Noise(at.into(), loudness))
    }

    /// Adds members to a squad, where it started and with its script. Those who find no room [wait](Arena::waiting).
    pub fn reinforce(squad: &str, count: u32) -> Self {
        Self(CommandKind::Reinforce(squad.into(), count))
    }

    /// Goes on with an edited scenario. Bodies keep their places and their share of health, and scripts their step
    /// where it still exists. New squads appear and deleted ones vanish; a changed `count` or `at` waits for a restart.
    pub fn reload(scenario: Scenario) -> Self {
        Self(CommandKind::Reload(scenario))
    }
}

impl Arena {
    /// Carries a command out, between ticks.
    ///
    /// # Errors
    /// If it names something that is not there, or holds a number that is not finite. Nothing changes then.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        self.carry_out(command.0)?;
        self.place_buildings();
        Ok(())
    }

    fn carry_out(&mut self, command: CommandKind) -> Result<(), Error> {
        match command {
            CommandKind::Order { mut creatures, order, queue } => {
                creatures.retain(|id| self.fighter(*id).is_some());
                if queue { self.ai.queue(&creatures, order) } else { self.ai.order(&creatures, order) }.map(drop)
            }
            CommandKind::Control(id, controls) => {
                if let Some(Controls { walk, facing, pitch, .. }) = controls {
                    plane::checked("walk", walk).and(plane::checked("facing", facing))?;
                    require("pitch", pitch.unwrap_or(0.0), -FRAC_PI_2..=FRAC_PI_2)?;
                }
                self.ai.set_steered(id, controls.is_none())?;
                match controls {
                    Some(controls) => _ = self.world.controls.insert(id, controls),
                    None => self.release_control(id)?,
                }
                Ok(())
            }
            CommandKind::Door(name, open) => self.set_door(&name, open),
            CommandKind::Obstacle(name, obstacle) => self.set_obstacle(&name, obstacle),
            CommandKind::Zone(name, zone) => self.set_zone(&name, zone),
            CommandKind::Danger(team, name, Some(danger)) => self.ai.set_danger(team, &name, danger),
            CommandKind::Danger(team, name, None) => Ok(_ = self.ai.remove_danger(team, &name)),
            CommandKind::Difficulty(team, difficulty) => self.ai.set_difficulty(team, difficulty),
            CommandKind::MaxAttackers(id, most) => self.ai.set_max_attackers(id, most),
            CommandKind::Inflict(id, effects) => self.rules.inflict(&self.ai, id, &effects, None),
            CommandKind::Signal(name) => {
                self.ai.signal(&name);
                Ok(())
            }
            CommandKind::Noise(at, loudness) => self.ai.report_noise(at, loudness),
            CommandKind::Reinforce(squad, count) => self.reinforce(&squad, count, None),
            CommandKind::SetFact(None, name, value) => self.ai.set_fact(&name, value),
            CommandKind::SetFact(Some(id), name, value) => self.ai.set_own_fact(id, &name, value),
            CommandKind::Spawn(squad, count, at) => self.reinforce(&squad, count, Some(Location::checked("at", at)?)),
            CommandKind::Kill(id) => {
                self.ai.body_info(id)?;
                self.world.pending_kills.insert(id);
                Ok(())
            }
            CommandKind::Teleport(id, to) => self.teleport(id, Location::checked("to", to)?),
            CommandKind::Reload(scenario) => self.clone().reloaded(scenario).map(|reloaded| *self = reloaded),
        }
    }
}
