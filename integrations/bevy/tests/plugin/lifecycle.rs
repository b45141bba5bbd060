//! Starting, changing level, fighting, and going back.

use super::*;
use bevy_critters::critters::{Act, Goal, GoalKind, Settings, Situation};

fn ai(app: &App) -> &bevy_critters::critters::Ai {
    &app.world().resource::<Minds>().ai
}

#[test]
fn minds_are_there_from_the_first_system_and_take_a_rate_that_is_set_in_startup() {
    let mut app = field(plugin());
    app.add_systems(PreStartup, |mut minds: ResMut<Minds>| minds.ai.set_place("den", [[3.0, 3.0]]).unwrap());
    app.add_systems(Startup, |mut time: ResMut<Time<Fixed>>| time.set_timestep_hz(20.0));
    spawn(&mut app, "wolf", 0, Vec3::ONE);
    run(&mut app, 3);
    assert_eq!((ai(&app).tick_rate(), ai(&app).places().count(), ai(&app).bodies().count()), (20, 1, 1));
}

#[test]
fn each_level_is_baked_and_starts_clean() {
    let mut app = app_in(Path::new("."), plugin());
    let floor = app.world_mut().add_asset(Cuboid::new(14.0, 0.2, 14.0));
    let hero = spawn(&mut app, "wolf", 0, vec3(-4.0, 0.1, 0.0));
    for side in [4.0, -4.0] {
        let level = app.world_mut().spawn((LevelMesh, Mesh3d(floor.clone()))).id();
        assert_eq!(carry_out(&mut app, GroupOrder::new([hero], Order::move_to([side, 0.0]))), Outcome::Done);
        app.world_mut().remove_resource::<Ground>();
        until(&mut app, |app| app.world().contains_resource::<Ground>());

        app.world_mut().resource_mut::<Minds>().ai.set_place("den", [[3.0, 3.0]]).unwrap();
        app.world_mut().despawn(level);
        app.world_mut().commands().queue(StartAfresh);
        app.world_mut().flush();
        run(&mut app, 3);
        assert!(!app.world().contains_resource::<Ground>() && ai(&app).places().count() == 0);
        assert!(ai(&app).ticks() <= 1);
    }
}

#[test]
fn despawning_an_order_cancels_it() {
    let mut app = field(plugin());
    let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0));
    let order = app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([27.0, 3.0]))).id();
    run(&mut app, 20);
    app.world_mut().despawn(order);
    let stopped_at = place(&app, wolf);
    run(&mut app, 90);
    assert!(place(&app, wolf).distance(stopped_at) < 1.0 && outcomes(&app).is_empty());
}

#[test]
fn the_rules_spawn_and_kill_and_a_snapshot_brings_back_the_dead_with_their_orders_and_doors() {
    let bestiary = r#"Bestiary(species: {
        "queen": (speed: 0, abilities: {"lay": (target: Own, cooldown: 1, effects: [Spawn(species: "grub", up_to: 3)])}),
        "grub": (health: 10),
        "wolf": (boldness: 1, weapon: (damage: 20, cooldown: 0.3, range: 0.3)),
    })"#;
    let mut app = field(CrittersPlugin::new(bestiary.parse().unwrap()));
    app.add_plugins(CrittersCombatPlugin::default());
    let (queen, wolf) =
        (spawn(&mut app, "queen", 1, vec3(9.0, 0.0, 3.0)), spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0)));
    app.world_mut().entity_mut(queen).insert(Squad("nest".to_owned()));
    let door = app.world_mut().spawn((Door::default(), Transform::from_xyz(20.5, 0.0, 5.5))).id();
    app.world_mut().spawn(GroupOrder::about([wolf], queen, Order::attack));
    let grubs = |app: &App| app.world().iter_entities().filter(|it| it.get() == Some(&Species::new("grub"))).count();
    until(&mut app, |app| grubs(app) > 0);
    let snapshot = Snapshot::take(app.world()).unwrap();
    let play = |app: &mut App| {
        run(app, 200);
        (ai(app).hash(), grubs(app))
    };
    let end = play(&mut app);
    assert!(app.world().get_entity(queen).is_err() && outcomes(&app) == [Outcome::Done]);

    let mut bytes = snapshot.to_bytes();
    for snapshot in [Snapshot::from_bytes(&bytes, app.world().resource()).unwrap(), snapshot] {
        app.world_mut().get_mut::<Door>(door).unwrap().is_open = true;
        let entities = snapshot.restore(app.world_mut());
        assert!(entities[&wolf] == wolf && app.world().get(entities[&queen]) == Some(&Species::new("queen")));
        assert_eq!(play(&mut app), end);
    }
    assert_eq!(outcomes(&app), [Outcome::Done, Outcome::Done, Outcome::Done]);
    bytes.pop();
    assert!(
        Snapshot::from_bytes(&bytes, app.world().resource()).is_err_and(|why| why.to_string().contains("cut short"))
    );
}

