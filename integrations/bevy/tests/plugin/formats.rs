//! What a release stored must open in every later one, so the samples in tests/formats are never written again.
//!
//! Nothing here depends on how exactly creatures behave, since that changes between releases.

use super::*;
use bevy_critters::critters::{Agent, Bestiary, Level, NavMesh};

const CAMP: &str = r#"Bestiary(facts: {"arrived": 0}, statuses: {"hasted": (speed: 1.5)}, species: {
    "climber": (links: ["ladder"]),
    "recruit": (),
    "archer": (speed: 0, weapon: (damage: 1, cooldown: 0.3, range: 9, projectile_speed: 4)),
    "human": (health: 1000),
    "hut": (speed: 0, solid: true),
})"#;
const ERRAND: &str = r#"With(
    rules: [(when: Calm(3000), then: [Hold])],
    steps: [Do([Move(to: (24, 8)), Wait(0.2)], finally: [Set("arrived", 1)])],
)"#;

/// What the game spawns by itself, whether it starts or loads: a wall with a shut door, mud, and a cart.
fn camp() -> App {
    let mut app = app_in(Path::new("."), CrittersPlugin::new(CAMP.parse().unwrap()));
    app.add_plugins(CrittersCombatPlugin::default());
    let world = app.world_mut();
    world.spawn((Obstacle::new(vec3(1.0, 4.0, 8.0)), Transform::from_xyz(15.5, 1.0, 4.0)));
    world.spawn((Door::default(), Obstacle::new(vec3(1.0, 4.0, 4.0)), Transform::from_xyz(15.5, 1.0, 10.0)));
    world.spawn((Zone::new("mud", Vec3::splat(2.0)), Transform::from_xyz(22.0, 0.0, 8.0)));
    world.spawn((Name::new("cart"), Transform::from_xyz(26.0, 0.0, 2.0)));
    app.update();
    app
}

fn one<C: Component>(app: &App, is_it: impl Fn(&C) -> bool) -> Entity {
    app.world().iter_entities().find(|entity| entity.get().is_some_and(&is_it)).unwrap().id()
}

fn body(app: &App, species: &str) -> Entity {
    one(app, |it: &Species| it.0 == species)
}

fn crouching() -> BodyState {
    let mut state = BodyState::default();
    state.front = Some(Dir3::Z);
    state.height = Some(0.75);
    state.speed_factor = 0.5;
    state.carrying = true;
    state.visibility = 0.875;
    state.aim = Some(Dir3::NEG_X);
    state
}

/// Plays until each feature is in use, and saves. The samples of version 1 were made so.
fn save_in_mid_use(ground: Ground) -> Vec<u8> {
    let mut app = camp();
    let ladder = Link::new([14.0, 2.0], [17.0, 2.0], "ladder").with_duration(4.0);
    app.insert_resource(ground).insert_resource(Links(vec![ladder])).insert_resource(FogOfWar::new([Team(0)]));
    let climber = spawn(&mut app, "climber", 0, vec3(13.0, 0.0, 2.0));
    let human = spawn(&mut app, "human", 1, vec3(3.0, 0.0, 6.0));
    spawn(&mut app, "archer", 0, vec3(3.0, 0.0, 10.0));
    spawn(&mut app, "hut", 0, vec3(27.0, 0.0, 10.0));
    let cart = one(&app, |name: &Name| name.as_str() == "cart");
    let world = app.world_mut();
    world.entity_mut(climber).insert(Squad("scouts".to_owned()));
    world.entity_mut(human).insert((Actor, crouching()));
    world.spawn((Item::new("ore", ItemKind::Carry), Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(cart)));
    world.spawn(GroupOrder::new([climber], Order::move_to([19.0, 2.0])));
    until(&mut app, |app| intent(app, climber).is_carried() && place(app, climber).x > 15.5);
    until(&mut app, |app| !app.world().resource::<Combat>().rules.bolts().is_empty());

    let door = one(&app, |_: &Door| true);
    let recruit = spawn(&mut app, "recruit", 0, vec3(20.0, 0.0, 8.0));
    let world = app.world_mut();
    let id = **world.get::<Mind>(climber).unwrap();
    world.resource_mut::<Minds>().ai.apply_status(id, "hasted", Some(60.0), None).unwrap();
    world.get_mut::<Door>(door).unwrap().is_open = true;
    world.spawn(GroupOrder::new([recruit], ERRAND.parse().unwrap()));
    world.spawn(GroupOrder::new([climber], Order::move_to([22.0, 2.0])).queued());
    Snapshot::take(world).unwrap().to_bytes()
}

