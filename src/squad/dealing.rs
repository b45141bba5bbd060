//! The steps that hand out goals, and wait for them to end.

use super::conditions::items;
use super::party::Turn;
use super::slots::Shape;
use super::values::Bindings;
use crate::base::Id;
use crate::base::plane::in_disc;
use crate::bestiary::script::{COMMANDED, Datum, Distance, Errand, Target, Travel, Value, YIELDING};
use crate::creature::brief::{Subject, Task};
use crate::creature::goals::{ATTACK, AVOID, GET_ITEM, MOVE};
use crate::creature::scene::Presence;
use crate::creature::{Failure, ItemKind, Relation, Source};
use crate::terrain::{reaches, room};
use glam::Vec2;
use std::task::Poll;

pub(super) type Outcome = Poll<Result<(), Failure>>;

const NO_TARGET: Outcome = Poll::Ready(Err(Failure::NoTarget));
/// A member that has failed at a lasting goal, such as following, tries again this often, in seconds.
const RETRY_EVERY: f32 = 3.0;

impl Turn<'_, '_> {
    /// Whether the step at `depth` has to hand out its goals: it is new, or resumes after a rule or a reload.
    fn must_deal(&mut self, depth: usize) -> bool {
        self.party.dealer.replace(depth as u32) != Some(depth as u32)
    }

    /// A move to a point, for other tasks to start from.
    fn task(&self, point: Vec2, priority: f32) -> Task {
        let called = self.party.frames.iter().any(|frame| frame.outer.is_some());
        Task {
            kind: MOVE,
            subject: Subject::Place,
            point,
            band: None,
            priority,
            lasting: false,
            pace: f32::MAX,
            source: if called { Source::Script } else { Source::Order },
            convoy: self.party.order.to_bits() as u32,
        }
    }

    /// Ready once nobody has a task left, with the first failure among them.
    fn all_finished(&self) -> Outcome {
        let briefs = || self.party.cast(self.stage.scene).map(|id| self.stage.minds.get(id));
        if briefs().any(|mind| mind.brief.task.is_some()) {
            return Poll::Pending;
        }
        Poll::Ready(briefs().find_map(|mind| mind.brief.failure).map_or(Ok(()), Err))
    }

    /// Hands each member its slot from the scratch lists.
    fn send_to_slots(&mut self, task: Task, watch: Option<Vec2>) {
        for ((_, id), slot) in self.scratch.members.iter().zip(&self.scratch.slots) {
            let mind = self.stage.minds.get_mut(*id);
            mind.assign(Some(Task { point: *slot, ..task }));
            mind.brief.watch = watch;
        }
    }

    pub fn travel(&mut self, travel: &Travel, bindings: Bindings, depth: usize) -> Outcome {
        // A move that falls short notes the terrain's revision, and is dealt again if a door may have opened the way.
        let revision = self.stage.terrain.revision() as u32 | 1 << 31;
        let noted = self.party.frames[depth].count;
        let fell_short = noted != 0;
        if !self.must_deal(depth) && (!fell_short || noted == revision) {
            return self.all_finished().map(|outcome| if fell_short { Err(Failure::Unreachable) } else { outcome });
        }
        let Some(to) = self.outlook().place(&travel.to, bindings) else { return NO_TARGET };
        let end = travel.end.as_ref().and_then(|end| self.outlook().place(end, bindings));
        let shape = end.map_or(Shape::Formation(travel.formation), Shape::LineTo);
        let Some(reached) = self.arrange(to, shape) else { return Poll::Ready(Err(Failure::Unreachable)) };
        self.party.frames[depth].count = if reached { 0 } else { revision };

        let scene = self.stage.scene;
        let speeds = self.party.cast(scene).map(|id| {
            let body = &scene.rows[id.slot()];
            self.stage.minds.get(id).quirks.top_speed(&scene.breed(body).species, body)
        });
        let together = bindings.flag(&travel.together);
        let pace = speeds.take_while(|_| together).filter(|speed| *speed > 0.0).fold(f32::MAX, f32::min);
        let task = self.task(to, if travel.fighting { YIELDING } else { COMMANDED });
        self.send_to_slots(Task { band: Some((0.0, bindings.number(&travel.within))), pace, ..task }, None);
        Poll::Pending
    }

