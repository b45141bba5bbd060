//! What a creature asks of the terrain: where it can walk, what it sees and what it can shoot.

use super::situation::Situation;
use crate::base::Location;
use crate::creature::world::{BodyState, Role};
use crate::terrain::{Line, Navigator};
use glam::Vec2;

/// A building's cells may reach this far beyond its radius.
const EAVES: f32 = 0.55;
/// What lies on a floor is looked at this far above it.
const ON_THE_FLOOR: f32 = 0.3;

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn navigator(&self) -> Navigator<'a> {
        Navigator { terrain: self.terrain, agent: &self.species.agent }
    }

    /// Whether two points are known to have nothing between or around them, without asking the terrain.
    #[inline]
    pub(crate) fn in_the_open(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        let (a, b, open) = ((a - self.at.xy).abs(), (b - self.at.xy).abs(), self.open - margin);
        a.x < open && a.y < open && b.x < open && b.y < open
    }

    #[inline]
    pub(crate) fn can_walk(&self, from: Location, to: Location) -> bool {
        self.in_the_open(from.xy, to.xy, self.radius()) || ask(move || self.navigator().can_move(from, to))
    }

    /// Whether it can walk straight to a point, whatever the height there.
    #[inline]
    pub(crate) fn can_step_to(&self, point: Vec2) -> bool {
        self.can_walk(self.at, point.into())
    }

    /// The same between two points that are right beside it.
    #[inline]
    pub(crate) fn can_step(&self, from: Vec2, to: Vec2) -> bool {
        self.can_walk(self.at.with_xy(from), to.into())
    }

    /// Where it would stand after walking straight to a point, if it can.
    #[inline]
    pub(crate) fn step_to(&self, point: Vec2) -> Option<Location> {
        if self.in_the_open(point, self.at.xy, self.radius()) {
            return Some(self.at.with_xy(point));
        }
        ask(move || self.navigator().walk(self.at, point.into()))
    }

    /// Whether a location is on its own floor, which a ramp or a hill is too.
    #[inline]
    pub(crate) fn is_on_its_floor(&self, at: Location) -> bool {
        self.at.floor_gap(at) == 0.0 || self.can_walk(self.at, at)
    }

    #[inline]
    pub(crate) fn can_see(&self, point: Location) -> bool {
        self.in_the_open(point.xy, point.xy, 0.0)
            || ask(move || self.terrain.can_see(self.line(self.at, point.raised(ON_THE_FLOOR))))
    }

    /// Whether a point is within its sight and its field of view, walls aside.
    #[inline]
    pub(crate) fn is_in_view(&self, point: Location) -> bool {
        let toward = point.xy - self.at.xy;
        point.distance(self.at) <= self.species.def.sight
            && self.facing.dot(toward) >= self.species.view * toward.length()
    }

    /// Whether something new at this point would catch its eye.
    pub(crate) fn notices(&self, point: Location) -> bool {
        self.is_in_view(point) && self.can_see(point)
    }

    #[inline]
    pub(crate) fn can_see_body(&self, body: &BodyState) -> bool {
        self.reaches_body(self.at, body, |line| self.terrain.can_see(line))
    }

    /// If it stood at `from`.
    #[inline]
    pub(crate) fn can_shoot_body(&self, from: Location, body: &BodyState) -> bool {
        self.reaches_body(from, body, |line| self.terrain.can_shoot(line))
    }

    /// Whether the creature could shoot at a place, if it stood at `from`.
    pub(crate) fn can_shoot_place(&self, from: Location, at: Location) -> bool {
        self.terrain.can_shoot(self.line(from, at.raised(ON_THE_FLOOR)))
    }

    /// Whether a body that stands at `from` could shoot the creature at `at`.
    pub(crate) fn is_exposed(&self, at: Location, shooter: &BodyState, from: Location) -> bool {
        let (agent, target) = (self.world.species(shooter).agent, Some(self.id()));
        let line = Line { from: from.raised(agent.eye_height()), to: self.eyes(at), agent, target };
        self.in_the_open(from.xy, at.xy, 0.0) || self.terrain.can_shoot(line)
    }

    /// Whether the terrain is solid at a place.
    #[inline]
    pub(crate) fn is_solid(&self, at: Location) -> bool {
        !(self.in_the_open(at.xy, at.xy, 0.0) || ask(move || self.terrain.can_shoot(self.line(at, self.eyes(at)))))
    }

    /// Whether the terrain takes a body at this place for a solid building. A creature that walks cannot be one, so the
    /// terrain is not asked about it.
    #[inline]
    pub(crate) fn is_solid_building(&self, body: &BodyState, at: Location) -> bool {
        let walks: bool = body.role == Role::Creature && self.world.species(body).def.speed > 0.0;
        !walks && self.is_solid(at)
    }

    #[inline]
    fn eyes(&self, feet: Location) -> Location {
        feet.raised(self.species.agent.eye_height())
    }

    #[inline]
    fn line(&self, feet: Location, to: Location) -> Line {
        Line { from: self.eyes(feet), to, agent: self.species.agent, target: None }
    }

    #[inline(always)]
    fn reaches_body(&self, from: Location, body: &BodyState, is_clear: impl Fn(Line) -> bool) -> bool {
        self.in_the_open(from.xy, body.at.xy, 0.0)
            || ask(move || {
                let theirs = body.at.raised(self.world.species(body).agent.eye_height());
                let line = Line { target: Some(body.id), ..self.line(from, theirs) };
                is_clear(line) || self.between_buildings(from, body, line).is_some_and(is_clear)
            })
    }

    /// The part of a line between the outer walls, if the creature or the body is solid. A building does not hide itself.
    #[inline(never)]
    fn between_buildings(&self, from: Location, body: &BodyState, line: Line) -> Option<Line> {
        let way = (body.at.xy - from.xy).normalize_or(Vec2::X);
        let wall = |is_solid: bool, radius: f32| is_solid.then(|| extent(radius + EAVES, way));
        let own = wall(self.is_solid_building(self.body, from), self.radius());
        let theirs = wall(self.is_solid_building(body, body.at), self.world.species(body).def.radius);
        own.or(theirs)?;
        let start = from.xy.move_towards(body.at.xy, own.unwrap_or(0.0));
        let end = body.at.xy.move_towards(start, theirs.unwrap_or(0.0));
        Some(Line { from: line.from.with_xy(start), to: line.to.with_xy(end), ..line })
    }
}

/// Puts a question to the terrain. The answer takes long in any case, and the rules that ask run faster without its code
/// in their midst.
#[cold]
#[inline(never)]
fn ask<T>(question: impl FnOnce() -> T) -> T {
    question()
}

/// From the centre of a square to its edge, along a unit vector.
pub(super) fn extent(half_side: f32, way: Vec2) -> f32 {
    half_side / way.abs().max_element()
}
