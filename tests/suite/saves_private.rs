//! Players share saves and replays, so those hold no folder of the author's and no comment.

use crate::formats::sample;
use crate::formats_pinned::saved_again;
use crate::saves_forged::{Forgery, content};
use ciborium::Value;
use critters::{Ai, Arena, Breakpoints, Command, Grid, Loader, Order, Origin, Replay, Scenario, Settings};
use std::path::{Path, PathBuf};

/// All that must not leak has the word `secret` in it. `ROOT` stands for the absolute path of the folder.
const FILES: [(&str, &str); 6] = [
    (
        "secret-game/match.ron",
        r##"// a secret, with a " in it
Scenario(
    title: "a \" // stays", about: r#"a " /* stays */"#, // secret
    include: ["parts/pace.ron", "../secret-shelf/pace.ron", /* secret */ r"ROOT/secret-far/beasts.ron"],
    map: File("ROOT/secret-maps/field.map"),
    squads: [(name: "a", team: "a", species: "wolf", at: (1, 1), script: [
        /* secret é /* nested secret */ secret
           secret ü */ Run("near"), /* secret */ Run("beside"), Run("far"),
    ])],
) // secret"##,
    ),
    ("secret-game/parts/pace.ron", "/* secret */ Bestiary(behaviours: {\"near\": (steps: [Wait(0.1)])})"),
    ("secret-shelf/pace.ron", "// secret\r\nBestiary(behaviours: {\"beside\": (steps: [\tWait(0.2)])})"),
    ("secret-far/beasts.ron", r#"Bestiary(include: "secret-deep/pace.ron", species: {"wolf": ()}) // secret"#),
    ("secret-far/secret-deep/pace.ron", "\n\nBestiary(behaviours: {\"far\": (steps: [Wait(0.3)])})"),
    ("secret-maps/field.map", "type octile\nheight 3\nwidth 4\nmap\n....\n....\n....\n"),
];

/// Writes the files, and gives the scenario's path.
fn write_files(root: &Path) -> PathBuf {
    for (name, text) in FILES {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), text.replace("ROOT", &root.to_str().unwrap().replace('\\', "/"))).unwrap();
    }
    root.join(FILES[0].0)
}

fn folder() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("secret").tempdir().unwrap()
}

#[track_caller]
fn assert_lacks(bytes: &[u8], word: &str) {
    let text = String::from_utf8_lossy(&content(bytes)).into_owned();
    assert!(text.contains("species"), "names are stored as plain text");
    let leak = text.find(word).map(|at| String::from_iter(text[at..].chars().take(60)));
    assert_eq!(leak, None);
}

/// Each step that the first creature runs in the next second, with the start of the text at its origin.
fn steps(mut arena: Arena) -> Vec<(Origin, String)> {
    let mut steps: Vec<(Origin, String)> = Vec::new();
    for _ in 0..30 {
        arena.tick();
        for step in arena.ai().explain(arena.ai().squad("a")[0], arena.terrain()).unwrap().script {
            let origin = step.origin.unwrap();
            let text = arena.ai().bestiary().source(origin.file()).unwrap();
            let line = text.lines().nth(origin.line() as usize - 1).unwrap();
            let found = (origin.clone(), line.chars().skip(origin.column() as usize - 1).take(9).collect());
            if !steps.contains(&found) {
                steps.push(found);
            }
        }
    }
    steps
}

#[test]
fn no_kind_of_file_holds_a_folder_or_a_comment() {
    let (first, second) = (folder(), folder());
    let path = write_files(first.path());
    let moved: Scenario = Loader::new().check(write_files(second.path())).unwrap().unwrap();
    let mut arena = Arena::new(&critters::load_scenario(&path).unwrap(), 1).unwrap();
    let mut replay = Replay::new(&arena);
    let old_script = Command::queue(arena.ai().squad("a"), arena.scenario().script("a").unwrap().clone());
    for command in [old_script.clone(), Command::reload(moved), old_script] {
        replay.record_command(&mut arena, command).unwrap();
        replay.record_tick(&mut arena);
    }
    for bytes in [arena.to_bytes(), arena.ai().to_bytes(), replay.to_bytes(), Replay::new(&arena).to_bytes()] {
        assert_lacks(&bytes, "secret");
        assert_lacks(&saved_again(&bytes), "secret");
    }
    let replay = Replay::from_bytes(&replay.to_bytes(), &Settings::default()).unwrap();
    let mut again = replay.start().clone();
    while replay.advance(&mut again).unwrap() {}
    assert_eq!(again.hash(), arena.hash());
}

