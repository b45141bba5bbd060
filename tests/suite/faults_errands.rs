//! Faults of sharing work: two on one errand, friends in the way, and a slow that is taken for a boost.

use crate::embedding_game::{Game, RED};
use crate::tape::{SEEDS, Tape, assert_in, list, load, meets, rows, tapes};
use critters::{Arena, ArenaEvent, Body, Order, Outcome, Settings};

fn field_hospital(count: u32) -> String {
    let patient = |nth: u32| {
        let (sine, cosine) = (nth as f32 * std::f32::consts::TAU / count as f32).sin_cos();
        let [x, y] = [cosine, sine].map(|part| 15.0 + part * (6.0 + 0.7 * nth as f32));
        format!(r#"(name: "hurt{nth}", team: "a", species: "stump", at: ({x}, {y}), health_share: 0.3)"#)
    };
    format!(
        r#"map: Open(30, 30), species: {{
            "medic": (abilities: {{"patch": (target: Friend, range: 1, cooldown: 9, effects: [Heal(30)])}}),
        }}, squads: [(name: "medics", team: "a", species: "medic", count: {count}, at: (15, 15)), {}]"#,
        list(count, patient)
    )
}

#[test]
fn medics_set_out_for_different_patients() {
    for count in 2..=5 {
        for tape in tapes(4.0, &field_hospital(count)) {
            assert!((0..count).all(|nth| tape.one(&format!("hurt{nth}"), 4.0).health == 30.0), "of {count}");
        }
    }
}

#[test]
fn a_save_holds_who_has_set_out_for_whom() {
    let mut arena = Arena::new(&load(&field_hospital(3)), 1).unwrap();
    for _ in 0..20 {
        arena.tick();
        let mut restored = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        let mut unbroken = arena.clone();
        for _ in 0..20 {
            restored.tick();
            unbroken.tick();
        }
        assert_eq!(restored.hash(), unbroken.hash());
    }
}

#[test]
fn a_row_of_big_guns_kills_as_many_small_enemies_with_one_volley() {
    // The rows are askew, so the guns at one end cannot reach the enemies at the other.
    for (count, slant, spacing) in [(6, 0.0, 2.5), (8, 0.5, 1.7), (8, -0.4, 1.1), (10, 0.3, 1.5), (12, 0.1, 1.4)] {
        for bolt in ["", "projectile_speed: 7, windup: 0.4", "projectile_speed: 20"] {
            let gun =
                |nth| format!(r#"(name: "gun{nth}", team: "a", species: "gun", at: (5, {}))"#, 4.0 + 1.3 * nth as f32);
            let enemy = |nth| {
                let (x, y) = (13.0 + slant * nth as f32, 3.0 + spacing * nth as f32);
                format!(r#"(name: "enemy{nth}", team: "b", species: "stump", at: ({x}, {y}))"#)
            };
            meets(&format!(
                r#"map: Open(26, 26), species: {{
                    "gun": (speed: 0, sight: 14, weapon: (damage: 90, cooldown: 9, range: 12, {bolt})),
                }}, squads: [{}, {}], expect: [Wins(team: "a", by: 6)]"#,
                list(count, gun),
                list(count, enemy)
            ));
        }
    }
}

#[test]
fn biters_pass_their_own_archers_in_a_narrow_corridor() {
    for (width, archers, radius) in [(1, 3, 0.3), (1, 6, 0.3), (1, 5, 0.25), (2, 8, 0.35), (2, 6, 0.45), (3, 14, 0.35)]
    {
        let map = rows(40, 12, |x, y| if x < 7 || (5..5 + width).contains(&y) { '.' } else { '#' });
        let y = 5.0 + width as f32 / 2.0;
        let scenario = load(&format!(
            r#"{map}, species: {{
                "archer": (extends: "shooter", radius: {radius}), "wolf": (extends: "biter", radius: {radius}),
            }}, squads: [
                (name: "archers", team: "a", species: "archer", count: {archers}, at: (14, {y}), script: [AttackMove(to: (37, {y}))]),
                (name: "wolves", team: "a", species: "wolf", count: 3, at: (3, {y}), script: [Wait(3), AttackMove(to: (37, {y}))]),
                (name: "foe", team: "b", species: "rock", at: (33, {y})),
            ]"#
        ));
        let free_walk = 3.0 + 29.0 / 4.0;
        let late = |seed| Tape::of(&scenario, seed, 20.0).shots("wolves").first().map_or(f32::MAX, |at| at - free_walk);
        let mut lates = Vec::from_iter(SEEDS.map(late));
        lates.sort_by(f32::total_cmp);
        let (usual, worst) = (lates[lates.len() / 2], lates[lates.len() - 1]);
        assert!(usual < 2.0 && worst < 4.0, "{lates:?} s late past {archers} of radius {radius}, {width} wide");
    }
}

#[test]
fn a_slowed_creature_fetches_a_boost_and_a_boosted_one_does_not() {
    let world = r#"map: Open(30, 12), species: {
            "spider": (speed: 0, sight: 25, abilities: {
                "web": (target: Enemy, range: 24, cooldown: 1, charges: 1, effects: [Slow(speed: 0.5, seconds: 60)]),
            }),
        }, squads: [
            (name: "it", team: "a", species: "plodder", at: (8, 6), stance: Passive, script: [Wait(1), Stance(Defensive)]),
            (name: "spider", team: "b", species: "spider", at: (28, 6)),
        ], items: [(at: (5, 6), effect: Boost(speed: 1.5, seconds: 60)), (at: (3, 2), effect: Boost(speed: 1.5, seconds: 60))]"#;
    for tape in tapes(8.0, world) {
        assert!(
            tape.deeds
                .iter()
                .any(|(time, deed)| *time < 1.0 && matches!(deed, ArenaEvent::Combat(Outcome::Used { .. })))
        );
        assert_eq!(tape.pickups().len(), 1);
    }
}

#[test]
fn a_speed_factor_and_a_boost_multiply_and_each_keeps_its_last_value() {
    let mut game = Game::open(60, 10);
    let wolf = game.add("wolf", RED, [3.0, 5.0]);
    game.ai.order(&[wolf], Order::move_to([57.0, 5.0])).unwrap();
    let mut top_speed_after = |change: fn(Body) -> Body| {
        game.ai.set_body(wolf, change(Body::at(game.bodies[&wolf].at))).unwrap();
        game.run(15);
        let speeds = (0..15).map(|_| {
            game.tick();
            glam::Vec2::from(game.ai.intent(wolf).unwrap().velocity()).length()
        });
        speeds.fold(0.0, f32::max)
    };
    let usual = top_speed_after(|body| body);
    assert_in(top_speed_after(|body| body.with_speed_factor(0.5)) / usual, 0.49..=0.51);
    assert_in(top_speed_after(|body| body.boosted(Some(3.0))) / usual, 1.49..=1.51);
    assert_in(top_speed_after(|body| body.boosted(None)) / usual, 0.49..=0.51);
    assert_eq!(top_speed_after(|body| body.with_speed_factor(0.0)), 0.0);
}
