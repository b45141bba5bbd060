//! The words by which steps are written in their files.

use critters::{Bestiary, Origin};
use std::collections::BTreeMap;

/// Looks up the word that stands at an origin, such as `Move`, and remembers it.
#[derive(Default)]
pub struct StepNames(BTreeMap<Origin, String>);

impl StepNames {
    /// The word that stands at an origin. It is empty if the bestiary lacks the file's text.
    pub fn at(&mut self, origin: &Origin, bestiary: &Bestiary) -> &str {
        self.0.entry(origin.clone()).or_insert_with(|| {
            let line = bestiary
                .source(origin.file())
                .and_then(|text| text.lines().nth((origin.line() as usize).checked_sub(1)?));
            let rest = line.unwrap_or_default().chars().skip((origin.column() as usize).saturating_sub(1));
            rest.take_while(char::is_ascii_alphanumeric).collect()
        })
    }
}
