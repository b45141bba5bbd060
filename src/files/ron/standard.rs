//! The standard behaviours, read once from the embedded files.

use super::definitions::RawDefinitions;
use super::document::top_level_fields;
use super::syntax;
use crate::base::CowArc;
use crate::bestiary::{Bestiary, STANDARD_FOLDER};
use crate::creature::decision::GoalKinds;
use crate::files::embedded;
use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;
use std::sync::LazyLock;

pub(super) fn behaviours() -> &'static Bestiary {
    static STANDARD: LazyLock<Bestiary> = LazyLock::new(|| {
        let report = DiagnosticCollector::default();
        let parse = |(path, text): &(&str, &str)| {
            let name = format!("{STANDARD_FOLDER}{}", path.strip_prefix("behaviours/")?);
            syntax::parse(&SourceFile::new(&name, text, &report), &report)
        };
        let trees: Vec<_> = embedded::FILES.iter().filter_map(parse).collect();
        let mut written = RawDefinitions::new(GoalKinds::blank_definitions());
        for mut fields in trees.iter().filter_map(|tree| top_level_fields(tree, "Bestiary", &report)) {
            written.gather(&mut fields);
        }
        let mut definitions = written.define();
        definitions.sources = report.sources.borrow().clone();
        let standard = Bestiary(CowArc::new(definitions));
        report.finish(Some(standard)).expect("the standard behaviours are valid").0
    });
    &STANDARD
}

impl Bestiary {
    /// A bestiary with no species and the standard behaviours, such as `patrol`, `guard` and `ambush`. Every loaded
    /// bestiary starts from this one.
    pub fn standard() -> Self {
        behaviours().clone()
    }
}

impl Default for Bestiary {
    fn default() -> Self {
        Self::standard()
    }
}
