//! Whether and from where a creature can get at something that it cannot simply walk up to.

use super::contact::Contact;
use super::memory::ContactRecord;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::base::plane::direction;
use crate::creature::decision::Goal;
use crate::creature::locomotion::WayCosts;
use crate::creature::world::BodyState;
use glam::Vec2;
use std::f32::consts::TAU;

impl Situation<'_> {
    /// Whether the route that has just been found to the creature's [`destination`](Self::destination) ends short of it.
    /// This holds for one tick.
    #[inline]
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// The nearest place that the creature can reach, and from which its weapon would hit a goal's target. This is costly,
    /// so ask only when the creature [is cut off](Self::is_cut_off).
    pub fn find_firing_position(&self, goal: &Goal) -> Option<Location> {
        /// Places are tried in this many directions from the target, at these shares of the range.
        const DIRECTIONS: u8 = 12;
        const DISTANCES: [f32; 3] = [0.85, 0.6, 0.35];
        let target: Location = goal.location();
        let range: f32 = self.range_against(goal);
        let toward_me: Vec2 = (self.at.xy - target.xy).normalize_or(Vec2::X);
        let turns = (0..DIRECTIONS).map(|nth| direction(TAU * f32::from(nth) / f32::from(DIRECTIONS)));
        let offsets = turns.flat_map(|turn| DISTANCES.map(|share| turn.rotate(toward_me) * share * range));
        let around = offsets.filter(|_| self.species.shoots()).map(|offset| self.at.with_xy(target.xy + offset));
        let places = around.chain([target]).filter_map(|place| self.navigator().standing_room(self.at, place));
        let sound = places.filter(|place| self.is_a_firing_position(*place, goal));
        sound.min_by(|a, b| a.distance(self.at).total_cmp(&b.distance(self.at)))
    }

    /// Whether the creature would see a goal's target from a place, and have a shot at it.
    pub fn is_a_firing_position(&self, place: Location, goal: &Goal) -> bool {
        let target: Location = goal.location();
        let height: f32 = goal.target().map_or(self.body.height, |it| it.body().height);
        let gap: f32 = place.gap_to(self.body.height, target, height);
        let leeway: f32 = if self.species.shoots() { 0.0 } else { PERCEPTION.bite_leeway };
        let has_a_line = || match goal.target() {
            Some(enemy) if enemy.is_visible() => self.can_shoot_body(place, enemy.body()),
            _ => self.can_shoot_at(place, target.raised(height / 2.0)),
        };
        (place.xy - target.xy).extend(gap).length() <= self.range_against(goal) + leeway && has_a_line()
    }

    fn range_against(&self, goal: &Goal) -> f32 {
        let range: f32 = goal.target().map_or(self.species.range + 2.0 * self.radius(), Contact::range);
        range.min(self.species.def.sight)
    }

    /// How many times as costly the way to a location is as the straight line would be. It is 1 for a way that is straight
    /// or is not known. A way that is not straight takes a search, so ask only while the creature
    /// [is looking](Self::is_looking) or appraising.
    pub fn detour_to(&self, location: Location) -> f32 {
        if self.can_walk_between(self.at, location) {
            return 1.0;
        }
        let costs = WayCosts::new(self.world, self.body, self.terrain(), self.outlook());
        costs.of_route(location).map_or(1.0, |(cost, _)| (cost / self.at.distance(location).max(1.0)).max(1.0))
    }

    /// Whether a body flies so high that the creature's weapon, of this range from edge to edge, cannot get at it.
    #[inline]
    pub(super) fn is_aloft(&self, body: &BodyState, range: f32) -> bool {
        body.lift > self.body.height + range && !self.body.flies
    }

    /// Whether the creature is in the air or on something that the terrain does not know, such as a moving platform.
    pub(crate) fn is_off_the_ground(&self) -> bool {
        let is_far =
            |room: Location| room.floor_gap(self.at) > 0.0 || room.xy.distance(self.at.xy) > PERCEPTION.off_the_ground;
        self.at.height().is_some()
            && !self.body.flies
            && !self.navigator().can_move(self.at, self.at)
            && !self.is_solid(self.at)
            && self.navigator().standing_room(self.at, self.at).is_none_or(is_far)
    }
}

impl Contact<'_> {
    /// Whether the creature has found that it cannot get at the contact, or the contact flies too high for it.
    #[inline]
    pub fn is_out_of_reach(&self) -> bool {
        self.record.appraisal.is_out_of_reach
    }

    /// Whether the contact has the creature under a fire that it can neither return nor go and stop.
    #[inline]
    pub fn cannot_be_answered(&self) -> bool {
        self.record.cannot_be_answered(self.world.clock.now)
    }

    /// Where the contact will next stand: at the end of the link that it is seen on, or else at its
    /// [`location`](Self::location).
    pub fn bound_for(&self) -> Location {
        if self.is_visible() { self.world.bound_for(self.body()) } else { self.location() }
    }
}

impl ContactRecord {
    #[inline]
    pub fn cannot_be_answered(&self, now: u32) -> bool {
        let Self { memory, appraisal, measurement, .. } = self;
        if appraisal.can_be_chased || measurement.in_range {
            return false;
        }
        if !appraisal.is_out_of_reach {
            return memory.is_revealed(now);
        }
        // One that has to come close to strike can be answered then.
        let strikes_from_afar: bool = appraisal.reach > appraisal.touch + PERCEPTION.bite_leeway;
        strikes_from_afar && measurement.distance < appraisal.reach + PERCEPTION.out_of_play
    }
}
