//! Orders, and where their scripts stand.

use super::common::{MAX_COUNT, MAX_TICKS};
use crate::ai::Ai;
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{DefinitionFault, Id, sorted_keys};
use crate::save::codec::*;
use crate::script::{self, MAX_NUMBER, RunningScript, StepState, check};
use crate::squad::{self, OrderBook, OrderId, Party};
use std::collections::BTreeSet;
use std::mem::take;

fields!(write_fields(OrderBook), read_fields(OrderBook) {
    "places": names.places, "squads": names.squads, "signals": names.signals,
    "signals_raised": names.raised [0..=MAX_COUNT],
    "orders_given": orders_given [0..=MAX_COUNT],
    "open": records, "queues": queues, "news": news,
    "senders": names.senders = empty(),
    "facts": names.facts = empty(),
    "actions": actions = empty(),
    "directors": directors = empty(),
});

records! {
    newtype script::ActiveMembers {};

    struct squad::UnfinishedOrder {
        "script": script, "outcome": outcome, "signals_before": signals_before,
    } unsaved { holders: 0 };

    struct Party {
        "order": order, "members": members, "revised": revised, "execution": execution,
        "visits": visits = None,
    } unsaved { has_lost_members: true, asleep: false };

    newtype squad::Visits {};
    struct script::Finale { "steps": steps, "arguments": arguments, "members": members };

    struct script::Leash { "around": around, "radius": radius [0.0..=MAX_MAGNITUDE] };
    struct script::ScriptOverrides { "stance": stance, "leash": leash, "speed": speed [0.0..=1.0] };

    enum squad::PendingEvent {
        "Ended": Ended(order, outcome), "Signal": Signal(name, from), "Said": Said(text, by),
        "ActionAsked": ActionAsked(id, name, at), "ActionCancelled": ActionCancelled(id, name),
        "SpawnAsked": SpawnAsked(squad, count, at),
    };

    struct squad::Squad { "name": name, "members": members, "dead": dead = 0, "killer": killer = None };
    struct squad::Blackboard { "shared": shared, "own": own };
    struct squad::ActionRequest { "name": name, "at": at, "since": since };

    struct script::ResolvedCriterion {
        "quality": quality, "place": place,
        "members": members = empty(),
        "distance": distance [0.0..=f32::MAX],
        "front": front, "is_preference": is_preference,
    };

    struct script::ResolvedPositionQuery {
        "from": from, "around": around,
        "radius": radius [0.0..=MAX_NUMBER],
        "among": among = None,
        "requirements": requirements, "luck": luck,
    };

    struct script::PositionQueryResult { "query": query, "question": question, "spots": spots, "tick": tick };
    struct script::RunningSubgroup { "members": members, "execution": execution, "is_done": is_done };

    struct script::FormationMarch {
        "to": to, "way": way, "goes_on": goes_on, "revision": revision,
        "covered": covered [0.0..=MAX_MAGNITUDE],
        "files": files, "marchers": marchers,
    };

    struct script::Marcher { "id": id, "place": place, "shift": shift [-MAX_MAGNITUDE..=MAX_MAGNITUDE] };
    struct script::OverrideScope { "overrides": overrides, "cast": cast };
    struct script::RunningRule { "number": number, "base": base, "posts": posts, "is_tentative": is_tentative = false };
    struct script::PausedRule { "rule": rule, "scope": scope };
    struct script::TargetSearch { "centre": centre, "visits": visits [0..=u32::MAX / 2], "vantages": vantages = empty(), "tried": tried = empty() };
    struct script::RuleStates { "fired": fired, "running": running, "paused": paused = empty() };

    enum script::StepState {
        "Blank": Blank,
        "FellShort": FellShort { "revision": revision },
        "Pursuing": Pursuing { "target": target, "left": left, "search": search },
        "Wandering": Wandering { "centre": centre },
        "Round": Round(done), "Branch": Branch(taken), "Rules": Rules(rules), "Parts": Parts(parts),
        "Waiting": Waiting(ticks), "Marching": Marching(march), "Bound": Bound(at), "Guarded": Guarded(finale),
    };

    struct script::ScriptFrame {
        "index": index, "mark": label_hash,
        "elapsed": elapsed [0..=MAX_TICKS],
        "state": state, "outer": outer,
        "places": places = empty(),
        "finished": finished = empty(),
        "luck": luck = 0,
        "length": length [0.0..=MAX_NUMBER] = None,
    };

    struct script::RunningScript {
        "muster": initial_count, "start": start, "began": began, "frames": frames, "dealer": assigning_frame, "scope": scope,
        "failed": failed, "failure": failure, "signals_before": signals_before, "signals_taken": signals_taken,
        "rng": rng, "luck": luck,
        "is_part": is_part = false,
        "last_turn": last_turn = None,
        "answers": answers = empty(),
    };
}

