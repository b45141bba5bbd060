//! Threat appraisal: sizing up what a creature has in mind, once a tick, for all its goals to use.

use super::contact::Contact;
use super::memory::{Memory, Perception, Sort};
use super::situation::Situation;
use crate::base::plane::{at_least, between};
use crate::bestiary::Tactic;
use crate::creature::assignment::Subject;
use crate::creature::snapshot::Role;

/// For an easier target it walks this many seconds, plus this share of a reload.
const STEP_SECONDS: f32 = 0.22;
const STEP_BY_RELOAD: f32 = 0.05;
/// Hysteresis: it goes this many cells further for the target that it has.
const LOYALTY: f32 = 0.5;
/// It reckons with this many seconds of the fire that is on it.
const VOLLEY: f32 = 0.6;
/// Frailty grows from 0 to 1 between these shares of full health below the pack's.
const FRAIL_FROM: f32 = 0.14;
const FRAIL_TO: f32 = 0.6;

/// Makes a contact of each memory. All of them must be in the snapshot.
#[inline(always)]
pub(crate) fn appraise(me: &mut Situation, known: &mut Perception) {
    let anchor = known.anchor.unwrap_or(me.assignment.post);
    me.leash = me.assignment.leash_radius(me.species.def.sight).map(|radius| (anchor, radius));
    known.farthest = 0.0;
    if !known.enemies.is_empty() {
        appraise_enemies(me, known);
    }
    if !known.others.is_empty() || me.assignment.task.as_ref().is_some_and(|task| task.subject != Subject::Place) {
        appraise_others(me, known);
    }
}

#[inline(never)]
fn appraise_enemies(me: &mut Situation, known: &mut Perception) {
    let step = step(me);
    for memory in &known.enemies {
        let enemy = size_up_with(me, memory, step);
        me.pressure += enemy.power() * f32::from(enemy.hunting);
        known.farthest = at_least(enemy.distance, known.farthest);
        me.contacts.push(enemy);
    }
    (me.enemy_count, me.pack) = (known.enemies.len(), known.pack);
    if let Some(pack) = me.pack.filter(|_| me.species.uses(Tactic::Retreat)) {
        let left = (me.body.health - me.pressure * VOLLEY) / me.species.def.health;
        me.frailty = between((pack.health - left - FRAIL_FROM) / (FRAIL_TO - FRAIL_FROM), 0.0, 1.0);
    }
}

#[inline(never)]
fn appraise_others(me: &mut Situation, known: &Perception) {
    for memory in &known.others {
        me.contacts.push(size_up(me, memory));
    }
    // A creature always knows where a friend or an item is that it was sent to.
    if let Some(Subject::Thing(id)) = me.assignment.task.as_ref().map(|task| task.subject)
        && let Some(thing) = me.snapshot.get(id).filter(|thing| !me.is_enemy(thing))
        && me.contacts.iter().all(|contact| contact.id() != id)
    {
        let sort = if thing.role == Role::Item { Sort::Item } else { Sort::Friend };
        me.contacts.push(size_up(me, &Memory::of(thing, sort, me.snapshot.clock.now)));
    }
}

/// Of one thing that is in the snapshot.
pub(crate) fn size_up<'a>(me: &Situation<'a>, memory: &Memory) -> Contact<'a> {
    size_up_with(me, memory, step(me))
}

#[inline(always)]
fn size_up_with<'a>(me: &Situation<'a>, memory: &Memory, step: f32) -> Contact<'a> {
    let (snapshot, body) = (me.snapshot, &me.snapshot.rows[memory.id.slot()]);
    debug_assert_eq!(body.id, memory.id, "memories of what is gone have been dropped");
    let species = body.is_body().then(|| snapshot.species(body));
    let distance = memory.at.distance(me.at);
    let touch = me.radius() + species.map_or(0.0, |species| species.def.radius);
    let range = touch + me.species.range;
    let loyalty = LOYALTY * f32::from(step > 0.0 && me.top.target == Some(memory.id));

    let is_fair_game = memory.visible && species.is_some() && me.species.arms.is_some();
    let is_near = distance <= range + step + loyalty;
    let is_clear = distance < me.open || (is_fair_game && is_near && me.can_shoot(me.at, memory.at));
    let within_a_step = is_fair_game && is_near && is_clear;
    let in_range = within_a_step && distance <= range;
    let hunting = body.public.target == Some(me.id()) && memory.seen + 1 >= snapshot.clock.now;
    Contact { memory: *memory, body, species, distance, touch, in_range, within_a_step, hunting }
}

/// How far it will go out of its way for an easier target.
#[inline]
fn step(me: &Situation) -> f32 {
    let seconds = STEP_SECONDS + STEP_BY_RELOAD * me.cooldown();
    if me.may_roam() && me.species.uses(Tactic::FocusFire) { me.speed * seconds } else { 0.0 }
}
