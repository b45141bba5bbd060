//! Target selection: whom to shoot from here, whatever the top goal.

use crate::creature::decision::{Act, Choice, Goal};
use crate::creature::goal_key::Source;
use crate::creature::perception::{Contact, Situation};
use crate::creature::tactics;

/// The enemy in range that the creature's goals most want to fight, unless it has a reason to hold its fire.
#[inline]
pub(crate) fn select_target<'a>(me: &Situation, choice: &Choice<'a>, act: &Act) -> Option<&'a Contact<'a>> {
    let is_held_back = |task: &Goal| {
        if task.conduct().fights { !choice.is_target_ordered && is_saving_its_shot(me, task) } else { has_no_time(me) }
    };
    let task: Option<&Goal> = choice.goal.as_ref().filter(|goal| goal.source != Source::Reaction);
    let may_fire = || !act.holds_fire && !me.body.on_link && !task.is_some_and(is_held_back);
    choice.target.filter(|target| may_fire() && !tactics::would_set_off(me, target))
}

/// Whether the creature is on its way to an ordered target, and would still be reloading when it got there.
fn is_saving_its_shot(me: &Situation, task: &Goal) -> bool {
    let range: f32 = task.target.map_or(me.species.range, Contact::range);
    let receding: f32 = task.target.map_or(0.0, |target| target.receding_speed(me.at.xy));
    let cooldown: f32 = me.species.main_weapon().map_or(0.0, |weapon| weapon.def.cooldown);
    task.distance > range && task.distance - range < (me.speed - receding) * cooldown
}

/// Whether the creature is under orders to be elsewhere, and would have to stop for a shot.
fn has_no_time(me: &Situation) -> bool {
    me.is_hurried() && me.species.main_weapon().is_some_and(|weapon| me.has_windup(weapon))
}
