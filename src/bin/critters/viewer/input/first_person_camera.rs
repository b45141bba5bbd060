//! The gunner's camera, which projects points of the map onto the screen.

use crate::viewer::drawn_body::DrawnBody;
use glam::camera::lh::{proj::directx, view::look_to_mat4};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

/// The vertical field of view, in radians.
const FIELD_OF_VIEW: f32 = 1.25;
/// The distance to the camera's near clipping plane, in cells.
const NEAR_PLANE: f32 = 0.02;
/// The distance to the camera's far clipping plane, in cells.
const FAR_PLANE: f32 = 600.0;

/// The first-person camera. x and y are the map's, and z is height.
#[derive(Clone, Copy)]
pub struct FirstPersonCamera {
    pub at: Vec3,
    pub ahead: Vec3,
    pub right: Vec3,
    pub matrix: Mat4,
    window: Vec2,
}

impl FirstPersonCamera {
    /// Makes a camera at `at`. `ahead` and `right` are unit vectors, and `window` is the window's size in points.
    pub fn new(at: Vec3, ahead: Vec3, right: Vec3, window: Vec2) -> Self {
        // With y down the map and z up, space is left-handed.
        let lens: Mat4 = directx::perspective(FIELD_OF_VIEW, window.x / window.y, NEAR_PLANE, FAR_PLANE);
        Self { at, ahead, right, window, matrix: lens * look_to_mat4(at, ahead, Vec3::Z) }
    }

    /// Where a point is on screen, unless it is out of view.
    pub fn on_screen(&self, point: Vec3) -> Option<Vec2> {
        let at = self.project(point);
        (self.depth(point) > 0.0 && at.cmpge(Vec2::ZERO).all() && at.cmple(self.window).all()).then_some(at)
    }

    /// Projects the part of a line that is in front of the camera. The ends may lie outside the screen.
    pub fn line_on_screen(&self, [a, b]: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let (near, far) = if self.depth(a) < self.depth(b) { (a, b) } else { (b, a) };
        let behind = (-self.depth(near) / (self.depth(far) - self.depth(near))).max(0.0);
        (self.depth(far) > 0.0).then(|| [near.lerp(far, behind), far].map(|end| self.project(end)))
    }

    /// The distance of a point in front of the plane at which overlays are clipped. Negative behind that plane.
    fn depth(&self, point: Vec3) -> f32 {
        (point - self.at).dot(self.ahead) - 5.0 * NEAR_PLANE
    }

    fn project(&self, point: Vec3) -> Vec2 {
        let flat = self.matrix.project_point3(point).xy();
        (Vec2::new(flat.x, -flat.y) + 1.0) / 2.0 * self.window
    }

    /// The nearest body that the crosshair is on or very close to.
    pub fn target<'a>(&self, bodies: impl Iterator<Item = &'a DrawnBody>) -> Option<&'a DrawnBody> {
        let along = |body: &DrawnBody| (body.at - self.at.xy()).dot(self.ahead.xy()) / self.ahead.xy().length_squared();
        let is_hit = |body: &&DrawnBody| {
            let passing = self.at + self.ahead * along(body);
            let slack = 0.1 + 0.01 * along(body);
            let is_level = (body.feet - slack..body.feet + body.height + slack).contains(&passing.z);
            along(body) > 0.0 && is_level && passing.xy().distance(body.at) < body.radius + slack
        };
        bodies.filter(is_hit).min_by(|a, b| along(a).total_cmp(&along(b)))
    }
}
