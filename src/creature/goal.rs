//! What a goal is, and the trait behind every kind of goal.

use super::breed::Leaning;
use super::contact::Contact;
use super::intent::Failure;
use super::ratings::Ratings;
use super::scoring::Batch;
use super::situation::Situation;
use crate::base::plane::{at_least, at_most};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A kind of goal. The built-in kinds implement this too.
///
/// A kind keeps no state and draws no random numbers, so saves, threads and replays need nothing from it.
///
/// ```
/// use critters::{Act, Goal, GoalKind, Interest, Score, Situation};
///
/// struct Heal;
///
/// impl GoalKind for Heal {
///     fn reacts_to(&self, _me: &Situation) -> Interest {
///         Interest::Friends
///     }
///
///     fn score(&self, _me: &Situation, goal: &Goal, score: &mut Score) {
///         score.times("wounds", goal.target().map_or(0.0, |friend| 1.0 - friend.health_share()));
///     }
///
///     fn act(&self, _me: &Situation, goal: &Goal) -> Act {
///         Act::keep(goal.position(), 0.0, 1.5).acting(goal.distance() <= 2.0)
///     }
/// }
/// ```
pub trait GoalKind: Send + Sync + 'static {
    /// What the creature takes this goal up about by itself, one goal for each. By default, it must be handed out.
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Nothing
    }

    /// How much a reaction matters now. The score starts as the species' weight times its response to the distance,
    /// and 0 drops the goal. A goal that was handed out scores its priority instead.
    fn score(&self, _me: &Situation, _goal: &Goal, _score: &mut Score) {}

    /// Does what `score` would for each of a batch of reactions. Its type cannot be named outside this crate.
    #[doc(hidden)]
    #[inline]
    fn score_batch(&self, me: &Situation, batch: &mut Batch) {
        batch.one_by_one(me, |goal, score| self.score(me, goal, score));
    }

    /// Says how good points are to stand on, apart from their distance to where [`act`](Self::act) wants to be.
    fn rate(&self, _me: &Situation, _goal: &Goal, _ratings: &mut Ratings) {}

    /// What to do on this tick, as the top goal.
    fn act(&self, me: &Situation, goal: &Goal) -> Act;
}

/// What a [`GoalKind`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interest {
    /// Nothing, for now.
    Nothing,
    /// The enemies that the creature knows of.
    Enemies,
    /// Members of its own and allied teams that it sees.
    Friends,
    /// Items that it sees. Only one creature of a team goes for each.
    Items,
}

/// Where a goal came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A step of an order.
    Order,
    /// A step of a behaviour that an order called.
    Script,
    /// The creature itself.
    Reaction,
}

/// One goal of one creature: a kind and a target.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub(crate) kind: u8,
    pub(crate) source: Source,
    pub(crate) target: Option<&'a Contact<'a>>,
    pub(crate) point: Vec2,
    pub(crate) distance: f32,
    /// The nearest and farthest that whoever handed it out wants the creature from the point.
    pub(crate) band: Option<(f32, f32)>,
    pub(crate) lasting: bool,
    /// It was the top goal on the last tick.
    pub(crate) current: bool,
    pub(crate) leaning: &'a Leaning,
}

impl<'a> Goal<'a> {
    /// What it is about, unless that is a place or an enemy that the creature has yet to find.
    pub fn target(&self) -> Option<&'a Contact<'a>> {
        self.target
    }

    /// Where the target is, or was last known to be.
    pub fn position(&self) -> [f32; 2] {
        self.point.into()
    }

    /// From the creature's centre to that position.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where it came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// A number from the `settings` that the creature's species gives this kind.
    pub fn setting(&self, name: &str) -> Option<f32> {
        self.leaning.tuning.settings.get(name).copied()
    }
}

pub(super) type Terms = Vec<(&'static str, f32)>;

/// A product of named factors. The names show in an [`Explanation`](crate::Explanation).
pub struct Score<'a> {
    pub(crate) value: f32,
    pub(crate) terms: Option<&'a mut Terms>,
}

impl Score<'_> {
    /// Multiplies the score.
    #[inline]
    pub fn times(&mut self, name: &'static str, factor: f32) {
        self.value *= factor;
        if let Some(terms) = &mut self.terms {
            note(terms, name, factor);
        }
    }
}

/// A factor of 1 explains nothing.
#[cold]
fn note(terms: &mut Terms, name: &'static str, factor: f32) {
    terms.extend((factor != 1.0).then_some((name, factor)));
}

/// A ring around a point, within which a goal wants the creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub centre: Vec2,
    pub near: f32,
    pub far: f32,
}

impl Band {
    pub fn at(centre: Vec2) -> Self {
        Self { centre, near: 0.0, far: 0.0 }
    }

    /// How far a point lies outside.
    #[inline]
    pub fn miss(&self, point: Vec2) -> f32 {
        let distance = point.distance(self.centre);
        at_least(at_least(distance - self.far, self.near - distance), 0.0)
    }

    /// The nearest point that is well inside.
    pub fn entry(&self, from: Vec2) -> Vec2 {
        const DEPTH: f32 = 0.12;
        let (outward, distance) = (from - self.centre).normalize_and_length();
        let inner = if self.near > 0.0 { self.near + DEPTH } else { 0.0 };
        let inner = at_most(inner, self.near / 2.0 + self.far / 2.0);
        self.centre + outward * at_least(at_most(distance, self.far - DEPTH), inner)
    }
}

/// What the top goal has the creature do on this tick.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Act {
    pub(crate) band: Option<Band>,
    /// It keeps walking about inside the band.
    pub(crate) restless: bool,
    pub(crate) acting: bool,
    pub(crate) face: Option<Vec2>,
    pub(crate) end: Option<Result<(), Failure>>,
}

impl Act {
    /// How near a point [`go_to`](Self::go_to) takes a creature.
    pub(crate) const ARRIVAL: f32 = 0.12;

    /// Stand still.
    pub fn stay() -> Self {
        Self { band: None, restless: false, acting: false, face: None, end: None }
    }

    /// Walk to a point, by a route if need be.
    pub fn go_to(point: impl Into<[f32; 2]>) -> Self {
        Self::keep(point, 0.0, Self::ARRIVAL)
    }

    /// Be between `near` and `far` from a point. Numbers that make no sense are taken as [`stay`](Self::stay).
    #[inline]
    pub fn keep(point: impl Into<[f32; 2]>, near: f32, far: f32) -> Self {
        let band = Band { centre: point.into().into(), near, far: at_most(far, f32::MAX) };
        let sensible = band.centre.is_finite() && near.is_finite() && near <= far;
        Self { band: sensible.then_some(band), ..Self::stay() }
    }

    /// The goal is met, which ends the step that handed it out.
    pub fn done() -> Self {
        Self { end: Some(Ok(())), ..Self::stay() }
    }

    /// The goal cannot be met.
    pub fn failed(why: Failure) -> Self {
        Self { end: Some(Err(why)), ..Self::stay() }
    }

    /// Whether the game should apply the goal's effect to the target now: see [`Intent::acts_on`](crate::Intent::acts_on).
    pub fn acting(self, acting: bool) -> Self {
        Self { acting, ..self }
    }

    /// Look toward a point, and not where it is going.
    pub fn facing(self, point: impl Into<[f32; 2]>) -> Self {
        Self { face: Some(Vec2::from(point.into())).filter(|point| point.is_finite()), ..self }
    }

    pub(crate) fn restless(self, restless: bool) -> Self {
        Self { restless, ..self }
    }
}
