//! The plugin's modules have no import cycle, which the compiler would allow.

use std::collections::BTreeSet;
use std::fs;

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Every module, each after all that it imports.
const LAYERS: &[&str] = &[
    "space",
    "interpolation",
    "intent",
    "body",
    "saved",
    "minds",
    "bestiary",
    "ground",
    "fixtures",
    "level",
    "movement",
    "population",
    "orders",
    "thinking",
    "events",
    "watching",
    "plugin",
    "combat",
    "debug",
    "restart",
    "scene",
    "snapshot",
    "stored",
];

/// The first name of each path that starts at the crate's root, as in `crate::body::Mind` and `crate::{body, events}`.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => Vec::from_iter(list.split("};").next().unwrap().split(',').map(str::trim)),
        None => vec![rest],
    });
    let names = paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next());
    names.filter(|name| !name.is_empty()).collect()
}

/// The prelude is no layer, so a module cannot reach a later one through its re-exports either.
#[test]
fn a_module_imports_only_from_earlier_ones() {
    assert_eq!(imports("use crate::{a, b_c::D,\n}; crate::e::f()"), ["a", "b_c", "e"]);
    for (depth, layer) in LAYERS.iter().enumerate() {
        let text = fs::read_to_string(format!("{SRC}/{layer}.rs")).unwrap();
        let code = Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        assert!(!code.contains("super::") && !code.contains("crate::*"), "{layer} hides what it imports");
        for name in imports(&code) {
            assert!(LAYERS[..depth].contains(&name), "{layer} may not use {name}");
        }
    }
}

#[test]
fn every_module_is_a_layer() {
    let files = fs::read_dir(SRC).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let listed = LAYERS.iter().chain(&["lib"]).map(|layer| format!("{layer}.rs"));
    assert_eq!(BTreeSet::from_iter(files), BTreeSet::from_iter(listed));
}
