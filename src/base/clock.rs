//! Time, counted in ticks.

/// The current tick and the tick rate, for converting between seconds and ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TickClock {
    /// The number of ticks that have run so far.
    pub now: u32,
    /// The tick rate, in ticks per second.
    pub rate: f32,
}

impl TickClock {
    /// Converts seconds to the nearest whole number of ticks.
    #[inline]
    pub fn ticks(self, seconds: f32) -> u32 {
        (seconds * self.rate + 0.5) as u32
    }

    /// The tick that comes this many seconds from now, and no sooner than the next tick.
    #[inline]
    pub fn after(self, seconds: f32) -> u32 {
        self.now.saturating_add(self.ticks(seconds).max(1))
    }

    /// The seconds from now until a tick, or 0 if that tick has passed.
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
