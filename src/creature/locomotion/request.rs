//! What the top goal asks of the walk.

use super::flight::dives_at;
use super::obstacle_avoidance::Motion;
use crate::base::plane::{at_least, between};
use crate::creature::decision::{Act, Band, Goal};
use crate::creature::perception::{Contact, Situation};

#[derive(Clone, Copy)]
pub(crate) struct WalkRequest<'a> {
    pub me: &'a Situation<'a>,
    pub goal: &'a Goal<'a>,
    pub act: &'a Act,
    /// The fastest that the creature may go.
    pub speed: f32,
    /// The creature's motion on the last tick.
    pub motion: &'a Motion,
}

impl WalkRequest<'_> {
    /// The band that the goal asks for, on the ground plane where the walk goes. On a slope it is narrower, so that the
    /// creature stops only where its goal finds it near enough, too.
    #[inline]
    pub(super) fn band(&self) -> Option<Band> {
        let (me, band) = (self.me, self.act.band?);
        Some(if !me.minds_heights || me.at.xy.distance(band.centre.xy) > band.far {
            band
        } else if !me.is_on_floor_of(band.centre) {
            band.out_of_reach()
        } else if self.dives() {
            // A dive makes up the flyer's own height, but not that of the slope under it.
            band.narrowed_by(self.rise(&band).min(me.at.floor_gap(band.centre)))
        } else {
            band.narrowed_by(self.rise(&band))
        })
    }

    /// Whether height alone keeps a flyer out of the goal's band, as when it hovers over an item.
    #[inline]
    pub(super) fn has_yet_to_dive(&self) -> bool {
        self.dives() && self.act.band.is_some_and(|band| self.rise(&band) > band.far)
    }

    /// Whether the creature makes up the height to its target in the air, and not by walking.
    #[inline]
    fn dives(&self) -> bool {
        self.me.body.flies && dives_at(self.goal).is_some()
    }

    /// The height between the creature and a band's centre, as far as [`Goal::distance`] counts it.
    fn rise(&self, band: &Band) -> f32 {
        let Self { me, goal, act, .. } = *self;
        if act.on_any_floor || band.centre.xy != goal.point.xy {
            return 0.0;
        }
        goal.target.map_or(me.at.floor_gap(goal.point), Contact::height_gap)
    }

    /// How fast the goal's target moves away from the creature. It is 0 for one that stands, comes nearer or is fled from.
    #[inline]
    pub(super) fn head_start(&self) -> f32 {
        let pursued = self.goal.target.filter(|_| !self.goal.conduct().flees);
        pursued.map_or(0.0, |target| at_least(target.receding_speed(self.me.at.xy), 0.0))
    }

    /// The factor on how far legs lean, from 0 to 1. In a chase only the speed that is to spare goes into leaning, and a
    /// lean costs speed by its square, so the chase is longer by the same share at any speed of the target.
    #[inline]
    pub(super) fn room_to_lean(&self) -> f32 {
        between(1.0 - self.head_start() / self.speed, 0.0, 1.0).sqrt()
    }
}
