//! A goal kind of the game's own: a healer. RON tunes it, a script hands it out, it survives a save, and `explain`
//! shows it.

use critters::{Act, Ai, Body, Cell, Error, Goal, GoalKind, Grid, Id, Interest, Order, Score, Settings};
use critters::{Situation, Source, Team};
use std::collections::BTreeMap;

const BESTIARY: &str = r#"Bestiary(
    goal_kinds: ["heal"],
    species: {
        "soldier": (health: 100),
        "medic": (sight: 10, goals: {"heal": (weight: 2, settings: {"reach": 1.5})}),
    },
    behaviours: {
        "house_call": (steps: [Goal(kind: "heal", squad: "outpost", priority: 0.1)]),
    },
)"#;
const FULL_HEALTH: f32 = 100.0;

/// The goal of going to a hurt friend and healing it.
struct Heal;

impl GoalKind for Heal {
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Friends
    }

    fn score(&self, _me: &Situation, goal: &Goal, score: &mut Score) {
        score.times("wounds", goal.target().map_or(0.0, |friend| 1.0 - friend.health_share()));
    }

    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        if goal.target().is_some_and(|friend| friend.health_share() >= 1.0) {
            return Act::done();
        }
        let reach = goal.setting("reach").unwrap_or(1.0);
        Act::keep(goal.location(), 0.0, reach).acting(goal.distance() <= reach)
    }
}

/// Each body's position and health.
type Bodies = BTreeMap<Id, ([f32; 2], f32)>;

/// Runs the game for a while. The goal says when to heal, and this function does the healing.
fn play(ai: &mut Ai, bodies: &mut Bodies, ground: &Grid, seconds: u32) -> Result<(), Error> {
    for _ in 0..seconds * 30 {
        bodies.iter().try_for_each(|(id, (at, health))| ai.set_body(*id, Body::at(*at).with_health(*health)))?;
        ai.tick(ground);
        for (id, intent) in ai.intents() {
            let [x, y] = intent.velocity();
            bodies.entry(id).and_modify(|(at, _)| *at = [at[0] + x / 30.0, at[1] + y / 30.0]);
            if let (Some(patient), "heal") = (intent.acts_on(), ai.goal(id)?) {
                bodies.entry(patient).and_modify(|(_, health)| *health = (*health + 1.0).min(FULL_HEALTH));
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings::default().goal_kind("heal", Heal);
    let bestiary = BESTIARY.parse()?;
    let ground = Grid::new(50, 10, |_, _| Cell::Ground)?;
    let mut ai = Ai::with_settings(bestiary, 7, &settings)?;
    let mut bodies = Bodies::new();
    let mut add = |species, at, health| {
        ai.add_creature(species, Team::new(0), at).inspect(|id| _ = bodies.insert(*id, (at, health)))
    };
    let medic = add("medic", [2.0, 5.0], FULL_HEALTH)?;
    let near = add("soldier", [10.0, 5.0], 40.0)?;
    let far = add("soldier", [45.0, 5.0], 20.0)?;

    // The healer goes by itself to the friend that it sees.
    play(&mut ai, &mut bodies, &ground, 1)?;
    let top = ai.explain(medic, &ground)?.goals.remove(0);
    println!("The medic's top goal is `{}`, which scores {:.2} from {:.2?}", top.kind, top.score, top.terms);
    assert_eq!((&*top.kind, top.target, top.source), ("heal", Some(near), Source::Reaction));
    assert!(top.terms.contains(&("weight", 2.0)) && top.terms.iter().any(|(name, _)| *name == "wounds"));
    play(&mut ai, &mut bodies, &ground, 5)?;
    assert_eq!((bodies[&near].1, bodies[&far].1), (FULL_HEALTH, 20.0));

    // A script sends the healer to the friend that is out of sight.
    ai.add_to_squad("outpost", &[far])?;
    ai.order(&[medic], Order::run("house_call"))?;
    play(&mut ai, &mut bodies, &ground, 2)?;
    let top = ai.explain(medic, &ground)?.goals.remove(0);
    assert_eq!((&*top.kind, top.source), ("heal", Source::Script));

    // A game loaded from a save made on the way goes on just as the original does.
    let mut restored = Ai::from_bytes(&ai.to_bytes(), &settings)?;
    let mut restored_bodies = bodies.clone();
    play(&mut ai, &mut bodies, &ground, 15)?;
    play(&mut restored, &mut restored_bodies, &ground, 15)?;
    assert_eq!((restored.hash(), restored_bodies[&far].1), (ai.hash(), FULL_HEALTH));
    println!("Both soldiers are healed, in the game and in its save");
    Ok(())
}
