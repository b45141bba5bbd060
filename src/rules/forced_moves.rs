//! Dashes, charges and knock-backs. The body's mind waits meanwhile.

use super::Outcome;
use super::activation::Impact;
use super::effects::{Delivery, User};
use super::round::Round;
use crate::base::plane::{self, slide};
use crate::base::{Id, Location, TickClock};
use crate::bestiary::{AbilityEffect, AreaShape};
use crate::creature::world::{BodyState, CompiledSpecies, WorldState};
use crate::creature::{Hazard, Region};
use crate::terrain::{Link, Navigator};
use glam::Vec2;

/// The speed of a body that is knocked back, in cells a second.
const KNOCKBACK_SPEED: f32 = 14.0;
/// A dash ends when it is this many cells from its target.
const ARRIVED: f32 = 0.15;
/// A dash that ends within this many cells of its target still strikes it.
const GRAZING: f32 = 1.0;
/// A dash may take this many times as long as a straight line would.
const DETOUR: f32 = 1.3;
/// The extra seconds that a dash may take, on top of `DETOUR`.
const BRAKING: f32 = 0.2;

/// A dash or a knock-back in progress.
#[derive(Clone, Debug)]
pub(crate) struct ForcedMove {
    pub to: Vec2,
    pub speed: f32,
    /// The tick on which the move ends, wherever the body has got to.
    pub until: u32,
    /// For a dash, the effects to apply on arrival. The dash follows this impact's target. A charge is a dash whose impact
    /// has a line for its region: it follows nobody, and applies the effects to those in its way.
    pub then: Option<Impact>,
    /// The jump that a dash takes if its way cannot be walked, and the share of it that lies behind.
    pub leap: Option<(Link, f32)>,
    /// The bodies that a charge has run into.
    pub trampled: Vec<Id>,
}

/// How a dash or a knock-back moves a body on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForcedStep {
    /// The body.
    pub id: Id,
    /// The body's velocity, in cells a second. It keeps clear of walls, and of other bodies unless it is a charge's.
    pub velocity: [f32; 2],
    /// Where the body's feet are after this tick, if it leaps over a gap or onto a ledge.
    pub leaps_to: Option<Location>,
}

/// A step that a dash or a knock-back would have a body take, for the referee to [slide](crate::Referee::slide) along walls.
pub struct Shove<'a> {
    body: &'a BodyState,
    velocity: Vec2,
    navigator: Navigator<'a>,
    rate: f32,
}

impl Shove<'_> {
    /// The body that is moved.
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// The velocity that the body would have if there were no walls, in cells a second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// The part of the velocity that the terrain leaves.
    pub fn usual_slide(&self) -> [f32; 2] {
        let Self { body, navigator, .. } = *self;
        let fits = |velocity: Vec2| {
            let to: Location = (body.at.xy + velocity / self.rate).into();
            navigator.can_move(body.at, to) && (!body.flies || navigator.can_fly_at(body.at, to, body.feet_height()))
        };
        slide(self.velocity, fits).into()
    }
}

/// How a forced move stands after a tick.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    GoesOn,
    Arrived,
    HitAWall,
}

impl ForcedMove {
    fn new(to: Vec2, speed: f32, until: u32, then: Option<Impact>) -> Self {
        Self { to, speed, until, then, leap: None, trampled: Vec::new() }
    }

    /// The line of a charge.
    fn line(&self) -> Option<Region> {
        line_of(self.then.as_ref()?)
    }

    /// The ground that a charge has yet to cover, as a hazard.
    pub(super) fn hazard(&self, world: &WorldState, body: &BodyState) -> Option<Hazard> {
        let distance: f32 = body.at.xy.distance(self.to);
        let ahead = Region { origin: body.location(), reach: distance + world.radius_of(body), ..self.line()? };
        Some(Hazard::over(ahead).timed(f32::MAX, distance / self.speed).fired_by(body.team))
    }

    /// The effects on the user of a dash that a wall stops.
    fn on_wall<'a>(&self, species: &'a [CompiledSpecies]) -> &'a [AbilityEffect] {
        let dash =
            |then: Impact| then.activation.find(species)?.1.def.effects.get(usize::from(then.next.checked_sub(1)?));
        if let Some(AbilityEffect::Dash { on_wall, .. }) = self.then.and_then(dash) { on_wall } else { &[] }
    }
}

fn line_of(impact: &Impact) -> Option<Region> {
    impact.region.filter(|region| matches!(region.shape, AreaShape::Line(_)))
}

