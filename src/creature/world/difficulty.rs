//! `Difficulty`: how far a team's creatures hold back.

use crate::base::{Error, require};

/// How well a team's creatures fight, for [`Ai::set_difficulty`](crate::Ai::set_difficulty). By default they fight as
/// well as their species can.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Difficulty {
    pub(crate) accuracy: f32,
    pub(crate) reaction_time: f32,
}

impl Default for Difficulty {
    fn default() -> Self {
        Self { accuracy: 1.0, reaction_time: 0.0 }
    }
}

impl Difficulty {
    /// Sets the share of attacks that are meant to hit, from 0 to 1. The others go just wide. Cones, lines and circles
    /// are always aimed well, since they can be dodged.
    pub fn with_accuracy(self, accuracy: f32) -> Self {
        Self { accuracy, ..self }
    }

    /// Sets the seconds from noticing a first enemy until a creature attacks, from 0 to 60. It also dodges this much
    /// later than its species' `reaction_time`.
    pub fn with_reaction_time(self, reaction_time: f32) -> Self {
        Self { reaction_time, ..self }
    }

    /// The share of attacks that are meant to hit.
    pub fn accuracy(&self) -> f32 {
        self.accuracy
    }

    /// The seconds by which attacks and dodges are delayed.
    pub fn reaction_time(&self) -> f32 {
        self.reaction_time
    }

    pub(crate) fn check(self) -> Result<Self, Error> {
        require("accuracy", self.accuracy, 0.0..=1.0)?;
        require("reaction_time", self.reaction_time, 0.0..=60.0).map(|_| self)
    }
}
