//! What a way costs: kinds of ground, and the dangers that a team knows of.

use crate::building::{Building, at};
use crate::embedding_game::{BLUE, RED, beasts};
use crate::tape::{Tape, assert_in, distance, load, loader, rows, tapes};
use critters::{
    Ai, Arena, Cell, Command, Danger, Grid, Hazard, LevelOptions, Loader, Order, Passage, Route, RouteHints, Settings,
    Team, Terrain,
};
use std::sync::Mutex;

/// Plays a scenario on an open grid and on a level of the same size.
fn in_the_open(side: u32, seconds: f32, fields: &str) -> impl Iterator<Item = Tape> {
    let level = Building::default().floor(0.0..side as f32, 0.0..30.0, 0.0);
    tapes(seconds, &format!("map: Open({side}, 30), {fields}")).take(3).chain(level.tapes(seconds, fields).take(3))
}

fn trip(speed_on: &str, zones: &str, to: u32) -> String {
    format!(
        r#"species: {{"it": (speed_on: {{{speed_on}}})}}, zones: [{zones}],
        squads: [(name: "me", team: "a", species: "it", at: (4, 8), script: [Move(to: ({to}, 8)), Signal("there")])]"#
    )
}

#[test]
fn mud_is_gone_round_if_that_is_quicker_and_waded_at_its_speed_if_not() {
    for tape in in_the_open(48, 20.0, &trip(r#""mud": 0.3"#, r#"(kind: "mud", from: (14, 0), to: (34, 15))"#, 44)) {
        assert!(tape.track("me").all(|pose| !(14.7..33.3).contains(&pose.at[0]) || pose.at[1] > 14.3));
        assert_in(tape.when("there"), 11.0..=15.0);
    }
    for tape in in_the_open(48, 20.0, &trip(r#""mud": 0.5"#, r#"(kind: "mud", from: (20, 0), to: (24, 28))"#, 44)) {
        let wading = Vec::from_iter(tape.track("me").filter(|pose| (20.5..23.5).contains(&pose.at[0])));
        assert!(wading.len() > 40 && wading.iter().all(|pose| pose.speed <= 2.01 && pose.at[1] < 14.0));
        assert_in(tape.when("there"), 11.0..=14.0);
    }
}

#[test]
fn a_cheap_route_can_be_walked_from_anywhere_in_its_first_cell() {
    let mut grid = Grid::new(20, 12, |x, y| if x == 10 && y != 6 { Cell::Wall } else { Cell::Ground }).unwrap();
    grid.edit(|fixtures| fixtures.set_zone("mud", critters::Zone::new("mud", [13.0, 4.0], [15.0, 9.0]))).unwrap();
    let bestiary: critters::Bestiary = r#"Bestiary(species: {"it": (speed_on: {"mud": 0.1})})"#.parse().unwrap();
    let agent = critters::Agent::new("it", bestiary.species("it").unwrap());
    let passage = |from: critters::Location, to: critters::Location| Passage::new(from, to, 0.35).by(agent);
    for y in [6.01, 6.5, 6.99] {
        let way = Vec::from_iter(grid.route(passage([9.64, y].into(), [18.0, 6.5].into())).locations());
        assert!(way.len() > 3 && way.windows(2).all(|pair| grid.can_move(passage(pair[0], pair[1]))), "{way:?}");
    }
}

#[test]
fn a_cheap_route_goes_on_round_the_mud_wherever_in_a_cell_its_link_ends() {
    let is_wall = |x, y| x == 5 || (x == 10 && y != 6);
    let mut grid = Grid::new(20, 12, |x, y| if is_wall(x, y) { Cell::Wall } else { Cell::Ground }).unwrap();
    grid.edit(|fixtures| fixtures.set_zone("mud", critters::Zone::new("mud", [13.0, 4.0], [15.0, 9.0]))).unwrap();
    let text = r#"Bestiary(species: {"it": (speed_on: {"mud": 0.1}, links: ["vent"])})"#;
    let agent = critters::Agent::new("it", text.parse::<critters::Bestiary>().unwrap().species("it").unwrap());
    for y in [6.01, 6.5, 6.99] {
        grid.set_links([critters::Link::new([3.5, 6.5], [9.64, y], "vent")]).unwrap();
        let way = Vec::from_iter(grid.route(Passage::new([1.5, 6.5], [18.0, 6.5], 0.35).by(agent)).locations());
        assert!(way.iter().any(|corner| !(4.0..9.0).contains(&corner.position()[1])), "{way:?}");
    }
}

#[test]
fn a_road_is_worth_a_detour_however_long_the_way() {
    for tape in in_the_open(400, 70.0, &trip(r#""road": 2"#, r#"(kind: "road", from: (0, 18), to: (400, 21))"#, 390)) {
        assert_in(tape.when("there"), 50.0..=70.0);
    }
}

#[test]
fn ground_that_cannot_be_entered_is_crossed_only_by_what_lies_over_it() {
    let river = r#"(kind: "water", from: (20, 0), to: (26, 30))"#;
    for tape in in_the_open(48, 15.0, &trip(r#""water": 0"#, river, 44)) {
        assert_eq!(tape.ends(), ["unreachable"]);
        assert_in(tape.one("me", 15.0).at[0], 18.5..=20.01);
    }
    let bridge = format!(r#"{river}, (kind: "bridge", from: (19, 22), to: (27, 25))"#);
    for tape in in_the_open(48, 20.0, &trip(r#""water": 0, "bridge": 1"#, &bridge, 44)) {
        assert!(tape.track("me").all(|pose| !(20.1..25.9).contains(&pose.at[0]) || (21.9..25.1).contains(&pose.at[1])));
        assert_eq!(tape.words(), "there");
    }
}

#[test]
fn a_zone_keeps_to_its_floor() {
    let fields = r#"species: {"it": (wander: 0, speed_on: {"mud": 0.25})}, zones: [(kind: "mud", from: (10, 3, 2.5), to: (30, 9, 2.5))],
        squads: [(name: "up", team: "a", species: "it", at: (12, 6, 2.5), script: [Move(to: (28, 6, 2.5))]),
            (name: "down", team: "a", species: "it", at: (12, 6, 0), script: [Move(to: (28, 6, 0))])]"#;
    let tape = Building::bridge().tapes(2.0, fields).next().unwrap();
    assert_eq!(["up", "down"].map(|squad| tape.one(squad, 2.0).speed.round()), [1.0, 4.0]);
}

#[test]
fn zones_come_from_a_tiled_layer_and_from_named_meshes() {
    let layer = |name: &str, tiles: &str| {
        format!(r#"{{"type": "tilelayer", "name": "{name}", "width": 3, "height": 3, "data": [{tiles}]}}"#)
    };
    let layers = [layer("walls", "0,0,0, 0,0,0, 0,0,1"), layer("Swamp", "1,1,0, 1,1,0, 0,1,0")].join(",");
    let tiled = format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1}}], "layers": [{layers}]}}"#
    );
    let floor = |x: f32| Building::default().floor(x..x + 9.0, 0.0..9.0, 0.0).obj();
    let model = format!("o Lawn\n{}o Swamp.001\n{}", floor(0.0), floor(9.0));
    let scenario = |map: &str, name: &str| {
        let fields = format!(
            r#"map: File("{map}"), species: {{"it": (speed_on: {{"mud": 0.5}})}}, zones: [(kind: "mud", named: "{name}")]"#
        );
        loader(&fields).add("a.tmj", tiled.clone()).add("a.obj", model.clone()).scenario("case.ron")
    };
    let factors = |map: &str, name: &str, points: [[f32; 2]; 3]| {
        let arena = Arena::new(&scenario(map, name).unwrap(), 1).unwrap();
        let agent = critters::Agent::new("it", arena.ai().bestiary().species("it").unwrap());
        points.map(|point| arena.terrain().speed_factor(Passage::new(point, point, 0.3).by(agent)))
    };
    assert_eq!(factors("a.tmj", "swamp", [[0.5, 1.5], [1.5, 2.5], [0.5, 2.5]]), [0.5, 0.5, 1.0]);
    assert_eq!(factors("a.obj", "Swamp*", [[10.0, 8.0], [17.0, 1.0], [8.0, 4.0]]), [0.5, 0.5, 1.0]);
    assert!(scenario("a.tmj", "swomp").unwrap_err().to_string().contains("swamp"));
    assert!(scenario("a.obj", "Lown").unwrap_err().to_string().contains("Lawn"));
    let zone = Loader::in_memory().add("a.tmj", tiled.clone()).zone("a.tmj", "mud", "Swamp", &LevelOptions::default());
    assert_eq!(zone.unwrap().outlines().count(), 2);
}

#[test]
fn mistakes_about_the_ground_are_named() {
    let error =
        |fields: &str| loader(&format!("map: Open(9, 9), {fields}")).scenario("case.ron").unwrap_err().to_string();
    assert!(error(r#"species: {"it": (solid: true)}"#).contains("`speed: 0`"));
    assert!(error(r#"species: {"it": (speed_on: {"mud": -1})}"#).contains("speed_on.mud"));
    assert!(error(r#"zones: [(kind: "mud", named: "Swamp")]"#).contains("this map has none"));
    let mut typo = loader(
        r#"map: Open(9, 9), species: {"it": (speed_on: {"swamp": 0.5})}, zones: [(kind: "swomp", from: (0, 0), to: (2, 2))]"#,
    );
    typo.scenario("case.ron").unwrap();
    assert!(typo.warnings().to_string().contains("`swamp`"));
}

#[test]
fn a_move_goes_round_a_turret_that_has_been_seen_and_an_attack_move_does_not() {
    let fields = |step: &str| {
        format!(
            r#"species: {{"gun": (speed: 0, health: 40, weapon: (damage: 10, cooldown: 0.5, range: 5))}},
            squads: [(name: "me", team: "a", species: "biter", at: (3, 15), script: [{step}(to: (45, 15)), Signal("there")]),
                (name: "gun", team: "b", species: "gun", at: (24, 14))]"#
        )
    };
    for tape in in_the_open(48, 20.0, &fields("Move")) {
        assert!(tape.one("me", 20.0).health == 100.0 && tape.when("there") < 16.0);
    }
    assert!(in_the_open(48, 20.0, &fields("AttackMove")).all(|tape| tape.squad("gun", 20.0).is_empty()));
}

#[test]
fn a_wall_shields_a_way_from_the_gun_behind_it() {
    let map = rows(40, 30, |x, y| if y == 12 && (8..32).contains(&x) { '#' } else { '.' });
    let fields = r#"species: {"gun": (speed: 0, weapon: (damage: 10, cooldown: 0.5, range: 8))},
        squads: [(name: "me", team: "a", species: "walker", at: (9, 14), stance: Passive, script: [Wait(1), Move(to: (31, 14))]),
            (name: "scout", team: "a", species: "rock", at: (20, 1)), (name: "gun", team: "b", species: "gun", at: (20, 10))]"#;
    for tape in tapes(10.0, &format!("{map}, {fields}")) {
        assert_eq!(tape.arena.ai().dangers(Team::new(0)).count(), 1);
        assert!(tape.track("me").all(|pose| pose.at[1] < 17.0));
    }
}

#[test]
fn a_team_knows_only_the_fires_that_it_has_seen_and_forgets_those_that_it_sees_are_out() {
    let grid = Grid::new(60, 20, |x, _| if x == 20 { Cell::Wall } else { Cell::Ground }).unwrap();
    let mut ai = Ai::new(beasts(), 1);
    ai.add_creature("hare", RED, [17.0, 10.0]).unwrap();
    ai.add_creature("hare", BLUE, [58.0, 10.0]).unwrap();
    for _ in 0..30 {
        for x in [10.0, 24.0] {
            ai.report_hazard(Hazard::new([x, 10.0], [0.0; 2], 2.0).lasting().timed(5.0, 60.0)).unwrap();
        }
        ai.tick(&grid);
    }
    let known = |ai: &Ai, team| Vec::from_iter(ai.dangers(team).map(|danger| danger.location().position()[0]));
    assert_eq!([known(&ai, RED), known(&ai, BLUE)], [vec![10.0], vec![]]);
    assert_eq!(known(&Ai::from_bytes(&ai.to_bytes(), &Settings::default()).unwrap(), RED), [10.0]);
    (0..10).for_each(|_| ai.tick(&grid));
    assert!(known(&ai, RED).is_empty());
}

#[test]
fn those_who_follow_avoid_where_an_unseen_killer_has_struck_until_that_fades() {
    let map = rows(44, 30, |x, y| if x == 20 && ![8, 9, 18, 19].contains(&y) { '#' } else { '.' });
    let fields = r#"species: {"blind": (sight: 0.5, health: 10), "killer": (speed: 0, weapon: (damage: 100, cooldown: 0.3, range: 2, lag: 0.01))},
        squads: [(name: "all", team: "a", species: "blind", at: (6, 10), script: [Move(to: (38, 10))]),
            (name: "killer", team: "b", species: "killer", at: (22, 7.5))],
        timeline: [(time: 6, squad: "all", reinforce: 1), (time: 12, squad: "all", reinforce: 1), (time: 18, squad: "all", reinforce: 3)]"#;
    for tape in tapes(75.0, &format!("{map}, {fields}")).take(3) {
        assert!(tape.squad("all", 40.0).iter().filter(|pose| distance(pose.at, [38.0, 10.0]) < 4.0).count() >= 3);
        assert_eq!(tape.arena.ai().dangers(Team::new(0)).count(), 0);
    }
}

#[test]
fn a_games_own_danger_bends_the_routes_of_its_team_alone() {
    let squad = |team: &str| {
        format!(
            r#"(name: "{team}", team: "{team}", species: "plodder", at: (3, {}), script: [Move(to: (45, 15))])"#,
            if team == "a" { 14 } else { 16 }
        )
    };
    let fields = format!(r#"allies: [("a", "b")], squads: [{}, {}]"#, squad("a"), squad("b"));
    for scenario in [
        load(&format!("map: Open(48, 30), {fields}")),
        Building::default().floor(0.0..48.0, 0.0..30.0, 0.0).load(&fields),
    ] {
        let mut tape = Tape::of(&scenario, 1, 1.0);
        tape.arena
            .apply(Command::danger(Team::new(0), "mines", Some(Danger::new(at(24.0, 15.0, 0.0), 6.0, 10.0))))
            .unwrap();
        tape.play(15.0);
        let nearest = |squad| tape.track(squad).map(|pose| distance(pose.at, [24.0, 15.0])).fold(f32::MAX, f32::min);
        assert!(nearest("a") > 5.5 && nearest("b") < 2.0);
        assert_eq!(tape.ends(), ["done", "done"]);
    }
}

#[test]
fn a_games_terrain_is_told_of_the_dangers() {
    struct Plain(Mutex<Vec<Danger>>);
    impl Terrain for Plain {
        fn can_move(&self, _: Passage) -> bool {
            true
        }
        fn route(&self, passage: Passage) -> Route {
            Route::found([passage.end()])
        }
        fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
            self.0.lock().unwrap().extend(hints.dangers());
            self.route(passage)
        }
    }
    let (plain, mut ai, mines) = (Plain(Mutex::default()), Ai::new(beasts(), 1), Danger::new([20.0, 0.0], 3.0, 5.0));
    let hare = ai.add_creature("hare", RED, [0.0, 0.0]).unwrap();
    assert!(ai.set_danger(RED, "mines", Danger::new([0.0, 0.0], f32::NAN, 1.0)).is_err());
    ai.set_danger(RED, "mines", mines).unwrap();
    ai.order(&[hare], Order::move_to([40.0, 0.0])).unwrap();
    (0..30).for_each(|_| ai.tick(&plain));
    assert_eq!(plain.0.into_inner().unwrap(), [mines], "it is asked once, and its straight answer is kept");
}

#[test]
fn a_gunner_reloads_behind_cover_that_is_near_and_comes_back() {
    let fields = r#"species: {"rifle": (health: 200, weapon: (damage: 10, cooldown: 0.25, range: 8, charges: 6, reload: 5)),
            "tower": (speed: 0, health: 1000, weapon: (damage: 3, cooldown: 0.25, range: 12))},
        squads: [(name: "me", team: "a", species: "rifle", at: (11, 9.5)), (name: "tower", team: "b", species: "tower", at: (18, 10))]"#;
    let grid = rows(30, 20, |x, y| if x == 12 && (11..15).contains(&y) { '#' } else { '.' });
    let level = Building::default().floor(0.0..30.0, 0.0..20.0, 0.0).block(12.0..13.0, 11.0..15.0, 0.0..3.0);
    for tape in tapes(10.0, &format!("{grid}, {fields}")).chain(level.tapes(10.0, fields)) {
        let shots = tape.shots("me");
        assert_in(shots[6] - shots[5], 5.0..=6.0);
        assert!(tape.shots("tower").iter().filter(|time| (shots[5]..shots[5] + 5.0).contains(time)).count() < 10);
    }
}

#[test]
fn what_explodes_is_killed_from_outside_its_blast_also_by_those_who_start_inside() {
    for x in [6, 13] {
        let fields = format!(
            r#"species: {{"barrel": (speed: 0, health: 60, on_death: (area: 5, effects: [Damage(80)])),
                "gun": (weapon: (damage: 10, cooldown: 0.5, range: 7, best_range: (2, 4)))}},
            squads: [(name: "guns", team: "a", species: "gun", count: 3, at: ({x}, 10)), (name: "barrel", team: "b", species: "barrel", at: (16, 10))]"#
        );
        for tape in in_the_open(30, 8.0, &fields) {
            assert!(
                tape.squad("barrel", 8.0).is_empty() && tape.squad("guns", 8.0).iter().all(|pose| pose.health == 100.0)
            );
        }
    }
}

#[test]
fn a_zone_without_heights_is_on_every_floor() {
    let scenario = crate::building::Building::bridge().try_load(
        r#"zones: [(kind: "mud", from: (10, 4), to: (40, 8))], species: {"ant": (speed_on: {"mud": 0.5})},
        squads: [(name: "ant", team: "a", species: "ant", at: (3, 20))]"#,
    );
    let arena = critters::Arena::new(&scenario.unwrap(), 1).unwrap();
    let agent = *arena.agent_of(arena.fighters().next().unwrap()).unwrap();
    for height in [0.0, 2.5] {
        let at = crate::building::at(20.0, 6.0, height);
        assert_eq!(arena.terrain().speed_factor(critters::Passage::new(at, at, 0.4).by(agent)), 0.5);
    }
}
