//! The keys and the mouse, for both sides.

use crate::game::{self, Controls, SWARM, TOWN};
use avian3d::prelude::*;
use bevy::input::common_conditions::input_just_pressed;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_critters::critters::replace_file;
use bevy_critters::prelude::*;
use std::path::Path;

const SAVE: &str = "siege.save";
const RECORDING: &str = "siege.recording";

/// The side that is being played, and what the commander has selected.
#[derive(Resource)]
pub struct Player {
    pub team: Team,
    pub squad: String,
    pub notice: String,
}

pub fn plugin(app: &mut App) {
    let is = |team: Team| move |player: Res<Player>| player.team == team;
    app.insert_resource(Player { team: SWARM, squad: "pack".to_owned(), notice: String::new() })
        .add_systems(Update, (command.run_if(is(SWARM)), steer.run_if(is(TOWN))))
        .add_systems(Update, switch_side.run_if(input_just_pressed(KeyCode::Tab)))
        .add_systems(Update, quick_save.pipe(tell).run_if(input_just_pressed(KeyCode::F5)))
        .add_systems(Update, write_recording.pipe(tell).run_if(input_just_pressed(KeyCode::F6)))
        .add_systems(Update, quick_load.pipe(tell).run_if(input_just_pressed(KeyCode::F9)));
}

fn switch_side(mut player: ResMut<Player>, mut controls: ResMut<Controls>, mut cursor: Single<&mut CursorOptions>) {
    player.team = if player.team == SWARM { TOWN } else { SWARM };
    *controls = Controls { yaw: controls.yaw, pitch: controls.pitch, ..default() };
    cursor.visible = player.team == SWARM;
    cursor.grab_mode = if cursor.visible { CursorGrabMode::None } else { CursorGrabMode::Confined };
}

fn steer(
    mut controls: ResMut<Controls>,
    (keys, buttons, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>),
) {
    const RADIANS_A_PIXEL: f32 = 0.003;
    let axis = |less: KeyCode, more: KeyCode| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    *controls = Controls {
        walk: vec2(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW)),
        yaw: controls.yaw - mouse.delta.x * RADIANS_A_PIXEL,
        pitch: (controls.pitch - mouse.delta.y * RADIANS_A_PIXEL).clamp(-1.5, 1.5),
        jumps: keys.pressed(KeyCode::Space),
        fires: buttons.pressed(MouseButton::Left),
    };
}

fn command(
    (mut commands, mut player, physics): (Commands, ResMut<Player>, SpatialQuery),
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    creatures: Query<(Entity, &Team, &Squad, &Transform)>,
) {
    let Some(ray) = window.cursor_position().and_then(|pointer| camera.0.viewport_to_world(camera.1, pointer).ok())
    else {
        return;
    };
    let Some(hit) = physics.cast_ray(ray.origin, ray.direction, 200.0, true, &default()) else { return };
    let place: Vec3 = ray.get_point(hit.distance);
    let troops = || creatures.iter().filter(|(_, team, ..)| **team == SWARM);
    if buttons.just_pressed(MouseButton::Left) {
        let off_the_ray = |at: &Transform| (at.translation - ray.origin).reject_from(*ray.direction).length();
        let nearest = troops().min_by(|a, b| off_the_ray(a.3).total_cmp(&off_the_ray(b.3)));
        if let Some((.., squad, _)) = nearest {
            player.squad.clone_from(&squad.0);
        }
    }
    if buttons.just_pressed(MouseButton::Right) {
        let selected = troops().filter(|(.., squad, _)| squad.0 == player.squad).map(|(entity, ..)| entity);
        commands.spawn(GroupOrder::new(selected, Order::attack_move(location(place))));
    }
    for (key, building) in [(KeyCode::KeyB, "wall"), (KeyCode::KeyT, "turret")] {
        if keys.just_pressed(key) && hit.normal.y > 0.99 {
            commands.spawn((Species::new(building), SWARM, Transform::from_translation(place)));
        }
    }
}

fn quick_save(world: &mut World) -> Result<String> {
    replace_file(Path::new(SAVE), &game::save(world)?)?;
    Ok(format!("Saved {SAVE}"))
}

fn quick_load(world: &mut World) -> Result<String> {
    game::load(world, &std::fs::read(SAVE)?)?;
    Ok(format!("Loaded {SAVE}"))
}

fn write_recording(mut recorder: ResMut<CrittersRecorder>) -> Result<String> {
    recorder.mark("F6");
    recorder.save(RECORDING)?;
    Ok(format!("Open it with: critters play {RECORDING}"))
}

fn tell(In(outcome): In<Result<String>>, mut player: ResMut<Player>) {
    player.notice = outcome.unwrap_or_else(|why| why.to_string().lines().next().unwrap_or_default().to_owned());
}
