//! Entities as games really have them: under parents, disabled, reflected, in 2D, and among doors.

use super::*;
use bevy::ecs::entity_disabling::Disabled;

#[test]
fn a_mesh_without_indices_is_baked_and_a_creature_under_the_level_comes_down_to_it() {
    let mut app = app_in(Path::new("."), plugin());
    let floor = app.world_mut().add_asset(Mesh::from(Cuboid::new(14.0, 0.2, 14.0)).with_duplicated_vertices());
    let pose = Transform::from_xyz(50.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    let level = app.world_mut().spawn((LevelMesh, Mesh3d(floor.clone()), pose)).id();
    let wolf = spawn(&mut app, "wolf", 0, vec3(-4.0, 2.5, 0.0));
    app.world_mut().entity_mut(wolf).insert((ChildOf(level), Mesh3d(floor)));
    app.world_mut().get_mut::<BodyState>(wolf).unwrap().front = Some(Dir3::Z);
    app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([54.0, 0.0])));
    until(&mut app, |app| pose.transform_point(place(app, wolf)).x > 52.5);
    assert!((pose.rotation * app.world().get::<Transform>(wolf).unwrap().rotation * Vec3::Z).x > 0.3);
    until(&mut app, |app| outcomes(app) == [Outcome::Done]);
    assert!(pose.transform_point(place(&app, wolf)).distance(vec3(54.0, 0.1, 0.0)) < 0.6);
    let Ground::NavMesh(mesh) = app.world().resource() else { unreachable!() };
    assert_eq!(mesh.level().triangles().len(), 12);
}

#[test]
fn a_late_item_and_a_pooled_creature_get_minds() {
    let mut app = field(plugin());
    let node = app.world_mut().spawn(Transform::from_xyz(3.0, 0.0, 3.0)).id();
    let wolf = app.world_mut().spawn((Species::new("wolf"), Transform::from_xyz(2.0, 0.0, 2.0), Disabled)).id();
    let has_a_mind = |app: &mut App, entity| {
        run(app, 3);
        app.world().resource::<Minds>().id(entity).is_ok()
    };
    assert!(!has_a_mind(&mut app, wolf));
    app.world_mut().entity_mut(node).insert(Item::new("ore", ItemKind::Carry));
    app.world_mut().entity_mut(wolf).remove::<Disabled>();
    assert!(has_a_mind(&mut app, node) && has_a_mind(&mut app, wolf));
    app.world_mut().entity_mut(wolf).insert(Disabled);
    assert!(!has_a_mind(&mut app, wolf) && app.world().resource::<Minds>().ai.bodies().count() == 0);
}

#[test]
fn a_creature_can_be_made_by_reflection() {
    let mut app = field(plugin());
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let entity = app.world_mut().spawn(Transform::from_xyz(2.0, 0.0, 2.0)).id();
    let component = registry.get_with_short_type_path("Species").unwrap().data::<ReflectComponent>().unwrap();
    component.insert(&mut app.world_mut().entity_mut(entity), &*Species::new("wolf").to_dynamic(), &registry);
    drop(registry);
    run(&mut app, 2);
    assert_eq!(app.world().resource::<Minds>().goal(entity), Some("idle"));
}

#[test]
fn a_2d_game_plays_in_the_xy_plane() {
    let mut app = field(plugin().in_2d());
    let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 2.0, 7.0));
    assert_eq!(carry_out(&mut app, GroupOrder::new([wolf], Order::move_to([27.0, 3.0]))), Outcome::Done);
    assert!(place(&app, wolf).distance(vec3(27.0, 3.0, 7.0)) < 0.6 && place(&app, wolf).z == 7.0);
    assert!((app.world().get::<Transform>(wolf).unwrap().rotation * Vec3::Z).abs_diff_eq(Vec3::Z, 1e-5));
}

#[test]
fn a_door_and_a_zone_follow_their_components() {
    let mut app = field(plugin());
    let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0));
    let gap = Transform::from_xyz(15.5, 0.0, 10.0).with_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let door = app.world_mut().spawn((Door::default(), Obstacle::new(vec3(4.0, 2.0, 1.0)), gap)).id();
    let mud = app.world_mut().spawn((Zone::new("mud", Vec3::splat(2.0)), Transform::from_xyz(5.0, 0.0, 5.0))).id();
    let cross = || GroupOrder::new([wolf], Order::move_to([27.0, 3.0]));
    assert_eq!(carry_out(&mut app, cross()), Outcome::Failed(Failure::Unreachable));
    let zones = |app: &mut App| app.world_mut().resource_mut::<Ground>().edit(|it| it.zones().count());
    assert_eq!(zones(&mut app), Some(1));
    app.world_mut().get_mut::<Door>(door).unwrap().is_open = true;
    app.world_mut().despawn(mud);
    assert_eq!(carry_out(&mut app, cross()), Outcome::Done);
    assert_eq!(zones(&mut app), Some(0));
}

#[test]
fn an_interpolated_creature_glides_between_ticks_and_ends_where_another_does() {
    let play = |is_smooth: bool| {
        let mut app = field(plugin());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
        let wolf = spawn(&mut app, "wolf", 0, vec3(2.0, 0.0, 2.0));
        if is_smooth {
            app.world_mut().entity_mut(wolf).insert(Interpolated::default());
        }
        app.world_mut().spawn(GroupOrder::new([wolf], Order::move_to([27.0, 3.0])));
        let mut places = Vec::from_iter((0..200).map(|_| (app.update(), place(&app, wolf)).1));
        places.dedup();
        (places.len(), app.world().resource::<Minds>().ai.hash())
    };
    let [(steps, hash), (smooth_steps, smooth_hash)] = [false, true].map(play);
    assert!(steps <= 61 && smooth_steps > 180 && hash == smooth_hash, "{steps} {smooth_steps}");
}

#[test]
fn zones_lie_in_the_order_of_their_layers_and_kinds_however_they_come() {
    let zones = [("mud", 0), ("sand", 0), ("ice", 1), ("water", -1)];
    for first in 0..zones.len() {
        let mut app = field(plugin());
        for (kind, layer) in zones.into_iter().cycle().skip(first).take(zones.len()) {
            let zone = Zone::new(kind, Vec3::splat(4.0)).on_layer(layer);
            app.world_mut().spawn((zone, Transform::from_xyz(5.0, 0.0, 5.0)));
            run(&mut app, 2);
        }
        let mut ground = app.world_mut().resource_mut::<Ground>();
        let kinds = ground.edit(|it| Vec::from_iter(it.zones().map(|(_, zone)| zone.kind().to_owned())));
        assert_eq!(kinds.unwrap(), ["water", "mud", "sand", "ice"]);
    }
}

#[test]
fn a_turret_aims_without_turning_its_building() {
    let bestiary = r#"Bestiary(species: {
        "turret": (speed: 0, solid: true, weapon: (damage: 1, cooldown: 1, range: 9)),
        "human": (),
    })"#;
    let mut app = field(CrittersPlugin::new(bestiary.parse().unwrap()));
    let turret = spawn(&mut app, "turret", 0, vec3(3.0, 0.0, 7.0));
    let human = spawn(&mut app, "human", 1, vec3(7.0, 0.0, 3.0));
    app.world_mut().entity_mut(human).insert(Actor);
    until(&mut app, |app| intent(app, turret).steady_facing.is_some_and(|facing| facing.x > 0.5));
    assert_eq!(app.world().get::<Transform>(turret).unwrap().rotation, Quat::IDENTITY);
}
