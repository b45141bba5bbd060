//! A game with a world of its own, at 60 ticks a second, whose fights follow the `Rules`. It plays three of the shipped
//! scenarios on 200 seeds each, and compares its win rates with those of the arena, which `critters test` judges by.

use critters::{AbilityEffect, Ai, Arena, Body, Effect, Error, Id, Location, Order, Outcome, Rules, Scenario};
use critters::{Settings, Team, Terrain};
use glam::Vec2;
use std::collections::BTreeMap;

const TICK_RATE: u32 = 60;
const SECONDS: u32 = 90;
const SEEDS: u64 = 200;
const FIGHTS: [&str; 3] = ["banner", "queen", "leaper"];

/// The game's own state of one unit.
struct Unit {
    team: Team,
    at: Vec2,
}

struct Game {
    ai: Ai,
    rules: Rules,
    units: BTreeMap<Id, Unit>,
    /// The health that each item on the ground gives.
    food: BTreeMap<Id, f32>,
}

impl Game {
    /// One tick: the minds think, the rules fight, and the game moves its units.
    fn tick(&mut self, terrain: &dyn Terrain, scenario: &Scenario) -> Result<(), Error> {
        self.ai.tick(terrain);
        self.rules.tick(&mut self.ai, terrain);
        for outcome in self.rules.outcomes().to_vec() {
            match outcome {
                Outcome::Died { id, .. } => _ = self.units.remove(&id),
                Outcome::Spawned { id, at, .. } => self.add_unit(id, at, scenario)?,
                Outcome::Left { item, effect: effect @ Effect::Heal(health), at, .. } => {
                    self.food.insert(self.ai.add_item(&item, effect.into(), at)?, health);
                }
                // Shots, hits and the rest are for the game's sounds and sparks.
                _ => {}
            }
        }
        for (&id, unit) in &mut self.units {
            if let Some((item, health)) = self.ai.intent(id)?.pick_up().and_then(|it| self.food.remove_entry(&it)) {
                self.ai.remove(item)?;
                self.rules.inflict(&self.ai, id, &[AbilityEffect::Heal(health)], None)?;
            }
            let intended: [f32; 2] = self.ai.intent(id)?.velocity();
            let velocity = Vec2::from(self.rules.forced_step(id).map_or(intended, |step| step.velocity));
            unit.at += velocity / TICK_RATE as f32;
            self.ai.set_body(id, Body::at(unit.at).moving(velocity))?;
        }
        Ok(())
    }

    /// Gives a spawned creature a unit, and the script of its squad.
    fn add_unit(&mut self, id: Id, at: Location, scenario: &Scenario) -> Result<(), Error> {
        let body = self.ai.body_info(id)?;
        self.units.insert(id, Unit { team: body.team, at: at.position().into() });
        match body.squad.and_then(|squad| scenario.script(squad)) {
            Some(script) => self.ai.order(&[id], script.clone()).map(drop),
            None => Ok(()),
        }
    }

    /// Puts the units where an arena has them at its start. A real game has a level editor for this.
    fn like(start: &Arena) -> Result<Self, Error> {
        let scenario: &Scenario = start.scenario();
        let mut ai =
            Ai::with_settings(scenario.bestiary().clone(), start.seed(), &Settings::default().tick_rate(TICK_RATE))?;
        let mut units: BTreeMap<Id, Unit> = BTreeMap::new();
        for fighter in start.fighters() {
            let body = start.ai().body_info(fighter.id())?;
            let id: Id = ai.add_creature(body.species, body.team, body.location)?;
            ai.set_facing(id, fighter.facing())?;
            ai.add_to_squad(start.squad_of(fighter), &[id])?;
            ai.order(&[id], Order::stance(start.ai().explain(fighter.id(), start.terrain())?.stance))?;
            units.insert(id, Unit { team: body.team, at: body.location.position().into() });
        }
        for (squad, script) in scenario.squads().filter_map(|squad| Some((squad, scenario.script(squad)?))) {
            let members: Vec<Id> = ai.squad(squad).to_vec();
            ai.order(&members, script.clone())?;
        }
        Ok(Self { ai, rules: Rules::new(), units, food: BTreeMap::new() })
    }

    fn winner(&self) -> Option<Team> {
        let team: Team = self.units.values().next()?.team;
        self.units.values().all(|unit| unit.team == team).then_some(team)
    }
}

/// How a fight ended.
struct Ending {
    /// Whether the first team won.
    won: bool,
    alive: usize,
}

/// Whether the first team wins on a seed, and how many live at the end: in this game, and in the arena.
fn play(scenario: &Scenario, seed: u64) -> Result<[Ending; 2], Error> {
    let mut arena = Arena::new(scenario, seed)?;
    let mut game = Game::like(&arena)?;
    while game.winner().is_none() && game.ai.ticks() < SECONDS * TICK_RATE {
        game.tick(arena.terrain(), scenario)?;
    }
    while arena.winner().is_none() && arena.ticks() < SECONDS * Arena::TICK_RATE {
        arena.tick();
    }
    let first: Option<Team> = Some(Team::new(0));
    Ok([
        Ending { won: game.winner() == first, alive: game.units.len() },
        Ending { won: arena.winner() == first, alive: arena.fighters().count() },
    ])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in FIGHTS {
        let scenario: Scenario =
            critters::load_scenario(format!("{}/data/scenarios/{name}.ron", env!("CARGO_MANIFEST_DIR")))?;
        let results: Vec<[Ending; 2]> = (0..SEEDS).map(|seed| play(&scenario, seed)).collect::<Result<_, _>>()?;
        let mean = |sum: usize| sum as f32 / SEEDS as f32;
        let [own, arena] = [0, 1].map(|nth| mean(100 * results.iter().filter(|both| both[nth].won).count()));
        let [own_left, arena_left] = [0, 1].map(|nth| mean(results.iter().map(|both| both[nth].alive).sum()));
        println!("{name}: the first team wins {own}% here, and {arena}% in the arena");
        println!("  with {own_left:.1} left alive here, and {arena_left:.1} there");
        assert!((own - arena).abs() <= 10.0);
    }
    Ok(())
}
