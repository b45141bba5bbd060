//! How Bevy's space maps onto the library's.

use bevy::math::Affine3A;
use bevy::prelude::*;
use critters::Location;

/// Converts a point of Bevy's 3D space to a location, for an [`Order`](critters::Order) or a [`Link`](critters::Link). On a
/// grid, `point.xz()` will do, and in a 2D game `point.xy()`.
pub fn location(point: Vec3) -> Location {
    Plane::Xz.location(point)
}

/// The plane that the ground lies in.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plane {
    Xz,
    Xy,
}

impl Plane {
    pub fn up(self) -> Vec3 {
        self.vector([0.0; 2], 1.0)
    }

    /// A vector from its part along the ground and its upward part.
    pub fn vector(self, [x, y]: [f32; 2], up: f32) -> Vec3 {
        if self == Self::Xz { Vec3::new(x, up, y) } else { Vec3::new(x, y, up) }
    }

    /// The part of a vector that lies along the ground.
    pub fn flat(self, vector: Vec3) -> Vec2 {
        if self == Self::Xz { vector.xz() } else { vector.xy() }
    }

    pub fn height(self, point: Vec3) -> f32 {
        if self == Self::Xz { point.y } else { point.z }
    }

    pub fn location(self, point: Vec3) -> Location {
        Location::new(self.flat(point), self.height(point))
    }

    /// Converts a location to a point. `height` is used if the location has none.
    pub fn point(self, at: Location, height: f32) -> Vec3 {
        self.vector(at.position(), at.height().unwrap_or(height))
    }

    /// The direction along the ground in which a model looks that has not been turned: Bevy's forward, or up the screen.
    pub fn usual_front(self) -> Vec3 {
        if self == Self::Xz { Vec3::NEG_Z } else { Vec3::Y }
    }

    /// The turn about the up axis that brings one direction to another.
    pub fn turn(self, from: Vec3, to: Vec3) -> Quat {
        let angle: f32 = self.flat(from).angle_to(self.flat(to));
        if self == Self::Xz { Quat::from_rotation_y(-angle) } else { Quat::from_rotation_z(angle) }
    }
}

/// The transform from an entity's parent's space to the world's, as of this tick.
#[derive(Component, Clone, Copy, Default, Deref, PartialEq)]
pub(crate) struct ParentSpace(Affine3A);

pub(crate) fn find_parent_spaces(
    mut entities: Query<(Option<&ChildOf>, &mut ParentSpace)>,
    transforms: TransformHelper,
) {
    for (parent, mut space) in &mut entities {
        let of_parent = parent.and_then(|parent| transforms.compute_global_transform(parent.parent()).ok());
        space.set_if_neq(ParentSpace(of_parent.unwrap_or_default().affine()));
    }
}
