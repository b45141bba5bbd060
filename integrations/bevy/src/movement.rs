//! Moves and turns the transforms as the intents say.

use crate::body::{Actor, BodyState, Mind};
use crate::ground::Ground;
use crate::intent::Intent;
use crate::minds::Minds;
use crate::space::{ParentSpace, Plane};
use bevy::prelude::*;
use critters::{Agent, Id, Location, Passage};

/// Where the plugin moves the transforms. Anywhere else that is left to the game.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moves {
    Everywhere,
    /// Only over links and through leaps. The plugin still turns bodies.
    OnLinks,
    Nowhere,
}

/// Moves and turns each creature for one tick, as its intent says.
pub(crate) fn follow(
    mut minds: ResMut<Minds>,
    (ground, plane, moves, time): (Res<Ground>, Res<Plane>, Res<Moves>, Res<Time>),
    mut creatures: Query<(&Mind, &BodyState, &Intent, &mut Transform, &ParentSpace), Without<Actor>>,
) {
    let Minds { ai, crossings, .. } = &mut *minds;
    crossings.retain(|id, _| ai.link(*id).is_some());
    let seconds: f32 = time.delta_secs();
    for (&Mind(id), state, intent, mut transform, space) in &mut creatures {
        let feet: Vec3 = state.feet(&transform, space, *plane);
        let to: Vec3 = match intent.leaps_to.or_else(|| cross(&mut minds, id, feet, seconds, *plane)) {
            Some(carried) => carried,
            None if *moves == Moves::OnLinks || intent.velocity == Vec3::ZERO => feet,
            None if intent.flies => feet + intent.velocity * seconds,
            None => {
                let Some((name, species)) = minds.species(id) else { continue };
                walk(&ground, Agent::new(name, species), [feet, feet + intent.velocity * seconds], *plane)
            }
        };
        let to_parent = space.inverse();
        let mut moved: Transform = *transform;
        moved.translation += to_parent.transform_vector3(to - feet);
        // A building's obstacle never turns, so neither may its collider or its model.
        let is_a_building: bool = minds.species(id).is_some_and(|(_, species)| species.solid);
        if let Some(facing) = intent.steady_facing.filter(|_| !is_a_building) {
            moved.rotation = plane.turn(state.front(*plane), to_parent.transform_vector3(*facing));
        }
        transform.set_if_neq(moved);
    }
}

/// Takes a body a step along the course of its link, if it is on one, and gives where its feet then are.
fn cross(minds: &mut Minds, id: Id, feet: Vec3, seconds: f32, plane: Plane) -> Option<Vec3> {
    let link = minds.ai.link(id)?;
    let speed: f32 = minds.species(id)?.1.speed;
    let on_course = |share: f32| plane.point(link.point_at(share), plane.height(feet));
    let share: &mut f32 = minds.crossings.entry(id).or_default();
    let off_course: Vec3 = (feet - on_course(*share)).move_towards(Vec3::ZERO, speed * seconds);
    *share += seconds / link.seconds(speed);
    let to: Vec3 = on_course(*share) + off_course;
    if *share >= 1.0 && off_course == Vec3::ZERO {
        minds.crossings.remove(&id);
        _ = minds.ai.end_link(id);
    }
    Some(to)
}

/// Where a step along the floor ends. A body that is in the air comes down.
fn walk(ground: &Ground, agent: Agent, [from, to]: [Vec3; 2], plane: Plane) -> Vec3 {
    let start: Location = ground.locate(from, plane);
    match ground.terrain().walk(Passage::new(start, plane.flat(to), agent.radius()).by(agent)) {
        Some(end) => plane.point(end, plane.height(from)),
        None => to - plane.up() * ground.drop_to_floor(start),
    }
}
