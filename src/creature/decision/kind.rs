//! The trait behind every kind of goal.

use super::act::Act;
use super::goal::Goal;
use super::ratings::Ratings;
use crate::creature::goal_key::Conduct;
use crate::creature::perception::Situation;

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
///         Act::keep(goal.location(), 0.0, 1.5).acting(goal.distance() <= 2.0)
///     }
/// }
/// ```
pub trait GoalKind: Send + Sync + 'static {
    /// What the rest of the mind should know of this kind, such as that it fights. It is asked once.
    fn conduct(&self) -> Conduct {
        Conduct::default()
    }

    /// What the creature takes this goal up about by itself, one goal for each. By default, it must be handed out.
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Nothing
    }

    /// How much a reaction matters now. The score starts as the species' weight times its response to the distance,
    /// and 0 drops the goal. A goal that was handed out scores its priority instead.
    fn score(&self, _me: &Situation, _goal: &Goal, _score: &mut Score) {}

    /// Says how good points are to stand on, apart from their distance to where [`act`](Self::act) wants to be.
    fn rate(&self, _me: &Situation, _goal: &Goal, _ratings: &mut Ratings) {}

    /// What to do on this tick, as the top goal. A step that hands the goal out with a distance overrides how near
    /// the creature goes to the goal's position.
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

pub(crate) type Terms = Vec<(&'static str, f32)>;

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
