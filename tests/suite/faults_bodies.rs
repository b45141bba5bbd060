//! Bodies that are not ideal, and terrains that answer badly.

use crate::embedding_game::{Game, RED, bestiary};
use crate::tape::{distance, meets, tapes};
use critters::{Ai, Body, Cell, Event, Failure, Grid, Id, Order, Passage, Route, Terrain};
use glam::Vec2;

#[test]
fn a_vehicle_does_not_circle_its_mark() {
    for (fields, count) in
        [("speed: 6, turn_rate: 45", 1), ("speed: 9, turn_rate: 100, acceleration: 8", 1), ("turn_rate: 70", 6)]
    {
        meets(&format!(
            r#"map: Open(50, 50), species: {{"it": (radius: 0.7, {fields})}},
            squads: [(name: "it", team: "a", species: "it", count: {count}, at: (12, 25), script: [
                Move(to: (26, 25)), Move(to: (26, 28)), Move(to: (22, 26)), Signal("parked"),
            ])], expect: [
                Eventually(squad: "it", that: All([Signalled("parked"), At(around: (22, 26), radius: 2)]), by: 40),
                NeverStuck(for: 40),
            ]"#
        ));
    }
}

#[test]
fn a_slow_walker_is_not_taken_for_stuck() {
    meets(
        r#"map: Open(9, 9), species: {"snail": (speed: 0.08)},
        squads: [(name: "it", team: "a", species: "snail", at: (2, 4), script: [Move(to: (6, 4))])],
        expect: [NeverStuck(for: 60), Arrives(squad: "it", at: (6, 4), within: 0.5, by: 80)]"#,
    );
}

fn field() -> Grid {
    Grid::new(40, 20, |x, y| if x == 20 && y > 3 { Cell::Wall } else { Cell::Ground }).unwrap()
}

