//! Reads fields into a struct that already has values, so that what a file leaves out is inherited.
//!
//! A reader for `set_fields!` takes a field's node and its inherited value. The simple ones here ignore the second.

use super::node::RonNode;
use crate::base::DefinitionFault;

/// Reads each listed field of a struct from RON, over the value that it has. The list must name every field, so a new
/// field cannot be forgotten. The fields after `@or_none` are cleared if the file gives `None`.
macro_rules! set_fields {
    ($fields:ident, $type:ident = $target:expr;
        $($($field:ident)+ => $read:expr;)+
        $(@or_none $($($optional:ident)+ => $read_optional:expr;)+)?
    ) => {
        let $type { $($($field,)+)+ $($($($optional,)+)+)? } = $target;
        $($(
            let before = $field.clone();
            $fields.set(stringify!($field), $field, |node| $read(node, before));
        )+)+
        $($($(
            let before = $optional.clone();
            $fields.set_or_clear(stringify!($optional), $optional, |node| $read_optional(node, before));
        )+)+)?
    };
}
pub(super) use set_fields;

/// The most entries in any one map of a species, such as its `goals` or `prefers`.
pub(super) const MAX_ENTRIES: usize = 64;

/// The value that a path such as `weapon.range` leads to from a node, or the last one on the way that is written.
pub(super) fn field_at<'a>(node: RonNode<'a>, path: &str) -> RonNode<'a> {
    let nth = |list: RonNode<'a>, part: &str| list.parts().nth(part.parse().ok()?).filter(|_| list.is_list());
    path.split('.').fold(node, |at, part| at.peek(part).or_else(|| nth(at, part)).unwrap_or(at))
}

/// Reports a fault at the field that a path leads to from a node. It underlines the field's value, or its name if the
/// fault has advice or the field is not written.
pub(super) fn report_fault(node: RonNode<'_>, path: &str, fault: DefinitionFault) {
    let at: RonNode = field_at(node, path);
    let is_about_key: bool = fault.help.is_some() || std::ptr::eq(at.tree, node.tree);
    node.report.fault(fault, &if is_about_key { at.head() } else { at.origin().clone() });
}

pub(super) fn flag<T>(node: RonNode<'_>, _: T) -> Option<bool> {
    node.flag()
}

pub(super) fn number<T>(node: RonNode<'_>, _: T) -> Option<f32> {
    node.number()
}

/// Reads the two ends of a range, such as a `leg_time` or a `best_range`. The smaller must come first.
pub(super) fn bounds<T>(node: RonNode<'_>, _: T) -> Option<(f32, f32)> {
    let (least, most) = node.two_numbers()?;
    if least > most {
        let message: String = format!("`{}` must have the smaller number first", node.label);
        return node.error(message, Some(format!("write `({most}, {least})`")));
    }
    Some((least, most))
}

pub(super) fn count<T>(node: RonNode<'_>, _: T) -> Option<u32> {
    node.whole(0..=u32::MAX)
}

pub(super) fn names<T>(node: RonNode<'_>, _: T) -> Option<Vec<String>> {
    Some(node.list(|name| name.name().map(|name| name.to_string())))
}
