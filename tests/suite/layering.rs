//! The rules of docs/architecture.md that the compiler does not hold.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 14] = [
    "base",
    "script",
    "bestiary",
    "terrain",
    "creature",
    "squad",
    "ai",
    "rules",
    "debug",
    "arena",
    "expect",
    "save",
    "recording",
    "files",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn a_layer_imports_only_from_earlier_ones() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (depth, layer) in LAYERS.iter().enumerate() {
        for path in sources(&src.join(layer)) {
            // The built-in goals and the unit tests use the public API, as a game does.
            if path.ends_with("testing.rs") || path.parent().unwrap().ends_with("creature/goals") {
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            let text = text.split("#[cfg(test)]\nmod tests").next().unwrap();
            let nesting = path.strip_prefix(&src).unwrap().components().count() - usize::from(path.ends_with("mod.rs"));
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                assert!(
                    !line.contains(&"super::".repeat(nesting)),
                    "{} climbs out of its layer: {line}",
                    path.display()
                );
                for import in line.split("crate::").skip(1) {
                    let name = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                    assert!(LAYERS[..=depth].contains(&name), "{} may not use {name}: {line}", path.display());
                }
            }
        }
    }
}

/// The words that follow each `marker` in a text, as `tick` follows `ai.` in `self.ai.tick(..)`.
fn words_after<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts = text.match_indices(marker).filter(move |(at, _)| !text[..*at].ends_with(is_in_a_word));
    starts.filter_map(move |(at, _)| text[at + marker.len()..].split(|letter| !is_in_a_word(letter)).next())
}

/// The arena shares the library's geometry, terrains and definitions. It has no way to the minds or the rules that a game lacks.
#[test]
fn the_arena_uses_only_the_public_api_of_the_minds_and_the_rules() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let code_of = |folder: &str| -> String {
        let texts = sources(&src.join(folder)).into_iter().map(|path| std::fs::read_to_string(path).unwrap());
        let code =
            |text: String| Vec::from_iter(text.lines().map(str::trim).filter(|it| !it.starts_with("//"))).concat();
        texts.map(code).collect()
    };
    let (arena, exports) = (code_of("arena"), std::fs::read_to_string(src.join("lib.rs")).unwrap());
    let exported = Vec::from_iter(
        exports.split("pub use").skip(1).flat_map(|it| it.split(';').next().unwrap().split(['{', '}', ',', ':'])),
    );
    for layer in ["creature", "squad", "ai", "rules", "debug"] {
        for import in arena.split(&format!("crate::{layer}::")).skip(1) {
            for name in
                import.split(';').next().unwrap().split(['{', '}', ',']).map(str::trim).filter(|it| !it.is_empty())
            {
                assert!(exported.iter().any(|it| it.trim() == name), "the arena imports the private {layer}::{name}");
            }
        }
    }
    for (marker, folder) in [("ai.", "ai"), ("ai().", "ai"), ("rules.", "rules")] {
        let public = code_of(folder);
        for name in words_after(&arena, marker) {
            let is_public = [format!("pub fn {name}("), format!("pub fn {name}<")].iter().any(|it| public.contains(it));
            assert!(
                is_public && arena.contains(&format!("{marker}{name}(")),
                "the arena uses the private {marker}{name}"
            );
        }
    }
    assert!(words_after(&arena, "ai.").count() > 50);
}

#[test]
fn every_folder_of_the_library_is_a_layer() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(LAYERS.contains(&&*name) || ["bin", "lib.rs"].contains(&&*name), "src/{name} has no place");
    }
}

#[test]
fn the_readme_quotes_the_minimal_example_and_the_ambush() {
    let (_, code) = include_str!("../../examples/minimal.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../README.md").contains(code));
    assert!(include_str!("../../README.md").contains(include_str!("../../data/behaviours/ambush.ron")));
}
