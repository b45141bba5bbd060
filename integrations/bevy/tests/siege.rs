//! The example's logic with no window, a tick to a frame.

#![allow(clippy::type_complexity, reason = "queries")]

#[allow(dead_code, reason = "some of it is for the window")]
#[path = "../examples/siege/game.rs"]
mod game;

use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_critters::critters::Recording;
use bevy_critters::prelude::*;
use game::{Controls, SWARM, TOWN};
use std::time::{Duration, Instant};

#[derive(Resource, Default)]
struct Tally {
    deaths: u32,
    mends: u32,
    bites_by: Vec<String>,
}

fn ticks(app: &App) -> u32 {
    app.world().resource::<Minds>().ai.ticks()
}

fn hash(app: &App) -> [u64; 2] {
    [app.world().resource::<Minds>().ai.hash(), app.world().resource::<Combat>().rules.hash()]
}

/// The game after its first tick.
fn start() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, MeshPlugin, game::plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Tally>()
        .add_observer(|_: On<Died>, mut tally: ResMut<Tally>| tally.deaths += 1)
        .add_observer(|_: On<Used>, mut tally: ResMut<Tally>| tally.mends += 1)
        .add_observer(|hit: On<Hit>, mut tally: ResMut<Tally>, species: Query<&Species>, ranger: Query<&Actor>| {
            let biter = hit.by.and_then(|by| species.get(by).ok()).filter(|_| ranger.contains(hit.entity));
            tally.bites_by.extend(biter.map(|species| species.0.clone()));
        });
    app.finish();
    let began = Instant::now();
    while app.world().get_resource::<Minds>().is_none_or(|minds| minds.ai.ticks() == 0) {
        assert!(began.elapsed() < Duration::from_secs(120), "the level is never baked");
        app.update();
    }
    app
}

fn ranger(app: &mut App) -> Option<Vec3> {
    let world = app.world_mut();
    let mut query = world.query_filtered::<(&Transform, &Interpolated), With<Actor>>();
    query.iter(world).next().map(|(transform, state)| state.true_transform(transform).translation)
}

/// Does what both players do before a tick. The ranger jumps on the crate and shoots at the last of the biters. The commander builds,
/// and sends all that can move at the ranger.
fn act(app: &mut App) {
    let tick = ticks(app);
    let ai = &app.world().resource::<Minds>().ai;
    let last = |species: &str| {
        let body = ai.bodies().filter_map(|id| ai.body_info(id).ok()).filter(|body| body.species == species).last()?;
        Some(Vec2::from(body.location.position()).extend(body.location.height()?).xzy())
    };
    let line = last("biter")
        .zip(last("ranger"))
        .filter(|_| tick > 25)
        .map_or(Vec3::NEG_X, |(to, from)| to - from - Vec3::Y * 1.3);
    *app.world_mut().resource_mut::<Controls>() = Controls {
        walk: if tick < 25 { Vec2::Y } else { Vec2::ZERO },
        yaw: (-line.x).atan2(-line.z),
        pitch: line.y.atan2(line.xz().length()),
        jumps: tick == 5 || tick == 148,
        fires: tick > 280,
    };
    let world = app.world_mut();
    if tick == 30 {
        let mut all = |names: &[&str]| {
            let mut query = world.query::<(Entity, &Species)>();
            Vec::from_iter(query.iter(world).filter(|(_, species)| names.contains(&&*species.0)).map(|(it, _)| it))
        };
        let (fighters, medics, ranger) = (all(&["biter", "wasp"]), all(&["medic"]), all(&["ranger"])[0]);
        world.spawn(GroupOrder::about(fighters, ranger, Order::attack));
        world.spawn(GroupOrder::new(medics, Order::move_to(location(vec3(5.0, 0.0, 6.0)))));
    }
    if tick == 60 || tick == 150 {
        let building = if tick == 60 { "wall" } else { "turret" };
        world.spawn((Species::new(building), SWARM, Transform::from_xyz(tick as f32 / 30.0 - 4.0, 0.0, -1.0)));
    }
}

fn play_to(app: &mut App, end: u32) {
    while ticks(app) < end {
        act(app);
        app.update();
    }
}

#[test]
fn the_swarm_reaches_a_ranger_on_a_crate_and_it_is_all_recorded() {
    let mut app = start();
    let sees_the_ranger = |app: &mut App| {
        let world = app.world_mut();
        let mut query = world.query_filtered::<&Mind, With<Actor>>();
        world.resource::<FogOfWar>().sees(SWARM, query.single(world).unwrap())
    };
    play_to(&mut app, 60);
    let on_the_crate = ranger(&mut app).unwrap();
    assert!((on_the_crate.y - 1.1).abs() < 0.05 && !sees_the_ranger(&mut app), "{on_the_crate}");
    let mut jumpers = 0;
    let mut was_seen = false;
    for tick in 61..600 {
        play_to(&mut app, tick);
        let world = app.world_mut();
        jumpers += world.query::<&Intent>().iter(world).filter(|it| it.link_kind.as_deref() == Some("jump")).count();
        was_seen |= ranger(&mut app).is_some() && sees_the_ranger(&mut app);
    }
    let bytes = app.world().resource::<CrittersRecorder>().to_bytes().unwrap();
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!(recording.len(), 20);
    assert!(recording.ground(0).iter().any(|patch| patch.corner().height() > Some(1.9)));
    // The viewer's window test opens this.
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/siege.recording"), bytes).unwrap();

    let tally = app.world().resource::<Tally>();
    assert!(
        ["biter", "wasp", "turret"].iter().all(|it| tally.bites_by.iter().any(|by| by == it)),
        "{:?}",
        tally.bites_by
    );
    assert!(
        was_seen && jumpers > 0 && tally.deaths > 0 && tally.mends > 0,
        "{jumpers} {} {}",
        tally.deaths,
        tally.mends
    );
    assert!(app.world().resource::<FogOfWar>().sightings(TOWN).count() > 0);
}

#[test]
fn a_match_that_is_saved_or_rolled_back_over_a_death_ends_as_an_unbroken_one() {
    const END: u32 = 480;
    let mut unbroken = start();
    play_to(&mut unbroken, END);

    let mut app = start();
    // On these ticks an order and a building are waiting, and on the second the ranger is in the air.
    for tick in [30, 150, 290] {
        play_to(&mut app, tick);
        act(&mut app);
        let (bytes, controls) = (game::save(app.world_mut()).unwrap(), *app.world().resource::<Controls>());
        let resume = |app: &mut App| {
            game::load(app.world_mut(), &bytes).unwrap();
            app.insert_resource(controls).update();
        };
        let deaths = app.world().resource::<Tally>().deaths;
        app.update();
        play_to(&mut app, END);
        assert!(app.world().resource::<Tally>().deaths > deaths);
        assert_eq!(hash(&app), hash(&unbroken), "saving changes nothing");

        for game in [&mut start(), &mut app] {
            resume(game);
            play_to(game, END);
            assert_eq!(hash(game), hash(&unbroken), "from tick {tick}");
            let count = |app: &mut App| app.world_mut().query::<&Species>().iter(app.world()).count();
            assert_eq!(count(game), count(&mut unbroken));
        }
        resume(&mut app);
    }
}
