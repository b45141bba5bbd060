//! A simulated hour of everything at once, for leaks and for creatures that get stuck.

use crate::memory::kilobytes_in_use;
use crate::start;
use critters::{Arena, ArenaEvent, Command, Event, Id, Location, Lookout, Order, Outcome};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const MINUTE: u32 = 60 * Arena::TICK_RATE;
/// The squads that a player commands. A director keeps the others going.
const COMMANDED: [(&str, usize); 3] = [("pack", 10), ("swarm", 3), ("patrol", 6)];
/// The squads of buildings, and the most that each has standing.
const BUILT: [(&str, usize); 2] = [("walls", 5), ("turrets", 2)];

pub fn soak() {
    let scenario = critters::load_scenario(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/measure/soak.ron"));
    let mut arena = start(&scenario.unwrap_or_else(|mistakes| panic!("{mistakes}")), 1);
    let (mut rng, mut lookout) = (Pcg32::seed_from_u64(1), Lookout::default());
    let (mut deaths, mut built, mut uses, mut orders, mut stuck) = (0, 0, 0, 0, 0);
    println!("| Minute | kB in use | Alive | Deaths | Buildings put up | Abilities used | Orders ended | Stuck |");
    println!("|---|---|---|---|---|---|---|---|");
    while arena.ticks() < 60 * MINUTE {
        if arena.ticks().is_multiple_of(2 * Arena::TICK_RATE) {
            play(&mut arena, &mut rng);
            built += usize::from(build(&mut arena, &mut rng));
        }
        arena.tick();
        deaths +=
            arena.events().iter().filter(|event| matches!(event, ArenaEvent::Combat(Outcome::Died { .. }))).count();
        uses += arena.ai().intents().filter(|(_, intent)| intent.uses_ability()).count();
        let ends = |event: &&Event| {
            matches!(event, Event::OrderDone { .. } | Event::OrderFailed { .. } | Event::OrderCancelled { .. })
        };
        orders += arena.ai().events().iter().filter(ends).count();
        for trouble in lookout.observe(&arena).iter().filter(|trouble| trouble.dithering.is_none()) {
            eprintln!("At tick {}, {trouble}", arena.ticks());
            stuck += 1;
        }
        if arena.ticks().is_multiple_of(10 * MINUTE) {
            let (minute, alive) = (arena.ticks() / MINUTE, arena.fighters().count());
            println!(
                "| {minute} | {} | {alive} | {deaths} | {built} | {uses} | {orders} | {stuck} |",
                kilobytes_in_use()
            );
        }
    }
}

/// Gives some of a squad a random order, replaces its dead, and works the door.
fn play(arena: &mut Arena, rng: &mut Pcg32) {
    let (squad, strength) = *COMMANDED.choose(rng).expect("there are three");
    let members: Vec<Id> = arena.ai().squad(squad).iter().copied().filter(|_| rng.random_bool(0.4)).collect();
    let places = Vec::from_iter(arena.fighters().map(|fighter| fighter.location()));
    let [a, b] = [(); 2].map(|()| places.choose(rng).copied().unwrap_or_default());
    let orders = [
        Order::move_to(a),
        Order::attack_move(a),
        Order::patrol([a, b]),
        Order::guard(a),
        Order::ambush(a, b, 4.0),
        Order::scatter(5.0),
    ];
    // An order to nobody is refused, which does no harm.
    _ = arena.apply(Command::order(&members, orders.choose(rng).expect("there are six").clone()));
    let missing = strength.saturating_sub(arena.ai().squad(squad).len()) as u32;
    arena.apply(Command::reinforce(squad, missing)).expect("there is room");
    arena.apply(Command::door("shutter", arena.ticks() % MINUTE < MINUTE / 2)).expect("there is a shutter");
}

/// Puts a building up beside someone, or pulls the oldest down if there are enough. Returns whether one was put up.
fn build(arena: &mut Arena, rng: &mut Pcg32) -> bool {
    let (squad, most) = *BUILT.choose(rng).expect("there are two");
    if let standing @ [oldest, ..] = arena.ai().squad(squad)
        && standing.len() >= most
    {
        arena.apply(Command::kill(*oldest)).expect("it stands");
        return false;
    }
    let bodies = Vec::from_iter(arena.fighters().map(|fighter| fighter.location()));
    let beside: Location = arena.terrain().ground_under(bodies.choose(rng).copied().unwrap_or_default());
    let site: [f32; 2] = beside.position().map(|along| along + rng.random_range(-3.0..3.0));
    arena.apply(Command::spawn(squad, 1, Location::new(site, beside.height().unwrap_or(0.0)))).is_ok()
}