    pub fn hide(&mut self, places: [&Value; 2], bindings: Bindings, depth: usize) -> Outcome {
        if !self.must_deal(depth) {
            return self.all_finished();
        }
        let [Some(near), Some(from)] = places.map(|place| self.outlook().place(place, bindings)) else {
            return NO_TARGET;
        };
        if self.arrange(near, Shape::HiddenFrom(from)).is_none() {
            return Poll::Ready(Err(Failure::Unreachable));
        }
        self.send_to_slots(self.task(near, YIELDING), Some(from));
        Poll::Pending
    }

    /// Sends a member as near to a point as it can get.
    fn send_toward(&mut self, id: Id, task: Task) {
        let body = &self.stage.scene.rows[id.slot()];
        let point = room(self.stage.terrain, body.at, task.point, self.stage.scene.breed(body).species.radius);
        self.stage.minds.get_mut(id).assign(point.map(|point| Task { point, ..task }));
    }

    fn cast_list(&mut self) -> Vec<Id> {
        let mut cast = std::mem::take(&mut self.scratch.cast);
        cast.clear();
        cast.extend(self.party.cast(self.stage.scene));
        cast
    }

    pub fn scatter(&mut self, distance: f32, depth: usize) -> Outcome {
        if !self.must_deal(depth) {
            return self.all_finished().map(|_| Ok(()));
        }
        let (centre, cast) = (self.outlook().centre(), self.cast_list());
        for id in &cast {
            let at = self.stage.scene.rows[id.slot()].at;
            let outward = (at - centre).normalize_or_zero() + in_disc(&mut self.party.rng) / 2.0;
            self.send_toward(*id, self.task(at + outward.normalize_or(Vec2::X) * distance, COMMANDED));
        }
        self.scratch.cast = cast;
        Poll::Pending
    }

    pub fn wander(&mut self, [around, radius, every]: [&Value; 3], bindings: Bindings, depth: usize) -> Outcome {
        let centre = self.party.frames[depth].point.or_else(|| self.outlook().place(around, bindings));
        let Some(centre) = centre else { return NO_TARGET };
        self.party.frames[depth].point = Some(centre);
        let (all, cast) = (self.must_deal(depth), self.cast_list());
        let period = u64::from(self.stage.scene.clock.ticks(bindings.number(every)).max(1));
        for (nth, id) in (0..).zip(&cast) {
            // They change their minds in turn, and not all at once.
            let phase = nth * period / cast.len() as u64;
            if all || (u64::from(self.party.frames[depth].elapsed) + phase).is_multiple_of(period) {
                let point = centre + in_disc(&mut self.party.rng) * bindings.number(radius);
                self.send_toward(*id, self.task(point, YIELDING));
            }
        }
        self.scratch.cast = cast;
        Poll::Pending
    }

