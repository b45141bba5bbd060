//! How long ticks and snapshots take. A tick here includes the arena's own work.

use crate::{on_threads, rows, scenario, start};
use critters::{Arena, Command, Id, Order, Passage, Recorder, Scenario, Terrain};
use rand::{RngExt, SeedableRng};
use std::hint::black_box;
use std::time::Instant;

/// Squads of 20 on a chequerboard, 16 cells a creature, each patrolling into an enemy's square. Nobody dies.
pub fn battlefield(creatures: u32) -> Scenario {
    scenario(&war_text(creatures, "", |width, depth| format!("Open({width}, {depth})")))
}

/// `fields` are added to the species, and `map` is told the size that is needed.
fn war_text(creatures: u32, fields: &str, map: impl FnOnce(u32, u32) -> String) -> String {
    let across = f64::from(creatures / 20).sqrt().ceil() as u32;
    let squads = (0..creatures / 20).map(|nth| {
        let (column, row) = (nth % across, nth / across);
        let (team, home, away) =
            ((column + row) % 2, (18 * column + 9, 18 * row + 9), (18 * column + 27, 18 * row + 9));
        format!(
            r#"(name: "{nth}", team: "{team}", species: "soldier", at: {home:?}, count: 20, spread: 7,
                script: [Run("patrol", {{"route": [{away:?}, {home:?}]}})]),"#
        )
    });
    format!(
        r#"(map: {}, squads: [{}],
            species: {{"soldier": (health: 1000000, speed: 4, radius: 0.3, {fields}
                       weapon: (damage: 10, cooldown: 1, range: 7, best_range: (4, 6), projectile_speed: 20))}})"#,
        map(18 * across + 18, 18 * across),
        squads.collect::<String>()
    )
}

fn with_abilities(creatures: u32) -> Scenario {
    const ABILITIES: &str = r#"abilities: {
        "mend": (target: Friend, range: 5, cooldown: 6, effects: [Heal(20)]),
        "grenade": (target: Enemy, range: 8, area: 2, lobbed: true, projectile_speed: 10, cooldown: 8, effects: [Damage(20), Stun(0.5)]),
    },"#;
    scenario(&war_text(creatures, ABILITIES, |width, depth| format!("Open({width}, {depth})")))
}

/// A grid with a pillar at each corner of the chequerboard.
fn among_pillars(creatures: u32) -> Scenario {
    let is_pillar = |along: u32| along > 0 && (along + 1) % 18 < 2;
    let letter = |x: u32, y: u32| if is_pillar(x) && is_pillar(y) { '#' } else { '.' };
    scenario(&war_text(creatures, "", |width, depth| rows(width, depth, letter)))
}

