//! One creature's view of this tick, which is all that a goal may go by.

use super::breed::Breed;
use super::brief::{Brief, Subject};
use super::choice::Key;
use super::facts::Relation;
use super::scene::{Neighbour, Presence, Role, Scene};
use super::senses::{MOST_ENEMIES, MOST_OTHERS, Memory, Pack, Senses, Sort};
use crate::base::Id;
use crate::bestiary::{Species, Stance, Tactic};
use crate::terrain::{Line, Passage, Terrain};
use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// How one creature differs from its species: each from -1 to 1, to be scaled by the species' variation.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Quirks {
    pub speed: f32,
    pub wander: f32,
    pub boldness: f32,
}

impl Quirks {
    pub fn top_speed(self, species: &Species, body: &Presence) -> f32 {
        species.speed * (1.0 + self.speed * species.variation.speed) * body.boost.unwrap_or(1.0)
    }
}

/// A creature, actor or item that a creature has in mind.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub(crate) memory: Memory,
    pub(crate) body: &'a Presence,
    /// An item has none.
    pub(crate) breed: Option<&'a Breed>,
    pub(crate) distance: f32,
    /// The distance at which the two bodies touch.
    pub(crate) touch: f32,
    /// The creature could shoot it from here.
    pub(crate) in_reach: bool,
    /// That, or it could get there by the time that its weapon is ready.
    pub(crate) within_a_step: bool,
    /// It is after the creature.
    pub(crate) hunting: bool,
    /// Its damage a second, and the distance between centres over which it can deal it.
    pub(crate) power: f32,
    pub(crate) reach: f32,
    pub(crate) shoots_bolts: bool,
    /// Its health, less the damage that is on its way.
    pub(crate) health_left: f32,
    /// What it costs to be rid of it, for each unit of harm that this saves.
    pub(crate) effort: f32,
}

impl Contact<'_> {
    /// Who or what it is.
    pub fn id(&self) -> Id {
        self.memory.id
    }

    /// Where it is, or was last known to be.
    pub fn position(&self) -> [f32; 2] {
        self.memory.at.into()
    }

    /// From the creature's centre to that position.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether it is in sight now.
    pub fn is_visible(&self) -> bool {
        self.memory.visible
    }

    /// Its share of full health. An item's is 1.
    pub fn health_share(&self) -> f32 {
        self.breed.map_or(1.0, |breed| self.body.health / breed.species.health)
    }

    /// Its species, unless it is an item.
    pub fn species(&self) -> Option<&Species> {
        self.breed.map(|breed| &breed.species)
    }

    pub(crate) fn speed(&self) -> f32 {
        self.breed.map_or(0.0, |breed| breed.species.speed)
    }
}

/// What one creature knows on this tick.
pub struct Situation<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) terrain: &'a dyn Terrain,
    pub(crate) body: &'a Presence,
    pub(crate) breed: &'a Breed,
    pub(crate) brief: &'a Brief,
    pub(crate) at: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) stance: Stance,
    pub(crate) speed: f32,
    pub(crate) wander: f32,
    pub(crate) boldness: f32,
    /// Where the top goal last asked to go.
    pub(crate) destination: Option<Vec2>,
    /// This is one of the ticks on which it looks around, and on which costly plans are made again.
    pub(crate) looking: bool,
    /// The enemies come first. The subject of its task may come last.
    pub(crate) contacts: ArrayVec<Contact<'a>, { MOST_ENEMIES + MOST_OTHERS + 1 }>,
    enemies: usize,
    /// The least effort among the enemies within a step.
    pub(crate) easiest: f32,
    /// The damage a second of the enemies that are after it.
    pub(crate) pressure: f32,
    /// From 0 to 1: how much worse off than the friends beside it the next volley would leave it.
    pub(crate) frailty: f32,
    pub(crate) pack: Option<Pack>,
    /// The point nearest to it that its leash is tied to, and the leash's length. Only worked out if it has contacts.
    pub(crate) leash: Option<(Vec2, f32)>,
    /// The top goal of the last tick.
    pub(crate) top: Key,
    /// How far it will go out of its way for an easier target.
    step: f32,
    /// The terrain is known to be open this far around.
    open: f32,
}

