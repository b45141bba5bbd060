//! What a creature has been told: its task, stance, post and leash.

use super::goal::Source;
use super::goals::MOVE;
use super::intent::Failure;
use crate::base::Id;
use crate::base::plane::nearest_on_segment;
use crate::bestiary::Stance;
use crate::bestiary::script::COMMANDED;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Place,
    Thing(Id),
    /// Whichever members of a hostile squad the creature knows of.
    Squad(u32),
}

/// A goal that was handed to a creature. It has at most one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub kind: u8,
    pub subject: Subject,
    /// Where the subject is, or was last known to be.
    pub point: Vec2,
    /// The nearest and farthest that it should be from the point.
    pub band: Option<(f32, f32)>,
    pub priority: f32,
    /// Being within the band does not end it.
    pub lasting: bool,
    /// The fastest that it may go, to stay with a group.
    pub pace: f32,
    pub source: Source,
    /// Creatures with the same number go the same way, and the lower number has right of way.
    pub convoy: u32,
}

/// What a script sets for as long as it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Manner {
    pub stance: Option<Stance>,
    pub leash: Option<Leash>,
    /// A share of full speed.
    pub speed: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Leash {
    /// A closed loop, or none for the creature's post.
    pub around: Option<Arc<[Vec2]>>,
    pub radius: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Brief {
    pub stance: Stance,
    pub manner: Manner,
    pub task: Option<Task>,
    /// How the last task failed, if it did.
    pub failure: Option<Failure>,
    /// Where it belongs. On the way somewhere, this slides along the route and never after a chase.
    pub post: Vec2,
    /// Where it last came to rest, which is beside its post if that was taken.
    pub rest: Vec2,
    /// It is on its way back to its post.
    pub homing: bool,
    /// Having just got back, it puts up with being jostled until this tick.
    pub rests_until: u32,
    /// It could not get back, and tries again when the terrain is past this revision, or at this tick.
    pub shut_out: Option<(u64, u32)>,
    /// What it looks toward when there is nothing else to look at.
    pub watch: Option<Vec2>,
    /// It is to put down what it carries.
    pub drop: bool,
}

impl Task {
    pub fn is_commanded(&self) -> bool {
        self.priority >= COMMANDED
    }

    /// A move that leaves room for reactions, whose leash is therefore measured from the way there.
    pub fn is_march(&self) -> bool {
        self.kind == MOVE && !self.is_commanded()
    }
}

impl Brief {
    pub fn new(post: Vec2) -> Self {
        let (stance, manner) = Default::default();
        Self {
            stance,
            manner,
            task: None,
            failure: None,
            post,
            rest: post,
            homing: false,
            rests_until: 0,
            shut_out: None,
            watch: None,
            drop: false,
        }
    }

    pub fn stance(&self) -> Stance {
        self.manner.stance.unwrap_or(self.stance)
    }

    /// Makes this the creature's post.
    pub fn settle(&mut self, at: Vec2) {
        (self.post, self.rest, self.homing, self.shut_out) = (at, at, false, None);
    }

    /// How far it may go from its anchor to chase or fetch.
    pub fn leash_radius(&self, sight: f32) -> Option<f32> {
        let by_stance = || (self.stance() != Stance::Aggressive).then_some(sight);
        self.manner.leash.as_ref().map(|leash| leash.radius).or_else(by_stance)
    }

    /// The point nearest to `point` that the leash is tied to.
    pub fn anchor(&self, point: Vec2) -> Vec2 {
        let Some(Leash { around: Some(around), radius }) = &self.manner.leash else { return self.post };
        let nearer = |to: Vec2, a: Vec2, b: Vec2| if a.distance_squared(to) <= b.distance_squared(to) { a } else { b };
        let on_loop = |to: Vec2| {
            let closing = nearest_on_segment(to, around[around.len() - 1], around[0]);
            around.windows(2).fold(closing, |best, edge| nearer(to, best, nearest_on_segment(to, edge[0], edge[1])))
        };
        // Walls can take a route far from the straight lines between its stops, and the leash has to go with it.
        let strayed =
            self.task.is_some_and(|task| task.is_march()) && on_loop(self.post).distance(self.post) > radius / 2.0;
        if strayed { nearer(point, on_loop(point), self.post) } else { on_loop(point) }
    }
}
