//! Work that can bunch up is shared or spread over ticks, and still gives the right results.

use crate::tape::{Tape, distance, list, load, rows, tapes};
use critters::{Agent, Ai, Cell, Event, Grid, Link, Passage, Species, Team, Terrain};

#[test]
fn single_orders_into_one_crowd_set_off_within_half_a_second_and_get_a_place_each() {
    let single = |n: u32| {
        let (at, to) = ((n % 20 + 2, n / 20 + 2), (40.0 + (n % 7) as f32 / 3.0, 30.0 + (n % 5) as f32 / 2.0));
        format!(r#"(name: "s{n}", team: "a", species: "walker", at: {at:?}, script: [Move(to: {to:?})])"#)
    };
    let tape = Tape::of(&load(&format!("map: Open(60, 50), squads: [{}]", list(300, single))), 1, 50.0);
    let names = || (0..300).map(|n| format!("s{n}"));
    assert!(names().all(|name| tape.one(&name, 0.5).goal == "move"));
    assert_eq!(tape.ends(), vec!["done"; 300]);
    assert!(names().all(|name| distance(tape.one(&name, 50.0).at, [41.0, 31.0]) < 13.0));
}

#[test]
fn a_question_about_a_squad_is_answered_for_its_own_numbers_and_after_each_change() {
    let world = r#"map: Open(20, 20), own_facts: {"fleas": 0}, squads: [
        (name: "hurt", team: "a", species: "walker", count: 3, at: (5, 5), health_share: 0.4, script: [
            If(Of("hurt", HealthBelow(0.5)), [Signal("a")]),
            If(Of("hurt", HealthBelow(0.3)), [Signal("b")]),
            If(Of("fit", HealthBelow(0.5)), [Signal("c")]),
            If(Of("hurt", Above("fleas", 0)), [Signal("d")]),
            Add("fleas", 1),
            If(Of("hurt", Above("fleas", 0)), [Signal("e")]),
        ]),
        (name: "fit", team: "a", species: "walker", at: (15, 15)),
    ]"#;
    assert_eq!(tapes(0.1, world).next().unwrap().words(), "a e");
}

#[test]
fn each_of_a_few_finds_a_squad_of_hundreds() {
    let world = r#"map: Open(80, 40), squads: [
        (name: "dogs", team: "a", species: "biter", count: 4, at: (5, 20), script: [Each([Attack(squad: "herd")])]),
        (name: "herd", team: "b", species: "walker", count: 300, at: (55, 20), stance: Passive),
    ]"#;
    let tape = tapes(30.0, world).next().unwrap();
    assert!(tape.squad("dogs", 30.0).iter().all(|dog| dog.at[0] > 40.0) && tape.squad("herd", 30.0).len() < 300);
}

fn vents() -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    let spots = (1..6).flat_map(|wall| (0..60).map(move |y| (10.0 * wall as f32, y as f32 + 0.5)));
    spots.map(|(x, y)| ([x - 0.5, y], [x + 1.5, y]))
}

#[test]
fn a_route_among_hundreds_of_links_is_nearly_straight_and_follows_changes() {
    let mut grid = Grid::new(60, 60, |x, _| if x > 0 && x % 10 == 0 { Cell::Wall } else { Cell::Ground }).unwrap();
    grid.set_links(vents().map(|(from, to)| Link::new(from, to, "vent"))).unwrap();
    let mut species = Species::default();
    species.links = vec!["vent".to_owned()];
    let passage = Passage::new([2.5, 2.5], [57.5, 40.5], 0.35).by(Agent::new("rat", &species));
    let corners = Vec::from_iter(grid.route(passage).locations().map(|at| at.position()));
    let length: f32 = corners.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
    assert!((66.0..76.0).contains(&length), "{length}");

    let before = grid.clone();
    (0..60).for_each(|y| grid.set_cell(45, y, Cell::Wall).unwrap());
    assert!(!grid.route(passage).is_found() && before.route(passage).is_found());
    grid.set_cell(45, 30, Cell::Ground).unwrap();
    assert!(grid.route(passage).is_found());
    grid.set_links([]).unwrap();
    assert!(!grid.route(passage).is_found());
}

#[test]
fn squads_get_through_hundreds_of_links() {
    let map = rows(60, 60, |x, _| if x > 0 && x % 10 == 0 { '#' } else { '.' });
    let link = |([a, y], [b, _]): ([f32; 2], [f32; 2])| format!(r#"(from: ({a}, {y}), to: ({b}, {y}), kind: "vent")"#);
    let squad = |n: u32| {
        let (at, to) = ((4, 10 * n + 5), (55, 55 - 10 * n));
        format!(r#"(name: "s{n}", team: "a", species: "rat", count: 5, at: {at:?}, script: [Move(to: {to:?})])"#)
    };
    let links = Vec::from_iter(vents().map(link)).join(",");
    let world =
        format!(r#"{map}, species: {{"rat": (links: ["vent"])}}, links: [{links}], squads: [{}]"#, list(6, squad));
    assert_eq!(tapes(60.0, &world).next().unwrap().ends(), ["done"; 6]);
}

#[test]
fn thousands_of_new_creatures_take_their_first_look_in_turns() {
    let ground = Grid::new(200, 200, |_, _| Cell::Ground).unwrap();
    let mut ai = Ai::new(r#"Bestiary(species: {"post": (speed: 0)})"#.parse().unwrap(), 1);
    ai.reserve(10_000);
    for n in 0..10_000_u32 {
        let at = [n % 100, n / 100].map(|cell| 2.0 * cell as f32 + 1.0);
        ai.add_creature("post", Team::new((n % 2) as u8), at).unwrap();
    }
    let sightings = [(); 7].map(|()| {
        ai.tick(&ground);
        ai.events().iter().filter(|event| matches!(event, Event::Spotted { .. })).count()
    });
    assert_eq!(sightings.iter().sum::<usize>(), 10_000);
    assert!(sightings.iter().all(|count| *count <= 2000), "{sightings:?}");
}
