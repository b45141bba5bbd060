//! `Danger`: a disc of ground that it costs something to cross.

use super::line::Line;
use super::navigator::Navigator;
use crate::base::plane::between;
use crate::base::{Location, Rect};

/// A disc of ground that creatures would rather not cross, such as a fire or the reach of a turret.
///
/// Teams [learn](crate::Ai::dangers) of dangers by themselves, and a game can [add](crate::Ai::set_danger) its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Danger {
    pub(crate) at: Location,
    pub(crate) radius: f32,
    pub(crate) cost: f32,
    pub(crate) gun: Option<Muzzle>,
}

/// Where a gun's shots start. A gun threatens only the ground that it has a shot at from there, on any floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Muzzle {
    /// How far the muzzle is above the danger's middle.
    pub height: f32,
    /// The radius of the building that the gun is part of, if there is one.
    pub building: Option<f32>,
}

impl Danger {
    /// Creates a danger on the floor of `at`. `cost` is how many cells a creature will walk to avoid one cell of it.
    pub fn new(at: impl Into<Location>, radius: f32, cost: f32) -> Self {
        Self { at: at.into(), radius, cost, gun: None }
    }

    /// The middle of the danger.
    pub fn location(&self) -> Location {
        self.at
    }

    /// How far the danger reaches from its middle.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// How many cells a creature will walk to avoid one cell of the danger.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether the danger is a gun, which threatens only the ground that it has a shot at.
    pub fn is_a_gun(&self) -> bool {
        self.gun.is_some()
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::square(self.at.xy, self.radius)
    }

    /// Whether the danger threatens a body that stands at a place.
    pub(crate) fn threatens(&self, navigator: Navigator, at: Location) -> bool {
        let Some(Muzzle { height, building }) = self.gun else { return at.is_near(self.at, self.radius) };
        let line = || Line::new(self.at.raised(height), at.raised(navigator.agent.eye_height())).by(*navigator.agent);
        at.distance(self.at) <= self.radius && navigator.terrain.can_shoot(line().between_buildings([building, None]))
    }

    /// What the danger adds to the cost of a straight way, in cells.
    pub(crate) fn cost_along(&self, navigator: Navigator, from: Location, to: Location) -> f32 {
        /// A way is tested at points that are at most this far apart, in cells, and at no more than `MAX_TESTS`.
        const STEP: f32 = 2.0;
        const MAX_TESTS: f32 = 16.0;
        let (heading, length) = (to.xy - from.xy).normalize_and_length();
        let offset = self.at.xy - from.xy;
        let aside: f32 = heading.perp_dot(offset);
        if aside.abs() >= self.radius || length == 0.0 {
            return 0.0;
        }
        let half_chord: f32 = (self.radius * self.radius - aside * aside).sqrt();
        let [enter, leave] = [-half_chord, half_chord].map(|end| between(heading.dot(offset) + end, 0.0, length));
        let tests: f32 = ((leave - enter) / STEP).ceil().min(MAX_TESTS);
        let stretch: f32 = (leave - enter) / tests.max(1.0);
        let middle = |nth: u8| from.xy + heading * (enter + stretch * (f32::from(nth) + 0.5));
        let on_the_way = |nth: u8| Location::from(middle(nth)).nearest_on(from, to.or_height_of(from));
        let threatened: usize = (0..tests as u8).filter(|nth| self.threatens(navigator, on_the_way(*nth))).count();
        self.cost * stretch * threatened as f32
    }
}
