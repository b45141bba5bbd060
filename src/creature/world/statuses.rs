//! The statuses that bodies have just now, and what those do to their speed and to damage.

use super::body::BodyState;
use super::reports::Relation;
use super::state::WorldState;
use super::status_table::CompiledStatus;
use crate::base::plane::direction;
use crate::base::{Id, TickClock};
use crate::bestiary::{MAX_FACTOR, Status};
use glam::Vec2;
use std::sync::Arc;

/// One status of one body.
#[derive(Clone, Debug)]
pub(crate) struct ActiveStatus {
    pub status: Arc<CompiledStatus>,
    /// The body that last gave the status, and the tick on which it did.
    pub by: Id,
    pub given: u32,
    /// The first tick on which the body no longer has the status.
    pub ends: u32,
    /// The tick from which the status's effects are due.
    pub next_pulse: u32,
    /// The damage that the status can still absorb.
    pub absorbs: f32,
    /// The factors that a `Slow` or a `Boost` has brought along, in place of the status's own.
    pub factors: Option<StatusFactors>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StatusFactors {
    pub speed: f32,
    pub damage_dealt: f32,
}

/// All the statuses of one body, the oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyStatuses {
    pub all: Vec<ActiveStatus>,
    /// Where the body faces, if a status has an arc. Minds cannot read that from each other.
    pub facing: Vec2,
}

/// What a body's statuses come to, as far as every tick needs that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StatusSummary {
    pub speed: f32,
    pub has_any: bool,
    pub stuns: bool,
    pub disarms: bool,
    pub hides: bool,
}

impl StatusSummary {
    pub const NONE: Self = Self { speed: 1.0, has_any: false, stuns: false, disarms: false, hides: false };

    pub fn of(all: &[ActiveStatus]) -> Self {
        let any = |test: fn(&Status) -> bool| all.iter().any(|it| test(&it.status.def));
        Self {
            speed: product(all.iter().map(|it| it.factors().speed)),
            has_any: !all.is_empty(),
            stuns: any(|status| status.stunned),
            disarms: any(|status| status.disarmed),
            hides: any(|status| status.hidden),
        }
    }
}

fn product(factors: impl Iterator<Item = f32>) -> f32 {
    factors.fold(1.0, |product, factor| (product * factor).min(MAX_FACTOR))
}

impl ActiveStatus {
    /// The `ends` of a status that lasts until it is removed.
    pub const NEVER: u32 = u32::MAX;

    /// A status that is given now, for some seconds or until it is removed.
    pub fn new(status: &Arc<CompiledStatus>, by: Id, seconds: Option<f32>, clock: TickClock) -> Self {
        Self {
            status: status.clone(),
            by,
            given: clock.now,
            ends: seconds.map_or(Self::NEVER, |seconds| clock.after(seconds)),
            next_pulse: clock.after(status.def.every.unwrap_or(0.0)),
            absorbs: status.def.absorbs.unwrap_or(0.0),
            factors: None,
        }
    }

    pub fn factors(&self) -> StatusFactors {
        let Status { speed, damage_dealt, .. } = self.status.def;
        self.factors.unwrap_or(StatusFactors { speed, damage_dealt })
    }
}

impl BodyStatuses {
    /// Whether a status has a say in a blow that comes from this direction. A blow with none passes every arc.
    fn covers(facing: Vec2, status: &ActiveStatus, from: Option<Vec2>) -> bool {
        let is_within = |degrees: f32| {
            let edge: f32 = direction(degrees.to_radians() / 2.0).x;
            from.is_some_and(|from| degrees >= 360.0 || facing.dot(from.normalize_or(facing)) >= edge)
        };
        status.status.def.arc.is_none_or(is_within)
    }

    /// The statuses that have a say in a blow from this direction.
    pub fn covering(&self, from: Option<Vec2>) -> impl Iterator<Item = &ActiveStatus> {
        self.all.iter().filter(move |status| Self::covers(self.facing, status, from))
    }

    /// The factor on the damage of a blow from this direction.
    pub fn damage_taken(&self, from: Option<Vec2>) -> f32 {
        product(self.covering(from).map(|it| it.status.def.damage_taken))
    }

    /// Takes the damage of a blow out of the barriers, the oldest first, and ends those that are used up. Returns the
    /// damage that is left.
    pub fn absorb(&mut self, mut damage: f32, from: Option<Vec2>) -> f32 {
        self.all.retain_mut(|it| {
            if it.status.def.absorbs.is_none() || !Self::covers(self.facing, it, from) {
                return true;
            }
            let taken: f32 = damage.min(it.absorbs);
            damage -= taken;
            it.absorbs -= taken;
            it.absorbs > 0.0
        });
        damage
    }
}

