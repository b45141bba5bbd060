//! Random calls on `Ai` and `Arena`, from a fixed seed, while everything that they promise holds.

use crate::embedding_game::{Game, beasts, distance, settings};
use crate::saves::{BUSY, scenario};
use critters::{Ai, Bestiary, Cell, Event, Formation, Grid, Hazard, Id, ItemKind, Order, OrderId, Passage, Relation};
use critters::{Arena, Command, Controls, Gun, Replay, Stance, Team, Terrain};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::collections::BTreeSet;

const MAP: [&str; 10] = [
    "..........#.........",
    "..........#....###..",
    "...............#.#..",
    "..#.......#....###..",
    "...#......#.........",
    "..........####.#####",
    "..~~~.....#.........",
    "..~~~...............",
    "..........#.........",
    "..........#.........",
];
const DOORS: [(u32, u32); 3] = [(10, 2), (14, 5), (10, 7)];
const SPECIES: [&str; 4] = ["wolf", "archer", "hare", "nurse"];
const SCRIPTS: [&str; 11] = [
    "Each([Loop([Move(to: Spot([Random, Prefer(OutOfView(Enemy))], radius: 6)), Wait(0, 1)])])",
    r#"Loop([Split([(count: 1, pick: InTurn, steps: [Say("me"), Wait(0.3)]), (steps: [Timeout(1, [Orbit(squad: "marked", distance: 2)])])])])"#,
    r#"Run("flank", {"enemy": "marked"})"#,
    r#"Run("herd", {"pasture": Start})"#,
    "[Move(to: (18, 8), formation: Block, together: true), Move(to: (1, 1), formation: Flock)]",
    "Wander(radius: 4, every: 0.5)",
    "Loop([Wait(0)])",
    r#"Timeout(2, [Attack(squad: "marked")])"#,
    r#"[Get(item: "thing"), Signal("got"), Drop]"#,
    r#"With(rules: [(when: Hit, then: [Scatter(2)])], steps: [WaitUntil(Signalled("got"))])"#,
    r#"[Only(1, [Move(to: Start)]), Choose([(1, [Stop]), (1, [Speed(0.5), Follow(squad: "marked")])])]"#,
];
/// All from the eighteenth on are scripts.
const KINDS_OF_ORDER: usize = 24;
/// A body that is pushed may go this much faster than it walks.
const PUSHED: f32 = 1.5;

/// Bodies and items are picked by a number, modulo how many there are.
#[derive(Clone, Debug)]
enum Call {
    Ticks(u32),
    Spawn { species: usize, team: u8, at: [f32; 2], count: usize },
    Kill(usize),
    Steer(usize, bool),
    Mark(usize),
    Item(usize, [f32; 2]),
    Order { members: u32, queue: bool, kind: usize, pick: usize, points: [[f32; 2]; 2] },
    Door(usize, bool),
    Relation(u8, usize),
    Danger([f32; 2]),
    Swap(bool),
    Restore(bool),
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    // Some points are in walls, sealed in, or off the map.
    let (point, pick) = (|| [-1.0..21.0_f32, -1.0..11.0_f32], || 0..60_usize);
    let order = (any::<u32>(), any::<bool>(), 0..KINDS_OF_ORDER, pick(), [point(), point()]);
    let call = prop_oneof![
        8 => (1..40_u32).prop_map(Call::Ticks),
        4 => (0..SPECIES.len(), 0..3_u8, point(), 1..5_usize)
            .prop_map(|(species, team, at, count)| Call::Spawn { species, team, at, count }),
        8 => order.prop_map(|(members, queue, kind, pick, points)| Call::Order { members, queue, kind, pick, points }),
        2 => pick().prop_map(Call::Kill),
        1 => (pick(), any::<bool>()).prop_map(|(pick, steered)| Call::Steer(pick, steered)),
        1 => pick().prop_map(Call::Mark),
        2 => (0..3_usize, point()).prop_map(|(kind, at)| Call::Item(kind, at)),
        2 => (0..DOORS.len(), any::<bool>()).prop_map(|(door, open)| Call::Door(door, open)),
        1 => (0..3_u8, 0..3_usize).prop_map(|(team, relation)| Call::Relation(team, relation)),
        1 => point().prop_map(Call::Danger),
        1 => any::<bool>().prop_map(Call::Swap),
        2 => any::<bool>().prop_map(Call::Restore),
    ];
    proptest::collection::vec(call, 1..70)
}

/// Renumbers the species and the goal kinds, and changes sizes, weapons and a behaviour. Speeds stay.
fn other_beasts() -> Bestiary {
    let mut bestiary = beasts();
    let [mut wolf, mut hare] = ["wolf", "hare"].map(|name| bestiary.species(name).unwrap().clone());
    (wolf.radius, wolf.sight, hare.weapon) = (0.45, 5.0, wolf.weapon.take());
    bestiary.declare_goal_kind("idle_chatter").unwrap();
    for (name, species) in [("ant", wolf.clone()), ("wolf", wolf), ("hare", hare)] {
        bestiary.add_species(name, species).unwrap();
    }
    bestiary.add_behaviour("hold", Order::wait(1.0)).unwrap();
    bestiary
}

