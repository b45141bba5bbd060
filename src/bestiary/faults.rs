//! Collects the mistakes in a species or a status while it is validated.

use crate::base::{DefinitionFault, require};
use std::ops::RangeInclusive;

/// The largest health, and the largest amount of damage or healing.
pub(super) const MAX_HEALTH: f32 = 1e9;
/// The longest that any duration in a species, an ability or a status may be, in seconds.
pub(super) const MAX_SECONDS: f32 = 3600.0;
/// The largest factor on speed or damage.
pub(crate) const MAX_FACTOR: f32 = 100.0;
/// The most tags that any one list in a species or an ability may hold.
pub(super) const MAX_TAGS: usize = 32;

/// The mistakes found in a species or a status so far, each with the path of its field, such as `weapon.range`.
#[derive(Default)]
pub(super) struct FieldFaults(pub Vec<(String, DefinitionFault)>);

impl FieldFaults {
    /// Adds a fault whose message is the field's path followed by `complaint`.
    pub fn add(&mut self, field: &str, complaint: &str) {
        self.0.push((field.to_owned(), DefinitionFault::new(format!("`{field}` {complaint}"))));
    }

    /// Adds a fault if the field has a value and that value is outside `range`.
    pub fn number(&mut self, field: &str, value: impl Into<Option<f32>>, range: RangeInclusive<f32>) {
        if let Some(Err(error)) = value.into().map(|value| require(field, value, range)) {
            self.0.push((field.to_owned(), DefinitionFault::new(error.to_string())));
        }
    }

    /// Adds a fault if a list has more than `most` entries. `what` names the entries in the message.
    pub fn max_count(&mut self, field: &str, count: usize, most: usize, what: &str) {
        if count > most {
            self.add(field, &format!("has at most {most} {what}"));
        }
    }
}
