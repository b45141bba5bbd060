//! Reads orders, conditions and bestiaries in the form that serde writes for them, which differs from a designer's
//! syntax.
//!
//! `docs/scenarios.md` promises that a program can write these with the `ron` crate, in any configuration, and load
//! them back. That holds within one build only, so the private types that are read here are no storage format.

use super::field_reader::FieldReader;
use super::node::RonNode;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// Deserializes a node with serde, or returns `None` if it is not what `ron` writes for a `T`. This reports no errors,
/// and the caller must still validate the result.
pub(super) fn read<T: DeserializeOwned>(node: RonNode<'_>) -> Option<T> {
    // The parsed tree has lost the file's `#![enable]` header and every `Some`, so try each set of extensions that
    // changes the syntax.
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

/// Whether a file is a scenario as serde writes it. Such a file cannot be loaded, and gets an error that says why.
pub(super) fn is_scenario(root: RonNode<'_>) -> bool {
    unwrapped(root, "notes").is_some_and(|plan| plan.peek("ground").is_some())
}

/// The fields of a file that is a bestiary as serde writes it, or `None` for any other file. The fields that loading
/// computes again are ignored.
pub(super) fn bestiary(root: RonNode<'_>) -> Option<FieldReader<'_>> {
    let mut fields = unwrapped(root, "built_in_kinds")?.fields("a bestiary's definitions")?;
    fields.get("built_in_kinds");
    fields.get("sources");
    Some(fields)
}

/// Finds the struct that has `field`: either `root` itself, or the value inside it if `root` is a newtype.
fn unwrapped<'a>(root: RonNode<'a>, field: &str) -> Option<RonNode<'a>> {
    let inner = root.parts().next().filter(|inner| inner.tree.key.is_none());
    [root].into_iter().chain(inner).find(|node| node.written(field).is_some())
}
