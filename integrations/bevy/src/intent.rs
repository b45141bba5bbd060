//! What each creature wants, and the default way of moving it.

use crate::body::{Actor, BodyState, Mind, Species};
use crate::ground::{Ground, point};
use crate::minds::Minds;
use bevy::prelude::*;
use critters::{Agent, Id, Passage};
use std::collections::BTreeMap;

/// What a creature wants, as of the last tick. [`critters::Intent`] explains each field.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The velocity that the creature wants, in units a second. It already keeps clear of walls and neighbours, and is
    /// horizontal unless the creature flies.
    pub velocity: Vec3,
    /// The direction in which the creature looks and shoots.
    pub facing: Option<Dir3>,
    /// A facing to animate from, which does not follow each leg of the zig-zag.
    pub steady_facing: Option<Dir3>,
    /// The entity that the creature's top goal is about.
    pub target: Option<Entity>,
    /// The enemy that the creature wants to shoot, until the game calls [`Minds::report_shot`].
    pub fire_at: Option<Entity>,
    /// The ability that the creature wants to use, until the game calls [`Minds::report_use`].
    pub ability: Option<AbilityUse>,
    /// The item that the creature wants to pick up.
    pub pick_up: Option<Entity>,
    /// Whether the creature wants to put down what it carries.
    pub drops: bool,
    /// The far end of the link that the creature is on, until the game calls [`Ai::end_link`](critters::Ai::end_link).
    pub link_to: Option<Vec3>,
}

/// An ability that a creature wants to start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AbilityUse {
    /// The ability's name in the species.
    pub name: String,
    /// The entity to use the ability on, or `None` if it is used on a place.
    pub target: Option<Entity>,
    /// Where the ability's target or place is.
    pub at: Vec3,
}

pub(crate) fn write(minds: Res<Minds>, mut creatures: Query<(&Mind, &Transform, &BodyState, &mut Intent)>) {
    let level = |[x, z]: [f32; 2]| Vec3::new(x, 0.0, z);
    let entity = |id: Option<Id>| minds.entity(id?);
    for (mind, transform, state, mut intent) in &mut creatures {
        let Ok(wanted) = minds.ai.intent(**mind) else { continue };
        let height = state.feet(transform).y;
        intent.set_if_neq(Intent {
            velocity: level(wanted.velocity()).with_y(wanted.climb()),
            facing: Dir3::new(level(wanted.facing())).ok(),
            steady_facing: Dir3::new(level(wanted.steady_facing())).ok(),
            target: entity(wanted.target()),
            fire_at: entity(wanted.fire_at()),
            ability: wanted.ability().map(|it| AbilityUse {
                name: it.name.to_owned(),
                target: entity(it.target),
                at: point(it.at, height),
            }),
            pick_up: entity(wanted.pick_up()),
            drops: wanted.drops(),
            link_to: wanted.link().map(|link| point(link.to(), height)),
        });
    }
}

/// Moves each creature as its intent says. Walkers slide along the ground, and follow the course of a link. `progress` is
/// the share of its link that each has behind it.
pub(crate) fn follow(
    mut minds: ResMut<Minds>,
    ground: Res<Ground>,
    time: Res<Time>,
    mut creatures: Query<(&Mind, &Species, &BodyState, &Intent, &mut Transform), Without<Actor>>,
    mut progress: Local<BTreeMap<Id, f32>>,
) {
    progress.retain(|id, _| minds.ai.link(*id).is_some());
    for (mind, name, state, intent, mut transform) in &mut creatures {
        let Some(species) = minds.ai.bestiary().species(&name.0) else { continue };
        let mut feet = state.feet(&transform);
        let mut moved = *transform;
        if let Some(link) = minds.ai.link(**mind) {
            let share: &mut f32 = progress.entry(**mind).or_default();
            let off_course: Vec3 = feet - point(link.point_at(*share), feet.y);
            let off_course: Vec3 = off_course.move_towards(Vec3::ZERO, species.speed * time.delta_secs());
            *share += time.delta_secs() / link.seconds(species.speed);
            feet = point(link.point_at(*share), feet.y) + off_course;
            if *share >= 1.0 && off_course == Vec3::ZERO {
                progress.remove(&**mind);
                _ = minds.ai.end_link(**mind);
            }
        } else if species.flies.is_some() {
            feet += intent.velocity * time.delta_secs();
        } else if intent.velocity != Vec3::ZERO {
            let agent = Agent::new(&name.0, species);
            let to = feet + intent.velocity * time.delta_secs();
            let step = Passage::new(ground.locate(feet), to.xz(), agent.radius()).by(agent);
            feet = ground.terrain().walk(step).map_or(to, |at| point(at, feet.y));
        }
        moved.translation += feet - state.feet(&transform);
        if let Some(facing) = intent.steady_facing {
            moved.look_to(facing, Vec3::Y);
        }
        transform.set_if_neq(moved);
    }
}
