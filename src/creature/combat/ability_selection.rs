//! Ability selection: which of its ready abilities to use from here, and on whom.

use super::aiming::Attempt;
use crate::bestiary::Side;
use crate::creature::decision::Choice;
use crate::creature::goal_key::{GoalKey, Source};
use crate::creature::perception::{Contact, Situation, Unusable, unless};
use crate::creature::world::CompiledAbility;

/// The ability that it was ordered to use, or else the one that scores best.
#[inline(never)]
pub(crate) fn select_ability<'a>(me: &'a Situation<'a>, choice: &Choice<'a>, top: GoalKey) -> Option<Attempt<'a>> {
    let is_ready = |ability: &&CompiledAbility| me.world.clock.now >= me.timer(ability).ready_at;
    let task = me.assignment.task.filter(|_| top.source != Source::Reaction && choice.act.acting);
    if let Some((goal, key)) = choice.goal.zip(task.and_then(|task| task.ability))
        && let Some(ability) = me.species.find(key).filter(is_ready).filter(|ability| me.is_able(ability).is_ok())
    {
        let target = goal.target.map(Contact::id).or((ability.def.target == Side::Own).then_some(me.id()));
        let at = if ability.def.target == Side::Own { me.at.xy } else { goal.point.xy };
        return Some(Attempt { ability: Some(ability), target, at, across: at.distance(me.at.xy), is_ordered: true });
    }
    let allowed = |ability: &&CompiledAbility| !(choice.act.holds_fire && ability.def.target == Side::Enemy);
    let scored = me.usable_abilities().filter(is_ready).filter(allowed);
    let scored = scored.filter_map(|ability| Some((ability, best_use(me, ability, top).ok()?)));
    let (ability, (_, target)) = scored.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let own = Attempt { ability: Some(ability), target: Some(me.id()), at: me.at.xy, across: 0.0, is_ordered: false };
    Some(target.map_or(own, |target| Attempt::on(target, Some(ability))))
}

/// The best score that an ability has from here, and on whom, unless that is the creature itself. If it has none, the
/// reason is the one for the nearest target.
pub(crate) fn best_use<'a>(
    me: &'a Situation<'a>,
    ability: &CompiledAbility,
    top: GoalKey,
) -> Result<(f32, Option<&'a Contact<'a>>), Unusable> {
    let conduct = me.conduct_of(top);
    let is_after_one = conduct.fights || conduct.uses_abilities;
    let is_hurried = top.source != Source::Reaction && !is_after_one && me.is_hurried();
    unless(is_hurried && me.has_windup(ability), "it would have to stop")?;
    if ability.def.target == Side::Own {
        return me.worth(ability, me.body).map(|worth| (worth, None));
    }
    let quarry = me.contacts.iter().find(|contact| is_after_one && top.target == Some(contact.id()));
    let score = |contact: &Contact| {
        let (worth, is_quarry) = (me.worth_on(ability, contact)?, quarry.is_some_and(|it| it.id() == contact.id()));
        me.gets_to(ability, Some(contact), contact.memory.at)?;
        unless((ability.dash.is_some() || ability.kills_user) && !is_quarry, "it is not after this one")?;
        unless(ability.dash.is_some() && top.source == Source::Reaction && !me.may_roam(), "it holds its ground")?;
        let is_saved = |quarry: &Contact| {
            is_saved_for(me, ability, quarry, if top.source == Source::Reaction { worth } else { 0.0 })
        };
        unless(!is_quarry && quarry.is_some_and(is_saved), "kept for its target")?;
        let liking =
            contact.species.filter(|_| ability.def.target == Side::Enemy).map(|it| me.species.prefers.on(&it.tags));
        // Of equals, the one with least health left, and before that the one it is after.
        Ok(worth
            * liking.unwrap_or(1.0)
            * (1.0 + 0.02 * f32::from(is_quarry) - 0.01 * contact.health_share().clamp(0.0, 1.0)))
    };
    let is_of_its_side = |contact: &&Contact| {
        contact.species.is_some() && me.is_enemy(contact.body) == (ability.def.target == Side::Enemy)
    };
    let (mut best, mut nearest) = (Err("no target"), f32::MAX);
    for contact in me.contacts.iter().filter(is_of_its_side) {
        match (score(contact), best) {
            (Ok(score), Ok((most, _))) if score <= most => {}
            (Ok(score), _) => best = Ok((score, Some(contact))),
            (Err(why), Err(_)) if contact.distance < nearest => (best, nearest) = (Err(why), contact.distance),
            (Err(_), _) => {}
        }
    }
    best
}

/// Whether the one that it is after is worth more than some other, and the ability would not be ready again in time.
fn is_saved_for(me: &Situation, ability: &CompiledAbility, quarry: &Contact, other: f32) -> bool {
    let is_scarce = ability.def.charges.is_some() && ability.def.reload.is_none();
    let way = quarry.distance - quarry.touch - ability.def.range;
    (is_scarce || way < me.speed * ability.period) && me.worth_on(ability, quarry).is_ok_and(|worth| worth > other)
}
