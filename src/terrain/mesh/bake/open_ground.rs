//! Recognises a square in which every floor runs from side to side, with nothing on it. Such a square needs no lattice.

use super::SAME_HEIGHT;
use super::samples::is_inside_a_solid;
use super::tiling::Square;
use crate::base::Rect;
use crate::terrain::BodySize;
use crate::terrain::mesh::clipping::Clipped;
use crate::terrain::mesh::disjoint_sets::DisjointSets;
use crate::terrain::mesh::geometry::{Face, touches};
use crate::terrain::mesh::level::corner_key;
use crate::terrain::mesh::patch::{Patch, PatchSide, Seam};
use crate::terrain::mesh::surface::Surface;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

/// A square that is larger than the smallest tile is open ground only if it has at most this many triangles.
pub(super) const MAX_FACES: usize = 128;

/// One patch for each floor of a square, or `None` if it is not open ground. `faces` are those in and around it.
pub(super) fn patches(faces: &[Face], square: Square, size: BodySize) -> Option<Vec<Patch>> {
    /// A square with more floors than this is baked as any other.
    const MAX_FLOORS: usize = 64;
    let area: Rect = square.area();
    let surroundings: Rect = area.grown(size.tile_margin());
    let floor_of: Vec<Option<u32>> = unbroken_floors(faces, surroundings, size)?;
    let heights = |face: &Face| Clipped::to_area(face.corners, surroundings).heights();
    let heights: Vec<[f32; 2]> = faces.iter().map(heights).collect();
    let floors: Vec<u32> =
        (0..).zip(&floor_of).filter(|(nth, floor)| **floor == Some(*nth)).map(|(nth, _)| nth).collect();
    if floors.len() > MAX_FLOORS {
        return None;
    }
    let mut patches: Vec<Patch> = Vec::new();
    for floor in floors {
        let (own, others): (Vec<usize>, Vec<usize>) = (0..faces.len()).partition(|nth| floor_of[*nth] == Some(floor));
        let [low, high] = range_of(own.iter().map(|nth| heights[*nth]));
        let is_in_the_way = |nth: &usize| heights[*nth][1] > low + SAME_HEIGHT && heights[*nth][0] < high + size.height;
        let is_a_twin = |nth: &usize| floor_of[*nth].is_some() && heights[*nth][1] >= low && heights[*nth][0] <= high;
        if let Some(first) = others.iter().find(|nth| is_in_the_way(nth) || is_a_twin(nth)) {
            // A floor that lies wholly under another, with no headroom, gets no patch.
            let above = others.iter().filter(|nth| floor_of[**nth].is_some() && floor_of[**nth] == floor_of[*first]);
            let [lowest, highest] = range_of(above.map(|nth| heights[*nth]));
            if high < lowest && lowest <= highest && highest < low + size.height {
                continue;
            }
            return None;
        }
        let surface: Surface = surface_of(faces, &own, area);
        let middle: Vec2 = area.centre();
        if !is_inside_a_solid(faces.iter(), Vec3::new(middle.x, surface.height_at(middle), middle.y), size) {
            let outwards = [Vec2::NEG_X, Vec2::Y, Vec2::X, Vec2::NEG_Y];
            let side = |(from, outward): (Vec2, Vec2)| PatchSide { from, outward, seam: Seam::Border };
            patches.push(Patch::new(area.corners().into_iter().zip(outwards).map(side), surface));
        }
    }
    Some(patches)
}

/// For each triangle that can be walked on, the first triangle of the floor that it is part of. Returns `None` if a floor
/// ends within the area.
fn unbroken_floors(faces: &[Face], area: Rect, size: BodySize) -> Option<Vec<Option<u32>>> {
    let is_floor = size.floor_test();
    let mut edges: Vec<([Vec3; 2], u32)> = Vec::new();
    for (nth, Face { corners: [a, b, c], .. }) in (0..).zip(faces).filter(|(_, face)| is_floor(face)) {
        let within =
            [[*a, *b], [*b, *c], [*c, *a]].into_iter().filter(|[a, b]| touches([a.xz(), b.xz(), b.xz()], area));
        edges.extend(within.map(|ends| (ends, nth)));
    }
    let owners: FxHashMap<[[u32; 3]; 2], u32> = edges.iter().map(|(ends, nth)| (ends.map(corner_key), *nth)).collect();
    if owners.len() < edges.len() {
        return None;
    }
    let mut floors = DisjointSets::new(faces.len());
    for ([from, to], nth) in edges {
        floors.join(nth, *owners.get(&[to, from].map(corner_key))?);
    }
    Some((0..).zip(faces).map(|(nth, face)| is_floor(face).then(|| floors.root(nth))).collect())
}

/// The smallest range of heights that holds all of some ranges.
fn range_of(ranges: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    ranges.fold([f32::MAX, f32::MIN], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

/// The surface within an area of the floor that consists of the faces with these indices.
fn surface_of(faces: &[Face], floor: &[usize], area: Rect) -> Surface {
    const MAX_BUCKETS_ACROSS: f32 = 64.0;
    let bounds = |nth: usize| Rect::around(faces[nth].corners.map(Vec3Swizzles::xz));
    let areas: Vec<(Rect, u32)> = floor.iter().map(|nth| (bounds(*nth), *nth as u32)).collect();
    let buckets_across: f32 = (floor.len() as f32).sqrt().min(MAX_BUCKETS_ACROSS);
    Surface::new(area, (area.high.x - area.low.x) / buckets_across, &areas, |nth| faces[nth as usize].corners)
}
