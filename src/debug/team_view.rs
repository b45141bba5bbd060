//! What one team's player may be shown.

use super::explanation::Explanation;
use crate::ai::Ai;
use crate::base::{Id, Team};
use crate::terrain::Terrain;

impl Ai {
    /// What one team's player may be shown.
    pub fn team_view(&self, team: Team) -> TeamView<'_> {
        TeamView { ai: self, team }
    }
}

/// The goals of one team's own creatures, and of no other's. Draw a player's screen from this, and it cannot leak.
#[derive(Clone, Copy, Debug)]
pub struct TeamView<'a> {
    ai: &'a Ai,
    team: Team,
}

impl<'a> TeamView<'a> {
    fn owns(&self, id: Id) -> bool {
        self.ai.body(id).is_ok_and(|body| body.team == self.team)
    }

    /// As [`Ai::goal`], for the team's own creatures.
    pub fn goal(&self, id: Id) -> Option<&'a str> {
        self.ai.goal(id).ok().filter(|_| self.owns(id))
    }

    /// As [`Ai::explain`], for the team's own creatures.
    pub fn explain(&self, id: Id, terrain: &dyn Terrain) -> Option<Explanation> {
        self.owns(id).then(|| self.ai.explain(id, terrain).ok()).flatten()
    }
}
