//! One goal of one creature.

use super::act::{Act, Band};
use crate::base::Location;
use crate::base::plane::at_least;
use crate::creature::goal_key::{Conduct, GoalKey, KindId, Source};
use crate::creature::perception::{Contact, ContactKind, Situation};
use crate::creature::world::GoalWeights;

/// One goal of one creature: a kind and a target.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub(crate) kind: KindId,
    pub(crate) source: Source,
    pub(crate) target: Option<&'a Contact<'a>>,
    pub(crate) point: Location,
    pub(crate) distance: f32,
    /// The nearest and farthest that whoever handed it out wants the creature from the point.
    pub(crate) band: Option<(f32, f32)>,
    pub(crate) lasting: bool,
    /// It was the top goal on the last tick.
    pub(crate) current: bool,
    pub(crate) weights: &'a GoalWeights,
}

impl<'a> Goal<'a> {
    /// The body or item that the goal is about. `None` if it is about a place, or an enemy that the creature has yet to
    /// find.
    pub fn target(&self) -> Option<&'a Contact<'a>> {
        self.target
    }

    /// The position of the goal's [`location`](Self::location) on the ground plane.
    pub fn position(&self) -> [f32; 2] {
        self.location().position()
    }

    /// Where the goal's target or place is, or was last known to be. Use [`Location::offset`] for a point beside it on
    /// the same floor.
    pub fn location(&self) -> Location {
        self.point
    }

    /// The distance from the creature's centre to the goal's location, in cells.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether the goal came from an order, a script or the creature's own reaction.
    pub fn source(&self) -> Source {
        self.source
    }

    /// A number from the `settings` that the creature's species gives this goal's kind.
    pub fn setting(&self, name: &str) -> Option<f32> {
        self.weights.tuning.settings.get(name).copied()
    }

    /// The least and greatest distance to keep from the goal's location, if the script step that assigned the goal gave
    /// them.
    pub fn wanted_distance(&self) -> Option<(f32, f32)> {
        self.band
    }

    /// Whether this goal was the creature's top goal on the last tick.
    pub fn is_current(&self) -> bool {
        self.current
    }

    /// About a contact, or else about the creature's post.
    #[inline(always)]
    pub(crate) fn new(me: &'a Situation, kind: KindId, source: Source, target: Option<&'a Contact<'a>>) -> Self {
        let (point, distance) = target.map_or((me.assignment.post, 0.0), |target| (target.memory.at, target.distance));
        let current = me.top == GoalKey { kind: Some(kind), target: target.map(Contact::id), source };
        let weights = &me.species.goals[kind.row()];
        Self { kind, source, target, point, distance, band: None, lasting: false, current, weights }
    }

    #[inline]
    pub(crate) fn key(&self) -> GoalKey {
        GoalKey { kind: Some(self.kind), target: self.target.map(Contact::id), source: self.source }
    }

    #[inline]
    pub(crate) fn conduct(&self) -> Conduct {
        self.weights.conduct
    }

    /// Whether the goal is about an item to fetch or a friend to help, which takes only one creature.
    #[inline]
    pub(crate) fn is_an_errand(&self, target: &Contact) -> bool {
        target.memory.sort == ContactKind::Item
            || (target.memory.sort == ContactKind::Friend && self.conduct().uses_abilities)
    }

    /// Whether the leash bounds the creature while it pursues this.
    #[inline]
    pub(crate) fn is_leashed(&self) -> bool {
        self.source == Source::Reaction && self.target.is_some() && !self.conduct().flees
    }

    /// Where it was told to have the creature, or else at its position. Nobody gets nearer to a body than touching it.
    #[inline]
    pub(crate) fn wanted_band(&self) -> Band {
        let (near, far) = self.band.unwrap_or_default();
        let nearest = self.target.map_or(0.0, |target| target.touch) + Act::ARRIVAL;
        Band { centre: self.point, near, far: at_least(far, nearest) }
    }
}
