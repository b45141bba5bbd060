//! Target selection: whom to shoot from here, whatever the top goal.

use crate::creature::decision::Choice;
use crate::creature::goal_key::Source;
use crate::creature::perception::{Contact, Situation};

/// The ordered target, or else the enemy in range that its goals most want to fight.
#[inline(always)]
pub(crate) fn select_target<'a>(me: &'a Situation<'a>, choice: &Choice<'a>) -> Option<&'a Contact<'a>> {
    let (mut most, mut best) = (0.0, None);
    for (contact, &hostility) in me.contacts.iter().zip(&choice.hostility) {
        if contact.in_range && hostility > most {
            (most, best) = (hostility, Some(contact));
        }
    }
    let ordered = choice.ordered_target.filter(|(target, score)| target.in_range && *score > 0.0 && *score >= most);
    let in_passing = || best.filter(|_| !is_saving_its_shot(me, choice));
    ordered.map(|(target, _)| target).or_else(in_passing).filter(|_| may_shoot(me, choice))
}

/// Whether it is on its way to an ordered target, and would still be reloading when it got there.
#[inline]
fn is_saving_its_shot(me: &Situation, choice: &Choice) -> bool {
    let Some(goal) = choice.goal.as_ref().filter(|goal| goal.source != Source::Reaction && goal.conduct().fights)
    else {
        return false;
    };
    let (range, receding) = goal.target.map_or((me.species.range, 0.0), |it| (it.range, it.receding_from(me.at.xy)));
    let cooldown = me.species.main_weapon().map_or(0.0, |arms| arms.def.cooldown);
    goal.distance > range && goal.distance - range < (me.speed - receding) * cooldown
}

/// A creature under orders to be elsewhere shoots in passing, but not if that would stop it.
#[inline]
fn may_shoot(me: &Situation, choice: &Choice) -> bool {
    let obeys = choice.goal.as_ref().is_some_and(|goal| goal.source != Source::Reaction && !goal.conduct().fights);
    let would_stop = || me.species.main_weapon().is_some_and(|arms| me.has_windup(arms));
    !(choice.act.holds_fire || obeys && me.is_hurried() && would_stop())
}
