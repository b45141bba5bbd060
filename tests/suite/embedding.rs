//! `Ai` in a game that is not the arena.

use crate::embedding_game::{BLUE, Game, RED, beasts, bestiary, distance, settings};
use critters::{Act, Ai, Arena, Body, Cell, Error, Event, Failure, Goal, GoalKind, Grid, Interest, Order, Passage};
use critters::{Replay, Route, Score, Settings, Situation, Terrain};
use std::sync::atomic::{AtomicU32, Ordering};

#[test]
fn minds_can_be_sent_and_shared() {
    fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Ai, Arena, Replay, Settings, Order, Grid, Error)>();

    let game = Game::skirmish();
    let look = || (game.ai.hash(), game.ai.intents().count());
    let seen = std::thread::scope(|scope| [scope.spawn(look), scope.spawn(look)].map(|it| it.join().unwrap()));
    assert_eq!(seen, [look(), look()]);
}

#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_gives_the_same_hash() {
    let mut start = Game::new(Grid::new(120, 100, pillars).unwrap(), 1, 30);
    let free = (0..120 * 100).map(|n| (n % 120, n / 120)).filter(|(x, y)| x % 2 == 1 && y % 2 == 1);
    for (nth, (x, y)) in free.take(2400).enumerate() {
        let species = ["wolf", "archer", "hare", "nurse"][nth % 4];
        start.add(species, if x / 20 % 2 == 0 { RED } else { BLUE }, [x as f32 + 0.5, y as f32 + 0.5]);
    }
    for (nth, squad) in start.team(RED).chunks(40).enumerate() {
        start.ai.order(squad, Order::attack_move([111.5, 3.5 + 2.0 * nth as f32])).unwrap();
        start.ai.add_item("herb", critters::ItemKind::Heal, [19.5, 1.5 + 2.0 * nth as f32]).unwrap();
    }
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let (mut game, pool) = (start.clone(), rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
        let hashes = [(); 6].map(|()| {
            pool.install(|| game.run(10));
            game.ai.hash()
        });
        assert!((2100..2400).contains(&game.bodies.len()), "some die, and enough are left to be shared out");
        hashes
    });
    assert_eq!((one, one), (two, five));
}

fn pillars(x: u32, y: u32) -> Cell {
    if x.is_multiple_of(6) && y.is_multiple_of(6) { Cell::Wall } else { Cell::Ground }
}

#[test]
fn looking_into_minds_changes_nothing() {
    let (mut watched, mut alone, mut rated) = (Game::skirmish(), Game::skirmish(), 0);
    for _ in 0..150 {
        for (id, body) in &watched.bodies {
            let (ai, grid) = (&watched.ai, &watched.grid);
            let top = ai.explain(*id, grid).unwrap().goals.into_iter().find(|goal| goal.is_top);
            assert!(top.is_none_or(|top| top.kind == ai.goal(*id).unwrap()));
            rated += ai.rate_ground(*id, grid, &[[1.0, 1.0], body.at]).unwrap().len();
            ai.team_view(body.team).explain(*id, grid).unwrap();
            ai.holds(&[*id], &"EnemyWithin(5)".parse().unwrap()).unwrap();
        }
        watched.ai.to_bytes();
        assert_eq!(watched.ai.hash(), alone.ai.hash(), "at tick {}", alone.ai.ticks());
        watched.tick();
        alone.tick();
    }
    assert!(rated > 0);
}

#[test]
fn a_teams_view_holds_no_enemy_goal() {
    let game = Game::skirmish();
    for (id, body) in &game.bodies {
        for team in [RED, BLUE] {
            let (view, own) = (game.ai.team_view(team), body.team == team);
            assert_eq!(view.goal(*id), game.ai.goal(*id).ok().filter(|_| own));
            assert_eq!(view.explain(*id, &game.grid).is_some(), own);
        }
    }
    assert!(game.team(BLUE).iter().all(|wolf| game.ai.goal(*wolf).unwrap() != "idle"));
}

