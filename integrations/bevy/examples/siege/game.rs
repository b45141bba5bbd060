//! The game's logic, which needs no window: the level, the line-up, physics, the ranger's controls and saving.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_critters::critters::{Ability, Recorder, Toward};
use bevy_critters::prelude::*;

/// The commander's team, and the ranger's.
pub const SWARM: Team = Team(0);
pub const TOWN: Team = Team(1);
const GRAVITY: f32 = 18.0;
const JUMP_SPEED: f32 = 7.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((CrittersPlugin::load("siege.bestiary.ron").with_physics(), CrittersCombatPlugin::default()))
        .add_plugins(PhysicsPlugins::default())
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(FogOfWar::new([SWARM, TOWN]))
        .insert_resource(CrittersRecorder(Recorder::ring(300.0).expect("five minutes are allowed")))
        .insert_resource(Controls { yaw: std::f32::consts::FRAC_PI_2, ..default() })
        .add_observer(embody)
        .add_systems(Startup, (build_level, line_up))
        .add_systems(FixedUpdate, aim_and_fire.in_set(CrittersSystems::Act))
        .add_systems(FixedUpdate, (give_buildings_colliders, move_bodies).chain().after(CrittersSystems::Move));
}

/// What the ranger's player wants.
#[derive(Resource, Clone, Copy, Default)]
pub struct Controls {
    /// To the right and forward, each from -1 to 1.
    pub walk: Vec2,
    pub yaw: f32,
    pub pitch: f32,
    pub jumps: bool,
    pub fires: bool,
}

impl Controls {
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }
}

/// A body's upward speed, which is 0 while it stands on something. It is the one thing that this game has to save itself.
#[derive(Component, Clone, Copy, Default)]
pub struct Rise(f32);

/// A part of the level that has yet to be painted.
#[derive(Component)]
pub struct Paint(pub Color);

fn build_level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let (grass, stone, wood) = (Color::srgb(0.2, 0.3, 0.18), Color::srgb(0.5, 0.5, 0.52), Color::srgb(0.5, 0.35, 0.2));
    let ramp = Transform::from_xyz(0.9, 1.36, -8.0).with_rotation(Quat::from_rotation_z(3_f32.atan2(8.0)));
    let level: Entity = commands.spawn(LevelMesh).id();
    for (size, at, colour) in [
        (vec3(34.0, 0.4, 22.0), Transform::from_xyz(0.0, -0.2, 0.0), grass),
        (vec3(8.54, 0.3, 3.0), ramp, stone),
        (vec3(11.2, 0.3, 9.0), Transform::from_xyz(10.4, 2.85, -5.5), stone), // the upper floor
        (vec3(0.6, 2.7, 0.6), Transform::from_xyz(5.3, 1.35, -1.4), stone),
        (vec3(0.6, 2.7, 0.6), Transform::from_xyz(15.5, 1.35, -1.4), stone),
        (vec3(0.6, 2.4, 9.0), Transform::from_xyz(-5.0, 1.2, 2.0), stone),
        (vec3(3.0, 1.1, 3.0), Transform::from_xyz(8.0, 0.55, 5.0), wood), // a crate to jump on
        (vec3(34.0, 2.0, 0.4), Transform::from_xyz(0.0, 1.0, -11.0), stone),
        (vec3(34.0, 2.0, 0.4), Transform::from_xyz(0.0, 1.0, 11.0), stone),
        (vec3(0.4, 2.0, 22.0), Transform::from_xyz(-17.0, 1.0, 0.0), stone),
        (vec3(0.4, 2.0, 22.0), Transform::from_xyz(17.0, 1.0, 0.0), stone),
    ] {
        let physics = (RigidBody::Static, Collider::cuboid(size.x, size.y, size.z));
        commands.spawn((Mesh3d(meshes.add(Cuboid::from_size(size))), Paint(colour), at, physics, ChildOf(level)));
    }
    let looks = (Mesh3d(meshes.add(Cuboid::new(5.0, 0.04, 4.0))), Paint(Color::srgb(0.25, 0.17, 0.1)));
    commands.spawn((Zone::new("mud", vec3(5.0, 1.0, 4.0)), Transform::from_xyz(-4.0, 0.0, 8.6), looks));
}

fn line_up(mut commands: Commands) {
    commands.spawn((Species::new("ranger"), TOWN, Actor, Transform::from_xyz(12.0, 0.0, 5.0)));
    for (species, squad, team, count, start) in [
        ("sentry", "watch", TOWN, 2, vec3(11.0, 3.0, -6.0)),
        ("biter", "pack", SWARM, 8, vec3(-14.0, 0.0, 2.0)),
        ("medic", "pack", SWARM, 1, vec3(-15.5, 0.0, 3.0)),
        ("wasp", "flight", SWARM, 3, vec3(-13.0, 2.0, -6.0)),
    ] {
        let mut members: Vec<Entity> = Vec::new();
        for nth in 0..count {
            let at = Transform::from_translation(start + vec3((nth % 2) as f32, 0.0, (nth / 2) as f32));
            members.push(commands.spawn((Species::new(species), Squad(squad.to_owned()), team, at)).id());
        }
        if team == TOWN {
            commands.spawn(GroupOrder::new(members, Order::run("keep_watch")));
        }
    }
}