impl<'a> Situation<'a> {
    /// With no contacts yet. `extent` is about how far away the things that it will ask about are.
    #[inline(always)]
    pub(crate) fn new(
        scene: &'a Scene,
        terrain: &'a dyn Terrain,
        body: &'a Presence,
        brief: &'a Brief,
        quirks: Quirks,
        extent: f32,
    ) -> Self {
        let breed = scene.breed(body);
        let Species { wander, boldness, variation, .. } = breed.species;
        Self {
            scene,
            terrain,
            body,
            breed,
            brief,
            at: body.at,
            facing: Vec2::X,
            stance: brief.stance(),
            speed: quirks.top_speed(&breed.species, body) * brief.manner.speed.unwrap_or(1.0),
            wander: (wander + quirks.wander * variation.wander).clamp(0.0, 1.0),
            boldness: (boldness + quirks.boldness * variation.boldness).clamp(0.0, 1.0),
            destination: None,
            looking: false,
            contacts: ArrayVec::new(),
            enemies: 0,
            easiest: f32::MAX,
            pressure: 0.0,
            step: 0.0,
            frailty: 0.0,
            leash: None,
            top: Key::IDLE,
            pack: None,
            open: if terrain.is_open(Passage::of(body.at, body.at, extent)) { extent } else { 0.0 },
        }
    }

    /// Sizes up everything that the senses hold.
    #[inline]
    pub(crate) fn take_in(&mut self, senses: &Senses) {
        if !senses.enemies.is_empty() || !senses.others.is_empty() {
            self.take_in_contacts(senses);
        }
        // A creature always knows where a friend or an item is that it was sent to.
        if let Some(Subject::Thing(id)) = self.brief.task.map(|task| task.subject)
            && let Some(thing) = self.scene.get(id).filter(|thing| !self.is_enemy(thing))
            && self.contacts.iter().all(|contact| contact.id() != id)
        {
            let sort = if thing.role == Role::Item { Sort::Item } else { Sort::Friend };
            self.contacts.push(self.size_up(Memory::of(thing, sort, self.scene.clock.now), thing));
        }
    }

    #[inline]
    fn take_in_contacts(&mut self, senses: &Senses) {
        /// For an easier target it walks this many seconds, plus this share of a reload.
        const STEP: (f32, f32) = (0.18, 0.08);
        /// It reckons with this many seconds of the fire that is on it.
        const VOLLEY: f32 = 0.6;
        /// Frailty grows from 0 to 1 between these shares of full health below the pack's.
        const FRAIL: (f32, f32) = (0.12, 0.6);
        use super::knob;
        if self.may_roam() && self.breed.uses(Tactic::FocusFire) {
            self.step = self.speed * (knob(18, STEP.0) + knob(30, STEP.1) * self.scene.clock.until(self.body.ready_at));
        }
        self.leash =
            self.brief.leash_radius(self.breed.species.sight).map(|radius| (self.brief.anchor(self.at), radius));
        for memory in &senses.enemies {
            let Some(body) = self.scene.get(memory.id) else { continue };
            let enemy = self.size_up(*memory, body);
            self.pressure += if enemy.hunting { enemy.power } else { 0.0 };
            let easier = enemy.within_a_step & (enemy.health_left > 0.0) & (enemy.effort < self.easiest);
            self.easiest = if easier { enemy.effort } else { self.easiest };
            self.contacts.push(enemy);
        }
        self.enemies = self.contacts.len();
        for memory in &senses.others {
            self.scene.get(memory.id).into_iter().for_each(|thing| self.contacts.push(self.size_up(*memory, thing)));
        }
        self.pack = senses.pack;
        if let Some(pack) = self.pack.filter(|_| self.breed.uses(Tactic::Retreat)) {
            let left = (self.body.health - self.pressure * knob(40, VOLLEY)) / self.breed.species.health;
            self.frailty = ((pack.health - left - knob(41, FRAIL.0)) / knob(42, FRAIL.1 - FRAIL.0)).clamp(0.0, 1.0);
        }
    }