#[test]
fn a_walk_takes_as_long_at_any_tick_rate() {
    let seconds = [30, 5, 10, 20, 60, 144].map(|rate| {
        let grid = Grid::new(40, 12, |x, y| if x == 20 && y < 8 { Cell::Wall } else { Cell::Ground }).unwrap();
        let mut game = Game::new(grid, 1, rate);
        let pack = [2.5, 3.5, 4.5].map(|y| game.add("wolf", RED, [2.5, y]));
        game.ai.order(&pack, Order::wait(2.0).then(Order::move_to([37.0, 3.0]))).unwrap();
        while !game.ai.events().iter().any(|event| matches!(event, Event::OrderDone { .. })) {
            game.tick();
            assert!(game.ai.ticks() < 20 * rate, "they do not arrive at {rate} ticks a second");
            assert!(game.bodies.values().all(|body| game.grid.can_move(Passage::new(body.at, body.at, 0.34))));
        }
        assert!(game.bodies.values().all(|body| distance(body.at, [37.0, 3.0]) < 2.0));
        game.ai.ticks() as f32 / game.rate
    });
    assert!(seconds.iter().all(|each| (each / seconds[0] - 1.0).abs() < 0.2), "{seconds:?}");
}

#[test]
fn a_weapon_fires_as_often_at_any_tick_rate() {
    for rate in [10, 30, 60, 144] {
        let mut game = Game::new(Grid::new(20, 20, |_, _| Cell::Ground).unwrap(), 1, rate);
        let (_, dummy) = (game.add("archer", RED, [5.0, 10.0]), game.add("nurse", BLUE, [11.0, 10.0]));
        game.ai.set_steered(dummy, false).unwrap();
        game.run(rate * 78 / 10);
        assert_eq!(game.bodies[&dummy].health, 50.0 - 10.0 * 4.0, "at {rate} ticks a second");
    }
}

#[test]
fn an_actor_is_walked_round_and_never_steered() {
    let mut game = Game::open(20, 10);
    let (wolf, car) = (game.add("wolf", RED, [2.0, 5.0]), game.ai.add_actor("nurse", RED, [10.0, 5.0]).unwrap());
    game.ai.order(&[wolf], Order::move_to([18.0, 5.0])).unwrap();
    for _ in 0..180 {
        game.tick();
        assert!(game.ai.intents().map(|(id, _)| id).eq([wolf]));
        assert_eq!(game.ai.intent(car).unwrap().velocity(), [0.0, 0.0]);
        assert!(distance(game.bodies[&wolf].at, [10.0, 5.0]) > 0.65);
    }
    assert!(distance(game.bodies[&wolf].at, [18.0, 5.0]) < 0.5);
}

#[test]
fn an_order_about_the_dead_fails_once() {
    let mut game = Game::open(20, 10);
    let (wolf, hare) = (game.add("wolf", RED, [2.0, 5.0]), game.add("hare", BLUE, [9.0, 5.0]));
    game.kill(hare);
    let heir = game.add("hare", RED, [9.0, 5.0]);
    let given = game.ai.order(&[wolf], Order::get_item(hare)).unwrap();
    let mut ends = Vec::new();
    for _ in 0..30 {
        game.tick();
        ends.extend(game.ai.events().iter().filter(|event| !matches!(event, Event::GoalChanged { .. })).cloned());
    }
    assert!(matches!(ends[..], [Event::OrderFailed { order, reason: Failure::NoTarget, .. }] if order == given));
    assert!(heir != hare && game.bodies[&wolf].at == [2.0, 5.0]);
}

#[test]
fn a_terrain_may_take_its_time_over_a_route() {
    struct Slow(Grid, AtomicU32);

    impl Terrain for Slow {
        fn can_move(&self, passage: Passage) -> bool {
            self.0.can_move(passage)
        }

        fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
            self.0.standing_room(passage)
        }

        fn route(&self, passage: Passage) -> Route {
            if self.1.fetch_add(1, Ordering::Relaxed) < 20 { Route::not_yet() } else { self.0.route(passage) }
        }
    }

    let slow = Slow(Grid::from_rows(["...#...", "...#...", "......."]).unwrap(), AtomicU32::new(0));
    let (mut ai, mut at) = (Ai::new(beasts(), 1), [0.5, 0.5]);
    let wolf = ai.add_creature("wolf", RED, at).unwrap();
    ai.order(&[wolf], Order::move_to([6.5, 0.5])).unwrap();
    for _ in 0..150 {
        ai.tick(&slow);
        let [x, y] = ai.intent(wolf).unwrap().velocity();
        at = [at[0] + x / 30.0, at[1] + y / 30.0];
        ai.set_body(wolf, Body::at(at)).unwrap();
    }
    assert!(distance(at, [6.5, 0.5]) < 0.5 && slow.1.into_inner() > 20, "it is at {at:?}");
}

