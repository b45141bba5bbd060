//! Reads what serde writes in another form than a designer does: steps, conditions and whole files.

use super::node::Node;
use super::parts::Parts;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// The value, if a node is what `ron` writes for it. It reports nothing, and what it reads has yet to be checked.
pub(super) fn read<T: DeserializeOwned>(node: Node<'_>) -> Option<T> {
    // A part of the tree has lost its header and every `Some`.
    const UNWRAPS: [Extensions; 4] = [
        Extensions::empty(),
        Extensions::UNWRAP_NEWTYPES,
        Extensions::UNWRAP_VARIANT_NEWTYPES,
        Extensions::UNWRAP_NEWTYPES.union(Extensions::UNWRAP_VARIANT_NEWTYPES),
    ];
    let text = node.tree.kind.to_string();
    UNWRAPS.into_iter().find_map(|unwraps| {
        ron::Options::default().with_default_extension(unwraps | Extensions::IMPLICIT_SOME).from_str(&text).ok()
    })
}

pub(super) fn is_scenario(root: Node<'_>) -> bool {
    unwrapped(root, "notes").is_some_and(|plan| plan.peek("ground").is_some())
}

/// The fields of a file that is a serialized bestiary, without those that a load works out.
pub(super) fn bestiary(root: Node<'_>) -> Option<Parts<'_>> {
    let mut fields = unwrapped(root, "built_in_kinds")?.fields("a bestiary's definitions")?;
    fields.get("built_in_kinds");
    fields.get("sources");
    Some(fields)
}

/// The struct that has `field`, which may be wrapped in a newtype.
fn unwrapped<'a>(root: Node<'a>, field: &str) -> Option<Node<'a>> {
    let inner = root.parts().next().filter(|inner| inner.tree.key.is_none());
    [root].into_iter().chain(inner).find(|node| node.written(field).is_some())
}
