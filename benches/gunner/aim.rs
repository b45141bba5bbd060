//! Models of a person's aim. Each sees the target late, and guesses where it has gone since from its last few steps.

/// The number of past steps that a person goes by.
pub const STEPS: usize = 12;
/// The length of one such step, in ticks.
pub const STEP_TICKS: usize = 2;

/// The target's last steps across the line of fire, as far as the person has seen them. The latest is first.
pub type Steps = [f32; STEPS];

/// A way of guessing: the weight of each step that was seen.
#[derive(Clone, Copy, Debug)]
pub struct Aim(Steps);

/// What a person saw at one shot, and how far the target had really gone since.
pub struct Sample {
    pub seen: Steps,
    pub unseen: f32,
}

impl Aim {
    /// Leads the target by this share of what its last velocity covers in the lag.
    pub fn tracking(lead: f32, lag_ticks: usize) -> Self {
        let mut weights: Steps = [0.0; STEPS];
        weights[0] = lead * lag_ticks as f32 / STEP_TICKS as f32;
        Self(weights)
    }

    /// Holds the crosshair on the mean of the target's last few positions, and lets it walk into the shot.
    pub fn steady(positions: usize) -> Self {
        Self(std::array::from_fn(|step| -(positions.saturating_sub(step + 1) as f32) / positions as f32))
    }

    /// The weights that would have done best on some earlier shots, by ridge regression.
    pub fn learnt_from(samples: &[Sample]) -> Self {
        /// An eye tells the length of a step to about this many cells.
        const BLUR: f32 = 0.03;
        /// Rounds of coordinate descent.
        const ROUNDS: usize = 300;
        let mean = |term: &dyn Fn(&Sample) -> f32| samples.iter().map(term).sum::<f32>() / samples.len().max(1) as f32;
        let among: [Steps; STEPS] =
            std::array::from_fn(|a| std::array::from_fn(|b| mean(&|it| it.seen[a] * it.seen[b])));
        let with_move: Steps = std::array::from_fn(|a| mean(&|it| it.seen[a] * it.unseen));
        let mut aim: Self = Self([0.0; STEPS]);
        for step in (0..STEPS).cycle().take(ROUNDS * STEPS) {
            aim.0[step] = 0.0;
            aim.0[step] = (with_move[step] - aim.guess(&among[step])) / (among[step][step] + BLUR * BLUR);
        }
        aim
    }

    /// How far across the line of fire the person thinks the target has gone since it was seen.
    pub fn guess(&self, seen: &Steps) -> f32 {
        self.0.iter().zip(seen).map(|(weight, step)| weight * step).sum()
    }
}
