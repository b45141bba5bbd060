//! The least game that can host an `Ai`: it adds velocity to position, and every shot hits.

use critters::{Act, Ai, Bestiary, Body, Goal, GoalKind, Grid, Id, Interest, Loader, Score, Settings, Situation, Team};
use std::collections::BTreeMap;

pub const RED: Team = Team::new(0);
pub const BLUE: Team = Team::new(1);

pub fn bestiary(text: &str) -> Bestiary {
    Loader::in_memory().add("test.ron", text).bestiary("test.ron").unwrap_or_else(|error| panic!("{error}"))
}

pub fn beasts() -> Bestiary {
    bestiary(
        r#"Bestiary(
            goal_kinds: ["tend"],
            species: {
                "wolf": (health: 40, speed: 5, weapon: (damage: 6, cooldown: 0.5, range: 0.3)),
                "archer": (health: 30, weapon: (damage: 4, cooldown: 0.8, range: 6, windup: 0.2)),
                "hare": (health: 20, speed: 6, radius: 0.25),
                "nurse": (health: 50, goals: {"tend": (weight: 2)}),
            },
        )"#,
    )
}

/// A goal kind of the game's own: go to a hurt friend.
pub struct Tend;

impl GoalKind for Tend {
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Friends
    }

    fn score(&self, _me: &Situation, goal: &Goal, score: &mut Score) {
        score.times("wounds", goal.target().map_or(0.0, |friend| 1.0 - friend.health_share()));
    }

    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        Act::keep(goal.position(), 0.0, 1.5)
    }
}

pub fn settings() -> Settings {
    Settings::default().goal_kind("tend", Tend)
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    glam::Vec2::from(a).distance(b.into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flesh {
    pub species: &'static str,
    pub team: Team,
    pub at: [f32; 2],
    pub health: f32,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub ai: Ai,
    pub grid: Grid,
    pub bodies: BTreeMap<Id, Flesh>,
    pub rate: f32,
}

impl Game {
    pub fn new(grid: Grid, seed: u64, rate: u32) -> Self {
        let ai = Ai::with_settings(beasts(), seed, &settings().tick_rate(rate)).unwrap();
        Self { ai, grid, bodies: BTreeMap::new(), rate: rate as f32 }
    }

    pub fn open(width: u32, height: u32) -> Self {
        Self::new(Grid::new(width, height, |_, _| critters::Cell::Ground).unwrap(), 1, 30)
    }

    /// Three archers and a nurse against four wolves, a second into the fight.
    pub fn skirmish() -> Self {
        let mut game = Self::open(30, 20);
        for y in [8.0, 9.0, 10.0, 11.0] {
            game.add(if y == 8.0 { "nurse" } else { "archer" }, RED, [8.0, y]);
            game.add("wolf", BLUE, [18.0, y]);
        }
        game.ai.order(&game.team(BLUE), critters::Order::attack_move([2.0, 10.0])).unwrap();
        game.run(30);
        game
    }

    pub fn add(&mut self, species: &'static str, team: Team, at: [f32; 2]) -> Id {
        let id = self.ai.add_creature(species, team, at).unwrap();
        self.bodies
            .insert(id, Flesh { species, team, at, health: self.ai.bestiary().species(species).unwrap().health });
        id
    }

    pub fn kill(&mut self, id: Id) {
        self.bodies.remove(&id).unwrap();
        self.ai.remove(id).unwrap();
    }

    pub fn team(&self, team: Team) -> Vec<Id> {
        self.bodies.iter().filter(|(_, body)| body.team == team).map(|(id, _)| *id).collect()
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.ai.tick(&self.grid);
        for (id, intent) in self.ai.intents().collect::<Vec<_>>() {
            let (body, [x, y]) = (self.bodies.get_mut(&id).unwrap(), intent.velocity());
            body.at = [body.at[0] + x / self.rate, body.at[1] + y / self.rate];
            // A rival may have taken it on this very tick.
            if intent.pick_up().is_some_and(|item| self.ai.remove(item).is_ok()) {
                body.health = self.ai.bestiary().species(body.species).unwrap().health;
            }
            if let Some(target) = intent.fire_at() {
                let damage = self.ai.bestiary().species(body.species).unwrap().weapon.as_ref().unwrap().damage;
                self.ai.report_shot(id, Some(target)).unwrap();
                self.ai.report_damage(target, damage, Some(id)).unwrap();
                self.bodies.get_mut(&target).unwrap().health -= damage;
            }
        }
        self.bodies.retain(|id, body| {
            self.ai.set_body(*id, Body::at(body.at).with_health(body.health)).unwrap();
            body.health > 0.0 || self.ai.remove(*id).is_err()
        });
    }
}