impl WorldState {
    #[inline]
    pub fn statuses_of(&self, body: &BodyState) -> Option<&BodyStatuses> {
        if body.statuses.has_any { self.look_up_statuses(body.id) } else { None }
    }

    #[cold]
    fn look_up_statuses(&self, id: Id) -> Option<&BodyStatuses> {
        self.statuses.get(&id)
    }

    pub fn status_of(&self, body: &BodyState, name: &str) -> Option<&ActiveStatus> {
        self.statuses_of(body)?.all.iter().find(|it| &*it.status.name == name)
    }

    /// Changes the statuses of a living body.
    pub fn edit_statuses<T>(&mut self, id: Id, change: impl FnOnce(&mut BodyStatuses) -> T) -> T {
        let statuses: &mut BodyStatuses = self.statuses.entry(id).or_default();
        let result: T = change(statuses);
        self.rows[id.row()].statuses = StatusSummary::of(&statuses.all);
        if statuses.all.is_empty() {
            self.statuses.remove(&id);
        }
        result
    }

    /// Gives a living body a status. One that it has already is renewed: that ends no sooner than it would have, and its
    /// effects keep their beat.
    pub fn give_status(&mut self, id: Id, new: ActiveStatus) {
        self.edit_statuses(id, |statuses| match statuses.all.iter_mut().find(|it| it.status.tag == new.status.tag) {
            Some(old) => *old = ActiveStatus { ends: old.ends.max(new.ends), next_pulse: old.next_pulse, ..new },
            None => statuses.all.push(new),
        });
    }

    /// Ends the statuses of a living body that pass a test. Returns whether there were any.
    #[inline]
    pub fn end_statuses(&mut self, id: Id, ends: impl Fn(&ActiveStatus) -> bool) -> bool {
        let has_one: bool = self.statuses_of(&self.rows[id.row()]).is_some_and(|it| it.all.iter().any(&ends));
        if has_one {
            self.edit_statuses(id, |statuses| statuses.all.retain(|status| !ends(status)));
        }
        has_one
    }

    /// The factor on the damage of a body's weapons and abilities.
    #[inline]
    pub fn damage_dealt(&self, body: &BodyState) -> f32 {
        self.statuses_of(body).map_or(1.0, |statuses| product(statuses.all.iter().map(|it| it.factors().damage_dealt)))
    }

    /// The factor that the statuses of both put on the damage that one body does to another from where it stands.
    #[inline]
    pub fn damage_by_statuses(&self, user: &BodyState, target: &BodyState) -> f32 {
        let taken: f32 = self.statuses_of(target).map_or(1.0, |it| it.damage_taken(Some(user.at.xy - target.at.xy)));
        self.damage_dealt(user) * taken
    }

    /// What is left of some damage by one body to another, once the barriers of that other have taken their share.
    #[inline]
    pub fn past_barriers(&self, damage: f32, user: &BodyState, target: &BodyState) -> f32 {
        let Some(statuses) = self.statuses_of(target) else { return damage };
        (damage - statuses.covering(Some(user.at.xy - target.at.xy)).map(|it| it.absorbs).sum::<f32>()).max(0.0)
    }

    pub fn is_boosted(&self, body: &BodyState) -> bool {
        body.boost.is_some() || self.status_of(body, Status::BOOSTED).is_some()
    }

    /// How visible a body is to another, from 0 to 1, if it is not in plain view.
    #[inline]
    pub fn visibility(&self, body: &BodyState, to: &BodyState) -> Option<f32> {
        let may_be_dim: bool = body.statuses.hides || !self.visibilities.is_empty();
        if may_be_dim { self.look_up_visibility(body, to) } else { None }
    }

    #[cold]
    fn look_up_visibility(&self, body: &BodyState, to: &BodyState) -> Option<f32> {
        let visibility: f32 = if body.statuses.hides { 0.0 } else { *self.visibilities.get(&body.id)? };
        (!self.is_detected(body, to)).then_some(visibility)
    }

    /// Whether a body is near to a detector who is on the side of a watcher.
    fn is_detected(&self, body: &BodyState, watcher: &BodyState) -> bool {
        let farthest: f32 = self.indexes.farthest_detection;
        let detects = |_: Vec2, row: &u32| {
            let detector: &BodyState = &self.rows[*row as usize];
            let range: f32 = self.species(detector).def.detects;
            detector.is_body() && range > 0.0 && detector.at.distance(body.at) <= range
        };
        farthest > 0.0
            && self.teams(watcher.team, Relation::Allied).any(|it| it.members.any_near(body.at.xy, farthest, detects))
    }
}
