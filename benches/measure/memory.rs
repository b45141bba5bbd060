//! Allocations and memory, by a counting allocator.

use crate::speed::battlefield;
use crate::{on_threads, rows, scenario, start};
use critters::{Arena, ArenaEvent, Command, Event, Id, Order};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

fn kilobytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    (stats.bytes_allocated - stats.bytes_deallocated) / 1000
}

pub fn steady_tick() {
    const TICKS: u32 = 900;
    for threads in [1, 2] {
        let scenario = battlefield(10_000);
        let allocating = on_threads(threads, || {
            let mut arena = start(&scenario, 1);
            (0..TICKS).for_each(|_| arena.tick());
            let allocates = |_: &u32| {
                let before = allocations();
                arena.tick();
                allocations() > before
            };
            (0..TICKS).filter(allocates).count()
        });
        println!(
            "10,000 fighting creatures on {threads} thread(s): {allocating} of {TICKS} ticks allocated, after as many to warm up"
        );
    }
}

/// An hour among rooms and doors: two teams get a random order every second, and reinforcements for their dead.
pub fn soak() {
    const MINUTE: u32 = 60 * Arena::TICK_RATE;
    const STRENGTH: usize = 40;
    const SQUADS: [&str; 4] = ["spitters", "biters", "archers", "brutes"];
    let is_wall = |along: u32, across: u32| along % 20 == 19 && !(8..11).contains(&(across % 20));
    let map = rows(99, 59, |x, y| if is_wall(x, y) || is_wall(y, x) { '#' } else { '.' });
    let scenario = scenario(&format!(
        r#"(map: {map},
            doors: {{"gate": (from: (39, 28), to: (39, 30), open: true)}},
            species: {{
                "spitter": (radius: 0.3, weapon: (damage: 9, cooldown: 0.8, range: 7, projectile_speed: 18)),
                "biter": (speed: 5, radius: 0.3, weapon: (damage: 8, cooldown: 0.5, range: 0.3)),
                "brute": (health: 300, speed: 3, radius: 0.7, weapon: (damage: 30, cooldown: 1.5, range: 0.5, windup: 0.3)),
            }},
            squads: [
                (name: "spitters", team: "a", species: "spitter", at: (9, 9), count: {STRENGTH}, script: [Run("hunt", {{"around": (49, 29)}})]),
                (name: "biters", team: "a", species: "biter", at: (9, 49), count: {STRENGTH}),
                (name: "archers", team: "b", species: "spitter", at: (89, 9), count: {STRENGTH}, script: [Run("patrol", {{"route": [(89, 9), (29, 29)]}})]),
                (name: "brutes", team: "b", species: "brute", at: (89, 49), count: {STRENGTH}),
            ],
            items: [(at: (49, 9), effect: Heal(50), respawn: 10), (at: (49, 49), effect: Boost(speed: 1.5, damage: 2, seconds: 8), respawn: 15)])"#
    ));
    let (mut arena, mut rng) = (start(&scenario, 1), rand_pcg::Pcg32::seed_from_u64(1));
    let (mut deaths, mut orders, mut stuck) = (0, 0, 0);
    println!("| Minute | kB in use | Deaths | Orders ended | Stuck |\n|---|---|---|---|---|");
    while arena.ticks() < 60 * MINUTE {
        if arena.ticks().is_multiple_of(Arena::TICK_RATE) {
            let squad = SQUADS.choose(&mut rng).expect("there are four");
            let members: Vec<Id> = arena.ai().squad(squad).iter().copied().filter(|_| rng.random_bool(0.4)).collect();
            let [a, b] = [(); 2].map(|()| [rng.random_range(1.0..98.0), rng.random_range(1.0..58.0)]);
            let order = [
                Order::move_to(a),
                Order::attack_move(a),
                Order::patrol([a, b]),
                Order::guard(a),
                Order::ambush(a, b, 4.0),
                Order::scatter(5.0),
            ];
            let missing = (STRENGTH - arena.ai().squad(squad).len()) as u32;
            // An order to nobody is refused, which does no harm.
            let _ = arena.apply(Command::order(&members, order.choose(&mut rng).expect("there are six").clone()));
            arena.apply(Command::reinforce(squad, missing)).expect("there is room");
            arena.apply(Command::door("gate", arena.ticks() % MINUTE < MINUTE / 2)).expect("there is a gate");
        }
        arena.tick();
        deaths += arena.events().iter().filter(|event| matches!(event, ArenaEvent::Died { .. })).count();
        for event in arena.ai().events() {
            stuck += u32::from(matches!(event, Event::Stuck { .. }));
            orders += u32::from(matches!(
                event,
                Event::OrderDone { .. } | Event::OrderFailed { .. } | Event::OrderCancelled { .. }
            ));
        }
        if arena.ticks().is_multiple_of(10 * MINUTE) {
            println!("| {} | {} | {deaths} | {orders} | {stuck} |", arena.ticks() / MINUTE, kilobytes_in_use());
        }
    }
}
