//! Changes to one creature, and the events that a game animates from.

use critters::{Ai, Body, Cell, Event, Failure, Grid, Hazard, Id, Order, Settings, Team};
use std::collections::BTreeMap;

const BESTIARY: &str = r#"Bestiary(species: {
    "hare": (),
    "guard": (field_of_view: 90, weapon: (damage: 1, cooldown: 1, range: 5, windup: 0.3)),
    "grub": (health: 10, abilities: {"spit": (target: Enemy, range: 5, cooldown: 10, charges: 3, effects: [Damage(1)])}),
    "moth": (extends: "grub", health: 40, speed: 8, abilities: {"cry": (target: Own, cooldown: 1, weight: 0, effects: [Die])}),
})"#;
const RED: Team = Team::new(0);
const BLUE: Team = Team::new(1);

/// Bodies follow their intents, and shots are reported but do nothing.
struct Game {
    ai: Ai,
    ground: Grid,
    places: BTreeMap<Id, [f32; 2]>,
    events: Vec<Event>,
    shots: Vec<(Id, Id)>,
}

impl Game {
    fn new() -> Self {
        let (ai, ground) = (Ai::new(BESTIARY.parse().unwrap(), 3), Grid::new(60, 30, |_, _| Cell::Ground).unwrap());
        Self { ai, ground, places: BTreeMap::new(), events: Vec::new(), shots: Vec::new() }
    }

    fn add(&mut self, species: &str, team: Team, x: f32) -> Id {
        let id = self.ai.add_creature(species, team, [x, 15.0]).unwrap();
        self.ai.set_facing(id, [1.0, 0.0]).unwrap();
        self.places.insert(id, [x, 15.0]);
        id
    }

    fn actor(&mut self, species: &str, x: f32) -> Id {
        let id = self.add(species, BLUE, x);
        self.ai.set_steered(id, false).unwrap();
        id
    }

    fn set(&mut self, id: Id, change: impl Fn(Body) -> Body) {
        self.ai.set_body(id, change(Body::at(self.places[&id]))).unwrap();
    }

    /// Keeps only the events and shots of this stretch. A save of its end must hold all that a hash does.
    fn play(&mut self, seconds: f32) {
        (self.events, self.shots) = Default::default();
        for _ in 0..(seconds * 30.0) as u32 {
            self.ai.tick(&self.ground);
            self.events.extend_from_slice(self.ai.events());
            for (id, intent) in Vec::from_iter(self.ai.intents()) {
                let at = self.places.get_mut(&id).unwrap();
                *at = [0, 1].map(|axis| at[axis] + intent.velocity()[axis] / 30.0);
                self.ai.set_body(id, Body::at(*at)).unwrap();
                if let Some(wanted) = intent.ability() {
                    let same = self.ai.ability_use(id).unwrap();
                    assert_eq!((wanted.name, wanted.target, wanted.at), (same.name, same.target, same.at));
                    assert!(intent.uses_ability() && intent.fire_at().is_none());
                    self.ai.report_use(id, wanted.name, wanted.target).unwrap();
                }
                self.shots.extend(intent.fire_at().map(|target| (id, target)));
                intent.fire_at().into_iter().for_each(|target| self.ai.report_shot(id, Some(target)).unwrap());
            }
        }
        assert_eq!(Ai::from_bytes(&self.ai.to_bytes(), &Settings::default()).unwrap().hash(), self.ai.hash());
    }

    fn count(&self, is: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is(event)).count()
    }
}

#[test]
fn a_turncoat_keeps_its_order_and_changes_its_enemies() {
    let mut game = Game::new();
    let (guard, friend, foe) = (game.add("guard", RED, 10.0), game.add("guard", RED, 8.0), game.actor("hare", 13.0));
    game.ai.order(&[friend], Order::attack(foe)).unwrap();
    let held = game.ai.order(&[guard], Order::hold()).unwrap();
    game.play(2.0);
    assert!(game.shots.contains(&(guard, foe)) && game.shots.contains(&(friend, foe)));

    game.ai.set_team(foe, RED).unwrap();
    game.play(2.0);
    assert_eq!(game.shots, []);
    assert_eq!(game.count(|event| matches!(event, Event::OrderFailed { reason: Failure::NoTarget, .. })), 1);

    game.ai.set_team(guard, Team::new(9)).unwrap();
    game.play(2.0);
    assert!(game.shots.iter().any(|shot| shot.0 == guard) && game.ai.orders(guard).eq([held]));
    assert!(game.ai.team_view(Team::new(9)).goal(guard).is_some() && game.ai.team_view(RED).goal(guard).is_none());
}

