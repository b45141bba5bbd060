//! What an explanation holds.

use crate::base::{Id, Location};
use crate::creature::{Reason, Source};
use crate::script::{RunningStep, Stance};

/// Everything behind one creature's behaviour just now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Its goals, the best first.
    pub goals: Vec<ScoredGoal>,
    /// Its abilities, in the order of their names.
    pub abilities: Vec<ScoredAbility>,
    /// The last change of its top goal.
    pub last_switch: Option<Switch>,
    /// The enemies that it knows of.
    pub enemies: Vec<KnownEnemy>,
    /// Where its order stands, from the outermost step to the one that is running.
    pub script: Vec<RunningStep>,
    /// The signals that have been raised since its order began, and that its group has yet to act on.
    pub signals: Vec<String>,
    /// From 0 to 1, at which it knows of an enemy.
    pub suspicion: f32,
    /// Its stance, whoever set it.
    pub stance: Stance,
    /// Where it belongs.
    pub post: [f32; 2],
    /// How high that is, on a level.
    pub(super) post_height: Option<f32>,
    /// The nearest point that its leash is tied to, and the leash's length.
    pub leash: Option<([f32; 2], f32)>,
    /// It drops an enemy beyond this distance.
    pub give_up: f32,
    /// The nearest and farthest that it likes to fight at, from edge to edge.
    pub best_range: Option<(f32, f32)>,
    /// The points that it has yet to pass, ending where the top goal wants it.
    pub route: Vec<[f32; 2]>,
    /// The same points with their heights.
    pub(crate) way: Vec<Location>,
    /// The points sampled for the present leg, each with whether it was kept as better than standing still.
    pub samples: Vec<([f32; 2], bool)>,
    /// The sample that it is walking to, unless it stands or heads straight on.
    pub leg: Option<[f32; 2]>,
}

/// One of a creature's goals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredGoal {
    /// The name of its kind.
    pub kind: String,
    /// What it is about, unless that is a place.
    pub target: Option<Id>,
    /// Where that is.
    pub position: [f32; 2],
    /// How high that is, on a level.
    pub(super) height: Option<f32>,
    /// Where it came from.
    pub source: Source,
    /// The product of the terms. An explicit order scores 100.
    pub score: f32,
    /// Named factors.
    pub terms: Vec<(&'static str, f32)>,
    /// Whether it is the one that acts. The margin and the hold can keep a goal on top that is not the best.
    pub is_top: bool,
}

/// One of a creature's abilities.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredAbility {
    /// Its name.
    pub name: String,
    /// What it would do from here, in health, times its weight and the creature's preference. Or else why it is not usable.
    pub score: Result<f32, &'static str>,
    /// On whom it has that score.
    pub target: Option<Id>,
    /// As [`AbilityState::ready_in`](crate::AbilityState::ready_in).
    pub ready_in: Option<f32>,
}

/// A change of top goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// The tick on which it happened.
    pub tick: u32,
    /// The kind of the goal before.
    pub from: String,
    /// Why.
    pub reason: Reason,
}

/// An enemy that a creature sees, remembers or was told of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnownEnemy {
    /// Who it is.
    pub id: Id,
    /// Where it was last known to be.
    pub position: [f32; 2],
    /// How high that is, on a level.
    pub(super) height: Option<f32>,
    /// Whether it is in sight.
    pub visible: bool,
    /// Seconds since it was known to be there.
    pub age: f32,
}
