//! Shares items out among the members of a party.

use super::party::PartyRunner;
use super::view::items;
use crate::base::{Failure, Id, Location, sort_by_number};
use crate::creature::ItemKind;
use crate::creature::assignment::{Subject, Task};
use crate::creature::locomotion::WayCosts;
use crate::creature::world::BodyState;
use crate::script::{ActiveMembers, ActiveStep, ScriptValueKind, StepOutcome, StepPerformer};
use crate::terrain::Navigator;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// The items that are out of reach for bodies of one species on one piece of ground.
#[derive(Default)]
struct ItemReachabilityCache<'a> {
    /// Where the present body stands, and how it gets about.
    from: Option<(Location, Navigator<'a>)>,
    items: BTreeSet<Id>,
}

impl<'b> PartyRunner<'_, 'b> {
    /// Sends each member to an item of its own, and to another if that one is taken. The step succeeds if any member
    /// gets one.
    pub(super) fn fetch(
        &mut self,
        task: Task,
        named: Option<&ScriptValueKind>,
        step: &ActiveStep,
        is_new: bool,
    ) -> StepOutcome {
        let cast: &ActiveMembers = step.cast();
        if is_new {
            for body in self.cast(cast) {
                let mut assignment = self.context.minds.assignment_mut(body.id);
                if step.has_finished(body.id) {
                    assignment.assign(None);
                } else {
                    assignment.fail(Failure::NoTarget);
                }
            }
        }
        let is_seeking = |body: &&BodyState| self.assignment(body.id).failure == Some(Failure::NoTarget);
        let seekers: Vec<&BodyState> = self.cast(cast).filter(is_seeking).collect();
        // If no member can reach an item, they get as near as they can, and then fail.
        if !self.assign_items(task, named, &seekers, Some(ItemReachabilityCache::default())) && is_new {
            self.assign_items(task, named, &seekers, None);
        }
        let failures = self.cast(cast).map(|body| self.assignment(body.id).failure);
        self.all_finished(cast).map(|_| {
            // A success counts before any failure, and any other failure before `NoTarget`.
            let best = failures.min_by_key(|failure| failure.map(|why| why == Failure::NoTarget));
            best.map_or(Err(Failure::NoTarget), |best| best.map_or(Ok(()), Err))
        })
    }

    /// Gives each seeker the item that is left with the cheapest way there. The nearest seeker chooses first. Returns whether
    /// any seeker got an item. With `out_of_reach`, an item that a seeker cannot get to is passed over.
    fn assign_items(
        &mut self,
        task: Task,
        named: Option<&ScriptValueKind>,
        seekers: &[&'b BodyState],
        mut out_of_reach: Option<ItemReachabilityCache<'b>>,
    ) -> bool {
        if seekers.is_empty() {
            return false;
        }
        let world = self.context.world;
        let terrain = self.context.terrain;
        let subject = |id: &Id| self.assignment(*id).task.map(|task| task.subject);
        let sought = |id: &Id| if let Some(Subject::Thing(item)) = subject(id) { Some(item) } else { None };
        let taken: FxHashSet<Id> = self.members.iter().filter_map(sought).collect();
        let mut free: Vec<&BodyState> = items(world, named).filter(|item| !taken.contains(&item.id)).collect();
        let way = |body: &BodyState| free.iter().map(|item| item.at.distance(body.at)).fold(f32::MAX, f32::min);
        let mut in_turn: Vec<(f32, &BodyState)> = seekers.iter().map(|body| (way(body), *body)).collect();
        sort_by_number(&mut in_turn, |(way, _)| *way);

        let count = free.len();
        for (_, body) in in_turn {
            if let Some(known) = &mut out_of_reach {
                known.switch_to(body.at, world.navigator(body, terrain));
            }
            let mut is_wanted = |item: &BodyState| {
                self.may_fetch(body, item, named)
                    && !out_of_reach.as_mut().is_some_and(|known| known.is_out_of_reach(item))
            };
            let costs = WayCosts::when_sent(world, self.context.minds, body, terrain);
            let (best, work) = cheapest(&costs, &free, &mut is_wanted);
            self.context.charge(work);
            if let Some(item) = best.map(|nth| free.remove(nth)) {
                self.reservations.items.insert((body.team, item.id));
                let task = Task { subject: Subject::Thing(item.id), point: item.at, ..task };
                self.context.minds.assignment_mut(body.id).assign(Some(task));
            }
        }
        free.len() < count
    }

    /// Whether a member may go for an item. An item that was ordered by its id is fetched whoever else wants it.
    fn may_fetch(&self, body: &BodyState, thing: &BodyState, named: Option<&ScriptValueKind>) -> bool {
        let item = &self.context.world.items[&thing.id];
        let claimant: Option<&Id> = self.context.world.claims.get(&(thing.id, body.team));
        let has_rival = claimant.is_some_and(|other| !self.is_member(*other))
            || self.reservations.items.contains(&(body.team, thing.id));
        let is_laden = || body.carrying && !self.assignment(body.id).drop;
        matches!(named, Some(ScriptValueKind::Id(_))) || !(has_rival || item.kind == ItemKind::Carry && is_laden())
    }
}

/// The index of the wanted item with the cheapest way there, and the work of finding it. Items are weighed in the order of
/// their straight distance, until that alone is more than the best way.
fn cheapest(
    costs: &WayCosts,
    items: &[&BodyState],
    is_wanted: &mut dyn FnMut(&BodyState) -> bool,
) -> (Option<usize>, u32) {
    /// The most items whose ways are weighed.
    const MAX_WEIGHED: usize = 8;
    let at: Location = costs.body.at;
    // The bits of floats that are not negative sort as the floats do.
    let mut nearest: BinaryHeap<Reverse<(u32, usize)>> =
        items.iter().enumerate().map(|(nth, item)| Reverse((item.at.distance(at).to_bits(), nth))).collect();
    let mut least: f32 = f32::MAX;
    let mut best: Option<usize> = None;
    let mut weighed: usize = 0;
    let mut work: u32 = 0;
    while let Some(Reverse((distance, nth))) = nearest.pop()
        && f32::from_bits(distance) < least
        && weighed < MAX_WEIGHED
    {
        let item: &BodyState = items[nth];
        if is_wanted(item) {
            let is_straight: bool = items.len() == 1 || costs.navigator.can_move(at, item.at);
            let route: Option<(f32, u32)> = if is_straight { None } else { costs.of_route(item.at) };
            let (cost, searched) =
                route.unwrap_or_else(|| (f32::from_bits(distance) + costs.surcharge(at, item.at), 0));
            if cost < least {
                least = cost;
                best = Some(nth);
            }
            weighed += 1;
            work = work.saturating_add(searched);
        }
    }
    (best, work)
}

impl<'a> ItemReachabilityCache<'a> {
    /// Switches to another body. The known items are kept if that body walks like the last one and can reach it.
    fn switch_to(&mut self, at: Location, navigator: Navigator<'a>) {
        let is_alike = |(last, other): (Location, Navigator)| {
            other.agent.walks_as(navigator.agent) && navigator.can_reach(at, last)
        };
        if !self.from.is_some_and(is_alike) {
            self.items.clear();
        }
        self.from = Some((at, navigator));
    }

    /// Whether the present body cannot get to an item. If so, the item is remembered.
    fn is_out_of_reach(&mut self, item: &BodyState) -> bool {
        let is_beyond = |(at, navigator): (Location, Navigator)| !navigator.can_reach(at, item.at);
        if !self.items.contains(&item.id) && self.from.is_some_and(is_beyond) {
            self.items.insert(item.id);
        }
        self.items.contains(&item.id)
    }
}