#[test]
fn the_debugger_finds_its_lines_and_columns_in_a_save() {
    let folder = folder();
    let path = write_files(folder.path());
    let arena = Arena::new(&critters::load_scenario(&path).unwrap(), 1).unwrap();
    let bytes = arena.to_bytes();
    assert!(saved_again(&bytes) == bytes, "saving again renames nothing");
    let mut loaded = Arena::from_bytes(&bytes, &Settings::default()).unwrap();

    let (real, stored) = (steps(arena), steps(loaded.clone()));
    assert!(real.iter().all(|(origin, _)| Path::new(origin.file()).is_file()), "{real:?}");
    let place = |(origin, text): &(Origin, String)| (origin.line(), origin.column(), text.clone());
    assert_eq!(Vec::from_iter(stored.iter().map(place)), Vec::from_iter(real.iter().map(place)));
    let files = Vec::from_iter(stored.iter().map(|(origin, _)| origin.file()));
    assert_eq!(files, ["match.ron", "parts/pace.ron", "match.ron", "pace.ron", "match.ron", "pace.ron (2)"]);
    let text = loaded.ai().bestiary().source("match.ron").unwrap();
    assert_eq!(text.lines().nth(2).unwrap(), r##"    title: "a \" // stays", about: r#"a " /* stays */"#,"##);

    let mut breakpoints = Breakpoints::default();
    breakpoints.lines.insert(("pace.ron (2)".to_owned(), 3));
    let hit = (0..30).find_map(|_| {
        loaded.tick();
        breakpoints.hit(loaded.ai())
    });
    assert_eq!(hit.unwrap().to_string(), "The step at pace.ron (2):3:39 has started");
}

#[test]
fn a_save_of_minds_names_files_relative_to_the_bestiary() {
    let mut loader = Loader::in_memory();
    loader.add("secret/beasts.ron", r#"Bestiary(include: ["parts/pace.ron"], species: {"wolf": ()})"#);
    loader.add("secret/parts/pace.ron", FILES[1].1);
    let mut ai = Ai::new(loader.bestiary("secret/beasts.ron").unwrap(), 1);
    let wolf = ai.add_creature("wolf", critters::Team::new(0), [1.0, 1.0]).unwrap();
    ai.order(&[wolf], r#"Run("near")"#.parse::<Order>().unwrap()).unwrap();
    assert_lacks(&ai.to_bytes(), "secret");

    let (mut ai, grid) = (Ai::from_bytes(&ai.to_bytes(), &Settings::default()).unwrap(), Grid::from_rows(["..."; 3]));
    ai.tick(grid.as_ref().unwrap());
    let origin = ai.explain(wolf, &grid.unwrap()).unwrap().script.pop().unwrap().origin.unwrap();
    assert_eq!(origin.to_string(), "parts/pace.ron:1:53");
}

/// Puts every file of the user's in a folder, and a comment at the end of its text.
fn add_secrets(value: &mut Value, folder: &str) {
    let move_file = |name: &mut Value| {
        let name = name.as_text_mut().unwrap();
        if !name.starts_with('<') {
            name.insert_str(0, folder);
        }
    };
    value.as_array_mut().into_iter().flatten().for_each(|item| add_secrets(item, folder));
    for (key, value) in value.as_map_mut().into_iter().flatten() {
        match key.as_text() {
            Some("file") => move_file(value),
            Some("sources") => value.as_map_mut().unwrap().iter_mut().for_each(|(name, text)| {
                move_file(name);
                text.as_text_mut().unwrap().push_str("/* secret */");
            }),
            _ => add_secrets(value, folder),
        }
    }
}

#[test]
fn an_old_file_that_is_saved_again_loses_its_folders_and_comments() {
    for name in ["match_v1.save", "minds_v1.save", "commands_v1.replay", "minds_v2.save", "upgraded/match_v1.save"] {
        for folder in ["/home/secret/", "secret/", "../secret/", "C:/secret/"] {
            let mut old = Forgery::of(&std::fs::read(sample(name)).unwrap());
            add_secrets(old.at("0"), folder);
            assert!(String::from_utf8_lossy(&content(&old.bytes())).contains("secret"));
            let bytes = saved_again(&old.bytes());
            assert_lacks(&bytes, "secret");
            if let Ok(arena) = Arena::from_bytes(&bytes, &Settings::default()) {
                let why = arena.ai().explain(arena.ai().squad("pack")[0], arena.terrain()).unwrap();
                assert_eq!(why.script[0].origin.as_ref().unwrap().to_string(), "scenario_v1.ron:23:19");
                let line = arena.ai().bestiary().source("scenario_v1.ron").unwrap().lines().nth(22).unwrap();
                assert!(line[18..].starts_with(r#"Run("rounds""#), "{line}");
            }
        }
    }
}
