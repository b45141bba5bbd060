//! Ability selection: which of its ready abilities a creature uses from where it stands, and on whom.

use super::aiming::Attempt;
use crate::bestiary::Side;
use crate::creature::decision::{Act, Goal};
use crate::creature::goal_key::{Conduct, GoalKey, Source};
use crate::creature::hysteresis;
use crate::creature::perception::{Contact, ContactKind, Situation, Unusable, unless};
use crate::creature::world::CompiledAbility;

/// The best use that an ability has from here.
#[derive(Clone, Copy)]
pub(crate) struct ScoredUse<'a> {
    pub score: f32,
    /// `None` for a use on the creature itself.
    pub target: Option<&'a Contact<'a>>,
}

/// The ability that the creature was ordered to use, or else the one that scores best.
#[inline(never)]
pub(crate) fn select_ability<'a>(me: &'a Situation<'a>, goal: Option<&Goal>, act: &Act) -> Option<Attempt<'a>> {
    if let Some(ordered) = goal.filter(|_| act.acting).and_then(|goal| ordered_use(me, goal)) {
        return Some(ordered);
    }
    let mut best: Option<(&CompiledAbility, ScoredUse)> = None;
    for ability in me.species.abilities() {
        let is_held: bool = act.holds_fire && ability.def.target == Side::Enemy;
        if is_ready(me, ability)
            && !is_held
            && has_anyone_in_range(me, ability)
            && me.is_willing(ability).is_ok()
            && let Ok(scored) = best_use(me, ability, goal.map_or(GoalKey::IDLE, Goal::key))
            && best.is_none_or(|(_, best)| scored.score >= best.score)
        {
            best = Some((ability, scored));
        }
    }
    let (ability, ScoredUse { target, .. }) = best?;
    let on_itself = Attempt { ability, target: Some(me.id()), at: me.at, is_ordered: false };
    Some(target.map_or(on_itself, |target| Attempt::on(target, ability)))
}

fn ordered_use<'a>(me: &Situation<'a>, goal: &Goal) -> Option<Attempt<'a>> {
    let key = me.assignment.task.as_ref().filter(|_| goal.source != Source::Reaction)?.ability?;
    let ability: &CompiledAbility = me.species.find(key).filter(|it| is_ready(me, it) && me.is_able(it).is_ok())?;
    let is_on_itself: bool = ability.def.target == Side::Own;
    let target = goal.target.map(Contact::id).or(is_on_itself.then_some(me.id()));
    Some(Attempt { ability, target, at: if is_on_itself { me.at } else { goal.point }, is_ordered: true })
}

fn is_ready(me: &Situation, ability: &CompiledAbility) -> bool {
    me.now() >= me.timer(ability).ready_at
}

fn is_on_side(contact: &Contact, side: Side) -> bool {
    contact.kind() == if side == Side::Enemy { ContactKind::Enemy } else { ContactKind::Friend }
}

/// A quick test that saves working out what an ability is worth on most ticks.
fn has_anyone_in_range(me: &Situation, ability: &CompiledAbility) -> bool {
    let is_in_range = |contact: &Contact| contact.distance() - contact.touching_distance() <= ability.def.range;
    ability.def.target == Side::Own
        || me.contacts.iter().any(|it| is_on_side(it, ability.def.target) && is_in_range(it))
}

/// The best use of an ability from here, for a creature with this top goal. If there is none, the reason is the one for
/// the nearest target.
pub(crate) fn best_use<'a>(
    me: &'a Situation<'a>,
    ability: &CompiledAbility,
    top: GoalKey,
) -> Result<ScoredUse<'a>, Unusable> {
    let conduct: Conduct = me.conduct_of(top);
    let is_after_one: bool = conduct.fights || conduct.uses_abilities;
    let is_hurried: bool = top.source != Source::Reaction && !is_after_one && me.is_hurried();
    unless(is_hurried && me.has_windup(ability), "it would have to stop")?;
    if ability.def.target == Side::Own {
        return me.worth(ability, me.body).map(|score| ScoredUse { score, target: None });
    }
    let quarry: Option<&Contact> = me.contacts.iter().find(|contact| is_after_one && top.target == Some(contact.id()));
    let mut best: Result<ScoredUse, Unusable> = Err("no target");
    let mut nearest: f32 = f32::MAX;
    for contact in me.contacts.iter().filter(|contact| is_on_side(contact, ability.def.target)) {
        match (score_use(me, ability, contact, quarry, top.source), best) {
            (Ok(score), Ok(other)) if score <= other.score => {}
            (Ok(score), _) => best = Ok(ScoredUse { score, target: Some(contact) }),
            (Err(why), Err(_)) if contact.distance() < nearest => {
                best = Err(why);
                nearest = contact.distance();
            }
            (Err(_), _) => {}
        }
    }
    best
}

/// Scores a use on one contact. `quarry` is the contact that the creature is after, by a goal from this `source`.
fn score_use(
    me: &Situation,
    ability: &CompiledAbility,
    contact: &Contact,
    quarry: Option<&Contact>,
    source: Source,
) -> Result<f32, Unusable> {
    /// Among equal uses, the one on the target with the least health left scores up to this much more.
    const WEAKEST_FIRST: f32 = 0.01;
    let is_quarry: bool = quarry.is_some_and(|quarry| quarry.id() == contact.id());
    let worth: f32 = me.worth_on(ability, contact)?;
    me.gets_to(ability, Some(contact), contact.location())?;
    unless((ability.dash.is_some() || ability.kills_user) && !is_quarry, "it is not after this one")?;
    unless(ability.dash.is_some() && source == Source::Reaction && !me.may_roam(), "it holds its ground")?;
    let worth_to_beat: f32 = if source == Source::Reaction { worth } else { 0.0 };
    unless(!is_quarry && quarry.is_some_and(|it| is_saved_for(me, ability, it, worth_to_beat)), "kept for its target")?;
    let preference: f32 = if ability.def.target == Side::Enemy { me.preference_for(contact) } else { 1.0 };
    let tie_break: f32 = hysteresis::tie_break(is_quarry) - WEAKEST_FIRST * contact.health_share().clamp(0.0, 1.0);
    Ok(worth * preference * (1.0 + tie_break))
}

/// Whether an ability is worth more on the creature's quarry than elsewhere, and would not be ready again in time.
fn is_saved_for(me: &Situation, ability: &CompiledAbility, quarry: &Contact, worth_elsewhere: f32) -> bool {
    let is_scarce: bool = ability.def.charges.is_some() && ability.def.reload.is_none();
    let way_to_go: f32 = quarry.distance() - quarry.touching_distance() - ability.def.range;
    (is_scarce || way_to_go < me.speed * ability.period)
        && me.worth_on(ability, quarry).is_ok_and(|worth| worth > worth_elsewhere)
}
