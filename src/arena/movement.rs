//! Moves the bodies, as the creatures' intents and the players' controls ask.

use super::Arena;
use super::controls::Controls;
use super::fighter::Fighter;
use super::ground::ArenaTerrain;
#[cfg(feature = "navmesh")]
use super::level_walker::LevelWalker;
use super::world::ArenaWorld;
use crate::base::plane::at_least;
use crate::base::{Error, Id, Location, TickClock, parallel};
use crate::bestiary::Species;
use crate::creature::world::AbilityKey;
use crate::terrain::{Agent, GRAVITY, Grid, Line, Navigator, Passage, Terrain};
use glam::Vec2;

/// A body that crouches has this share of its speed.
const CROUCHED_PACE: f32 = 0.5;

impl Arena {
    pub(super) fn take_intents(&mut self, clock: TickClock) {
        let ArenaWorld { fighters, buffers, .. } = &mut self.world;
        let mut fastest = 0.0_f32;
        for (id, intent) in self.ai.intents() {
            let Some(fighter) = fighters.get_mut(id) else { continue };
            fighter.wanted = intent.velocity().into();
            fighter.climb = intent.climb();
            fighter.facing = intent.facing().into();
            fastest = at_least(fighter.wanted.length_squared(), fastest);
            if let Some(target) = intent.fire_at() {
                buffers.triggers.push((id, target));
            }
            if let Some(wanted) = intent.ability() {
                buffers.uses.push((id, AbilityKey::of(wanted.name), wanted.target, wanted.at));
            }
            if let Some(item) = intent.pick_up() {
                buffers.grabs.push((id, item));
            }
            if intent.drops() {
                buffers.drops.push(id);
            }
        }
        buffers.longest_step = fastest.sqrt() / clock.rate;
    }

    pub(super) fn take_controls(&mut self, clock: TickClock) {
        self.world.controls.retain(|id, _| self.world.fighters.get(*id).is_some());
        let all = std::mem::take(&mut self.world.controls);
        for (&id, controls) in &all {
            let Some(fighter) = self.world.fighters.get_mut(id) else { continue };
            fighter.wanted = Vec2::ZERO;
            fighter.climb = 0.0;
            fighter.progress = if fighter.is_forced_to_move { fighter.progress } else { 0.0 };
            self.take_posture(id, controls);
            let Some(fighter) = self.fighter(id).filter(|it| !it.is_stunned() && !it.is_forced_to_move) else {
                continue;
            };
            let footing: f32 = self.navigator(fighter).speed_factor(fighter.at);
            let footing: f32 = if fighter.is_crouching { CROUCHED_PACE * footing } else { footing };
            let speed = self.species[fighter.species_row()].def.speed * fighter.speed_factor() * footing;
            let change = speed / Species::SECONDS_TO_FULL_SPEED / clock.rate;
            let wanted = fighter.velocity.move_towards(controls.walk.clamp_length_max(1.0) * speed, change);
            let wanted = self.clear_of_bodies(fighter, wanted, clock);
            let flies: bool = self.agent(fighter).flies().is_some();
            let climb: f32 = if flies { self.climb_by_hand(fighter, controls, speed, clock) } else { 0.0 };
            self.world.buffers.longest_step = self.world.buffers.longest_step.max(speed / clock.rate);
            if let Some(fighter) = self.world.fighters.get_mut(id) {
                fighter.wanted = wanted;
                fighter.climb = climb;
                fighter.facing = controls.facing.normalize_or(fighter.facing);
            }
            if let Some(gun) = controls.trigger {
                self.fire_by_hand(id, gun, controls.pitch, clock);
            }
            self.grab_underfoot(id);
        }
        self.world.controls = all;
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
        let is_able: bool = fighter.fall == 0.0 && fighter.at.height().is_some() && !fighter.is_stunned();
        let height: f32 = agent.jump().map_or(USUAL_JUMP, |jump| jump.up);
        let Some(fighter) = self.world.fighters.get_mut(id) else { return };
        fighter.is_crouching = controls.crouches || is_held_down;
        if controls.jumps && is_able {
            fighter.fall = -(2.0 * GRAVITY * height).sqrt();
        }
    }

