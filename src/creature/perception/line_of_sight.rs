//! What a creature asks of the terrain: where it can walk, what it sees and what it can shoot.

use super::contact::Contact;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::Location;
use crate::creature::world::{BodyState, Role};
use crate::terrain::positions::{RefugeSearch, is_open_ground};
use crate::terrain::{BodySize, Line, Navigator, Terrain};
use glam::Vec2;

/// One of the terrain's two questions about a line.
#[derive(Clone, Copy)]
enum LineTest {
    Sight,
    Fire,
}

impl LineTest {
    #[inline]
    fn ask(self, terrain: &dyn Terrain, line: Line) -> bool {
        match self {
            Self::Sight => terrain.can_see(line),
            Self::Fire => terrain.can_shoot(line),
        }
    }
}

impl<'a> Situation<'a> {
    /// Whether the creature could walk straight from one location to another, clear of walls and of bodies that never
    /// move.
    #[inline]
    pub fn can_walk(&self, from: Location, to: Location) -> bool {
        self.can_walk_between(from, to) && !self.world.indexes.bodies.fixed.bar(from, to, self.radius())
    }

    /// Where the creature would stand after walking straight to a point, or `None` if a wall or a ledge is in the way.
    pub fn walk_to(&self, point: impl Into<[f32; 2]>) -> Option<Location> {
        let point: Vec2 = point.into().into();
        if self.clearance.is_open_between(self.at.xy, point, self.radius()) {
            return Some(self.at.with_xy(point));
        }
        self.navigator().walk(self.at, point.into())
    }

    /// Whether some route leads to a location, as far as the terrain can tell without a search.
    pub fn can_reach(&self, location: Location) -> bool {
        // In mid-jump the creature may be passing a ledge that it cannot get onto.
        self.navigator().can_reach(self.world.bound_for(self.body), location)
    }

    /// Whether a location is on the creature's own floor, which a ramp or a hill is too.
    #[inline]
    pub fn is_on_floor_of(&self, location: Location) -> bool {
        self.at.floor_gap(location) == 0.0 || self.can_walk_between(self.at, location)
    }

    /// Whether the creature would have a line of fire to a contact, if it stood at `from`.
    pub fn can_shoot_from(&self, from: Location, contact: &Contact) -> bool {
        match contact.compiled_species() {
            Some(_) if contact.is_visible() => self.can_shoot_body(from, contact.body()),
            _ => self.can_shoot_at(from, contact.location()),
        }
    }

    /// Whether the creature would have a line of fire to a place, if it stood at `from`.
    pub fn can_shoot_at(&self, from: Location, place: Location) -> bool {
        self.terrain().can_shoot(self.line(from, place.raised(PERCEPTION.above_the_floor)))
    }

    /// Whether the terrain is solid at a place, as it is inside a wall or a building.
    pub fn is_solid(&self, place: Location) -> bool {
        !self.clearance.is_open_between(place.xy, place.xy, 0.0)
            && !self.terrain().can_shoot(self.line(place, self.eyes(place)))
    }

    /// Whether there are some cells of room all round a location, so that it is neither a passage nor a corner.
    pub fn is_open_ground(&self, location: Location) -> bool {
        is_open_ground(self.navigator(), location)
    }

    /// Searches the ground around for a place to flee to. This is costly, so do it only while the creature
    /// [is looking](Self::is_looking).
    ///
    /// `safety` gives a point's distance from the danger. `can_get_to` says whether the creature gets to a point in
    /// time, after walking the given number of cells. A creature that `is_pursued` keeps moving and out of dead ends.
    /// Any other gets a place only if that is farther from the danger.
    pub fn find_refuge(
        &self,
        is_pursued: bool,
        safety: impl Fn(Location) -> f32,
        can_get_to: impl Fn(Location, f32) -> bool,
    ) -> Option<Location> {
        let search = RefugeSearch { navigator: self.navigator(), start: self.at, old: self.destination, is_pursued };
        search.find(safety, can_get_to)
    }

