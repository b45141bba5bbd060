//! Critters in a headless Bevy app. Bevy owns the 3D transforms, and the minds work on their x and z.
//! A pack runs round a wall to a player, whom the game steers, and bites.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy, prelude::*};
use bevy_transform::prelude::*;
use critters::{Ai, Body, Cell, Grid, Id, Order, Team};
use std::time::Duration;

const BESTIARY: &str = r#"Bestiary(species: {
    "wolf": (speed: 5, weapon: (damage: 5, cooldown: 0.8, range: 0.3)),
    "human": (health: 100, speed: 1),
})"#;
const HEIGHT: f32 = 0.5;

#[derive(Resource)]
struct Minds {
    ai: Ai,
    terrain: Grid,
}

#[derive(Component)]
struct Mind(Id);

#[derive(Component)]
struct Player {
    health: f32,
}

fn spawn(mut commands: Commands) -> Result {
    let bestiary = BESTIARY.parse()?;
    let terrain = Grid::new(40, 30, |x, z| if x == 15 && z < 10 { Cell::Wall } else { Cell::Ground })?;
    let (mut ai, mut pack) = (Ai::new(bestiary, 7), Vec::new());

    let at = Vec3::new(30.0, HEIGHT, 3.0);
    let player = ai.add_actor("human", Team::new(0), at.xz())?;
    commands.spawn((Mind(player), Player { health: 100.0 }, Transform::from_translation(at)));
    for z in [2.0, 3.0, 4.0, 5.0] {
        let at = Vec3::new(3.0, HEIGHT, z);
        let wolf = ai.add_creature("wolf", Team::new(1), at.xz())?;
        commands.spawn((Mind(wolf), Transform::from_translation(at)));
        pack.push(wolf);
    }
    ai.order(&pack, Order::attack(player))?;
    commands.insert_resource(Minds { ai, terrain });
    Ok(())
}

/// Stands in for the keyboard.
fn steer_player(mut player: Single<&mut Transform, With<Player>>, time: Res<Time>) {
    player.translation.z += time.delta_secs();
}

fn think(mut minds: ResMut<Minds>, bodies: Query<(&Mind, &Transform, Option<&Player>)>) -> Result {
    let Minds { ai, terrain } = &mut *minds;
    for (Mind(id), transform, player) in &bodies {
        let body = Body::at(transform.translation.xz());
        ai.set_body(*id, player.map_or(body, |player| body.with_health(player.health)))?;
    }
    ai.tick(terrain);
    Ok(())
}

fn act(
    mut minds: ResMut<Minds>,
    mut wolves: Query<(&Mind, &mut Transform), Without<Player>>,
    mut player: Single<&mut Player>,
    time: Res<Time>,
) -> Result {
    const BITE: f32 = 5.0;
    let on_ground = |[x, z]: [f32; 2]| Vec3::new(x, 0.0, z);
    for (Mind(id), mut transform) in &mut wolves {
        let intent = minds.ai.intent(*id)?;
        transform.translation += on_ground(intent.velocity()) * time.delta_secs();
        transform.look_to(on_ground(intent.facing()), Vec3::Y);
        if let Some(target) = intent.fire_at() {
            minds.ai.report_shot(*id, Some(target))?;
            minds.ai.report_damage(target, BITE, Some(*id))?;
            player.health -= BITE;
        }
    }
    Ok(())
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        // Sixty frames a second, with no waiting for the clock, and the minds' thirty ticks a second.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (steer_player, think, act).chain());
    (0..10 * 60).for_each(|_| app.update());

    let world = app.world_mut();
    let (player, health) = world.query::<(&Transform, &Player)>().single(world).map(|(at, it)| (*at, it.health))?;
    for wolf in world.query_filtered::<&Transform, Without<Player>>().iter(world) {
        let to_player = player.translation - wolf.translation;
        assert!(to_player.length() < 3.0 && wolf.translation.y == HEIGHT, "a wolf is at {}", wolf.translation);
        assert!(wolf.forward().dot(to_player) > 0.0, "a wolf looks away");
    }
    assert!(health < 100.0, "the player was never bitten");
    println!("The pack has caught the player at {:.1}, who is down to {health} health", player.translation);
    Ok(())
}
