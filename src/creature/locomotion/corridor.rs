//! The path corridor: the corners of a route, and how far along them a creature is.

use glam::Vec2;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct PathCorridor {
    /// Shared by all who go the same way.
    pub corners: Arc<[Vec2]>,
    /// Where this creature leaves the corners for. It is short of the destination if that is out of reach.
    pub end: Vec2,
    /// It is only the first part of the way.
    pub is_stage: bool,
    /// The corner that it heads for. The one after the last is the end.
    pub next: u32,
    /// How far past the next corner it can already head, along the stretch that follows.
    pub slid: f32,
}

impl PathCorridor {
    pub fn new(corners: Arc<[Vec2]>, end: Vec2) -> Self {
        Self { corners, end, is_stage: false, next: 0, slid: 0.0 }
    }

    pub fn point(&self, number: u32) -> Vec2 {
        self.corners.get(number as usize).copied().unwrap_or(self.end)
    }

    pub fn past_corner(&self, distance: f32) -> Vec2 {
        self.point(self.next).move_towards(self.point(self.next + 1), distance)
    }

    /// The point to head for.
    pub fn guide(&self) -> Vec2 {
        self.past_corner(self.slid)
    }

    pub fn is_last(&self) -> bool {
        self.next as usize >= self.corners.len()
    }

    /// The points still to pass.
    pub fn ahead(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.corners.iter().skip(self.next as usize).copied().chain([self.end])
    }
}
