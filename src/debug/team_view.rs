//! `TeamView`: debugging information that is limited to what one team's player may see.

use super::explanation::Explanation;
use super::icons::GoalIcon;
use super::shapes::{Form, Shape};
use crate::ai::Ai;
use crate::base::{Id, Team};
use crate::terrain::Terrain;

impl Ai {
    /// A view of what one team's player may be shown: the goals of that team's creatures only.
    pub fn team_view(&self, team: Team) -> TeamView<'_> {
        TeamView { ai: self, team: Some(team) }
    }

    /// A view of what a developer may be shown: the goals of every team.
    pub fn revealed_view(&self) -> TeamView<'_> {
        TeamView { ai: self, team: None }
    }
}

/// A view of an [`Ai`] that shows the goals of one team's creatures only. A player's screen that is drawn from it
/// cannot leak what other teams intend.
#[derive(Clone, Copy, Debug)]
pub struct TeamView<'a> {
    pub(super) ai: &'a Ai,
    /// The team whose goals are shown, or `None` to show those of every team.
    pub(super) team: Option<Team>,
}

impl<'a> TeamView<'a> {
    /// Whether `id` is a living body whose goals this view may show.
    fn owns(&self, id: Id) -> bool {
        self.ai.body(id).is_ok_and(|body| self.team.is_none_or(|team| body.team == team))
    }

    /// The name of a creature's top goal, as from [`Ai::goal`], or `None` if it is not one of the team's own creatures.
    pub fn goal(&self, id: Id) -> Option<&'a str> {
        self.ai.goal(id).ok().filter(|_| self.owns(id))
    }

    /// Why a creature does what it does, as from [`Ai::explain`], or `None` if it is not one of the team's own
    /// creatures.
    pub fn explain(&self, id: Id, terrain: &dyn Terrain) -> Option<Explanation> {
        self.owns(id).then(|| self.ai.explain(id, terrain).ok()).flatten()
    }

    /// The goal icon over each of the team's own creatures.
    pub fn icons(&self) -> impl Iterator<Item = (Id, Shape)> {
        self.ai.intents().filter_map(|(id, _)| {
            let icon = GoalIcon::of(self.goal(id)?);
            let body = self.ai.body(id).ok()?;
            let form = Form::Icon(icon, self.ai.world.species(body).agent.height());
            Some((id, Shape { form, at: body.at, colour: icon.colour() }))
        })
    }
}
