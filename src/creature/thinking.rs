//! A mind's tick: perceive, decide, walk, steer, aim, and say what has come of it.

use super::assignment::{Diversion, Progress, Pursued, Task};
use super::combat::{Aiming, Attempt, holds_back, select_ability, select_target, wanted_turn};
use super::decision::{Act, Attention, Choice, Goal};
use super::goal_key::{GoalKey, KindId, Source};
use super::intent::IntentState;
use super::locomotion::{Flight, Leg, Motion, Steering, Stride, Walk, WalkRequest};
use super::mind::MindMut;
use super::outbox::{Notice, Outbox};
use super::perception::{Contact, LastTick, Memory, Situation, TickContext};
use super::world::{BodyState, PublicState, Role};
use crate::base::{Failure, Id, Location};
use glam::{Vec2, Vec3};
use rand_pcg::Pcg32;

/// Lets one mind think. It reads the world, and writes only to its own components and to the outbox.
pub(super) fn think(mind: MindMut, context: &TickContext, outbox: &mut Outbox) {
    let MindMut { temperament, assignment, perception, decision, aiming, walk, motion, intent, sleep } = mind;
    let body: &BodyState = &context.world.rows[intent.id.row()];
    sleep.until = 0;
    if body.role != Role::Creature {
        *intent = IntentState::idle(body.id);
        return;
    }

    let is_cut_off: bool = std::mem::take(&mut walk.path.falls_short);
    let last_tick = LastTick { top: decision.top, facing: aiming.facing, destination: walk.destination, is_cut_off };
    let mut me = Situation::new(context, body, assignment, temperament.quirks, last_tick, &perception.clearance);
    perception.update(&mut me, intent.fire.is_some(), outbox);
    if body.is_helpless() {
        // The creature's goals are not kept in step with its contacts meanwhile.
        perception.reappraise();
        return stand_stunned(walk, motion, intent, outbox);
    }
    me.attach(perception);

    let mut attention = Attention::default();
    if me.is_appraising {
        decision.appraise(&me, &mut attention);
    }
    let choice: Choice = decision.decide(&me, outbox);
    let goal: Option<&Goal> = choice.goal.as_ref();
    let act: Act = goal.map_or(Act::stay(), |goal| context.kinds.act(&me, goal));
    let task: Option<&Task> = assignment.task.as_ref().filter(|_| decision.top.source != Source::Reaction);

    let stride: Stride = walk_on(&me, &choice, &act, task, walk, motion, &mut temperament.rng);
    let steering: Steering = motion.steer(&me, &stride, goal, task.map_or(0, |task| task.convoy));
    let attack: Attack = attack(&me, &choice, &act, &stride, aiming);
    let stands_still: bool = attack.winds_up || me.now() < body.still_until;
    if stands_still || body.on_link {
        motion.velocity = Vec2::ZERO;
    }
    let is_flying: bool = body.flies && !stands_still && !body.on_link;
    let flight = || Flight { me: &me, goal, act: &act, stride: &stride };
    let climb: f32 = if is_flying { flight().climb(walk, &mut motion.velocity) } else { 0.0 };

    let end: Option<Result<(), Failure>> = outcome(&me, goal, &act, &stride, walk);
    announce(outbox, intent, &attack, end, decision.top, stride.dodges);
    if let Some(target) = attack.wanted_turn {
        outbox.send(Notice::WantsTurn(target));
    }
    if walk.path.route.is_requested() && act.band.is_some() {
        outbox.send(Notice::WantsRoute);
    }
    if stride.wants_link && !stands_still {
        outbox.send(Notice::WantsLink);
    }
    outbox.publish(body.id, public_state(&me, goal, attack.target, &steering, walk));
    let is_at_rest =
        || motion.velocity == Vec2::ZERO && walk.leg == Leg::Stand && !body.is_moving() && !assignment.drop;
    let has_turned = || intent.facing != aiming.facing || intent.steady_facing != aiming.steady;
    if goal.is_none()
        && me.known.is_empty()
        && attention.chosen().is_empty()
        && climb == 0.0
        && is_at_rest()
        && !has_turned()
    {
        sleep.begin(&me);
    }
    intend_motion(intent, &me, aiming, motion.velocity.extend(climb));
    intend_attack(intent, &me, attack.begun.as_ref());
    intend_goal(intent, goal, &act);

    // What the tick has taught the creature is noted last, because its situation borrows what it knew before.
    let is_breaching: bool = task.is_some() && decision.top.target.is_some_and(|target| me.is_breaching(target));
    let reached_building: Option<Id> = task.and_then(|_| walk.path.breach(&me));
    let pursued: Pursued = match task {
        Some(_) if is_breaching => Pursued::Other,
        Some(_) => Pursued::Task,
        None if decision.top == GoalKey::HOME => Pursued::WayHome,
        None => Pursued::Other,
    };
    let subject: Option<Location> = choice.subject.filter(|it| !me.is_breaching(it.id())).map(Contact::location);
    let progress = Progress { pursued, at: body.at, subject, guide: stride.guide, end };
    let failed_target: Option<(Id, u32)> = to_shun(&me, goal, end);
    let reacts_to_an_enemy = || task.is_none() && goal.is_some_and(|it| it.conduct().is_combat());
    let is_diverted: bool = assignment.task.is_some() && (stride.is_kept_off || reacts_to_an_enemy());
    let diversion: Option<Diversion> =
        is_diverted.then(|| diversion(&me, goal.and_then(|goal| goal.target), &steering));
    let has_new_plans: bool = choice.is_new || intent.ability.is_some();
    let blocked_target: Option<Id> = attack.blocked_target;
    let has_searched: bool = me.is_searching;
    drop(me);
    if has_new_plans {
        perception.reappraise();
    }
    if has_searched {
        perception.keep_in_mind(&attention.chosen(), assignment.subject());
    }
    if let Some(target) = blocked_target {
        perception.note_blocked_line(target);
    }
    if let Some((target, until)) = failed_target {
        perception.shun(target, until);
    }
    assignment.review(&progress, context.world.clock, context.terrain_revision);
    if reached_building.is_some() || assignment.breach.is_some() {
        assignment.review_breach(
            reached_building,
            end.and_then(Result::err).filter(|_| is_breaching),
            body.at,
            context,
        );
    }
    if diversion.is_some_and(|diversion| assignment.count_stalemate(diversion, body.at, context.world.clock)) {
        outbox.send(Notice::Finished);
    }
    if assignment.homing {
        sleep.until = 0;
    }
}

