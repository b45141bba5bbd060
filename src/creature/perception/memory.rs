//! What a creature keeps in mind from tick to tick.

use super::suspicion::Suspicion;
use crate::base::{Id, Location};
use crate::creature::world::BodyState;
use arrayvec::ArrayVec;
use glam::Vec2;

/// The most enemies, and the most friends and items, that a creature keeps in mind. They bound its set of goals.
pub(crate) const MAX_ENEMIES: usize = 4;
pub(crate) const MAX_OTHERS: usize = 2;
/// With the subject of its task.
pub(crate) const MAX_CONTACTS: usize = MAX_ENEMIES + MAX_OTHERS + 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    pub enemies: ArrayVec<Memory, MAX_ENEMIES>,
    pub others: ArrayVec<Memory, MAX_OTHERS>,
    /// An enemy that was in sight on the last tick.
    pub watched: Option<Id>,
    /// The latest noise, and the tick on which it was heard.
    pub heard: Option<(Location, u32)>,
    pub pack: Option<Pack>,
    /// From -1 to 1: how hard it leans to its left of the line to its target, to come at that from its own side.
    pub flank: f32,
    /// The nearest point of the route that its leash runs along, as of its last look.
    pub anchor: Option<Location>,
    /// The distance to the farthest enemy, on the last tick.
    pub farthest: f32,
    pub next_look: u32,
    /// Staggers the looks of different creatures.
    pub phase: u16,
    /// The last tick on which it knew of no enemy.
    pub unaware: u32,
    /// Only a species that has any has one.
    pub suspicion: Option<Box<Suspicion>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContactKind {
    Enemy,
    Friend,
    Item,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub id: Id,
    /// Where it was last known to be, and on which tick.
    pub at: Location,
    pub seen: u32,
    /// It hit this creature, and so is known wherever it goes, until this tick.
    pub revealed_until: u32,
    /// The creature tried to get at it and could not, and does not try again until this tick.
    pub shunned_until: u32,
    pub sort: ContactKind,
    pub visible: bool,
    /// The creature has been to `at` and found nothing.
    pub missing: bool,
}

/// The friends who fight beside a creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pack {
    /// A share of full health, midway between their mean and their best.
    pub health: f32,
    /// The middle of those of its own species, itself included if there are none.
    pub centre: Vec2,
}

impl Memory {
    /// There is no way to it. It is shunned until a straight one opens.
    pub const OUT_OF_REACH: u32 = u32::MAX;

    #[inline]
    pub fn is_shunned(&self, now: u32) -> bool {
        now < self.shunned_until
    }

    /// Of something that is in plain view.
    pub fn of(body: &BodyState, sort: ContactKind, now: u32) -> Self {
        Self {
            id: body.id,
            at: body.at,
            seen: now,
            revealed_until: 0,
            sort,
            visible: true,
            missing: false,
            shunned_until: 0,
        }
    }
}

impl Perception {
    /// Knows nothing.
    pub fn new(phase: u16) -> Self {
        Self { phase, ..Self::default() }
    }

    /// Whether it has nothing in mind.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.enemies.is_empty() && self.others.is_empty()
    }

    /// Notes that it could not get at something.
    pub fn shun(&mut self, id: Id, until: u32) {
        let all = self.enemies.iter_mut().chain(&mut self.others);
        all.filter(|memory| memory.id == id).for_each(|memory| memory.shunned_until = until);
    }
}
