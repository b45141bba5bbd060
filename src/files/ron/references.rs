//! Checks the tags, species and goal kinds that species name, once all of them have been read.

use super::node::{Node, spelling};
use super::syntax::{Tree, TreeKind};
use crate::base::{Name, Origin};
use crate::bestiary::Definitions;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn check(written: &BTreeMap<Name, Node<'_>>, definitions: &Definitions) {
    let species: BTreeSet<&str> = definitions.species.keys().map(|name| &**name).collect();
    let mut tags = species.clone();
    tags.extend(definitions.species.values().flat_map(|species| &species.tags).map(String::as_str));
    for node in written.values() {
        let require = |what: &str, known: &BTreeSet<&str>, (name, at): (&str, &Origin)| {
            if !known.contains(name) {
                node.report.fault(node.report.unknown(what, name, known.iter().copied()), at);
            }
        };
        let keys = |field: &str| parts(node.peek(field)).filter_map(|entry| named(entry.tree.key.as_deref()?));
        keys("prefers").chain(keys("against")).for_each(|tag| require("tag", &tags, tag));
        for (kind, at) in keys("goals").filter(|(kind, _)| definitions.is_custom_kind(kind)) {
            node.report.warn_of_custom(at, &format!("goal kind `{kind}`"));
        }
        for ability in parts(node.peek("abilities")).chain(node.peek("on_death")) {
            let filters = parts(ability.peek("only")).chain(parts(ability.peek("except")));
            filters.filter_map(|tag| named(tag.tree)).for_each(|tag| require("tag", &tags, tag));
            let effects = ability.peek("effects").into_iter().flat_map(|effects| effects.one_or_more(Some));
            let spawned = effects.filter(|effect| effect.word() == Some("Spawn")).flat_map(Node::parts);
            spawned.filter_map(|name| named(name.tree)).for_each(|name| require("species", &species, name));
        }
    }
}

/// A value of the wrong type has been reported already.
fn parts(node: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> {
    node.into_iter().flat_map(Node::parts)
}

fn named(tree: &Tree) -> Option<(&str, &Origin)> {
    spelling(tree).filter(|_| matches!(tree.kind, TreeKind::Text(_))).map(|name| (name, &tree.origin))
}
