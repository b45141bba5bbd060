//! The plugin in a headless app, a tick to a frame.

mod formats;
mod lifecycle;
mod scenes;

use bevy::asset::LoadState;
use bevy::gizmos::GizmoPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_critters::critters::Failure;
use bevy_critters::prelude::*;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const BESTIARY: &str = r#"Bestiary(species: {
    "wolf": (speed: 6, health: 70, links: ["ladder"], weapon: (damage: 5, cooldown: 0.5, range: 0.3)),
    "medic": (abilities: {"mend": (target: Friend, range: 5, cooldown: 9, effects: [Heal(30)])}),
    "human": (health: 100),
})"#;

#[derive(Resource, Default)]
struct Outcomes(Vec<Outcome>);

fn plugin() -> CrittersPlugin {
    CrittersPlugin::new(BESTIARY.parse().unwrap())
}

fn app_in(folder: &Path, plugin: CrittersPlugin) -> App {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..default() };
    app.add_plugins((MinimalPlugins, assets, TransformPlugin, MeshPlugin, plugin))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Outcomes>()
        .add_observer(|ended: On<OrderEnded>, mut all: ResMut<Outcomes>| all.0.push(ended.outcome.clone()));
    app
}

fn field(plugin: CrittersPlugin) -> App {
    let mut app = app_in(Path::new("."), plugin);
    app.insert_resource(walled(0..8));
    app
}

fn walled(rows: std::ops::Range<u32>) -> Ground {
    Ground::Grid(
        Grid::new(30, 12, |x, z| if x == 15 && rows.contains(&z) { Cell::Wall } else { Cell::Ground }).unwrap(),
    )
}

fn spawn(app: &mut App, species: &str, team: u8, at: Vec3) -> Entity {
    app.world_mut().spawn((Species::new(species), Team(team), Transform::from_translation(at))).id()
}

fn place(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

fn intent(app: &App, entity: Entity) -> &Intent {
    app.world().get::<Intent>(entity).unwrap()
}

fn outcomes(app: &App) -> &[Outcome] {
    &app.world().resource::<Outcomes>().0
}

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update());
}

/// Loading and baking run in the background, so only a test that has failed meets the limit.
#[track_caller]
fn until(app: &mut App, holds: impl Fn(&App) -> bool) {
    let began = Instant::now();
    while !holds(app) {
        assert!(began.elapsed() < Duration::from_secs(60), "{:?}", outcomes(app));
        app.update();
    }
}

fn carry_out(app: &mut App, order: GroupOrder) -> Outcome {
    let before = outcomes(app).len();
    app.world_mut().spawn(order);
    until(app, |app| outcomes(app).len() > before);
    outcomes(app)[before].clone()
}

#[test]
fn orders_run_in_turn_and_their_entities_go() {
    let mut app = field(plugin());
    let pack = [2.0, 3.0, 4.0].map(|z| spawn(&mut app, "wolf", 0, vec3(2.0, 0.5, z)));
    app.world_mut().spawn(GroupOrder::new(pack, Order::hold()));
    app.world_mut().spawn(GroupOrder::new(pack, Order::move_to([27.0, 3.0])));
    app.world_mut().spawn(GroupOrder::new(pack, Order::move_to([27.0, 9.0])).queued());
    until(&mut app, |app| outcomes(app).len() == 3);
    assert_eq!(outcomes(&app), [Outcome::Cancelled, Outcome::Done, Outcome::Done]);
    assert!(pack.iter().all(|wolf| place(&app, *wolf).distance(vec3(27.0, 0.5, 9.0)) < 2.0));
    assert!(pack.iter().all(|wolf| place(&app, *wolf).y == 0.5));
    assert_eq!(app.world_mut().query::<&GroupOrder>().iter(app.world()).count(), 0);
}

#[test]
fn a_rooted_creature_waits_until_it_is_freed() {
    let (mut app, start) = (field(plugin()), vec3(2.0, 0.0, 2.0));
    let wolf = spawn(&mut app, "wolf", 0, start);
    app.world_mut().get_mut::<BodyState>(wolf).unwrap().speed_factor = 0.0;
    app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([10.0, 2.0])));
    run(&mut app, 30);
    assert_eq!(place(&app, wolf), start);
    app.world_mut().get_mut::<BodyState>(wolf).unwrap().speed_factor = 1.0;
    until(&mut app, |app| outcomes(app) == [Outcome::Done]);
}

