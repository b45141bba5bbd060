//! Reads a scenario's `zones`, and puts them on its ground.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::symbols::SymbolTable;
use crate::base::{Location, Name};
use crate::bestiary::BestiaryData;
use crate::files::maps::{self, LevelOptions};
use crate::files::opener::FileOpener;
use crate::terrain::{Fixtures, Zone};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The most zones that are taken from the map's file, which is read again for each.
const MAX_NAMED: usize = 32;

/// A map's file, and how it is read.
pub(super) struct MapSource {
    pub path: PathBuf,
    pub options: LevelOptions,
}

pub(super) fn read<'a>(
    fields: &mut FieldReader<'a>,
    symbols: &mut SymbolTable<'a>,
    source: Option<&MapSource>,
    definitions: &BestiaryData,
    files: &mut FileOpener<'_>,
) {
    let Some(written) = fields.get("zones") else { return };
    let kinds: BTreeSet<&str> =
        definitions.species.values().flat_map(|it| it.speed_on.keys()).map(|it| &**it).collect();
    let mut zones = Fixtures::default();
    let mut named: usize = 0;
    for (nth, node) in written.items().take(Fixtures::MAX_ZONES + 1).enumerate() {
        let Some(mut fields) = node.fields("a zone") else { continue };
        let kind: Option<Name> = fields.need("kind").and_then(|kind| kind_of_ground(kind, &kinds));
        let zone: Option<Zone> = if let Some(name) = fields.get("named") {
            named += 1;
            let name = name.name().map(|text| (text, name.origin().clone()));
            match (source, kind.zip(name)) {
                _ if named > MAX_NAMED => node.error(format!("at most {MAX_NAMED} zones are `named`"), None),
                (Some(MapSource { path, options }), Some((kind, name))) => {
                    maps::zone(path, &kind, &name, options, files)
                }
                (None, _) => {
                    node.error("`named` is for a layer or a mesh of the map's file, and this map has none", None)
                }
                (_, None) => None,
            }
        } else {
            let [from, to] = ["from", "to"].map(|corner| fields.need(corner).and_then(|node| symbols.corner(node)));
            let corners: Option<(Location, Location)> = from.zip(to);
            kind.zip(corners).map(|(kind, (from, to))| Zone::new(&kind, from, to))
        };
        if let Some(zone) = zone {
            node.ok_or_report(zones.set_zone(&format!("zones[{nth}]"), zone));
        }
    }
    for ground in [&mut symbols.ground, &mut symbols.starting_ground].into_iter().flatten() {
        ground.edit(|fixtures| fixtures.extend(zones.clone().into())).expect("the ground has no other zones");
    }
}

/// Reads a zone's kind, and warns if it means nothing to any species.
fn kind_of_ground(node: RonNode<'_>, kinds: &BTreeSet<&str>) -> Option<Name> {
    let kind: Name = node.name()?;
    if !kinds.contains(&*kind) {
        let advice = || "give a species a `speed_on` for it".to_owned();
        let help: String =
            node.report.unknown_name_fault("kind of ground", &kind, kinds.iter().copied()).help.unwrap_or_else(advice);
        node.report.warn(node.origin(), format!("no species has a `speed_on` for `{kind:.80}`"), help);
    }
    Some(kind)
}