/// `other` is any id that was ever given out, of a body or an item.
fn order(kind: usize, pick: usize, other: Id, [a, b]: [[f32; 2]; 2]) -> Order {
    use {Formation::*, Stance::*};
    match kind {
        0 => Order::move_to(a).in_formation([Pack, Line, Column, Wedge, Ring][pick % 5]),
        1 => Order::attack_move(a).together().then(Order::move_to(b)),
        2 => Order::move_to(a).lined_up_to(b),
        3 => Order::attack(other),
        4 => Order::get_item(other),
        5 => Order::follow(other, 2.0),
        6 => Order::escort(other),
        7 => Order::patrol([a, b]),
        8 => Order::guard(a),
        9 => Order::ambush(a, b, 3.0),
        10 => Order::flee(a, 6.0),
        11 => Order::scatter(3.0),
        12 => Order::hold(),
        13 => Order::stop(),
        14 => Order::stance([Aggressive, Defensive, HoldGround, HoldFire, Passive][pick % 5]),
        15 => Order::wait(0.5).forever().until("EnemyWithin(4)".parse().unwrap()),
        16 => Order::goal("tend", other, 1.0),
        _ => SCRIPTS[pick % SCRIPTS.len()].parse().unwrap(),
    }
}

/// A game, with the books that its promises are checked against.
#[derive(Clone)]
struct Audit {
    game: Game,
    ids: Vec<Id>,
    /// The orders that have not ended.
    running: BTreeSet<OrderId>,
}

impl Audit {
    fn new() -> Self {
        let mut game = Game::new(Grid::from_rows(MAP).unwrap(), 1, 30);
        game.ai.add_to_squad("marked", &[]).unwrap();
        Self { game, ids: Vec::new(), running: BTreeSet::new() }
    }

    fn note(&mut self, id: Id) {
        assert!(!self.ids.contains(&id), "id {id} was given out twice");
        self.ids.push(id);
    }

    fn make(&mut self, call: &Call) {
        let bodies: Vec<Id> = self.game.bodies.keys().copied().collect();
        let body = |pick: usize| bodies.get(pick % bodies.len().max(1)).copied().into_iter();
        let Game { ai, grid, .. } = &mut self.game;
        match *call {
            Call::Ticks(ticks) => (0..ticks).for_each(|_| self.tick()),
            Call::Spawn { species, team, at, count } => (0..count).for_each(|_| {
                let id = self.game.add(SPECIES[species], Team::new(team), at);
                self.note(id);
            }),
            Call::Kill(pick) => body(pick).for_each(|id| self.game.kill(id)),
            Call::Steer(pick, steered) => body(pick).for_each(|id| ai.set_steered(id, steered).unwrap()),
            Call::Mark(pick) => body(pick).for_each(|id| ai.add_to_squad("marked", &[id]).unwrap()),
            Call::Item(kind, at) => {
                let id = ai.add_item("thing", [ItemKind::Heal, ItemKind::Boost, ItemKind::Carry][kind], at).unwrap();
                self.note(id);
            }
            Call::Order { members, queue, kind, pick, points } => {
                let members = (0..).zip(&bodies).filter(|(nth, _)| members >> (nth % 32) & 1 == 1);
                let members: Vec<Id> = members.map(|(_, id)| *id).collect();
                if !members.is_empty() {
                    let order = order(kind, pick, self.ids[pick % self.ids.len()], points);
                    let given = if queue { ai.queue(&members, order) } else { ai.order(&members, order) };
                    assert!(self.running.insert(given.unwrap()), "an order's id was given out twice");
                }
            }
            Call::Door(door, open) => {
                grid.set_cell(DOORS[door].0, DOORS[door].1, if open { Cell::Ground } else { Cell::Wall }).unwrap();
            }
            Call::Relation(team, relation) => {
                let relation = [Relation::Enemy, Relation::Neutral, Relation::Allied][relation];
                ai.set_relation(Team::new(team), Team::new((team + 1) % 3), relation);
            }
            Call::Danger(at) => {
                ai.report_noise(at, 1.0).unwrap();
                ai.report_hazard(Hazard::new(at, [3.0, 0.0], 1.0)).unwrap();
            }
            Call::Swap(other) => ai.set_bestiary(if other { other_beasts() } else { beasts() }).unwrap(),
            Call::Restore(_) => {}
        }
    }

