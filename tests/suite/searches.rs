//! Choosing among places, and looking for an enemy where it could be.

use crate::tape::{distance, meets, rows, tapes};

#[test]
fn searchers_share_the_rooms_out_and_pass_over_one_that_is_shut() {
    let rooms = [[4.0, 4.0], [36.0, 4.0], [4.0, 26.0], [36.0, 26.0], [20.0, 3.0], [20.0, 27.0]];
    let map =
        rows(
            40,
            30,
            |x, y| if (28..=32).contains(&x) && (13..=17).contains(&y) && (x, y) != (30, 15) { '#' } else { '.' },
        );
    let fields = format!(
        r#"{map}, places: {{"rooms": [(30.5, 15.5), (4, 4), (36, 4), (4, 26), (36, 26), (20, 3), (20, 27)]}},
        squads: [(name: "me", team: "a", species: "walker", count: 3, at: (20, 15), script: [
            Each([While(Not(Failed), [Let("room", Spot([Unvisited(100)], among: "rooms"), [Move(to: "$room"), Signal("room")])])]),
            Signal("all"),
        ])]"#
    );
    for tape in tapes(20.0, &fields) {
        // Those who are done early help with the last room.
        assert!((6..=8).any(|count| tape.words() == "room ".repeat(count) + "all"), "{}", tape.said());
        assert!(rooms.iter().all(|room| tape.track("me").any(|pose| distance(pose.at, *room) < 1.0)));
    }
}

#[test]
fn the_nearest_place_is_the_one_with_the_shortest_way() {
    let map = rows(30, 30, |x, y| if x == 12 && y < 28 { '#' } else { '.' });
    meets(&format!(
        r#"{map}, squads: [(name: "me", team: "a", species: "walker", at: (10, 3), script: [Move(to: Spot([], among: [(14, 3), (2, 12)]))])],
        expect: [Arrives(squad: "me", at: (2, 12), within: 1, by: 6)]"#
    ));
}

#[test]
fn a_place_counts_as_visited_from_before_the_first_query_and_only_for_so_long() {
    for (seconds, wanted) in [(100, "(28, 5)"), (1, "(4, 5)")] {
        meets(&format!(
            r#"map: Open(30, 10), squads: [(name: "me", team: "a", species: "plodder", at: (4, 5), script: [
                Move(to: (10, 5)), Wait(1), Move(to: Spot([Unvisited({seconds})], among: [(4, 5), (28, 5)])),
            ])], expect: [Arrives(squad: "me", at: {wanted}, within: 1, after: 9, by: 9)]"#
        ));
    }
}

#[test]
fn a_small_query_finds_the_corner_behind_a_door() {
    let map = rows(24, 16, |x, y| if x == 12 && y != 8 { '#' } else { '.' });
    for (me, watcher, radius) in
        [("(11.5, 6.5)", "(4, 8.5)", 2.2), ("(13, 8.5)", "(11.5, 8.5)", 2.5), ("(11, 8.5)", "(11.4, 10.5)", 3.0)]
    {
        let fields = format!(
            r#"{map}, squads: [(name: "me", team: "a", species: "plodder", at: {me}, script: [
                Move(to: Spot([OutOfView({watcher})], radius: {radius})), If(Failed, [Signal("none")]),
            ])]"#
        );
        let tape = tapes(4.0, &fields).next().unwrap();
        assert_eq!(tape.words(), "", "from {me}");
        assert!(tape.one("me", 4.0).at[0] > 13.0);
    }
}

#[test]
fn a_spot_out_of_a_squads_view_is_hidden_from_each_member() {
    // The pillar hides the start from the middle of the squad, and from neither of its members.
    let map =
        rows(
            40,
            30,
            |x, y| if (x == 23 && (13..17).contains(&y)) || (x == 28 && (4..26).contains(&y)) { '#' } else { '.' },
        );
    meets(&format!(
        r#"{map}, squads: [
            (name: "eyes", team: "b", species: "runner", count: 2, at: (12, 15), stance: Passive, script: [
                Split([(count: 1, steps: [Move(to: (22.5, 5))]), (steps: [Move(to: (22.5, 25))])]),
            ]),
            (name: "me", team: "a", species: "plodder", at: (25, 15), stance: Passive, script: [
                Wait(3), Move(to: Spot([OutOfView(Squad("eyes"))], radius: 14)),
            ]),
        ], expect: [Never(squad: "me", that: At(around: (25, 15), radius: 3.5), after: 12, for: 1)]"#
    ));
}

#[test]
fn a_search_looks_into_the_side_rooms_and_not_along_the_open_hall() {
    // The prey leaves the hall by one of four doors, after the hunters have been sent to where it was.
    let is_wall = |x: u32, y: u32| {
        ([6, 11].contains(&y) && ![24, 33].contains(&x)) || (!(6..=11).contains(&y) && [20, 28, 37].contains(&x))
    };
    let map = rows(60, 18, |x, y| if is_wall(x, y) { '#' } else { '.' });
    for hiding_place in ["(21.5, 5)", "(36, 5)", "(21.5, 13)", "(36, 13)"] {
        meets(&format!(
            r#"{map}, species: {{"prey": (health: 10, speed: 8, wander: 0)}}, squads: [
                (name: "prey", team: "b", species: "prey", at: (28, 9), stance: Passive, script: [Move(to: {hiding_place})]),
                (name: "hunters", team: "a", species: "biter", count: 4, at: (3, 9), script: [Attack(squad: "prey")]),
            ], expect: [Dies(squad: "prey", by: 22)]"#
        ));
    }
}
