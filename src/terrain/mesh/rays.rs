//! Casts rays against a level's triangles, through a bounding volume hierarchy, and against its doors.

use super::level::Bounds;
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
                let normal = along.cross(*across).normalize_or_zero();
                // If two faces are hit at the same point, prefer the one that faces upward.
                if first.as_ref().is_none_or(|first| (share, -normal.y) < (first.share, -first.normal.y)) {
                    first = Some(TriangleHit { share, normal });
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

/// How far along a line it enters a box, from 0 at `from` to 1 at `to`. Returns `None` if the line misses the box.
pub(super) fn intersect_box(Bounds { low, high }: Bounds, from: Vec3, to: Vec3) -> Option<f32> {
    let mut enter = 0.0_f32;
    let mut leave = 1.0_f32;
    for axis in 0..3 {
        let way = to[axis] - from[axis];
        if way != 0.0 {
            let [a, b] = [low, high].map(|side| (side[axis] - from[axis]) / way);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        } else if !(low[axis]..=high[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}