    fn tick(&mut self) {
        let before = self.game.bodies.clone();
        self.game.tick();
        let Game { ai, grid, bodies, .. } = &self.game;
        for (id, body) in bodies {
            let (species, intent) = (ai.bestiary().species(body.species).unwrap(), ai.intent(*id).unwrap());
            let [speed, facing] = [intent.velocity(), intent.facing()].map(|vector| distance(vector, [0.0; 2]));
            assert!(speed <= species.speed * PUSHED + 1e-3, "{body:?} goes at {speed}");
            assert!((facing - 1.0).abs() < 1e-3, "{body:?} faces {:?}", intent.facing());
            // One that was put in a wall, or had a door closed on it, is excused.
            let from = before[id].at;
            let stood = grid.can_move(Passage::new(from, from, species.radius));
            let clear = grid.can_move(Passage::new(from, body.at, species.radius - 1e-3));
            assert!(clear || !stood, "{body:?} stepped into a wall from {from:?}");
        }
        for event in ai.events() {
            if let Event::OrderDone { order, .. }
            | Event::OrderFailed { order, .. }
            | Event::OrderCancelled { order, .. } = event
            {
                assert!(self.running.remove(order), "{event:?} is about an order that had ended");
            }
        }
        assert!(bodies.keys().flat_map(|id| ai.orders(*id)).all(|order| self.running.contains(&order)));
    }
}

/// Runs `PROPTEST_CASES` cases, by default 256, divided by what one costs.
fn check<S: Strategy>(cost: u32, strategy: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let cases = Config::default().cases.div_ceil(cost);
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 2000, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    runner.run(&strategy, test).unwrap_or_else(|failure| panic!("{failure:?}"));
}

#[test]
fn random_calls_break_no_promise() {
    check(1, calls(), |calls| {
        let (mut unbroken, mut restored) = (Audit::new(), Audit::new());
        for call in &calls {
            unbroken.make(call);
            restored.make(call);
            let Game { ai, grid, bodies, .. } = &mut restored.game;
            if let Call::Restore(from_bytes) = call {
                *ai = if *from_bytes { Ai::from_bytes(&ai.to_bytes(), &settings()).unwrap() } else { ai.clone() };
            }
            for id in bodies.keys() {
                prop_assert!(ai.explain(*id, grid).unwrap().goals.iter().all(|goal| goal.score.is_finite()));
            }
            prop_assert_eq!(ai.hash(), unbroken.game.ai.hash(), "after {:?}", call);
        }
        // With nobody left, every order must have had its event.
        (0..unbroken.game.bodies.len()).for_each(|_| unbroken.make(&Call::Kill(0)));
        unbroken.tick();
        prop_assert!(unbroken.running.is_empty(), "{:?} never ended", unbroken.running);
        Ok(())
    });
}

#[test]
fn random_commands_replay_alike_from_the_start_and_from_a_save() {
    let edits = [
        ("", ""),
        ("health: 30, speed: 5", "health: 12, radius: 0.45, speed: 3"),
        (r#"name: "wolves""#, r#"name: "dogs""#),
        (r#"team: "wild", species: "wolf""#, r#"team: "town", species: "guard""#),
        ("..........~~........#........", "..........~~...#####........."),
        ("Heal(10)", "Boost(speed: 2, seconds: 1)"),
    ];
    let scenarios = edits.map(|(old, new)| scenario(&BUSY.replace(old, new)));
    let point = || [-1.0..31.0_f32, -1.0..13.0_f32];
    let turns = proptest::collection::vec((0..8, 0..KINDS_OF_ORDER, 0..60_usize, [point(), point()], 1..30), 1..25);
    check(8, turns, |turns| {
        let mut arena = Arena::new(&scenarios[0], 1).unwrap();
        let (mut replay, mut save) = (Replay::new(&arena), Vec::new());
        for (nth, &(verb, kind, pick, points, ticks)) in turns.iter().enumerate() {
            if nth == turns.len() / 2 {
                save = arena.to_bytes();
            }
            let ids: Vec<Id> = arena.fighters().map(|fighter| fighter.id()).collect();
            let Some((some, &one)) = ids.get(pick % ids.len().max(1)..).and_then(|ids| Some((ids, ids.first()?)))
            else {
                return Ok(());
            };
            let walk = [points[0][0] - 15.0, points[0][1] - 6.0];
            let command = match verb {
                0 | 1 => Command::order(some, order(kind, pick, ids[0], points)),
                2 => Command::queue(some, order(kind, pick, ids[0], points)),
                3 => Command::control(one, Controls::new(walk, points[1]).firing(Some(Gun::Weapon))),
                4 => Command::release(one),
                5 => Command::door("gate", pick % 2 == 0),
                6 => Command::reinforce(["guards", "wolves"][pick % 2], 2),
                _ => Command::reload(scenarios[pick % scenarios.len()].clone()),
            };
            // Some name a squad or a goal kind that this match lacks.
            let before = arena.hash();
            prop_assert!(replay.record_command(&mut arena, command).is_ok() || arena.hash() == before);
            (0..ticks).for_each(|_| replay.record_tick(&mut arena));
            for fighter in arena.fighters() {
                let [x, y] = fighter.location().position();
                prop_assert!((0.0..30.0).contains(&x) && (0.0..12.0).contains(&y), "{:?} has left the map", fighter);
            }
        }
        let replay = Replay::from_bytes(&replay.to_bytes(), &settings()).unwrap();
        for mut again in [replay.start().clone(), Arena::from_bytes(&save, &settings()).unwrap()] {
            while replay.advance(&mut again).unwrap() {}
            prop_assert_eq!(again.hash(), arena.hash());
        }
        Ok(())
    });
}
