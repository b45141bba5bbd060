//! The reports that a game makes about its world between ticks: bodies, shots, damage, noises and hazards.

use super::Ai;
use crate::base::{Error, Id, Location, TickClock, parallel, plane, require};
use crate::creature::world::{LOOK_EVERY, Noise, Role};
use crate::creature::{Body, Hazard};
use std::sync::{Mutex, PoisonError};

impl Ai {
    /// Says where a creature or actor is now, and what else about its body has changed.
    ///
    /// # Errors
    /// If the id is stale or a number is not finite.
    #[inline]
    pub fn set_body(&mut self, id: Id, body: Body) -> Result<(), Error> {
        body.check()?;
        let rate = self.world.clock.rate;
        let row = self.body_mut(id)?;
        row.apply(&body, rate);
        if let Some(aim) = body.aim.filter(|_| row.role == Role::Actor) {
            self.world.aims.remove(&id);
            if let Some(aim) = aim.try_normalize() {
                self.world.aims.insert(id, aim);
            }
        }
        if let Some(visibility) = body.visibility {
            self.world.visibilities.remove(&id);
            if visibility < 1.0 {
                self.world.visibilities.insert(id, visibility);
            }
        }
        Ok(())
    }

    /// Calls [`set_body`](Self::set_body) for every creature and actor for which `body` returns a report. With the
    /// `threads` feature, a large crowd is spread over rayon's current pool.
    ///
    /// # Errors
    /// If a number is not finite. That body stays as it was, and all others are set.
    pub fn set_bodies(&mut self, body: impl Fn(Id) -> Option<Body> + Sync) -> Result<(), Error> {
        let rate = self.world.clock.rate;
        let unusual: Mutex<Vec<(Id, Body)>> = Mutex::default();
        parallel::for_each(&mut self.world.rows, |row| match row.is_body().then(|| body(row.id)).flatten() {
            Some(body) if body.aim.is_none() && body.visibility.is_none() && body.check().is_ok() => {
                row.apply(&body, rate);
            }
            Some(body) => unusual.lock().unwrap_or_else(PoisonError::into_inner).push((row.id, body)),
            None => {}
        });
        let mut unusual = unusual.into_inner().unwrap_or_else(PoisonError::into_inner);
        unusual.sort_unstable_by_key(|(id, _)| *id);
        unusual.into_iter().map(|(id, body)| self.set_body(id, body)).fold(Ok(()), Result::and)
    }

    /// Turns a creature at once to look along a direction. It turns again as soon as it has a reason to.
    ///
    /// # Errors
    /// If the id is stale, or the direction is zero or not finite.
    pub fn set_facing(&mut self, id: Id, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.body(id)?;
        let facing = plane::checked("direction", direction.into())?.try_normalize();
        self.minds.face(id, facing.ok_or_else(|| Error::Invalid("`direction` must not be zero".to_owned()))?);
        Ok(())
    }

    /// Puts a creature or actor elsewhere at once, at rest, and makes that its post. It keeps its orders and memory.
    /// Moved by [`set_body`](Self::set_body), a creature would walk back.
    ///
    /// # Errors
    /// If the id is stale or the position is not finite.
    pub fn teleport(&mut self, id: Id, to: impl Into<Location>) -> Result<(), Error> {
        let to = Location::checked("position", to)?;
        self.set_body(id, Body::at(to).moving([0.0; 2]))?;
        let body = self.body_mut(id)?;
        if body.flies && to.height().is_some() {
            body.at = to;
            body.lift = 0.0;
        }
        self.world.trails.set(id, Default::default());
        self.minds.teleport(id, to);
        self.end_link(id)
    }

    /// Says that a creature's [link](crate::Intent::link) is over, wherever its body has ended up. If the game never
    /// says so, its goal fails after half a minute.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn end_link(&mut self, id: Id) -> Result<(), Error> {
        self.body(id)?;
        self.minds.end_link(id, &mut self.world);
        Ok(())
    }

    /// Says that the next tick gets another terrain, such as a navmesh that was baked anew, so that creatures check their
    /// routes. A change within one terrain is told by its [`revision`](crate::Terrain::revision).
    pub fn report_new_terrain(&mut self) {
        self.minds.take_in_new_terrain();
    }

    /// Says that a shot has begun, at a target if it has one. The shooter's windup and cooldown start, enemies can hear
    /// it, and friends count on its damage. This is [`report_use`](Self::report_use) for the weapon, and also serves a body
    /// whose species has none.
    ///
    /// # Errors
    /// If the shooter's id is stale.
    pub fn report_shot(&mut self, by: Id, target: Option<Id>) -> Result<(), Error> {
        if let Some(weapon) = self.world.species(self.body(by)?).weapon {
            self.begin_use(by, weapon, target);
        } else {
            let clock: TickClock = self.world.clock;
            self.body_mut(by)?.note_attack(target, clock);
        }
        Ok(())
    }

    /// Says that a body was hit, which reveals the attacker to it, and ends its statuses that end on a hit. Its health is
    /// still the game's to [set](Self::set_body).
    ///
    /// # Errors
    /// If the target's id is stale or the amount is not finite.
    pub fn report_damage(&mut self, target: Id, amount: f32, by: Option<Id>) -> Result<(), Error> {
        require("amount", amount, 0.0..=f32::MAX)?;
        let now = self.world.clock.now;
        let body = self.body_mut(target)?;
        body.was_harmed = amount > 0.0 || body.was_just_harmed(now);
        body.hurt_until = now + 1;
        body.hurt_by = by;
        body.incoming = (body.incoming - amount).max(0.0);
        if amount > 0.0 {
            // The blow that brings a status along does not end it.
            self.world.end_statuses(target, |it| it.status.def.ends_on_hit && it.given < now);
        }
        // Creatures take a player to be after whomever that player hit last.
        if let Some(player) = by.and_then(|id| self.world.get_mut(id)).filter(|body| body.role == Role::Actor) {
            player.public.target = Some(target);
        }
        Ok(())
    }

    /// Makes a noise. At a loudness of 1 it carries as far as a shot, which is each creature's `hearing`.
    ///
    /// # Errors
    /// If the position is not finite, or the loudness is not from 0 to 1,000.
    pub fn report_noise(&mut self, at: impl Into<Location>, loudness: f32) -> Result<(), Error> {
        let at = Location::checked("position", at)?;
        let loudness = require("loudness", loudness, 0.0..=1000.0)?;
        let world = &mut self.world;
        world.noises.push(Noise { at, loudness, until: world.clock.after(LOOK_EVERY) });
        Ok(())
    }

    /// Reports a hazard for the next tick. Report it again before each tick for as long as it lasts.
    ///
    /// # Errors
    /// If a number is not finite or is out of range.
    #[inline]
    pub fn report_hazard(&mut self, hazard: Hazard) -> Result<(), Error> {
        hazard.check()?;
        self.world.hazards.push(hazard);
        Ok(())
    }
}
