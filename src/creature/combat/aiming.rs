//! Turning toward a target, and firing once the creature faces it.

use crate::base::plane::turn;
use crate::base::{Id, Location, parameters};
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::CompiledAbility;
use glam::Vec2;

parameters! {
    /// How exactly a creature faces things.
    const AIMING: AimingParameters {
        /// A creature fires once it faces its target to within the angle of this cosine, which is about 20 degrees.
        on_target: f32 = 0.94,
        /// A creature does not turn its steady facing for a point that is within this many cells.
        underfoot: f32 = 0.6,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aiming {
    /// The unit vector along which the creature looks.
    pub facing: Vec2,
    /// The same without the zig-zag of the walk.
    pub steady: Vec2,
}

/// A shot or a use of an ability that is ready, and that the creature wants to make.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub ability: &'a CompiledAbility,
    /// `None` for a use at a place.
    pub target: Option<Id>,
    pub at: Location,
    /// Whether the attempt is made even if friends have seen to the target.
    pub is_ordered: bool,
}

impl<'a> Attempt<'a> {
    pub fn on(target: &Contact, ability: &'a CompiledAbility) -> Self {
        Self { ability, target: Some(target.id()), at: target.location(), is_ordered: false }
    }

    /// A shot with the creature's weapon, if that is ready and the right thing for this target.
    #[inline]
    pub fn shot(me: &Situation<'a>, target: &Contact) -> Option<Self> {
        let is_ready: bool = me.now() >= me.body.ready_at && !me.body.is_disarmed();
        if !is_ready || target.record.appraisal.weapon != me.species.weapon {
            return None;
        }
        me.species.main_weapon().map(|weapon| Self::on(target, weapon))
    }
}

impl Aiming {
    /// Turns toward a point that the creature wants to look at.
    #[inline]
    pub(in crate::creature) fn look_at(&mut self, me: &Situation, point: Vec2) {
        let toward: Vec2 = point - me.at.xy;
        let distance: f32 = toward.length();
        if distance > 0.0 {
            let snaps: bool = distance <= me.species.def.snap_range;
            self.facing =
                if snaps { toward / distance } else { turn(self.facing, toward / distance, me.species.aim_turn) };
        }
        self.steady = turn(self.steady, self.facing, me.species.steady_turn);
    }

    /// Turns the creature to where it is `going`, or at rest to what it was told to watch. The steady facing follows the
    /// `guide`, which is the point that the way leads to next.
    pub(in crate::creature) fn look_ahead(&mut self, me: &Situation, going: Vec2, guide: Option<Vec2>) {
        if let Some(point) = me.assignment.watch.filter(|_| going == Vec2::ZERO) {
            self.facing = turn(self.facing, (point - me.at.xy).normalize_or(self.facing), me.species.aim_turn);
            self.steady = turn(self.steady, self.facing, me.species.steady_turn);
            return;
        }
        if going != Vec2::ZERO {
            self.facing = turn(self.facing, going, me.species.travel_turn);
        }
        if let Some(guide) =
            guide.filter(|guide| guide.distance_squared(me.at.xy) > AIMING.underfoot * AIMING.underfoot)
        {
            self.steady = turn(self.steady, (guide - me.at.xy).normalize_or(self.steady), me.species.steady_turn);
        }
    }

    /// Whether the creature faces the point of an attempt, and is not in a windup, so that the attempt can begin.
    pub(in crate::creature) fn can_begin(&self, me: &Situation, attempt: &Attempt) -> bool {
        let toward: Vec2 = attempt.at.xy - me.at.xy;
        me.now() >= me.body.still_until && self.facing.dot(toward) >= AIMING.on_target * toward.length()
    }
}
