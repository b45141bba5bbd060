//! A flyer's height. Its walk leads over the ground as any creature's does, and this adds the rising and sinking.

use super::parameters::FLIGHT;
use super::walk::{Stride, Walk};
use crate::base::Location;
use crate::creature::decision::{Act, Goal};
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::BodyState;
use crate::terrain::Navigator;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// One tick of a flyer's flight.
pub(crate) struct Flight<'a> {
    pub me: &'a Situation<'a>,
    pub goal: Option<&'a Goal<'a>>,
    pub act: &'a Act,
    pub stride: &'a Stride,
}

/// Draws how far above or below its cruising height a flyer takes its next leg. In a weave it always goes to the other side.
pub(super) fn next_bob(me: &Situation, last: f32, is_weaving: bool, rng: &mut Pcg32) -> f32 {
    let Some(cruise) = me.species.def.flies else { return 0.0 };
    let most: f32 = (FLIGHT.bob_share * cruise).min(FLIGHT.max_bob);
    if is_weaving { -most.copysign(last) } else { most * me.wander * (2.0 * rng.random::<f32>() - 1.0) }
}

/// The target that a goal has a flyer get at. One that flees or escorts keeps its height.
pub(super) fn dives_at<'a>(goal: &Goal<'a>) -> Option<&'a Contact<'a>> {
    goal.target.filter(|_| !goal.conduct().flees && !goal.conduct().travels)
}

impl Flight<'_> {
    /// Returns the flyer's upward speed. Its `velocity` over the ground is cut so that both together keep within its
    /// speed, and is stopped while something is in the way at its present height.
    #[inline(never)]
    pub fn climb(&self, walk: &mut Walk, velocity: &mut Vec2) -> f32 {
        let me: &Situation = self.me;
        let (navigator, rate) = (me.navigator(), me.world.clock.rate);
        let feet: f32 = me.body.feet_height();
        let (height, is_bound) = self.height_to_take(walk, *velocity);
        let is_far_off: bool = (height - feet).abs() > 2.0 * FLIGHT.max_bob;
        let fastest: f32 = me.speed * if is_bound || is_far_off { FLIGHT.steepest } else { FLIGHT.steepest_by_choice };
        let climb: f32 = ((height - feet) * rate).clamp(-fastest, fastest);
        let climb: f32 = if (height - feet).abs() < FLIGHT.near_enough { 0.0 } else { climb };
        *velocity = velocity.clamp_length_max((me.speed * me.speed - climb * climb).sqrt());

        let next: Location = navigator.ground_under(Location::new(me.at.xy + *velocity / rate, height));
        let is_buried = || !me.can_step_to(me.at.xy) || navigator.altitude(me.at, me.at, feet).is_none();
        let is_held: bool = *velocity != Vec2::ZERO && !navigator.can_fly_at(me.at, next, feet) && !is_buried();
        if is_held {
            *velocity = Vec2::ZERO;
        }
        if is_far_off || (is_held && (height - feet).abs() > FLIGHT.worth_a_wait) {
            walk.path.stuck.reset_wait();
        }
        climb
    }

    /// The height nearest to the wanted one that serves the way ahead, and whether the way or a dive calls for it.
    fn height_to_take(&self, walk: &Walk, velocity: Vec2) -> (f32, bool) {
        let me: &Situation = self.me;
        let navigator: Navigator = me.navigator();
        let bound_for: Option<Location> = self.bound_for(walk);
        let floor: f32 = me.at.to_3d().z.max(bound_for.and_then(|end| end.height()).unwrap_or(f32::MIN));
        let bob: f32 = if self.stride.speed > 0.0 { walk.bob } else { 0.0 };
        let cruise: f32 = floor + me.species.def.flies.unwrap_or(0.0) + bob;
        let passing: f32 = self.height_to_pass_at().unwrap_or(cruise);
        let wanted: f32 = self.dive().map_or(passing, |(lowest, highest)| passing.min(highest).max(lowest));
        let for_the_way: Option<f32> = bound_for.and_then(|end| navigator.altitude(me.at, end, wanted));

        let left: f32 = self.stride.guide.map_or(0.0, |guide| guide.xy.distance(me.at.xy));
        let offsets =
            [(velocity * FLIGHT.look_ahead).clamp_length_max(left), velocity / me.world.clock.rate, Vec2::ZERO];
        let height = offsets.into_iter().find_map(|offset| {
            let ahead: Location = match for_the_way {
                Some(height) => navigator.ground_under(Location::new(me.at.xy + offset, height)),
                None => navigator.walk(me.at, (me.at.xy + offset).into())?,
            };
            navigator.altitude(me.at, ahead, for_the_way.unwrap_or(wanted))
        });
        let height: f32 = height.unwrap_or(me.body.feet_height());
        (height, height != cruise)
    }

    /// The height at which the flyer passes over or under the flyers right beside it, if it is on its way past any.
    fn height_to_pass_at(&self) -> Option<f32> {
        let me: &Situation = Some(self.me).filter(|_| self.stride.speed > 0.0)?;
        let feet: f32 = me.body.feet_height();
        let mut shift: Option<f32> = None;
        me.for_each_neighbour(me.at.xy, me.radius() + FLIGHT.passing_time * me.speed, |other| {
            let is_in_the_way: bool = other.public.heading.dot(self.stride.heading) < FLIGHT.same_way;
            let other: &BodyState = &me.world.rows[other.id.row()];
            if other.flies && is_in_the_way {
                let goes_over: bool = (feet, me.id()) > (other.feet_height(), other.id);
                let missing: f32 = (me.body.height.max(other.height) - (feet - other.feet_height()).abs()).max(0.0);
                *shift.get_or_insert(0.0) += if goes_over { missing } else { -missing };
            }
        });
        shift.map(|shift| feet + shift)
    }

    /// The end of the straight stretch that the flyer is on, with its floor.
    fn bound_for(&self, walk: &Walk) -> Option<Location> {
        let guide: Location = self.stride.guide?;
        if walk.path.route.corridor().is_some() {
            return Some(guide);
        }
        let band = self.act.band.filter(|band| band.centre.xy.distance(self.me.at.xy) > band.far)?;
        Some(self.goal.map_or(band.centre, |goal| band.centre.or_height_of(goal.point)))
    }

    /// The lowest and the highest that the flyer's feet may be, to get at its goal's target in time. That is a funnel
    /// which narrows toward the target, and toward the moment at which the weapon is ready.
    fn dive(&self) -> Option<(f32, f32)> {
        let me: &Situation = self.me;
        let goal: &Goal = self.goal?;
        let target: &Contact = dives_at(goal)?;
        let (reach, wait) =
            if goal.conduct().fights { (target.range(), me.cooldown()) } else { (self.act.band?.far, 0.0) };
        let approach: f32 = (target.location().xy.distance(me.at.xy) - reach).max(0.0);
        let gap: f32 = FLIGHT.glide_slope * (approach + wait * me.speed)
            + FLIGHT.range_in_height * (reach - target.touching_distance()).max(0.0)
            - FLIGHT.overlap * me.body.height;
        let their_feet: f32 = target.location().to_3d().z + target.altitude();
        Some((their_feet - me.body.height - gap, their_feet + target.body().height + gap.max(-target.body().height)))
    }
}
