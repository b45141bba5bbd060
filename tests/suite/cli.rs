//! The `critters` command, run as a user runs it.

use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A temporary folder in which `critters new` has been run.
pub struct Project(tempfile::TempDir);

pub struct Output {
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.run(0, "new .");
        project
    }

    #[track_caller]
    pub fn run(&self, status: i32, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_critters"));
        let done = command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(done.status.code(), Some(status), "critters {arguments}\n{out}{err}");
        Output { out, err }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old}");
        fs::write(self.path(name), self.read(name).replace(old, new)).unwrap();
    }
}

#[test]
fn a_new_project_is_clean_and_passes_its_own_test() {
    let project = Project::new();
    assert_eq!(project.run(0, "check").err, "2 files checked: 0 errors, 0 warnings\n");
    assert!(project.run(0, "test").out.ends_with("3 of 3 expectations met, on 20 seeds\n"));
}

#[test]
fn new_overwrites_nothing() {
    let project = Project::new();
    fs::remove_file(project.path("scenario.ron")).unwrap();
    fs::write(project.path("bestiary.ron"), "mine").unwrap();
    assert!(project.run(1, "new .").err.contains("bestiary.ron: it exists already"));
    assert_eq!(project.read("bestiary.ron"), "mine");
    assert!(!project.path("scenario.ron").exists());
}

#[test]
fn check_reports_an_included_mistake_once_and_leaves_other_files_alone() {
    let project = Project::new();
    project.edit("bestiary.ron", "sight", "sihgt");
    fs::write(project.path("keys.ron"), "// Not ours.\nKeys(stop: S)").unwrap();
    let diagnostic = json!({
        "severity": "error", "file": "bestiary.ron", "line": 8, "column": 13, "length": 5,
        "message": "a species has no field `sihgt`", "help": "did you mean `sight`?",
    });
    let expected = json!({"version": 1, "files": 2, "errors": 1, "warnings": 0, "diagnostics": [diagnostic]});
    assert_eq!(project.run(1, "check . --json").json(), expected);
    for command in ["check", "test", "run scenario.ron"] {
        assert_eq!(project.run(1, command).err.matches("bestiary.ron:8:13: error").count(), 1);
    }
}

#[test]
fn check_takes_a_model_for_a_level_only_if_it_is_named() {
    let project = Project::new();
    fs::write(project.path("yard.obj"), "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3\nf 1 3 4\n").unwrap();
    fs::write(project.path("hero.GLB"), "no model").unwrap();
    assert_eq!(project.run(0, "check").err, "2 files checked: 0 errors, 0 warnings\n");
    assert_eq!(project.run(0, "check yard.obj").err, "1 file checked: 0 errors, 0 warnings\n");
    assert!(project.run(1, "check hero.GLB").err.contains("hero.GLB"));
    fs::write(project.path("arena.ron"), r#"Scenario(map: File("hero.GLB"))"#).unwrap();
    assert!(project.run(1, "check").err.contains("hero.GLB"));
}

#[test]
fn a_failed_expectation_names_its_seed_time_and_replay() {
    let project = Project::new();
    project.edit("scenario.ron", r#"Survives(squad: "dogs", for: 40)"#, r#"Dies(squad: "dogs", by: 2)"#);
    let out = project.run(1, "test --seeds 5-6").out;
    for words in ["FAILED     0/2", "seed 5, at 2.0 s: 2 of `dogs` live", "critters play scenario.ron --seed 6"] {
        assert!(out.contains(words), "{out}");
    }
}

#[test]
fn seed_ranges_add_up() {
    let project = Project::new();
    project.edit("scenario.ron", r#"Run("raid""#, r#"Choose([(1, []), (1, [Signal("heads")])]), Run("raid""#);
    let unsure = r#"Eventually(squad: "foxes", that: Signalled("heads"), by: 1, rate: 0)"#;
    project.edit("scenario.ron", r#"Survives(squad: "dogs", for: 40)"#, unsure);
    let counts = |arguments: &str| {
        let first = &project.run(0, &format!("test --json {arguments}")).json()["scenarios"][0]["expectations"][0];
        ["passed", "runs"].map(|count| first[count].as_u64().unwrap())
    };
    let [whole, a, b] = ["--seeds 20", "--seeds 1-7 --threads 1", "--seeds 8-20"].map(counts);
    assert!(0 < whole[0] && whole[0] < 20, "{whole:?}");
    assert_eq!(whole, [a[0] + b[0], 20]);
    assert_eq!([a[1], b[1]], [7, 13]);
}

#[test]
fn a_trace_has_the_start_every_nth_tick_and_the_end() {
    let project = Project::new();
    let summary = project.run(0, "run scenario.ron --seconds 40 --json --trace t.jsonl --every 500").json();
    let lines: Vec<Value> = project.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).collect::<Vec<_>>(), [0, 500, 1000, 1200]);
    assert_eq!(lines[0]["creatures"].as_array().unwrap().len(), 5);
    let events = lines.iter().flat_map(|line| line["events"].as_array().unwrap());
    assert_eq!(events.filter(|event| event["kind"] == "died").count(), 3);
    assert_eq!(
        (&summary["ticks"], &summary["winner"], &summary["alive"]["farm"]),
        (&json!(1200), &json!("farm"), &json!(2))
    );
}

#[test]
fn signals_facts_and_barks_show_in_the_trace_and_the_picture() {
    let project = Project::new();
    let text = r#"Scenario(map: Open(12, 8), facts: {"alarms": 0}, species: {"hare": ()}, squads: [
        (name: "hares", team: "wild", species: "hare", at: (3, 3),
         script: [Wait(1), Say("Run <now>!"), Signal("alarm"), Set("alarms", 2)]),
    ])"#;
    fs::write(project.path("hares.ron"), text).unwrap();
    project.run(0, "run hares.ron --seconds 3 --trace t.jsonl --every 500 --picture p.svg");
    let last: Value = serde_json::from_str(project.read("t.jsonl").lines().last().unwrap()).unwrap();
    let hare = &last["creatures"][0]["id"];
    for event in [
        json!({"kind": "said", "text": "Run <now>!", "by": hare}),
        json!({"kind": "signal", "name": "alarm", "by": hare}),
        json!({"kind": "fact", "name": "alarms", "value": 2.0, "of": null}),
    ] {
        assert!(last["events"].as_array().unwrap().contains(&event), "{event} is not in {last}");
    }
    let picture = project.read("p.svg");
    assert!(["Run &lt;now&gt;!", "alarm<", "alarms"].iter().all(|words| picture.contains(words)), "{picture}");
}

