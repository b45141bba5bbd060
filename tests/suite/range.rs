//! A shooting range: one creature before a person with a rifle that hits at once. The benchmarks use it too.
//!
//! The person points where the creature was a moment ago, plus a share of where it was going, with a degree of shake.

use critters::{Ai, Body, Cell, Grid, Line, Order, Team, Terrain};
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const RATE: f32 = 30.0;
const POST: Vec2 = Vec2::new(40.5, 20.5);
const RIFLE_RANGE: f32 = 18.0;
/// Ticks between shots, and over which a velocity is judged.
const RELOAD: u32 = 6;
const GLANCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    /// Bite the person.
    Charge,
    /// Shoot at the person for 20 seconds.
    Duel,
    /// Walk past, 8 cells away.
    Cross,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// In ticks.
    pub lag: usize,
    pub speed: f32,
    pub radius: f32,
    /// The game says where the person aims.
    pub reports_aim: bool,
    pub pillars: bool,
    pub seeds: u64,
}

impl Range {
    pub const USUAL: Self = Self { lag: 6, speed: 5.0, radius: 0.35, reports_aim: false, pillars: false, seeds: 200 };

    /// A default creature's hits and time, as shares of a straight walker's. Each faces the lead that hurts it most.
    pub fn shares(self, job: Job) -> (f32, f32) {
        let worst = |mind: &str| {
            let under = |lead| {
                let runs = (0..self.seeds).map(|seed| self.run(job, mind, lead, seed));
                runs.fold((0, 0), |(hits, ticks), run| (hits + run.0, ticks + run.1))
            };
            [0.0, 0.5, 1.0].map(under).into_iter().max().unwrap()
        };
        let (lively, straight) = (worst(""), worst("wander: 0, tactics: []"));
        (lively.0 as f32 / straight.0 as f32, lively.1 as f32 / straight.1 as f32)
    }

    /// The hits taken, and the ticks that the job took.
    fn run(self, job: Job, mind: &str, lead: f32, seed: u64) -> (u32, u32) {
        let Self { lag, speed, radius, .. } = self;
        let reach = if job == Job::Duel { 9.0 } else { 0.3 };
        let bestiary = format!(
            r#"Bestiary(species: {{
                "person": (health: 1e6, weapon: (damage: 1, cooldown: 0.2, range: {RIFLE_RANGE})),
                "creature": (health: 1e6, speed: {speed}, radius: {radius}, sight: 30,
                             weapon: (damage: 1, cooldown: 0.7, range: {reach}), {mind}),
            }})"#
        );
        let (mut ai, mut rng) = (Ai::new(bestiary.parse().unwrap(), seed), Pcg32::seed_from_u64(seed));
        let is_pillar = |x: u32, y: u32| self.pillars && x % 6 < 2 && (y + x / 6 * 3).is_multiple_of(7);
        let ground = Grid::new(80, 40, |x, y| if is_pillar(x, y) { Cell::Wall } else { Cell::Ground }).unwrap();
        let start = Vec2::new(20.5, POST.y + if job == Job::Cross { 8.0 } else { rng.random_range(-4.0..4.0) });
        let creature = ai.add_creature("creature", Team::new(0), start).unwrap();
        let person = ai.add_actor("person", Team::new(1), POST).unwrap();
        let order = if job == Job::Cross { Order::move_to([63.5, start.y]) } else { Order::attack(person) };
        ai.order(&[creature], order).unwrap();

        let (mut path, mut hits, mut ready) = (vec![start; lag + GLANCE + 1], 0, rng.random_range(0..RELOAD));
        while ai.ticks() < 600 {
            ai.tick(&ground);
            let intent = ai.intent(creature).unwrap();
            let at = path[path.len() - 1] + Vec2::from(intent.velocity()) / RATE;
            path.push(at);
            ai.set_body(creature, Body::at(at)).unwrap();
            if intent.fire_at().is_some() {
                ai.report_shot(creature, Some(person)).unwrap();
            }
            if (job == Job::Charge && intent.fire_at().is_some()) || (job == Job::Cross && at.x > 60.5) {
                break;
            }

            let (seen, before) = (path[path.len() - 1 - lag], path[path.len() - 1 - lag - GLANCE]);
            let aim = (seen + (seen - before) * lag as f32 / GLANCE as f32 * lead - POST).normalize();
            if self.reports_aim {
                ai.set_body(person, Body::at(POST).aiming(aim)).unwrap();
            }
            if ai.ticks() >= ready && at.distance(POST) <= RIFLE_RANGE && ground.can_shoot(Line::new(POST, at)) {
                // A finger is no metronome.
                ready = ai.ticks() + RELOAD + rng.random_range(0..3);
                let shake: f32 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
                let shot = Vec2::from_angle(shake.to_radians()).rotate(aim);
                ai.report_shot(person, None).unwrap();
                if shot.dot(at - POST) > 0.0 && shot.perp_dot(at - POST).abs() <= radius {
                    ai.report_damage(creature, 1.0, Some(person)).unwrap();
                    hits += 1;
                }
            }
        }
        (hits, ai.ticks())
    }
}
