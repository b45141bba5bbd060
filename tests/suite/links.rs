//! Links, on grids and on levels.

use crate::building::{Building, agent, at};
use crate::embedding_game::{RED, bestiary};
use crate::tape::{meets, rows};
use critters::{Ai, Body, Cell, Event, Failure, Grid, Id, Link, Order, Passage, Terrain};

const JUMPER: &str = r#"species: {"jumper": (links: ["jump"]), "crawler": (links: ["vent"])}"#;

fn river() -> String {
    rows(30, 40, |x, y| if (14..17).contains(&x) && y < 37 { '~' } else { '.' })
}

#[test]
fn only_those_who_list_its_kind_take_a_link_and_only_the_way_that_it_leads() {
    let squad = |name: &str, species: &str, from: u32, to: u32, y: u32| {
        format!(
            r#"(name: "{name}", team: "a", species: "{species}", at: ({from}, {y}), script: [Move(to: ({to}, {y}))])"#
        )
    };
    let squads =
        [squad("over", "jumper", 9, 22, 4), squad("other", "crawler", 9, 22, 6), squad("back", "jumper", 22, 9, 8)];
    meets(&format!(
        r#"{}, {JUMPER}, links: [(from: (13.5, 5.5), to: (17.5, 5.5), kind: "jump")], squads: [{}],
        expect: [Arrives(squad: "over", at: (22, 4), within: 0.5, by: 5),
            Visits(squad: "other", route: [(15.5, 38), (22, 6)], by: 25), Visits(squad: "back", route: [(15.5, 38), (9, 8)], by: 25)]"#,
        river(),
        squads.join(", ")
    ));
}

#[test]
fn two_packs_pass_each_other_on_one_link() {
    let packs = |a: &str, b: &str, by: u32| {
        format!(
            r#"{JUMPER}, squads: [(name: "there", team: "a", species: "jumper", count: 25, at: {a}, script: [Move(to: {b})]),
                (name: "back", team: "a", species: "jumper", count: 25, at: {b}, script: [Move(to: {a})])],
            expect: [Arrives(squad: "there", at: {b}, within: 5, by: {by}), Arrives(squad: "back", at: {a}, within: 5, by: {by}), NeverStuck(for: {by})]"#
        )
    };
    let moat = rows(30, 16, |x, _| if (14..17).contains(&x) { '~' } else { '.' });
    meets(&format!(
        r#"{moat}, links: [(from: (13.5, 8.5), to: (17.5, 8.5), kind: "jump", both_ways: true)], {}"#,
        packs("(5, 8)", "(25, 8)", 40)
    ));
    Building::default().floor(0.0..30.0, 0.0..16.0, 0.0).block(15.0..30.0, 0.0..16.0, 0.0..4.0).meets(&format!(
        r#"links: [(from: (14.4, 8, 0), to: (15.7, 8, 4), kind: "jump", both_ways: true)], {}"#,
        packs("(5, 8)", "(24, 8, 4)", 50)
    ));
}

#[test]
fn a_route_names_its_links_and_chains_them() {
    let mut grid = Grid::new(30, 5, |x, _| if x % 10 == 9 { Cell::Wall } else { Cell::Ground }).unwrap();
    grid.set_links([Link::new([18.5, 2.5], [20.5, 2.5], "vent"), Link::new([8.5, 0.5], [10.5, 0.5], "jump")]).unwrap();
    let mut mesh = Building::default()
        .floor(0.0..9.0, 0.0..5.0, 0.0)
        .floor(10.0..19.0, 0.0..5.0, 2.0)
        .floor(20.0..29.0, 0.0..5.0, 0.0)
        .mesh();
    mesh.set_links([
        Link::new(at(18.0, 2.5, 2.0), at(21.0, 2.5, 0.0), "vent"),
        Link::new(at(8.0, 1.0, 0.0), at(11.0, 1.0, 2.0), "jump"),
    ])
    .unwrap();
    for terrain in [&grid as &dyn Terrain, &mesh] {
        let passage = |kinds: &[&str]| Passage::new([2.5, 2.5], [25.5, 2.5], 0.35).by(agent(kinds));
        let route = terrain.route(passage(&["jump", "vent"]));
        let starts = route.links().map(|(nth, kind)| (route.locations().nth(nth).unwrap().position()[0].floor(), kind));
        assert_eq!(starts.collect::<Vec<_>>(), [(8.0, "jump"), (18.0, "vent")]);
        assert!(!terrain.route(passage(&["jump"])).is_found());
        assert_eq!(terrain.standing_room(passage(&["jump"])).unwrap()[0].floor(), 18.0);
    }
    assert!(grid.set_links(vec![Link::new([0.0; 2], [1.0; 2], "a"); 1001]).is_err());
    assert!(mesh.set_links([Link::new(at(0.0, 0.0, f32::NAN), [1.0; 2], "a")]).is_err());
}

