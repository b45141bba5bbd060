//! Baking a level, routes on it, and building on it. `LEVEL` names an OBJ or glTF file, and is the depot by default.

use crate::{on_threads, start};
use critters::{Agent, Command, Id, Loader, Location, NavMesh, Order, Passage, Species, Terrain};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn path() -> String {
    std::env::var("LEVEL").unwrap_or_else(|_| concat!(env!("CARGO_MANIFEST_DIR"), "/data/maps/depot.gltf").to_owned())
}

pub fn walker() -> Agent {
    let mut species = Species::default();
    (species.radius, species.height) = (0.4, Some(1.8));
    Agent::new("walker", &species)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

/// The middle of each polygon.
pub fn middles(mesh: &NavMesh) -> Vec<Location> {
    let middle = |corners: Vec<Location>| {
        let point = |corner: &Location| glam::Vec2::from(corner.position()).extend(corner.height().unwrap_or(0.0));
        let middle = corners.iter().map(point).sum::<glam::Vec3>() / corners.len() as f32;
        Location::new(middle.truncate(), middle.z)
    };
    mesh.polygons(&walker()).map(middle).collect()
}

/// Random places that are all connected: the nearest that can be reached to the middles of polygons.
pub fn places(mesh: &NavMesh, count: usize) -> Vec<Location> {
    let all: Vec<Location> = middles(mesh);
    let mut rng = Pcg32::seed_from_u64(1);
    let mut pick = |count: usize| Vec::from_iter((0..count).filter_map(|_| all.choose(&mut rng).copied()));
    let reached = |from: Location, to: Location| mesh.snap(Passage::new(from, to, 0.4).by(walker()));
    let sample: Vec<Location> = pick(40);
    let connected = |from: &Location| {
        sample.iter().filter(|to| reached(*from, **to).is_some_and(|it| it.distance_to(**to) < 0.1)).count()
    };
    let home: Location = sample.iter().copied().max_by_key(connected).expect("a navmesh has polygons");
    pick(count).into_iter().filter_map(|to| reached(home, to)).collect()
}

pub fn baking() {
    let level = critters::load_level(path()).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let bake = |threads: usize| on_threads(threads, || timed(|| NavMesh::bake(&level, [walker()]).expect("it bakes")));
    let ((mesh, alone), (_, shared)) = (bake(1), bake(2));
    let bytes: Vec<u8> = mesh.to_bytes();
    let (_, loading) = timed(|| NavMesh::from_bytes(&bytes).expect("it loads"));
    println!("{} triangles, {} polygons", level.triangles().len(), mesh.polygons(&walker()).count());
    println!(
        "baked in {alone:.0?} on one thread and {shared:.0?} on two; stored in {} KB, loaded in {loading:.0?}",
        bytes.len() / 1000
    );

    let ends: Vec<Location> = places(&mesh, 400);
    let trips = Vec::from_iter(ends.chunks_exact(2).map(|pair| Passage::new(pair[0], pair[1], 0.4).by(walker())));
    let round = |_| timed(|| trips.iter().for_each(|trip| drop(black_box(mesh.route(*trip))))).1;
    let least: Duration = (0..50).map(round).min().expect("there are rounds");
    println!("a route takes {:.1?}", least / trips.len() as u32);
}

/// Places 100 buildings one by one, and removes them again, while a pack of five sizes of body marches to and fro.
pub fn building() {
    const SIZES: [f32; 5] = [0.25, 0.3, 0.35, 0.4, 0.45];
    let mut loader = Loader::new();
    let mesh: NavMesh = loader.navmesh(path(), [walker()]).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let places: Vec<Location> = places(&mesh, 140);
    let species = SIZES.map(|radius| format!(r#""{radius}": (radius: {radius}, height: 1.8),"#)).concat();
    let squads = SIZES
        .map(|radius| format!(r#"(name: "{radius}", team: "a", species: "{radius}", count: 8, at: {}),"#, places[0]));
    let text: String = format!(
        r#"(map: File({:?}), species: {{{species} "hut": (speed: 0, radius: 1, height: 3, solid: true)}},
            squads: [{} (name: "huts", team: "a", species: "hut", count: 0, at: {})])"#,
        std::fs::canonicalize(path()).expect("the level is there"),
        squads.concat(),
        places[0]
    );
    let scenario =
        loader.add("building.ron", text).scenario("building.ron").unwrap_or_else(|mistakes| panic!("{mistakes}"));

    println!("| Threads | Mean tick with a change | Slowest with a change | Slowest without |\n|---|---|---|---|");
    for threads in [1, 2] {
        // Each tick's time is its least over some runs of the same match, which leaves out the machine's own pauses.
        let runs = (0..5).map(|_| on_threads(threads, || build_and_remove(&scenario, &places)));
        let least =
            |a: Vec<(bool, Duration)>, b: Vec<(bool, Duration)>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
        let ticks: Vec<(bool, Duration)> = runs.reduce(least).expect("there are runs");
        let times = |has_changed: bool| ticks.iter().filter(move |tick| tick.0 == has_changed).map(|tick| tick.1);
        let mean: Duration = times(true).sum::<Duration>() / times(true).count() as u32;
        let [with, without] = [true, false].map(|it| times(it).max().unwrap_or_default());
        println!("| {threads} | {mean:.2?} | {with:.2?} | {without:.2?} |");
    }
}

/// For each tick, whether a building came or went on it, and its time with that of the command.
fn build_and_remove(scenario: &critters::Scenario, places: &[Location]) -> Vec<(bool, Duration)> {
    const EVERY: usize = 10;
    let mut arena = start(scenario, 1);
    let pack: Vec<Id> = arena.fighters().map(|fighter| fighter.id()).collect();
    let (sites, stops) = places[1..].split_at(100);
    let mut ticks: Vec<(bool, Duration)> = Vec::new();
    for tick in 0..200 * EVERY {
        if tick % 300 == 0 {
            arena.apply(Command::order(&pack, Order::move_to(stops[tick / 300]))).expect("the order is sound");
        }
        let oldest = || arena.ai().squad("huts").first().map(|hut| Command::kill(*hut));
        let change = (tick % EVERY == 5)
            .then(|| sites.get(tick / EVERY).map(|at| Command::spawn("huts", 1, *at)).or_else(oldest));
        let change: Option<Command> = change.flatten();
        let has_changed: bool = change.is_some();
        let ((), time) = timed(|| {
            change.into_iter().for_each(|command| arena.apply(command).expect("the command is sound"));
            arena.tick();
        });
        ticks.push((has_changed, time));
    }
    ticks
}
