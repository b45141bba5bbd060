//! What one team's player may be shown.

use super::explanation::Explanation;
use super::icons::GoalIcon;
use super::shapes::{Form, Shape};
use crate::ai::Ai;
use crate::base::{Id, Team};
use crate::terrain::Terrain;

impl Ai {
    /// What one team's player may be shown.
    pub fn team_view(&self, team: Team) -> TeamView<'_> {
        TeamView { ai: self, team: Some(team) }
    }

    /// What a developer may be shown: the goals of every team.
    pub fn revealed_view(&self) -> TeamView<'_> {
        TeamView { ai: self, team: None }
    }
}

/// The goals of one team's own creatures, and of no other's. Draw a player's screen from this, and it cannot leak.
#[derive(Clone, Copy, Debug)]
pub struct TeamView<'a> {
    pub(super) ai: &'a Ai,
    /// Unless all are revealed.
    pub(super) team: Option<Team>,
}

impl<'a> TeamView<'a> {
    fn owns(&self, id: Id) -> bool {
        self.ai.body(id).is_ok_and(|body| self.team.is_none_or(|team| body.team == team))
    }

    /// As [`Ai::goal`], for the team's own creatures.
    pub fn goal(&self, id: Id) -> Option<&'a str> {
        self.ai.goal(id).ok().filter(|_| self.owns(id))
    }

    /// As [`Ai::explain`], for the team's own creatures.
    pub fn explain(&self, id: Id, terrain: &dyn Terrain) -> Option<Explanation> {
        self.owns(id).then(|| self.ai.explain(id, terrain).ok()).flatten()
    }

    /// The goal icon over each of the team's own creatures.
    pub fn icons(&self) -> impl Iterator<Item = (Id, Shape)> {
        self.ai.intents().filter_map(|(id, _)| {
            let (icon, body) = (GoalIcon::of(self.goal(id)?), self.ai.body(id).ok()?);
            let form = Form::Icon(icon, self.ai.snapshot.species(body).agent.height());
            Some((id, Shape { form, at: body.at, colour: icon.colour() }))
        })
    }
}
