//! Gathers what is wrong with a species, by the path of each field.

use crate::base::{Fault, require};
use std::ops::RangeInclusive;

pub(super) const MAX_HEALTH: f32 = 1e9;
/// In any one list.
pub(super) const MAX_TAGS: usize = 32;

#[derive(Default)]
pub(super) struct Faults(pub Vec<(String, Fault)>);

impl Faults {
    pub fn add(&mut self, field: &str, complaint: &str) {
        self.0.push((field.to_owned(), Fault::new(format!("`{field}` {complaint}"))));
    }

    pub fn number(&mut self, field: &str, value: impl Into<Option<f32>>, range: RangeInclusive<f32>) {
        if let Some(Err(error)) = value.into().map(|value| require(field, value, range)) {
            self.0.push((field.to_owned(), Fault::new(error.to_string())));
        }
    }

    pub fn few(&mut self, field: &str, count: usize, most: usize, what: &str) {
        if count > most {
            self.add(field, &format!("has at most {most} {what}"));
        }
    }
}