#[test]
fn a_goal_of_the_games_own_acts_on_an_entity_and_is_in_a_save() {
    struct Greet;
    impl GoalKind for Greet {
        fn act(&self, _: &Situation, _: &Goal) -> Act {
            Act::stay().acting(true)
        }
    }
    let mut app = field(plugin().with_settings(Settings::default().goal_kind("greet", Greet)));
    let (wolf, friend) = (spawn(&mut app, "wolf", 0, Vec3::ONE), spawn(&mut app, "human", 0, vec3(3.0, 0.0, 1.0)));
    app.world_mut().spawn(GroupOrder::about([wolf], friend, |id| Order::goal("greet", id, 50.0)));
    run(&mut app, 5);
    let bytes = Snapshot::take(app.world()).unwrap().to_bytes();
    Snapshot::from_bytes(&bytes, app.world().resource()).unwrap().restore(app.world_mut());
    run(&mut app, 1);
    assert_eq!((intent(&app, wolf).acts_on, app.world().resource::<Minds>().goal(wolf)), (Some(friend), Some("greet")));
}

#[test]
fn a_restored_body_gets_its_parent_back_or_else_its_place() {
    let mut app = field(plugin());
    app.update();
    let shifted = Transform::from_xyz(4.0, 0.0, 0.0);
    let raft = app.world_mut().spawn(shifted).id();
    let ship = app.world_mut().spawn((shifted, Name::new("ship"))).id();
    let mule = spawn(&mut app, "human", 0, shifted.translation);
    let saved = [raft, ship, mule].map(|parent| {
        let parts = (Item::new("ore", ItemKind::Carry), Transform::from_xyz(1.0, 0.0, 2.0), ChildOf(parent));
        app.world_mut().spawn(parts).id()
    });
    let snapshot = Snapshot::take(app.world()).unwrap();
    let stored = Snapshot::from_bytes(&snapshot.to_bytes(), app.world().resource()).unwrap();
    app.world_mut().despawn(mule);
    app.world_mut().despawn(saved[0]);
    app.world_mut().entity_mut(saved[1]).insert(ChildOf(raft));
    for (snapshot, first_parent, first_x) in [(snapshot, Some(raft), 1.0), (stored, None, 5.0)] {
        let entities = snapshot.restore(app.world_mut());
        let items = saved.map(|item| entities[&item]);
        let parents = items.map(|item| app.world().get::<ChildOf>(item).map(ChildOf::parent));
        assert_eq!(parents, [first_parent, Some(ship), Some(entities[&mule])]);
        assert_eq!(items.map(|item| place(&app, item).x), [first_x, 1.0, 1.0]);
    }
}

#[test]
fn doors_of_two_copies_of_a_building_are_saved_apart() {
    let mut app = field(plugin());
    let doors = [(3.0, false), (9.0, true)].map(|(x, is_open)| {
        let house = app.world_mut().spawn(Transform::from_xyz(x, 0.0, 5.0)).id();
        app.world_mut().spawn((Door { is_open }, ChildOf(house))).id()
    });
    run(&mut app, 2);
    let bytes = Snapshot::take(app.world()).unwrap().to_bytes();
    for door in doors {
        app.world_mut().get_mut::<Door>(door).unwrap().is_open ^= true;
    }
    Snapshot::from_bytes(&bytes, app.world().resource()).unwrap().restore(app.world_mut());
    assert_eq!(doors.map(|door| app.world().get::<Door>(door).unwrap().is_open), [false, true]);
}
