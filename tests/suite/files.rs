//! RON files as designers save them, and as they get them wrong.

use critters::{Bestiary, Condition, Diagnostics, Loader, Order, Scenario};

pub const GOOD: &str = r#"// Überfall
Scenario(
    map: Rows([
        "..........#..",
        "....##..~.#..",
        "..........#..",
    ]),
    places: {"höhle": (7.5, 1.5), "rounds": [(1.5, 0.5), (7.5, 0.5)]},
    species: {
        "runner": (health: 30, speed: 4, sight: 9, weapon: (damage: 1, cooldown: 1, range: 3)),
    },
    squads: [
        (name: "pack", team: "wild", species: "runner", at: (1.5, 1.5),
         script: [Move(to: "höhle")]),
    ],
)
"#;
const STEP: &str = r#"Move(to: "höhle")"#;

pub fn loader(files: &[(&str, &str)]) -> Loader {
    let mut loader = Loader::in_memory();
    files.iter().for_each(|(path, text)| _ = loader.add(path, *text));
    loader
}

fn load(content: impl Into<Vec<u8>>) -> Result<Scenario, Diagnostics> {
    Loader::in_memory().add("case.ron", content).scenario("case.ron")
}

fn edited(right: &str, wrong: &str) -> String {
    assert!(GOOD.contains(right), "{right}");
    GOOD.replacen(right, wrong, 1)
}

fn with_fields(fields: &str) -> String {
    edited("    squads:", &format!("    {fields}, squads:"))
}

/// Each diagnostic as `line:column message; help`.
pub fn brief(diagnostics: &Diagnostics) -> Vec<String> {
    let place = |origin: &critters::Origin| format!("{}:{}", origin.line(), origin.column());
    let line = |each: &critters::Diagnostic| {
        format!("{} {}; {}", each.origin().map(place).unwrap_or_default(), each.message(), each.help().unwrap_or(""))
    };
    diagnostics.iter().map(line).collect()
}

/// Asserts that there is just one diagnostic, which starts with `place` and holds `words`.
#[track_caller]
pub fn assert_one(diagnostics: &Diagnostics, place: &str, words: &str) {
    let found = brief(diagnostics);
    assert!(found.len() == 1 && found[0].starts_with(place) && found[0].contains(words), "{place} {words}: {found:#?}");
}

