//! Hysteresis: everything that keeps a creature from dithering between two goals, or at the edge of a limit.
//!
//! There are three devices. The goal on top has its score raised by a *margin*. It is *held* for a moment after it was
//! taken up. And the limits that would end it, such as a range or a leash, have some *slack*.

use super::decision::Goal;
use super::perception::{Contact, Situation};
use crate::base::parameters;
use crate::bestiary::Tactic;

parameters! {
    /// The hysteresis that all species share. A species sets its own `margin` and `hold`.
    const HYSTERESIS: HysteresisParameters {
        /// A goal that scores this many times the present one does not wait for the hold to end.
        urgent: f32 = 2.0,
        /// The margin on a target in range, for a creature that has no tactic to choose targets by.
        lock_on: f32 = 3.0,
        /// The present target counts as needing this share of the effort that it does need.
        habit: f32 = 0.9,
        /// Among equal uses of an ability, the one on the present target scores this much more.
        tie_break: f32 = 0.02,
        /// The cells by which a range or a leash is looser for the present target.
        slack: f32 = 0.5,
        /// The factor by which a goal's own limit of distance is wider while the goal is on top.
        wider_limit: f32 = 1.4,
    }
}

/// The factor on a goal's score, which keeps the present goal on top of one that is only a little better.
#[inline]
pub(super) fn margin(me: &Situation, goal: &Goal) -> f32 {
    if !goal.current {
        return 1.0;
    }
    let chooses_targets: bool = me.species.uses(Tactic::FocusFire) || me.species.uses(Tactic::Judgement);
    let is_locked_on: bool = !chooses_targets && goal.conduct().fights && goal.target.is_some_and(Contact::is_in_range);
    plain_margin(me, true) * if is_locked_on { HYSTERESIS.lock_on } else { 1.0 }
}

/// The margin of a goal whose score is a priority, and so does not depend on its target.
#[inline]
pub(super) fn plain_margin(me: &Situation, is_on_top: bool) -> f32 {
    if is_on_top { 1.0 + me.species.def.margin } else { 1.0 }
}

/// The further factor on the score of a goal that has been on top since the tick `since`. It is above 1 while the goal
/// is held.
#[inline]
pub(super) fn hold(me: &Situation, since: u32) -> f32 {
    if me.world.clock.since(since) < me.species.def.hold { HYSTERESIS.urgent } else { 1.0 }
}

/// The factor on the effort that a target takes to kill.
#[inline]
pub(super) fn habit(is_present_target: bool) -> f32 {
    if is_present_target { HYSTERESIS.habit } else { 1.0 }
}

/// What is added to the factor on the score of an ability's use.
pub(super) fn tie_break(is_present_target: bool) -> f32 {
    if is_present_target { HYSTERESIS.tie_break } else { 0.0 }
}

/// The cells by which a creature goes past a soft limit, for its present target.
#[inline]
pub(super) fn slack(is_present_target: bool) -> f32 {
    if is_present_target { HYSTERESIS.slack } else { 0.0 }
}

/// The cells by which a new target must lie inside a hard limit.
#[inline]
pub(super) fn inset(is_present_target: bool) -> f32 {
    HYSTERESIS.slack - slack(is_present_target)
}

impl Goal<'_> {
    /// Whether the goal's location is nearer than `limit` cells. While the goal is on top the limit is 1.4 times as wide,
    /// so that a creature does not dither at its edge.
    #[inline]
    pub fn is_within(&self, limit: f32) -> bool {
        self.distance < limit * if self.current { HYSTERESIS.wider_limit } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    /// Whether a gun turns from its first target to one that is much nearer and weaker, within half a second.
    fn switches(tactics: &str) -> bool {
        let gun =
            format!("speed: 0, sight: 5, hearing: 0, tactics: [{tactics}], weapon: (damage: 0, cooldown: 1, range: 9)");
        let mut scene = Scene::new(&format!(r#""gun": ({gun}), "hare": ()"#));
        let gun = scene.add("gun", 0, [10.0, 10.0]);
        let first = scene.add_actor("hare", 1, [14.5, 10.0]);
        scene.run(20);
        let second = scene.add_actor("hare", 1, [10.0, 14.4]);
        scene.run(15);
        assert_eq!(scene.ai.intent(gun).unwrap().target(), Some(first), "a little nearer is not enough");
        scene.ai.set_body(second, Body::at([10.0, 11.0]).moving([0.0; 2]).with_health(10.0)).unwrap();
        scene.run(15);
        scene.ai.intent(gun).unwrap().target() == Some(second)
    }

    #[test]
    fn only_a_tactic_for_choosing_targets_ends_a_lock_on() {
        assert_eq!(["", "Dodge", "FocusFire", "Judgement"].map(switches), [false, false, true, true]);
    }
}
