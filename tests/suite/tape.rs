//! Plays scenarios that are written as RON text, on several seeds, and records what happens.

use critters::{Arena, ArenaEvent, Event, Id, Loader, OrderId, Outcome, Scenario};
use std::ops::RangeInclusive;

pub const SEEDS: RangeInclusive<u64> = 1..=6;

/// Every scenario includes these.
const CAST: &str = r#"Bestiary(species: {
    "walker": (),
    "plodder": (wander: 0, tactics: []),
    "runner": (health: 1000000, speed: 8, wander: 0, tactics: []),
    "stump": (health: 30, speed: 0),
    "rock": (health: 1000000, speed: 0, radius: 0.45),
    "biter": (boldness: 1, weapon: (damage: 10, cooldown: 0.5, range: 0.3)),
    "shooter": (boldness: 1, weapon: (damage: 5, cooldown: 0.5, range: 6)),
    "turret": (health: 1000000, speed: 0, weapon: (damage: 1, cooldown: 0.5, range: 6)),
})"#;

pub type Point = [f32; 2];

pub fn distance([ax, ay]: Point, [bx, by]: Point) -> f32 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

/// A `map` field, with `letter(x, y)` in each cell.
pub fn rows(width: u32, height: u32, letter: impl Fn(u32, u32) -> char) -> String {
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
    format!("map: Rows({rows:?})")
}

/// The entries of a RON list.
pub fn list(count: u32, entry: impl Fn(u32) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(", ")
}

/// `fields` are those of a `Scenario`, which it holds as case.ron.
pub fn loader(fields: &str) -> Loader {
    let text = format!("Scenario(include: [\"cast.ron\"], {fields})");
    Loader::in_memory().add("cast.ron", CAST).add("case.ron", text).clone()
}

#[track_caller]
pub fn load(fields: &str) -> Scenario {
    match loader(fields).scenario("case.ron") {
        Ok(scenario) => scenario,
        Err(diagnostics) => panic!("{diagnostics}"),
    }
}

/// Asserts that a scenario meets all of its expectations on every seed.
#[track_caller]
pub fn meets(fields: &str) {
    meets_on(&load(fields), fields);
}

#[track_caller]
pub fn meets_on(scenario: &Scenario, fields: &str) {
    assert!(!scenario.expectations().is_empty());
    for seed in SEEDS {
        for (verdict, expectation) in Arena::new(scenario, seed).unwrap().judge().iter().zip(scenario.expectations()) {
            if let Err(miss) = verdict {
                panic!("{expectation} missed on seed {seed} at {:.1} s: {miss}\n{fields}", miss.time());
            }
        }
    }
}

/// A recording of the scenario's first seconds for each seed.
#[track_caller]
pub fn tapes(seconds: f32, fields: &str) -> impl Iterator<Item = Tape> + use<> {
    let scenario = load(fields);
    SEEDS.map(move |seed| Tape::of(&scenario, seed, seconds))
}

#[track_caller]
pub fn assert_in(value: f32, range: RangeInclusive<f32>) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}

/// One creature on one tick.
#[derive(Clone, Debug)]
pub struct Pose {
    pub time: f32,
    pub id: Id,
    pub squad: String,
    pub at: Point,
    pub height: Option<f32>,
    pub facing: Point,
    pub speed: f32,
    pub health: f32,
    pub goal: String,
    pub target: Option<Id>,
}

pub struct Tape {
    pub arena: Arena,
    pub frames: Vec<Vec<Pose>>,
    pub events: Vec<(f32, Event)>,
    pub deeds: Vec<(f32, ArenaEvent)>,
    /// The last of the orders by which the arena gave the squads their stances and scripts.
    set_up: Option<OrderId>,
}

fn ticks(seconds: f32) -> usize {
    (seconds * Arena::TICK_RATE as f32).round() as usize
}

