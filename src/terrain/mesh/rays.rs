//! Rays against a level's triangles, through a bounding volume hierarchy, and against its doors.

use super::level::Bounds;
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};

/// Triangles reach this share beyond their edges, so that no ray slips through a seam.
const SEAM: f32 = 1e-4;
/// Boxes reach this far beyond their triangles, so that the shape of the tree changes no answer.
const PADDING: f32 = 0.01;

pub(super) struct Rays {
    tree: Bvh2,
    /// In the order of the tree's leaves: a corner, and the two edges from it.
    triangles: Vec<[Vec3; 3]>,
}

pub(crate) struct Hit {
    /// Of the way from the start to the end.
    pub share: f32,
    /// A unit vector, out of the front of the triangle.
    pub normal: Vec3,
}

impl Rays {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let padded = |Bounds { low, high }: Bounds| {
            let padding = PADDING + 2.0 * SEAM * (high - low).max_element();
            Aabb::new((low - padding).to_array().into(), (high + padding).to_array().into())
        };
        let boxes: Vec<Aabb> = triangles.iter().map(|corners| padded(Bounds::around(*corners))).collect();
        let numbers = (0..boxes.len() as u32).collect();
        let tree = PlocBuilder::new().build(PlocSearchDistance::Medium, &boxes, numbers, SortPrecision::U64, 2);
        let leaves = tree.primitive_indices.iter().map(|number| triangles[*number as usize]);
        Self { triangles: leaves.map(|[a, b, c]| [a, b - a, c - a]).collect(), tree }
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let meet = |_: &Ray, leaf: usize| meeting(&self.triangles[leaf], from, to - from);
        from == to || self.tree.ray_traverse_miss(ray(from, to), meet)
    }

    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        self.tree.ray_traverse(ray(from, to), &mut RayHit::none(), |_, leaf| {
            let triangle @ [_, along, across] = &self.triangles[leaf];
            let share = meeting(triangle, from, to - from);
            if share < 1.0 {
                let normal = along.cross(*across).normalize_or_zero();
                // Of two faces in one place, the one that looks up counts.
                if first.as_ref().is_none_or(|first| (share, -normal.y) < (first.share, -first.normal.y)) {
                    first = Some(Hit { share, normal });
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

/// The multiple of `way` at which a ray meets either side of a triangle, by Möller and Trumbore's test, or else infinity.
#[inline]
fn meeting(&[corner, along, across]: &[Vec3; 3], from: Vec3, way: Vec3) -> f32 {
    let (offset, sideways) = (from - corner, way.cross(across));
    let (scale, upward) = (along.dot(sideways).recip(), offset.cross(along));
    let (u, v, share) = (offset.dot(sideways) * scale, way.dot(upward) * scale, across.dot(upward) * scale);
    if u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && share >= 0.0 { share } else { f32::INFINITY }
}

/// The share of the way at which a line enters a box.
pub(super) fn entry(Bounds { low, high }: Bounds, from: Vec3, to: Vec3) -> Option<f32> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..3 {
        let way = to[axis] - from[axis];
        if way != 0.0 {
            let [a, b] = [low, high].map(|side| (side[axis] - from[axis]) / way);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if !(low[axis]..=high[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}
