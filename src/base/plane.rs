//! Geometry on the ground plane, using only operations that give the same bits on every platform.

use super::error::Error;
use glam::{IVec2, Vec2, Vec4};
use rand::RngExt;
use rand_pcg::Pcg32;

/// The largest coordinate that a position may have. Beyond it, an `f32` is too coarse to hold one tick's movement.
pub(crate) const FARTHEST: f32 = 100_000.0;

/// The largest magnitude of any value derived from positions, such as a destination or a velocity. Its square is still
/// finite.
pub(crate) const MAX_MAGNITUDE: f32 = 1e9;

/// Whether a point is finite and small enough to compute with. Answers from a game's own terrain or goals are tested
/// with this.
#[inline]
pub(crate) fn is_sane(point: Vec2) -> bool {
    point.x.abs() <= MAX_MAGNITUDE && point.y.abs() <= MAX_MAGNITUDE
}

/// Validates a position or velocity that comes from a game. The error names `field` if it is not finite or is too
/// large.
#[inline]
pub(crate) fn checked(field: &str, point: impl Into<[f32; 2]>) -> Result<Vec2, Error> {
    #[cold]
    fn refusal(field: &str, Vec2 { x, y }: Vec2) -> String {
        format!("`{field}` must be two numbers within {FARTHEST} of 0, not ({x}, {y})")
    }
    let point = Vec2::from(point.into());
    let is_near = point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST;
    if is_near { Ok(point) } else { Err(Error::Invalid(refusal(field, point))) }
}

/// The unit vector at this angle from the x axis. `Vec2::rotate` takes it as a rotation.
pub(crate) fn direction(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// Turns the unit vector `from` toward the unit vector `to` by at most the rotation `limit`.
#[inline]
pub(crate) fn turn(from: Vec2, to: Vec2, limit: Vec2) -> Vec2 {
    if from.dot(to) >= limit.x {
        return to;
    }
    let side = if from.perp_dot(to) >= 0.0 { limit.y } else { -limit.y };
    Vec2::new(limit.x, side).rotate(from).normalize_or(to)
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    a + (b - a) * share_along(point, a, b)
}

/// Where on the segment from `a` to `b` the point nearest to `point` lies, from 0 at `a` to 1 at `b`.
#[inline]
pub(crate) fn share_along(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = b - a;
    between((point - a).dot(along) / at_least(along.length_squared(), f32::MIN_POSITIVE), 0.0, 1.0)
}

/// The distance from the centre of a square to its edge, along a unit vector.
pub(crate) fn square_extent(half_side: f32, way: Vec2) -> f32 {
    half_side / way.abs().max_element()
}

/// Slides a body along walls that run in any direction. Returns the velocity if it `fits`, or else the least turned part of
/// it that does.
pub(crate) fn slide(velocity: Vec2, fits: impl Fn(Vec2) -> bool) -> Vec2 {
    if velocity == Vec2::ZERO || fits(velocity) {
        return velocity;
    }
    let turns = [20.0_f32, -20.0, 40.0, -40.0, 60.0, -60.0, 75.0, -75.0].map(|degrees| direction(degrees.to_radians()));
    turns.into_iter().map(|turn| turn.rotate(velocity) * turn.x).find(|slide| fits(*slide)).unwrap_or_default()
}

/// A random point within the unit circle.
pub(crate) fn in_disc(rng: &mut Pcg32) -> Vec2 {
    loop {
        let point = Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0;
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

/// The mean of some points, or the origin if there are none.
pub(crate) fn centre(points: impl IntoIterator<Item = Vec2>) -> Vec2 {
    let (sum, count) =
        points.into_iter().fold((glam::DVec2::ZERO, 0_u32), |(sum, count), point| (sum + point.as_dvec2(), count + 1));
    (sum / f64::from(count.max(1))).as_vec2()
}

/// Rounds down to an integer. This is faster than `f32::floor`, which is a library call on the baseline x86-64 target.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < truncated as f32))
}

/// Adding this number rounds a float below 4 million to an integer in its low bits, because the last bit of the sum is
/// worth 1. A cast would cost several times as much, since it saturates.
pub(super) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Rounds four numbers down at once. Each must lie within 4 million of 0.
#[inline]
pub(crate) fn floor_all(values: Vec4) -> [i32; 4] {
    let rounded: Vec4 = values + ROUNDER;
    let has_gone_up = (rounded - ROUNDER).cmpgt(values);
    let floors: Vec4 = rounded - Vec4::select(has_gone_up, Vec4::ONE, Vec4::ZERO);
    floors.to_array().map(|each| each.to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed())
}

/// The unit square in which a point lies.
#[inline]
pub(crate) fn cell_of(point: Vec2) -> IVec2 {
    IVec2::new(floor(point.x), floor(point.y))
}

/// The same as [`cell_of`] but quicker, for a point whose coordinates are first clamped to a range within 4 million of 0.
#[cfg(feature = "navmesh")]
#[inline]
pub(crate) fn cell_between(point: Vec2, least: f32, most: f32) -> IVec2 {
    let [x, y, ..] = floor_all(Vec4::from((point, point)).max(Vec4::splat(least)).min(Vec4::splat(most)));
    IVec2::new(x, y)
}

/// The larger of two numbers, or `least` if `value` is NaN. This takes one instruction, where `f32::max` takes three
/// for its handling of NaN.
#[inline]
pub(crate) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

/// The smaller of two numbers, or `most` if `value` is NaN.
#[inline]
pub(crate) fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

/// Clamps a number to a range. NaN becomes `least`.
#[inline]
pub(crate) fn between(value: f32, least: f32, most: f32) -> f32 {
    at_most(at_least(value, least), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_down_on_both_sides_of_a_whole_one() {
        for whole in [-4e6_f32, -4097.0, -1.0, 0.0, 1.0, 2.0, 4096.0, 4e6] {
            let values = [whole.next_down(), whole, whole.next_up(), whole + 0.5];
            assert_eq!(floor_all(values.into()), values.map(|each| each.floor() as i32));
        }
    }
}
