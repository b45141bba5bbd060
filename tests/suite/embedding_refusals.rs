//! Every entrance refuses numbers that are not finite and ids that are stale, and then nothing has changed.

use crate::embedding_game::{Game, RED, beasts, distance};
use critters::{Ai, Arena, Body, Command, Controls, Error, Grid, Hazard, Id, ItemKind, Line, Loader, Order, Passage};
use critters::{Species, Terrain, Weapon};

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const HERE: [f32; 2] = [5.0, 5.0];

/// Makes a call that must fail with an error that holds `words`.
#[track_caller]
fn refused<T>(ai: &mut Ai, words: &str, call: impl FnOnce(&mut Ai) -> Result<T, Error>) {
    let before = ai.hash();
    let error = call(ai).err().expect("it was accepted").to_string();
    assert!(error.contains(words), "`{words}` is not in: {error}");
    assert_eq!(ai.hash(), before, "it changed something, and said: {error}");
}

fn bad_points() -> impl Iterator<Item = [f32; 2]> {
    NOT_FINITE.into_iter().chain([f32::MAX]).flat_map(|bad| [[bad, 1.0], [1.0, bad]])
}

#[test]
fn facts_that_are_not_finite_are_refused_by_name() {
    let Game { mut ai, grid, bodies, .. } = Game::skirmish();
    let (ai, id) = (&mut ai, *bodies.keys().next().unwrap());
    for bad in bad_points() {
        refused(ai, "`position`", |ai| ai.add_creature("wolf", RED, bad));
        refused(ai, "`position`", |ai| ai.add_actor("wolf", RED, bad));
        refused(ai, "`position`", |ai| ai.add_item("herb", ItemKind::Heal, bad));
        refused(ai, "`position`", |ai| ai.set_body(id, Body::at(bad).with_health(1.0)));
        refused(ai, "`velocity`", |ai| ai.set_body(id, Body::at(HERE).moving(bad)));
        refused(ai, "`position`", |ai| ai.report_noise(bad, 1.0));
        refused(ai, "`position`", |ai| ai.report_hazard(Hazard::new(bad, HERE, 1.0)));
        refused(ai, "`velocity`", |ai| ai.report_hazard(Hazard::new(HERE, bad, 1.0)));
        refused(ai, "`den`", |ai| ai.set_place("den", [HERE, bad]));
        refused(ai, "`points`", |ai| ai.rate_ground(id, &grid, &[HERE, bad]));
    }
    for bad in NOT_FINITE {
        refused(ai, "`health`", |ai| ai.set_body(id, Body::at(HERE).with_health(bad)));
        refused(ai, "`boost`", |ai| ai.set_body(id, Body::at(HERE).boosted(Some(bad))));
        refused(ai, "`speed_factor`", |ai| ai.set_body(id, Body::at(HERE).with_speed_factor(bad)));
        refused(ai, "`amount`", |ai| ai.report_damage(id, bad, None));
        refused(ai, "`loudness`", |ai| ai.report_noise(HERE, bad));
        refused(ai, "`radius`", |ai| ai.report_hazard(Hazard::new(HERE, HERE, bad)));
        refused(ai, "`age`", |ai| ai.report_hazard(Hazard::new(HERE, HERE, 1.0).timed(bad, 1.0)));
        refused(ai, "`left`", |ai| ai.report_hazard(Hazard::new(HERE, HERE, 1.0).timed(1.0, bad)));
    }
}

#[test]
fn orders_that_are_not_finite_are_refused_and_the_old_ones_run_on() {
    let mut game = Game::skirmish();
    let pack = game.team(crate::embedding_game::BLUE);
    let (ai, running) = (&mut game.ai.clone(), game.ai.orders(pack[0]).next().unwrap());
    let with_point = |bad| {
        let simple = [Order::move_to(bad), Order::attack_move(bad), Order::guard(bad), Order::patrol([HERE, bad])];
        let ambushes = [Order::ambush(bad, HERE, 1.0), Order::ambush(HERE, bad, 1.0)];
        simple.into_iter().chain(ambushes).chain([Order::flee(bad, 1.0), Order::move_to(HERE).lined_up_to(bad)])
    };
    let with_number = |bad| {
        let about_one = [Order::follow(pack[0], bad), Order::goal("tend", pack[0], bad)];
        [Order::wait(bad), Order::scatter(bad), Order::flee(HERE, bad), Order::ambush(HERE, HERE, bad)]
            .into_iter()
            .chain(about_one)
    };
    for order in bad_points().flat_map(with_point).chain(NOT_FINITE.into_iter().flat_map(with_number)) {
        refused(ai, "must be", |ai| ai.order(&pack, order.clone()));
        refused(ai, "must be", |ai| ai.queue(&pack, Order::stop().then(order.clone()).forever()));
        refused(ai, "must be", |ai| ai.revise(running, order.clone()));
        assert!(beasts().add_behaviour("bad", order).is_err());
    }
    for text in ["Wait(NaN)", "Move(to: (inf, 1))", "Until(EnemyWithin(NaN), [Hold])", "Speed(1e99)"] {
        assert!(text.parse().map_or(true, |order| game.ai.order(&pack, order).is_err()), "{text}");
    }
}