pub fn write_orders(ai: &Ai, out: &mut Encoder) {
    let parties = |out: &mut Encoder| {
        let parties: Vec<(&Party, Vec<Id>)> = ai.orders.parties(&ai.world).collect();
        out.begin_list(parties.len());
        for (party, members) in parties {
            // A party lists those who have left it until its next tick.
            if members == party.members { party.encode(out) } else { Party { members, ..party.clone() }.encode(out) }
        }
    };
    let ending: Vec<&RunningScript> = ai.orders.ending(&ai.world).collect();
    write_fields(&ai.orders, &[("parties", &ClosureEncoder(&parties)), ("ending", &ending)], out);
}

/// Reads the orders into an `Ai` that has its bodies. `asleep` says whether each party sleeps, as far as that is known.
pub fn read_orders(
    ai: &mut Ai,
    value: &CborValue,
    asleep: &[bool],
    reader: &mut DecodeContext,
) -> Result<(), LoadError> {
    read_fields(&mut ai.orders, value, reader)?;
    ai.signalled = ai.orders.names.raised..ai.orders.names.raised;
    for_each("squads", take(&mut ai.orders.names.squads), |squad| add_squad(ai, squad))?;
    let facts: &squad::Blackboard = &ai.orders.names.facts;
    let own = sorted_keys(&facts.own).into_iter().map(|id| &facts.own[&id]);
    for fact in own.chain([&facts.shared]).flat_map(|facts| facts.values()) {
        in_range(*fact, "facts", -MAX_NUMBER..=MAX_NUMBER)?;
    }
    for_each("actions", ai.orders.actions.keys(), |id| Ok(ai.body(*id).map(drop)?))?;
    for_each("open", sorted_keys(&ai.orders.records), |order| {
        ensure(order.0 < ai.orders.orders_given, "order", "it has yet to be given")?;
        Ok(DefinitionFault::first(check::values(&ai.orders.records[&order].script))?)
    })?;

    if !value.lacks("ending") {
        ai.orders.abandoned = reader.field(value, "ending")?;
        for_each("ending", &ai.orders.abandoned, check_frames)?;
    }

    let queues = take(&mut ai.orders.queues);
    let parties: Vec<Party> = reader.field(value, "parties")?;
    let mut busy: BTreeSet<Id> = BTreeSet::new();
    for_each("parties", parties.into_iter().enumerate(), |(nth, party)| {
        check_frames(&party.execution)?;
        ensure(party.members.is_sorted(), "members", "they are out of order")?;
        in_range(party.members.len(), "members", 1..=party.execution.initial_count as usize)?;
        for id in &party.members {
            ensure(busy.insert(*id), "members", "one is in two parties")?;
            add_holder(ai, *id, party.order)?;
        }
        ai.orders.add_party(Party { asleep: asleep.get(nth) == Some(&true), ..party });
        Ok(())
    })?;
    for_each("directors", &ai.orders.directors, |director| {
        ensure(director.members.is_empty(), "members", "a director has none")?;
        let record = ai.orders.records.get_mut(&director.order).filter(|record| record.holders == 0);
        record.ok_or_else(|| LoadError::new(&format_args!("order {} is not its own", director.order.0)))?.holders = 1;
        check_frames(&director.execution)
    })?;
    for_each("queues", sorted_keys(&queues), |id| {
        for order in &queues[&id] {
            add_holder(ai, id, *order)?;
            ai.orders.enqueue(id, *order);
        }
        Ok(())
    })?;
    let are_held: bool = sorted_keys(&ai.orders.records).iter().all(|order| ai.orders.records[order].holders > 0);
    ensure(are_held, "open", "nobody has one of these orders")
}

fn add_squad(ai: &mut Ai, squad: squad::Squad) -> Result<(), LoadError> {
    ensure(ai.orders.names.squad(&squad.name).is_none(), "name", "two squads have it")?;
    ai.add_to_squad(&squad.name, &[])?;
    for id in &squad.members {
        ensure(ai.body(*id)?.squad == 0, "members", "one is in two squads")?;
        ai.add_to_squad(&squad.name, &[*id])?;
    }
    ai.orders.names.squads.pop();
    ai.orders.names.squads.push(squad);
    Ok(())
}

/// Counts a body among the holders of an order.
fn add_holder(ai: &mut Ai, id: Id, order: OrderId) -> Result<(), LoadError> {
    ai.body(id)?;
    let record = ai.orders.records.get_mut(&order);
    record.ok_or_else(|| LoadError::new(&format_args!("order {} is not open", order.0)))?.holders += 1;
    Ok(())
}

/// Checks the frames of an execution, and those of its parts.
fn check_frames(execution: &RunningScript) -> Result<(), LoadError> {
    for_each("frames", execution.frames.iter().enumerate(), |(depth, frame)| match &frame.state {
        StepState::Rules(rules) => rules
            .all()
            .try_for_each(|rule| in_range(rule.base as usize, "base", depth + 1..=execution.frames.len()).map(drop)),
        StepState::Parts(parts) => for_each("parts", parts, |part| {
            ensure(part.members.is_sorted_by(|a, b| a < b), "members", "they are out of order")?;
            check_frames(&part.execution)
        }),
        StepState::Guarded(finale) => {
            ensure(finale.members.is_sorted_by(|a, b| a < b), "members", "they are out of order")?;
            Ok(DefinitionFault::first(check::finale(&finale.steps, &finale.arguments))?)
        }
        _ => Ok(()),
    })
}
