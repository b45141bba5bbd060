//! A clean start, for a new level.

use crate::body::Mind;
use crate::combat::Combat;
use crate::minds::Minds;
use crate::orders;
use crate::population::Newcomers;
use crate::watching::FogOfWar;
use bevy::prelude::*;
use critters::{Rules, TeamKnowledge};

/// The command that forgets all of a level: minds, places, facts, directors, orders, combat and fog. Queue it when leaving a level.
/// Creatures and items that remain get new minds.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartAfresh;

impl Command for StartAfresh {
    type Out = ();

    fn apply(self, world: &mut World) {
        orders::restore(world, &[], &default());
        let remaining: Vec<Entity> = world.resource::<Minds>().entities.values().copied().collect();
        for entity in &remaining {
            world.entity_mut(*entity).remove::<Mind>();
        }
        world.resource_mut::<Newcomers>().0.splice(..0, remaining);
        world.resource_mut::<Minds>().start_afresh();
        if let Some(mut combat) = world.get_resource_mut::<Combat>() {
            combat.rules = Rules::new();
        }
        if let Some(mut fog) = world.get_resource_mut::<FogOfWar>() {
            for knowledge in &mut fog.0 {
                *knowledge = TeamKnowledge::new(knowledge.team());
            }
        }
    }
}
