//! Warnings that a level's file may not mean what it is read as.

use super::model::{Model, Triangle, normal};
use super::names::{SkipList, is_a_collision_mesh};
use crate::base::{Name, Origin};
use crate::files::maps::LevelOptions;
use crate::files::report::DiagnosticCollector;
use crate::terrain::Bounds;
use glam::Vec3;
use std::collections::BTreeSet;

/// The most meshes that are warned of by name.
const MAX_NAMED: usize = 10;

pub(super) fn warn_of_unused_skips(skips: &SkipList, at: &Origin, report: &DiagnosticCollector) {
    for pattern in skips.unused() {
        let message: String =
            format!("nothing in this level has a name like `{pattern:.80}`, so `skip` leaves nothing out for it");
        report.warn(at, message, "a pattern has to match a whole name, in the same case; `*` stands for any text");
    }
}

/// Warns of each thing that looks wrong, unless the option for it has been set.
pub(super) fn warn_of_misreadings(model: &Model, options: &LevelOptions, file: &Origin, report: &DiagnosticCollector) {
    if options.up.is_none() && has_z_up(model) {
        let help = "write `level: (up: Z)` in the scenario, or `up: Y` if it is right as it is";
        report.warn(file, "this level stands on its side, as if its file had z up", help);
    } else if options.scale.is_none() && is_oversized(model) {
        let help = "write the metres in one unit in the scenario, such as `level: (scale: 0.01)` for centimetres, or \
                    `scale: 1` if it is right as it is";
        report.warn(file, "most walls of this level are as tall as towers, as if its scale were not metres", help);
    }
    let cut_outs = model.parts.iter().filter(|part| part.is_cut_out).flat_map(|part| &part.names);
    let cut_outs: BTreeSet<&Name> = cut_outs.filter(|name| !is_a_collision_mesh(name)).collect();
    for name in cut_outs.into_iter().filter(|_| options.skip.is_none()).take(MAX_NAMED) {
        let message: String = format!("`{name:.80}` has a material with holes, as grass has, and is read as solid");
        let help = "name such meshes in the scenario's `level: (skip: [..])`, or write `skip: []` if all are solid";
        report.warn(file, message, help);
    }
}

/// Whether the model would have far more floor with z up, or somewhat more and is thinnest along z.
fn has_z_up(model: &Model) -> bool {
    const FAR_MORE: f32 = 5.0;
    const THINNER: f32 = 2.0;
    let floor = |up: Vec3| model.triangles().map(|triangle| normal(triangle).dot(up).abs()).sum::<f32>();
    // The two sides of a tower cancel out here, and a floor that is a single sheet does not.
    let sheet = |up: Vec3| model.triangles().map(|triangle| normal(triangle).dot(up)).sum::<f32>();
    let size: Vec3 = Bounds::around(model.triangles().flatten()).size();
    let is_thin: bool = size.x.min(size.y) > THINNER * size.z;
    (is_thin && floor(Vec3::Z) > floor(Vec3::Y)) || sheet(Vec3::Z) > FAR_MORE * floor(Vec3::Y)
}

/// Whether the model is large, and most of its triangles that are not level rise by more than a house is tall.
fn is_oversized(model: &Model) -> bool {
    const LARGE: f32 = 100.0;
    const TALL: f32 = 20.0;
    let rises =
        model.triangles().map(|triangle: Triangle| Bounds::around(triangle).size().y).filter(|rise| *rise > 0.0);
    Bounds::around(model.triangles().flatten()).size().max_element() > LARGE
        && 2 * rises.clone().filter(|rise| *rise > TALL).count() > rises.count()
}
