//! Keeps flyers over their ground. A mind places a flyer on the ground under it, with an altitude, so that orders, leashes
//! and scripts need not know of the air.

use super::Ai;
use crate::base::{Error, Id, Location};
use crate::creature::assignment::Assignment;
use crate::terrain::{Navigator, Terrain};

impl Ai {
    /// How high a flyer is above the ground under it, or 0 for any other body. A game that reports its flyers without heights
    /// can draw them by this, since the altitude then follows [`Intent::climb`](crate::Intent::climb) by itself.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn altitude(&self, id: Id) -> Result<f32, Error> {
        self.body(id).map(|body| body.lift)
    }

    /// Finds the ground under each flyer, from where the game has reported it.
    pub(super) fn find_ground_under_flyers(&mut self, terrain: &dyn Terrain) {
        if !self.world.has_flying_species() {
            return;
        }
        for body in self.world.rows.iter_mut().filter(|body| body.flies) {
            let navigator = Navigator { terrain, agent: &self.world.species[usize::from(body.species)].agent };
            let old: Location = body.at;
            let feet: f32 = body.feet_height();
            body.at = navigator.ground_under(Location::new(old.xy, feet));
            body.lift = feet - body.at.to_3d().z;
            // A flyer that was put into the air has its post there. The post is moved to the ground along with the flyer.
            let post: Location = self.minds.get::<Assignment>(body.id).post;
            if body.at.height() != old.height() && post.height() == old.height() {
                let ground: Location = navigator.ground_under(Location::new(post.xy, post.height().unwrap_or(feet)));
                if ground != post {
                    self.minds.assignment_mut(body.id).settle(ground);
                }
            }
        }
    }

    /// Changes each flyer's altitude as its intent asks. A height that the game reports replaces the result.
    pub(super) fn let_flyers_climb(&mut self) {
        if self.world.has_flying_species() {
            for intent in self.minds.intents().filter(|intent| intent.climb != 0.0) {
                self.world.rows[intent.id.row()].lift += intent.climb / self.world.clock.rate;
            }
        }
    }
}
