//! Threat appraisal: sizing up what a creature has in mind, once a tick, for all its goals to use.

use super::contact::Contact;
use super::line_of_sight::extent;
use super::memory::{ContactKind, Memory, Perception};
use super::situation::Situation;
use super::threat::{AttackPower, HARMLESS};
use crate::base::plane::{at_least, at_most, between, pick};
use crate::bestiary::Tactic;
use crate::creature::assignment::Subject;
use crate::creature::world::{BodyState, Lead, Role};
use glam::Vec2;

/// For an easier target it walks this many seconds, plus this share of a reload.
const STEP_SECONDS: f32 = 0.22;
const STEP_BY_RELOAD: f32 = 0.05;
/// Hysteresis: it goes this many cells further for the target that it has.
const LOYALTY: f32 = 0.5;
/// Hysteresis: the effort of that target counts at this share.
const HABIT: f32 = 0.9;
/// It reckons with this many seconds of the fire that is on it.
const VOLLEY: f32 = 0.46;
/// Frailty grows from 0 to 1 between these shares of full health below the pack's.
const FRAIL_FROM: f32 = 0.055;
const FRAIL_TO: f32 = 0.66;

/// Makes a contact of each memory. All of them must be in the snapshot.
#[inline(always)]
pub(crate) fn appraise(me: &mut Situation, known: &mut Perception) {
    let anchor = known.anchor.unwrap_or(me.assignment.post);
    me.leash = me.assignment.leash_radius(me.species.def.sight).map(|radius| (anchor, radius));
    known.farthest = 0.0;
    if me.species.has_target_rules {
        me.usable = me.find_usable();
    }
    match (known.enemies.is_empty(), me.world.proximity.bodies.are_all_simple) {
        (true, _) => {}
        (false, true) => appraise_enemies::<true>(me, known),
        (false, false) => appraise_enemies::<false>(me, known),
    }
    if !known.others.is_empty() || me.assignment.task.as_ref().is_some_and(|task| !task.is_about_a_place()) {
        appraise_others(me, known);
    }
}

/// If all bodies are `SIMPLE`, nothing is spent on abilities.
#[inline(never)]
fn appraise_enemies<const SIMPLE: bool>(me: &mut Situation, known: &mut Perception) {
    let (step, mut revealed_until) = (step(me), 0);
    for memory in &known.enemies {
        let enemy = size_up_with::<SIMPLE>(me, memory, step);
        revealed_until = memory.revealed_until.max(revealed_until);
        me.pressure += enemy.power * f32::from(enemy.hunting);
        known.farthest = at_least(enemy.distance, known.farthest);
        me.worst_threat = at_least(enemy.threat, me.worst_threat);
        let is_rival = enemy.within_a_step & !enemy.body.is_doomed(me.world.clock.now);
        me.least_effort = at_most(pick(is_rival, enemy.effort, f32::MAX), me.least_effort);
        me.contacts.push(enemy);
    }
    if me.world.proximity.bodies.has_marksmen {
        me.marksman = me.find_marksman();
    }
    (me.enemy_count, me.pack, me.flank) = (known.enemies.len(), known.pack, known.flank);
    if let Some(ward) = me.ward() {
        stretch_leash(me, |me, enemy| attacks_ward(me, ward, enemy));
    } else if me.world.clock.now < revealed_until && has_stopped_to_fight(me) {
        // It would otherwise stand and be shot from just outside the leash.
        stretch_leash(me, |me, enemy| {
            me.world.clock.now < enemy.memory.revealed_until && enemy.distance <= me.species.def.sight
        });
    }
    if let Some(pack) = me.pack.filter(|_| me.species.uses(Tactic::Retreat)) {
        let left = (me.body.health - me.pressure * VOLLEY) / me.species.def.health;
        me.frailty = between((pack.health - left - FRAIL_FROM) / (FRAIL_TO - FRAIL_FROM), 0.0, 1.0);
    }
}

/// On the march, and with no leash but the default one.
fn has_stopped_to_fight(me: &Situation) -> bool {
    me.is_marching() && me.top_conduct().fights && me.assignment.overrides.leash.is_none()
}

fn attacks_ward(me: &Situation, ward: &BodyState, enemy: &Contact) -> bool {
    let is_warded = |body: &BodyState| body.id == ward.id || (ward.squad != 0 && body.squad == ward.squad);
    let target = enemy.body.public.target.and_then(|id| me.world.get(id));
    let has_hit = ward.hurt_by == Some(enemy.id()) && me.world.clock.now < enemy.memory.revealed_until;
    has_hit || (target.is_some_and(is_warded) && enemy.memory.at.distance(ward.at) < enemy.reach + 1.0)
}

/// Makes the leash reach to the enemies that have to be answered.
#[inline(never)]
fn stretch_leash(me: &mut Situation, must_answer: impl Fn(&Situation, &Contact) -> bool) {
    if let Some((anchor, radius)) = me.leash {
        let answered = me.enemies().iter().filter(|enemy| must_answer(me, enemy));
        me.leash = Some((anchor, answered.map(|enemy| enemy.memory.at.distance(anchor)).fold(radius, f32::max)));
    }
}

