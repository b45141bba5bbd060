//! All that is drawn: the level, bodies under the fog of war, shots, and a few lines of help.

use crate::game::{Controls, Paint, SWARM};
use crate::input::Player;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_critters::critters::{self, Location};
use bevy_critters::prelude::*;
use std::f32::consts::FRAC_PI_2;

const COMMANDER_HELP: &str = "Click: select   Right click: attack-move   B: wall   T: turret   Tab: be the ranger";
const RANGER_HELP: &str = "WASD: walk   Space: jump   Click: shoot   Tab: be the commander";
const FILE_HELP: &str = "F5: save   F9: load   F6: write a recording";

/// A line that shows for a moment, for a shot that arrives at once or a healing.
#[derive(Component)]
struct Beam([Vec3; 2], Color, Timer);

pub fn plugin(app: &mut App) {
    app.add_plugins(CrittersDebugPlugin::for_team(SWARM))
        .insert_resource(ClearColor(Color::srgb(0.09, 0.11, 0.15)))
        .add_observer(|shot: On<Shot>, commands: Commands| {
            flash(commands, shot.from + vec3(0.0, -0.2, -0.15), shot.to, Color::WHITE)
        })
        .add_observer(|used: On<Used>, commands: Commands| {
            flash(commands, used.from + Vec3::Y, Some(used.to), Color::srgb(0.3, 1.0, 0.5))
        })
        .add_systems(Startup, light)
        .add_systems(Update, (paint_level, dress_bodies, (place_camera, draw_help).chain(), hide_in_fog, draw_combat));
}

fn point(at: Location) -> Vec3 {
    vec3(at.position()[0], at.height().unwrap_or(0.0), at.position()[1])
}

fn colour(team: critters::Team) -> Color {
    let [red, green, blue, _] = team.colour();
    Color::srgb_u8(red, green, blue)
}

fn light(mut commands: Commands) {
    commands.spawn((Camera3d::default(), Tonemapping::None, AmbientLight { brightness: 350.0, ..default() }));
    let sun = Transform::from_xyz(-3.0, 10.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() }, sun));
}

fn paint_level(
    mut commands: Commands,
    mut paints: ResMut<Assets<StandardMaterial>>,
    new: Query<(Entity, &Paint), Added<Paint>>,
) {
    for (entity, paint) in &new {
        commands
            .entity(entity)
            .insert(MeshMaterial3d(paints.add(StandardMaterial { perceptual_roughness: 1.0, ..paint.0.into() })));
    }
}

fn dress_bodies(
    (mut commands, minds): (Commands, Res<Minds>),
    (mut meshes, mut paints): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    bare: Query<(Entity, &Mind, &Team), Without<Mesh3d>>,
) {
    for (entity, mind, team) in &bare {
        let Some((name, species)) = minds.species(**mind) else { continue };
        let (width, height) = (2.0 * species.radius, species.height.unwrap_or(1.0));
        let mesh: Mesh = match name {
            "biter" => Mesh::from(Cone::new(0.45 * height, 1.5 * width)).rotated_by(Quat::from_rotation_x(-FRAC_PI_2)),
            "wasp" => Mesh::from(Sphere::new(species.radius)).scaled_by(vec3(1.6, 0.5, 1.0)),
            _ if species.solid => Cuboid::new(width, height, width).into(),
            _ => Capsule3d::new(species.radius, height - width).into(),
        };
        let paint: Color = colour((*team).into()).mix(&Color::WHITE, if name == "medic" { 0.7 } else { 0.0 });
        commands.entity(entity).try_insert((
            Mesh3d(meshes.add(mesh.translated_by(Vec3::Y * height / 2.0))),
            MeshMaterial3d(paints.add(paint)),
        ));
    }
}

fn place_camera(
    (player, controls, mut debug): (Res<Player>, Res<Controls>, ResMut<CrittersDebug>),
    mut camera: Single<&mut Transform, With<Camera>>,
    ranger: Option<Single<&Transform, (With<Actor>, Without<Camera>)>>,
) {
    debug.team = Some(player.team);
    **camera = match ranger.filter(|_| player.team != SWARM) {
        Some(ranger) => {
            Transform::from_translation(ranger.translation + Vec3::Y * 1.62).with_rotation(controls.rotation())
        }
        None => Transform::from_xyz(0.0, 25.0, 21.0).looking_at(vec3(0.0, 0.0, 1.0), Vec3::Y),
    };
}

/// Hides the enemies that the commander's team does not see, and marks where they last were. Walls do that for the ranger.
fn hide_in_fog(
    (player, fog, mut gizmos): (Res<Player>, Res<FogOfWar>, Gizmos),
    mut bodies: Query<(&Mind, &Team, Option<&Squad>, Has<Actor>, &Transform, &mut Visibility)>,
) {
    let flat = |at: Vec3| Isometry3d::new(at + Vec3::Y * 0.05, Quat::from_rotation_x(FRAC_PI_2));
    let is_commander: bool = player.team == SWARM;
    for (mind, team, squad, is_ranger, at, mut visibility) in &mut bodies {
        let is_shown: bool = if is_commander { *team == SWARM || fog.sees(SWARM, mind) } else { !is_ranger };
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        if is_commander && squad.is_some_and(|squad| squad.0 == player.squad) {
            gizmos.circle(flat(at.translation), 0.55, Color::WHITE);
        }
    }
    for sighting in fog.sightings(SWARM).filter(|sighting| is_commander && !sighting.is_in_view) {
        gizmos.circle(flat(point(sighting.location)), 0.4, colour(sighting.team));
    }
}

fn flash(mut commands: Commands, from: Vec3, to: Option<Vec3>, colour: Color) {
    if let Some(to) = to {
        commands.spawn(Beam([from, to], colour, Timer::from_seconds(0.12, TimerMode::Once)));
    }
}

fn draw_combat(
    mut commands: Commands,
    mut gizmos: Gizmos,
    combat: Res<Combat>,
    time: Res<Time>,
    mut beams: Query<(Entity, &mut Beam)>,
) {
    for bolt in combat.rules.bolts() {
        gizmos.sphere(point(bolt.location_in(0.0)), 0.1, colour(bolt.team()));
    }
    for (entity, mut beam) in &mut beams {
        gizmos.line(beam.0[0], beam.0[1], beam.1);
        if beam.2.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}

/// Writes on a sheet just before the camera, so that the example needs no fonts.
fn draw_help(
    mut gizmos: Gizmos,
    player: Res<Player>,
    camera: Single<&Transform, With<Camera>>,
    ranger: Option<Single<&BodyState, With<Actor>>>,
) {
    let on_sheet = |x: f32, y: f32| Isometry3d::new(camera.transform_point(vec3(x, y, -0.2)), camera.rotation);
    let health: String =
        ranger.map_or("The ranger is dead".to_owned(), |it| format!("Ranger {:.0}", it.health.unwrap_or(0.0)));
    let help: &str = if player.team == SWARM { COMMANDER_HELP } else { RANGER_HELP };
    for (line, height) in [(help, 0.078), (&format!("{FILE_HELP}   {health}   {}", player.notice), 0.072)] {
        gizmos.text(on_sheet(0.0, height), line, 0.0026, Vec2::ZERO, Color::WHITE);
    }
    if player.team != SWARM {
        gizmos.circle(on_sheet(0.0, 0.0), 0.001, Color::WHITE);
    }
}