    #[inline]
    pub(crate) fn navigator(&self) -> Navigator<'a> {
        Navigator { terrain: self.context.terrain, agent: &self.species.agent }
    }

    /// Whether the terrain lets the creature walk straight from one location to another.
    #[inline]
    pub(crate) fn can_walk_between(&self, from: Location, to: Location) -> bool {
        let is_known_free: bool = self.clearance.has_room_for(from.xy, to.xy) && self.at.floor_gap(to) == 0.0;
        is_known_free || self.ask_can_move(from, to)
    }

    /// Whether the creature can walk straight between two points that are right beside it, whatever their height.
    #[inline]
    pub(crate) fn can_step(&self, from: Vec2, to: Vec2) -> bool {
        self.clearance.has_room_for(from, to) || self.ask_can_move(self.at.with_xy(from), to.into())
    }

    #[inline]
    pub(crate) fn can_step_to(&self, point: Vec2) -> bool {
        self.can_step(self.at.xy, point)
    }

    #[inline(never)]
    fn ask_can_move(&self, from: Location, to: Location) -> bool {
        self.navigator().can_move(from, to)
    }

    /// Whether nothing hides a point from the creature.
    pub(crate) fn can_see(&self, point: Location) -> bool {
        self.clearance.is_open_between(self.at.xy, point.xy, 0.0)
            || self.terrain().can_see(self.line(self.at, point.raised(PERCEPTION.above_the_floor)))
    }

    /// Whether a point is within the creature's sight and its field of view, walls aside.
    #[inline]
    pub(crate) fn is_in_view(&self, point: Location) -> bool {
        let toward: Vec2 = point.xy - self.at.xy;
        point.distance_squared(self.at) <= self.species.def.sight * self.species.def.sight
            && self.facing.dot(toward) >= self.species.view_cosine * toward.length()
    }

    /// Whether something new at this point would catch the creature's eye.
    pub(crate) fn notices(&self, point: Location) -> bool {
        self.is_in_view(point) && self.can_see(point)
    }

    /// Whether the creature would notice a body that it does not know of.
    pub(crate) fn notices_body(&self, body: &BodyState) -> bool {
        self.is_in_view(body.at)
            && self.shows_within(body, self.species.def.sight)
            && self.reaches(self.at, body, LineTest::Sight)
    }

    /// Whether the creature can keep a body in sight that it knows of.
    #[inline]
    pub(super) fn can_track(&self, body: &BodyState) -> bool {
        let limit: f32 = self.species.give_up;
        body.at.distance_squared(self.at) <= limit * limit
            && self.shows_within(body, limit)
            && self.reaches(self.at, body, LineTest::Sight)
    }

    /// Whether nothing would stop a shot at a body, if the creature stood at `from`.
    #[inline]
    pub(crate) fn can_shoot_body(&self, from: Location, body: &BodyState) -> bool {
        self.reaches(from, body, LineTest::Fire)
    }

    /// Whether a contact that was in sight on the last look can still be seen and shot.
    pub(crate) fn still_has_a_shot_at(&self, body: &BodyState) -> bool {
        self.shows_within(body, self.species.give_up) && self.can_shoot_body(self.at, body)
    }

    /// Whether a shooter who stands at `from` could hit the creature at `at`.
    pub(crate) fn is_exposed(&self, at: Location, shooter: &BodyState, from: Location) -> bool {
        let agent = self.world.species(shooter).agent;
        let line = Line { from: from.raised(shooter.eye_height()), to: self.eyes(at), agent, target: Some(self.id()) };
        let def = &self.world.species(shooter).def;
        let line: Line = line.between_buildings([def.solid.then_some(def.radius), None]);
        self.clearance.is_open_between(from.xy, at.xy, 0.0) || self.passes(line, [shooter, self.body], LineTest::Fire)
    }

    /// Whether the terrain takes a body at this place for a solid building. A creature that walks cannot be one, so the
    /// terrain is not asked about it.
    #[inline]
    pub(super) fn is_solid_building(&self, body: &BodyState, at: Location) -> bool {
        let walks: bool = body.role == Role::Creature && self.world.species(body).def.speed > 0.0;
        !walks && self.is_solid(at)
    }

    /// Whether a body that is cloaked or in the dark is near enough to be seen, if one in plain view is seen from
    /// `range` cells off.
    #[inline]
    fn shows_within(&self, body: &BodyState, range: f32) -> bool {
        self.world.visibility(body, self.body).is_none_or(|visibility| body.at.distance(self.at) < visibility * range)
    }

    fn eyes(&self, feet: Location) -> Location {
        feet.raised(self.body.eye_height())
    }

    fn line(&self, feet: Location, to: Location) -> Line {
        Line { from: self.eyes(feet), to, agent: self.species.agent, target: None }
    }

    /// Whether the line from the creature's eyes at `from` to a body's head, chest or legs passes a test.
    #[inline]
    fn reaches(&self, from: Location, body: &BodyState, test: LineTest) -> bool {
        self.clearance.is_open_between(from.xy, body.at.xy, 0.0) || self.ask_about_line(from, body, test)
    }

    #[inline(never)]
    fn ask_about_line(&self, from: Location, body: &BodyState, test: LineTest) -> bool {
        self.passes(self.line_to(from, body, BodySize::EYES), [self.body, body], test)
            || self.reaches_another_part(from, body, test)
    }

    /// Whether a line passes a test where the one from eye to eye does not. That is the line between the walls of buildings,
    /// or one to a body's chest or legs.
    #[inline(never)]
    fn reaches_another_part(&self, from: Location, body: &BodyState, test: LineTest) -> bool {
        let own: Option<f32> = self.is_solid_building(self.body, from).then(|| self.radius());
        let theirs: Option<f32> = self.is_solid_building(body, body.at).then(|| self.world.radius_of(body));
        if own.is_some() || theirs.is_some() {
            let line: Line = self.line_to(from, body, BodySize::EYES).between_buildings([own, theirs]);
            return self.passes(line, [self.body, body], test);
        }
        let shows = |share: f32| test.ask(self.terrain(), self.line_to(from, body, share));
        body.at.height().is_some() && BodySize::CHEST_AND_LEGS.into_iter().any(shows)
    }

    /// The line from the creature's eyes at `from` to a share of a body's height.
    #[inline]
    fn line_to(&self, from: Location, body: &BodyState, share: f32) -> Line {
        let to: Location = body.at.raised(body.height_at(share));
        Line { from: self.eyes(from), to, agent: self.species.agent, target: Some(body.id) }
    }

    /// Whether a line between the eyes of two bodies passes a test. Over flat ground, a flyer's may lie above the walls.
    #[inline(always)]
    fn passes(&self, line: Line, ends: [&BodyState; 2], test: LineTest) -> bool {
        if (ends[0].flies || ends[1].flies) && line.from.height().is_none() {
            let eyes = ends.map(|body| if body.flies { body.eye_height() } else { body.eye_height().min(1.0) });
            return line.under_the_wall_tops(eyes).is_none_or(|line| test.ask(self.terrain(), line));
        }
        test.ask(self.terrain(), line)
    }
}
