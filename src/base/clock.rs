//! Time, counted in ticks.

/// Converts between seconds and ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// Ticks done so far.
    pub now: u32,
    /// Ticks a second.
    pub rate: f32,
}

impl Clock {
    /// To the nearest tick.
    #[inline]
    pub fn ticks(self, seconds: f32) -> u32 {
        (seconds * self.rate + 0.5) as u32
    }

    /// The tick that is this many seconds ahead, and at least the next one.
    #[inline]
    pub fn after(self, seconds: f32) -> u32 {
        self.now.saturating_add(self.ticks(seconds).max(1))
    }

    /// Seconds from now to a later tick, or 0.
    #[inline]
    pub fn until(self, tick: u32) -> f32 {
        tick.saturating_sub(self.now) as f32 / self.rate
    }

    /// Seconds from an earlier tick to now.
    #[inline]
    pub fn since(self, tick: u32) -> f32 {
        self.now.saturating_sub(tick) as f32 / self.rate
    }
}