/// The rest of the tick of a creature that is stunned, and so only takes in what goes on.
#[cold]
fn stand_stunned(walk: &mut Walk, motion: &mut Motion, intent: &mut IntentState, outbox: &mut Outbox) {
    *walk = Walk::default();
    motion.velocity = Vec2::ZERO;
    let still = IntentState { velocity: Vec2::ZERO, climb: 0.0, fire: None, ability: None, acts_at: None, ..*intent };
    *intent = IntentState { drops: false, steered: true, ..still };
    outbox.publish(intent.id, PublicState::default());
}

/// Advances the guided random walk toward where the top goal wants the creature.
#[inline]
fn walk_on(
    me: &Situation,
    choice: &Choice,
    act: &Act,
    task: Option<&Task>,
    walk: &mut Walk,
    motion: &mut Motion,
    rng: &mut Pcg32,
) -> Stride {
    let is_told_again = || me.top.target.is_some() && choice.goal.as_ref().is_some_and(Goal::is_current);
    if choice.is_new && !is_told_again() {
        walk.restart();
    }
    if me.body.on_link {
        return Stride::default();
    }
    motion.lag.observe(me, motion.velocity);
    let standing: Goal;
    let goal: &Goal = match &choice.goal {
        Some(goal) => goal,
        None if walk.leg == Leg::Stand && !me.world.indexes.warnings.has_any_for(me.id()) => return Stride::default(),
        // With no goal the creature stands, but it still steps out of harm's way.
        None => {
            standing = Goal::new(me, KindId::MOVE, Source::Reaction, None);
            &standing
        }
    };
    let speed: f32 = task.map_or(me.speed, |task| me.speed.min(task.pace)) * act.pace;
    walk.stride(&WalkRequest { me, goal, act, speed, motion }, rng)
}

