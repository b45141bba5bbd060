//! Moves the bodies, as the creatures' intents and the players' controls ask.

use super::controls::Controls;
use super::fighter::{Fighter, FighterTable, TICK_RATE};
use super::ground::ArenaTerrain;
#[cfg(feature = "navmesh")]
use super::level_walker::LevelWalker;
use super::world::ArenaWorld;
use super::{Arena, ArenaSpecies};
use crate::base::plane::slide;
use crate::base::{Error, Id, Location, TickClock, parallel};
use crate::bestiary::Species;
use crate::rules::Toward;
use crate::terrain::{Agent, GRAVITY, Grid, Line, Navigator, Passage, Terrain};
use glam::Vec2;

/// A body that crouches has this share of its speed.
const CROUCHED_PACE: f32 = 0.5;

impl Arena {
    pub(super) fn take_intents(&mut self) {
        let ArenaWorld { fighters, buffers, .. } = &mut self.world;
        for (id, intent) in self.ai.intents() {
            let Some(fighter) = fighters.get_mut(id) else { continue };
            fighter.wanted = intent.velocity().into();
            fighter.climb = intent.climb();
            fighter.facing = intent.facing().into();
            fighter.leaps_to = None;
            if intent.takes_link() {
                buffers.on_links.push(id);
            }
            if let Some(item) = intent.pick_up() {
                buffers.grabs.push((id, item));
            }
            if intent.drops() {
                buffers.drops.push(id);
            }
        }
    }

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
        let footing: f32 = self.navigator(fighter).speed_factor(fighter.at);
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
        let is_able: bool = fighter.fall == 0.0 && fighter.at.height().is_some();
        let height: f32 = agent.jump().map_or(USUAL_JUMP, |jump| jump.up);
        let Some(fighter) = self.world.fighters.get_mut(id) else { return };
        fighter.is_crouching = controls.crouches || is_held_down;
        if controls.jumps && is_able {
            fighter.fall = -(2.0 * GRAVITY * height).sqrt();
        }
    }

    pub(super) fn move_bodies(&mut self, clock: TickClock) {
        parallel::for_each(&mut self.world.fighters.0, |fighter| {
            let Some(fighter) = fighter else { return };
            let wanted: Vec2 = fighter.wanted;
            let from = fighter.at.xy;
            let to = fighter.at.xy + wanted / clock.rate;
            let flies: bool = self.species[fighter.species_row()].def.flies.is_some();
            if let Some(next) = fighter.leaps_to {
                fighter.at = next;
                fighter.velocity = wanted;
                return;
            }
            match &self.world.ground {
                _ if flies => fighter.at = Location::new(to, fighter.at.to_3d().z + fighter.climb / clock.rate),
                // Minds and controls have kept the whole body clear of walls. As a backstop, no centre enters one.
                ArenaTerrain::Grid(grid) if to != from && !grid.is_ground(to) && grid.is_ground(from) => {}
                ArenaTerrain::Grid(_) => fighter.at.xy = to,
                #[cfg(feature = "navmesh")]
                ArenaTerrain::Level(mesh) => {
                    let walker = LevelWalker { mesh, agent: &self.species[fighter.species_row()].agent };
                    let (at, fall) = walker.step(fighter, to, self.world.controls.contains_key(&fighter.id));
                    fighter.at = at;
                    fighter.fall = fall;
                }
            }
            fighter.velocity = if fighter.at.xy == to { wanted } else { Vec2::ZERO };
        });
        // The AI refuses a body that moves too fast, and learns where it is once it has slowed down.
        _ = self.ai.set_bodies(|id| self.world.fighters.get(id).map(Fighter::body));
        for player in self.world.controls.keys().filter_map(|id| self.world.fighters.get(*id)) {
            let height: f32 = player.height(&self.species[player.species_row()].agent);
            _ = self.ai.set_body(player.id, player.body().aiming(player.facing).with_height(height));
        }
    }

    pub(super) fn teleport(&mut self, id: Id, to: Location) -> Result<(), Error> {
        let room = self.navigator(self.fighter(id).ok_or(Error::StaleId(id))?).standing_room(to, to);
        let room = room.ok_or_else(|| Error::Invalid("there is no room to stand".to_owned()))?;
        let species: &ArenaSpecies = &self.species[self.species_row_of(id)?];
        let to: Location = self.aloft(&species.agent, self.site_for(&species.def, room));
        self.ai.teleport(id, to)?;
        self.rules.interrupt(&mut self.ai, id);
        if let Some(fighter) = self.world.fighters.get_mut(id) {
            fighter.at = to;
            fighter.velocity = Vec2::ZERO;
            fighter.fall = 0.0;
            fighter.progress = 0.0;
        }
        Ok(())
    }

    /// Moves each body that a closed door, a building or a new map may have put inside a wall to the nearest standing room.
    /// One that has no speed stays where it is, and a flyer finds its own way out.
    pub(super) fn move_out_of_walls(&mut self, may_be_buried: impl Fn(&Self, &Fighter) -> bool) -> Result<(), Error> {
        let room = |fighter: &Fighter| {
            (fighter.id, self.navigator(fighter).standing_room(fighter.at, fighter.at).unwrap_or(fighter.at))
        };
        let can_be_moved = |fighter: &&Fighter| {
            self.agent(fighter).moves && self.agent(fighter).flies().is_none() && self.ai.link(fighter.id).is_none()
        };
        let buried = self.fighters().filter(can_be_moved).filter(|fighter| may_be_buried(self, fighter));
        for (id, room) in Vec::from_iter(buried.map(room)) {
            let Some(fighter) = self.world.fighters.get_mut(id) else { continue };
            fighter.at = self.world.ground.settle(room);
            self.ai.set_body(id, fighter.body())?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn agent(&self, fighter: &Fighter) -> &Agent {
        &self.species[fighter.species_row()].agent
    }

    pub(super) fn navigator(&self, fighter: &Fighter) -> Navigator<'_> {
        Navigator { terrain: self.terrain(), agent: self.agent(fighter) }
    }
}

