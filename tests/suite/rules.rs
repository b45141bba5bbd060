//! The rules of combat in a game of its own.

use crate::host::ground;
use crate::tape::assert_in;
use critters::{
    Ability, AbilityEffect, Ai, Blow, Body, BoltPath, Grid, Id, Outcome, Referee, Region, Rules, Settings, Strike,
    Team, Toward,
};
use glam::Vec2;

const CAST: &str = r#"Bestiary(statuses: {"burning": (every: 0.5, effects: [Damage(1)])}, species: {
    "dummy": (health: 1000, tactics: []),
    "archer": (speed: 0, weapon: (damage: 10, cooldown: 1, range: 12, windup: 0.2, projectile_speed: 10, effects: [Apply("burning", 0.5)])),
    "hen": (abilities: {"lay": (target: Own, cooldown: 9, effects: [Spawn("dummy")])}),
    "laggard": (speed: 0, weapon: (damage: 1, cooldown: 9, range: 12, lag: 0.4, aim: Direct)),
    "hero": (
        weapon: (damage: 7, cooldown: 0.4, range: 12, windup: 0.3, scatter: 30), sidearm: (damage: 20, cooldown: 1, range: 12),
        abilities: {
            "bomb": (target: Enemy, range: 8, area: 2, lobbed: true, projectile_speed: 10, cooldown: 5, effects: [Damage(30), Knockback(2)]),
            "mend": (target: Friend, range: 8, cooldown: 5, effects: [Heal(5)]),
            "rush": (target: Enemy, range: 8, cooldown: 5, windup: 0.2, effects: [Dash(speed: 10), Damage(3)]),
        },
    ),
})"#;

struct Usual;
impl Referee for Usual {}

#[derive(Clone)]
struct Game {
    ai: Ai,
    rules: Rules,
    grid: Grid,
}

impl Game {
    fn new(rate: u32) -> Self {
        let ai = Ai::with_settings(CAST.parse().unwrap(), 1, &Settings::default().tick_rate(rate)).unwrap();
        Self { ai, rules: Rules::new(), grid: ground(40, 20, |_, _| false) }
    }

    /// Only archers, laggards and hens think for themselves.
    fn add(&mut self, species: &str, team: u8, at: [f32; 2]) -> Id {
        let id = self.ai.add_creature(species, Team::new(team), at).unwrap();
        self.ai.set_steered(id, ["archer", "laggard", "hen"].contains(&species)).unwrap();
        id
    }

    fn at(&self, id: Id) -> Vec2 {
        self.ai.body_info(id).unwrap().location.position().into()
    }

    fn health(&self, id: Id) -> f32 {
        self.ai.body_info(id).unwrap().health
    }

    /// `input` is called between the minds and the rules.
    fn play(&mut self, seconds: f32, referee: &dyn Referee, mut input: impl FnMut(&mut Self)) -> Vec<Outcome> {
        let (rate, mut outcomes) = (self.ai.tick_rate() as f32, Vec::new());
        for _ in 0..(seconds * rate).round() as u32 {
            self.ai.tick(&self.grid);
            input(self);
            self.rules.tick_with(&mut self.ai, &self.grid, referee);
            outcomes.extend_from_slice(self.rules.outcomes());
            for step in self.rules.forced_steps() {
                self.ai.set_body(step.id, Body::at(self.at(step.id) + Vec2::from(step.velocity) / rate)).unwrap();
            }
        }
        outcomes
    }
}

#[test]
fn a_fight_comes_out_the_same_at_any_tick_rate() {
    for rate in [10, 30, 60, 144, 1000] {
        let mut game = Game::new(rate);
        game.add("archer", 0, [5.0, 10.0]);
        let dummy = game.add("dummy", 1, [10.0, 10.0]);
        game.play(5.4, &Usual, |_| {});
        assert_eq!(game.health(dummy), 1000.0 - 5.0 * 11.0, "at {rate} ticks a second");
    }
}

#[test]
fn a_save_in_mid_flight_goes_on_to_the_same_hashes() {
    let mut game = Game::new(60);
    game.add("archer", 0, [5.0, 10.0]);
    let (dummy, hero) = (game.add("dummy", 1, [10.0, 10.0]), game.add("hero", 0, [5.0, 12.0]));
    let input = |game: &mut Game| {
        ["bomb", "rush"].into_iter().for_each(|it| _ = game.rules.start(&mut game.ai, hero, it, Toward::Body(dummy)))
    };
    let mut resumed = game.clone();
    for _ in 0..60 {
        assert_eq!(game.play(0.05, &Usual, input), resumed.play(0.05, &Usual, input));
        resumed.ai = Ai::from_bytes(&resumed.ai.to_bytes(), &Settings::default()).unwrap();
        resumed.rules = Rules::from_bytes(&resumed.rules.to_bytes()).unwrap();
        assert_eq!([game.ai.hash(), game.rules.hash()], [resumed.ai.hash(), resumed.rules.hash()]);
    }
    assert!(game.health(dummy) < 967.0 && game.rules.hash() != Rules::new().hash());
    assert!(Rules::from_bytes(&game.ai.to_bytes()).unwrap_err().to_string().contains("a save of minds"));
}

#[test]
fn a_players_guns_go_along_the_crosshair_at_once_and_share_their_cooldown() {
    let mut game = Game::new(60);
    let (hero, dummy) = (game.add("hero", 0, [5.0, 10.0]), game.add("dummy", 1, [15.0, 10.0]));
    let mut fired = Vec::new();
    game.play(2.0, &Usual, |game| {
        let order = if fired.len() % 2 == 0 {
            [Ability::WEAPON, Ability::SIDEARM]
        } else {
            [Ability::SIDEARM, Ability::WEAPON]
        };
        for gun in order {
            if game.rules.start(&mut game.ai, hero, gun, Toward::Crosshair([1.0, 0.0], None)).unwrap() {
                fired.push(game.ai.ticks() - 1);
            }
        }
    });
    assert_eq!((fired, game.health(dummy)), (vec![0, 24, 84, 108], 1000.0 - 54.0));
}

