//! Bakes a navmesh from the scene's meshes.

use crate::ground::Ground;
use crate::minds::Minds;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use critters::{Agent, Level, NavMesh};

/// Marks the `Mesh3d` of this entity and of its descendants as part of the level.
///
/// Once all have loaded, they are baked in the background into the [`Ground`], for every species of the bestiary. That
/// is done again whenever one changes or moves, so leave out what moves all the time.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct LevelMesh;

/// The state of baking the level's navmesh in the background.
#[derive(Default)]
pub(crate) struct Baker {
    /// The meshes and their transforms that the latest bake began with.
    pieces: Vec<(AssetId<Mesh>, Affine3A)>,
    agents: Vec<Agent>,
    is_edited: bool,
    task: Option<Task<Result<NavMesh, critters::Error>>>,
}

pub(crate) fn bake(
    mut commands: Commands,
    (minds, meshes): (Res<Minds>, If<Res<Assets<Mesh>>>),
    (roots, children): (Query<Entity, With<LevelMesh>>, Query<&Children>),
    placed: Query<(&Mesh3d, &GlobalTransform)>,
    mut events: If<MessageReader<AssetEvent<Mesh>>>,
    mut baker: Local<Baker>,
) {
    baker.is_edited |= events.read().filter(|it| baker.pieces.iter().any(|(id, _)| it.is_modified(*id))).count() > 0;
    match baker.task.as_mut().map(check_ready) {
        Some(None) => return,
        Some(Some(Ok(mesh))) => commands.insert_resource(Ground::NavMesh(mesh)),
        Some(Some(Err(why))) => error!("No navmesh is baked: {why}"),
        None => {}
    }
    baker.task = None;

    let members = roots.iter().flat_map(|root| [root].into_iter().chain(children.iter_descendants(root)));
    let pieces = Vec::from_iter(placed.iter_many(members).map(|(mesh, at)| (mesh.id(), at.affine())));
    let agents = Vec::from_iter(minds.ai.bestiary().all_species().map(|(name, species)| Agent::new(name, species)));
    let is_current = !baker.is_edited && pieces == baker.pieces && agents == baker.agents;
    if is_current || pieces.is_empty() || agents.is_empty() || !pieces.iter().all(|(id, _)| meshes.contains(*id)) {
        return;
    }
    let mut triangles: Vec<[[f32; 3]; 3]> = Vec::new();
    for (mesh, affine) in pieces.iter().filter_map(|(id, affine)| Some((meshes.get(*id)?, affine))) {
        // A mirroring transform would turn floors face down, so swap two corners.
        let order = if affine.matrix3.determinant() < 0.0 { [2, 1, 0] } else { [0, 1, 2] };
        let place = |triangle: Triangle3d| order.map(|nth| affine.transform_point3(triangle.vertices[nth]).to_array());
        match mesh.triangles() {
            Ok(faces) => triangles.extend(faces.map(place)),
            Err(why) => warn!("A `LevelMesh` is left out: {why}"),
        }
    }
    let sizes = agents.clone();
    let task = AsyncComputeTaskPool::get().spawn(async move { NavMesh::bake(&Level::new(triangles)?, sizes) });
    *baker = Baker { pieces, agents, is_edited: false, task: Some(task) };
}