    /// Limits a velocity so that the body keeps out of walls, and closes at most half of its gap to any other body in a
    /// tick. The AI keeps this rule by itself, so this is for players' bodies and forced moves.
    pub(super) fn clear_of_bodies(&self, fighter: &Fighter, mut velocity: Vec2, clock: TickClock) -> Vec2 {
        let reach = fighter.radius + 2.0 * velocity.length() / clock.rate;
        for sliding in [true, false] {
            self.ai.for_each_near(fighter.at.xy, reach, |id| {
                let Some(other) = self.fighter(id).filter(|other| other.id != fighter.id) else { return };
                let [own, theirs] = [fighter, other].map(|body| body.height(self.agent(body)));
                if fighter.feet().gap_to(own, other.feet(), theirs) > 0.0 {
                    return;
                }
                let (toward, distance) = (other.at.xy - fighter.at.xy).normalize_and_length();
                let limit = (distance - fighter.radius - other.radius).max(0.0) * clock.rate / 2.0;
                let closing = velocity.dot(toward);
                if closing > limit + 1e-3 {
                    velocity = if sliding { velocity - toward * (closing - limit) } else { velocity * limit / closing };
                }
            });
            velocity = match &self.world.ground {
                _ if self.agent(fighter).flies().is_some() => {
                    slide(velocity, |it| self.can_fly_to(fighter, fighter.at.xy + it / clock.rate))
                }
                ArenaTerrain::Grid(grid) => along_cells(grid, fighter, velocity, clock),
                #[cfg(feature = "navmesh")]
                ArenaTerrain::Level(mesh) => {
                    let walker = LevelWalker { mesh, agent: self.agent(fighter) };
                    slide(velocity, |it| walker.fits(fighter, fighter.at.xy + it / clock.rate))
                }
            };
        }
        velocity
    }

    pub(super) fn move_bodies(&mut self, clock: TickClock) {
        parallel::for_each(&mut self.world.fighters.0, |fighter| {
            let Some(fighter) = fighter else { return };
            let wanted = if clock.now < fighter.still_until { Vec2::ZERO } else { fighter.wanted };
            let from = fighter.at.xy;
            let to = fighter.at.xy + wanted / clock.rate;
            let flies: bool = self.species[fighter.species_row()].def.flies.is_some();
            if self.trail_length > 0 {
                fighter.trail.truncate(self.trail_length - 1);
                fighter.trail.push_front(from);
                if flies {
                    fighter.heights.truncate(self.trail_length - 1);
                    fighter.heights.push_front(fighter.at.to_3d().z);
                }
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
            fighter.recover(clock.now);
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
        let to = self.site_for(&self.ai.world.species(self.ai.body(id)?).def, room);
        let to = self.aloft(&self.ai.world.species(self.ai.body(id)?).agent, to);
        self.ai.teleport(id, to)?;
        self.world.forced_moves.remove(&id);
        if let Some(fighter) = self.world.fighters.get_mut(id) {
            fighter.at = to;
            fighter.velocity = Vec2::ZERO;
            fighter.fall = 0.0;
            fighter.progress = 0.0;
            fighter.heights.clear();
            fighter.is_forced_to_move = false;
            fighter.trail.clear();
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

/// Slides a body along walls that run in any direction. Returns the velocity if it `fits`, or else the least turned part of
/// it that does.
fn slide(velocity: Vec2, fits: impl Fn(Vec2) -> bool) -> Vec2 {
    let turns = [0.0_f32, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 75.0, -75.0];
    let turns = turns.map(|degrees| crate::base::plane::direction(degrees.to_radians()));
    let mut slides = turns.into_iter().map(|turn| turn.rotate(velocity) * turn.x);
    slides.find(|slide| *slide == Vec2::ZERO || fits(*slide)).unwrap_or_default()
}

/// Slides a body along the walls of a grid. Returns the velocity if its step is clear, or else the part of it that runs
/// along the wall.
#[inline]
fn along_cells(grid: &Grid, fighter: &Fighter, velocity: Vec2, clock: TickClock) -> Vec2 {
    let fits = |velocity: Vec2, radius: f32| {
        grid.can_move(Passage::new(fighter.at, fighter.at.xy + velocity / clock.rate, radius))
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
