//! The line that a body's feet follow along a link.

use crate::base::Location;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The acceleration of a body in the air, in metres a second squared. As in most games, it is about twice the real one.
pub(crate) const GRAVITY: f32 = 20.0;

/// The shape of a link between its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Course {
    /// The body changes its height on the half of the way that is nearer to the lower end.
    #[default]
    Plain,
    /// The body flies up to the height `top`, which it reaches half way, and falls from there.
    Arc { top: f32 },
    /// The body climbs to the height `top`, and then down to the far end. It stays at `top` between the two shares of
    /// the way on the plane that `level` gives.
    Climb { top: f32, level: [f32; 2] },
}

impl Course {
    /// Where the feet are after a share of the time that the way from `from` to `to` takes.
    pub fn point_at(self, from: Location, to: Location, share: f32) -> Location {
        if share >= 1.0 {
            return to;
        }
        let (start, end) = (from.or_height_of(to).to_3d(), to.or_height_of(from).to_3d());
        let point: Vec3 = match self {
            Self::Arc { top } => on_arc(start, end, top, share),
            _ => on_polyline(self.corners(start, end), share),
        };
        Location::of(point.xy(), from.or_height_of(to).height().map(|_| point.z))
    }

    /// The length of the course, in cells. An arc is measured as two straight lines that meet at its top.
    pub fn length(self, from: Location, to: Location) -> f32 {
        length(self.corners(from.or_height_of(to).to_3d(), to.or_height_of(from).to_3d()))
    }

    /// The points of a polyline that follows the course, from `from` to `to`.
    #[cfg(feature = "navmesh")]
    pub fn points(self, from: Location, to: Location) -> Vec<Location> {
        const STRETCHES: u8 = 8;
        if matches!(self, Self::Arc { .. }) {
            return (0..=STRETCHES).map(|nth| self.point_at(from, to, f32::from(nth) / f32::from(STRETCHES))).collect();
        }
        let corners: [Vec3; 4] = self.corners(from.to_3d(), to.to_3d());
        corners.iter().map(|corner| Location::of(corner.xy(), from.height().map(|_| corner.z))).collect()
    }

    /// The same course, for ends that lie this much higher.
    pub fn raised(self, by: f32) -> Self {
        match self {
            Self::Plain => Self::Plain,
            Self::Arc { top } => Self::Arc { top: top + by },
            Self::Climb { top, level } => Self::Climb { top: top + by, level },
        }
    }

    /// The course as a polyline: its start, the two ends of its level stretch, and its end.
    fn corners(self, start: Vec3, end: Vec3) -> [Vec3; 4] {
        let (top, level) = match self {
            Self::Plain => (start.z.max(end.z), [0.5; 2]),
            Self::Arc { top } => (top, [0.5; 2]),
            Self::Climb { top, level } => (top, level),
        };
        let [first, last] = level.map(|share| start.xy().lerp(end.xy(), share).extend(top));
        [start, first, last, end]
    }
}

/// The seconds that a body takes to fall from the height `top` to another, or to fly up from there.
pub(super) fn falling_time(top: f32, height: f32) -> f32 {
    const LEAST_FALL: f32 = 0.01;
    (2.0 * (top - height).max(LEAST_FALL) / GRAVITY).sqrt()
}

/// Where a jump is after a share of its time. On the longer of its two flanks the body moves sideways mostly near the
/// top, and so clears the lip of a ledge.
fn on_arc(start: Vec3, end: Vec3, top: f32, share: f32) -> Vec3 {
    let (rising, falling) = (falling_time(top, start.z), falling_time(top, end.z));
    let after_the_top: f32 = share * (rising + falling) - rising;
    let (foot, seconds) = if after_the_top < 0.0 { (start, rising) } else { (end, falling) };
    let fallen: f32 = (after_the_top.abs() / seconds).min(1.0);
    let middle: Vec2 = start.xy().midpoint(end.xy());
    let point: Vec2 = foot.xy().lerp(middle, libm::powf(1.0 - fallen, seconds / rising.min(falling)));
    point.extend(top + (foot.z - top) * fallen * fallen)
}

fn length(corners: [Vec3; 4]) -> f32 {
    corners.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The point that lies a share of the length along a polyline.
fn on_polyline(corners: [Vec3; 4], share: f32) -> Vec3 {
    let mut left: f32 = share * length(corners);
    for pair in corners.windows(2) {
        let stretch: f32 = pair[0].distance(pair[1]);
        if left < stretch {
            return pair[0].lerp(pair[1], left / stretch);
        }
        left -= stretch;
    }
    corners[3]
}