#[test]
fn a_wrong_order_or_species_is_refused_without_a_panic() {
    let mut app = field(plugin());
    let (wolf, typo) = (spawn(&mut app, "wolf", 0, Vec3::ONE), spawn(&mut app, "wlof", 0, Vec3::splat(4.0)));
    let refusal = carry_out(&mut app, GroupOrder::new([wolf], Order::run("partol")));
    assert!(matches!(refusal, Outcome::Refused(why) if why.contains("partol")));
    assert!(matches!(carry_out(&mut app, GroupOrder::about([wolf], typo, Order::attack)), Outcome::Refused(_)));
    app.world_mut().entity_mut(typo).insert(Species::new("wolf"));
    run(&mut app, 1);
    assert!(app.world().get::<Mind>(typo).is_some());
}

#[test]
fn intents_and_events_name_entities_and_a_despawn_takes_the_mind() {
    #[derive(Resource)]
    struct Seen(Entity);
    let mut app = field(plugin());
    let (wolf, player) =
        (spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0)), spawn(&mut app, "human", 1, vec3(8.0, 0.0, 2.0)));
    app.world_mut().entity_mut(player).insert(Actor);
    app.world_mut()
        .entity_mut(wolf)
        .observe(|it: On<Spotted>, mut commands: Commands| commands.insert_resource(Seen(it.enemy)));
    app.world_mut().spawn(GroupOrder::about([wolf], player, Order::attack));
    until(&mut app, |app| intent(app, wolf).fire_at == Some(player));
    assert_eq!((app.world().resource::<Seen>().0, place(&app, player)), (player, vec3(8.0, 0.0, 2.0)));
    assert!(app.world().get::<Transform>(wolf).unwrap().forward().dot(place(&app, player) - place(&app, wolf)) > 0.0);
    app.world_mut().resource_mut::<Minds>().report_shot(wolf, Some(player)).unwrap();
    run(&mut app, 1);
    assert_eq!(intent(&app, wolf).fire_at, None);

    let id = **app.world().get::<Mind>(player).unwrap();
    app.world_mut().despawn(player);
    run(&mut app, 3);
    assert!(app.world().resource::<Minds>().ai.intent(id).is_err());
    assert_eq!(outcomes(&app), [Outcome::Done]);
    app.world_mut().spawn(GroupOrder::new([wolf], Order::hold()));
    run(&mut app, 1);
    app.world_mut().entity_mut(wolf).remove::<Species>();
    run(&mut app, 2);
    assert_eq!(outcomes(&app)[1], Outcome::Failed(Failure::Died));
}

#[test]
fn health_items_and_a_change_of_team_reach_the_minds() {
    let mut app = field(plugin());
    let (wolf, medic) =
        (spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0)), spawn(&mut app, "medic", 0, vec3(4.0, 0.0, 2.0)));
    let herb = (Item::new("herb", ItemKind::Heal), Transform::from_xyz(3.0, 0.0, 5.0));
    let herb = app.world_mut().spawn(herb).id();
    run(&mut app, 30);
    assert_eq!(app.world_mut().get_mut::<BodyState>(wolf).unwrap().health.replace(10.0), Some(70.0));
    until(&mut app, |app| intent(app, medic).ability.as_ref().is_some_and(|it| it.target == Some(wolf)));
    app.world_mut().entity_mut(herb).insert(Transform::from_xyz(8.0, 0.0, 5.0));
    until(&mut app, |app| intent(app, wolf).pick_up == Some(herb));
    assert!(place(&app, wolf).x > 6.5);
    app.world_mut().despawn(herb);
    app.world_mut().get_mut::<BodyState>(wolf).unwrap().health = Some(70.0);
    app.world_mut().entity_mut(medic).insert(Team(1));
    until(&mut app, |app| intent(app, wolf).target == Some(medic));
}

#[test]
fn a_physics_game_moves_the_bodies_itself() {
    let mut app = field(plugin().without_moving());
    let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0));
    app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([9.0, 2.0])));
    run(&mut app, 10);
    assert!(intent(&app, wolf).velocity.x > 1.0);
    assert_eq!(place(&app, wolf), vec3(2.0, 0.0, 2.0));
}

#[test]
fn a_new_ground_gets_new_routes() {
    let mut app = field(plugin());
    let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0));
    app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([27.0, 9.0])));
    app.insert_resource(walled(3..12));
    run(&mut app, 10);
    app.insert_resource(walled(0..9));
    until(&mut app, |app| place(app, wolf).x > 12.0);
    assert!(place(&app, wolf).z > 5.5, "{}", place(&app, wolf));
}

