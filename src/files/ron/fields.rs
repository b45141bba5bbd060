//! Reads fields into a struct that already has values, so that what a file leaves out is inherited.

use super::node::Node;

/// Reads each listed field of a struct into it. The list is exhaustive, so a new field cannot be forgotten here.
macro_rules! set_fields {
    ($fields:ident, $type:ident = $target:expr; $($($field:ident)+ => $read:expr;)+) => {
        let $type { $($($field,)+)+ } = $target;
        $($(
            let before = $field.clone();
            $fields.set(stringify!($field), $field, |node| $read(node, before));
        )+)+
    };
}
pub(super) use set_fields;

pub(super) fn number(node: Node<'_>, _: f32) -> Option<f32> {
    node.number()
}

pub(super) fn optional_number(node: Node<'_>, _: Option<f32>) -> Option<Option<f32>> {
    node.optional(Node::number)
}

pub(super) fn optional_count(node: Node<'_>, _: Option<u32>) -> Option<Option<u32>> {
    node.optional(|count| count.whole(0..=u32::MAX))
}

pub(super) fn names(node: Node<'_>, _: Vec<String>) -> Option<Vec<String>> {
    Some(node.list(|name| name.name().map(|name| name.to_string())))
}
