//! Finds the closed solids among a level's triangles, so that the ground inside a box is not taken for a floor.

use super::disjoint_sets::DisjointSets;
use super::level::{Bounds, corner_key};
use glam::Vec3;
use rustc_hash::FxHashMap;

/// Heights that differ by no more than this are level with each other, in metres.
const LEVEL: f32 = 0.01;
/// A shell is compared with at most this many others. If more lie beside it, it is taken to hold one of them.
const MAX_COMPARED: usize = 20_000;

/// A set of triangles that are connected by their edges.
#[derive(Clone, Copy)]
struct Shell {
    bounds: Bounds,
    /// The height of the highest edge that has a triangle on one side only.
    highest_rim: f32,
}

/// For each triangle that is part of a solid, the height of that solid's bottom.
///
/// A solid is a shell that is closed, or open only at a level bottom, as a box on the ground often is. A shell around
/// other shells is a room or a sky, and no solid.
pub(super) fn solid_bottoms(triangles: &[[Vec3; 3]]) -> Vec<Option<f32>> {
    let edges: Vec<Edge> = sorted_edges(triangles);
    let mut groups = DisjointSets::new(triangles.len());
    let mut rims: Vec<&Edge> = Vec::new();
    for shared in edges.chunk_by(|a, b| a.ends == b.ends) {
        let (forward, backward) = shared.split_at(shared.partition_point(|edge| !edge.is_backward));
        for (one, other) in forward.iter().zip(backward) {
            groups.join(one.triangle, other.triangle);
        }
        let paired: usize = forward.len().min(backward.len());
        rims.extend(forward[paired..].iter().chain(&backward[paired..]));
    }
    let mut shells: Vec<Option<Shell>> = vec![None; triangles.len()];
    for (number, corners) in (0..).zip(triangles) {
        let blank = Shell { bounds: Bounds::around(*corners), highest_rim: f32::MIN };
        let shell: &mut Shell = shells[groups.root(number) as usize].get_or_insert(blank);
        shell.bounds = shell.bounds.with(blank.bounds);
    }
    for rim in rims {
        if let Some(shell) = &mut shells[groups.root(rim.triangle) as usize] {
            shell.highest_rim = shell.highest_rim.max(rim.top);
        }
    }
    let bottoms: Vec<Option<f32>> = bottoms_of_solids(&shells);
    (0..triangles.len() as u32).map(|number| bottoms[groups.root(number) as usize]).collect()
}

/// An edge of a triangle.
struct Edge {
    /// The numbers of the edge's two corners, the lower first.
    ends: [u32; 2],
    /// Whether the triangle runs from the higher number to the lower.
    is_backward: bool,
    triangle: u32,
    /// The height of the edge's higher end.
    top: f32,
}

/// The edges of all triangles, sorted so that those between the same two corners are next to each other.
fn sorted_edges(triangles: &[[Vec3; 3]]) -> Vec<Edge> {
    let mut numbers: FxHashMap<[u32; 3], u32> = FxHashMap::default();
    let mut edges: Vec<Edge> = Vec::with_capacity(3 * triangles.len());
    for (triangle, corners) in (0..).zip(triangles) {
        let numbered: [u32; 3] = corners.map(|corner| {
            let next: u32 = numbers.len() as u32;
            *numbers.entry(corner_key(corner)).or_insert(next)
        });
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let (a, b) = (numbered[from], numbered[to]);
            if a != b {
                let top: f32 = corners[from].y.max(corners[to].y);
                edges.push(Edge { ends: [a.min(b), a.max(b)], is_backward: a > b, triangle, top });
            }
        }
    }
    edges.sort_unstable_by_key(|edge| (edge.ends, edge.is_backward, edge.triangle));
    edges
}

/// For each shell that is a solid, the height of its bottom.
fn bottoms_of_solids(shells: &[Option<Shell>]) -> Vec<Option<f32>> {
    let mut by_x: Vec<Bounds> = shells.iter().flatten().map(|shell| shell.bounds).collect();
    by_x.sort_by(|a, b| a.low.x.total_cmp(&b.low.x));
    let holds_another = |bounds: Bounds| {
        let first: usize = by_x.partition_point(|other| other.low.x < bounds.low.x);
        let beside: &[Bounds] = &by_x[first..by_x.partition_point(|other| other.low.x <= bounds.high.x)];
        beside.len() > MAX_COMPARED || beside.iter().any(|other| *other != bounds && bounds.with(*other) == bounds)
    };
    let bottom = |Shell { bounds, highest_rim }: Shell| {
        let is_closed: bool = bounds.size().y > LEVEL && highest_rim <= bounds.low.y + LEVEL;
        (is_closed && !holds_another(bounds)).then_some(bounds.low.y)
    };
    shells.iter().map(|shell| shell.and_then(bottom)).collect()
}
