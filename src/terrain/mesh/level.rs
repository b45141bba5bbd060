//! `Level`: the geometry of a 3D level, before it is baked.

use crate::base::plane::FARTHEST;
use crate::base::{Error, Location, Name, Rect};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The triangles, doors and named places of a 3D level, from which a [`NavMesh`](crate::NavMesh) is baked.
/// Cloning is cheap.
///
/// Triangles have y up and a metre to the unit, as in glTF. A corner `[x, y, z]` is at the [`Location`] `[x, z]` with
/// the height `y`. A floor's corners run anticlockwise as seen from above.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub(crate) triangles: Arc<[[Vec3; 3]]>,
    pub(crate) doors: BTreeMap<Name, Bounds>,
    pub(crate) places: BTreeMap<Name, Location>,
    pub(super) bounds: Bounds,
}

/// An axis-aligned bounding box, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

/// Converts a location to a point in the level's coordinates, where y is up. A missing height becomes 0.
pub(super) fn point_of(location: Location) -> Vec3 {
    location.to_3d().xzy()
}

/// Converts a point in the level's coordinates, where y is up, to a location.
pub(super) fn location_of(point: Vec3) -> Location {
    Location::new(point.xz(), point.y)
}

/// A key that is the same for corners at the same point.
pub(super) fn corner_key(corner: Vec3) -> [u32; 3] {
    // Adding zero turns -0 into 0.
    (corner + 0.0).to_array().map(f32::to_bits)
}

impl Bounds {
    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let grow = |it: Self, point: Vec3| Self { low: it.low.min(point), high: it.high.max(point) };
        points.into_iter().fold(Self { low: Vec3::MAX, high: Vec3::MIN }, grow)
    }

    /// The smallest box that holds this one and another.
    pub(super) fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline]
    pub(super) fn on_plane(self) -> Rect {
        Rect { low: self.low.xz(), high: self.high.xz() }
    }

    pub(crate) fn size(self) -> Vec3 {
        self.high - self.low
    }

    pub(crate) fn corners(self) -> [Location; 2] {
        [self.low, self.high].map(location_of)
    }
}

impl Level {
    /// The most triangles that a level can have.
    pub(crate) const MAX_TRIANGLES: usize = 1_000_000;
    /// The largest size of a level along any axis, in metres.
    pub(crate) const MAX_EXTENT: f32 = 10_000.0;
    const MAX_DOORS: usize = 1000;

    /// Creates a level from triangles, each given as three corners.
    ///
    /// # Errors
    /// If there are no triangles or over 1,000,000, a corner is not finite, or the level is over 10 km along an axis.
    pub fn new(triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Result<Self, Error> {
        let triangles = triangles.into_iter().take(Self::MAX_TRIANGLES + 1).map(|corners| corners.map(Vec3::from));
        let triangles: Arc<[[Vec3; 3]]> = triangles.collect();
        let corners = || triangles.iter().flatten().copied();
        let bounds = Bounds::around(corners());
        let refusal = if triangles.is_empty() {
            "this level has no triangles".to_owned()
        } else if triangles.len() > Self::MAX_TRIANGLES {
            format!("a level has at most {} triangles; export its collision mesh instead", Self::MAX_TRIANGLES)
        } else if let Some(corner) = corners().find(|corner| !corner.is_finite()) {
            format!("this level has a corner at {corner}, which is not finite")
        } else if bounds.size().max_element() > Self::MAX_EXTENT {
            let [x, y, z] = bounds.size().round().to_array();
            let most = Self::MAX_EXTENT;
            format!(
                "this level is {x} x {z} units and {y} high, and the limit is {most} metres each way; \
                 if its units are centimetres, give it `scale: 0.01`, or else `skip` what lies far off"
            )
        } else if bounds.low.abs().max(bounds.high.abs()).max_element() > FARTHEST {
            format!("this level lies over {FARTHEST} metres from its origin")
        } else {
            return Ok(Self { triangles, doors: BTreeMap::new(), places: BTreeMap::new(), bounds });
        };
        Err(Error::Invalid(refusal))
    }

    /// Adds a door: a box between two opposite corners, which stops bodies, sight and shots while it is closed.
    ///
    /// # Errors
    /// If a corner has no height or is not finite, or there are 1,000 doors already.
    pub fn add_door(&mut self, name: &str, corners: [Location; 2]) -> Result<(), Error> {
        for corner in corners {
            Location::checked(name, corner)?;
        }
        if corners.iter().any(|corner| corner.height().is_none()) {
            return Err(Error::Invalid(format!("both corners of the door `{name}` need a height")));
        }
        if self.doors.len() >= Self::MAX_DOORS {
            return Err(Error::Invalid(format!("a level has at most {} doors", Self::MAX_DOORS)));
        }
        self.doors.insert(name.into(), Bounds::around(corners.map(point_of)));
        Ok(())
    }

    pub(crate) fn with_places(self, places: BTreeMap<Name, Location>) -> Self {
        Self { places, ..self }
    }

    /// The level's triangles.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [[f32; 3]; 3]> {
        self.triangles.iter().map(|corners| corners.map(Into::into))
    }

    /// The level's named places, which are the named nodes of the glTF file that it came from.
    pub fn places(&self) -> impl Iterator<Item = (&str, Location)> {
        self.places.iter().map(|(name, at)| (&**name, *at))
    }

    /// The lowest and the highest corner of the level's bounding box.
    pub fn bounds(&self) -> [Location; 2] {
        self.bounds.corners()
    }
}
