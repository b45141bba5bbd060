//! The game of `hunt.c` on the Rust library, whose line the other examples must print too.

use critters::{Ai, Body, Cell, Event, Form, Grid, Id, Location, Order, Team};
use std::collections::BTreeMap;

const BESTIARY: &str =
    r#"Bestiary(species: {"human": (), "wolf": (speed: 5, weapon: (damage: 2, cooldown: 0.8, range: 0.3))})"#;
const RATE: f32 = 30.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let terrain = Grid::new(20, 8, |x, z| if x == 8 && z < 4 { Cell::Wall } else { Cell::Ground })?;
    let (mut ai, mut wolves) = (Ai::new(BESTIARY.parse()?, 7), BTreeMap::<Id, [f32; 2]>::new());
    for at in [0.5, 1.5, 2.5, 3.5].map(|z| [1.5, z]) {
        wolves.insert(ai.add_creature("wolf", Team::new(0), Location::new(at, 0.0))?, at);
    }
    let (mut place, mut health, mut sightings) = ([14.5, 1.5], 100.0, 0);
    let player = ai.add_actor("human", Team::new(1), Location::new(place, 0.0))?;
    ai.order(&Vec::from_iter(wolves.keys().copied()), Order::attack(player))?;

    for _ in 0..8 * RATE as u32 {
        place[1] += 0.5 / RATE;
        ai.set_body(player, Body::at(place).with_health(health))?;
        wolves.iter().try_for_each(|(id, at)| ai.set_body(*id, Body::at(*at)))?;
        ai.tick(&terrain);
        for (&id, [x, z]) in &mut wolves {
            let intent = ai.intent(id)?;
            *x += intent.velocity()[0] / RATE;
            *z += intent.velocity()[1] / RATE;
            if intent.fire_at() == Some(player) {
                ai.report_shot(id, Some(player))?;
                ai.report_damage(player, 2.0, Some(id))?;
                health -= 2.0;
            }
        }
        sightings += ai.events().iter().filter(|event| matches!(event, Event::Spotted { .. })).count();
    }
    assert!(health < 100.0, "the player was never bitten");
    let icons = Vec::from_iter(ai.team_view(Team::new(0)).icons().map(|(_, shape)| shape.form));
    let Form::Icon(first, _) = icons[0] else { unreachable!() };
    let (count, first, hash) = (icons.len(), first.kind(), ai.hash());
    println!("health {health}, {sightings} sightings, {count} icons, first {first}, hash {hash:016x}");
    Ok(())
}
