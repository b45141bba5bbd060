//! The work that every library is given.

use dodgy_2d::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const AGENTS: usize = ROW * ROW;
pub const CELLS_EACH: usize = SPACING * SPACING;
pub const SIDE: f32 = (ROW * SPACING) as f32;
pub const RADIUS: f32 = 0.35;
pub const SPEED: f32 = 4.0;
pub const TICK_RATE: u32 = 30;
pub const STEP: f32 = 1.0 / TICK_RATE as f32;

const ROW: usize = 100;
const SPACING: usize = 4;
/// Further than anyone can walk during the run, so that nobody rests.
const TRIP: f32 = 70.0;

/// One library at work.
pub trait Crowd {
    fn tick(&mut self);

    /// Whether the last tick dealt with every agent.
    fn served_all(&mut self) -> bool {
        true
    }

    /// What shows that the work was done, or that it was not.
    fn prove(&mut self) -> Result<String, String>;
}

#[derive(Clone, Copy)]
pub struct Trip {
    pub from: Vec2,
    pub to: Vec2,
}

/// Evenly spread starts, each with a direction of its own, so that the density stays about the same.
pub fn trips() -> Vec<Trip> {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut jitter = move || Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
    let trip = |nth: usize| {
        let from = (Vec2::new((nth % ROW) as f32, (nth / ROW) as f32) + 0.5) * SPACING as f32 + jitter();
        loop {
            let to = from + jitter().normalize_or(Vec2::X) * TRIP;
            if to.min_element() > 1.0 && to.max_element() < SIDE - 1.0 {
                return Trip { from, to };
            }
        }
    };
    (0..AGENTS).map(trip).collect()
}

/// Checks that all have got on toward their destinations, and have not walked through each other.
pub fn prove_walk(trips: &[Trip], positions: &[Vec2], ticks: u32) -> Result<String, String> {
    /// Of full speed. Any library has a few who are held up for long.
    const LEAST_MEAN_PERCENT: f32 = 60.0;
    /// As shares of a body's width. Friends in Critters may squeeze to half their spacing, so only more is a failure.
    const DEPTHS: [f32; 2] = [0.1, 0.55];
    let most = SPEED * STEP * ticks as f32;
    let progress = || trips.iter().zip(positions).map(|(trip, at)| 100.0 * (TRIP - at.distance(trip.to)) / most);
    let (mean, least) = (progress().sum::<f32>() / AGENTS as f32, progress().fold(f32::MAX, f32::min));
    let blind: Vec<_> = trips.iter().map(|trip| trip.from.move_towards(trip.to, most)).collect();
    let [[light, deep], [blind_light, blind_deep]] = [positions, &blind].map(|at| DEPTHS.map(|by| overlaps(at, by)));
    let proof = format!(
        "progress is {mean:.0}% of full speed, the slowest {least:.0}%; {light} pairs overlap by a tenth and {deep} by \
         over half ({blind_light} and {blind_deep} with no avoidance)"
    );
    if least > 0.0 && mean >= LEAST_MEAN_PERCENT && deep * 10 < blind_deep { Ok(proof) } else { Err(proof) }
}

/// The pairs that are further into each other than this share of a body's width.
fn overlaps(positions: &[Vec2], depth: f32) -> usize {
    let apart = 2.0 * RADIUS * (1.0 - depth);
    let near = |(nth, at): (usize, &Vec2)| positions[..nth].iter().filter(|it| it.distance(*at) < apart).count();
    positions.iter().enumerate().map(near).sum()
}
