//! What a creature keeps in mind from tick to tick.

use super::appraisal::Appraisal;
use super::clearance::Clearance;
use super::stakeout::Stakeout;
use super::suspicion::Suspicion;
use super::tracking::Measurement;
use crate::base::{Id, Location};
use crate::creature::leash::LeashState;
use crate::creature::tactics::Overview;
use crate::creature::world::BodyState;
use arrayvec::ArrayVec;

/// The most enemies that a creature keeps in mind.
pub(crate) const MAX_ENEMIES: usize = 4;
/// The most friends and items that a creature keeps in mind, apart from the subject of its task.
pub(crate) const MAX_OTHERS: usize = 2;
/// The most contacts of all kinds. This bounds a creature's set of goals.
pub(crate) const MAX_CONTACTS: usize = MAX_ENEMIES + MAX_OTHERS + 1;

/// All that one creature knows.
#[derive(Clone, Debug)]
pub(crate) struct Perception {
    pub enemies: ArrayVec<ContactRecord, MAX_ENEMIES>,
    /// Friends and items. Most creatures have none in mind, so these take no room in the mind itself.
    pub others: Vec<ContactRecord>,
    /// The harm a second of the enemies that are attacking the creature.
    pub pressure: f32,
    /// The index in `enemies` of the marksman whom the creature minds most.
    pub marksman: Option<u8>,
    pub overview: Overview,
    pub leash: LeashState,
    pub clearance: Clearance,
    /// The tick of the next look.
    pub next_look: u32,
    /// The tick on which the contacts are appraised again, unless an event comes first. It is never after `next_look`.
    pub next_appraisal: u32,
    /// Staggers the looks of different creatures.
    pub phase: u16,
    /// An enemy that was in sight at the last appraisal.
    pub watched: Option<Id>,
    /// The latest noise, and the tick on which it was heard.
    pub heard: Option<(Location, u32)>,
    /// The tick on which the creature last came to know of an enemy, after knowing of none.
    pub alerted: u32,
    /// How sure the creature is of what it glimpses. Only a species with a `suspicion_rise` has any suspicion.
    pub suspicion: Option<Box<Suspicion>>,
    /// What the creature has seen of its target's changes of floor. It is `None` until it has had a target on a level.
    pub stakeout: Option<Box<Stakeout>>,
}

/// Everything that a creature holds about one contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactRecord {
    pub memory: Memory,
    /// Where the contact was at the last look that found it, or the end of the link that it was on. A contact that
    /// turns out to have slipped from sight since is remembered here.
    pub confirmed_at: Location,
    /// Whether a shot at the contact was found to be blocked, although the contact seemed to be in sight.
    pub is_line_blocked: bool,
    pub appraisal: Appraisal,
    pub measurement: Measurement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContactKind {
    Enemy,
    Friend,
    Item,
}

/// What a creature remembers of a contact. The rest of a [`ContactRecord`] can be worked out from this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub id: Id,
    /// Where the contact was last known to be, and on which tick.
    pub at: Location,
    pub seen: u32,
    /// The tick since which the contact has not been seen to move.
    pub still_since: u32,
    /// A contact that has hit the creature is known wherever it goes, until this tick.
    pub revealed_until: u32,
    /// The creature tried to get at the contact and could not, and does not try again until this tick.
    pub shunned_until: u32,
    pub kind: ContactKind,
    pub visible: bool,
    /// Whether the creature has been to `at` and found nothing.
    pub missing: bool,
}

impl Memory {
    /// The `shunned_until` of a contact to which there is no route. It is shunned until a straight way opens.
    pub const OUT_OF_REACH: u32 = u32::MAX;

    /// The memory of something that is in plain view.
    #[inline]
    pub fn of(body: &BodyState, kind: ContactKind, now: u32) -> Self {
        Self {
            id: body.id,
            at: body.at,
            seen: now,
            still_since: now,
            revealed_until: 0,
            shunned_until: 0,
            kind,
            visible: true,
            missing: false,
        }
    }

    /// Whether a body stands still, and where it is remembered to be.
    #[inline]
    pub fn has_stayed(&self, body: &BodyState) -> bool {
        /// A body stands still if it is slower than this many cells a second, and within as many cells of its old place.
        const SLIGHT: f32 = 0.5;
        body.velocity.length_squared() < SLIGHT * SLIGHT && body.at.distance_squared(self.at) < SLIGHT * SLIGHT
    }

    #[inline]
    pub fn is_shunned(&self, now: u32) -> bool {
        now < self.shunned_until
    }

    #[inline]
    pub fn is_revealed(&self, now: u32) -> bool {
        now < self.revealed_until
    }
}

impl ContactRecord {
    /// The record of a contact that has yet to be appraised.
    pub fn new(memory: Memory) -> Self {
        Self {
            memory,
            confirmed_at: memory.at,
            is_line_blocked: false,
            appraisal: Appraisal::default(),
            measurement: Measurement::default(),
        }
    }
}

impl Perception {
    /// The perception of a creature that knows nothing, and is about to look around.
    pub const fn new(phase: u16) -> Self {
        Self {
            enemies: ArrayVec::new_const(),
            others: Vec::new(),
            pressure: 0.0,
            marksman: None,
            overview: Overview::PEACE,
            leash: LeashState::NONE,
            clearance: Clearance::NONE,
            next_look: 0,
            next_appraisal: 0,
            phase,
            watched: None,
            heard: None,
            alerted: 0,
            suspicion: None,
            stakeout: None,
        }
    }

    /// Whether the creature has no contacts.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.enemies.is_empty() && self.others.is_empty()
    }

    /// Makes the creature appraise its contacts and goals again on its next tick.
    #[inline]
    pub fn reappraise(&mut self) {
        self.next_appraisal = 0;
    }

    /// Makes the creature look around on its next tick.
    pub fn look_again(&mut self) {
        self.next_look = 0;
        self.reappraise();
    }

    /// Notes that the creature could not get at a contact, and should not try again until a tick.
    pub fn shun(&mut self, id: Id, until: u32) {
        if let Some(record) = self.record_mut(id) {
            record.memory.shunned_until = until;
        }
        self.reappraise();
    }

    /// Notes that something stands between the creature and an enemy that it was about to shoot.
    pub fn note_blocked_line(&mut self, id: Id) {
        if let Some(record) = self.record_mut(id) {
            record.is_line_blocked = true;
        }
        self.reappraise();
    }

    /// Forgets the contacts that pass a test.
    pub fn forget(&mut self, is_forgotten: impl Fn(Id) -> bool) {
        self.enemies.retain(|record| !is_forgotten(record.memory.id));
        self.others.retain(|record| !is_forgotten(record.memory.id));
        self.reappraise();
    }

    /// Replaces the friends and items in mind by those that the creature has chosen, and keeps the subject of its task.
    pub fn keep_in_mind(&mut self, chosen: &[Memory], subject: Option<Id>) {
        let before: usize = self.others.len();
        let is_wanted = |id: Id| Some(id) == subject || chosen.iter().any(|memory| memory.id == id);
        self.others.retain(|record| is_wanted(record.memory.id));
        let kept: usize = self.others.len();
        for memory in chosen {
            if self.others.iter().all(|record| record.memory.id != memory.id) {
                self.others.push(ContactRecord::new(*memory));
            }
        }
        if kept != before || kept != self.others.len() {
            self.reappraise();
        }
    }

    fn record_mut(&mut self, id: Id) -> Option<&mut ContactRecord> {
        self.enemies.iter_mut().chain(&mut self.others).find(|record| record.memory.id == id)
    }
}
