//! Checks the tags, species and goal kinds that each species and status refers to, once all species have been read.

use super::node::RonNode;
use super::serialized;
use super::syntax::{RonTree, TreeKind};
use crate::base::{Name, Origin};
use crate::bestiary::{Bestiary, BestiaryData};
use std::collections::{BTreeMap, BTreeSet};

/// Reports each unknown name in the `written` species and in the `statuses`.
pub(super) fn check(
    written: &BTreeMap<Name, RonNode<'_>>,
    statuses: &BTreeMap<Name, RonNode<'_>>,
    definitions: &BestiaryData,
) {
    let species: BTreeSet<&str> = definitions.species.keys().map(|name| &**name).collect();
    let tags: BTreeSet<&str> = definitions.tags().collect();
    for status in statuses.values() {
        check_species_in(status.peek("effects"), &species);
    }
    for (name, node) in written {
        let require = |what: &str, known: &BTreeSet<&str>, name: (&str, &Origin)| require(*node, what, known, name);
        if serialized::holds::<Bestiary>(*node)
            && let Some(decoded) = definitions.species.get(name)
        {
            let filters = decoded.abilities_by_path().flat_map(|(_, it)| it.only.iter().chain(&it.except));
            for tag in decoded.prefers.keys().chain(decoded.against.keys()).chain(filters) {
                require("tag", &tags, (tag, node.origin()));
            }
            for spawned in decoded.effects_by_path().into_iter().filter_map(|(_, effect)| effect.species()) {
                require("species", &species, (spawned, node.origin()));
            }
        }
        let keys = |field: &str| parts(node.peek(field)).filter_map(|entry| quoted_name(entry.tree.key.as_deref()?));
        for tag in keys("prefers").chain(keys("against")) {
            require("tag", &tags, tag);
        }
        for (kind, at) in keys("goals").filter(|(kind, _)| definitions.is_custom_kind(kind)) {
            node.report.warn_of_custom(at, &format!("goal kind `{kind}`"));
        }
        let single_abilities = ["on_death", "weapon", "sidearm"].into_iter().filter_map(|field| node.peek(field));
        for ability in parts(node.peek("abilities")).chain(single_abilities) {
            let filters = parts(ability.peek("only")).chain(parts(ability.peek("except")));
            for tag in filters.filter_map(|tag| quoted_name(tag.tree)) {
                require("tag", &tags, tag);
            }
            check_species_in(ability.peek("effects"), &species);
        }
    }
}

/// Checks the species that some effects spawn or become.
fn check_species_in(effects: Option<RonNode<'_>>, species: &BTreeSet<&str>) {
    for effect in effects.into_iter().flat_map(|effects| effects.one_or_more(Some)) {
        if matches!(effect.word(), Some("Spawn" | "Become")) {
            for name in effect.parts().filter_map(|name| quoted_name(name.tree)) {
                require(effect, "species", species, name);
            }
        }
        check_species_in(effect.peek("on_wall"), species);
    }
}

/// Reports a name that is not among the `known` ones.
fn require(node: RonNode<'_>, what: &str, known: &BTreeSet<&str>, (name, at): (&str, &Origin)) {
    if !known.contains(name) {
        node.report.unknown_name::<()>(at, what, name, known.iter().copied());
    }
}

/// The values inside an optional node. This reports nothing, because a value of the wrong type has been reported
/// already.
fn parts(node: Option<RonNode<'_>>) -> impl Iterator<Item = RonNode<'_>> {
    node.into_iter().flat_map(RonNode::parts)
}

/// The text of a value that is in double quotes, and where it is written.
fn quoted_name(tree: &RonTree) -> Option<(&str, &Origin)> {
    if let TreeKind::Text(name) = &tree.kind { Some((name, &tree.origin)) } else { None }
}
