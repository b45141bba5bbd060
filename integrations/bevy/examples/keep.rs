//! A yard with a ramp and a terrace. Click to send the wolves, who hunt the hares that they meet.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_critters::prelude::*;

const WOLVES: Team = Team(0);
const BITE: f32 = 10.0;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, MeshPickingPlugin))
        .add_plugins((CrittersPlugin::load("keep.bestiary.ron"), CrittersDebugPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .add_systems(Startup, (build_level, release_creatures))
        .add_systems(FixedUpdate, bite.after(CrittersSystems::Think))
        .run();
}

fn build_level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<StandardMaterial>>) {
    let ramp = Transform::from_xyz(-0.5, 1.1, -5.0).with_rotation(Quat::from_rotation_z(2.5_f32.atan2(7.0)));
    let (grass, stone) = (paints.add(Color::srgb(0.12, 0.2, 0.14)), paints.add(Color::srgb(0.3, 0.3, 0.34)));
    let level = commands.spawn((LevelMesh, Visibility::default())).observe(send_wolves).id();
    for (size, at, paint) in [
        (vec3(26.0, 0.2, 18.0), Transform::from_xyz(0.0, -0.1, 0.0), &grass),
        (vec3(7.45, 0.3, 3.0), ramp, &stone),
        (vec3(8.0, 0.3, 7.0), Transform::from_xyz(6.9, 2.35, -4.5), &stone),
        (vec3(0.5, 2.2, 0.5), Transform::from_xyz(3.3, 1.1, -1.4), &stone),
        (vec3(0.5, 2.2, 0.5), Transform::from_xyz(10.5, 1.1, -1.4), &stone),
        (vec3(0.6, 1.5, 7.0), Transform::from_xyz(-3.0, 0.75, 3.0), &stone),
    ] {
        commands.spawn((
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(paint.clone()),
            at,
            ChildOf(level),
        ));
    }
    let (eye, sun) = (Transform::from_xyz(0.0, 17.0, 19.0), Transform::from_xyz(-3.0, 10.0, 5.0));
    commands.spawn((Camera3d::default(), Tonemapping::None, eye.looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((DirectionalLight { illuminance: 4000.0, ..default() }, sun.looking_at(Vec3::ZERO, Vec3::Y)));
}

fn release_creatures(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
    mut debug: ResMut<CrittersDebug>,
) {
    for (species, team, size, start) in
        [("hare", Team(1), 0.4, vec3(7.0, 2.5, -6.0)), ("wolf", WOLVES, 0.55, vec3(-10.0, 0.0, 2.0))]
    {
        let [red, green, blue, _] = bevy_critters::critters::Team::from(team).colour();
        let body = Mesh::from(Cuboid::new(0.7 * size, size, 1.3 * size)).translated_by(Vec3::Y * size / 2.0);
        let looks = (Mesh3d(meshes.add(body)), MeshMaterial3d(paints.add(Color::srgb_u8(red, green, blue))));
        for nth in 0..6_u8 {
            let at = Transform::from_translation(start + vec3(f32::from(nth % 2), 0.0, f32::from(nth / 2)));
            debug.subject = Some(commands.spawn((Species::new(species), team, at, looks.clone())).id());
        }
    }
}

fn send_wolves(click: On<Pointer<Click>>, mut commands: Commands, creatures: Query<(Entity, &Team)>) {
    let wolves = creatures.iter().filter(|(_, team)| **team == WOLVES).map(|(wolf, _)| wolf);
    if let Some(place) = click.hit.position {
        commands.spawn(GroupOrder::new(wolves, Order::attack_move(location(place))));
    }
}

fn bite(
    mut commands: Commands,
    mut minds: ResMut<Minds>,
    intents: Query<(Entity, &Intent)>,
    mut bodies: Query<&mut BodyState>,
) -> Result {
    for (wolf, intent) in &intents {
        let Some(prey) = intent.fire_at else { continue };
        minds.report_shot(wolf, Some(prey))?;
        minds.report_damage(prey, BITE, Some(wolf))?;
        let mut body = bodies.get_mut(prey)?;
        body.health = body.health.map(|health| health - BITE);
        if body.health <= Some(0.0) {
            commands.entity(prey).try_despawn();
        }
    }
    Ok(())
}
