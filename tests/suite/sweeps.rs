//! The commands that tune a file, and show what its scripts did.

use crate::cli::Project;
use serde_json::{Value, json};

/// The walker gets there in time at a speed of 4, and not of 3.
const WALK: &str = r#"Scenario(
    include: ["walkers.ron"], map: Open(30, 6), places: {"<end>": (22, 3)},
    squads: [(name: "a.b", team: "a", species: "heir", at: (2, 3), script: [
        Wait(0),
        Attack(),
        With(rules: [(when: Clock(1), then: [Say("late")])], steps: [Move(to: "<end>")]),
        If(Hit, [Say("ouch")]),
    ])],
    expect: [Arrives(squad: "a.b", at: "<end>", within: 1, by: 5.5), Eventually(squad: "a.b", that: Chance(0.5), by: 0, rate: (0, 0.1))],
)"#;

fn project() -> Project {
    let project = Project::new();
    std::fs::write(project.path("walk.ron"), WALK).unwrap();
    std::fs::write(
        project.path("walkers.ron"),
        r#"Bestiary(species: {"base": (wander: 0), "heir": (extends: "base")})"#,
    )
    .unwrap();
    project
}

fn passed(sweep: &Value, nth: usize) -> Vec<u64> {
    sweep["points"].as_array().unwrap().iter().map(|it| it["expectations"][nth]["passed"].as_u64().unwrap()).collect()
}

#[test]
fn a_sweep_tries_each_combination_in_includes_and_scripts_and_splits_by_seeds() {
    let project = project();
    let sweep = |seeds: &str| {
        let sets = "--set species.base.speed=3..5:1 --set squads.a.b.script.0.0=0,1";
        project.run(0, &format!("sweep walk.ron {sets} --seeds {seeds} --json --plot p.svg")).json()
    };
    let [first, second, all] = ["1-4", "5-10", "10"].map(sweep);
    assert_eq!(passed(&all, 0), [0, 0, 10, 0, 10, 10]);
    assert_eq!(all["points"][3]["set"], json!({"species.base.speed": 4, "squads.a.b.script.0.0": 1}));
    assert_eq!(passed(&first, 1)[0] + passed(&second, 1)[0], passed(&all, 1)[0]);
    // Wilson's intervals for 0 and 10 of 10.
    assert_eq!(
        [0, 2].map(|nth| all["points"][nth]["expectations"][0]["interval"].clone()),
        [json!([0.0, 0.2775]), json!([0.7225, 1.0])]
    );
    assert!(project.read("p.svg").contains("&lt;end&gt;") && project.read("walk.ron") == WALK);
}

#[test]
fn a_search_finds_where_a_rate_comes_to_be_met() {
    let project = project();
    let found = |set: &str| {
        project.run(0, &format!("sweep walk.ron --set {set} --find 0.9 --seeds 2 --json")).json()["found"].clone()
    };
    assert_eq!(found("species.heir.speed=1..20"), 4);
    assert!((3.4..3.6).contains(&found("species.heir.speed=1..9.0").as_f64().unwrap()));
    assert!((0.6..0.8).contains(&found("squads.a.b.script.0.0=0..3.0").as_f64().unwrap()));
    assert_eq!(found("species.heir.speed=8..9"), Value::Null);
}

#[test]
fn a_wrong_sweep_is_refused_with_its_cause() {
    let project = project();
    for (status, arguments, cause) in [
        (1, "--set species.hier.speed=1", "did you mean `heir`?"),
        (1, "--set species.heir.sped=1", "did you mean `speed`?"),
        (1, "--set species.heir.speed=1,-1", "must be from 0 to 1000"),
        (1, "--set squads.a.b.team=1", "this is no number"),
        (1, "--set squads.a.b.script.7.0=1", "no part `7`"),
        (1, "--set species..speed=1", "is no path"),
        (1, "--set a=1..200:1 --set b=1..200:1", "at most 10000 points"),
        (1, "--set species.heir.speed=1 --find 0.5", "needs a range"),
        (1, "--set species.heir.speed=1 --plot walkers.ron", "walkers.ron"),
        (2, "--set species.heir.speed=5..5", "a range must have"),
        (2, "--set species.heir.speed=1..5:0", "a range must have"),
        (2, "--set species.heir.speed=NaN", "expected PATH="),
    ] {
        let error = project.run(status, &format!("sweep walk.ron {arguments}")).err;
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_test_names_the_steps_that_never_ran_and_a_rate_that_is_too_high() {
    let out = project().run(1, "test walk.ron --coverage").out;
    assert!(out.contains("walk.ron:7:18: `Say` never ran") && !out.contains("walk.ron:6:"), "{out}");
    assert!(out.contains("needs 0% to 10%") && out.contains("100% (84-100%)"), "{out}");
}

#[test]
fn steps_rules_and_failures_are_in_the_summary_the_trace_and_the_picture() {
    let project = project();
    let summary = project.run(0, "run walk.ron --seconds 2 --trace t.jsonl --picture p.svg").out;
    assert!(
        summary.contains("Attack started 1 time, and failed 1 time as no_target")
            && summary.contains("the rule on Clock fired 1 time")
    );
    let lines: Vec<Value> = project.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let events =
        lines.iter().flat_map(|line| line["events"].as_array().unwrap()).filter(|event| event["file"] == "walk.ron");
    let events =
        Vec::from_iter(events.map(|it| format!("{} {} {}", it["kind"], it["line"], it["step"]).replace('"', "")));
    assert_eq!(
        events,
        [
            "step 4 Wait",
            "step 5 Attack",
            "step_failed 5 Attack",
            "step 6 With",
            "step 6 Move",
            "rule 6 null",
            "step 6 Say"
        ]
    );
    assert!(
        ["failed walk.ron:5", "rule walk.ron:6", "Move 6", "&lt;end&gt;"]
            .iter()
            .all(|text| project.read("p.svg").contains(text))
    );
}
