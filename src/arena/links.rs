//! Takes bodies along links, on the course and in the time that each link gives.

use super::Arena;
use super::fighter::Fighter;
use crate::base::{Location, TickClock};
use crate::terrain::Link;

impl Arena {
    pub(super) fn perform_links(&mut self, clock: TickClock) {
        for id in self.world.buffers.on_links.drain(..) {
            let Some((link, fighter)) = self.ai.link(id).zip(self.world.fighters.get_mut(id)) else { continue };
            let speed: f32 = self.species[fighter.species_row()].def.speed
                * self.ai.body_info(id).map_or(1.0, |body| body.speed_factor);
            let is_there: bool = fighter.follow(link, speed, clock);
            if is_there {
                fighter.at = self.world.ground.settle(fighter.at).or_height_of(fighter.at);
                fighter.let_fall();
            }
            _ = self.ai.set_body(id, fighter.body());
            if is_there {
                self.ai.end_link(id).expect("a fighter has a mind");
            }
        }
    }
}

impl Fighter {
    /// Moves the fighter along a link for one tick. Returns whether it has come to the end. A fighter that has started a
    /// little off the course joins it at its walking `speed`.
    fn follow(&mut self, link: &Link, speed: f32, clock: TickClock) -> bool {
        let point = |share: f32| link.point_at(share).or_height_of(self.at).to_3d();
        let share: f32 = (self.progress + (link.seconds(speed) * clock.rate).recip()).min(1.0);
        let off_course = self.at.to_3d() - point(self.progress);
        let off_course = off_course.move_towards(glam::Vec3::ZERO, speed / clock.rate);
        let next = point(share) + off_course;
        let is_there: bool = share == 1.0 && off_course == glam::Vec3::ZERO;
        self.velocity = (next.truncate() - self.at.xy) * clock.rate;
        self.at = Location::of(next.truncate(), self.at.height().map(|_| next.z));
        self.progress = if is_there { 0.0 } else { share };
        is_there
    }
}
