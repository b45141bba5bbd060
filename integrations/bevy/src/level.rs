//! Bakes a navmesh from the scene's meshes.

use crate::body::{Item, Species};
use crate::fixtures::{Obstacle, Zone};
use crate::ground::Ground;
use crate::minds::Minds;
use bevy::math::Affine3A;
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use critters::{Agent, Level, NavMesh};

/// Marks the `Mesh3d` of this entity and of its descendants as part of the level, but for creatures, items, obstacles and
/// zones. A `Mesh3d` with no material is not drawn, and so can stand for a collider.
///
/// Once all have loaded, they are baked in the background into the [`Ground`], for every species of the bestiary. That
/// is done again whenever one changes or moves, so leave out what moves all the time. When the level is despawned, its
/// ground is removed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
pub struct LevelMesh;

/// One mesh of the level: its entity, its asset and its transform to world space.
type PlacedMesh = (Entity, AssetId<Mesh>, Affine3A);

/// The state of baking the level's navmesh in the background.
#[derive(Default)]
pub(crate) struct Baker {
    /// The meshes that the latest bake began with.
    placed: Vec<PlacedMesh>,
    /// The species that the latest bake is for.
    agents: Vec<Agent>,
    /// Whether one of the meshes' assets has been edited since the latest bake began.
    is_edited: bool,
    task: Option<Task<Result<NavMesh, critters::Error>>>,
    /// The level of the ground that was last baked.
    delivered: Option<Level>,
}

/// The ground's navmesh, if it was baked from the triangles of `level`.
fn mesh_of<'a>(ground: Option<&'a Ground>, level: &Level) -> Option<&'a NavMesh> {
    let Some(Ground::NavMesh(mesh)) = ground else { return None };
    mesh.level().triangles().eq(level.triangles()).then_some(mesh)
}

/// The entities that may be a part of a level, with their meshes and children.
type Scenery<'world, 'state> = Query<
    'world,
    'state,
    (Option<(&'static Mesh3d, &'static GlobalTransform)>, Option<&'static Children>),
    (Without<Species>, Without<Item>, Without<Obstacle>, Without<Zone>),
>;

/// The meshes of all entities with [`LevelMesh`], and of their descendants.
fn find_meshes(roots: &Query<Entity, With<LevelMesh>>, scenery: &Scenery) -> Vec<PlacedMesh> {
    let mut placed: Vec<PlacedMesh> = Vec::new();
    let mut unvisited: Vec<Entity> = roots.iter().collect();
    while let Some(entity) = unvisited.pop() {
        let Ok((mesh, children)) = scenery.get(entity) else { continue };
        if let Some((mesh, at)) = mesh {
            placed.push((entity, mesh.id(), at.affine()));
        }
        unvisited.extend(children.into_iter().flatten().filter(|child| !roots.contains(**child)));
    }
    placed
}

/// Keeps the ground in step with the level. It removes the ground of a level that is gone, delivers a finished bake, and starts
/// another if the meshes or the species have changed.
pub(crate) fn bake(
    mut commands: Commands,
    (minds, ground, meshes): (Res<Minds>, Option<Res<Ground>>, If<Res<Assets<Mesh>>>),
    roots: Query<Entity, With<LevelMesh>>,
    scenery: Scenery,
    mut events: If<MessageReader<AssetEvent<Mesh>>>,
    mut baker: Local<Baker>,
) {
    let placed: Vec<PlacedMesh> = find_meshes(&roots, &scenery);
    baker.is_edited |= events.read().filter(|it| baker.placed.iter().any(|(_, id, _)| it.is_modified(*id))).count() > 0;

    let is_gone: bool = !baker.placed.is_empty() && !baker.placed.iter().any(|(entity, ..)| scenery.contains(*entity));
    if is_gone || (baker.delivered.is_some() && ground.is_none()) {
        let old: Baker = std::mem::take(&mut *baker);
        if old.delivered.is_some_and(|level| mesh_of(ground.as_deref(), &level).is_some()) {
            commands.remove_resource::<Ground>();
        }
        return;
    }
    match baker.task.as_mut().map(check_ready) {
        Some(None) => return,
        Some(Some(Ok(mesh))) => {
            baker.delivered = Some(deliver(mesh, ground.as_deref(), baker.delivered.as_ref(), &mut commands))
        }
        Some(Some(Err(why))) => error!("No navmesh is baked: {why}"),
        None => {}
    }
    baker.task = None;

    let agents = Vec::from_iter(minds.ai.bestiary().all_species().map(|(name, species)| Agent::new(name, species)));
    let is_current = !baker.is_edited && placed == baker.placed && agents == baker.agents;
    if is_current || placed.is_empty() || agents.is_empty() || !placed.iter().all(|(_, id, _)| meshes.contains(*id)) {
        return;
    }
    let mut triangles: Vec<[[f32; 3]; 3]> = Vec::new();
    for (entity, mesh, affine) in
        placed.iter().filter_map(|(entity, id, affine)| Some((entity, meshes.get(*id)?, affine)))
    {
        add_triangles(mesh, affine, &mut triangles)
            .unwrap_or_else(|why| warn!("The mesh of {entity} is left out of the level: {why}"));
    }
    let agents_to_bake: Vec<Agent> = agents.clone();
    let task = AsyncComputeTaskPool::get().spawn(async move { NavMesh::bake(&Level::new(triangles)?, agents_to_bake) });
    *baker = Baker { placed, agents, is_edited: false, task: Some(task), delivered: baker.delivered.take() };
}

/// Makes a new navmesh the ground, with the fixtures of the one that was baked before it, and gives its level.
fn deliver(mut mesh: NavMesh, ground: Option<&Ground>, earlier: Option<&Level>, commands: &mut Commands) -> Level {
    let level: Level = mesh.level().clone();
    if let Some(earlier) = earlier.and_then(|earlier| mesh_of(ground, earlier)) {
        mesh.edit(|fixtures| fixtures.clone_from(earlier.fixtures()));
    } else if mesh_of(ground, &level).is_some() {
        // A save has been loaded during the first bake, and has brought this ground with it.
        return level;
    }
    commands.insert_resource(Ground::NavMesh(mesh));
    level
}

fn add_triangles(mesh: &Mesh, affine: &Affine3A, triangles: &mut Vec<[[f32; 3]; 3]>) -> Result {
    if mesh.try_indices_option()?.is_none() {
        let count: u32 = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.len().try_into()?;
        return add_triangles(
            &mesh.clone().with_inserted_indices(Indices::U32((0..count).collect())),
            affine,
            triangles,
        );
    }
    // A mirroring transform would turn floors face down, so swap two corners.
    let order = if affine.matrix3.determinant() < 0.0 { [2, 1, 0] } else { [0, 1, 2] };
    triangles
        .extend(mesh.triangles()?.map(|face| order.map(|nth| affine.transform_point3(face.vertices[nth]).to_array())));
    Ok(())
}
