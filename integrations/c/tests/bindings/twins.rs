//! Whatever a Rust game can ask of the minds and the rules, a C game can too.

use super::{ROOT, sources};
use std::collections::BTreeSet;
use std::path::Path;
use syn::{ImplItem, Item, Type, Visibility};

/// The calls whose twin is not named `critters_` and then as they are.
const TWINS: &[(&str, &str)] = &[
    ("Ai::new", "minds_new"),
    ("Ai::with_settings", "minds_new"),
    ("Ai::bestiary", "bestiary_json"),
    ("Ai::add_actor", "set_steered"),
    ("Ai::set_body", "set_bodies"),
    ("Ai::altitude", "body_info"),
    ("Ai::label", "body_info"),
    ("Ai::for_each_near", "bodies_near"),
    ("Ai::goal", "intent"),
    ("Ai::ability_use", "intent"),
    ("Ai::link", "link_point"),
    ("Ai::order", "order_steps"),
    ("Ai::queue", "order_steps"),
    ("Ai::own_fact", "fact"),
    ("Ai::set_own_fact", "set_fact"),
    ("Ai::report_hazard", "report_hazards"),
    ("Ai::signal_names", "signals"),
    ("Ai::new_signals", "signals"),
    ("Ai::team_view", "shapes"),
    ("Ai::revealed_view", "shapes"),
    ("Ai::to_bytes", "save"),
    ("Ai::from_bytes", "load"),
    ("Rules::new", "minds_new"),
    ("Rules::tick", "rules_tick"),
    ("Rules::tick_with", "rules_tick_with"),
    ("Rules::forced_step", "forced_steps"),
    ("Rules::hash", "rules_hash"),
    ("Rules::to_bytes", "save_rules"),
    ("Rules::from_bytes", "load_rules"),
];

/// The calls that have no twin, and why.
const REASONS: &[(&str, &str)] = &[
    ("Ai::save", "an engine writes the bytes with its own files"),
    ("Ai::load", "an engine reads the bytes with its own files"),
];

fn public_calls(source: &str) -> Vec<String> {
    let mut calls = Vec::new();
    for item in syn::parse_file(source).unwrap().items {
        if let Item::Impl(block) = item
            && let Type::Path(owner) = &*block.self_ty
            && let Some(owner) = owner.path.get_ident().filter(|name| *name == "Ai" || *name == "Rules")
        {
            calls.extend(block.items.iter().filter_map(|item| match item {
                ImplItem::Fn(call) if matches!(call.vis, Visibility::Public(_)) => {
                    Some(format!("{owner}::{}", call.sig.ident))
                }
                _ => None,
            }));
        }
    }
    calls
}

#[test]
fn every_public_call_has_a_twin_or_a_reason() {
    let header = std::fs::read_to_string(format!("{ROOT}/include/critters.h")).unwrap();
    let library = sources(&Path::new(ROOT).join("../../src"));
    let calls =
        BTreeSet::from_iter(library.iter().flat_map(|path| public_calls(&std::fs::read_to_string(path).unwrap())));
    assert!(calls.len() > 100);
    let is_covered = |call: &str| {
        let twin =
            TWINS.iter().find(|(own, _)| *own == call).map_or(call.split_once("::").unwrap().1, |(_, twin)| twin);
        header.contains(&format!(" critters_{twin}(")) || REASONS.iter().any(|(own, _)| *own == call)
    };
    assert_eq!(Vec::from_iter(calls.iter().filter(|call| !is_covered(call))), [""; 0]);
    assert_eq!(
        Vec::from_iter(TWINS.iter().chain(REASONS).map(|(call, _)| *call).filter(|call| !calls.contains(*call))),
        [""; 0]
    );
}