/// Sends a creature over a wall. `perform` is the game's part, on each tick on which it is on the link.
fn outcome(perform: impl Fn(&mut Ai, Id, &mut [f32; 2])) -> Result<u32, Failure> {
    let mut grid = Grid::new(20, 5, |x, _| if x == 9 { Cell::Wall } else { Cell::Ground }).unwrap();
    grid.set_links([Link::new([8.5, 2.5], [10.5, 2.5], "jump")]).unwrap();
    let (mut ai, mut at) = (Ai::new(bestiary(&format!("Bestiary({JUMPER})")), 1), [2.5, 2.5]);
    let id = ai.add_creature("jumper", RED, at).unwrap();
    ai.order(&[id], Order::move_to([16.0, 2.0])).unwrap();
    loop {
        ai.tick(&grid);
        let intent = ai.intent(id).unwrap();
        at = [0, 1].map(|axis| at[axis] + intent.velocity()[axis] / 30.0);
        assert_eq!(intent.takes_link(), ai.link(id).is_some_and(|link| link.kind() == "jump"));
        assert_eq!(intent.link(), ai.link(id));
        if intent.takes_link() {
            assert_eq!(intent.velocity(), [0.0; 2]);
            perform(&mut ai, id, &mut at);
        }
        ai.set_body(id, Body::at(at)).unwrap();
        match ai.events().last() {
            Some(Event::OrderDone { .. }) => return Ok(ai.ticks() / 30),
            Some(Event::OrderFailed { reason, .. }) => return Err(*reason),
            _ => assert!(ai.ticks() < 2000, "the order never ends"),
        }
    }
}

#[test]
fn the_game_performs_a_link_and_says_when_it_is_over() {
    let after_five_seconds = |ai: &mut Ai, id: Id, at: &mut [f32; 2]| {
        if ai.ticks() == 150 {
            *at = ai.link(id).unwrap().to().position();
            ai.end_link(id).unwrap();
        }
    };
    assert_eq!(outcome(after_five_seconds), Ok(6));
}

#[test]
fn a_link_that_the_game_ignores_or_always_botches_fails_the_order() {
    assert_eq!(outcome(|_, _, _| {}), Err(Failure::Unreachable));
    assert_eq!(outcome(|ai, id, _| ai.end_link(id).unwrap()), Err(Failure::Unreachable));
}

#[test]
fn a_teleporter_is_taken_only_where_it_is_quicker_than_the_walk() {
    let scenario = |links: &str, at: &str, to: &str, expect: &str| {
        format!(
            r#"map: Open(120, 10), links: [{links}], species: {{"ant": (links: ["portal"])}},
            squads: [(name: "ant", team: "a", species: "ant", count: 3, at: {at}, script: [Move(to: {to})])],
            expect: [Arrives(squad: "ant", at: {to}, by: 8), {expect}]"#
        )
    };
    let portal = |from: u32, to: u32| {
        format!(r#"(from: ({from}, 5), to: ({to}, 5), kind: "portal", duration: 0.1, both_ways: true),"#)
    };
    crate::tape::meets(&scenario(&portal(4, 116), "(8, 5)", "(112, 5)", ""));
    crate::tape::meets(&scenario(&portal(4, 116), "(112, 5)", "(8, 5)", ""));
    crate::tape::meets(&scenario(&(portal(4, 56) + &portal(60, 116)), "(2, 5)", "(118, 5)", ""));
    let stays = r#"StaysIn(squad: "ant", around: (15, 5), radius: 10, for: 8)"#;
    crate::tape::meets(&scenario(&portal(4, 116), "(8, 5)", "(20, 5)", stays));
}

#[test]
fn a_route_on_a_level_takes_a_teleporter() {
    let mut loader = crate::tape::loader(
        r#"map: File("hall.obj"), links: [(from: (4, 5), to: (56, 5), kind: "portal", duration: 0.1)],
        species: {"ant": (links: ["portal"])},
        squads: [(name: "ant", team: "a", species: "ant", at: (7, 5), script: [Move(to: (52, 5))])],
        expect: [Arrives(squad: "ant", at: (52, 5), by: 5)]"#,
    );
    loader.add("hall.obj", "v 0 0 0\nv 0 0 10\nv 60 0 10\nv 60 0 0\nf 1 2 3 4\n");
    crate::tape::meets_on(&loader.scenario("case.ron").unwrap(), "a teleporter");
}