#[test]
fn species_that_are_not_finite_are_refused_by_name() {
    type Spoil = fn(&mut Species, f32);
    let fields: [(&str, Spoil); 8] = [
        ("`health`", |it, bad| it.health = bad),
        ("`speed`", |it, bad| it.speed = bad),
        ("`radius`", |it, bad| it.radius = bad),
        ("`give_up`", |it, bad| it.give_up = Some(bad)),
        ("`variation.wander`", |it, bad| it.variation.wander = bad),
        ("`weapon.range`", |it, bad| it.weapon = Some(Weapon::new(1.0, 1.0, bad))),
        ("`goals.tend.curve`", |it, bad| it.goals.entry("tend".into()).or_default().curve = vec![(bad, 1.0)]),
        ("`goals.tend.weight`", |it, bad| it.goals.entry("tend".into()).or_default().weight = bad),
    ];
    for ((field, spoil), bad) in fields.into_iter().flat_map(|field| NOT_FINITE.map(|bad| (field, bad))) {
        let (mut bestiary, mut species) = (beasts(), Species::default());
        spoil(&mut species, bad);
        assert!(bestiary.add_species("wolf", species).unwrap_err().to_string().contains(field), "{field}");
        assert_eq!(bestiary.species("wolf"), beasts().species("wolf"));
    }
}

#[test]
fn stale_ids_are_refused_even_when_another_has_taken_their_place() {
    let mut game = Game::skirmish();
    let [dead, alive, ..] = game.team(RED)[..] else { panic!("the reds are dead") };
    game.kill(dead);
    game.add("wolf", RED, HERE);
    let item = game.ai.add_item("herb", ItemKind::Heal, HERE).unwrap();
    let Game { ai, grid, .. } = &mut game;
    for id in [dead, item, Id::from_bits(9999), Id::from_bits(u64::MAX)] {
        let words = &Error::StaleId(id).to_string();
        refused(ai, words, |ai| ai.set_body(id, Body::at(HERE)));
        refused(ai, words, |ai| ai.set_steered(id, false));
        refused(ai, words, |ai| ai.report_shot(id, Some(alive)));
        refused(ai, words, |ai| ai.report_damage(id, 1.0, Some(alive)));
        refused(ai, words, |ai| ai.order(&[alive, id], Order::stop()));
        refused(ai, words, |ai| ai.queue(&[alive, id], Order::stop()));
        refused(ai, words, |ai| ai.add_to_squad("new", &[alive, id]));
        refused(ai, words, |ai| ai.intent(id));
        refused(ai, words, |ai| ai.goal(id).map(drop));
        refused(ai, words, |ai| ai.explain(id, grid));
        refused(ai, words, |ai| ai.rate_ground(id, grid, &[HERE]));
        assert!(ai.orders(id).next().is_none() && ai.team_view(RED).goal(id).is_none());
        if id != item {
            refused(ai, words, |ai| ai.remove(id));
        }
        // A shot can outlive its shooter, and its target.
        ai.report_damage(alive, 1.0, Some(id)).unwrap();
        ai.report_shot(alive, Some(id)).unwrap();
        ai.tick(grid);
    }
}

#[test]
fn unknown_names_are_refused_with_advice() {
    let mut game = Game::skirmish();
    let (pack, ai) = (game.team(RED), &mut game.ai);
    refused(ai, "did you mean `wolf`", |ai| ai.add_creature("wolv", RED, HERE));
    refused(ai, "`patrol`", |ai| ai.order(&pack, Order::run("patrl")));
    refused(ai, "`tend`", |ai| ai.order(&pack, Order::goal("tent", pack[0], 1.0)));
    refused(ai, "at least one creature", |ai| ai.order(&[], Order::stop()));
}