impl Tape {
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let arena = Arena::new(scenario, seed).unwrap();
        let set_up = arena.fighters().flat_map(|fighter| arena.ai().orders(fighter.id())).max();
        let mut tape = Self { arena, frames: vec![], events: vec![], deeds: vec![], set_up };
        tape.record();
        tape
    }

    pub fn of(scenario: &Scenario, seed: u64, seconds: f32) -> Self {
        // The harness shows this only if the test fails.
        println!("seed {seed}");
        let mut tape = Self::new(scenario, seed);
        tape.play(seconds);
        tape
    }

    pub fn play(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            let time = self.now();
            self.arena.tick();
            self.events.extend(self.arena.ai().events().iter().map(|event| (time, event.clone())));
            self.deeds.extend(self.arena.events().iter().map(|event| (time, event.clone())));
            self.record();
        }
    }

    fn now(&self) -> f32 {
        self.arena.ticks() as f32 / Arena::TICK_RATE as f32
    }

    fn record(&mut self) {
        let ai = self.arena.ai();
        let poses = self.arena.fighters().map(|fighter| Pose {
            time: self.now(),
            id: fighter.id(),
            squad: self.arena.squad_of(fighter).to_owned(),
            at: fighter.location().position(),
            height: fighter.location().height(),
            facing: fighter.facing(),
            speed: distance(fighter.velocity(), [0.0; 2]),
            health: fighter.health(),
            goal: ai.goal(fighter.id()).unwrap().to_owned(),
            target: ai.intent(fighter.id()).unwrap().target(),
        });
        self.frames.push(poses.collect());
    }

    /// A squad's living members at a time.
    pub fn squad(&self, squad: &str, time: f32) -> Vec<&Pose> {
        self.frames[ticks(time)].iter().filter(|pose| pose.squad == squad).collect()
    }

    /// A squad's first member at a time.
    #[track_caller]
    pub fn one(&self, squad: &str, time: f32) -> &Pose {
        self.squad(squad, time)[0]
    }

    /// Every pose of every member, tick by tick.
    pub fn track<'a>(&'a self, squad: &'a str) -> impl Iterator<Item = &'a Pose> {
        self.frames.iter().flatten().filter(move |pose| pose.squad == squad)
    }

    /// The first pose in a squad of which something is true.
    #[track_caller]
    pub fn first<'a>(&'a self, squad: &'a str, is: impl Fn(&Pose) -> bool) -> &'a Pose {
        self.track(squad).find(|pose| is(pose)).expect("it happens")
    }

    /// The goals that a lone creature went through, each with its target.
    pub fn goals<'a>(&'a self, squad: &'a str) -> Vec<(&'a str, Option<Id>)> {
        let mut goals: Vec<_> = self.track(squad).map(|pose| (&*pose.goal, pose.target)).collect();
        goals.dedup();
        goals
    }

    /// When members of a squad fired.
    pub fn shots(&self, squad: &str) -> Vec<f32> {
        let members: Vec<Id> = self.squad(squad, 0.0).iter().map(|pose| pose.id).collect();
        let is_ours =
            |deed: &ArenaEvent| matches!(deed, ArenaEvent::Combat(Outcome::Shot { by, .. }) if members.contains(by));
        self.deeds.iter().filter(|(_, deed)| is_ours(deed)).map(|(time, _)| *time).collect()
    }

    /// Each hit on a member that a squad started with: the time, the attacker and the damage.
    pub fn hits(&self, squad: &str) -> Vec<(f32, Id, f32)> {
        let members = Vec::from_iter(self.squad(squad, 0.0).iter().map(|pose| pose.id));
        let hit = |(time, deed): &(f32, ArenaEvent)| match *deed {
            ArenaEvent::Combat(Outcome::Hit { by, target, damage, .. }) if members.contains(&target) => {
                Some((*time, by, damage))
            }
            _ => None,
        };
        self.deeds.iter().filter_map(hit).collect()
    }

    pub fn harm(&self, squad: &str) -> f32 {
        self.hits(squad).iter().map(|(_, _, damage)| damage).sum()
    }

    /// The times at which an ability went off.
    pub fn uses_of(&self, name: &str) -> Vec<f32> {
        let is_it =
            |deed: &ArenaEvent| matches!(deed, ArenaEvent::Combat(Outcome::Used { ability, .. }) if &**ability == name);
        self.deeds.iter().filter(|(_, deed)| is_it(deed)).map(|(time, _)| *time).collect()
    }

    /// When items were picked up, and by whom.
    pub fn pickups(&self) -> Vec<(f32, Id)> {
        let taker = |deed: &ArenaEvent| if let ArenaEvent::PickedUp { by, .. } = deed { Some(*by) } else { None };
        self.deeds.iter().filter_map(|(time, deed)| Some((*time, taker(deed)?))).collect()
    }

    /// How orders ended, as they did: `done`, `cancelled` or the reason for failing. None ends twice.
    /// Stances and empty scripts, which end as the match begins, are left out.
    pub fn ends(&self) -> Vec<String> {
        let mut seen = std::collections::BTreeSet::new();
        let ends = self.events.iter().filter_map(|(time, event)| match event {
            Event::OrderDone { order, .. } | Event::OrderCancelled { order, .. }
                if *time == 0.0 && Some(*order) <= self.set_up =>
            {
                None
            }
            Event::OrderDone { order, .. } => Some((order, "done".to_owned())),
            Event::OrderCancelled { order, .. } => Some((order, "cancelled".to_owned())),
            Event::OrderFailed { order, reason, .. } => Some((order, reason.to_string())),
            _ => None,
        });
        ends.inspect(|(order, _)| assert!(seen.insert(**order), "{order:?} ended twice")).map(|(_, end)| end).collect()
    }

    /// The signals that scripts raised, and when.
    pub fn signals(&self) -> impl Iterator<Item = (f32, &str)> {
        self.events.iter().filter_map(|(time, event)| match event {
            Event::Signal { name, .. } => Some((*time, &**name)),
            _ => None,
        })
    }

    /// The signals as `name@seconds`, to a tenth.
    pub fn said(&self) -> String {
        let said = self.signals().map(|(time, name)| format!("{name}@{}", (time * 10.0).round() / 10.0));
        said.collect::<Vec<_>>().join(" ")
    }

    /// The names of the signals alone.
    pub fn words(&self) -> String {
        self.signals().map(|(_, name)| name).collect::<Vec<_>>().join(" ")
    }

    /// When a signal was first raised.
    #[track_caller]
    pub fn when(&self, signal: &str) -> f32 {
        self.signals().find(|(_, name)| *name == signal).expect("the signal is raised").0
    }
}