#[test]
fn an_upgrade_keeps_the_order_the_memory_and_the_cooldown() {
    let mut game = Game::new();
    let (grub, foe) = (game.add("grub", RED, 10.0), game.actor("hare", 13.0));
    game.set(grub, |body| body.with_health(5.0));
    let order = game.ai.order(&[grub], Order::move_to([50.0, 20.0])).unwrap();
    game.play(1.0);
    game.ai.set_species(grub, "moth").unwrap();
    let states: Vec<_> =
        game.ai.abilities(grub).map(|it| (it.name, it.ready_in.unwrap().round(), it.charges)).collect();
    assert_eq!(states, [("cry", 0.0, None), ("spit", 9.0, Some(2))]);
    assert_eq!(game.ai.explain(grub, &game.ground).unwrap().enemies[0].id, foe);
    let is_below = |share: &str| game.ai.holds(&[grub], &format!("HealthBelow({share})").parse().unwrap()).unwrap();
    assert!(is_below("0.51") && !is_below("0.49"));
    game.play(6.5);
    assert_eq!(game.count(|event| matches!(event, Event::OrderDone { order: it, .. } if *it == order)), 1);
    assert!(game.ai.set_species(grub, "mouth").unwrap_err().to_string().contains("did you mean `moth`"));
    assert!(game.ai.report_use(grub, "spot", None).unwrap_err().to_string().contains("did you mean `spit`"));
}

#[test]
fn a_creature_that_is_turned_sees_what_was_behind_it() {
    let mut game = Game::new();
    let (guard, foe) = (game.add("guard", RED, 20.0), game.actor("hare", 16.0));
    game.play(1.0);
    assert!(game.events.is_empty() && game.ai.set_facing(guard, [0.0; 2]).is_err());
    game.ai.set_facing(guard, [-3.0, 0.0]).unwrap();
    game.play(2.5);
    assert_eq!(game.count(|it| matches!(it, Event::Spotted { id, enemy, .. } if (*id, *enemy) == (guard, foe))), 1);
    assert_eq!([game.count(|it| matches!(it, Event::BeganWindup { ability: None, .. })), game.shots.len()], [3, 3]);
}

#[test]
fn a_cloaked_target_is_lost_and_not_dead() {
    let mut game = Game::new();
    let (guard, foe) = (game.add("guard", RED, 10.0), game.actor("hare", 14.0));
    game.ai.order(&[guard], Order::attack(foe)).unwrap();
    game.play(1.0);
    game.set(foe, |body| body.with_visibility(0.0));
    game.play(2.0);
    assert!(game.shots.is_empty() && game.count(|event| matches!(event, Event::LostSight { .. })) == 1);
    let why = game.ai.explain(guard, &game.ground).unwrap();
    assert!(!why.enemies[0].visible && game.ai.goal(guard).unwrap() == "attack");
    game.play(60.0);
    assert_eq!(game.count(|event| matches!(event, Event::OrderFailed { reason: Failure::Lost, .. })), 1);
}

#[test]
fn darkness_shortens_sight() {
    for (x, is_seen) in [(15.0, true), (17.0, false)] {
        let mut game = Game::new();
        let (_, foe) = (game.add("guard", RED, 10.0), game.actor("hare", x));
        game.set(foe, |body| body.with_visibility(0.5));
        game.play(1.0);
        assert_eq!(game.count(|event| matches!(event, Event::Spotted { .. })), usize::from(is_seen));
    }
}

#[test]
fn the_stunned_and_the_disarmed_keep_their_orders() {
    for is_stunned in [true, false] {
        let mut game = Game::new();
        let (guard, foe) = (game.add("guard", RED, 10.0), game.actor("hare", 20.0));
        let change = |is: bool| move |body: Body| if is_stunned { body.stunned(is) } else { body.disarmed(is) };
        game.ai.order(&[guard], Order::attack(foe)).unwrap();
        game.set(guard, change(true));
        game.play(40.0);
        assert!(game.shots.is_empty() && (game.places[&guard][0] == 10.0) == is_stunned);
        game.set(guard, change(false));
        game.play(4.0);
        assert!(!game.shots.is_empty() && game.ai.orders(guard).count() == 1);
    }
}

#[test]
fn a_retreat_begins_once_and_only_from_the_armed() {
    let mut game = Game::new();
    let (hare, guard) = (game.add("hare", RED, 30.0), game.actor("guard", 25.0));
    game.set(guard, |body| body.disarmed(true));
    game.play(1.0);
    assert_eq!(game.ai.goal(hare).unwrap(), "idle");
    game.set(guard, |body| body.disarmed(false));
    game.play(2.0);
    assert_eq!(game.count(|event| matches!(event, Event::BeganRetreat { from, .. } if *from == Some(guard))), 1);
}

#[test]
fn a_dodge_is_announced_for_a_bolt_that_would_hit() {
    for (y, dodges) in [(15.0, 1..=2), (19.0, 0..=0)] {
        let (mut game, mut count) = (Game::new(), 0);
        game.add("hare", RED, 30.0);
        for tick in 0..30 {
            game.ai.report_hazard(Hazard::new([20.0 + tick as f32 / 2.0, y], [15.0, 0.0], 0.1)).unwrap();
            game.play(0.034);
            count += game.count(|event| matches!(event, Event::BeganDodge { .. }));
        }
        assert!(dodges.contains(&count), "{count}");
    }
}