#[test]
fn a_navmesh_is_baked_from_the_scene_and_again_when_that_changes() {
    let mut app = app_in(Path::new("."), plugin());
    let slab = app.world_mut().add_asset(Cuboid::new(1.0, 0.2, 1.0));
    let level = app.world_mut().spawn((LevelMesh, Transform::from_xyz(0.0, -0.1, 0.0))).id();
    let lay = |app: &mut App, at: Vec3, side: f32| {
        let at = Transform::from_translation(at).with_scale(vec3(side, 1.0, side.abs()));
        app.world_mut().spawn((Mesh3d(slab.clone()), at, ChildOf(level)));
    };
    lay(&mut app, Vec3::ZERO, -14.0);
    let wolf = spawn(&mut app, "wolf", 0, vec3(-5.0, 1.0, 0.0));
    app.world_mut().get_mut::<BodyState>(wolf).unwrap().lift = 1.0;
    assert_eq!(carry_out(&mut app, GroupOrder::new([wolf], Order::move_to([4.0, 4.0]))), Outcome::Done);

    lay(&mut app, vec3(0.0, 3.0, 0.0), 6.0);
    let ladder = Link::new(location(vec3(4.0, 0.0, 0.0)), location(vec3(2.0, 3.0, 0.0)), "ladder");
    app.insert_resource(Links(vec![ladder]));
    let has_a_roof = |ground: &Ground| matches!(ground, Ground::NavMesh(mesh) if mesh.floors([0.0, 0.0]).len() == 2);
    until(&mut app, |app| has_a_roof(app.world().resource()));
    let roof = vec3(-1.0, 3.0, 0.0);
    assert_eq!(carry_out(&mut app, GroupOrder::new([wolf], Order::move_to(location(roof)))), Outcome::Done);
    assert!(place(&app, wolf).distance(roof + Vec3::Y) < 0.6, "{}", place(&app, wolf));
}

#[test]
fn a_bestiary_loads_with_its_includes_reloads_and_outlasts_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("packs")).unwrap();
    write("packs/all.ron", r#"Bestiary(include: ["../wild.ron"])"#);
    write("wild.ron", r#"Bestiary(include: ["wolf.ron"])"#);
    write("wolf.ron", r#"Bestiary(species: {"wolf": (speed: 6)})"#);
    let mut app = app_in(folder.path(), CrittersPlugin::load("packs/all.ron"));
    app.insert_resource(walled(0..0));
    let (wolf, fox) = (spawn(&mut app, "wolf", 0, Vec3::ONE), spawn(&mut app, "fox", 0, Vec3::splat(9.0)));
    assert_eq!(carry_out(&mut app, GroupOrder::new([wolf], Order::move_to([6.0, 2.0]))), Outcome::Done);

    let (assets, handle) =
        (app.world().resource::<AssetServer>().clone(), app.world().resource::<ActiveBestiary>().0.id());
    write("wolf.ron", r#"Bestiary(species: {"wolf": (sped: 2)})"#);
    assets.reload("packs/all.ron");
    until(&mut app, |_| assets.load_state(handle).is_failed());
    let LoadState::Failed(why) = assets.load_state(handle) else { unreachable!() };
    assert!(why.to_string().contains("wolf.ron:1:29") && why.to_string().contains("`speed`"), "{why}");
    assert_eq!(carry_out(&mut app, GroupOrder::new([wolf], Order::move_to([2.0, 2.0]))), Outcome::Done);

    write("wolf.ron", r#"Bestiary(species: {"wolf": (speed: 2), "fox": ()})"#);
    assets.reload("packs/all.ron");
    until(&mut app, |app| app.world().get::<Mind>(fox).is_some());
    assert_eq!(app.world().resource::<Minds>().ai.bestiary().species("wolf").unwrap().speed, 2.0);
}

#[test]
fn gizmos_show_only_the_chosen_teams_goals() {
    let mut app = field(plugin());
    app.add_plugins((GizmoPlugin, CrittersDebugPlugin::for_team(Team(0))));
    spawn(&mut app, "human", 0, vec3(2.0, 0.0, 2.0));
    let enemy = spawn(&mut app, "human", 1, vec3(27.0, 0.0, 2.0));
    app.world_mut().resource_mut::<CrittersDebug>().subject = Some(enemy);
    let drawn = |app: &mut App| {
        run(app, 3);
        let all = app.world().resource::<Assets<GizmoAsset>>().iter().map(|(_, it)| it.buffer());
        let points =
            Vec::from_iter(all.flat_map(|it| [it.list_positions.clone(), it.strip_positions.clone()].concat()));
        [points.iter().any(|at| at.x < 3.0), points.iter().any(|at| at.x > 20.0)]
    };
    assert_eq!(drawn(&mut app), [true, false]);
    app.world_mut().resource_mut::<CrittersDebug>().team = None;
    assert_eq!(drawn(&mut app), [true, true]);
}
