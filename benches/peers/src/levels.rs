//! `NavMesh::route` against landmass, on the same polygons.

use crate::Result;
use crate::routes::timed;
use critters::{Agent, Location, NavMesh, Passage, Species, Terrain};
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, PathStep, PermittedAnimationLinks,
    PointSampleDistance3d, Vec3, XYZ,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const RADIUS: f32 = 0.4;
const HEIGHT: f32 = 1.8;
const ROUTES: usize = 40;
/// Each finds every route this many times, and they take turns.
const ROUNDS: usize = 201;

fn point(at: Location) -> Vec3 {
    let [x, y] = at.position();
    Vec3::new(x, y, at.height().unwrap_or_default())
}

fn length(corners: impl IntoIterator<Item = Vec3>) -> f32 {
    Vec::from_iter(corners).windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The lines of a `.routes` file start with two points, which have y up.
fn listed(text: &str) -> Vec<[Location; 2]> {
    let ends = |line: &str| {
        let numbers: Vec<f32> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [x, y, z, to_x, to_y, to_z, ..] = numbers[..] else { return None };
        Some([Location::new([x, z], y), Location::new([to_x, to_z], to_y)])
    };
    text.lines().filter_map(ends).collect()
}

/// Between the middles of random polygons.
fn random(polygons: &[Vec<Location>]) -> Vec<[Location; 2]> {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut middle = || {
        let corners = polygons.choose(&mut rng).expect("a navmesh has polygons");
        let middle = corners.iter().copied().map(point).sum::<Vec3>() / corners.len() as f32;
        Location::new([middle.x, middle.y], middle.z)
    };
    (0..ROUTES).map(|_| [middle(), middle()]).collect()
}

fn archipelago(polygons: &[Vec<Location>]) -> Result<Archipelago<XYZ>> {
    /// landmass joins polygons only by shared corners, so two that differ only by a step in height become one.
    const STEP: f32 = 0.9;
    let mut vertices: Vec<Vec3> = Vec::new();
    let mut number = |corner: &Location| {
        let at: Vec3 = point(*corner);
        let is_same = |other: &Vec3| other.truncate() == at.truncate() && (other.z - at.z).abs() < STEP;
        vertices.iter().position(is_same).unwrap_or_else(|| {
            vertices.push(at);
            vertices.len() - 1
        })
    };
    let polygons: Vec<Vec<usize>> = polygons.iter().map(|it| it.iter().rev().map(&mut number).collect()).collect();
    let mesh = NavigationMesh { vertices, polygon_type_indices: vec![0; polygons.len()], polygons, height_mesh: None };
    let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(RADIUS));
    archipelago.add_island(Island::new(Default::default(), Arc::new(mesh.validate()?)));
    archipelago.update(0.0);
    Ok(archipelago)
}

pub fn compare(path: &Path) -> Result<()> {
    let mut species = Species::default();
    (species.radius, species.height) = (RADIUS, Some(HEIGHT));
    let (level, agent) = (critters::load_level(path)?, Agent::new("walker", &species));
    let mut baking = Duration::ZERO;
    let mesh = timed(&mut baking, || NavMesh::bake(&level, [agent]))?;
    let polygons: Vec<_> = mesh.polygons(&agent).collect();
    let archipelago = archipelago(&polygons)?;

    let ours = |&[from, to]: &[Location; 2]| mesh.route(Passage::new(from, to, RADIUS).by(agent));
    // landmass takes each polygon for flat, and so needs room above and below.
    let reach = PointSampleDistance3d {
        horizontal_distance: RADIUS,
        distance_above: 4.0,
        distance_below: 4.0,
        ..PointSampleDistance3d::from_agent_radius(RADIUS)
    };
    let costs = HashMap::new();
    let theirs = |ends: &[Location; 2]| {
        let [from, to] = ends.map(|end| archipelago.sample_point(point(end), &reach).ok());
        archipelago.find_path(&from?, &to?, &costs, PermittedAnimationLinks::All).ok()
    };
    let waypoint = |step: PathStep<XYZ>| if let PathStep::Waypoint(at) = step { Some(at) } else { None };
    let ratio = |ends: &[Location; 2]| {
        let own = length(ours(ends).locations().map(point));
        Some(own / length(theirs(ends)?.into_iter().filter_map(waypoint))).filter(|ratio| ratio.is_normal())
    };

    let routes = std::fs::read_to_string(path.with_extension("routes"));
    let asked = routes.map_or_else(|_| random(&polygons), |text| listed(&text));
    let (queries, ratios): (Vec<_>, Vec<f32>) = asked.iter().filter_map(|ends| Some((*ends, ratio(ends)?))).unzip();
    if queries.is_empty() {
        return Err(format!("{}: there is no route that both find", path.display()).into());
    }
    let mut rounds = vec![[Duration::ZERO; 2]; ROUNDS];
    for [their_time, our_time] in &mut rounds {
        timed(their_time, || queries.iter().for_each(|ends| drop(std::hint::black_box(theirs(ends)))));
        timed(our_time, || queries.iter().for_each(|ends| drop(std::hint::black_box(ours(ends)))));
    }
    let [theirs, ours] = [0, 1].map(|who| {
        rounds.sort_by_key(|round| round[who]);
        rounds[ROUNDS / 2][who].as_secs_f64() * 1e6 / queries.len() as f64
    });

    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (found, mean) = (queries.len(), ratios.iter().sum::<f32>() / ratios.len() as f32);
    println!(
        "{name}: {} polygons, baked in {baking:.0?}. Both find {found} of {} routes.",
        polygons.len(),
        asked.len()
    );
    println!("{:<28}{theirs:>7.1} us\n{:<28}{ours:>7.1} us", "landmass 0.9", "Critters");
    println!("landmass / Critters: {:.1}. Our length / theirs: {mean:.3}\n", theirs / ours);
    Ok(())
}
