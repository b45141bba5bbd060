//! Which friends and items a creature keeps in mind.

use super::choice::claimant;
use super::facts::Relation;
use super::goal::Source;
use super::goals::Kinds;
use super::scene::Presence;
use super::scoring::{appeal, goal, sort_of};
use super::senses::{MOST_OTHERS, MOST_VISITS, Memory, Senses, Sort};
use super::situation::Situation;
use crate::terrain::{reaches, room};
use arrayvec::ArrayVec;
use std::ops::ControlFlow;

/// Looks over the friends and items in sight, and keeps in mind the few that would make the best goals.
pub(super) fn browse(me: &Situation, kinds: &Kinds, senses: &mut Senses) {
    let mut best = ArrayVec::<(f32, Memory), { MOST_OTHERS + 1 }>::new();
    for &kind in &me.breed.reactions {
        let Some(sort @ (Sort::Friend | Sort::Item)) = sort_of(kinds.get(kind).reacts_to(me)) else { continue };
        let mut visits = 0;
        let mut consider = |thing: &Presence| {
            let known = senses.others.iter().find(|known| known.id == thing.id);
            let contact =
                me.group(&[known.copied().unwrap_or(Memory::of(thing, sort, me.scene.clock.now))]).contacts[0];
            let goal = goal(me, kind, Source::Reaction, Some(&contact));
            let value = if goal.current { f32::MAX } else { appeal(me, kinds.get(kind), &goal, None) };
            let place = best.partition_point(|(other, _)| *other >= value);
            let within_reach = || {
                room(me.terrain, me.at, thing.at, me.radius()).is_some_and(|room| reaches(room, thing.at, me.radius()))
            };
            if value > 0.0
                && place < MOST_OTHERS
                && best.iter().all(|(_, other)| other.id != thing.id)
                && (goal.current || me.notices(thing.at) && (sort == Sort::Friend || within_reach()))
            {
                best.insert(place, (value, contact.memory));
                best.truncate(MOST_OTHERS);
            }
            visits += 1;
            if visits < MOST_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if sort == Sort::Item {
            me.scene.around.items.near(me.at, me.breed.give_up, |_, item| {
                let free = claimant(me, *item).is_none_or(|claimant| claimant == me.id());
                if free { consider(&me.scene.rows[item.slot()]) } else { ControlFlow::Continue(()) }
            });
        } else {
            for team in me.scene.teams(me.body.team, Relation::Allied) {
                team.members.near(me.at, me.breed.give_up, |_, slot| {
                    let friend = &me.scene.rows[*slot as usize];
                    if friend.id == me.id() { ControlFlow::Continue(()) } else { consider(friend) }
                });
            }
        }
    }
    senses.others = best.into_iter().map(|(_, memory)| memory).collect();
    if senses.anchor.is_none() {
        senses.tie_leash(me);
    }
}
