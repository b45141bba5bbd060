//! A test that compiles the built-in goals outside the library, as a game would its own. It is not one of the library's
//! modules: `Cargo.toml` names it as the test `goals`.

mod attack;
mod avoid;
mod face;
mod get_item;
mod moving;
mod orbit;
mod parameters;
mod use_ability;

use critters::*;

#[test]
fn copies_of_the_built_in_goals_play_as_the_originals_do() {
    let copies: Settings = Settings::default()
        .goal_kind("attack", attack::Attack)
        .goal_kind("avoid", avoid::Avoid)
        .goal_kind("face", face::Face)
        .goal_kind("get_item", get_item::GetItem)
        .goal_kind("move", moving::Move)
        .goal_kind("orbit", orbit::Orbit)
        .goal_kind("use_ability", use_ability::UseAbility);
    for name in ["skirmish", "raptors", "nest"] {
        let scenario = load_scenario(format!("{}/data/scenarios/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let [original, copy] = [&Settings::default(), &copies].map(|settings| {
            let mut arena = Arena::with_settings(&scenario, 1, settings).unwrap();
            for _ in 0..30 * Arena::TICK_RATE {
                arena.tick();
            }
            Vec::from_iter(arena.fighters().map(|fighter| (fighter.location(), fighter.health())))
        });
        assert!(!original.is_empty() && original == copy, "{name}");
    }
}
