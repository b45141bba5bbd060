//! A shooting range: creatures before a person with a rifle that hits at once, and a hand that shakes by a degree.

use crate::aim::{Aim, STEP_TICKS, STEPS, Sample, Steps};
use critters::{Ai, Bestiary, Body, Cell, Grid, Id, Line, Order, Team, Terrain};
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const RATE: f32 = 30.0;
const RIFLE_RANGE: f32 = 18.0;
/// In ticks: the longest fight, the least time between shots, and the time to bring the rifle onto another creature.
const LONGEST: u32 = 600;
const RELOAD: u32 = 6;
const CHANGE_OF_TARGET: u32 = 9;
const STRAIGHT_WALKER: &str = "wander: 0, tactics: []";

/// What the creatures are told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    /// Bite the person, who stands.
    Charge,
    /// Bite the person, who backs away.
    Chase,
    /// Shoot at the person for 20 seconds.
    Duel,
    /// Walk past, 8 cells away.
    Cross,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// The person's lag in ticks.
    pub lag: usize,
    pub speed: f32,
    pub radius: f32,
    pub creatures: usize,
    /// Whether the game says where the person aims.
    pub reports_aim: bool,
    pub pillars: bool,
    pub seeds: u64,
}

/// Hits and time, as shares of those of a straight walker before the person who hits that most.
#[derive(Clone, Copy, Debug)]
pub struct Shares {
    /// Before the best of three who track, the best of three who hold steady, and one who has learnt from other fights.
    pub hits: [f32; 3],
    pub time: f32,
}

impl Shares {
    pub fn worst(&self) -> f32 {
        self.hits.into_iter().fold(0.0, f32::max)
    }
}

/// The sum of many fights.
#[derive(Default)]
struct Tally {
    hits: u32,
    ticks: u32,
    samples: Vec<Sample>,
}

/// The person on the range.
struct Person {
    id: Id,
    at: Vec2,
    /// The position among the creatures of the one that is followed.
    follows: usize,
    /// The tick of the next shot.
    ready: u32,
}

/// A creature, and where it was on each tick so far.
struct Runner {
    id: Id,
    path: Vec<Vec2>,
}

impl Runner {
    fn at(&self, ticks_ago: usize) -> Vec2 {
        self.path[self.path.len().saturating_sub(ticks_ago + 1)]
    }
}

impl Range {
    pub const USUAL: Self =
        Self { lag: 6, speed: 5.0, radius: 0.35, creatures: 1, reports_aim: false, pillars: false, seeds: 200 };

    /// How default creatures do at a job.
    pub fn shares(self, job: Job) -> Shares {
        let lively: [Tally; 3] = self.face_everyone(job, "");
        let straight: Tally = most_hit(self.face_everyone(job, STRAIGHT_WALKER));
        let hits: [f32; 3] = lively.each_ref().map(|tally| tally.hits as f32 / straight.hits as f32);
        Shares { hits, time: most_hit(lively).ticks as f32 / straight.ticks as f32 }
    }

    fn face_everyone(self, job: Job, mind: &str) -> [Tally; 3] {
        let bestiary: Bestiary = self.bestiary(job, mind);
        let is_pillar = |x: u32, y: u32| self.pillars && x % 6 < 2 && (y + x / 6 * 3).is_multiple_of(7);
        let ground = Grid::new(120, 60, |x, y| if is_pillar(x, y) { Cell::Wall } else { Cell::Ground }).unwrap();
        let face = |aim: Aim, first_seed: u64| {
            let mut tally: Tally = Tally::default();
            for seed in first_seed..first_seed + self.seeds {
                self.fight(job, &bestiary, &ground, aim, seed, &mut tally);
            }
            tally
        };
        let trackers: [Tally; 3] = [0.0, 0.5, 1.0].map(|lead| face(Aim::tracking(lead, self.lag), 0));
        let practice: Tally = face(Aim::learnt_from(&trackers[1].samples), self.seeds);
        let learner: Tally = face(Aim::learnt_from(&practice.samples), 2 * self.seeds);
        [most_hit(trackers), most_hit([5, 9, 13].map(|positions| face(Aim::steady(positions), 0))), learner]
    }