/// What a creature does with its weapon and its abilities on one tick.
struct Attack<'a> {
    /// The enemy that the creature's weapon is trained on, whether it is ready or not.
    target: Option<Id>,
    /// The shot or the use that begins now.
    begun: Option<Attempt<'a>>,
    /// Whether the creature has to stand still for what has `begun`.
    winds_up: bool,
    /// An enemy that the creature would have shot, had the line of fire been clear.
    blocked_target: Option<Id>,
    /// The enemy with a `max_attackers` at which the creature wants a turn.
    wanted_turn: Option<Id>,
}

/// Chooses what to use on whom, turns toward that, and begins if it can.
#[inline]
fn attack<'a>(
    me: &'a Situation<'a>,
    choice: &Choice<'a>,
    act: &Act,
    stride: &Stride,
    aiming: &mut Aiming,
) -> Attack<'a> {
    let target: Option<&Contact> = select_target(me, choice, act);
    let has_abilities: bool = !me.species.def.abilities.is_empty() && !me.body.on_link;
    let ability: Option<Attempt> = if has_abilities { select_ability(me, choice.goal.as_ref(), act) } else { None };
    match ability.map(|attempt| attempt.at).or(target.map(Contact::location)).map(|at| at.xy).or(act.face) {
        _ if me.body.is_aim_fixed && me.now() < me.body.still_until => {}
        Some(point) => aiming.look_at(me, point),
        None => aiming.look_ahead(me, stride.heading, stride.guide.map(|guide| guide.xy)),
    }

    let attempt: Option<Attempt> = ability.or_else(|| Attempt::shot(me, target?));
    let has_turns: bool = me.world.indexes.bodies.has_turns;
    let wanted_turn: Option<Id> =
        if has_turns { wanted_turn(me, choice.goal.as_ref(), attempt.as_ref()) } else { None };
    let mut attack =
        Attack { target: target.map(Contact::id), begun: None, winds_up: false, blocked_target: None, wanted_turn };
    let Some(attempt) = attempt else { return attack };
    if !aiming.can_begin(me, &attempt) || holds_back(me, &attempt) {
        return attack;
    }
    if ability.is_none() && target.is_some_and(|target| !me.still_has_a_shot_at(target.body())) {
        attack.blocked_target = attack.target;
    } else {
        attack.begun = Some(attempt);
        attack.winds_up = me.has_windup(attempt.ability);
    }
    attack
}

/// How the top goal has ended, if it has. A walk that fails does not end the goal while the creature shoots from where it
/// stands, is rooted, or is off the ground.
#[inline]
fn outcome(
    me: &Situation,
    goal: Option<&Goal>,
    act: &Act,
    stride: &Stride,
    walk: &mut Walk,
) -> Option<Result<(), Failure>> {
    let end: Result<(), Failure> = act.end.or(stride.failure.map(Err))?;
    let is_shooting: bool = goal.is_some_and(|it| it.conduct().fights && it.target.is_some_and(Contact::is_in_range));
    let is_excused: bool = match act.end {
        None => me.body.is_rooted() || is_shooting,
        Some(end) => me.body.is_rooted() && end == Err(Failure::Unreachable),
    };
    let goes_on: bool = is_excused || me.body.on_link || (end.is_err() && walk.waits_to_land(me));
    (!goes_on).then_some(end)
}

/// What comes of the fight, the flight or the hazard that keeps a creature from its task.
#[inline]
fn diversion(me: &Situation, enemy: Option<&Contact>, steering: &Steering) -> Diversion {
    if me.body.was_just_harmed(me.now()) || enemy.is_some_and(|enemy| enemy.body().was_just_harmed(me.now())) {
        Diversion::Blows
    } else if steering.queue.is_pressed && steering.queue.is_behind_a_fight(me.world.clock) {
        Diversion::Waiting
    } else {
        Diversion::Nothing
    }
}

