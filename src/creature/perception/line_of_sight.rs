//! What a creature asks of the terrain: where it can walk, what it sees and what it can shoot.

use super::situation::Situation;
use crate::creature::snapshot::Presence;
use crate::terrain::{Line, Passage};
use glam::Vec2;

/// A building's cells may reach this far beyond its radius.
const EAVES: f32 = 0.55;

impl Situation<'_> {
    /// Whether two points are known to have nothing between or around them, without asking the terrain.
    #[inline]
    pub(crate) fn in_the_open(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        let (a, b, open) = ((a - self.at).abs(), (b - self.at).abs(), self.open - margin);
        a.x < open && a.y < open && b.x < open && b.y < open
    }

    #[inline]
    pub(crate) fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.in_the_open(from, to, self.radius()) || self.terrain.can_move(Passage::of(from, to, self.radius()))
    }

    #[inline]
    pub(crate) fn can_see(&self, point: Vec2) -> bool {
        self.in_the_open(point, point, 0.0) || self.terrain.can_see(Line::new(self.at, point))
    }

    #[inline]
    pub(crate) fn can_shoot(&self, from: Vec2, to: Vec2) -> bool {
        self.in_the_open(from, to, 0.0) || self.terrain.can_shoot(Line::new(from, to))
    }

    /// Whether a point is within its sight and its field of view, walls aside.
    #[inline]
    pub(crate) fn is_in_view(&self, point: Vec2) -> bool {
        let distance = point.distance(self.at);
        distance <= self.species.def.sight && self.facing.dot(point - self.at) >= self.species.view * distance
    }

    /// Whether something new at this point would catch its eye.
    pub(crate) fn notices(&self, point: Vec2) -> bool {
        self.is_in_view(point) && self.can_see(point)
    }

    #[inline]
    pub(crate) fn can_see_body(&self, body: &Presence) -> bool {
        self.can_see(body.at) || self.between_buildings(self.at, body).is_some_and(|line| self.terrain.can_see(line))
    }

    #[inline]
    pub(crate) fn can_shoot_body(&self, from: Vec2, body: &Presence) -> bool {
        self.can_shoot(from, body.at)
            || self.between_buildings(from, body).is_some_and(|line| self.terrain.can_shoot(line))
    }

    /// Whether the terrain takes a body for solid, as a game may a building.
    #[inline]
    pub(crate) fn is_solid(&self, at: Vec2) -> bool {
        !self.can_shoot(at, at)
    }

    /// The line between the outer walls, if the creature or the body is solid. A building does not hide itself.
    #[inline(never)]
    fn between_buildings(&self, from: Vec2, body: &Presence) -> Option<Line> {
        let way = (body.at - from).normalize_or(Vec2::X);
        let wall = |is_solid: bool, radius: f32| is_solid.then(|| extent(radius + EAVES, way));
        let own = wall(self.species.def.speed == 0.0 && self.is_solid(from), self.radius());
        let theirs = wall(self.is_solid(body.at), self.snapshot.species(body).def.radius);
        own.or(theirs)?;
        let start = from.move_towards(body.at, own.unwrap_or(0.0));
        Some(Line::new(start, body.at.move_towards(start, theirs.unwrap_or(0.0))))
    }
}

/// From the centre of a square to its edge, along a unit vector.
pub(super) fn extent(half_side: f32, way: Vec2) -> f32 {
    half_side / way.abs().max_element()
}