    fn bestiary(self, job: Job, mind: &str) -> Bestiary {
        let Self { speed, radius, .. } = self;
        let reach: f32 = if job == Job::Duel { 9.0 } else { 0.3 };
        let text: String = format!(
            r#"Bestiary(species: {{
                "person": (health: 1e6, weapon: (damage: 1, cooldown: 0.2, range: {RIFLE_RANGE})),
                "creature": (health: 1e6, speed: {speed}, radius: {radius}, sight: 30,
                             weapon: (damage: 1, cooldown: 0.7, range: {reach}), {mind}),
            }})"#
        );
        text.parse().unwrap()
    }

    fn fight(self, job: Job, bestiary: &Bestiary, ground: &Grid, aim: Aim, seed: u64, tally: &mut Tally) {
        let mut ai: Ai = Ai::new(bestiary.clone(), seed);
        let mut rng: Pcg32 = Pcg32::seed_from_u64(seed);
        let post: Vec2 = Vec2::new(40.5, 20.5);
        let start: Vec2 = Vec2::new(20.5, post.y + if job == Job::Cross { 8.0 } else { rng.random_range(-4.0..4.0) });
        let mut runners: Vec<Runner> = Vec::new();
        for nth in 0..self.creatures {
            let at: Vec2 = start + Vec2::Y * nth as f32;
            runners.push(Runner { id: ai.add_creature("creature", Team::new(0), at).unwrap(), path: vec![at] });
        }
        let id: Id = ai.add_actor("person", Team::new(1), post).unwrap();
        let mut person: Person = Person { id, at: post, follows: 0, ready: rng.random_range(0..RELOAD) };
        let order: Order = if job == Job::Cross { Order::move_to([63.5, start.y]) } else { Order::attack(person.id) };
        ai.order(&Vec::from_iter(runners.iter().map(|runner| runner.id)), order).unwrap();

        while ai.ticks() < LONGEST {
            ai.tick(ground);
            if move_runners(&mut ai, &mut runners, job) {
                break;
            }
            person.choose_target(&runners, ground, ai.ticks());
            let runner: &Runner = &runners[person.follows];
            let (toward, distance) = (runner.at(0) - person.at).normalize_and_length();
            let across = |ticks_ago: usize| runner.at(self.lag + ticks_ago).dot(toward.perp());
            let seen: Steps =
                std::array::from_fn::<_, STEPS, _>(|n| across(n * STEP_TICKS) - across((n + 1) * STEP_TICKS));
            let unseen: f32 = runner.at(0).dot(toward.perp()) - across(0);
            let error: f32 = aim.guess(&seen) - unseen;

            let crosshair: Vec2 = toward * distance + toward.perp() * error;
            if job == Job::Chase && distance < 12.0 {
                person.back_away(toward, ground);
            }
            let body: Body = Body::at(person.at).aiming(if self.reports_aim { crosshair } else { Vec2::ZERO });
            ai.set_body(person.id, body).unwrap();
            if ai.ticks() >= person.ready && person.can_shoot(runner, ground) {
                // A finger is no metronome.
                person.ready = ai.ticks() + RELOAD + rng.random_range(0..3);
                let shake: f32 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
                ai.report_shot(person.id, None).unwrap();
                tally.samples.push(Sample { seen, unseen });
                if (error + shake.to_radians() * distance).abs() <= self.radius {
                    ai.report_damage(runner.id, 1.0, Some(person.id)).unwrap();
                    tally.hits += 1;
                }
            }
        }
        tally.ticks += ai.ticks();
    }
}

/// Carries out the creatures' intents. Returns whether one of them has done the job.
fn move_runners(ai: &mut Ai, runners: &mut [Runner], job: Job) -> bool {
    let mut is_done: bool = false;
    for runner in runners {
        let intent = ai.intent(runner.id).unwrap();
        let at: Vec2 = runner.at(0) + Vec2::from(intent.velocity()) / RATE;
        runner.path.push(at);
        ai.set_body(runner.id, Body::at(at)).unwrap();
        if let Some(target) = intent.fire_at() {
            ai.report_shot(runner.id, Some(target)).unwrap();
            is_done |= matches!(job, Job::Charge | Job::Chase);
        }
        is_done |= job == Job::Cross && at.x > 60.5;
    }
    is_done
}

fn most_hit(tallies: [Tally; 3]) -> Tally {
    tallies.into_iter().max_by_key(|tally| tally.hits).unwrap()
}

impl Person {
    fn can_shoot(&self, runner: &Runner, ground: &Grid) -> bool {
        runner.at(0).distance(self.at) <= RIFLE_RANGE && ground.can_shoot(Line::new(self.at, runner.at(0)))
    }

    /// Turns to the nearest creature in sight, if that is clearly nearer or the present one is hidden.
    fn choose_target(&mut self, runners: &[Runner], ground: &Grid, now: u32) {
        const CLEARLY: f32 = 1.5;
        let distance = |nth: usize| {
            if self.can_shoot(&runners[nth], ground) { runners[nth].at(0).distance(self.at) } else { f32::INFINITY }
        };
        let nearest: usize = (0..runners.len()).min_by(|a, b| distance(*a).total_cmp(&distance(*b))).unwrap();
        if distance(nearest) + CLEARLY < distance(self.follows) {
            self.follows = nearest;
            self.ready = self.ready.max(now + CHANGE_OF_TARGET);
        }
    }

    fn back_away(&mut self, toward_creature: Vec2, ground: &Grid) {
        const SPEED: f32 = 1.5;
        let to: Vec2 = self.at - toward_creature * SPEED / RATE;
        if ground.can_move(critters::Passage::new(self.at, to, 0.35)) {
            self.at = to;
        }
    }
}
