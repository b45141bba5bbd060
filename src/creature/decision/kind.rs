//! The trait behind every kind of goal.

use super::act::Act;
use super::goal::Goal;
use super::ratings::Ratings;
use crate::creature::goal_key::Conduct;
use crate::creature::perception::Situation;

/// A kind of goal, such as attacking or healing. Implement it to give creatures a goal of your own. The built-in kinds
/// implement it too, and use nothing that yours cannot.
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
    /// The flags that say how the rest of the AI treats this kind, such as that it fights. This method is called once.
    fn conduct(&self) -> Conduct {
        Conduct::default()
    }

    /// Which things make the creature take this goal up by itself, with one goal for each thing. By default there are
    /// none, and only an order or a script assigns the goal. This is asked whenever goals are
    /// [appraised](Self::appraise).
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Nothing
    }

    /// Gives the factors of a goal's score that are dear to work out, or slow to change. Their product is kept until the
    /// next appraisal, and 0 drops the goal until then.
    ///
    /// A creature appraises its goals five times a second. It also does so before each shot, and when it is hit, gets an
    /// order, changes its top goal, or gains or loses a contact.
    fn appraise(&self, _me: &Situation, _goal: &Goal, _score: &mut Score) {}

    /// Gives the other factors of a goal's score, on every tick. The score starts as the species' weight, times what was
    /// [appraised](Self::appraise), times the species' response to the distance. 0 drops the goal.
    ///
    /// An assigned goal scores its priority instead. The two methods then only choose its target within a squad.
    fn score(&self, _me: &Situation, _goal: &Goal, _score: &mut Score) {}

    /// Rates the points that the creature could walk to next, apart from their distance to where [`act`](Self::act)
    /// wants it to be.
    fn rate(&self, _me: &Situation, _goal: &Goal, _ratings: &mut Ratings) {}

    /// Says what the creature does on this tick, while this is its top goal. A script step that assigns the goal with a
    /// distance overrides how near the creature goes to the goal's location.
    fn act(&self, me: &Situation, goal: &Goal) -> Act;
}

/// The things that make a creature take up a [`GoalKind`] by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interest {
    /// The creature does not take the goal up by itself just now.
    Nothing,
    /// The enemies that the creature knows of.
    Enemies,
    /// The members of its own and allied teams that the creature sees.
    Friends,
    /// The items that the creature sees. Only one creature of a team goes for each.
    Items,
}

/// The named factors of a score.
pub(crate) type Terms = Vec<(&'static str, f32)>;

/// A goal's utility score, built as a product of named factors. The names show in an
/// [`Explanation`](crate::Explanation).
pub struct Score<'a> {
    pub(crate) value: f32,
    pub(crate) terms: Option<&'a mut Terms>,
}

impl Score<'_> {
    /// Multiplies the score by a factor, which the debugger shows under `name`.
    #[inline]
    pub fn times(&mut self, name: &'static str, factor: f32) {
        self.value *= factor;
        if let Some(terms) = &mut self.terms {
            note(terms, name, factor);
        }
    }
}

/// Records a factor for an explanation. A factor of 1 explains nothing, and is left out.
#[cold]
fn note(terms: &mut Terms, name: &'static str, factor: f32) {
    if factor != 1.0 {
        terms.push((name, factor));
    }
}