    #[inline(always)]
    pub(crate) fn size_up(&self, memory: Memory, body: &'a Presence) -> Contact<'a> {
        /// Stands for the power of an unarmed enemy, so that it has an effort too.
        const HARMLESS: f32 = 1e-3;
        /// It goes this much further for the target that it has, so that one on the edge causes no flicker.
        const LOYALTY: f32 = 0.4;
        let now = self.scene.clock.now;
        let breed = body.is_body().then(|| self.scene.breed(body));
        let (radius, range, power, shoots_bolts) =
            breed.map_or((0.0, 0.0, 0.0, false), |it| (it.species.radius, it.range, it.power, it.shoots_bolts));
        let (distance, touch) = (memory.at.distance(self.at), self.radius() + radius);
        let gap = distance - touch - self.breed.range;
        let fair_game = memory.visible & breed.is_some() & self.breed.arms.is_some();
        let loyal = (self.top.target == Some(memory.id)) & (self.step > 0.0);
        let within_a_step = fair_game
            & (gap <= self.step + if loyal { super::knob(52, LOYALTY) } else { 0.0 })
            & (self.in_the_open(self.at, memory.at, 0.0)
                || (gap <= self.step + LOYALTY && self.can_shoot(self.at, memory.at)));
        let health_left = body.health - body.incoming(now);
        Contact {
            memory,
            body,
            breed,
            distance,
            touch,
            in_reach: within_a_step & (gap <= 0.0),
            within_a_step,
            hunting: (body.bearing.aim == Some(self.body.id)) & (memory.seen + 1 >= now),
            power,
            reach: if power > 0.0 { range + touch } else { 0.0 },
            shoots_bolts,
            health_left,
            effort: health_left / if power > 0.0 { power } else { HARMLESS },
        }
    }

    /// Who it is.
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Where it stands.
    pub fn position(&self) -> [f32; 2] {
        self.at.into()
    }

    /// Its share of full health.
    pub fn health_share(&self) -> f32 {
        self.body.health / self.breed.species.health
    }

    /// Its species.
    pub fn species(&self) -> &Species {
        &self.breed.species
    }

    /// Its stance.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// The few enemies that it sees, remembers or has been told of.
    #[inline]
    pub fn enemies(&self) -> &[Contact<'a>] {
        &self.contacts[..self.enemies]
    }

    /// The ground.
    pub fn terrain(&self) -> &dyn Terrain {
        self.terrain
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.breed.species.radius
    }

    #[inline]
    pub(crate) fn is_enemy(&self, other: &Presence) -> bool {
        other.is_body() && self.scene.relation(self.body.team, other.team) == Relation::Enemy
    }

    /// Whether its task is about this one.
    #[inline]
    pub(crate) fn is_subject(&self, other: &Presence) -> bool {
        self.brief.task.as_ref().is_some_and(|task| match task.subject {
            Subject::Place => false,
            Subject::Thing(id) => id == other.id,
            Subject::Squad(squad) => squad == other.squad,
        })
    }

    /// Whether it may leave its place of its own accord.
    #[inline]
    pub(crate) fn may_roam(&self) -> bool {
        self.speed > 0.0 && !matches!(self.stance, Stance::HoldGround | Stance::Passive)
    }

    /// Whether its leash lets it get within `reach` of a point.
    #[inline]
    pub(crate) fn leash_allows(&self, point: Vec2, reach: f32) -> bool {
        let Some(radius) = self.brief.leash_radius(self.breed.species.sight) else { return true };
        let is_near = |anchor: Vec2| anchor.distance(point) <= radius + reach;
        self.leash.is_some_and(|(anchor, _)| is_near(anchor)) || is_near(self.brief.anchor(point))
    }

    /// Whether two points are known to have nothing between or around them, without asking the terrain.
    #[inline]
    pub(crate) fn in_the_open(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        let (a, b, open) = ((a - self.at).abs(), (b - self.at).abs(), self.open - margin);
        (a.x < open) & (a.y < open) & (b.x < open) & (b.y < open)
    }

    #[inline]
    pub(crate) fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.in_the_open(from, to, self.radius()) || self.terrain.can_move(Passage::of(from, to, self.radius()))
    }

    #[inline]
    pub(crate) fn can_see(&self, point: Vec2) -> bool {
        self.in_the_open(point, point, 0.0) || self.terrain.can_see(Line::new(self.at, point))
    }

    #[inline]
    pub(crate) fn can_shoot(&self, from: Vec2, to: Vec2) -> bool {
        self.in_the_open(from, to, 0.0) || self.terrain.can_shoot(Line::new(from, to))
    }

    /// Whether something new at this point would catch its eye.
    pub(crate) fn notices(&self, point: Vec2) -> bool {
        let distance = point.distance(self.at);
        distance <= self.breed.species.sight
            && self.facing.dot(point - self.at) >= self.breed.view * distance
            && self.can_see(point)
    }

    /// The nearest few other bodies whose edges are within `gap` of a point.
    #[inline]
    pub(crate) fn bodies_near<const N: usize>(&self, point: Vec2, gap: f32) -> ArrayVec<(Vec2, Neighbour), N> {
        /// Bodies cannot stand this densely unless they were put on one spot, and then any of them will do.
        const MOST_VISITS: usize = 96;
        let (mut found, mut visits) = (ArrayVec::<(Vec2, Neighbour), N>::new(), 0);
        let edge = |(at, other): &(Vec2, Neighbour)| at.distance(point) - other.radius;
        self.scene.around.bodies.near(point, gap + self.scene.around.widest_body, |at, other| {
            let near = (at, *other);
            if other.slot as usize != self.body.id.slot()
                && at.distance_squared(point) < (gap + other.radius) * (gap + other.radius)
                && found.try_push(near).is_err()
                && let Some((_, farthest)) =
                    found.iter_mut().map(|each| (edge(each), each)).max_by(|a, b| a.0.total_cmp(&b.0))
                && edge(&near) < edge(farthest)
            {
                *farthest = near;
            }
            visits += 1;
            if visits < MOST_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }
}
