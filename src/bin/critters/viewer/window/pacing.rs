//! Decides when the window draws, and when the match advances without a frame.
//!
//! Frames are drawn only on `RedrawRequested`, and each one advances the match. winit still sends that event while
//! Windows drags or resizes the window, when `about_to_wait` is not called. Wayland holds the event back from a hidden
//! window, in which presenting could block. Whenever frames stop, a timer advances the match instead.

use ggez::winit::event::WindowEvent;
use std::time::{Duration, Instant};

/// The match advances without a frame if none has been drawn for this long. It is shorter than a tick.
const BACKGROUND_INTERVAL: Duration = Duration::from_millis(25);

/// Tracks whether the window may draw, and when the match is next due to advance.
pub struct FramePacing {
    is_occluded: bool,
    /// When the match has to advance next, unless a frame advances it first.
    deadline: Instant,
}

impl FramePacing {
    /// `starts_occluded` is for macOS, where a new window is occluded until an event says otherwise.
    pub fn new(starts_occluded: bool, now: Instant) -> Self {
        Self { is_occluded: starts_occluded, deadline: now + BACKGROUND_INTERVAL }
    }

    /// Follows the window's occlusion. Focus says nothing about it: macOS can focus a window that is still occluded.
    pub fn observe(&mut self, event: &WindowEvent) {
        if let WindowEvent::Occluded(is_occluded) = event {
            self.is_occluded = *is_occluded;
        }
    }

    /// Whether a frame may begin. On Metal, ggez's `begin_frame` never returns in an occluded window.
    pub fn may_draw(&self) -> bool {
        !self.is_occluded
    }

    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Records that the match has just advanced, with a frame or without.
    pub fn advanced(&mut self, now: Instant) {
        self.deadline = now + BACKGROUND_INTERVAL;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn focus_does_not_make_an_occluded_window_draw() {
        let mut pacing = FramePacing::new(true, Instant::now());
        for (event, may_draw) in [
            (WindowEvent::Focused(true), false),
            (WindowEvent::RedrawRequested, false),
            (WindowEvent::Occluded(false), true),
            (WindowEvent::Focused(false), true),
            (WindowEvent::Occluded(true), false),
            (WindowEvent::Focused(true), false),
        ] {
            pacing.observe(&event);
            assert_eq!(pacing.may_draw(), may_draw, "after {event:?}");
        }
    }
}
