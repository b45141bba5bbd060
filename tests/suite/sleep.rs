//! A resting creature skips most ticks, and still answers as soon as a waking one would.

use critters::{Ai, Body, Cell, Grid, Hazard, Id, ItemKind, Order, Passage, Route, Settings, Team, Terrain};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const BESTIARY: &str = r#"Bestiary(species: {"wolf": (weapon: (damage: 1, cooldown: 1, range: 0.3))})"#;
const HERE: [f32; 2] = [20.0, 20.0];

fn field() -> Grid {
    Grid::new(60, 40, |_, _| Cell::Ground).unwrap()
}

fn resting(ticks: u32, terrain: &dyn Terrain) -> (Ai, Id) {
    let mut ai = Ai::new(BESTIARY.parse().unwrap(), 1);
    let wolf = ai.add_creature("wolf", Team::new(0), HERE).unwrap();
    ai.set_body(wolf, Body::at(HERE).with_health(10.0)).unwrap();
    (0..ticks).for_each(|_| ai.tick(terrain));
    (ai, wolf)
}

/// The most ticks by which it has a goal or moves later than a waking one, at whatever moment of its sleep it is disturbed.
fn slowest_answer(disturb: impl Fn(&mut Ai, Id)) -> usize {
    let terrain = field();
    let answer = |rested| {
        let (mut ai, wolf) = resting(rested, &terrain);
        disturb(&mut ai, wolf);
        let has_answered = |_| {
            ai.tick(&terrain);
            ai.goal(wolf).unwrap() != "idle" || ai.intent(wolf).unwrap().velocity() != [0.0; 2]
        };
        (0..60).position(has_answered).unwrap()
    };
    (10..45).map(answer).max().unwrap() - answer(0)
}

#[test]
fn it_thinks_once_a_second() {
    struct Counting(AtomicU32);
    impl Terrain for Counting {
        fn can_move(&self, _: Passage) -> bool {
            true
        }
        fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
            Some(passage.to())
        }
        fn route(&self, passage: Passage) -> Route {
            Route::found([passage.to()])
        }
        fn is_open(&self, _: Passage) -> bool {
            self.0.fetch_add(1, Relaxed);
            true
        }
    }
    let terrain = Counting(AtomicU32::new(0));
    resting(300, &terrain);
    assert!((10..=12).contains(&terrain.0.into_inner()));
}

#[test]
fn an_order_a_hit_a_push_and_a_grenade_wake_it_at_once() {
    assert_eq!(slowest_answer(|ai, wolf| _ = ai.order(&[wolf], Order::move_to([30.0, 20.0])).unwrap()), 0);
    assert_eq!(slowest_answer(|ai, wolf| ai.set_body(wolf, Body::at([23.0, 20.0])).unwrap()), 0);
    assert_eq!(slowest_answer(|ai, _| ai.report_hazard(Hazard::new([20.3, 20.0], [0.0; 2], 2.0)).unwrap()), 0);
    let hit = |ai: &mut Ai, wolf| {
        let sniper = ai.add_actor("wolf", Team::new(1), [24.0, 20.0]).unwrap();
        ai.report_damage(wolf, 1.0, Some(sniper)).unwrap();
    };
    assert_eq!(slowest_answer(hit), 0);
    let bump = |ai: &mut Ai, _| {
        let friend = ai.add_actor("wolf", Team::new(0), [20.6, 20.0]).unwrap();
        ai.set_body(friend, Body::at([20.4, 20.0])).unwrap();
    };
    assert_eq!(slowest_answer(bump), 0);
}

#[test]
fn it_notices_an_enemy_or_an_item_on_its_next_look() {
    assert!(slowest_answer(|ai, _| _ = ai.add_actor("wolf", Team::new(1), [24.0, 20.0]).unwrap()) < 6);
    // It takes a tick to size an item up, and one to claim it.
    assert!(slowest_answer(|ai, _| _ = ai.add_item("herb", ItemKind::Heal, [24.0, 20.0]).unwrap()) < 8);
}

#[test]
fn a_save_sleeps_on_alike() {
    let terrain = field();
    for rested in 10..45 {
        let mut unbroken = resting(rested, &terrain).0;
        let mut loaded = Ai::from_bytes(&unbroken.to_bytes(), &Settings::default()).unwrap();
        for _ in 0..40 {
            [&mut unbroken, &mut loaded].into_iter().for_each(|ai| ai.tick(&terrain));
            assert_eq!(unbroken.hash(), loaded.hash());
        }
    }
}
