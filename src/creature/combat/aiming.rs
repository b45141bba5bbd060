//! Turning toward a target, and firing once it faces it.

use crate::base::Id;
use crate::base::plane::turn;
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;

/// It fires once it faces its target to within the angle of this cosine, which is about 20 degrees.
const ON_TARGET: f32 = 0.94;
/// It does not turn its body for a point that is this near.
const UNDERFOOT: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aiming {
    /// Unit vectors: where it looks, and the same without the zig-zag.
    pub facing: Vec2,
    pub steady: Vec2,
}

/// What its weapon does on this tick.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub fires_at: Option<Id>,
    /// A windup keeps the body from moving.
    pub stands_still: bool,
}

impl Aiming {
    /// Turns toward its target, or what its goal looks at, or where it goes, or else what it was told to watch.
    #[inline(always)]
    pub(in crate::creature) fn aim(
        &mut self,
        me: &Situation,
        target: Option<&Contact>,
        look_at: Option<Vec2>,
        going: Vec2,
        guide: Option<Vec2>,
    ) -> Shot {
        /// The rotation by half a turn.
        const AT_ONCE: Vec2 = Vec2::NEG_X;
        let look_at = target.map(|target| target.memory.at.xy).or(look_at);
        let (toward, limit) = match (look_at, me.assignment.watch) {
            (Some(point), _) if point.distance(me.at.xy) <= me.species.def.snap_range => (point - me.at.xy, AT_ONCE),
            (Some(point), _) => (point - me.at.xy, me.species.swing),
            (None, Some(point)) if going == Vec2::ZERO => (point - me.at.xy, me.species.swing),
            (None, _) => (going, me.species.turn),
        };
        if toward != Vec2::ZERO {
            self.facing = turn(self.facing, toward.normalize_or(self.facing), limit);
        }
        let is_looking = look_at.is_some() || (going == Vec2::ZERO && me.assignment.watch.is_some());
        if is_looking {
            self.steady = turn(self.steady, self.facing, me.species.sway);
        } else if let Some(guide) = guide.filter(|guide| guide.distance_squared(me.at.xy) > UNDERFOOT * UNDERFOOT) {
            self.steady = turn(self.steady, (guide - me.at.xy).normalize_or(self.steady), me.species.sway);
        }
        let now = me.snapshot.clock.now;
        let is_faced =
            |target: &&Contact| self.facing.dot(target.memory.at.xy - me.at.xy) >= ON_TARGET * target.across();
        let fires_at = target.filter(|_| now >= me.body.ready_at).filter(is_faced).map(Contact::id);
        Shot { fires_at, stands_still: (fires_at.is_some() && me.has_windup()) || now < me.body.still_until }
    }
}