#[test]
fn a_save_and_a_replay_end_as_the_unbroken_run_does() {
    let project = Project::new();
    let hash = |arguments: &str| project.run(0, &format!("run {arguments} --json")).json()["hash"].clone();
    let whole = hash("scenario.ron --seconds 12 --seed 3 --record replay --threads 1");
    hash("scenario.ron --seconds 7 --seed 3 --save save.ron");
    fs::remove_file(project.path("scenario.ron")).unwrap();
    assert_eq!([hash("save.ron --seconds 5"), hash("replay")], [whole.clone(), whole]);
}

#[test]
fn run_writes_over_none_of_its_inputs() {
    let project = Project::new();
    let before = project.read("bestiary.ron");
    assert!(project.run(1, "run scenario.ron --trace ./bestiary.ron").err.contains("is an input"));
    assert_eq!(project.read("bestiary.ron"), before);
}

#[test]
fn no_output_replaces_the_replay_that_is_played_under_any_name() {
    let project = Project::new();
    project.run(0, "run scenario.ron --seconds 4 --record long.replay");
    let before = fs::read(project.path("long.replay")).unwrap();
    fs::create_dir(project.path("sub")).unwrap();
    #[cfg(not(unix))]
    let links: [&str; 0] = [];
    #[cfg(unix)]
    let links = {
        std::os::unix::fs::symlink("../long.replay", project.path("sub/soft")).unwrap();
        fs::hard_link(project.path("long.replay"), project.path("hard")).unwrap();
        ["sub/soft", "hard"]
    };
    for name in ["long.replay", "./long.replay", "sub/../long.replay"].into_iter().chain(links) {
        for flag in ["--record", "--save", "--trace", "--picture"] {
            for [input, output] in [["long.replay", name], [name, "long.replay"]] {
                let err = project.run(1, &format!("run {input} --seconds 1 {flag} {output}")).err;
                assert!(err.contains("is an input"), "{err}");
            }
        }
    }
    assert_eq!(fs::read(project.path("long.replay")).unwrap(), before);
    project.run(0, "run long.replay --seconds 1 --record short.replay");
    assert_eq!(project.run(0, "run short.replay --json").json()["ticks"], 30);
}

#[test]
fn only_save_may_replace_the_save_that_is_played() {
    let project = Project::new();
    project.run(0, "run scenario.ron --seconds 2 --save game.save");
    for flags in ["--record game.save", "--trace game.save", "--save game.save --picture ./game.save"] {
        project.run(1, &format!("run game.save --seconds 1 {flags}"));
    }
    project.run(0, "run game.save --seconds 1 --save game.save");
    assert_eq!(project.run(0, "run game.save --seconds 0 --json").json()["ticks"], 90);
}

