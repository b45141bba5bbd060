//! Ticks the minds, and copies what each wants to its `Intent`.

use crate::body::{BodyState, Mind};
use crate::ground::Ground;
use crate::intent::{AbilityUse, Intent};
use crate::minds::Minds;
use crate::space::{ParentSpace, Plane};
use bevy::prelude::*;
use critters::{Id, Location};

pub(crate) fn tick(mut minds: ResMut<Minds>, ground: Res<Ground>) {
    minds.ai.tick(ground.terrain());
}

pub(crate) fn write_intents(
    (minds, plane): (Res<Minds>, Res<Plane>),
    mut creatures: Query<(&Mind, &Transform, &ParentSpace, &BodyState, &mut Intent)>,
) {
    let direction = |along: [f32; 2]| Dir3::new(plane.vector(along, 0.0)).ok();
    let entity = |id: Option<Id>| minds.entity(id?);
    for (mind, transform, space, state, mut intent) in &mut creatures {
        let Ok(wanted) = minds.ai.intent(**mind) else { continue };
        let point = |at: Location| plane.point(at, plane.height(state.feet(transform, space, *plane)));
        intent.set_if_neq(Intent {
            velocity: plane.vector(wanted.velocity(), wanted.climb()),
            flies: minds.species(**mind).is_some_and(|(_, species)| species.flies.is_some()),
            is_forced: false,
            facing: direction(wanted.facing()),
            steady_facing: direction(wanted.steady_facing()),
            target: entity(wanted.target()),
            fire_at: entity(wanted.fire_at()),
            aim_point: wanted.aim_point().map(point),
            ability: wanted.ability().map(|it| AbilityUse {
                name: it.name.to_owned(),
                target: entity(it.target),
                at: point(it.at),
            }),
            pick_up: entity(wanted.pick_up()),
            drops: wanted.drops(),
            acts_on: entity(wanted.acts_on()),
            acts_at: wanted.acting_location().map(point),
            link_to: wanted.link().map(|link| point(link.to())),
            link_kind: wanted.link().map(|link| link.kind().to_owned()),
            leaps_to: None,
        });
    }
}
