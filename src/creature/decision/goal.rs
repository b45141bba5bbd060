//! One goal of one creature.

use super::act::{Act, Band};
use crate::base::plane::at_least;
use crate::base::{Id, Location};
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
    /// The least and the greatest distance from the point that the step which assigned the goal asks for.
    pub(crate) band: Option<(f32, f32)>,
    pub(crate) lasting: bool,
    /// Whether this was the top goal on the last tick.
    pub(crate) current: bool,
    pub(crate) weights: &'a GoalWeights,
}

/// Makes a creature's reactions of one kind, from what is the same for all of them.
#[derive(Clone, Copy)]
pub(crate) struct Reactions<'a> {
    kind: KindId,
    weights: &'a GoalWeights,
    /// The target of the last tick's top goal, if that was one of these reactions.
    present_target: Option<Id>,
}

impl<'a> Reactions<'a> {
    #[inline]
    pub fn new(me: &Situation<'a>, kind: KindId) -> Self {
        let is_on_top: bool = me.top.kind == Some(kind) && me.top.source == Source::Reaction;
        Self { kind, weights: &me.species.goals[kind.row()], present_target: me.top.target.filter(|_| is_on_top) }
    }

    /// The reaction to one contact.
    #[inline]
    pub fn to(self, target: &'a Contact<'a>) -> Goal<'a> {
        Goal {
            kind: self.kind,
            source: Source::Reaction,
            target: Some(target),
            point: target.location(),
            distance: target.distance(),
            band: None,
            lasting: false,
            current: self.present_target == Some(target.id()),
            weights: self.weights,
        }
    }
}

impl<'a> Goal<'a> {
    /// The body or item that the goal is about. `None` if it is about a place, or an enemy that the creature has yet to
    /// find.
    #[inline]
    pub fn target(&self) -> Option<&'a Contact<'a>> {
        self.target
    }

    /// The position of the goal's [`location`](Self::location) on the ground plane.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.location().position()
    }

    /// Where the goal's target or place is, or was last known to be. Use [`Location::offset`] for a point beside it on
    /// the same floor.
    #[inline]
    pub fn location(&self) -> Location {
        self.point
    }

    /// The distance from the creature's centre to the goal's location, in cells.
    #[inline]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether the goal came from an order, a script or the creature's own reaction.
    #[inline]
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
    #[inline]
    pub fn is_current(&self) -> bool {
        self.current
    }

    /// Whether the step that assigned the goal goes on after the creature has got there, as following does.
    pub fn is_lasting(&self) -> bool {
        self.lasting
    }

    /// Makes a goal about a contact, or else about the creature's post.
    #[inline]
    pub(crate) fn new(me: &Situation<'a>, kind: KindId, source: Source, target: Option<&'a Contact<'a>>) -> Self {
        Self {
            kind,
            source,
            target,
            point: target.map_or(me.assignment.post, Contact::location),
            distance: target.map_or(0.0, Contact::distance),
            band: None,
            lasting: false,
            current: me.top == GoalKey { kind: Some(kind), target: target.map(Contact::id), source },
            weights: &me.species.goals[kind.row()],
        }
    }

    #[inline]
    pub(crate) fn key(&self) -> GoalKey {
        GoalKey { kind: Some(self.kind), target: self.target.map(Contact::id), source: self.source }
    }

    #[inline]
    pub(crate) fn conduct(&self) -> Conduct {
        self.weights.conduct
    }

    /// The goal's target, if that is an item to fetch or a friend to help. Such an errand takes only one creature.
    #[inline]
    pub(crate) fn errand(&self) -> Option<&'a Contact<'a>> {
        self.target.filter(|target| match target.kind() {
            ContactKind::Enemy => false,
            ContactKind::Friend => self.conduct().uses_abilities,
            ContactKind::Item => true,
        })
    }

    /// The band that the goal's step asks for. Nobody gets nearer to a body than touching it.
    #[inline]
    pub(crate) fn wanted_band(&self) -> Option<Band> {
        let (near, far) = self.band?;
        let nearest: f32 = self.target.map_or(0.0, Contact::touching_distance) + Act::ARRIVAL;
        Some(Band { centre: self.point, near, far: at_least(far, nearest) })
    }
}