/// What stops the bodies that no mind keeps out of walls: those of players, and those in a dash or a knock-back.
pub(super) struct Walls<'a> {
    pub ground: &'a ArenaTerrain,
    pub fighters: &'a FighterTable,
    pub species: &'a [ArenaSpecies],
}

impl Walls<'_> {
    /// The part of a body's velocity that the walls leave.
    pub fn along(&self, fighter: &Fighter, velocity: Vec2) -> Vec2 {
        let navigator = Navigator { terrain: self.ground.terrain(), agent: &self.species[fighter.species_row()].agent };
        let end = |velocity: Vec2| fighter.at.xy + velocity / TICK_RATE as f32;
        match self.ground {
            _ if navigator.agent.flies().is_some() => {
                let (ground, height) = (navigator.ground_under(fighter.at), fighter.at.to_3d().z);
                let can_fly_to =
                    |to: Location| navigator.can_move(ground, to) && navigator.can_fly_at(ground, to, height);
                slide(velocity, |it| can_fly_to(end(it).into()))
            }
            ArenaTerrain::Grid(grid) => along_cells(grid, fighter, velocity),
            #[cfg(feature = "navmesh")]
            ArenaTerrain::Level(mesh) => {
                slide(velocity, |it| LevelWalker { mesh, agent: navigator.agent }.fits(fighter, end(it)))
            }
        }
    }
}

/// Slides a body along the walls of a grid. Returns the velocity if its step is clear, or else the part of it that runs
/// along the wall.
#[inline]
fn along_cells(grid: &Grid, fighter: &Fighter, velocity: Vec2) -> Vec2 {
    let fits = |velocity: Vec2, radius: f32| {
        grid.can_move(Passage::new(fighter.at, fighter.at.xy + velocity / TICK_RATE as f32, radius))
    };
    if velocity == Vec2::ZERO || fits(velocity, fighter.radius) {
        return velocity;
    }
    // A body that starts half in a wall may move out of it.
    let radius = if fits(Vec2::ZERO, fighter.radius) { fighter.radius } else { 0.0 };
    let across = velocity.with_y(0.0);
    let down = velocity.with_x(0.0);
    let slides = if velocity.x.abs() > velocity.y.abs() { [velocity, across, down] } else { [velocity, down, across] };
    slides.into_iter().find(|slide| fits(*slide, radius)).unwrap_or(Vec2::ZERO)
}