#[test]
#[cfg(unix)]
fn two_outputs_may_not_meet_through_a_link_to_a_new_file() {
    let project = Project::new();
    std::os::unix::fs::symlink("new.save", project.path("link")).unwrap();
    assert!(
        project.run(1, "run scenario.ron --seconds 1 --save new.save --record link").err.contains("another output")
    );
    assert!(!project.path("new.save").exists());
    std::os::unix::fs::symlink("circle", project.path("circle")).unwrap();
    assert!(project.run(1, "run scenario.ron --seconds 1 --trace circle").err.contains("circle"));
}

#[test]
fn names_stay_text_in_the_picture_and_the_summary() {
    let project = Project::new();
    project.edit("scenario.ron", r#""dogs""#, r#""<a>&\u{1b}""#);
    let summary = project.run(0, "run scenario.ron --seconds 20 --picture p.svg").out;
    assert!(summary.contains(r"<a>&\u{1b}") && summary.contains("attack"), "{summary}");

    let svg = project.read("p.svg");
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(svg.contains(r"&lt;a&gt;&amp;\u{1b}") && !svg.contains("<a>") && !svg.contains("NaN"));
}

#[test]
fn wrong_usage_has_its_own_status_and_help_has_examples() {
    let project = Project::new();
    for wrong in ["walk", "run", "run a --seconds NaN", "run a --every 2", "run a --threads 0", "test --seeds 9-3"] {
        project.run(2, wrong);
    }
    for command in ["play", "new", "check", "test", "run", "map", "completions"] {
        assert!(project.run(0, &format!("{command} --help")).out.contains("Example"), "{command}");
    }
    assert!(project.run(0, "completions bash").out.contains("--picture"));
    assert!(project.run(1, "run gone.ron").err.contains("gone.ron"));
}

/// Makes each edit and runs each command of the page, in its order.
#[test]
fn the_tutorial_goes_as_it_says() {
    let project = Project::new();
    let mut outcomes = [
        (0, "3 of 3 expectations met"),
        (0, "only `farm` is left"),
        (1, "did you mean `woods`?"),
        (1, "2 of 4 expectations met"),
        (0, "nobody sends the signal `dinner`"),
        (0, "4 of 4 expectations met"),
        (0, "species.fox.speed"),
        (0, "#2 reaches 90% at species.fox.speed"),
    ]
    .into_iter();
    let page = include_str!("../../docs/tutorial.md").replace('\r', "");
    for [prose, block] in page.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, code) = block.trim_end().split_once('\n').unwrap();
        if language == "text" {
            let quoted: Vec<_> = prose.rsplit_once("In `").unwrap().1.split('`').collect();
            let (file, verb, old) = (quoted[0], quoted[1], quoted[2]);
            project.edit(file, old, &if verb.contains("replace") { code.to_owned() } else { format!("{code}\n{old}") });
            continue;
        }
        for arguments in
            code.lines().filter_map(|line| line.strip_prefix("critters ")).filter(|line| !line.starts_with("new"))
        {
            let (status, words) = outcomes.next().unwrap();
            let Output { out, err } = project.run(status, arguments);
            assert!(out.contains(words) || err.contains(words), "{words}\n{out}{err}");
        }
    }
    assert_eq!(outcomes.next(), None);
}

#[test]
fn the_scenario_in_the_manual_meets_its_expectations() {
    let project = Project::new();
    let example = include_str!("../../docs/scenarios.md").split("```").nth(1).unwrap().strip_prefix("ron").unwrap();
    fs::write(project.path("gate.ron"), example).unwrap();
    assert_eq!(project.run(0, "test gate.ron").err, "");
}

#[test]
fn the_level_in_the_manual_meets_its_expectations() {
    let project = Project::new();
    let block = |kind| include_str!("../../docs/levels.md").split("```").find_map(|it| it.strip_prefix(kind)).unwrap();
    fs::write(project.path("yard.obj"), block("text")).unwrap();
    fs::write(project.path("yard.ron"), block("ron")).unwrap();
    assert_eq!(project.run(0, "test yard.ron").err, "");
}

#[test]
fn a_replay_from_another_release_plays_to_its_end_with_a_warning() {
    let project = Project::new();
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/commands_v1.replay");
    fs::copy(old, project.path("old.replay")).unwrap();
    assert!(project.run(0, "run old.replay").err.starts_with("warning: old.replay: "));
    project.run(0, "run scenario.ron --seconds 1 --record new.replay");
    assert_eq!(project.run(0, "run new.replay").err, "");
}
