//! `Hazard`: something that a game tells creatures to keep out of the way of.

use super::parameters::HAZARDS;
use super::region::Region;
use crate::base::{Error, Location, Team, plane, require};
use crate::bestiary::AreaShape;
use glam::Vec2;

/// Something to step out of the way of, such as a bolt, a grenade or a fire.
///
/// One that moves harms what it touches. One that lies still does its harm at the end, unless it is [`lasting`](Self::lasting).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Hazard {
    pub(crate) position: Location,
    pub(crate) velocity: Vec2,
    pub(crate) radius: f32,
    pub(crate) age: f32,
    pub(crate) left: f32,
    pub(crate) team: Option<Team>,
    pub(crate) lasting: bool,
    pub(crate) climb: f32,
    /// The shape and the direction of a hazard that is no circle. Its `radius` is then its reach.
    pub(crate) shape: Option<(AreaShape, Vec2)>,
}

impl Hazard {
    /// The greatest radius or reach, which leaves room for the longest range of an ability.
    pub(crate) const MAX_RADIUS: f32 = 1100.0;

    /// A hazard that harms everyone, has been in view for long, and lasts a second more.
    pub fn new(position: impl Into<Location>, velocity: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self {
            position: position.into(),
            velocity: velocity.into().into(),
            radius,
            age: f32::MAX,
            left: 1.0,
            team: None,
            lasting: false,
            climb: 0.0,
            shape: None,
        }
    }

    /// A hazard that lies still over a region, such as the cone of an attack that is being wound up. Its other values are
    /// those of [`new`](Self::new).
    pub fn over(region: Region) -> Self {
        let shape = Some((region.shape, region.direction)).filter(|_| region.shape != AreaShape::Circle);
        Self { shape, ..Self::new(region.origin, Vec2::ZERO, region.reach) }
    }

    /// The ground that a hazard covers, if it [is an area](Self::is_area). One that drifts is taken halfway along its path.
    pub(crate) fn region(&self) -> Region {
        let (shape, direction) = self.shape.unwrap_or((AreaShape::Circle, Vec2::X));
        Region { shape, origin: self.position.offset(self.path() / 2.0), direction, reach: self.radius }
    }

    /// Sets the seconds since the hazard appeared, which a creature's reaction time is measured against, and the
    /// seconds until it ends.
    pub fn timed(self, age: f32, left: f32) -> Self {
        Self { age, left, ..self }
    }

    /// Makes the hazard harm whoever is inside it for as long as it lasts, as fire does. Creatures walk round it.
    pub fn lasting(self) -> Self {
        Self { lasting: true, ..self }
    }

    /// Sets how fast the hazard's height changes, in cells a second.
    pub fn climbing(self, climb: f32) -> Self {
        Self { climb, ..self }
    }

    /// Where the hazard will be after some seconds.
    #[inline]
    pub(crate) fn after(&self, seconds: f32) -> Location {
        self.position.with_xy(self.position.xy + self.velocity * seconds).raised(self.climb * seconds)
    }

    /// Whether the hazard is ground to keep off, and not a path to step out of.
    #[inline]
    pub(crate) fn is_area(&self) -> bool {
        self.lasting || self.velocity == Vec2::ZERO
    }

    /// Makes the hazard harm only the enemies of this team.
    pub fn fired_by(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The part of the hazard's way that creatures look along, as an offset from its position.
    #[inline]
    pub(crate) fn path(&self) -> Vec2 {
        self.velocity * plane::at_most(self.left, HAZARDS.horizon)
    }

    /// The seconds for which a creature that dodges the hazard follows its flight.
    #[inline]
    pub(crate) fn seconds_to_dodge(&self) -> f32 {
        plane::at_most(self.left, 2.0 * HAZARDS.horizon)
    }

    /// How near to the hazard's path the edge of a creature must be, for the creature to mind it.
    #[inline]
    pub(crate) fn breadth(&self) -> f32 {
        self.radius + if self.is_area() { HAZARDS.area_distance } else { HAZARDS.bolt_distance }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        Location::checked("position", self.position)?;
        plane::checked("velocity", self.velocity)?;
        require("climb", self.climb, -plane::FARTHEST..=plane::FARTHEST)?;
        require("radius", self.radius, 0.0..=Self::MAX_RADIUS)?;
        if let Some((AreaShape::Cone(size) | AreaShape::Line(size), _)) = self.shape {
            require("shape", size, 0.0..=360.0)?;
        }
        require("age", self.age, 0.0..=f32::MAX)?;
        require("left", self.left, 0.0..=f32::MAX).map(drop)
    }
}
