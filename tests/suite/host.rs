//! A game that owns the bodies of one pack, for tests that drive an `Ai` without the arena.

use critters::{Ai, Body, Cell, Event, Grid, Id, Order, Team};
use std::collections::BTreeMap;

pub const RATE: u32 = 30;

pub struct Host {
    pub ai: Ai,
    pub ground: Grid,
    pub pack: BTreeMap<Id, [f32; 2]>,
    /// Every event so far, with its time in seconds.
    pub events: Vec<(f32, Event)>,
}

pub fn ground(width: u32, height: u32, is_wall: impl Fn(u32, u32) -> bool) -> Grid {
    Grid::new(width, height, |x, y| if is_wall(x, y) { Cell::Wall } else { Cell::Ground }).unwrap()
}

impl Host {
    /// `count` of the species `wolf` stand in rows of five, from `corner` on.
    pub fn new(bestiary: &str, ground: Grid, count: u32, corner: [f32; 2], seed: u64) -> Self {
        // The harness shows this only if the test fails.
        println!("seed {seed}");
        let mut ai = Ai::new(bestiary.parse().unwrap(), seed);
        let spots = (0..count).map(|n| [corner[0] + (n % 5) as f32, corner[1] + (n / 5) as f32]);
        let pack = spots.map(|at| (ai.add_creature("wolf", Team::new(0), at).unwrap(), at)).collect();
        Self { ai, ground, pack, events: Vec::new() }
    }

    pub fn ids(&self) -> Vec<Id> {
        self.pack.keys().copied().collect()
    }

    pub fn order(&mut self, steps: &str) {
        self.ai.order(&self.ids(), steps.parse::<Order>().unwrap()).unwrap();
    }

    pub fn now(&self) -> f32 {
        self.ai.ticks() as f32 / RATE as f32
    }

    pub fn tick(&mut self) {
        let now = self.now();
        self.ai.tick(&self.ground);
        self.events.extend(self.ai.events().iter().map(|event| (now, event.clone())));
        for (id, at) in &mut self.pack {
            let velocity = self.ai.intent(*id).unwrap().velocity();
            *at = [0, 1].map(|axis| at[axis] + velocity[axis] / RATE as f32);
            self.ai.set_body(*id, Body::at(*at)).unwrap();
        }
    }

    pub fn put(&mut self, id: Id, at: [f32; 2]) {
        self.pack.insert(id, at);
        self.ai.set_body(id, Body::at(at)).unwrap();
    }

    /// Plays until an order ends or the time is up, and lets the game act after each tick. Returns `done`, the reason for
    /// failing, or `running`.
    pub fn play(&mut self, seconds: f32, mut game: impl FnMut(&mut Self)) -> String {
        while self.now() < seconds {
            self.tick();
            game(self);
            for event in self.ai.events() {
                match event {
                    Event::OrderDone { .. } => return "done".to_owned(),
                    Event::OrderFailed { reason, .. } => return reason.to_string(),
                    _ => {}
                }
            }
        }
        "running".to_owned()
    }

    /// Answers the actions that have taken long enough for their creature.
    pub fn answer_actions(&mut self, seconds: impl Fn(Id) -> f32) {
        let over: Vec<Id> = self.ai.actions().filter(|it| it.elapsed >= seconds(it.id)).map(|it| it.id).collect();
        for id in over {
            assert!(self.ai.answer(id, true));
        }
    }

    pub fn count(&self, is: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| is(event)).count()
    }
}
