//! One creature's view of this tick, which is all that a goal may go by.

use super::breed::Breed;
use super::brief::{Brief, Subject};
use super::choice::Key;
use super::contact::{Contact, Group};
use super::facts::Relation;
use super::mind::Mind;
use super::scene::{Presence, Scene};
use super::senses::{Pack, Sort};
use super::survey::Neighbour;
use crate::base::Id;
use crate::base::plane::{at_least, between};
use crate::bestiary::{Species, Stance};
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
        species.speed * (1.0 + self.speed * species.variation.speed) * body.haste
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
    pub(crate) enemies: Group<'a>,
    /// Friends and items. The subject of its task may come last.
    pub(crate) others: Group<'a>,
    /// The damage a second of the enemies that are after it.
    pub(crate) pressure: f32,
    /// From 0 to 1: how much worse off than the friends beside it the next volley would leave it.
    pub(crate) frailty: f32,
    pub(crate) pack: Option<Pack>,
    /// The point nearest to it that its leash is tied to, and the leash's length.
    pub(crate) leash: Option<(Vec2, f32)>,
    /// The top goal of the last tick.
    pub(crate) top: Key,
    /// The terrain is known to be open this far around.
    pub(super) open: f32,
}

impl<'a> Situation<'a> {
    /// With no contacts yet. `brief` is the mind's own, which leaves the rest of the mind free to change.
    #[inline(always)]
    pub(crate) fn new(mind: &Mind, brief: &'a Brief, scene: &'a Scene, terrain: &'a dyn Terrain) -> Self {
        /// Covers a leg and a body.
        const AROUND: f32 = 3.5;
        let (body, quirks, extent) =
            (&scene.rows[mind.id.slot()], mind.quirks, at_least(mind.senses.farthest + 1.0, AROUND));
        let open = if terrain.is_open(Passage::of(body.at, body.at, extent)) { extent } else { 0.0 };
        let breed = scene.breed(body);
        let Species { wander, boldness, variation, .. } = breed.species;
        Self {
            scene,
            terrain,
            body,
            breed,
            brief,
            at: body.at,
            facing: mind.facing,
            stance: brief.stance(),
            speed: quirks.top_speed(&breed.species, body) * brief.manner.speed.unwrap_or(1.0),
            wander: between(wander + quirks.wander * variation.wander, 0.0, 1.0),
            boldness: between(boldness + quirks.boldness * variation.boldness, 0.0, 1.0),
            destination: mind.walk.destination,
            looking: false,
            enemies: Group::default(),
            others: Group::default(),
            pressure: 0.0,
            frailty: 0.0,
            leash: None,
            top: mind.top.key,
            pack: None,
            open,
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
        &self.enemies.contacts
    }

    /// The ground.
    pub fn terrain(&self) -> &dyn Terrain {
        self.terrain
    }

    #[inline]
    pub(crate) fn group_of(&self, sort: Sort) -> &Group<'a> {
        if sort == Sort::Enemy { &self.enemies } else { &self.others }
    }

    /// The contacts that its task is about.
    #[inline]
    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Contact<'a>> {
        let sought = self.brief.task.as_ref().is_some_and(|task| task.subject != Subject::Place);
        let contacts = self.enemies.contacts.iter().chain(&self.others.contacts);
        contacts.take_while(move |_| sought).filter(|contact| self.is_subject(contact.body))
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
        let Some((nearest, radius)) = self.leash else { return true };
        let is_near = |anchor: Vec2| anchor.distance(point) <= radius + reach;
        is_near(nearest) || is_near(self.brief.anchor(point))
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
    pub(crate) fn bodies_near<const N: usize>(&self, point: Vec2, gap: f32) -> ArrayVec<(Vec2, &'a Neighbour), N> {
        /// Bodies cannot stand this densely unless they were put on one spot, and then any of them will do.
        const MOST_VISITS: usize = 96;
        let (mut found, mut visits) = (ArrayVec::<(Vec2, &Neighbour), N>::new(), 0);
        let edge = |(at, other): &(Vec2, &Neighbour)| at.distance(point) - other.radius;
        self.scene.around.bodies.near(point, gap + self.scene.around.widest_body, |at, other| {
            let near = (at, other);
            if (other.id != self.body.id) & (at.distance_squared(point) < (gap + other.radius) * (gap + other.radius))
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
