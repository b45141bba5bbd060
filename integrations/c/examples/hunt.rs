//! The game of `hunt.c` on the Rust library, whose line the other examples must print too.

use critters::{
    Ability, Ai, Blow, Body, Id, Location, Order, Outcome, Passage, Referee, Route, Rules, Settings, Team, Terrain,
    Toward,
};
use std::collections::BTreeMap;

const BESTIARY: &str = r#"Bestiary(species: {
    "human": (weapon: (damage: 20, cooldown: 0.5, range: 4)),
    "wolf": (speed: 5, health: 60, weapon: (damage: 2, cooldown: 0.8, range: 0.3)),
})"#;
const RATE: u32 = 50;

/// An open field with a thin wall at x = 8, which ends at z = 4.
struct Field;

impl Terrain for Field {
    fn can_move(&self, passage: Passage) -> bool {
        let ([from_x, from_z], [to_x, to_z]) = (passage.from(), passage.to());
        (from_x < 8.0) == (to_x < 8.0) || (from_z > 4.0 && to_z > 4.0)
    }

    fn route(&self, passage: Passage) -> Route {
        let [near, far] = if passage.from()[0] < 8.0 { [7.0, 9.0] } else { [9.0, 7.0] };
        let detour = [near, far].map(|x| Location::new([x, 5.0], 0.0)).into_iter().filter(|_| !self.can_move(passage));
        Route::found(detour.chain([Location::new(passage.to(), 0.0)]))
    }
}

/// The player wears armour.
struct Armour(Id);

impl Referee for Armour {
    fn damage(&self, blow: &Blow) -> f32 {
        if blow.target == self.0 { blow.damage / 2.0 } else { blow.damage }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut ai = Ai::with_settings(BESTIARY.parse()?, 7, &Settings::default().tick_rate(RATE))?;
    let (mut rules, mut wolves, mut hits) = (Rules::new(), BTreeMap::<Id, [f32; 2]>::new(), 0);
    for at in [0.5, 1.5, 2.5, 3.5].map(|z| [1.5, z]) {
        wolves.insert(ai.add_creature("wolf", Team::new(0), Location::new(at, 0.0))?, at);
    }
    let mut place = [14.5, 1.5];
    let player = ai.add_actor("human", Team::new(1), Location::new(place, 0.0))?;
    ai.order(&Vec::from_iter(wolves.keys().copied()), Order::attack(player))?;

    for _ in 0..8 * RATE {
        place[1] += 0.5 / RATE as f32;
        wolves.iter().chain([(&player, &place)]).try_for_each(|(id, at)| ai.set_body(*id, Body::at(*at)))?;
        ai.tick(&Field);
        if let Some(wolf) = wolves.keys().next() {
            rules.start(&mut ai, player, Ability::WEAPON, Toward::Body(*wolf))?;
        }
        rules.tick_with(&mut ai, &Field, &Armour(player));
        for outcome in rules.outcomes() {
            match outcome {
                Outcome::Hit { .. } => hits += 1,
                Outcome::Died { id, .. } => _ = wolves.remove(id),
                _ => {}
            }
        }
        for (&id, [x, z]) in &mut wolves {
            let [along_x, along_z] = ai.intent(id)?.velocity();
            *x += along_x / RATE as f32;
            *z += along_z / RATE as f32;
        }
    }
    let health: f32 = ai.body_info(player)?.health;
    assert!(health < 100.0 && wolves.len() < 4, "there was no fight");
    println!("health {health}, {hits} hits, {} wolves, hashes {:016x} {:016x}", wolves.len(), ai.hash(), rules.hash());
    Ok(())
}
