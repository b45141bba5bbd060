//! An effect of the game's own. A priest shields its friends: creatures decide when and on whom, and the game applies
//! it. A save made in the middle of the cooldown goes on to the same hash.

use critters::{AbilityEffect, Ai, Body, Cell, Error, Grid, Id, Settings, Team};
use std::collections::BTreeMap;

const BESTIARY: &str = r#"Bestiary(species: {
    "knight": (tags: ["armoured"], weapon: (damage: 5, cooldown: 1, range: 0.3), boldness: 1),
    "priest": (abilities: {"bless": (
        target: Friend, only: ["armoured"], range: 4, cooldown: 3, when: EnemyWithin(10),
        effects: [Custom("shield", help: 20)],
    )}),
    "troll": (health: 400, speed: 2, weapon: (damage: 8, cooldown: 1, range: 0.3), boldness: 1),
})"#;
const STEP: f32 = 1.0 / 30.0;

/// The game's own record of one creature's body.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Unit {
    at: [f32; 2],
    health: f32,
    shield: f32,
    damage: f32,
}

/// The game's world. It keeps no cooldowns, since the `Ai` does that.
#[derive(Clone, Debug, Default, PartialEq)]
struct World {
    units: BTreeMap<Id, Unit>,
    absorbed: f32,
}

impl World {
    fn step(&mut self, ai: &mut Ai, ground: &Grid) -> Result<(), Error> {
        ai.tick(ground);
        for (id, intent) in Vec::from_iter(ai.intents()) {
            if let Some(wanted) = intent.ability() {
                for effect in &wanted.ability.effects {
                    if let AbilityEffect::Custom { name, help, .. } = effect
                        && let Some(friend) = wanted.target.and_then(|id| self.units.get_mut(&id))
                    {
                        assert_eq!(name, "shield");
                        friend.shield = *help;
                    }
                }
                ai.report_use(id, wanted.name, wanted.target)?;
            }
            if let Some(target) = intent.fire_at() {
                ai.report_shot(id, Some(target))?;
                ai.report_damage(target, self.hurt(target, self.units[&id].damage), Some(id))?;
            }
            self.units.entry(id).and_modify(|unit| unit.at = [0, 1].map(|n| unit.at[n] + intent.velocity()[n] * STEP));
        }
        self.units.iter().try_for_each(|(id, unit)| ai.set_body(*id, Body::at(unit.at).with_health(unit.health)))
    }

    /// Damages a unit, and returns how much of the damage got through its shield.
    fn hurt(&mut self, id: Id, damage: f32) -> f32 {
        let Some(unit) = self.units.get_mut(&id) else { return 0.0 };
        let absorbed = damage.min(unit.shield);
        unit.shield -= absorbed;
        unit.health -= damage - absorbed;
        self.absorbed += absorbed;
        damage - absorbed
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut ai, ground) = (Ai::new(BESTIARY.parse()?, 7), Grid::new(24, 12, |_, _| Cell::Ground)?);
    let mut world = World::default();
    let mut ids = Vec::new();
    let cast = [("priest", 0, 5.0, 100.0, 0.0), ("knight", 0, 9.0, 100.0, 5.0), ("troll", 1, 14.0, 400.0, 8.0)];
    for (species, team, x, health, damage) in cast {
        let id = ai.add_creature(species, Team::new(team), [x, 6.0])?;
        world.units.insert(id, Unit { at: [x, 6.0], health, shield: 0.0, damage });
        ids.push(id);
    }
    (0..45).try_for_each(|_| world.step(&mut ai, &ground))?;

    let wait = ai.abilities(ids[0]).next().and_then(|bless| bless.ready_in).ok_or("the priest has no ability")?;
    assert!(wait > 1.0, "the priest has not blessed the knight");
    let mut loaded_ai = Ai::from_bytes(&ai.to_bytes(), &Settings::default())?;
    let mut loaded_world = world.clone();
    for _ in 0..300 {
        world.step(&mut ai, &ground)?;
        loaded_world.step(&mut loaded_ai, &ground)?;
    }
    assert!(loaded_ai.hash() == ai.hash() && loaded_world == world);
    assert!(world.absorbed > 20.0, "shields took only {}", world.absorbed);
    println!("Saved with {wait:.1} s of cooldown left. Both went on to {:016x}.", ai.hash());
    println!("Shields took {} damage.", world.absorbed);
    Ok(())
}