#[test]
fn a_players_abilities_find_what_the_crosshair_is_near() {
    let mut game = Game::new(60);
    let (hero, friend, dummy) =
        (game.add("hero", 0, [5.0, 10.0]), game.add("dummy", 0, [5.2, 15.0]), game.add("dummy", 1, [10.0, 10.2]));
    game.rules.inflict(&game.ai, friend, &[AbilityEffect::Damage(20.0)], None).unwrap();
    for (name, direction) in [("mend", [0.0, 1.0]), ("bomb", [1.0, 0.0]), ("rush", [1.0, 0.0])] {
        game.play(0.1, &Usual, |_| {});
        game.play(1.5, &Usual, |game| {
            _ = game.rules.start(&mut game.ai, hero, name, Toward::Crosshair(direction, Some(0.0))).unwrap()
        });
    }
    assert_eq!([friend, dummy].map(|id| game.health(id)), [985.0, 967.0]);
    assert_in(game.at(dummy).distance(Vec2::new(10.0, 10.2)), 1.8..=2.1);
    assert_in(game.at(hero).distance(game.at(dummy)), 0.7..=0.9);
}

#[test]
fn a_use_that_cannot_start_is_declined_and_a_wrong_one_is_refused() {
    let mut game = Game::new(30);
    let (hero, far) = (game.add("hero", 0, [5.0, 10.0]), game.add("dummy", 1, [30.0, 10.0]));
    let Game { ai, rules, .. } = &mut game;
    assert_eq!(rules.start(ai, hero, "bomb", Toward::Body(far)), Ok(false));
    assert!(rules.start(ai, hero, "bom", Toward::Body(far)).unwrap_err().to_string().contains("`bomb`"));
    assert!(rules.start(ai, hero, "bomb", Toward::Crosshair([f32::NAN, 0.0], None)).is_err());
    assert!(
        rules
            .inflict(ai, far, &[AbilityEffect::apply("burnin", None)], None)
            .unwrap_err()
            .to_string()
            .contains("`burning`")
    );
    ai.apply_status(hero, "stunned", Some(1.0), None).unwrap();
    assert_eq!(rules.start(ai, hero, "bomb", Toward::Place([8.0, 10.0].into())), Ok(false));
    assert_eq!(ai.ability(hero, "bomb").unwrap().ready_in, Some(0.0));
}

#[test]
fn a_referee_can_take_over_each_piece() {
    struct Own {
        struck: Id,
        also: Id,
    }
    impl Referee for Own {
        fn hit_test(&self, path: &BoltPath) -> Option<Strike> {
            (path.end().position()[0] > 7.0).then(|| Strike::body(self.struck, 0.5))
        }
        fn reach(&self, _: Id, _: &str, _: &Region, reached: &mut Vec<Id>) {
            reached.push(self.also);
        }
        fn damage(&self, blow: &Blow) -> f32 {
            if blow.cause == "burning" { f32::NAN } else { 1000.0 * blow.damage }
        }
        fn dies(&self, id: Id) -> bool {
            id != self.also
        }
    }
    let mut game = Game::new(60);
    game.add("archer", 0, [5.0, 10.0]);
    let [aimed_at, struck, also] = [[10.0, 10.0], [30.0, 3.0], [30.0, 17.0]].map(|at| game.add("dummy", 1, at));
    let outcomes = game.play(1.1, &Own { struck, also }, |_| {});
    assert!(
        outcomes.iter().any(|it| matches!(it, Outcome::Died { id, .. } if *id == struck))
            && game.ai.body_info(struck).is_err()
    );
    assert_eq!([aimed_at, also].map(|id| game.health(id)), [1000.0, -9000.0]);
}

#[test]
fn a_game_can_shoot_by_the_aim_point_and_leave_the_damage_to_the_rules() {
    struct NoShots;
    impl Referee for NoShots {
        fn performs(&self, _: Id, ability: &str) -> bool {
            ability != Ability::WEAPON
        }
    }
    for (species, wanted) in [("archer", 2.3..=2.7), ("laggard", -1.4..=-1.0)] {
        let mut game = Game::new(60);
        let (gun, runner) = (game.add(species, 0, [5.0, 10.0]), game.add("dummy", 1, [13.0, 7.0]));
        let run = |game: &mut Game| game.ai.set_body(runner, Body::at(game.at(runner) + Vec2::Y * 0.05)).unwrap();
        assert!(game.play(1.0, &NoShots, run).is_empty());
        let ahead = game.ai.intent(gun).unwrap().aim_point().unwrap().position()[1] - game.at(runner).y;
        assert_in(ahead, wanted);
        game.rules.report_hit(&game.ai, gun, Ability::WEAPON, runner).unwrap();
        game.play(0.1, &NoShots, |_| {});
        assert!(game.health(runner) < 1000.0);
    }
}

#[test]
fn a_spawned_creature_has_the_stance_of_its_parent() {
    let mut game = Game::new(60);
    let hen = game.add("hen", 0, [5.0, 5.0]);
    game.ai.order(&[hen], critters::Order::stance(critters::Stance::Aggressive)).unwrap();
    let [.., Outcome::Spawned { id, .. }] = game.play(1.0, &Usual, |_| {})[..] else { panic!("nothing hatched") };
    assert_eq!(game.ai.explain(id, &game.grid).unwrap().stance, critters::Stance::Aggressive);
}
