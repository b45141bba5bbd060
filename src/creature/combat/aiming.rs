//! Turning toward a target, and firing once it faces it.

use crate::base::Id;
use crate::base::plane::turn;
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::CompiledAbility;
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

/// What it turns toward, to use an ability or its weapon.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    /// There is none while it waits to be ready.
    pub ability: Option<&'a CompiledAbility>,
    /// A place has none.
    pub target: Option<Id>,
    pub at: Vec2,
    /// The distance to there, on the plane.
    pub across: f32,
    /// It is made even if friends have seen to the target.
    pub is_ordered: bool,
}

impl<'a> Attempt<'a> {
    #[inline(always)]
    pub fn on(target: &Contact, ability: Option<&'a CompiledAbility>) -> Self {
        Self { ability, target: Some(target.id()), at: target.memory.at.xy, across: target.across(), is_ordered: false }
    }

    /// With its weapon, if that is ready and the right thing for this target.
    #[inline(always)]
    pub fn shot(me: &Situation<'a>, target: &Contact) -> Self {
        let is_ready = me.world.clock.now >= me.body.ready_at && !me.body.status.is_disarmed();
        Self::on(target, me.species.main_weapon().filter(|_| is_ready && target.arms == me.species.weapon))
    }
}

impl Aiming {
    /// Turns toward its target, or what its goal looks at, or where it goes, or else what it was told to watch. Returns the
    /// attempt if that begins now.
    #[inline(always)]
    pub(in crate::creature) fn aim<'a>(
        &mut self,
        me: &Situation,
        attempt: Option<Attempt<'a>>,
        look_at: Option<Vec2>,
        going: Vec2,
        guide: Option<Vec2>,
    ) -> Option<Attempt<'a>> {
        /// The rotation by half a turn.
        const AT_ONCE: Vec2 = Vec2::NEG_X;
        let look_at = attempt.map(|attempt| attempt.at).or(look_at);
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
        let is_faced = |it: &Attempt| self.facing.dot(it.at - me.at.xy) >= ON_TARGET * it.across;
        attempt.filter(|it| it.ability.is_some() && me.world.clock.now >= me.body.still_until && is_faced(it))
    }
}
