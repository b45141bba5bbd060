//! The things in the world, as minds can know them.

use super::reports::{Body, ItemKind};
use super::species::CompiledSpecies;
use super::statuses::StatusSummary;
use crate::base::plane::at_least;
use crate::base::{Id, Location, Name, Team, TickClock};
use crate::terrain::{BodySize, Link};
use glam::Vec2;

/// A creature looks around this often, in seconds. A shot or a noise lasts as long, so that no look misses it.
pub(crate) const LOOK_EVERY: f32 = 0.2;

/// What a row of the world's table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// The row is free.
    #[default]
    Gone,
    Creature,
    /// A body that the game moves by itself.
    Actor,
    Item,
}

/// What any mind can know of a creature, an actor or an item.
#[derive(Clone, Debug)]
pub(crate) struct BodyState {
    pub id: Id,
    /// Where the body stands, or the ground under it if it flies.
    pub at: Location,
    /// How far a flyer's feet are above `at`.
    pub lift: f32,
    /// The body's height just now, which is less than its species' while it crouches.
    pub height: f32,
    pub velocity: Vec2,
    pub health: f32,
    /// The damage of the shots that are on their way to the body, and the last tick on which they can land.
    pub incoming: f32,
    pub incoming_until: u32,
    /// The row of the body's species in the table of species.
    pub species: u16,
    pub team: Team,
    pub role: Role,
    /// The tick from which the body can use its [main weapon](super::CompiledSpecies::main_weapon) again. The cooldowns
    /// of its other abilities are in the table of timers.
    pub ready_at: u32,
    pub public: PublicState,
    /// The number of the body's named squad, or 0 if it is in none.
    pub squad: u32,
    /// The tick on which the body's windup is over.
    pub still_until: u32,
    /// The tick until which the body's last shot can be heard.
    pub loud_until: u32,
    /// The tick until which the last hit on the body is fresh.
    pub hurt_until: u32,
    pub hurt_by: Option<Id>,
    /// Whether the last tick's hits on the body took any health.
    pub was_harmed: bool,
    /// The factor on the body's speed from a boost that the game has reported.
    pub boost: Option<f32>,
    /// The factor on the body's speed from anything else that the game has reported, such as a slow or a root.
    pub speed_factor: f32,
    pub carrying: bool,
    pub flies: bool,
    /// Whether the game is taking the body along a link.
    pub on_link: bool,
    pub is_reported_stunned: bool,
    pub is_reported_disarmed: bool,
    /// Whether the rules carry the body through a dash or a knock-back.
    pub is_carried: bool,
    /// Whether the body's last windup was for a shape, whose direction cannot change.
    pub is_aim_fixed: bool,
    pub statuses: StatusSummary,
    /// The most creatures that may attack the body at once, and whether the game has set that in place of the species.
    pub max_attackers: Option<u16>,
    pub has_own_max_attackers: bool,
}

impl BodyState {
    pub fn new(id: Id, role: Role, at: Location) -> Self {
        Self {
            id,
            at,
            lift: 0.0,
            height: 0.0,
            flies: false,
            velocity: Vec2::ZERO,
            health: 0.0,
            incoming: 0.0,
            incoming_until: 0,
            species: 0,
            team: Team::default(),
            role,
            ready_at: 0,
            public: PublicState::default(),
            squad: 0,
            still_until: 0,
            loud_until: 0,
            hurt_until: 0,
            hurt_by: None,
            was_harmed: false,
            boost: None,
            speed_factor: 1.0,
            carrying: false,
            on_link: false,
            is_reported_stunned: false,
            is_reported_disarmed: false,
            is_carried: false,
            is_aim_fixed: false,
            statuses: StatusSummary::NONE,
            max_attackers: None,
            has_own_max_attackers: false,
        }
    }

    /// Applies the game's report on the body. `rate` is the number of ticks in a second.
    #[inline]
    pub fn apply(&mut self, body: &Body, rate: f32) {
        self.velocity = body.velocity.unwrap_or((body.position.xy - self.at.xy) * rate);
        if self.flies {
            self.lift = body.position.height().map_or(self.lift, |feet| feet - self.at.to_3d().z);
            self.at.xy = body.position.xy;
        } else {
            self.at = body.position.or_height_of(self.at);
        }
        self.height = body.height.unwrap_or(self.height);
        self.health = body.health.unwrap_or(self.health);
        self.boost = body.boost.unwrap_or(self.boost);
        self.speed_factor = body.speed_factor.unwrap_or(self.speed_factor);
        self.carrying = body.carrying.unwrap_or(self.carrying);
        self.is_reported_stunned = body.stunned.unwrap_or(self.is_reported_stunned);
        self.is_reported_disarmed = body.disarmed.unwrap_or(self.is_reported_disarmed);
    }

