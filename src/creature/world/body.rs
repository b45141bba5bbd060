//! The things in the world, as minds can know them.

use super::reports::{Body, ItemKind};
use super::species::CompiledSpecies;
use crate::base::plane::pick;
use crate::base::{Id, Location, Name, Team, TickClock};
use crate::terrain::Link;
use glam::Vec2;

/// A creature looks for new contacts this often, in seconds. Known ones are followed on every tick.
pub(crate) const LOOK_EVERY: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// The row is free.
    #[default]
    Gone,
    Creature,
    /// A body that the game steers.
    Actor,
    Item,
}

/// What others can know of a creature, actor or item.
#[derive(Clone, Debug)]
#[repr(C)] // What others read on every tick lies together, at the front.
pub(crate) struct BodyState {
    pub id: Id,
    pub at: Location,
    pub health: f32,
    /// Damage that is on its way, until a tick.
    pub incoming: f32,
    pub incoming_until: u32,
    pub species: u16,
    pub team: Team,
    pub role: Role,
    /// The tick from which it can use its [main](super::CompiledSpecies::main) weapon again.
    pub ready_at: u32,
    pub velocity: Vec2,
    pub public: PublicState,
    /// The number of its named squad, or 0.
    pub squad: u32,
    /// Ticks: until its windup is over, its last shot is heard, and its last hit is fresh.
    pub still_until: u32,
    pub loud_until: u32,
    pub hurt_until: u32,
    pub hurt_by: Option<Id>,
    /// The factor that a boost puts on its speed, if it has one.
    pub boost: Option<f32>,
    /// The factor that everything else puts on its speed, such as a slow or a root.
    pub speed_factor: f32,
    pub carrying: bool,
    /// The game is taking it along a link.
    pub on_link: bool,
    pub status: Status,
}

/// Whether it is stunned, and whether it is disarmed, in the one byte that is left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status(u8);

impl Status {
    #[inline]
    pub fn new(is_stunned: bool, is_disarmed: bool) -> Self {
        Self(u8::from(is_stunned) | u8::from(is_disarmed) << 1)
    }

    #[inline]
    pub fn is_stunned(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn is_disarmed(self) -> bool {
        self.0 & 2 != 0
    }
}

/// Effects that are on their way to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PendingEffects {
    pub damage: f32,
    pub healing: f32,
    pub stuns: bool,
    pub slows: bool,
    pub is_custom: bool,
}

impl PendingEffects {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage,
            healing: self.healing + other.healing,
            stuns: self.stuns || other.stuns,
            slows: self.slows || other.slows,
            is_custom: self.is_custom || other.is_custom,
        }
    }
}

impl BodyState {
    pub fn new(id: Id, role: Role, at: Location) -> Self {
        Self {
            id,
            at,
            health: 0.0,
            incoming: 0.0,
            incoming_until: 0,
            species: 0,
            team: Team::default(),
            role,
            public: PublicState::default(),
            velocity: Vec2::ZERO,
            squad: 0,
            ready_at: 0,
            still_until: 0,
            loud_until: 0,
            hurt_until: 0,
            hurt_by: None,
            boost: None,
            speed_factor: 1.0,
            carrying: false,
            on_link: false,
            status: Status::default(),
        }
    }

    /// Takes in what the game says of its body, at this many ticks a second.
    #[inline(always)]
    pub fn follow(&mut self, body: &Body, rate: f32) {
        self.velocity = body.velocity.unwrap_or((body.position.xy - self.at.xy) * rate);
        self.at = body.position.or_height_of(self.at);
        self.health = body.health.unwrap_or(self.health);
        self.boost = body.boost.unwrap_or(self.boost);
        self.speed_factor = body.speed_factor.unwrap_or(self.speed_factor);
        self.carrying = body.carrying.unwrap_or(self.carrying);
        let (is_stunned, is_disarmed) = (self.status.is_stunned(), self.status.is_disarmed());
        self.status = Status::new(body.stunned.unwrap_or(is_stunned), body.disarmed.unwrap_or(is_disarmed));
    }

    #[inline]
    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Creature | Role::Actor)
    }

    /// Whether it has nothing but its species' weapon, if any, which does the same to all and never runs out.
    #[inline]
    pub fn is_simple(&self, species: &CompiledSpecies) -> bool {
        !(species.has_target_rules || species.needs_timers || self.status.is_disarmed())
    }

    /// The whole factor on its speed.
    #[inline]
    pub fn total_speed_factor(&self) -> f32 {
        self.boost.unwrap_or(1.0) * self.speed_factor
    }

    /// Whether it has fired since the last tick.
    pub fn has_just_fired(&self, clock: TickClock) -> bool {
        self.loud_until == clock.after(LOOK_EVERY)
    }

    /// Notes that it has begun an attack. A player's shot that names no target leaves the last one in place, since a
    /// miss is most likely meant for the same body.
    pub fn note_attack(&mut self, target: Option<Id>, clock: TickClock) {
        self.loud_until = clock.after(LOOK_EVERY);
        if target.is_some() || self.role != Role::Actor {
            self.public.target = target;
        }
    }

    /// Whether the game holds it in place for now.
    #[inline]
    pub fn is_rooted(&self) -> bool {
        self.total_speed_factor() == 0.0 || self.status.is_stunned()
    }

    /// Whether it moves, or tries to.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.velocity != Vec2::ZERO || self.public.heading != Vec2::ZERO || self.on_link
    }

    /// Whether the damage that is on its way will kill it.
    #[inline]
    pub fn is_doomed(&self, now: u32) -> bool {
        self.health <= self.incoming(now)
    }

    #[inline]
    pub fn incoming(&self, now: u32) -> f32 {
        pick(now <= self.incoming_until, self.incoming, 0.0)
    }
}

/// What others can read from how a creature carries itself. They see it on the next tick.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)] // `target` is read with the front of a `BodyState`.
pub(crate) struct PublicState {
    /// Whom it is after.
    pub target: Option<Id>,
    /// Where it is trying to go, as a unit vector, or zero.
    pub heading: Vec2,
    /// The higher has right of way.
    pub rank: u32,
    /// The last tick on which it made headway, or anyone did in the queue that it stands in.
    pub advanced: u32,
    pub alarm: Option<Alarm>,
}

/// Word of an enemy, for friends nearby.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub enemy: Id,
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
    /// A factor on the hearer's range.
    pub loudness: f32,
    pub until: u32,
}

/// A link that a creature is on, leading the way that it goes.
#[derive(Clone, Debug)]
pub(crate) struct Traversal {
    pub link: Link,
    /// The tick by which the game should have ended it.
    pub until: u32,
}