#[inline(never)]
fn appraise_others(me: &mut Situation, known: &Perception) {
    for memory in &known.others {
        me.contacts.push(size_up(me, memory));
    }
    // A creature always knows where a friend or an item is that it was sent to.
    if let Some(Subject::Thing(id)) = me.assignment.task.as_ref().map(|task| task.subject)
        && let Some(thing) = me.world.get(id).filter(|thing| !me.is_enemy(thing))
        && me.contacts.iter().all(|contact| contact.id() != id)
    {
        let sort = if thing.role == Role::Item { ContactKind::Item } else { ContactKind::Friend };
        me.contacts.push(size_up(me, &Memory::of(thing, sort, me.world.clock.now)));
    }
}

/// Of one thing that is in the snapshot.
pub(crate) fn size_up<'a>(me: &Situation<'a>, memory: &Memory) -> Contact<'a> {
    size_up_with::<false>(me, memory, step(me))
}

/// A `SIMPLE` one is an enemy among simple bodies.
#[inline(always)]
fn size_up_with<'a, const SIMPLE: bool>(me: &Situation<'a>, memory: &Memory, step: f32) -> Contact<'a> {
    let (world, body) = (me.world, &me.world.rows[memory.id.row()]);
    debug_assert_eq!(body.id, memory.id, "memories of what is gone have been dropped");
    let species = (SIMPLE || body.is_body()).then(|| world.species(body));
    let gap = me.at.gap_to(me.species.agent.height(), memory.at, species.map_or(0.0, |it| it.agent.height()));
    let distance = (memory.at.xy.distance_squared(me.at.xy) + gap * gap).sqrt();
    let mut radius = species.map_or(0.0, |species| species.def.radius);
    if distance >= me.open && me.is_solid_building(body, memory.at) {
        radius = extent(radius, (memory.at.xy - me.at.xy).normalize_or(Vec2::X));
    }
    let touch = me.radius() + radius;
    let (arms, range) =
        match species.filter(|_| !SIMPLE && me.species.has_target_rules).map(|species| me.arms_against(species)) {
            Some(arms) => (arms.map(|arms| arms.number), touch + arms.map_or(0.0, |arms| arms.def.range)),
            None => (me.species.main, touch + me.species.range),
        };
    let shot = at_least(distance, landing_distance(me, body, range, gap));
    let is_target = me.top.target == Some(memory.id);
    let loyalty = pick(is_target & (step > 0.0), LOYALTY, 0.0);

    let is_fair_game = memory.visible && species.is_some() && arms.is_some();
    let is_near = shot <= range + step + loyalty;
    let is_clear = distance < me.open || (is_fair_game && is_near && me.can_shoot_body(me.at, body));
    let within_a_step = is_fair_game & is_near & is_clear;
    let in_range = within_a_step & (shot <= range);
    let hunting = (body.public.target == Some(me.id())) & (memory.seen + 1 >= world.clock.now);
    let might = species
        .map_or(AttackPower::NONE, |it| if SIMPLE { AttackPower::of_weapon(it) } else { AttackPower::of(me, body) });
    let is_enemy = SIMPLE || memory.sort == ContactKind::Enemy;
    let threat = species.filter(|_| is_enemy).map_or(0.0, |species| might.threat(me, body, species, distance));
    let effort = body.health * pick(is_target, HABIT, 1.0) / at_least(threat, HARMLESS);
    let contact = Contact {
        memory: *memory,
        arms,
        opening: None,
        power: might.power,
        reach: pick(might.power > 0.0, might.range + touch, 0.0),
        body,
        species,
        distance,
        gap,
        shot,
        touch,
        range,
        threat,
        effort,
        in_range,
        within_a_step,
        hunting,
    };
    if SIMPLE || me.usable == 0 { contact } else { Contact { opening: me.opening(&contact), ..contact } }
}

/// The range that a shot needs, to land on a body that keeps going. It is 0 for a weapon that lands at once, and without
/// judgement.
#[inline(always)]
fn landing_distance(me: &Situation, body: &BodyState, range: f32, gap: f32) -> f32 {
    let Some(Lead { windup, seconds_per_cell, carry }) = me.species.lead else { return 0.0 };
    let meeting = body.at.xy + body.velocity * (windup + (range + carry) * seconds_per_cell);
    (me.at.xy.distance_squared(meeting) + gap * gap).sqrt() - carry
}

/// How far it will go out of its way for an easier target.
#[inline]
fn step(me: &Situation) -> f32 {
    let seconds = STEP_SECONDS + STEP_BY_RELOAD * me.cooldown();
    if me.may_roam() && me.species.uses(Tactic::FocusFire) { me.speed * seconds } else { 0.0 }
}