fn hares(count: usize, seed: u64) -> (Ai, Vec<(Id, Vec2)>) {
    let mut ai = Ai::new(bestiary(r#"Bestiary(species: {"hare": (speed: 5)})"#), seed);
    let places = (0..count).map(|nth| Vec2::new(4.0 + (nth % 3) as f32, 9.0 + (nth / 3) as f32));
    let hares = places.map(|at| (ai.add_creature("hare", RED, at).unwrap(), at)).collect();
    (ai, hares)
}

/// How the orders that ended on the last tick did.
fn ends(ai: &Ai) -> impl Iterator<Item = Result<(), Failure>> {
    ai.events().iter().filter_map(|event| match event {
        Event::OrderDone { .. } => Some(Ok(())),
        Event::OrderFailed { reason, .. } => Some(Err(*reason)),
        _ => None,
    })
}

#[test]
fn a_body_that_lags_its_intent_comes_to_rest() {
    // From the velocities that were wanted so far, the latest last, and the present one.
    type Controller = fn(&[Vec2], Vec2) -> Vec2;
    let controllers: [(&str, Controller); 4] = [
        ("smoothed by 0.15 s", |wanted, now| now.lerp(wanted[wanted.len() - 1], 1.0 / 4.5)),
        ("smoothed by 0.4 s", |wanted, now| now.lerp(wanted[wanted.len() - 1], 1.0 / 12.0)),
        ("short of grip", |wanted, now| now.move_towards(wanted[wanted.len() - 1], 14.0 / 30.0)),
        ("three ticks late", |wanted, _| wanted[wanted.len().saturating_sub(4)]),
    ];
    let ground = Grid::new(40, 20, |_, _| Cell::Ground).unwrap();
    for ((name, controller), count) in controllers.into_iter().flat_map(|each| [(each, 1), (each, 8)]) {
        let (mut ai, hares) = hares(count, 3);
        ai.order(&Vec::from_iter(hares.iter().map(|(id, _)| *id)), Order::move_to([30.0, 12.0])).unwrap();
        let mut bodies: Vec<_> = hares.into_iter().map(|(id, at)| (id, at, Vec2::ZERO, Vec::new())).collect();
        let mut ended = Vec::new();
        for tick in 0..20 * 30 {
            ai.tick(&ground);
            ended.extend(ends(&ai));
            for (id, at, velocity, wanted) in &mut bodies {
                wanted.push(ai.intent(*id).unwrap().velocity().into());
                *velocity = controller(wanted, *velocity);
                *at += *velocity / 30.0;
                ai.set_body(*id, Body::at(*at)).unwrap();
                assert!(tick < 18 * 30 || velocity.length() < 0.02, "{count} {name}: {velocity} on tick {tick}");
            }
        }
        assert_eq!(ended, [Ok(())], "{count} {name}");
        let within = if count == 1 { 0.5 } else { 2.5 };
        assert!(bodies.iter().all(|(_, at, ..)| distance((*at).into(), [30.0, 12.0]) < within), "{count} {name}");
    }
}

/// Ticks one hare. Returns where it is then, and how orders ended.
fn walk(
    ai: &mut Ai,
    (id, mut at): (Id, Vec2),
    terrain: &dyn Terrain,
    seconds: u32,
) -> (Vec2, Vec<Result<(), Failure>>) {
    let mut ended = Vec::new();
    for _ in 0..seconds * 30 {
        ai.tick(terrain);
        ended.extend(ends(ai));
        at += Vec2::from(ai.intent(id).unwrap().velocity()) / 30.0;
        ai.set_body(id, Body::at(at)).unwrap();
    }
    (at, ended)
}

#[test]
fn a_rooted_creature_waits_and_then_goes_on_with_its_step() {
    let (mut ai, hares) = hares(1, 1);
    let (id, start) = hares[0];
    ai.order(&[id], Order::move_to([30.0, 12.0]).then(Order::move_to([35.0, 3.0]))).unwrap();
    let (at, _) = walk(&mut ai, (id, start), &field(), 2);
    ai.set_body(id, Body::at(at).boosted(Some(0.0))).unwrap();
    assert_eq!(walk(&mut ai, (id, at), &field(), 45), (at, vec![]));
    ai.set_body(id, Body::at(at).boosted(None)).unwrap();
    assert_eq!(ai.explain(id, &field()).unwrap().route.last(), Some(&[30.0, 12.0].into()));
    let (at, ended) = walk(&mut ai, (id, at), &field(), 14);
    assert!(at.distance(Vec2::new(35.0, 3.0)) < 0.5 && ended == [Ok(())]);
}

/// The field, with routes of its own.
struct Misleading(Grid, fn(&Grid, Passage) -> Route);

impl Terrain for Misleading {
    fn can_move(&self, passage: Passage) -> bool {
        self.0.can_move(passage)
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.0.standing_room(passage)
    }

    fn route(&self, passage: Passage) -> Route {
        self.1(&self.0, passage)
    }
}

fn cross(route: fn(&Grid, Passage) -> Route) -> Vec<Result<(), Failure>> {
    let (mut ai, hares) = hares(1, 1);
    ai.order(&[hares[0].0], Order::move_to([30.0, 12.0])).unwrap();
    walk(&mut ai, hares[0], &Misleading(field(), route), 90).1
}

#[test]
fn a_wrong_or_endless_route_ends_the_order() {
    let routes: [fn(&Grid, Passage) -> Route; 6] = [
        |_, passage| Route::found([passage.to()]),
        |_, passage| Route::found([[15.0, 10.0], [25.0, 10.0], passage.to()]),
        |_, _| Route::found([[f32::NAN; 2]]),
        |_, _| Route::not_yet(),
        |_, passage| Route::stage([passage.from()]),
        |_, _| Route::stage([[10.0, 10.0]]),
    ];
    for (nth, route) in routes.into_iter().enumerate() {
        let ended = cross(route);
        assert!(matches!(ended[..], [Err(Failure::Unreachable | Failure::Stuck)]), "route {nth}: {ended:?}");
    }
}

#[test]
fn a_game_may_give_its_routes_a_corner_at_a_time() {
    let ended = cross(|grid, passage| {
        let route = grid.route(passage);
        assert!(route.is_found());
        let corners = Vec::from_iter(route.locations().map(|corner| corner.position()));
        let far = corners.iter().position(|corner| distance(*corner, passage.from()) > 8.0);
        match far.map(|far| corners.split_at(far + 1)) {
            Some((stage, [_, ..])) => Route::stage(stage.iter().copied()),
            _ => route,
        }
    });
    assert_eq!(ended, [Ok(())]);
}

#[test]
fn a_teleported_creature_takes_its_post_along_and_a_pushed_one_walks_back() {
    let mut game = Game::open(40, 20);
    let [sent, pushed] = [5.0, 15.0].map(|y| game.add("hare", RED, [5.0, y]));
    game.run(5);
    for id in [sent, pushed] {
        game.bodies.get_mut(&id).unwrap().at[0] = 30.0;
    }
    game.ai.teleport(sent, [30.0, 5.0]).unwrap();
    game.run(240);
    assert_eq!(game.bodies[&sent].at, [30.0, 5.0]);
    assert!(distance(game.bodies[&pushed].at, [5.0, 15.0]) < 0.5);
    assert!(game.ai.teleport(sent, [f32::NAN, 0.0]).is_err());
}

#[test]
fn the_steady_facing_follows_the_way_and_not_the_zig_zag() {
    let world = r#"map: Open(60, 21), species: {"it": (wander: 1)},
        squads: [(name: "it", team: "a", species: "it", at: (3, 10), script: [Move(to: (57, 10))])]"#;
    for mut tape in tapes(1.0, world) {
        let (id, mut swings) = (tape.one("it", 0.0).id, [0.0; 2]);
        let facings = |ai: &Ai| ai.intent(id).map(|it| [it.facing(), it.steady_facing()].map(Vec2::from)).unwrap();
        for _ in 0..240 {
            let before = facings(tape.arena.ai());
            tape.arena.tick();
            let after = facings(tape.arena.ai());
            let turns = [0, 1].map(|nth| before[nth].angle_to(after[nth]).abs().to_degrees());
            assert!(turns[1] <= 270.1 / 30.0 && after[1].x > 0.95);
            swings = [swings[0] + turns[0], swings[1] + turns[1]];
        }
        assert!(swings[1] < swings[0] / 10.0, "{swings:?}");
    }
}