#[test]
fn the_arena_refuses_bad_commands() {
    let text = r#"Scenario(
        map: Open(9, 9), species: {"hare": ()}, squads: [(name: "hares", team: "wild", species: "hare", at: (4, 4))],
    )"#;
    let mut arena = Arena::new(&Loader::in_memory().add("test.ron", text).scenario("test.ron").unwrap(), 1).unwrap();
    let (hare, stale, before) = (arena.ai().squad("hares")[0], Id::from_bits(77), arena.hash());
    let with_point = |bad| {
        let controls = [Controls::new(bad, HERE), Controls::new(HERE, bad)].map(|it| Command::control(hare, it));
        controls.into_iter().chain([Command::noise(bad, 1.0), Command::order(&[hare], Order::move_to(bad))])
    };
    let others = [
        Command::noise(HERE, f32::NAN),
        Command::control(stale, Controls::new(HERE, HERE)),
        Command::release(stale),
        Command::queue(&[stale], Order::stop()),
        Command::door("gate", true),
        Command::reinforce("foxes", 1),
        Command::reinforce("hares", u32::MAX),
    ];
    for command in bad_points().flat_map(with_point).chain(others) {
        assert!(arena.apply(command.clone()).is_err() && arena.hash() == before, "{command:?}");
    }
}

#[test]
fn questions_about_nowhere_get_no_for_an_answer() {
    let (grid, ai) = (Grid::from_rows(["........"; 8]).unwrap(), Game::skirmish().ai);
    for (from, to) in bad_points().flat_map(|bad| [(bad, HERE), (HERE, bad)]) {
        let passage = Passage::new(from, to, 0.3);
        assert!(!grid.can_move(passage) && !grid.can_see(Line::new(from, to)), "{from:?} to {to:?}");
        assert!(!grid.route(passage).is_found(), "{from:?} to {to:?}");
        assert!(grid.standing_room(passage).is_none_or(|room| grid.can_move(Passage::new(room, room, 0.3))));
    }
    bad_points().for_each(|bad| ai.for_each_near(bad, 5.0, |id| panic!("{id} is near {bad:?}")));
    ai.for_each_near(HERE, f32::NAN, |id| panic!("{id} is within NaN"));
    let mut all = 0;
    ai.for_each_near(HERE, f32::INFINITY, |_| all += 1);
    assert_eq!(all, ai.intents().count());
}

#[test]
fn eleven_bodies_on_one_spot_part_the_same_way_each_run() {
    let [first, second] = [(); 2].map(|()| {
        let mut game = Game::open(10, 10);
        (0..11).for_each(|_| _ = game.add("wolf", RED, HERE));
        game.run(150);
        game.bodies.into_values().map(|body| body.at).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    for (nth, at) in first.iter().enumerate() {
        assert!(first[..nth].iter().all(|other| distance(*at, *other) > 0.65), "{first:?}");
    }
}

#[test]
fn an_item_is_fetched_from_where_it_has_been_moved_to() {
    use critters::{Ai, Body, Cell, Grid, ItemKind};
    let (mut ai, grid) = (Ai::new(crate::embedding_game::beasts(), 1), Grid::new(20, 20, |_, _| Cell::Ground).unwrap());
    let mut at = [10.0, 10.0];
    let wolf = ai.add_creature("wolf", critters::Team::new(0), at).unwrap();
    let herb = ai.add_item("herb", ItemKind::Heal, [4.0, 10.0]).unwrap();
    assert!(ai.move_item(wolf, at).is_err() && ai.move_item(herb, [f32::NAN, 0.0]).is_err());
    let picks_up = (0..150).any(|tick| {
        if tick == 15 {
            ai.move_item(herb, [15.0, 10.0]).unwrap();
        }
        ai.set_body(wolf, Body::at(at).with_health(10.0)).unwrap();
        ai.tick(&grid);
        let [x, y] = ai.intent(wolf).unwrap().velocity();
        at = [at[0] + x / 30.0, at[1] + y / 30.0];
        ai.intent(wolf).unwrap().pick_up() == Some(herb)
    });
    assert!(picks_up && at[0] > 13.5, "{at:?}");
}
