//! Whether hunters that walk, jump, climb or fly get at a target on any floor of the level that `LEVEL` names.

use crate::levels::{middles, path, places, walker};
use crate::start;
use critters::{Agent, Arena, ArenaEvent, Command, Loader, Location, NavMesh, Order, Outcome, Passage};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use std::time::Instant;

const TARGETS: usize = 100;
const SECONDS: u32 = 180;
const HUNTERS: [(&str, &str); 4] = [
    ("walks", "height: 1.2"),
    ("jumps", "height: 1.2, jump: (up: 2, down: 6, across: 3)"),
    ("climbs walls", "height: 1.2, climbs_walls: true"),
    ("flies", "height: 0.6, flies: 2.5"),
];

pub fn reaching() {
    let mut loader = Loader::new();
    let mesh: NavMesh = loader.navmesh(path(), [walker()]).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let home: Location = places(&mesh, 1)[0];
    let mut floors: Vec<Location> = middles(&mesh);
    floors.shuffle(&mut Pcg32::seed_from_u64(1));

    println!(
        "| A hunter that | Loads in | Floors within its limits | Bites, of those tried | Mean time |\n|---|---|---|---|---|"
    );
    for (name, body) in HUNTERS {
        let text: String = format!(
            r#"(map: File({:?}),
                species: {{"hunter": ({body}, speed: 5, weapon: (damage: 1, cooldown: 0.5, range: 0.4)), "mark": (speed: 0, height: 1.8)}},
                squads: [(name: "hunter", team: "a", species: "hunter", at: {home}),
                         (name: "mark", team: "b", species: "mark", count: 0, at: {home})])"#,
            std::fs::canonicalize(path()).expect("the level is there"),
        );
        let began = Instant::now();
        let scenario =
            loader.add("hunt.ron", text).scenario("hunt.ron").unwrap_or_else(|mistakes| panic!("{mistakes}"));
        let loading = began.elapsed();
        let arena: Arena = start(&scenario, 1);
        let agent: Agent = *arena.fighters().next().and_then(|it| arena.agent_of(it)).expect("the hunter is there");
        let is_within_limits = |floor: &&Location| {
            let nearest = arena.terrain().snap(Passage::new(home, **floor, agent.radius()).by(agent));
            nearest.is_some_and(|nearest| nearest.distance_to(**floor) < 0.1)
        };
        let open: Vec<Location> = floors.iter().filter(is_within_limits).copied().collect();
        let tried: &[Location] = &open[..open.len().min(TARGETS)];
        let times: Vec<f32> = tried.par_iter().filter_map(|floor| hunt(arena.clone(), *floor)).collect();
        let (share, mean) = (100 * open.len() / floors.len(), times.iter().sum::<f32>() / times.len() as f32);
        println!("| {name} | {loading:.1?} | {share}% | {} of {} | {mean:.0} s |", times.len(), tried.len());
    }
}

/// The seconds until the hunter bites a target that it is told to attack at a place.
fn hunt(mut arena: Arena, place: Location) -> Option<f32> {
    arena.apply(Command::spawn("mark", 1, place)).expect("there is room");
    let (hunter, mark) = (arena.ai().squad("hunter")[0], arena.ai().squad("mark")[0]);
    arena.apply(Command::order(&[hunter], Order::attack(mark))).expect("the order is sound");
    let bites = |_: &u32| {
        arena.tick();
        arena.events().iter().any(|event| matches!(event, ArenaEvent::Combat(Outcome::Hit { .. })))
    };
    let tick: Option<u32> = (0..SECONDS * Arena::TICK_RATE).find(bites);
    if tick.is_none() {
        let end: Option<Location> = arena.fighter(hunter).map(|hunter| hunter.location());
        eprintln!("missed {place:.2}, and ended at {:.2}", end.unwrap_or_default());
    }
    tick.map(|tick| tick as f32 / Arena::TICK_RATE as f32)
}
