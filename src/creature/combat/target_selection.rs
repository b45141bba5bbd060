//! Target selection: whom to shoot from here, whatever the top goal.

use crate::creature::decision::Choice;
use crate::creature::goal_key::Source;
use crate::creature::perception::{Contact, Situation};

/// The ordered target, or else the enemy in range that its goals most want to fight.
#[inline(always)]
pub(crate) fn select_target<'a>(me: &'a Situation<'a>, choice: &Choice<'a>) -> Option<&'a Contact<'a>> {
    let (mut most, mut best) = (0.0, None);
    for (contact, hostility) in me.contacts.iter().zip(choice.hostility) {
        if contact.in_range && hostility > most {
            (most, best) = (hostility, Some(contact));
        }
    }
    let ordered = choice.ordered_target.filter(|(target, score)| target.in_range && *score > 0.0 && *score >= most);
    ordered.map(|(target, _)| target).or(best).filter(|_| may_shoot(me, choice))
}

/// A creature under orders to be elsewhere shoots in passing, but not if that would stop it.
#[inline]
fn may_shoot(me: &Situation, choice: &Choice) -> bool {
    let obeys = choice.goal.is_some_and(|goal| goal.source != Source::Reaction && !goal.conduct().fights);
    let hurried = obeys && me.assignment.task.as_ref().is_some_and(|task| task.is_commanded() && !task.lasting);
    !(choice.act.holds_fire || hurried && me.has_windup())
}
