//! Shares items out among the members of a party.

use super::party::{NO_TARGET, PartyAtWork};
use super::view::items;
use crate::base::Failure;
use crate::creature::ItemKind;
use crate::creature::assignment::{Assignment, Subject, Task};
use crate::creature::snapshot::Presence;
use crate::script::{Cast, Datum, Outcome};
use crate::terrain::{reaches, room};
use std::collections::BTreeSet;
use std::task::Poll;

/// Each member considers this many items, which keeps a large crowd among many items cheap.
const CONSIDERED: usize = 16;

impl PartyAtWork<'_, '_> {
    /// Pairs members with items, the nearest first, so that no two of a team run for the same one.
    pub(super) fn fetch(&mut self, task: Task, named: Option<&Datum>, cast: &Cast) -> Outcome {
        let (snapshot, terrain) = (self.context.snapshot, self.context.terrain);
        let mut pairs: Vec<(f32, &Presence, &Presence)> = Vec::new();
        for body in self.cast(cast) {
            let first = pairs.len();
            let free = items(snapshot, named).filter(|item| self.may_fetch(body, item, named));
            pairs.extend(free.map(|item| (item.at.distance(body.at), body, item)));
            pairs[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs.truncate(first + CONSIDERED);
            self.context.minds.brief(body.id).fail(Failure::NoTarget);
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut taken = BTreeSet::new();
        // Those who can get there come first. The rest get as near as they can, and report it.
        for picky in [true, false] {
            for (_, body, item) in &pairs {
                let radius = snapshot.species(body).def.radius;
                let within_reach =
                    || room(terrain, body.at, item.at, radius).is_some_and(|at| reaches(at, item.at, radius));
                let mut briefing = self.context.minds.brief(body.id);
                if briefing.task.is_none() && !taken.contains(&item.id) && (!picky || within_reach()) {
                    taken.insert(item.id);
                    briefing.assign(Some(Task { subject: Subject::Thing(item.id), point: item.at, ..task }));
                }
            }
            if !taken.is_empty() {
                return Poll::Pending;
            }
        }
        NO_TARGET
    }

    /// An item that was clicked on is fetched whoever else wants it.
    fn may_fetch(&self, body: &Presence, item: &Presence, named: Option<&Datum>) -> bool {
        let item = &self.context.snapshot.items[&item.id];
        let has_rival = item.claimant(body.team).is_some_and(|other| !self.is_member(other));
        let is_laden = || body.carrying && !self.context.minds.get::<Assignment>(body.id).drop;
        matches!(named, Some(Datum::Id(_))) || !(has_rival || item.kind == ItemKind::Carry && is_laden())
    }

    /// Done if anyone got an item.
    pub(super) fn fetched(&self, cast: &Cast) -> Outcome {
        let failures = self.cast(cast).map(|body| self.context.minds.get::<Assignment>(body.id).failure);
        self.all_finished(cast).map(|_| {
            let best = failures.min_by_key(|failure| failure.map(|why| why == Failure::NoTarget));
            best.flatten().map_or(Ok(()), Err)
        })
    }
}