impl Round<'_> {
    /// Starts the dash that an effect asks for. `then` has the effects that follow it.
    pub(super) fn dash(&mut self, then: Impact, effect: &AbilityEffect) {
        let (Ok(user), &AbilityEffect::Dash { speed, .. }) = (self.ai.body(then.activation.by), effect) else { return };
        let line: Option<Region> = line_of(&then);
        let radius: f32 = self.ai.world.radius_of(user);
        let to: Vec2 = line.map_or(then.at.xy, |line| user.at.xy + line.direction * (line.reach - radius));
        let until: u32 = self.clock.after(DETOUR * user.at.xy.distance(to) / speed + BRAKING);
        let leap: Option<Link> = if line.is_none() { self.leap(user, &then, speed) } else { None };
        let by: Id = user.id;
        let at: Location = user.location();
        let forced_move =
            ForcedMove { leap: leap.map(|link| (link, 0.0)), ..ForcedMove::new(to, speed, until, Some(then)) };
        if self.start_forced_move(by, forced_move) {
            self.rules.outcomes.push(Outcome::Affected { by, target: by, effect: effect.clone(), at });
        }
    }

    /// The jump with which a dash gets to a target that it cannot run to.
    fn leap(&self, user: &BodyState, then: &Impact, speed: f32) -> Option<Link> {
        /// The least time of a leap, as a share of that of a plain jump.
        const QUICKEST: f32 = 0.6;
        let world: &WorldState = &self.ai.world;
        let width: f32 = then.target.and_then(|id| world.get(id)).map_or(0.0, |body| world.radius_of(body));
        let short_by = |cells: f32| then.at.with_xy(then.at.xy.move_towards(user.at.xy, cells));
        let navigator =
            Some(world.navigator(user, self.terrain)).filter(|it| !it.can_move(user.at, short_by(width)))?;
        let jump: Link = navigator.leap(user.at, short_by(width + navigator.radius()))?;
        let seconds: f32 = (jump.from.distance(jump.to) / speed).max(QUICKEST * jump.seconds(speed));
        Some(jump.with_duration(seconds))
    }

    /// Throws a body away from a direction, or else backward.
    pub(super) fn knock_back(&mut self, id: Id, from: Option<Vec2>, distance: f32) {
        let from: Vec2 = from.and_then(Vec2::try_normalize).unwrap_or_else(|| self.ai.facing(id));
        let until: u32 = self.clock.after(distance / KNOCKBACK_SPEED + BRAKING / 3.0);
        let to: Vec2 = self.ai.world.rows[id.row()].at.xy - from * distance;
        self.start_forced_move(id, ForcedMove::new(to, KNOCKBACK_SPEED, until, None));
    }

    /// Starts a dash or a knock-back, and returns whether it did. A turret, or a body on a link or in a leap, cannot be moved.
    fn start_forced_move(&mut self, id: Id, forced_move: ForcedMove) -> bool {
        let body: &BodyState = &self.ai.world.rows[id.row()];
        let is_leaping: bool = self.rules.forced_moves.get(&id).is_some_and(|it| it.leap.is_some());
        if self.ai.world.species(body).def.speed == 0.0 || body.on_link || is_leaping {
            return false;
        }
        self.ai.world.rows[id.row()].is_carried = true;
        self.rules.forced_moves.insert(id, forced_move);
        true
    }

    /// Works out this tick's step of each dash and knock-back, and ends those that are over.
    pub(super) fn run_forced_moves(&mut self, species: &[CompiledSpecies]) {
        self.rules.forced_steps.clear();
        for id in Vec::from_iter(self.rules.forced_moves.keys().copied()) {
            let forced_move: Option<ForcedMove> = self.rules.forced_moves.remove(&id);
            let Some(mut forced_move) = forced_move.filter(|_| self.ai.body(id).is_ok()) else { continue };
            let (step, progress) = self.advance(id, &mut forced_move, species);
            let velocity = Vec2::from(step.velocity);
            self.rules.forced_steps.push(step);
            self.rules.buffers.velocities[id.row()] = velocity;
            self.rules.buffers.longest_step = self.rules.buffers.longest_step.max(velocity.length() / self.clock.rate);
            self.trample(id, &mut forced_move, velocity.length() / self.clock.rate, species);
            if progress == Progress::GoesOn {
                self.rules.forced_moves.insert(id, forced_move);
            } else {
                self.ai.world.rows[id.row()].is_carried = false;
                self.arrive(id, &forced_move, progress, species);
            }
        }
    }

    /// Works out a body's step on this tick.
    fn advance(&self, id: Id, forced_move: &mut ForcedMove, species: &[CompiledSpecies]) -> (ForcedStep, Progress) {
        let world: &WorldState = &self.ai.world;
        let clock: TickClock = self.clock;
        let body: &BodyState = &world.rows[id.row()];
        let step = |velocity: Vec2| ForcedStep { id, velocity: velocity.into(), leaps_to: None };
        if let Some((link, behind)) = forced_move.leap.take() {
            let share: f32 = (behind + (link.seconds(forced_move.speed) * clock.rate).recip()).min(1.0);
            let next: Location = link.point_at(share);
            forced_move.until = clock.after(BRAKING);
            forced_move.leap = (share < 1.0).then_some((link, share));
            return (
                ForcedStep { leaps_to: Some(next), ..step((next.xy - body.at.xy) * clock.rate) },
                Progress::GoesOn,
            );
        }
        let target: Option<&BodyState> = self.quarry(id, forced_move);
        forced_move.to = target.map_or(forced_move.to, |target| target.at.xy);
        let gap: f32 = self.gap(body, forced_move);
        if gap <= ARRIVED || clock.now >= forced_move.until {
            return (step(Vec2::ZERO), Progress::Arrived);
        }
        let wanted: Vec2 = (forced_move.to - body.at.xy).normalize_or_zero() * forced_move.speed.min(gap * clock.rate);
        let along_walls = |velocity: Vec2| {
            let shove = Shove { body, velocity, navigator: world.navigator(body, self.terrain), rate: clock.rate };
            plane::checked("velocity", self.referee.slide(&shove)).unwrap_or_default()
        };
        let is_a_charge: bool = forced_move.line().is_some();
        if (is_a_charge || !forced_move.on_wall(species).is_empty()) && along_walls(wanted) != wanted {
            let shorter: Option<Vec2> =
                [0.5, 0.25].map(|share| wanted * share).into_iter().find(|it| along_walls(*it) == *it);
            return (step(shorter.unwrap_or_default()), Progress::HitAWall);
        }
        let clear = || self.ai.keep_clear(id, wanted, |it| along_walls(it.into()).into()).unwrap_or_default();
        (step(if is_a_charge { wanted } else { clear().into() }), Progress::GoesOn)
    }

    /// The body that a dash follows.
    fn quarry(&self, id: Id, forced_move: &ForcedMove) -> Option<&BodyState> {
        let target: Id = forced_move.then?.target.filter(|target| *target != id && forced_move.line().is_none())?;
        self.ai.body(target).ok()
    }

    /// How far a body has yet to go.
    fn gap(&self, body: &BodyState, forced_move: &ForcedMove) -> f32 {
        let radius = |body: &BodyState| self.ai.world.radius_of(body);
        let touch: f32 = self.quarry(body.id, forced_move).map_or(0.0, |target| radius(target) + radius(body));
        body.at.xy.distance(forced_move.to) - touch
    }

    /// Applies a charge's effects to the bodies within its next step, which is `cells` long. No body is struck twice.
    fn trample(&mut self, id: Id, forced_move: &mut ForcedMove, cells: f32, species: &[CompiledSpecies]) {
        let Some((then, line)) = forced_move.then.zip(forced_move.line()) else { return };
        let Some((user, ability)) = then.activation.find(species) else { return };
        let origin: Location = self.ai.world.rows[id.row()].location();
        let region = Region { origin, reach: cells + user.def.radius + ARRIVED, ..line };
        let impact = Impact { region: Some(region), from: origin.xy, ..then };
        let mut reached: Vec<Id> = Vec::new();
        self.find_reached(&impact, ability, &mut reached);
        reached.retain(|id| !forced_move.trampled.contains(id));
        for effect in ability.def.effects.iter().skip(then.next.into()).filter(|effect| !effect.is_for_user()) {
            self.affect_all(&reached, effect, &Delivery::of(&impact, user, ability));
        }
        forced_move.trampled.extend(reached);
    }

    /// Applies what is left of a dash's effects.
    fn arrive(&mut self, id: Id, forced_move: &ForcedMove, progress: Progress, species: &[CompiledSpecies]) {
        let Some(then) = forced_move.then else { return };
        let Some((_, ability)) = then.activation.find(species) else { return };
        let body: &BodyState = &self.ai.world.rows[id.row()];
        let here: Location = body.location();
        if forced_move.line().is_some() {
            for effect in ability.def.effects.iter().skip(then.next.into()).filter(|effect| effect.is_for_user()) {
                self.affect_user(User { activation: then.activation, at: here }, effect);
            }
        } else {
            let struck: Option<&BodyState> =
                self.quarry(id, forced_move).filter(|_| self.gap(body, forced_move) <= GRAZING);
            let region: Option<Region> = then.region.map(|region| Region { origin: here, ..region });
            let at: Location = struck.map_or(here, BodyState::location);
            self.rules.impacts.push(Impact { target: struck.map(|it| it.id), at, from: here.xy, region, ..then });
        }
        if progress == Progress::HitAWall {
            self.affect_in_place(id, forced_move.on_wall(species), &Delivery::direct(id, &ability.name));
        }
    }
}
