//! Obstacles, doors and zones as components.

use crate::ground::Ground;
use crate::space::Plane;
use bevy::prelude::*;
use critters::{Error, Fixtures, Location};
use std::collections::BTreeMap;

/// The start of the names under which components are put on the ground. The rest is a fixture's own description, so the names
/// are the same after a load, whatever the entities.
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
}

impl Zone {
    /// A zone of this kind and size.
    pub fn new(kind: impl Into<String>, size: Vec3) -> Self {
        Self { kind: kind.into(), size }
    }
}

/// The fixtures that the components call for.
#[derive(Default, PartialEq)]
pub(crate) struct Wanted {
    obstacles: Vec<critters::Obstacle>,
    zones: Vec<critters::Zone>,
}

/// Makes the ground's fixtures match the components. `placed` is what they were last matched to, and the fixtures after that.
pub(crate) fn place(
    (mut ground, plane, transforms): (ResMut<Ground>, Res<Plane>, TransformHelper),
    obstacles: Query<(Entity, &Obstacle, Option<&Door>)>,
    zones: Query<(Entity, &Zone)>,
    mut placed: Local<(Wanted, Fixtures)>,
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
        wanted.zones.push(critters::Zone::new(&zone.kind, low, high).turned(degrees));
    }
    // The ground's own revision tells the minds of a change.
    ground.bypass_change_detection().edit(|fixtures| {
        if wanted != placed.0 || *fixtures != placed.1 {
            apply(&wanted, fixtures)
                .unwrap_or_else(|why| error!("An obstacle or a zone is left off the ground: {why}"));
            *placed = (wanted, fixtures.clone());
        }
    });
}

fn apply(wanted: &Wanted, fixtures: &mut Fixtures) -> Result<(), Error> {
    let obstacles = BTreeMap::from_iter(wanted.obstacles.iter().map(|it| (format!("{PREFIX}{it:?}"), it)));
    let zones = BTreeMap::from_iter(wanted.zones.iter().map(|it| (format!("{PREFIX}{it:?}"), it)));
    let names = fixtures.obstacles().map(|(name, _)| name).chain(fixtures.zones().map(|(name, _)| name));
    let is_stale =
        |name: &&str| name.starts_with(PREFIX) && !obstacles.contains_key(*name) && !zones.contains_key(*name);
    for name in Vec::from_iter(names.filter(is_stale).map(str::to_owned)) {
        fixtures.remove_obstacle(&name);
        fixtures.remove_zone(&name);
    }
    let obstacles =
        obstacles.into_iter().map(|(name, obstacle)| fixtures.set_obstacle(&name, *obstacle)).fold(Ok(()), Result::and);
    zones.into_iter().map(|(name, zone)| fixtures.set_zone(&name, zone.clone())).fold(obstacles, Result::and)
}
