//! Looking into the minds. Nothing here changes anything.

use super::Ai;
use crate::base::{Error, Id, Team, plane};
use crate::creature::{Explanation, Intent};
use crate::terrain::Terrain;
use std::ops::ControlFlow;

impl Ai {
    /// What one creature wants, as of the last tick. An actor wants nothing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn intent(&self, id: Id) -> Result<Intent, Error> {
        self.0.body(id).map(|_| self.0.minds.intent(id))
    }

    /// The kind of a creature's top goal: `idle`, `move`, `attack`, `avoid`, `get_item`, `face`, or one of the game's.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn goal(&self, id: Id) -> Result<&str, Error> {
        Ok(self.0.kinds.name(self.intent(id)?.kind))
    }

    /// Why a creature does what it does.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn explain(&self, id: Id, terrain: &dyn Terrain) -> Result<Explanation, Error> {
        let state = &self.0;
        state.body(id)?;
        let explanation = state.minds.get(id).explain(&state.scene, terrain, &state.kinds);
        Ok(Explanation { script: state.orders.running(id, &state.bestiary.0), ..explanation })
    }

    /// How a creature's top goal rates each of some points against where it stands, in cells: above 0 is better.
    /// The list is empty if it has no goal.
    ///
    /// # Errors
    /// If the id is stale or a point is not finite.
    pub fn rate_ground(&self, id: Id, terrain: &dyn Terrain, points: &[[f32; 2]]) -> Result<Vec<f32>, Error> {
        let state = &self.0;
        state.body(id)?;
        points.iter().try_for_each(|point| plane::checked("points", *point).map(drop))?;
        Ok(state.minds.get(id).rate_ground(&state.scene, terrain, &state.kinds, points))
    }

    /// What one team's player may be shown.
    pub fn team_view(&self, team: Team) -> TeamView<'_> {
        TeamView { ai: self, team }
    }

    /// Visits the creatures and actors whose bodies reached into a circle when the last tick began, in a fixed order.
    /// A game can sweep its shots with it, and keep no index of its own. Call it right after [`tick`](Self::tick): it
    /// still visits those that have been removed since, and after a load it goes by where bodies are.
    #[inline]
    pub fn for_each_near(&self, centre: impl Into<[f32; 2]>, radius: f32, mut visit: impl FnMut(Id)) {
        let (scene, centre) = (&self.0.scene, centre.into().into());
        scene.around.bodies.near(centre, radius + scene.around.widest_body, |at, other| {
            if at.distance_squared(centre) <= (radius + other.radius) * (radius + other.radius) {
                visit(other.id);
            }
            ControlFlow::Continue(())
        });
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
        self.ai.0.body(id).is_ok_and(|body| body.team == self.team)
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