/// The target of a goal that has failed, and the tick until which the creature leaves it alone.
#[inline]
fn to_shun(me: &Situation, goal: Option<&Goal>, end: Option<Result<(), Failure>>) -> Option<(Id, u32)> {
    let until: u32 = match (end?.err()?, goal?.source) {
        (Failure::Lost, Source::Reaction) => me.world.clock.after(me.species.def.character.shun_time),
        (Failure::Unreachable, _) | (_, Source::Reaction) => Memory::OUT_OF_REACH,
        _ => return None,
    };
    Some((goal?.target?.id(), until))
}

/// Sends the notices about the end of the top goal, a dodge and an attack. `old` is the last tick's intent.
#[inline]
fn announce(
    outbox: &mut Outbox,
    old: &IntentState,
    attack: &Attack,
    end: Option<Result<(), Failure>>,
    top: GoalKey,
    dodges: bool,
) {
    if let Some(end) = end {
        if top.source != Source::Reaction {
            outbox.send(Notice::Finished);
        }
        if end == Err(Failure::Stuck) && top.target.is_none() {
            outbox.send(Notice::Stuck);
        }
    }
    if dodges {
        outbox.send(Notice::BeganDodge);
    }
    if let Some(attempt) = &attack.begun {
        let has_asked_before: bool = old.fire.is_some() || old.ability.is_some();
        outbox.send(Notice::Attacks { is_ordered: attempt.is_ordered, winds_up: attack.winds_up && !has_asked_before });
    }
}

#[inline]
fn public_state(
    me: &Situation,
    goal: Option<&Goal>,
    target: Option<Id>,
    steering: &Steering,
    walk: &Walk,
) -> PublicState {
    let fight: Option<&Goal> = goal.filter(|goal| goal.conduct().fights);
    let fight_news: u32 = if fight.is_some() && target.is_some() { me.context.news_of_a_fight } else { 0 };
    PublicState {
        target: target.or_else(|| fight?.target.map(Contact::id)),
        heading: steering.heading,
        rank: steering.rank,
        advanced: steering.queue.advanced.max(walk.path.stuck.advanced).max(fight_news),
        alarm: if me.is_appraising { me.known.alarm(me) } else { me.body.public.alarm },
    }
}

/// Writes what the creature wants of its body into its intent.
#[inline]
fn intend_motion(intent: &mut IntentState, me: &Situation, aiming: &Aiming, velocity: Vec3) {
    intent.steered = true;
    intent.velocity = velocity.truncate();
    intent.climb = velocity.z;
    intent.facing = aiming.facing;
    intent.steady_facing = aiming.steady;
    intent.drops = me.assignment.drop;
    intent.takes_link = me.body.on_link;
}

/// Writes the shot or the use that begins now into the creature's intent, or clears the last one.
#[inline]
fn intend_attack(intent: &mut IntentState, me: &Situation, begun: Option<&Attempt>) {
    if let Some(attempt) = begun {
        intent.fire = attempt.target;
        intent.ability = Some(attempt.ability.number).filter(|number| Some(*number) != me.species.weapon);
        intent.aim = attempt.at;
    } else {
        intent.fire = None;
        intent.ability = None;
        intent.aim = Location::ORIGIN;
    }
}

/// Writes the creature's top goal into its intent, and whether that acts now.
#[inline]
fn intend_goal(intent: &mut IntentState, goal: Option<&Goal>, act: &Act) {
    if let Some(goal) = goal {
        intent.kind = Some(goal.kind);
        intent.target = goal.target.map(Contact::id);
        intent.acts_at = act.acting.then(|| act.acts_at.unwrap_or(goal.point));
        intent.collects = goal.conduct().collects;
    } else {
        intent.kind = None;
        intent.target = None;
        intent.acts_at = None;
        intent.collects = false;
    }
}
