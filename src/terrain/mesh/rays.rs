//! Casts rays against a level's triangles, through a bounding volume hierarchy.

use super::level::Bounds;
use crate::base::Rect;
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Triangles are enlarged by this share of their size, so that no ray slips through the seam between two.
const SEAM: f32 = 1e-4;
/// Bounding boxes extend at least this far beyond their triangles, so that the shape of the tree never changes an answer.
const PADDING: f32 = 0.01;

/// A level's triangles in a bounding volume hierarchy, for casting rays.
pub(super) struct RayCaster {
    tree: Bvh2,
    /// The triangles in the order of the tree's leaves. Each is stored as a corner and the two edges that start there.
    triangles: Vec<[Vec3; 3]>,
}

/// Where a ray meets a triangle.
pub(crate) struct TriangleHit {
    /// How far along the ray the hit lies, from 0 at its start to 1 at its end.
    pub share: f32,
    /// The unit normal on the triangle's front side.
    pub normal: Vec3,
}

impl TriangleHit {
    /// Whether this hit is nearer than another. Of two faces that are hit at one point, the one that faces upward counts.
    pub fn comes_before(&self, other: &Self) -> bool {
        (self.share, -self.normal.y) < (other.share, -other.normal.y)
    }
}

impl RayCaster {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        // The tree takes quadratic time to build over boxes that are all alike, so each is padded a little differently.
        let mut rng = Pcg32::new(0, 0);
        let mut padded = |Bounds { low, high }: Bounds| {
            let padding = PADDING * (1.0 + rng.random::<f32>()) + 2.0 * SEAM * (high - low).max_element();
            Aabb::new((low - padding).to_array().into(), (high + padding).to_array().into())
        };
        let boxes: Vec<Aabb> = triangles.iter().map(|corners| padded(Bounds::around(*corners))).collect();
        let numbers = (0..boxes.len() as u32).collect();
        let tree = PlocBuilder::new().build(PlocSearchDistance::Medium, &boxes, numbers, SortPrecision::U64, 2);
        let leaves = tree.primitive_indices.iter().map(|number| triangles[*number as usize]);
        Self { triangles: leaves.map(|[a, b, c]| [a, b - a, c - a]).collect(), tree }
    }

    /// Calls `visit` with the number of each triangle that may lie above or below an area, until `visit` returns false.
    pub fn for_each_near(&self, Rect { low, high }: Rect, mut visit: impl FnMut(usize) -> bool) {
        let column = Aabb::new([low.x, f32::MIN, low.y].into(), [high.x, f32::MAX, high.y].into());
        self.tree.aabb_traverse(column, |tree, node| {
            let leaf = &tree.nodes[node as usize];
            let numbers: &[u32] = &tree.primitive_indices[leaf.first_index as usize..][..leaf.prim_count as usize];
            numbers.iter().all(|number| visit(*number as usize))
        });
    }

    /// Calls `visit` with the corners of each triangle that may reach into a box.
    pub fn for_each_in(&self, Bounds { low, high }: Bounds, mut visit: impl FnMut([Vec3; 3])) {
        self.tree.aabb_traverse(Aabb::new(low.to_array().into(), high.to_array().into()), |tree, node| {
            let leaf = &tree.nodes[node as usize];
            for &[corner, along, across] in &self.triangles[leaf.first_index as usize..][..leaf.prim_count as usize] {
                visit([corner, corner + along, corner + across]);
            }
            true
        });
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let meet = |_: &Ray, leaf: usize| intersect_triangle(&self.triangles[leaf], from, to - from);
        from == to || self.tree.ray_traverse_miss(ray(from, to), meet)
    }

    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<TriangleHit> {
        let mut first: Option<TriangleHit> = None;
        self.tree.ray_traverse(ray(from, to), &mut RayHit::none(), |_, leaf| {
            let triangle @ [_, along, across] = &self.triangles[leaf];
            let share = intersect_triangle(triangle, from, to - from);
            if share < 1.0 {
                let hit = TriangleHit { share, normal: along.cross(*across).normalize_or_zero() };
                if first.as_ref().is_none_or(|first| hit.comes_before(first)) {
                    first = Some(hit);
                }
            }
            share
        });
        first
    }
}

fn ray(from: Vec3, to: Vec3) -> Ray {
    Ray::new(from.to_array().into(), (to - from).to_array().into(), 0.0, 1.0)
}

/// Where a ray meets either side of a triangle, as a multiple of `way`, by Möller and Trumbore's test. A miss gives
/// infinity.
#[inline]
fn intersect_triangle(&[corner, along, across]: &[Vec3; 3], from: Vec3, way: Vec3) -> f32 {
    let offset = from - corner;
    let sideways = way.cross(across);
    let scale = along.dot(sideways).recip();
    let upward = offset.cross(along);
    let u = offset.dot(sideways) * scale;
    let v = way.dot(upward) * scale;
    let share = across.dot(upward) * scale;
    if u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && share >= 0.0 { share } else { f32::INFINITY }
}