    pub fn errand(&mut self, errand: &Errand, bindings: Bindings, depth: usize) -> Outcome {
        let (scene, dealing) = (self.stage.scene, self.must_deal(depth));
        let Some(kind) = self.stage.kinds.number(&errand.kind.it) else { return Poll::Ready(Err(Failure::Unable)) };
        let band = match &errand.distance {
            Distance::Any => None,
            Distance::Within(far) => Some((0.0, bindings.number(far))),
            Distance::Beyond(near) => Some((bindings.number(near), f32::MAX)),
            Distance::About(distance, tolerance) => {
                let (distance, tolerance) = (bindings.number(distance), bindings.number(tolerance));
                Some(((distance - tolerance).max(0.0), distance + tolerance))
            }
        };
        let priority = bindings.number(&errand.priority).min(COMMANDED);
        let task = Task { kind, band, lasting: errand.lasting, ..self.task(Vec2::ZERO, priority) };
        let named = match &errand.target {
            Target::Squad(value) | Target::Item(value) => bindings.datum(value),
            Target::Enemy | Target::Place(_) => None,
        };
        if kind == GET_ITEM {
            return if dealing { self.fetch(task, named) } else { self.fetched() };
        }

        let frame = &self.party.frames[depth];
        let squad = match (&errand.target, named) {
            (Target::Squad(_), Some(Datum::Name(name))) => self.names.squad(name),
            _ => None,
        };
        let left = squad.map_or(0, |(_, members)| members.len() as u32);
        let gone = frame.target.is_some_and(|target| scene.get(target).is_none());
        let retry = errand.lasting && (frame.elapsed + 1).is_multiple_of(scene.clock.ticks(RETRY_EVERY).max(1));
        if !dealing && !gone && left == frame.count && !retry {
            return self.all_finished();
        }
        let centre = self.outlook().centre();
        let nearest = |things: &mut dyn Iterator<Item = &Presence>| {
            things.min_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre))).map(|it| (Some(it.id), it.at))
        };
        let found = match (&errand.target, named, squad) {
            (Target::Place(place), ..) => self.outlook().place(place, bindings).map(|at| (None, at)),
            (_, Some(Datum::Id(id)), _) => scene.get(*id).map(|thing| (Some(*id), thing.at)),
            (_, _, Some((_, members))) => {
                let others = members.iter().filter(|id| self.party.members.binary_search(id).is_err());
                nearest(&mut others.filter_map(|id| scene.get(*id)))
            }
            _ if gone && !errand.lasting => None,
            (Target::Enemy, ..) => self.outlook().nearest_enemy().map(|(id, at)| (Some(id), at)),
            _ => nearest(&mut items(scene, named)),
        };
        let Some((target, point)) = found else {
            // To outlive the target is the point of attacking, fleeing and following it.
            let outlived = (frame.elapsed > 0 || named.is_some()) && (errand.lasting || matches!(kind, ATTACK | AVOID));
            return if outlived { Poll::Ready(Ok(())) } else { NO_TARGET };
        };
        let only_retrying = !dealing && !gone && left == frame.count;
        (self.party.frames[depth].target, self.party.frames[depth].count) = (target, left);
        for id in self.party.cast(scene) {
            let team = scene.rows[id.slot()].team;
            let hostile = |target: Id| scene.relation(team, scene.rows[target.slot()].team) == Relation::Enemy;
            let subject = match (target, squad) {
                (Some(target), Some((number, _))) if hostile(target) => Subject::Squad(number),
                (Some(target), _) => Subject::Thing(target),
                (None, _) => Subject::Place,
            };
            let mind = self.stage.minds.get_mut(id);
            if !only_retrying || mind.brief.task.is_none() {
                mind.assign((target != Some(id)).then_some(Task { subject, point, ..task }));
            }
        }
        Poll::Pending
    }

    /// Pairs members with items, the nearest first, so that no two of a team run for the same one.
    fn fetch(&mut self, task: Task, named: Option<&Datum>) -> Outcome {
        /// Each member considers this many items, which keeps a large crowd among many items cheap.
        const CONSIDERED: usize = 16;
        let scene = self.stage.scene;
        let mut pairs: Vec<(f32, Id, &Presence)> = Vec::new();
        for id in self.party.cast(scene) {
            let (body, first) = (&scene.rows[id.slot()], pairs.len());
            let laden = body.carrying && !self.stage.minds.get(id).brief.drop;
            let is_free = |thing: &&Presence| {
                let item = &scene.items[&thing.id];
                let rival = item.claimant(body.team).filter(|other| self.party.members.binary_search(other).is_err());
                let by_id = matches!(named, Some(Datum::Id(_)));
                by_id || (rival.is_none() && !(laden && item.kind == ItemKind::Carry))
            };
            pairs.extend(items(scene, named).filter(is_free).map(|item| (item.at.distance(body.at), id, item)));
            pairs[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs.truncate(first + CONSIDERED);
            let mind = self.stage.minds.get_mut(id);
            mind.assign(None);
            mind.brief.failure = Some(Failure::NoTarget);
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut taken = std::collections::BTreeSet::new();
        // Those who can get there come first. The rest get as near as they can, and report it.
        for picky in [true, false] {
            for (_, id, item) in &pairs {
                let (body, mind) = (&scene.rows[id.slot()], self.stage.minds.get_mut(*id));
                let radius = scene.breed(body).species.radius;
                let within_reach = || {
                    room(self.stage.terrain, body.at, item.at, radius).is_some_and(|at| reaches(at, item.at, radius))
                };
                if mind.brief.task.is_none() && !taken.contains(&item.id) && (!picky || within_reach()) {
                    taken.insert(item.id);
                    mind.assign(Some(Task { subject: Subject::Thing(item.id), point: item.at, ..task }));
                }
            }
            if !taken.is_empty() {
                return Poll::Pending;
            }
        }
        NO_TARGET
    }

    /// Done if anyone got an item.
    fn fetched(&self) -> Outcome {
        let failures = || self.party.cast(self.stage.scene).map(|id| self.stage.minds.get(id).brief.failure);
        self.all_finished().map(|_| {
            match failures().min_by_key(|failure| failure.map(|why| why == Failure::NoTarget)) {
                Some(Some(why)) => Err(why),
                _ => Ok(()),
            }
        })
    }
}
