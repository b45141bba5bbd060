//! `critters map`: prints a grid or a level as text.

use crate::baking;
use crate::floor_plan::{FloorPlan, PlanTile, footprint, storeys};
use crate::inputs::FileKind;
use crate::output::{CliResult, print, print_stderr, report};
use critters::{Agent, Species};
use std::path::Path;

pub fn show(file: &Path) -> CliResult {
    let mut loader = baking::loader();
    if FileKind::of(file) != FileKind::Level {
        let grid = loader.map(file)?;
        report(loader.warnings());
        return print(grid);
    }
    let mesh = loader.navmesh(file, [Agent::new("", &Species::default())])?;
    report(loader.warnings());
    for (nth, (height, feet)) in storeys(&mesh).into_iter().enumerate() {
        let plan = FloorPlan::new(&mesh, &feet, footprint(&mesh), 1.0);
        let letter = |tile: &PlanTile| match tile {
            PlanTile::Floor(height) if feet.contains(height) => '.',
            PlanTile::Floor(_) | PlanTile::Void => '~',
            PlanTile::Wall => '#',
        };
        print(if nth == 0 { "" } else { "\n" })?;
        print_stderr(format_args!("At height {:.1}, from ({}, {}):", height + 0.01, plan.corner.x, plan.corner.y));
        print(String::from_iter(plan.rows().flat_map(|row| row.iter().map(letter).chain(['\n']))))?;
    }
    Ok(())
}
