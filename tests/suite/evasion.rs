//! Being hard to hit: before a person's aim, and among hazards.

use crate::embedding_game::{BLUE, Game, RED, distance};
use crate::tape::{Tape, assert_in, tapes};
use critters::{ArenaEvent, Body, Cell, Grid, Hazard, Order, Outcome};

#[test]
fn it_hurries_while_the_crosshair_is_elsewhere() {
    let ticks_to_bite = |aim: [f32; 2]| {
        let mut game = Game::open(30, 20);
        let wolf = game.add("wolf", RED, [8.0, 10.0]);
        let person = game.ai.add_actor("archer", BLUE, [18.0, 10.0]).unwrap();
        game.ai.set_body(person, Body::at([18.0, 10.0]).aiming(aim)).unwrap();
        game.ai.order(&[wolf], Order::attack(person)).unwrap();
        (0..200).find(|_| {
            game.tick();
            distance(game.bodies[&wolf].at, [18.0, 10.0]) < 1.3
        })
    };
    assert!(ticks_to_bite([1.0, 0.0]).unwrap() + 3 < ticks_to_bite([-1.0, 0.0]).unwrap());
}

fn rush(count: u32, aim: &str, mind: &str) -> impl Iterator<Item = Tape> + use<> {
    let world = format!(
        r#"map: Open(50, 40), species: {{
            "wolf": (extends: "biter", health: 1000, speed: 5, sight: 30, {mind}),
            "person": (extends: "turret", sight: 30, tactics: [], weapon: (cooldown: 0.2, range: 18, {aim})),
        }}, squads: [
            (name: "pack", team: "a", species: "wolf", count: {count}, at: (10, 20), script: [Attack(squad: "person")]),
            (name: "person", team: "b", species: "person", at: (32, 20)),
        ]"#
    );
    tapes(8.0, &world)
}

/// The share of the person's shots that hit, in the three seconds for which the wolf is in reach and still on its way.
fn accuracy(aim: &str, mind: &str) -> f32 {
    let (mut shots, mut hits) = (0.0, 0.0);
    for tape in rush(1, aim, mind) {
        for (_, deed) in tape.deeds.iter().filter(|(time, _)| (1.0..4.0).contains(time)) {
            shots += f32::from(matches!(deed, ArenaEvent::Combat(Outcome::Shot { .. })));
            hits += f32::from(matches!(deed, ArenaEvent::Combat(Outcome::Hit { .. })));
        }
    }
    hits / shots
}

#[test]
fn lag_misses_only_what_turns_and_scatter_misses_anything() {
    const ROBOT: &str = "wander: 0, tactics: []";
    assert_in(accuracy("", ""), 1.0..=1.0);
    assert_in(accuracy("lag: 0.2", ROBOT), 1.0..=1.0);
    assert_in(accuracy("lag: 0.2", ""), 0.05..=0.6);
    assert_in(accuracy("scatter: 4", ROBOT), 0.2..=0.65);
}

#[test]
fn a_pack_closes_on_a_lone_shooter_from_several_sides() {
    for tape in rush(5, "lag: 0.2", "") {
        let bearing = |id| {
            let [x, y] =
                tape.track("pack").find(|pose| pose.id == id && distance(pose.at, [32.0, 20.0]) < 4.0).unwrap().at;
            (y - 20.0).atan2(32.0 - x).to_degrees()
        };
        let mut bearings: Vec<f32> = tape.squad("pack", 0.0).iter().map(|pose| bearing(pose.id)).collect();
        bearings.sort_by(f32::total_cmp);
        assert_in(bearings[4] - bearings[0], 70.0..=300.0);
    }
}

#[test]
fn an_idle_creature_steps_off_a_grenade_and_goes_back() {
    const POST: [f32; 2] = [10.0, 10.0];
    for (grenade, radius) in [(POST, 1.5), ([10.5, 9.0], 3.0)] {
        let mut game = Game::open(20, 20);
        let wolf = game.add("wolf", RED, POST);
        for tick in 0..45 {
            let age = tick as f32 / 30.0;
            game.ai.report_hazard(Hazard::new(grenade, [0.0; 2], radius).timed(age, 1.5 - age)).unwrap();
            game.tick();
        }
        assert!(distance(game.bodies[&wolf].at, grenade) > radius + 0.35);
        game.run(150);
        assert!(distance(game.bodies[&wolf].at, POST) < 0.7);
    }
}

#[test]
fn the_walk_goes_round_fire() {
    let wall: Vec<_> = (0..5).map(|nth| ([20.0, 11.0 + 2.0 * nth as f32], 1.2)).collect();
    for fires in [vec![([20.0, 15.0], 1.0)], vec![([20.0, 15.0], 5.0)], wall] {
        let mut game = Game::open(40, 30);
        let pack = [14.0, 15.0, 16.0].map(|y| game.add("wolf", RED, [5.0, y]));
        game.ai.order(&pack, Order::move_to([35.0, 15.0])).unwrap();
        for _ in 0..360 {
            for (at, radius) in &fires {
                game.ai.report_hazard(Hazard::new(*at, [0.0; 2], *radius).timed(10.0, 60.0).lasting()).unwrap();
                assert!(game.bodies.values().all(|body| distance(body.at, *at) > *radius), "{fires:?}");
            }
            game.tick();
        }
        assert!(game.bodies.values().all(|body| distance(body.at, [35.0, 15.0]) < 2.0), "{fires:?}");
    }
}

#[test]
fn a_building_that_the_terrain_takes_for_solid_can_be_attacked() {
    let text = r#"Bestiary(species: {
        "wolf": (weapon: (damage: 10, cooldown: 0.5, range: 0.3)),
        "archer": (weapon: (damage: 10, cooldown: 0.5, range: 5)),
        "keep": (speed: 0, radius: 1.5),
    })"#;
    let is_keep = |x, y| (14..17).contains(&x) && (9..12).contains(&y);
    for (species, is_ordered) in [("wolf", true), ("wolf", false), ("archer", true), ("archer", false)] {
        let grid = Grid::new(30, 20, |x, y| if is_keep(x, y) { Cell::Wall } else { Cell::Ground }).unwrap();
        let mut game = Game { ai: critters::Ai::new(text.parse().unwrap(), 3), ..Game::new(grid, 3, 30) };
        let (it, keep) = (game.add(species, RED, [7.0, 6.0]), game.add("keep", BLUE, [15.5, 10.5]));
        if is_ordered {
            game.ai.order(&[it], Order::attack(keep)).unwrap();
        }
        game.run(300);
        assert!(!game.bodies.contains_key(&keep), "{species}, ordered: {is_ordered}");
    }
}
