//! Sorting that many callers share. Each use of `sort_by` with a closure of its own compiles a whole sort again.

use std::collections::HashMap;

/// Sorts items by a number, lowest first, in the order of [`f32::total_cmp`]. Items with equal numbers keep their order.
/// This allocates.
pub(crate) fn sort_by_number<T>(items: &mut [T], mut number: impl FnMut(&T) -> f32) {
    items.sort_by_cached_key(|item| rank(number(item)));
}

/// An integer that compares as `number` does under [`f32::total_cmp`].
fn rank(number: f32) -> u32 {
    if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 31 }
}

/// The keys of a hash map, lowest first. A hash map's own order differs between runs, so use this to go through one.
#[expect(clippy::disallowed_methods, reason = "sorting makes the order the same on every run")]
pub(crate) fn sorted_keys<K: Ord + Clone, V, S>(map: &HashMap<K, V, S>) -> Vec<K> {
    let mut keys: Vec<K> = map.keys().cloned().collect();
    keys.sort_unstable();
    keys
}