/// A floor with a pillar at each corner of the chequerboard.
fn on_a_level(creatures: u32) -> Scenario {
    fn quad(corners: [[u32; 3]; 4]) -> String {
        corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
    }
    let mut loader = critters::Loader::in_memory();
    let text = war_text(creatures, "", |width, depth| {
        let mut model = quad([[0, 0, 0], [0, 0, depth], [width, 0, depth], [width, 0, 0]]);
        for (x, z) in (17..width - 2).step_by(18).flat_map(|x| (17..depth - 2).step_by(18).map(move |z| (x, z))) {
            for &[[x, z], [to_x, to_z]] in [[x, z], [x, z + 2], [x + 2, z + 2], [x + 2, z], [x, z]].array_windows() {
                model += &quad([[x, 0, z], [to_x, 0, to_z], [to_x, 3, to_z], [x, 3, z]]);
            }
        }
        loader.add("field.obj", model);
        r#"File("field.obj")"#.to_owned()
    });
    loader.add("war.ron", text).scenario("war.ron").unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

/// The mean and the longest of some ticks, in milliseconds.
fn time_ticks(arena: &mut Arena, ticks: u32) -> (f64, f64) {
    let times = (0..ticks).map(|_| {
        let began = Instant::now();
        arena.tick();
        began.elapsed().as_secs_f64() * 1e3
    });
    times.fold((0.0, 0.0), |(mean, most), time| (mean + time / f64::from(ticks), time.max(most)))
}

pub fn war() {
    let wars = [
        ("a grid", battlefield as fn(u32) -> Scenario, &[200, 2_000, 10_000, 100_000][..]),
        ("a grid, among pillars", among_pillars, &[200, 2_000]),
        ("a grid, with abilities", with_abilities, &[200, 2_000]),
        ("a level", on_a_level, &[200, 2_000]),
    ];
    println!("| War on | Creatures | ns a creature | ms a tick, one thread | Slowest | Two threads | Slowest |");
    println!("|---|---|---|---|---|---|---|");
    for (name, make, sizes) in wars {
        for &creatures in sizes {
            let scenario = make(creatures);
            let [(one, slowest_of_one), (two, slowest_of_two)] =
                [1, 2].map(|threads| on_threads(threads, || time_ticks(&mut start(&scenario, 1), 300)));
            let each = one * 1e6 / f64::from(creatures);
            println!(
                "| {name} | {creatures} | {each:.0} | {one:.2} | {slowest_of_one:.2} | {two:.2} | {slowest_of_two:.2} |"
            );
        }
    }
}

/// The two take turns, a second at a time.
pub fn rest() {
    const CREATURES: u32 = 50_000;
    let friends = war_text(CREATURES, "", |width, depth| format!("Open({width}, {depth})"))
        .replace(r#"team: "1""#, r#"team: "0""#)
        .replace("script: [", "script: [Hold, ");
    let (mut arenas, mut times) = ([scenario(&friends), battlefield(CREATURES)].map(|it| start(&it, 1)), [0.0; 2]);
    for _ in 0..10 {
        for (arena, time) in arenas.iter_mut().zip(&mut times) {
            *time += on_threads(1, || time_ticks(arena, Arena::TICK_RATE).0);
        }
    }
    println!("Of {CREATURES} creatures, a resting one costs {:.2} of a fighting one", times[0] / times[1]);
}

pub fn dense_melee() {
    println!("| Biters in one heap | ns a creature |\n|---|---|");
    for creatures in [1_000, 4_000, 16_000] {
        let squad = |team: &str| {
            format!(r#"(name: "{team}", team: "{team}", species: "biter", at: (100, 100), count: {})"#, creatures / 2)
        };
        let scenario = scenario(&format!(
            r#"(map: Open(200, 200), squads: [{}, {}],
                species: {{"biter": (health: 1000000, radius: 0.3, weapon: (damage: 1, cooldown: 0.5, range: 0.3))}})"#,
            squad("a"),
            squad("b")
        ));
        let (mean, _) = on_threads(1, || time_ticks(&mut start(&scenario, 1), 150));
        println!("| {creatures} | {:.0} |", mean * 1e6 / f64::from(creatures));
    }
}

/// On the Moving AI map that `CRITTERS_MAP` names, or else on a 768 x 768 field of blocks.
pub fn mass_order() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let map = match std::env::var("CRITTERS_MAP") {
        Ok(path) => format!(
            "Rows({:?})",
            critters::load_map(path).expect("it is a map").to_string().lines().collect::<Vec<_>>()
        ),
        Err(_) => {
            let blocks: Vec<bool> = (0..64 * 64).map(|_| rng.random_bool(0.25)).collect();
            rows(768, 768, |x, y| if blocks[(y / 12 * 64 + x / 12) as usize] { '#' } else { '.' })
        }
    };
    let grid = start(&scenario(&format!("(map: {map})")), 1).grid().unwrap().clone();
    let mut point = || [grid.width(), grid.height()].map(|side| rng.random_range(0..side) as f32 + 0.5);
    let is_long_trip = |[from, to]: &[[f32; 2]; 2]| {
        let far = (from[0] - to[0]).hypot(from[1] - to[1]) > grid.width() as f32 / 2.0;
        far && grid.can_move(Passage::new(*from, *from, 1.5))
            && grid.standing_room(Passage::new(*from, *to, 0.3)) == Some(*to)
    };
    let trips: Vec<_> = std::iter::repeat_with(|| [point(), point()]).filter(is_long_trip).take(200).collect();
    let squads = trips.iter().enumerate().map(|(nth, [[x, y], _])| {
        format!(r#"(name: "{nth}", team: "a", species: "runner", count: 10, at: ({x}, {y})),"#)
    });
    let scenario = scenario(&format!(
        r#"(map: {map}, species: {{"runner": (radius: 0.3)}}, squads: [{}])"#,
        squads.collect::<String>()
    ));

    let mut arena = start(&scenario, 1);
    arena.tick();
    for (nth, [_, to]) in trips.iter().enumerate() {
        let members: Vec<Id> = arena.ai().squad(&nth.to_string()).to_vec();
        arena.apply(Command::order(&members, Order::move_to(*to))).expect("the order is sound");
    }
    let (mut slowest, mut all_under_way) = (0.0_f64, None);
    for tick in 1..=300 {
        slowest = slowest.max(on_threads(1, || time_ticks(&mut arena, 1).1));
        let moving = arena.fighters().filter(|fighter| fighter.velocity() != [0.0; 2]).count();
        all_under_way = all_under_way.or((moving >= 1980).then_some(tick));
    }
    println!(
        "200 squads of 10: the slowest tick took {slowest:.1} ms; 99% were under way after {all_under_way:?} ticks"
    );
}

pub fn snapshot() {
    const TIMES: u32 = 200;
    let mut arena = start(&battlefield(1_000), 1);
    time_ticks(&mut arena, 150);
    let time = |work: &dyn Fn()| {
        let began = Instant::now();
        (0..TIMES).for_each(|_| work());
        began.elapsed().as_secs_f64() * 1e3 / f64::from(TIMES)
    };
    println!("| Of 1,000 fighting creatures | ms |\n|---|---|");
    println!("| snapshot (`clone`) | {:.2} |", time(&|| drop(black_box(arena.clone()))));
    println!("| `hash` | {:.2} |", time(&|| _ = black_box(arena.hash())));
    println!(
        "| `to_bytes`, {} kB | {:.1} |",
        arena.to_bytes().len() / 1000,
        time(&|| drop(black_box(arena.to_bytes())))
    );
}

/// What a recorder adds to a tick on one thread, and the size of its file, over a minute of 200 creatures at war.
pub fn recording() {
    for (ground, scenario) in [("an open grid", battlefield(200)), ("a level", on_a_level(200))] {
        let (mut arena, mut recorder) = (start(&scenario, 1), Recorder::ring(60.0).expect("a minute is allowed"));
        let (mut ticking, mut recording) = (0.0, 0.0);
        on_threads(1, || {
            for _ in 0..60 * Arena::TICK_RATE {
                let began = Instant::now();
                arena.tick();
                let ticked = Instant::now();
                recorder.record(arena.ai(), arena.terrain()).expect("a ring takes anything");
                ticking += (ticked - began).as_secs_f64();
                recording += ticked.elapsed().as_secs_f64();
            }
        });
        let megabytes: f64 = recorder.to_bytes().expect("it has recorded").len() as f64 / 1e6;
        println!("on {ground}: {:.0}% more than the tick, {megabytes:.1} MB", 100.0 * recording / ticking);
    }
}
