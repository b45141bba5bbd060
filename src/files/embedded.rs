//! The files of data/ that are built into the crate.

use super::bestiary::{Written, top};
use super::report::Report;
use super::source::Source;
use super::syntax;
use crate::base::{Name, Shared};
use crate::bestiary::{Bestiary, Definitions};
use std::collections::BTreeMap;
use std::sync::LazyLock;

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../data/", $path))),)*] };
}

/// Each file's path within data/, and its text. To add a file, add its line. The menu lists scenarios in this order.
pub(super) const FILES: &[(&str, &str)] = embed![
    "behaviours/ambush.ron",
    "behaviours/bait.ron",
    "behaviours/escort.ron",
    "behaviours/forage.ron",
    "behaviours/guard.ron",
    "behaviours/hold.ron",
    "behaviours/hunt.ron",
    "behaviours/patrol.ron",
    "bestiary.ron",
    "maps/mill.tmx",
    "scenarios/skirmish.ron",
    "scenarios/mill.ron",
    "scenarios/patrol.ron",
    "scenarios/guard.ron",
    "scenarios/ambush.ron",
    "scenarios/escort.ron",
    "scenarios/hunt.ron",
    "scenarios/forage.ron",
    "scenarios/bait.ron",
    "scenarios/wolf.ron",
    "scenarios/race.ron",
    "scenarios/nest.ron",
];

/// The standard behaviours, and the text of their files.
pub(super) fn standard() -> &'static (Bestiary, BTreeMap<Name, Name>) {
    static STANDARD: LazyLock<(Bestiary, BTreeMap<Name, Name>)> = LazyLock::new(|| {
        let report = Report::default();
        let parse = |(path, text): &(&str, &str)| {
            // No file of a user's can have this name.
            let name = format!("<standard>/{}", path.strip_prefix("behaviours/")?);
            syntax::parse(&Source::new(&name, text, &report), &report)
        };
        let trees: Vec<_> = FILES.iter().filter_map(parse).collect();
        let mut written = Written::default();
        trees
            .iter()
            .filter_map(|tree| top(tree, "Bestiary", &report))
            .for_each(|mut fields| written.gather(&mut fields));
        let standard = (Bestiary(Shared::new(written.define(Definitions::default()))), report.sources.borrow().clone());
        report.finish(Some(standard)).expect("the standard behaviours are valid").0
    });
    &STANDARD
}

impl Bestiary {
    /// No species, and the standard behaviours, such as `patrol`, `guard` and `ambush`. Every load starts from this.
    pub fn standard() -> Self {
        standard().0.clone()
    }
}

impl Default for Bestiary {
    fn default() -> Self {
        Self::standard()
    }
}
