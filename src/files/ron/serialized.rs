//! Recognises the strings that serde writes for orders, conditions and bestiaries.
//!
//! `docs/scenarios.md` promises that a program can write these with the `ron` crate, and load them back in the same
//! build.

use super::node::RonNode;
use super::syntax::TreeKind;
use crate::save::Opaque;

/// Whether a node is the string that serde writes for a `T`.
pub(super) fn holds<T: Opaque>(node: RonNode<'_>) -> bool {
    matches!(&node.tree.kind, TreeKind::Text(text) if text.starts_with(T::PREFIX))
}

/// Decodes the string that serde wrote for a `T`, or reports why that fails.
pub(super) fn read<T: Opaque>(node: RonNode<'_>) -> Option<T> {
    match T::from_text(&node.text()?) {
        Ok(value) => Some(value),
        Err(error) => {
            let help: String = "write it again with this build of Critters".to_owned();
            node.error(format!("this serialized value cannot be read: {error}"), Some(help))
        }
    }
}