/// Completes a body, whether the game has spawned it or a load has.
fn embody(added: On<Add, Species>, mut commands: Commands) {
    commands.entity(added.entity).insert_if_new((Rise::default(), Interpolated::default()));
}

fn give_buildings_colliders(mut commands: Commands, minds: Res<Minds>, new: Query<(Entity, &Mind), Added<Mind>>) {
    for (entity, mind) in &new {
        if let Some((_, species)) = minds.species(**mind).filter(|(_, species)| species.solid) {
            let (width, height) = (2.0 * species.radius, species.height.unwrap_or(1.0));
            let shape = Collider::compound(vec![(
                Vec3::Y * height / 2.0,
                Quat::IDENTITY,
                Collider::cuboid(width, height, width),
            )]);
            commands.entity(entity).insert((RigidBody::Static, shape));
        }
    }
}

fn aim_and_fire(
    controls: Res<Controls>,
    (mut minds, mut combat): (ResMut<Minds>, ResMut<Combat>),
    ranger: Single<(Entity, &mut BodyState), (With<Actor>, With<Mind>)>,
) -> Result {
    let (ranger, mut state) = ranger.into_inner();
    let aim: Dir3 = controls.rotation() * Dir3::NEG_Z;
    state.aim = Some(aim);
    if controls.fires {
        combat.start(&mut minds, ranger, Ability::WEAPON, Toward::Crosshair(aim.xz().into(), Some(controls.pitch)))?;
    }
    Ok(())
}

/// Slides each body along the level's colliders, as its intent or the controls say, and lets it fall.
fn move_bodies(
    (minds, controls, time, physics): (Res<Minds>, Res<Controls>, Res<Time>, MoveAndSlide),
    mut bodies: Query<(&Mind, &Intent, Has<Actor>, &mut Transform, &mut Rise)>,
) {
    let (config, filter) = (MoveAndSlideConfig::default(), SpatialQueryFilter::default());
    for (mind, intent, is_ranger, mut transform, mut rise) in &mut bodies {
        let Some((_, species)) = minds.species(**mind).filter(|(_, species)| !species.solid && !intent.is_carried())
        else {
            continue;
        };
        let mut velocity: Vec3 = intent.velocity;
        if is_ranger && !intent.is_forced {
            let walk: Vec2 = controls.walk.clamp_length_max(1.0) * species.speed;
            velocity = Quat::from_rotation_y(controls.yaw) * vec3(walk.x, 0.0, -walk.y);
            if controls.jumps && rise.0 == 0.0 {
                rise.0 = JUMP_SPEED;
            }
        }
        let height: f32 = species.height.unwrap_or(1.0);
        let shape = Collider::capsule(species.radius, (height - 2.0 * species.radius).max(0.01));
        let slide =
            |from: Vec3, velocity: Vec3, on_hit: &mut dyn FnMut(MoveAndSlideHitData) -> MoveAndSlideHitResponse| {
                physics
                    .move_and_slide(&shape, from, Quat::IDENTITY, velocity, time.delta(), &config, &filter, on_hit)
                    .position
            };
        let mut centre: Vec3 =
            slide(transform.translation + Vec3::Y * height / 2.0, velocity, &mut |_| MoveAndSlideHitResponse::Accept);
        if !intent.flies {
            rise.0 -= GRAVITY * time.delta_secs();
            centre = slide(centre, Vec3::Y * rise.0, &mut |hit| {
                let is_a_floor: bool = hit.normal.y > 0.6 && rise.0 <= 0.0;
                if !is_a_floor {
                    return MoveAndSlideHitResponse::Accept;
                }
                rise.0 = 0.0;
                MoveAndSlideHitResponse::Abort
            });
        }
        transform.translation = centre - Vec3::Y * height / 2.0;
    }
}

/// The whole match as bytes: the plugin's snapshot, and each body's `Rise`.
pub fn save(world: &mut World) -> Result<Vec<u8>> {
    let rises: Vec<(u64, f32)> =
        world.query::<(Entity, &Rise)>().iter(world).map(|(it, rise)| (it.to_bits(), rise.0)).collect();
    Ok(postcard::to_allocvec(&(Snapshot::take(world)?.to_bytes(), rises))?)
}

pub fn load(world: &mut World, bytes: &[u8]) -> Result {
    let (snapshot, rises): (Vec<u8>, Vec<(u64, f32)>) = postcard::from_bytes(bytes)?;
    let entities = Snapshot::from_bytes(&snapshot, world.resource::<Minds>())?.restore(world);
    for (bits, rise) in rises {
        if let Some(entity) = Entity::try_from_bits(bits).and_then(|saved| entities.get(&saved)) {
            world.entity_mut(*entity).insert(Rise(rise));
        }
    }
    Ok(())
}