#[test]
fn nonsense_from_a_games_own_goal_goes_no_further() {
    /// Gives its number as the score, the rating or the destination.
    struct Mad(usize, f32);

    impl GoalKind for Mad {
        fn reacts_to(&self, _me: &Situation) -> Interest {
            Interest::Enemies
        }

        fn score(&self, _me: &Situation, _goal: &Goal, score: &mut Score) {
            score.times("madness", if self.0 == 0 { self.1 } else { 10.0 });
        }

        fn rate(&self, _me: &Situation, _goal: &Goal, ratings: &mut critters::Ratings) {
            ratings.add(|_| if self.0 == 1 { self.1 } else { 0.0 });
        }

        fn act(&self, _me: &Situation, goal: &Goal) -> Act {
            if self.0 == 2 { Act::go_to([self.1; 2]).facing([self.1; 2]) } else { Act::go_to(goal.position()) }
        }
    }

    for (part, number) in (0..3).flat_map(|part| [f32::NAN, f32::INFINITY, f32::MIN].map(|number| (part, number))) {
        let mut game = Game::open(20, 10);
        game.ai = Ai::with_settings(beasts(), 1, &Settings::default().goal_kind("tend", Mad(part, number))).unwrap();
        let (nurse, _) = (game.add("nurse", RED, [5.0, 5.0]), game.add("hare", BLUE, [12.0, 5.0]));
        for _ in 0..60 {
            game.ai.tick(&game.grid);
            let intent = game.ai.intent(nurse).unwrap();
            let numbers = [intent.velocity(), intent.facing()];
            assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{number} in part {part}: {numbers:?}");
        }
    }
}

#[test]
fn a_new_bestiary_applies_at_once_and_keeps_orders() {
    let mut game = Game::open(60, 10);
    let wolf = game.add("wolf", RED, [2.0, 5.0]);
    let order = game.ai.order(&[wolf], Order::move_to([58.0, 5.0])).unwrap();
    game.run(30);

    let before = game.ai.hash();
    let refusal = game.ai.set_bestiary(bestiary("Bestiary()")).unwrap_err();
    assert!(refusal.to_string().contains("`wolf` is still in use") && game.ai.hash() == before);

    game.ai.set_bestiary(bestiary(r#"Bestiary(species: {"ant": (), "wolf": (speed: 1, wander: 0)})"#)).unwrap();
    game.run(15);
    let from = game.bodies[&wolf].at;
    game.run(60);
    let walked = distance(from, game.bodies[&wolf].at);
    assert!((1.9..=2.01).contains(&walked), "{walked}");
    assert!(game.ai.orders(wolf).eq([order]));
}

#[test]
fn settings_out_of_range_are_refused() {
    let cases = [
        (settings().tick_rate(0), "`tick_rate`"),
        (settings().tick_rate(1001), "`tick_rate`"),
        (settings().route_budget(0), "`route_budget`"),
        (settings().goal_kind("idle", crate::embedding_game::Tend), "`idle`"),
    ];
    for (settings, field) in cases {
        assert!(Ai::with_settings(beasts(), 1, &settings).unwrap_err().to_string().contains(field));
    }
}

#[test]
fn a_script_finds_the_sender_of_a_games_signal() {
    let mut game = Game::open(30, 20);
    let [caller, helper] = [[25.0, 15.0], [3.0, 3.0]].map(|at| game.add("hare", RED, at));
    let script = r#"[WaitUntil(Signalled("help")), Move(to: Sender("help"))]"#;
    game.ai.order(&[helper], script.parse().unwrap()).unwrap();
    game.run(10);
    game.ai.signal_from("help", caller).unwrap();
    game.kill(caller);
    game.run(300);
    assert!(distance(game.bodies[&helper].at, [25.0, 15.0]) < 0.5);
    assert_eq!(game.ai.signal_from("help", caller), Err(Error::StaleId(caller)));
}
