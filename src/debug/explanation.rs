//! `Explanation` and its parts: the data that says why a creature does what it does.

use crate::base::{Id, Location};
use crate::creature::{Reason, Source};
use crate::script::{RunningStep, Stance};

/// Everything behind one creature's current behaviour, as [`Ai::explain`](crate::Ai::explain) returns it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The creature's goals, the highest score first.
    pub goals: Vec<ScoredGoal>,
    /// The creature's abilities, in the order of their names.
    pub abilities: Vec<ScoredAbility>,
    /// The last change of the creature's top goal.
    pub last_switch: Option<Switch>,
    /// The enemies that the creature knows of.
    pub enemies: Vec<KnownEnemy>,
    /// The steps of the creature's order that are under way, from the outermost to the one that is running.
    pub script: Vec<RunningStep>,
    /// The signals that have been raised since the creature's order began, and that its group has not yet acted on.
    pub signals: Vec<String>,
    /// How suspicious the creature is, from 0 to 1. At 1 it knows of an enemy.
    pub suspicion: f32,
    /// The creature's current stance, whether the game or a script set it.
    pub stance: Stance,
    /// The creature's post: the place where it belongs, and returns to.
    pub post: Location,
    /// The nearest point that the creature's leash is tied to, and the leash's length.
    pub leash: Option<(Location, f32)>,
    /// The distance beyond which the creature stops tracking an enemy.
    pub give_up: f32,
    /// The nearest and farthest distances from which the creature prefers to fight, from edge to edge.
    pub best_range: Option<(f32, f32)>,
    /// The points that the creature has yet to pass, ending at the destination of its top goal.
    pub route: Vec<Location>,
    /// The points that were sampled for the current leg of the walk, each with whether it was kept as better than
    /// standing still.
    pub samples: Vec<(Location, bool)>,
    /// The sampled point that the creature is walking to, or `None` if it stands or heads straight on.
    pub leg: Option<Location>,
}

/// One of a creature's goals, with its score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredGoal {
    /// The name of the goal's kind, such as `attack`.
    pub kind: String,
    /// The body or item that the goal is about, or `None` if it is about a place.
    pub target: Option<Id>,
    /// Where the goal's target or place is.
    pub location: Location,
    /// Whether the goal came from an order, a script or the creature's own reaction.
    pub source: Source,
    /// The goal's score, which is the product of its `terms`. An explicit order scores 100.
    pub score: f32,
    /// The factors that make up the score, each with its name.
    pub terms: Vec<(&'static str, f32)>,
    /// Whether the creature is pursuing this goal. The species' `margin` and `hold` can keep a goal on top that does
    /// not have the best score.
    pub is_top: bool,
}

/// One of a creature's abilities, with its score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredAbility {
    /// The ability's name.
    pub name: String,
    /// The ability's score, or the reason why it cannot be used. The score is the ability's effect from where the
    /// creature stands, in health, times the ability's weight and the creature's preference.
    pub score: Result<f32, &'static str>,
    /// The target on which the ability has its score, or `None` if it cannot be used.
    pub target: Option<Id>,
    /// Seconds until the ability is ready, as in [`AbilityState::ready_in`](crate::AbilityState::ready_in).
    pub ready_in: Option<f32>,
}

/// A change of a creature's top goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// The tick on which the goal changed.
    pub tick: u32,
    /// The kind of the previous goal.
    pub from: String,
    /// Why the goal changed.
    pub reason: Reason,
}

/// An enemy that a creature sees, remembers or was told of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnownEnemy {
    /// The enemy's id.
    pub id: Id,
    /// Where the enemy was last known to be.
    pub location: Location,
    /// Whether the enemy is in sight.
    pub visible: bool,
    /// Seconds since the enemy was known to be at `location`.
    pub age: f32,
}
