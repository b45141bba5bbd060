//! Which friends and items a creature keeps in mind.

use super::claims::is_taken;
use super::goal::Goal;
use super::registry::GoalKinds;
use super::scoring::{sort_of, utility};
use crate::creature::goal_key::Source;
use crate::creature::perception::{ContactKind, MAX_OTHERS, Memory, Perception, Situation, size_up, tie_leash};
use crate::creature::world::{BodyState, Relation};
use arrayvec::ArrayVec;

/// Looks over the friends and items in sight, and keeps in mind the few that would make the best goals.
pub(super) fn browse(me: &Situation, kinds: &GoalKinds, perception: &mut Perception) {
    let mut best = ArrayVec::<(f32, Memory), { MAX_OTHERS + 1 }>::new();
    for &kind in &me.species.reactions {
        let Some(sort @ (ContactKind::Friend | ContactKind::Item)) = sort_of(kinds.get(kind).reacts_to(me)) else {
            continue;
        };
        let mut consider = |thing: &BodyState| {
            let known = perception.others.iter().find(|known| known.id == thing.id);
            let contact = size_up(me, &known.copied().unwrap_or(Memory::of(thing, sort, me.world.clock.now)));
            let goal = Goal::new(me, kind, Source::Reaction, Some(&contact));
            let value = if goal.current { f32::MAX } else { utility(me, kinds.get(kind), &goal, None) };
            let place = best.partition_point(|(other, _)| *other >= value);
            let within_reach = || me.navigator().can_reach(me.at, thing.at);
            if value > 0.0
                && place < MAX_OTHERS
                && best.iter().all(|(_, other)| other.id != thing.id)
                && (goal.current || me.notices(thing.at) && (sort == ContactKind::Friend || within_reach()))
            {
                best.insert(place, (value, contact.memory));
                best.truncate(MAX_OTHERS);
            }
        };
        let is_free = |thing: &BodyState| thing.id != me.id() && (thing.is_body() || !is_taken(me, thing.id));
        let mut visit = |thing: &BodyState| is_free(thing).then(|| consider(thing)).is_some();
        // In a crowd, the search may not come to those that it has in mind.
        for known in perception.others.iter().filter(|known| known.sort == sort) {
            me.world.get(known.id).filter(|thing| thing.at.distance(me.at) <= me.species.give_up).map(&mut visit);
        }
        if sort == ContactKind::Item {
            let items = &me.world.proximity.things.items;
            me.look_over(items, me.species.give_up, |_, item| visit(&me.world.rows[item.row()]));
        } else {
            for team in me.world.teams(me.body.team, Relation::Allied) {
                me.look_over(&team.members, me.species.give_up, |_, slot| visit(&me.world.rows[*slot as usize]));
            }
        }
    }
    perception.others = best.into_iter().map(|(_, memory)| memory).collect();
    if perception.anchor.is_none() {
        tie_leash(me, perception);
    }
}
