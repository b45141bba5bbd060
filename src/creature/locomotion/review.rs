//! When a leg of the walk is given up for a new one.

use super::legs::Leg;
use super::parameters::WALK;
use super::request::WalkRequest;
use super::walk::Walk;
use super::weave::Swing;
use crate::base::Location;
use crate::creature::decision::{Band, Bearing};
use crate::creature::perception::Situation;

/// A change in any of these may call for a new leg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Circumstances {
    pub outside_band: bool,
    pub hunted: bool,
    pub winding_up: bool,
    pub weaving: bool,
}

impl Walk {
    /// Whether the leg has ended, or something has changed. This also notes what to compare with on the next tick.
    #[inline]
    pub(super) fn is_due_for_review(
        &mut self,
        request: &WalkRequest,
        band: &Band,
        bearing: Bearing,
        swing: Option<&Swing>,
    ) -> bool {
        let me: &Situation = request.me;
        let circumstances = Circumstances {
            outside_band: bearing.miss > 0.0,
            hunted: me.known.pressure > 0.0 && me.wander > 0.0,
            winding_up: me.now() < me.body.still_until,
            weaving: swing.is_some(),
        };
        let is_far_from =
            |old: Location| old.distance_squared(band.centre) > WALK.destination_moved * WALK.destination_moved;
        let has_moved: bool = request.act.band.is_some() && self.destination.is_none_or(is_far_from);
        let has_changed: bool = has_moved || self.is_outdated_by(circumstances, band, me);
        self.circumstances = circumstances;
        self.destination = request.act.band.as_ref().map(|band| band.centre);

        let step: f32 = WALK.leg_end_ticks * request.speed / me.world.clock.rate;
        me.now() >= self.until
            || self.leg_end().is_some_and(|end| end.distance_squared(me.at.xy) <= step * step)
            || (has_changed && !self.is_backing())
            || swing.is_some_and(|swing| swing.is_new)
    }

    /// Whether the circumstances have changed in a way that the present leg does not serve. One that ends in the band
    /// serves from inside and from outside it, and one that ends soon serves under fire or not.
    #[inline]
    fn is_outdated_by(&self, new: Circumstances, band: &Band, me: &Situation) -> bool {
        let old: Circumstances = self.circumstances;
        let ends_in_the_band = || self.leg_end().is_some_and(|end| band.miss(end) == 0.0);
        let ends_soon = || self.leg != Leg::Stand && me.world.clock.until(self.until) <= WALK.leg_under_fire.1;
        new != old
            && ((new.winding_up, new.weaving) != (old.winding_up, old.weaving)
                || (new.outside_band != old.outside_band && !ends_in_the_band())
                || (new.hunted != old.hunted && !ends_soon()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::creature::testing::Scene;
    use glam::Vec2;

    #[test]
    fn a_leg_outlasts_only_the_changes_that_it_still_serves() {
        let mut scene = Scene::new(r#""ant": ()"#);
        let [ant, other] = [(0, 10.0), (1, 14.0)].map(|(team, x)| scene.add("ant", team, [x, 20.0]));
        scene.tick();
        let band = Band { centre: [0.0, 0.0].into(), near: 0.0, far: 2.0 };
        let is_outdated = |leg: Leg, ticks: u32, new: Circumstances| {
            scene.contact(ant, other, |me, _| {
                Walk { leg, until: me.now() + ticks, ..Walk::default() }.is_outdated_by(new, &band, me)
            })
        };
        let [inside, outside] = [1.0, 3.0].map(|x| Leg::To(Vec2::new(x, 0.0)));
        let pushed_out = Circumstances { outside_band: true, ..Circumstances::default() };
        assert_eq!([inside, outside, Leg::Stand].map(|leg| is_outdated(leg, 5, pushed_out)), [false, true, true]);
        let hunted = Circumstances { hunted: true, ..Circumstances::default() };
        let legs = [(inside, 5), (inside, 15), (Leg::Stand, 5)];
        assert_eq!(legs.map(|(leg, ticks)| is_outdated(leg, ticks, hunted)), [false, true, true]);
    }
}
