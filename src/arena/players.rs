//! Has the bodies that players control walk, jump, crouch and shoot.

use super::Arena;
use super::controls::Controls;
use super::fighter::Fighter;
use super::walls::Walls;
use crate::base::{Error, Id, TickClock};
use crate::bestiary::Species;
use crate::rules::Toward;
use crate::terrain::{Agent, GRAVITY, Line};
use glam::Vec2;

/// A body that crouches has this share of its speed.
const CROUCHED_PACE: f32 = 0.5;
/// A player's flyer rises and sinks at this share of its speed.
const CLIMB_BY_HAND: f32 = 0.6;

impl Arena {
    pub(super) fn take_controls(&mut self, clock: TickClock) {
        self.world.controls.retain(|id, _| self.world.fighters.get(*id).is_some());
        let all = std::mem::take(&mut self.world.controls);
        for (&id, controls) in &all {
            let Some(fighter) = self.world.fighters.get_mut(id) else { continue };
            fighter.wanted = Vec2::ZERO;
            fighter.climb = 0.0;
            fighter.progress = 0.0;
            fighter.leaps_to = None;
            let is_stunned: bool = self.ai.body_info(id).is_ok_and(|body| body.is_stunned);
            self.take_posture(id, &Controls { jumps: controls.jumps && !is_stunned, ..*controls });
            if !is_stunned {
                // Controls are checked when they are given, and may name a gun or an ability that the body lacks.
                _ = self.use_by_hand(id, controls);
                _ = self.walk_by_hand(id, controls, clock);
                self.grab_underfoot(id);
            }
        }
        self.world.controls = all;
    }

    fn use_by_hand(&mut self, id: Id, controls: &Controls) -> Result<(), Error> {
        let toward = Toward::Crosshair(controls.facing.into(), controls.pitch);
        let ability = controls.ability.and_then(|nth| self.ai.abilities(id).nth(nth.into()));
        if let Some(name) = ability.map(|ability| ability.name.to_owned()) {
            self.rules.start(&mut self.ai, id, &name, toward)?;
        }
        if let Some(gun) = controls.trigger {
            self.rules.start(&mut self.ai, id, gun.name(), toward)?;
        }
        Ok(())
    }

    fn walk_by_hand(&mut self, id: Id, controls: &Controls, clock: TickClock) -> Result<(), Error> {
        let (fighter, body) = (self.fighter(id).ok_or(Error::StaleId(id))?, self.ai.body_info(id)?);
        // A player who has jumped into ground that it cannot enter must be able to leave it.
        let footing: f32 = Some(self.navigator(fighter).speed_factor(fighter.at)).filter(|it| *it > 0.0).unwrap_or(1.0);
        let footing: f32 = if fighter.is_crouching { CROUCHED_PACE * footing } else { footing };
        let top_speed: f32 = self.species[fighter.species_row()].def.speed * body.speed_factor * footing;
        let speed: f32 = if body.is_winding_up { 0.0 } else { top_speed };
        let change: f32 = speed / Species::SECONDS_TO_FULL_SPEED / clock.rate;
        let wanted: Vec2 = fighter.velocity.move_towards(controls.walk.clamp_length_max(1.0) * speed, change);
        let walls = Walls { ground: &self.world.ground, fighters: &self.world.fighters, species: &self.species };
        let wanted =
            self.ai.keep_clear(id, wanted.clamp_length_max(speed), |it| walls.along(fighter, it.into()).into())?;
        let flies: bool = self.agent(fighter).flies().is_some();
        let climb: f32 = if flies { self.climb_by_hand(fighter, controls, speed, clock) } else { 0.0 };
        let fighter: &mut Fighter = self.world.fighters.get_mut(id).ok_or(Error::StaleId(id))?;
        fighter.wanted = wanted.into();
        fighter.climb = climb;
        fighter.facing = controls.facing.normalize_or(fighter.facing);
        Ok(())
    }

    /// Takes a player's controls off a body, which then stands upright.
    pub(super) fn release_control(&mut self, id: Id) -> Result<(), Error> {
        self.world.controls.remove(&id);
        let Some(fighter) = self.world.fighters.get_mut(id) else { return Ok(()) };
        fighter.is_crouching = false;
        fighter.let_fall();
        self.ai.set_body(id, fighter.body().with_height(self.species[fighter.species_row()].agent.height()))
    }

    /// Has a player's body crouch, stand up or jump, as its controls ask and its surroundings allow.
    fn take_posture(&mut self, id: Id, controls: &Controls) {
        /// How high a body jumps whose species has no `jump`, in cells.
        const USUAL_JUMP: f32 = 0.8;
        let Some(fighter) = self.fighter(id).filter(|it| self.agent(it).flies().is_none()) else { return };
        let agent: &Agent = self.agent(fighter);
        let upright = Line::new(fighter.eyes(agent), fighter.at.raised(agent.height()));
        let is_held_down: bool =
            fighter.is_crouching && !self.world.ground.is_flat() && !self.terrain().can_shoot(upright);
        let is_able: bool = agent.moves && fighter.fall == 0.0 && fighter.at.height().is_some();
        let height: f32 = agent.jump().map_or(USUAL_JUMP, |jump| jump.up);
        let Some(fighter) = self.world.fighters.get_mut(id) else { return };
        fighter.is_crouching = controls.crouches || is_held_down;
        if controls.jumps && is_able {
            fighter.fall = -(2.0 * GRAVITY * height).sqrt();
        }
    }

    /// The upward speed of a flyer whose player holds the controls to jump or to crouch.
    fn climb_by_hand(&self, fighter: &Fighter, controls: &Controls, speed: f32, clock: TickClock) -> f32 {
        let (ground, feet) = (self.ground_under(fighter), fighter.at.to_3d().z);
        let step: f32 = CLIMB_BY_HAND * speed / clock.rate;
        let wanted: f32 = feet + step * (f32::from(controls.jumps) - f32::from(controls.crouches));
        let height: f32 = self.navigator(fighter).altitude(ground, ground, wanted).unwrap_or(feet);
        (height - feet).clamp(-step, step) * clock.rate
    }
}
