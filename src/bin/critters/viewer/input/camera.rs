//! The commander's camera, which converts between the screen, in points, and the map, in cells.

use glam::Vec2;

/// The closest zoom, in points per cell.
const MAX_ZOOM: f32 = 96.0;
const INITIAL_ZOOM: f32 = 24.0;
/// A map that fits the view at this zoom or closer is shown whole at the start.
const LEGIBLE_ZOOM: f32 = 11.0;
/// The margin around the map when all of it is shown, in cells.
const BORDER: f32 = 0.6;

/// The commander's view of the map from above.
#[derive(Clone, Copy, Debug)]
pub struct CommanderCamera {
    /// The corners of the part of the window that shows the map.
    view: [Vec2; 2],
    /// The map's top left corner, in cells.
    corner: Vec2,
    /// The map's size, in cells.
    map: Vec2,
    /// The point of the map that is in the middle of the view.
    centre: Vec2,
    zoom: f32,
    /// Whether the camera shows the whole map, and keeps doing so when the view is resized.
    whole: bool,
}

impl CommanderCamera {
    /// Shows the whole map if that is legible, and otherwise the ground around `centre`.
    pub fn new(view: [Vec2; 2], [corner, far]: [Vec2; 2], centre: Vec2) -> Self {
        let mut camera = Self { view, corner, map: far - corner, centre, zoom: INITIAL_ZOOM, whole: false };
        camera.whole = camera.min_zoom() >= LEGIBLE_ZOOM;
        camera.clamp_to_map();
        camera
    }

    pub fn view(&self) -> [Vec2; 2] {
        self.view
    }

    /// The map's size, in cells.
    pub fn map(&self) -> Vec2 {
        self.map
    }

    /// The map's top left corner, in cells.
    pub fn corner(&self) -> Vec2 {
        self.corner
    }

    /// The zoom, in points per cell.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Converts a point of the map to a point on screen.
    pub fn on_screen(&self, cells: Vec2) -> Vec2 {
        (cells - self.centre) * self.zoom + self.view[0].midpoint(self.view[1])
    }

    /// Converts a point on screen to a point of the map.
    pub fn on_map(&self, points: Vec2) -> Vec2 {
        (points - self.view[0].midpoint(self.view[1])) / self.zoom + self.centre
    }

    /// The corners of the ground in view, with a margin in cells.
    pub fn ground(&self, margin: f32) -> [Vec2; 2] {
        [self.on_map(self.view[0]) - margin, self.on_map(self.view[1]) + margin]
    }

    /// Sets the corners of the view on screen, and the corners of the map.
    pub fn resize(&mut self, view: [Vec2; 2], [corner, far]: [Vec2; 2]) {
        self.view = view;
        self.corner = corner;
        self.map = far - corner;
        self.clamp_to_map();
    }

    pub fn show_whole_map(&mut self) {
        self.whole = true;
        self.clamp_to_map();
    }

    /// Keeps the present zoom when the view next shrinks.
    pub fn hold_zoom(&mut self) {
        self.whole = false;
    }

    pub fn look_at(&mut self, centre: Vec2) {
        self.centre = centre;
        self.clamp_to_map();
    }

    pub fn pan(&mut self, points: Vec2) {
        self.look_at(self.centre + points / self.zoom);
    }

    /// Zooms, keeping the ground under a point of the screen where it is.
    pub fn zoom_at(&mut self, points: Vec2, factor: f32) {
        let before = self.on_map(points);
        self.zoom = (self.zoom * factor).clamp(self.min_zoom(), MAX_ZOOM);
        self.whole = self.zoom <= self.min_zoom();
        self.look_at(self.centre + before - self.on_map(points));
    }

    /// The zoom at which the whole map fits the view.
    fn min_zoom(&self) -> f32 {
        ((self.view[1] - self.view[0]).max(Vec2::ONE) / (self.map + 2.0 * BORDER)).min_element().min(MAX_ZOOM * 0.75)
    }

    /// Keeps the view on the map.
    fn clamp_to_map(&mut self) {
        self.zoom = if self.whole { self.min_zoom() } else { self.zoom.max(self.min_zoom()) };
        let slack = ((self.map - (self.view[1] - self.view[0]) / self.zoom) / 2.0 + BORDER).max(Vec2::ZERO);
        let middle = self.corner + self.map / 2.0;
        self.centre = self.centre.clamp(middle - slack, middle + slack);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::space::is_within;
    use glam::vec2;

    fn camera(window: Vec2) -> CommanderCamera {
        CommanderCamera::new([vec2(0.0, 36.0), window], [Vec2::ZERO, Vec2::splat(768.0)], vec2(700.0, 90.0))
    }

    #[test]
    fn the_same_cell_is_hit_at_any_size_and_zoom() {
        for window in [vec2(900.0, 560.0), vec2(1281.0, 799.0), vec2(3840.0, 2160.0)] {
            for factor in [0.001, 0.3, 1.0, 2.7, 1000.0] {
                let mut camera = camera(window);
                camera.zoom_at(window / 3.0, factor);
                let cell = vec2(703.5, 88.5);
                assert!(camera.on_map(camera.on_screen(cell)).distance(cell) < 0.01);
            }
        }
    }

    #[test]
    fn zooming_keeps_the_ground_under_the_pointer() {
        let mut camera = camera(vec2(1280.0, 800.0));
        let pointer = vec2(200.0, 500.0);
        let before = camera.on_map(pointer);
        camera.zoom_at(pointer, 1.7);
        assert!(camera.zoom() > INITIAL_ZOOM && camera.on_map(pointer).distance(before) < 0.01);
    }

    #[test]
    fn the_map_cannot_be_lost() {
        let mut camera = camera(vec2(1280.0, 800.0));
        camera.pan(Vec2::splat(1e9));
        assert!(is_within(camera.on_screen(camera.map()), camera.view()));
        camera.zoom_at(Vec2::ZERO, 0.0);
        camera.resize([Vec2::ZERO, vec2(600.0, 400.0)], [Vec2::ZERO, camera.map()]);
        assert!([Vec2::ZERO, camera.map()].iter().all(|corner| is_within(camera.on_screen(*corner), camera.view())));
    }
}