fn assert_opens_and_plays_on(bytes: &[u8]) {
    let mut app = camp();
    Snapshot::from_bytes(bytes, app.world().resource()).unwrap().restore(app.world_mut());
    let [climber, human, recruit] = ["climber", "human", "recruit"].map(|species| body(&app, species));
    let (ore, cart) =
        (one(&app, |it: &Item| *it == Item::new("ore", ItemKind::Carry)), one(&app, |it: &Name| it.as_str() == "cart"));
    let world = app.world();
    let (ai, id) = (&world.resource::<Minds>().ai, **world.get::<Mind>(climber).unwrap());
    assert!(ai.link(id).is_some() && ai.statuses(id).any(|status| status.name == "hasted"));
    assert_eq!((ai.squad("scouts"), world.get(climber)), (&[id][..], Some(&Squad("scouts".to_owned()))));
    assert!(!world.resource::<Combat>().rules.bolts().is_empty());
    assert!(world.resource::<FogOfWar>().sees(Team(0), world.get(human).unwrap()));
    assert!(world.get::<Door>(one(&app, |_: &Door| true)).unwrap().is_open);
    assert_eq!((world.get(ore), place(&app, ore)), (Some(&ChildOf(cart)), Vec3::X));
    assert!(world.get::<Mind>(recruit).is_none());
    assert!(world.get::<Actor>(human).is_some() && world.get(human) == Some(&Team(1)));
    let mut state = *world.get::<BodyState>(human).unwrap();
    let health = state.health.take().unwrap();
    assert!(state == crouching() && health > 900.0, "{state:?} {health}");

    let count = |app: &mut App| {
        let mut ground = app.world_mut().resource_mut::<Ground>();
        ground.bypass_change_detection().edit(|it| [it.obstacles().count(), it.zones().count(), it.buildings().count()])
    };
    assert_eq!(count(&mut app), Some([2, 1, 1]));
    let halfway = place(&app, climber).x;
    run(&mut app, 3);
    assert!(place(&app, climber).x > halfway, "the climber has slid back");
    assert_eq!(count(&mut app), Some([1, 1, 1]));

    until(&mut app, |app| outcomes(app).len() == 3);
    assert_eq!(outcomes(&app), [Outcome::Done, Outcome::Done, Outcome::Done]);
    assert!(place(&app, climber).x > 20.0 && place(&app, recruit).x > 22.0);
    until(&mut app, |app| app.world().resource::<Minds>().ai.fact("arrived") == Ok(1.0));
    until(&mut app, |app| app.world().get::<BodyState>(human).unwrap().health < Some(health));
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_samples_of_version_1_open_and_play_on() {
    assert_opens_and_plays_on(&sample("grid_v1.save"));
    assert_opens_and_plays_on(&sample("navmesh_v1.save"));
}

#[test]
fn a_save_of_today_opens_and_plays_on() {
    let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 12.0], [30.0, 0.0, 12.0], [30.0, 0.0, 0.0]];
    let level = Level::new([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|nth: usize| floor[nth]))).unwrap();
    let bestiary: Bestiary = CAMP.parse().unwrap();
    let agents = Vec::from_iter(bestiary.all_species().map(|(name, species)| Agent::new(name, species)));
    for (name, ground) in [("grid", walled(0..0)), ("navmesh", Ground::NavMesh(NavMesh::bake(&level, agents).unwrap()))]
    {
        let bytes = save_in_mid_use(ground);
        // The samples of a new version are copied from here.
        fs::write(format!("{}/{name}.save", env!("CARGO_TARGET_TMPDIR")), &bytes).unwrap();
        assert_opens_and_plays_on(&bytes);
    }
}

/// A snapshot of version 1 holds a waiting order in `Order`'s serde form. That is the library's save records with no header, which
/// the library reads as those of its present version.
#[test]
fn the_library_reads_a_waiting_order_by_the_version_that_wrote_it() {
    let header = camp().world().resource::<Minds>().ai.to_bytes();
    assert_eq!(header[12..16], 3_u32.to_le_bytes(), "an `Order` with no header must still be read as version 3");
}

#[test]
fn other_bytes_are_refused_with_the_cause() {
    let (app, whole) = (camp(), sample("grid_v1.save"));
    let with = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (with(0, b'X'), "not a snapshot"),
        (with(12, 200), "format version 200"),
        (with(100, !whole[100]), "corrupt"),
        (whole[..14].to_vec(), "cut short"),
    ] {
        let why = Snapshot::from_bytes(&bytes, app.world().resource()).err().unwrap().to_string();
        assert!(why.contains(cause), "{why}");
    }
}
