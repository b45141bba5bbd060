//! The rules of docs/architecture.md that the compiler does not hold.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 11] =
    ["base", "script", "bestiary", "terrain", "creature", "squad", "ai", "debug", "arena", "save", "files"];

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
