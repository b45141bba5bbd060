//! Obstacles, doors and zones as components.

use crate::ground::Ground;
use crate::space::Plane;
use bevy::prelude::*;
use critters::{Error, Fixtures, Location};
use std::collections::BTreeMap;

/// The start of the names under which components are put on the ground. The rest is a fixture's own description, so the names
/// are the same after a load, whatever the entities. Saves hold this prefix, so it must never change.
const PREFIX: &str = "component ";

/// Makes an entity a box that stops bodies, sight and shots. It follows the entity's transform, and stays upright.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct Obstacle {
    /// The size of the box around the entity's origin, before it is scaled.
    pub size: Vec3,
    /// Whether sight and shots pass, as through a fence.
    pub is_see_through: bool,
}

impl Obstacle {
    /// A box of this size.
    pub fn new(size: Vec3) -> Self {
        Self { size, is_see_through: false }
    }
}

impl Default for Obstacle {
    fn default() -> Self {
        Self::new(Vec3::ONE)
    }
}

/// Makes an [`Obstacle`] a door, which is in nobody's way while it is open.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Obstacle)]
pub struct Door {
    /// Whether the door is open.
    pub is_open: bool,
}

/// Gives the ground within a box a kind, such as `mud`, which a species' `speed_on` refers to.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct Zone {
    /// The kind of ground.
    pub kind: String,
    /// The size of the box around the entity's origin, before it is scaled. It must reach the floor.
    pub size: Vec3,
    /// Where zones overlap, the one on the highest layer counts, and on one layer the kind that is last in alphabetical order.
    /// All lie over the zones that are set through [`Ground::edit`].
    pub layer: i32,
}

impl Zone {
    /// A zone of this kind and size, on layer 0.
    pub fn new(kind: impl Into<String>, size: Vec3) -> Self {
        Self { kind: kind.into(), size, layer: 0 }
    }

    /// Puts the zone on another [layer](Self::layer), as for a road that crosses mud.
    #[must_use]
    pub fn on_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }
}

/// The fixtures that the components call for.
#[derive(Default, PartialEq)]
struct Wanted {
    obstacles: Vec<critters::Obstacle>,
    /// Each zone with its layer.
    zones: Vec<(i32, critters::Zone)>,
}

/// What the components called for when they were last placed, and the ground's fixtures just after that.
#[derive(Default)]
pub(crate) struct LastPlaced {
    wanted: Wanted,
    fixtures: Fixtures,
}

/// Makes the ground's fixtures match the components.
pub(crate) fn place(
    (mut ground, plane, transforms): (ResMut<Ground>, Res<Plane>, TransformHelper),
    obstacles: Query<(Entity, &Obstacle, Option<&Door>)>,
    zones: Query<(Entity, &Zone)>,
    mut last: Local<LastPlaced>,
) {
    let corners_and_turn = |entity: Entity, size: Vec3| {
        let pose: Transform = transforms.compute_global_transform(entity).ok()?.compute_transform();
        let half: Vec3 = (size * pose.scale).abs() / 2.0;
        let corners: [Location; 2] = [-half, half].map(|corner| ground.locate(pose.translation + corner, *plane));
        Some((corners, plane.flat(pose.rotation * Vec3::X).to_angle().to_degrees()))
    };
    let mut wanted = Wanted::default();
    for (entity, obstacle, _) in obstacles.iter().filter(|(.., door)| door.is_none_or(|door| !door.is_open)) {
        let Some(([low, high], degrees)) = corners_and_turn(entity, obstacle.size) else { continue };
        let solid = critters::Obstacle::new(low, high).turned(degrees);
        wanted.obstacles.push(if obstacle.is_see_through { solid.see_through() } else { solid });
    }
    for (entity, zone) in &zones {
        let Some(([low, high], degrees)) = corners_and_turn(entity, zone.size) else { continue };
        wanted.zones.push((zone.layer, critters::Zone::new(&zone.kind, low, high).turned(degrees)));
    }
    // The ground's own revision tells the minds of a change.
    ground.bypass_change_detection().edit(|fixtures| {
        if wanted == last.wanted && *fixtures == last.fixtures {
            return;
        }
        if let Err(why) = set_obstacles(&wanted.obstacles, fixtures) {
            error!("An obstacle is left off the ground: {why}");
        }
        if let Err(why) = set_zones(&wanted.zones, fixtures) {
            error!("A zone is left off the ground: {why}");
        }
        *last = LastPlaced { wanted, fixtures: fixtures.clone() };
    });
}

/// Replaces the obstacles that stand for components. If some are refused, it sets the rest and returns the first error.
fn set_obstacles(wanted: &[critters::Obstacle], fixtures: &mut Fixtures) -> Result<(), Error> {
    let named = BTreeMap::from_iter(wanted.iter().map(|obstacle| (format!("{PREFIX}{obstacle:?}"), *obstacle)));
    let is_stale = |name: &&str| name.starts_with(PREFIX) && !named.contains_key(*name);
    let stale: Vec<String> = fixtures.obstacles().map(|(name, _)| name).filter(is_stale).map(str::to_owned).collect();
    for name in stale {
        fixtures.remove_obstacle(&name);
    }
    named.into_iter().map(|(name, obstacle)| fixtures.set_obstacle(&name, obstacle)).fold(Ok(()), Result::and)
}

/// Replaces the zones that stand for components. All are set anew from the lowest up, since a later zone lies over an earlier
/// one. If some are refused, it sets the rest and returns the first error.
fn set_zones(wanted: &[(i32, critters::Zone)], fixtures: &mut Fixtures) -> Result<(), Error> {
    let names = fixtures.zones().map(|(name, _)| name);
    let old: Vec<String> = names.filter(|name| name.starts_with(PREFIX)).map(str::to_owned).collect();
    for name in old {
        fixtures.remove_zone(&name);
    }
    let mut lowest_first: BTreeMap<(i32, &str, String), &critters::Zone> = BTreeMap::new();
    for (layer, zone) in wanted {
        lowest_first.insert((*layer, zone.kind(), format!("{PREFIX}{layer} {zone:?}")), zone);
    }
    lowest_first.into_iter().map(|((.., name), zone)| fixtures.set_zone(&name, zone.clone())).fold(Ok(()), Result::and)
}
