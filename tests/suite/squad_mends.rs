//! What a failed expectation tells its author.

#[test]
fn a_failed_in_order_names_its_events() {
    let scenario = crate::tape::load(
        r#"map: Open(20, 10), species: {"ant": ()},
        squads: [(name: "me", team: "a", species: "ant", at: (5, 5), script: [Signal("a"), Wait(1), Say("b")])],
        expect: [InOrder([Say("b"), Signal("a")], by: 3), InOrder([Signal("a"), Death("me")], by: 3)]"#,
    );
    let verdicts = critters::Arena::new(&scenario, 1).unwrap().judge();
    let messages: Vec<String> = verdicts.into_iter().map(|verdict| verdict.unwrap_err().to_string()).collect();
    assert_eq!(messages[0], r#"event 2 came before event 1: `Signal("a")` before `Say("b")`"#);
    assert_eq!(messages[1], r#"1 of 2 events have come, and `Death("me")` is next"#);
}