    /// Gives the body the height of a species, and has it fly or not as that does. A flyer that has no height yet starts
    /// at its cruising height, and one that stops flying is left where it is.
    pub fn take_shape_of(&mut self, species: &CompiledSpecies) {
        self.height = species.agent.height();
        match species.def.flies {
            Some(cruise) if !self.flies && self.at.height().is_none() => self.lift = cruise,
            Some(_) => {}
            None => self.at = self.at.raised(std::mem::take(&mut self.lift)),
        }
        self.flies = species.def.flies.is_some();
        if !self.has_own_max_attackers {
            self.max_attackers = species.def.max_attackers.map(|most| most as u16);
        }
    }

    /// Where the body is, as the game has it: a walker on flat ground has no height, and a flyer always has one.
    #[inline]
    pub fn location(&self) -> Location {
        if self.flies { self.feet() } else { self.at }
    }

    /// Where the body's feet are, with a height even on flat ground.
    #[inline]
    pub fn feet(&self) -> Location {
        Location::new(self.at.xy, self.feet_height())
    }

    /// Whether a stun keeps the body from doing anything.
    #[inline]
    pub fn is_stunned(&self) -> bool {
        self.is_reported_stunned | self.statuses.stuns
    }

    /// Whether the body can do nothing, because it is stunned or is being carried along.
    #[inline]
    pub fn is_helpless(&self) -> bool {
        self.is_stunned() | self.is_carried
    }

    #[inline]
    pub fn is_disarmed(&self) -> bool {
        self.is_reported_disarmed | self.statuses.disarms
    }

    /// The height of the body's feet. Flat ground is at 0.
    #[inline]
    pub fn feet_height(&self) -> f32 {
        self.at.to_3d().z + self.lift
    }

    /// How far above `at` a share of the body's height is.
    #[inline]
    pub fn height_at(&self, share: f32) -> f32 {
        self.lift + share * self.height
    }

    /// How far above `at` the body's eyes are.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        self.height_at(BodySize::EYES)
    }

    /// The vertical gap between this body and another that is on or over the ground `at`. It is 0 if they overlap in height.
    #[inline]
    pub fn gap_to(&self, other: &Self, at: Location) -> f32 {
        let above: f32 = self.at.rise_to(at) + other.lift - self.lift;
        at_least(at_least(above - self.height, -above - other.height), 0.0)
    }

    /// Whether the row holds a creature or an actor.
    #[inline]
    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Creature | Role::Actor)
    }

    /// The factor on the body's speed from its statuses and all that the game has reported.
    #[inline]
    pub fn total_speed_factor(&self) -> f32 {
        self.boost.unwrap_or(1.0) * self.speed_factor * self.statuses.speed
    }

    /// Whether the body has fired since the last tick.
    pub fn has_just_fired(&self, clock: TickClock) -> bool {
        self.loud_until == clock.after(LOOK_EVERY)
    }

    /// Whether the body has been hit since the last tick.
    #[inline]
    pub fn was_just_hit(&self, now: u32) -> bool {
        now < self.hurt_until
    }

    /// Whether the body has just lost health to a hit.
    #[inline]
    pub fn was_just_harmed(&self, now: u32) -> bool {
        self.was_just_hit(now) && self.was_harmed
    }

    /// Notes that the body has begun an attack. A player's shot that names no target leaves the last one in place,
    /// since a miss is most likely meant for the same body.
    pub fn note_attack(&mut self, target: Option<Id>, clock: TickClock) {
        self.loud_until = clock.after(LOOK_EVERY);
        if target.is_some() || self.role != Role::Actor {
            self.public.target = target;
        }
    }

    /// Whether the game holds the body in place for now.
    #[inline]
    pub fn is_rooted(&self) -> bool {
        self.total_speed_factor() == 0.0 || self.is_helpless()
    }

    /// Whether the body moves, or tries to.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.velocity != Vec2::ZERO || self.public.heading != Vec2::ZERO || self.on_link
    }

    /// Whether the damage that is on its way will kill the body.
    #[inline]
    pub fn is_doomed(&self, now: u32) -> bool {
        self.health <= self.incoming(now)
    }

    /// The damage that is on its way to the body.
    #[inline]
    pub fn incoming(&self, now: u32) -> f32 {
        if now <= self.incoming_until { self.incoming } else { 0.0 }
    }
}

/// What a creature's mind shows to other minds. They see it on the next tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PublicState {
    /// The enemy that the creature is attacking.
    pub target: Option<Id>,
    /// Where the creature is trying to go, as a unit vector, or zero.
    pub heading: Vec2,
    /// The creature with the higher rank has right of way.
    pub rank: u32,
    /// The last tick on which the creature made progress, or anyone did in the queue that it stands in.
    pub advanced: u32,
    pub alarm: Option<Alarm>,
}

/// An alert about an enemy, for friends nearby.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub enemy: Id,
    /// Where the enemy was last known to be, and on which tick.
    pub at: Location,
    pub seen: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: Name,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub at: Location,
    /// A factor on the range of each creature's hearing.
    pub loudness: f32,
    pub until: u32,
}

/// A link that a creature is on, oriented in the creature's direction of travel.
#[derive(Clone, Debug)]
pub(crate) struct Traversal {
    pub link: Link,
    /// The tick by which the game should have ended the traversal.
    pub until: u32,
}