#[test]
fn a_mistake_is_reported_once_where_it_is() {
    for (right, wrong, place, words) in [
        ("sight: 9", "sihgt: 9", "10:42", "did you mean `sight`?"),
        ("speed: 4,", "speed: 4", "10:41", "a comma is missing"),
        ("speed: 4", r#"speed: "fast""#, "10:39", "`speed` must be a number"),
        ("speed: 4", "speed: NaN", "10:39", "`speed` must be from 0"),
        ("speed: 4", "speed: 1e99", "10:39", "`speed` must be from 0"),
        ("speed: 4", "speed: 4m", "10:39", "`4m` is not a number"),
        ("speed: 4", "speed: 4,5", "10:41", "without a name"),
        ("speed: 4", "speed = 4", "10:38", "expected `:`"),
        ("speed: 4", "speed: 4, speed: 5", "10:42", "appears twice"),
        ("speed: 4", "give_up: Some(x)", "10:46", "must be a number"),
        ("speed: 4", "tactics: [Kyte]", "10:42", "did you mean `Kite`?"),
        ("speed: 4", r#"extends: "runner""#, "10:41", "cycle: runner -> runner"),
        ("speed: 4", r#"goals: {"atack": ()}"#, "10:40", "did you mean `attack`?"),
        ("damage: 1, ", "", "10:52", "needs the field `damage`"),
        ("damage: 1", "damge: 1", "10:61", "did you mean `damage`?"),
        ("range: 3", "range: -3", "10:92", "`weapon.range`"),
        (r#"species: "runner""#, r#"species: "runer""#, "13:47", "did you mean `runner`?"),
        (r#"team: "wild""#, "team: wild", "13:30", r#"write `"wild"`"#),
        ("at: (1.5, 1.5)", "at: (4.5, 1.5)", "13:61", "squad `pack` starts in a wall, at cell (4, 1)"),
        ("at: (1.5, 1.5)", "at: (8.5, 1.5)", "13:61", "in water"),
        ("at: (1.5, 1.5)", "at: (-1, 1.5)", "13:61", "outside the map"),
        ("at: (1.5, 1.5)", r#"at: "rounds""#, "13:61", "is a route"),
        ("at: (1.5", "count: 500, at: (1.5", "13:16", "there is room for"),
        ("at: (1.5", "count: 2000000000, at: (1.5", "13:64", "0 to 1000000"),
        (STEP, r#"Move(to: "hohle")"#, "14:28", "did you mean `höhle`?"),
        (STEP, "Mvoe(to: Here)", "14:19", "did you mean `Move`?"),
        (STEP, "Move((1, 1))", "14:24", "write it like `Move(to: place)`"),
        (STEP, "Wait()", "14:19", "write it like `Wait(seconds)`"),
        (STEP, "WaitUntil(Hitt)", "14:29", "did you mean `Hit`?"),
        (STEP, r#"Run("patrl", {})"#, "14:23", "did you mean `patrol`?"),
        (STEP, r#"Run("guard", {"leash": 3})"#, "14:23", "needs the argument `post`"),
        (STEP, r#"Run("guard", {"post": Here, "post": Here})"#, "14:47", "appears twice"),
        (STEP, r#"Flee(squad: "pack", place: Here)"#, "14:19", "one target"),
        (STEP, r#"Get(item: "gem")"#, "14:29", "no item `gem`"),
        (STEP, "Loop([Stop)", "14:29", "line 14, column 24 is still open"),
        (r#""....##..~.#..","#, r#""....##..~.#.","#, "5:9", "12 cells, where others have 13"),
        (r#""..........#..","#, r#""..........#.","#, "4:9", "12 cells, where others have 13"),
        ("..~", "..x", "5:18", "`x` is not a cell"),
        ("Scenario(", "Scenario(version: 2,", "2:19", "newer"),
        ("Scenario(", "Senario(", "2:1", "expected `Scenario(...)`"),
        ("],\n)", "],", "2:9", "never closed"),
        ("],\n)", "],\n))", "16:2", "after the end"),
    ] {
        assert_one(&load(edited(right, wrong)).expect_err(wrong), place, words);
    }
}

#[test]
fn names_are_checked_in_every_part() {
    for (fields, words) in [
        (r#"timeline: [(time: 1, squad: "pak", order: Stop)]"#, "did you mean `pack`?"),
        (r#"timeline: [(time: 1, open: "gate")]"#, "no door `gate`"),
        (r#"timeline: [(time: 1, squad: "pack")]"#, "exactly one of"),
        (r#"timeline: [(time: 1, squad: "pack", reinforce: 1000000)]"#, "at most 1000000 creatures"),
        (r#"allies: [("wild", "tame")]"#, "no team `tame`"),
        (r#"gunner: "wild""#, "no squad `wild`"),
        (r#"doors: {"gate": (from: (13, 0))}"#, "from 0 to 12"),
        (r#"doors: {"gate": (from: (1, 1))}"#, "starts in a wall"),
        (r#"walls: "rocks""#, "only a Tiled map"),
        (r#"expect: [Wins(team: "wilde")]"#, "did you mean `wild`?"),
        (r#"expect: [Survives(squad: "pack", by: 3)]"#, "no field `by`"),
        (r#"expect: [Never(squad: "pack", that: At(around: "hole", radius: 1))]"#, "no place `hole`"),
        (r#"behaviours: {"a": (steps: [Run("b")]), "b": (steps: [Run("a")])}"#, "a -> b -> a"),
        (r#"behaviours: {"a": (params: {"x": Number}, defaults: {"y": 1}, steps: [])}"#, "no parameter `y`"),
    ] {
        assert_one(&load(with_fields(fields)).expect_err(fields), "1", words);
    }
}

#[test]
fn all_mistakes_come_together_through_includes_and_calls() {
    let shared = r#"Bestiary(species: {"cub": (speeed: 1)}, behaviours: {"home": (steps: [Move(to: "lair")])})"#;
    let main = with_fields(r#"include: ["..\\shared\\all.ron"]"#).replace(STEP, r#"Run("home") Wait(-1)"#);
    let errors =
        loader(&[("levels/one.ron", &main), ("shared/all.ron", shared)]).scenario("levels/one.ron").unwrap_err();
    let places: Vec<_> = errors.iter().map(|each| each.origin().unwrap().to_string()).collect();
    assert_eq!(places, ["levels/one.ron:14:31", "levels/one.ron:14:36", "shared/all.ron:1:28", "shared/all.ron:1:80"]);
}

#[test]
fn a_diagnostic_underlines_its_source_and_cannot_steer_the_terminal() {
    let errors = load("(\n\tmap: Open(2, 2), /* 世 */ gunner: \"a\u{1b}\")").unwrap_err();
    let shown = r#"case.ron:2:35: error: there is no squad `a\u{1b}`
    2 |     map: Open(2, 2), /* 世 */ gunner: "a\u{1b}")
      |                                       ^^^^^^^^^"#;
    assert_eq!(errors.to_string(), shown);
}

#[test]
fn what_is_legal_but_surely_wrong_gets_a_warning() {
    let warnings = |text: &str| {
        let mut loader = loader(&[("case.ron", text)]);
        loader.scenario("case.ron").unwrap();
        loader.warnings().clone()
    };
    for (right, wrong, place, words) in [
        (STEP, "Move(to: (11.5, 1.5))", "14:28", "cannot reach (11.5, 1.5), which is cut off"),
        (STEP, r#"Run("patrol", {"route": [(1, 1), (4.5, 1.5)]})"#, "14:52", "in a wall"),
        (STEP, r#"Signal("go"), WaitUntil(Signalled("goo"))"#, "14:53", "did you mean `go`?"),
        (STEP, "Loop([Wait(1)]), Stop", "14:36", "never reached"),
        (STEP, r#"Run("patrol", {"route": "rounds"}), Stop"#, "14:55", "never reached"),
        ("range: 3", "range: 3, best_range: (2, 5)", "10:107", "beyond the weapon's `range`"),
    ] {
        assert_one(&warnings(&edited(right, wrong)), place, words);
    }
    let door = with_fields(r#"doors: {"gate": (from: (10, 1))}, timeline: [(time: 1, signal: "go")]"#);
    let sound = door.replace(STEP, r#"Timeout(1, [Hold]), WaitUntil(Signalled("go")), Move(to: (11.5, 1.5))"#);
    assert!(warnings(&sound).is_empty());
}

#[test]
fn any_editor_gives_the_same_scenario() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{GOOD}").encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let state = |content: Vec<u8>| format!("{:?}", load(content).unwrap());
    let clean = state(GOOD.into());
    for content in [
        format!("\u{feff}{GOOD}").into(),
        GOOD.replace('\n', "\r\n").into(),
        GOOD.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(state(content), clean);
    }
    let latin: Vec<u8> = GOOD.chars().map(|letter| letter as u8).collect();
    assert_one(&load(latin).unwrap_err(), "1:4", "not UTF-8");
}

#[test]
fn a_species_extends_another_field_by_field() {
    let base = r#"(species: {"base": (speed: 2, weapon: (damage: 1, cooldown: 2, range: 3)), "old": (speed: 9)})"#;
    let main = r#"Bestiary(include: ["base.ron", "./base.ron"], species: {
        "heir": (extends: "base", health: 7, weapon: (range: 5)),
        "meek": (extends: "heir", weapon: None),
        "old": (health: 1),
    })"#;
    let bestiary = loader(&[("base.ron", base), ("main.ron", main)]).bestiary("main.ron").unwrap();
    let [heir, meek, old] = ["heir", "meek", "old"].map(|name| bestiary.species(name).unwrap());
    assert_eq!((heir.speed, heir.health, heir.weapon.clone()), (2.0, 7.0, Some(critters::Weapon::new(1.0, 2.0, 5.0))));
    assert_eq!((meek.health, meek.weapon.clone()), (7.0, None));
    assert_eq!(old.speed, critters::Species::default().speed);
}

#[test]
fn a_missing_or_circular_include_is_refused_where_it_is_named() {
    let mut files = loader(&[("a.ron", r#"(include: ["b.ron"])"#)]);
    assert_one(&files.bestiary("a.ron").unwrap_err(), "1:12", "cannot read `b.ron`");
    assert_eq!(files.files().collect::<Vec<_>>(), ["a.ron", "b.ron"]);
    assert_one(&files.add("b.ron", r#"(include: ["a.ron"])"#).bestiary("a.ron").unwrap_err(), "1:12", "cycle");
}

#[test]
fn limits_are_refusals() {
    let deep = |levels: usize| edited(STEP, &format!("{}Stop{}", "Do([".repeat(levels), "])".repeat(levels)));
    assert!(load(deep(63)).is_ok());
    assert_one(&load(deep(64)).unwrap_err(), "14:", "more than 64 deep");
    assert_one(&load(deep(100_000)).unwrap_err(), "14:", "more than 200 deep");
    assert_one(&load("").unwrap_err(), "1:1", "nothing here");
    assert_one(&load("(map: Open(4097, 1))").unwrap_err(), "1:12", "1 to 4096");

    let squads = (0..257).map(|n| format!(r#"(name: "{n}", team: "{n}", species: "a", at: (1, 1)),"#));
    let teams = format!(r#"(map: Open(9, 9), species: {{"a": ()}}, squads: [{}])"#, squads.collect::<String>());
    assert_one(&load(teams).unwrap_err(), "1:", "at most 256 teams");
    assert_eq!(load(edited(STEP, &"Stpo,".repeat(5000))).unwrap_err().iter().count(), 101);
}

#[test]
fn calls_that_double_at_every_level_still_load() {
    let level = |n: u32| format!(r#""{n}": (steps: [Run("{0}"), Run("{0}")]),"#, n + 1);
    let behaviours = format!(r#"behaviours: {{{} "60": (steps: [Stop])}}"#, (0..60).map(level).collect::<String>());
    assert!(load(with_fields(&behaviours).replace(STEP, r#"Run("0")"#)).is_ok());
}

#[test]
fn orders_and_conditions_parse_from_text() {
    for order in ["Attack", "Attack()", "[Stop, Wait(0x10), Wait(1_000), Wait(.5)]", r##"Signal(r#"a"#)"##] {
        order.parse::<Order>().map(drop).unwrap();
    }
    "Any([Hit, EnemyBeyond(3)])".parse::<Condition>().unwrap();
    assert_one(&"Stop Stop".parse::<Order>().unwrap_err(), "1:6", "after the end");
    assert!(Bestiary::default().add_behaviour("sentry", Order::guard([1.0, 1.0])).is_ok());
}

#[test]
#[cfg(feature = "tiled")]
fn every_shipped_scenario_is_embedded_and_loads_without_warnings() {
    let mut loader = Loader::embedded();
    for path in Loader::embedded_scenarios() {
        loader.scenario(path).unwrap();
        assert!(loader.warnings().is_empty(), "{}", loader.warnings());
    }
    for folder in ["scenarios", "behaviours"] {
        for file in std::path::Path::new("data").join(folder).read_dir().unwrap() {
            loader
                .check(std::path::Path::new(folder).join(file.unwrap().file_name()))
                .expect("it is in src/files/embedded.rs");
        }
    }
}

#[test]
fn too_many_species_are_refused() {
    let bestiary =
        |count: u32| format!("(species: {{{}}})", (0..count).map(|nth| format!("\"{nth}\": (),")).collect::<String>());
    let mut full: critters::Bestiary = bestiary(10_000).parse().unwrap();
    assert!(full.add_species("one more", critters::Species::default()).is_err());
    assert!(bestiary(10_001).parse::<critters::Bestiary>().unwrap_err().to_string().contains("at most 10000 species"));
}
