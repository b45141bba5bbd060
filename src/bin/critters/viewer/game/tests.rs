//! Tests that play the game with the same inputs that the window sends.

use super::*;
use crate::viewer::frame::{self, DrawList};
use crate::viewer::input::keys::InputAction;
use crate::viewer::input::{Button, InputEvent};
use crate::viewer::playback::testing::{FIELD, scenario};
use critters::{Command, Order, Stance};
use glam::vec2;

const WINDOW: Vec2 = vec2(1200.0, 700.0);

fn field() -> Game {
    let mut game = Game::new(LoadedMatch::scenario(&scenario(FIELD), 1).unwrap(), KeyBindings::standard());
    game.set_view([Vec2::ZERO, WINDOW]);
    game.update_visibility();
    game
}

impl Game {
    fn squad(&self, name: &str) -> Vec<Id> {
        self.arena().ai().squad(name).to_vec()
    }

    fn place_of(&self, id: Id) -> Vec2 {
        self.arena().fighter(id).unwrap().location().position().into()
    }

    fn point_at(&mut self, cell: Vec2) {
        self.input(InputEvent::Moved(self.camera.on_screen(cell)));
    }

    fn drag(&mut self, button: Button, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.input(InputEvent::Pressed(button));
        self.point_at(to);
        self.input(InputEvent::Released(button));
    }

    fn tap(&mut self, button: Button, cell: Vec2) {
        self.drag(button, cell, cell);
    }

    fn key(&mut self, key: KeyCode) {
        self.input(InputEvent::KeyDown(key));
        self.input(InputEvent::KeyUp(key));
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.act(InputAction::Step);
        }
        self.update_visibility();
    }

    fn latest_order(&self) -> PlayerOrder {
        self.orders.last_key_value().unwrap().1.1.clone()
    }
}

fn with_pack() -> (Game, Vec<Id>) {
    let mut game = field();
    game.drag(Button::Left, vec2(8.0, 12.0), vec2(4.0, 8.0));
    let pack = game.squad("pack");
    assert_eq!(game.troops(), pack);
    (game, pack)
}

#[test]
fn a_click_that_drifts_on_a_running_creature_selects_it() {
    let mut game = field();
    let id = game.squad("herd")[0];
    game.playback.timeline.command(Command::order(&[id], Order::move_to([30.0, 3.0]))).unwrap();
    game.run(30);
    let at = game.camera.on_screen(game.place_of(id));
    game.input(InputEvent::Moved(at));
    game.input(InputEvent::Pressed(Button::Left));
    game.run(15);
    game.input(InputEvent::Moved(at + vec2(3.0, 0.0)));
    game.input(InputEvent::Released(Button::Left));
    assert_eq!(game.troops(), [id]);
}

#[test]
fn shift_adds_and_removes_and_a_double_click_takes_the_species() {
    let (mut game, pack) = with_pack();
    let herd = game.squad("herd");
    game.input_state.shift = true;
    game.tap(Button::Left, game.place_of(herd[0]));
    game.tap(Button::Left, game.place_of(pack[0]));
    assert_eq!(game.troops(), [pack[1], pack[2], herd[0]]);
    game.input_state.shift = false;
    game.tap(Button::Left, game.place_of(herd[1]));
    assert_eq!(game.troops(), [herd[1]]);
    game.tap(Button::Left, game.place_of(herd[1]));
    assert_eq!(game.troops(), herd);
}

#[test]
fn a_group_comes_back_by_its_digit() {
    let (mut game, pack) = with_pack();
    game.input_state.control = true;
    game.key(KeyCode::Digit3);
    game.input_state.control = false;
    game.tap(Button::Left, vec2(30.0, 3.0));
    assert!(game.troops().is_empty());
    game.key(KeyCode::Digit3);
    assert_eq!(game.troops(), pack);
}

#[test]
fn a_right_click_gives_the_order_that_was_previewed() {
    let (mut game, _) = with_pack();
    let ranger = game.squad("ranger")[0];
    let grazer = game.squad("herd")[0];
    let item = game.arena().pickups()[0].id().unwrap();
    let cases = [
        (game.place_of(ranger), PlayerOrder::Attack(ranger)),
        (game.place_of(grazer), PlayerOrder::Escort(grazer)),
        (vec2(10.5, 2.5), PlayerOrder::Fetch(item, [10.5, 2.5].into())),
    ];
    for (at, order) in cases {
        game.point_at(at);
        assert_eq!(game.preview().as_ref(), Some(&order));
        game.tap(Button::Right, at);
        assert_eq!(game.latest_order(), order);
    }
    game.tap(Button::Right, game.place_of(game.squad("lurker")[0]));
    assert!(matches!(game.latest_order(), PlayerOrder::Move(_)), "an enemy in the fog cannot be clicked");
}

#[test]
fn a_right_drag_lines_the_selection_up() {
    let (mut game, pack) = with_pack();
    game.drag(Button::Right, vec2(22.0, 3.0), vec2(22.0, 13.0));
    game.run(300);
    let mut places: Vec<_> = pack.iter().map(|id| game.place_of(*id)).collect();
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    assert!(places.iter().all(|at| (at.x - 22.0).abs() < 0.6) && places[2].y - places[0].y > 6.0, "{places:?}");
}

#[test]
fn each_order_key_reaches_the_creatures() {
    let (mut game, pack) = with_pack();
    for (key, clicks, step) in [
        (KeyCode::KeyA, 1, "AttackMove"),
        (KeyCode::KeyP, 1, "patrol"),
        (KeyCode::KeyG, 1, "guard"),
        (KeyCode::KeyB, 2, "ambush"),
        (KeyCode::KeyH, 0, "hold"),
    ] {
        game.key(key);
        for nth in 0..clicks {
            game.tap(Button::Left, vec2(25.0, 3.0 + 8.0 * nth as f32));
        }
        game.run(2);
        assert!(game.explain(pack[0]).unwrap().script[0].label.contains(step), "{step}");
    }
    game.key(KeyCode::KeyS);
    game.key(KeyCode::KeyV);
    game.run(2);
    assert_eq!((game.arena().ai().orders(pack[0]).count(), game.stance()), (0, Some(Stance::Aggressive)));
}

#[test]
fn an_order_to_the_dead_is_no_error() {
    let (mut game, _) = with_pack();
    let without_pack: Vec<_> = FIELD.lines().filter(|line| !line.contains("name: \"pack\"")).collect();
    game.playback.timeline.reload(scenario(&without_pack.join("\n"))).unwrap();
    game.tap(Button::Right, vec2(20.0, 3.0));
    frame::build(&mut DrawList::default(), &game, WINDOW);
    assert!(game.orders.is_empty() && game.notice().is_none());
}

#[test]
fn no_enemy_goal_is_drawn_in_either_view() {
    let mut game = field();
    let mut frame = DrawList::default();
    let ranger = game.squad("ranger")[0];
    let pack = game.squad("pack");
    game.debugger = DebuggerState { open: true, heat: true, ..DebuggerState::default() };
    game.run(5);
    game.tap(Button::Left, game.place_of(ranger));
    assert_eq!(game.subject().map(|body| body.id), Some(ranger));
    frame::build(&mut frame, &game, WINDOW);
    let with_overlays = frame.sprites.0.clone();
    assert_eq!(frame.goals.iter().map(|(id, _)| *id).collect::<Vec<_>>(), [pack, game.squad("herd")].concat());
    game.debugger.open = false;
    frame::build(&mut frame, &game, WINDOW);
    assert!(frame.sprites.0 == with_overlays && game.explain(ranger).is_none(), "the debugger tells nothing of it");

    game.act(InputAction::Reveal);
    game.update_visibility();
    frame::build(&mut frame, &game, WINDOW);
    assert!(frame.goals.iter().any(|(id, _)| *id == ranger));

    game.key(KeyCode::Tab);
    game.update_visibility();
    let mut most_solids = 0;
    for _ in 0..20 {
        game.input(InputEvent::Turned(vec2(150.0, 0.0)));
        frame::build(&mut frame, &game, WINDOW);
        most_solids = most_solids.max(frame.solids.len());
        assert!(frame.goals.iter().all(|(id, _)| game.arena().fighter(*id).unwrap().team() == game.team()));
    }
    assert!(most_solids > 50, "the enemies were in view");
}

#[test]
fn the_side_that_is_left_goes_back_to_its_script() {
    let text = FIELD.replace("at: (6, 10),", "at: (6, 10), script: [Move(to: (6, 13))],");
    let mut game = field();
    game.open(LoadedMatch::scenario(&scenario(&text), 1).unwrap());
    game.set_view([Vec2::ZERO, WINDOW]);
    let pack = game.squad("pack");
    let ranger = game.squad("ranger")[0];
    game.commander.select(pack.clone());
    game.tap(Button::Right, vec2(10.0, 8.0));
    game.key(KeyCode::Tab);
    game.run(240);
    assert!(game.place_of(pack[0]).distance(vec2(6.0, 13.0)) < 1.5);
    assert!(game.place_of(ranger).distance(vec2(14.0, 10.0)) < 0.1);
    game.key(KeyCode::Tab);
    game.run(120);
    assert!(game.place_of(ranger).distance(vec2(14.0, 14.0)) < 0.6);
}

#[test]
fn a_tracer_ends_under_the_crosshair_at_any_pitch() {
    for counts in [-150.0, 0.0, 40.0, 400.0] {
        let mut game = field();
        let mut frame = DrawList::default();
        game.key(KeyCode::Tab);
        game.input(InputEvent::Turned(vec2(0.0, counts)));
        game.input(InputEvent::Pressed(Button::Left));
        game.run(1);
        frame::build(&mut frame, &game, WINDOW);
        let end = game.playback.visuals.effects[0].ends()[1];
        let seen = frame.eye.unwrap().on_screen(Vec2::from(end.position()).extend(end.height().unwrap())).unwrap();
        assert!(seen.distance(WINDOW / 2.0) < 1.0, "{seen} at {counts}");
    }
}

#[test]
fn a_click_goes_to_the_floor_that_is_shown() {
    let depot = critters::Loader::embedded().scenario("scenarios/depot.ron").unwrap();
    let mut game = Game::new(LoadedMatch::scenario(&depot, 1).unwrap(), KeyBindings::standard());
    game.set_view([Vec2::ZERO, WINDOW]);
    game.commander.select(game.squad("wolves"));
    for (key, height) in
        [(KeyCode::PageUp, 3.0), (KeyCode::PageDown, 0.0), (KeyCode::PageDown, 0.0), (KeyCode::PageUp, 3.0)]
    {
        game.key(key);
        game.tap(Button::Right, vec2(14.0, 6.5));
        assert!(matches!(game.latest_order(), PlayerOrder::Move(to) if to.height() == Some(height)), "{key:?}");
    }
    game.act(InputAction::Reveal);
    game.update_visibility();
    let mut frame = DrawList::default();
    for (key, shown, hidden) in [(KeyCode::PageUp, "watch", "warden"), (KeyCode::PageDown, "warden", "watch")] {
        game.key(key);
        frame::build(&mut frame, &game, WINDOW);
        let has_icon = |squad| frame.goals.iter().any(|(id, _)| *id == game.squad(squad)[0]);
        assert!(has_icon(shown) && !has_icon(hidden), "{key:?}");
    }
}

#[test]
fn an_ability_key_has_one_of_the_selection_use_it_and_both_views_show_it() {
    let text = r#"Scenario(map: Open(30, 20), gunner: "foe", species: {
        "ox": (health: 500, weapon: (damage: 0, cooldown: 1, range: 0)),
        "newt": (abilities: {
            "acid": (target: Enemy, range: 9, area: 2, lasts: 9, cooldown: 30, weight: 0, effects: [Damage(1), Stun(9)]),
            "egg": (target: Own, cooldown: 30, weight: 0, effects: [Spawn("ox")]),
        }),
    }, squads: [
        (name: "far", team: "a", species: "newt", at: (4, 10), stance: Passive),
        (name: "near", team: "a", species: "newt", at: (9, 10), stance: Passive),
        (name: "foe", team: "b", species: "ox", at: (16, 10), facing: (0, 10), stance: Passive),
    ])"#;
    let mut game = Game::new(LoadedMatch::scenario(&scenario(text), 1).unwrap(), KeyBindings::standard());
    game.set_view([Vec2::ZERO, WINDOW]);
    game.run(1);
    let far = game.squad("far")[0];
    let near = game.squad("near")[0];
    let foe = game.squad("foe")[0];
    game.commander.select([far, near]);
    let drawn = |game: &mut Game| {
        let mut frame = DrawList::default();
        frame::build(&mut frame, game, WINDOW);
        let from_above = frame.sprites.0.len();
        game.gunner = GunnerInput::take_over(game.arena());
        game.update_visibility();
        frame::build(&mut frame, game, WINDOW);
        game.gunner = None;
        (from_above, frame.lights.len())
    };
    let before = drawn(&mut game);

    game.key(KeyCode::KeyQ);
    game.tap(Button::Left, game.place_of(foe));
    assert_eq!(game.latest_order(), PlayerOrder::UseOn("acid".into(), foe));
    game.run(60);
    let waits = [far, near].map(|id| game.arena().ai().abilities(id).next().unwrap().ready_in.unwrap());
    assert!(waits[0] == 0.0 && waits[1] > 25.0 && game.arena().ai().body_info(foe).unwrap().is_stunned, "{waits:?}");
    let after = drawn(&mut game);
    assert!(after.0 > before.0 + 10 && after.1 > before.1 + 10, "{before:?} {after:?}");

    game.key(KeyCode::KeyW);
    game.run(5);
    assert_eq!([game.squad("far").len(), game.squad("near").len()], [2, 2]);
}

#[test]
fn attack_move_is_armed_only_while_shift_is_held() {
    let (mut game, _) = with_pack();
    game.input_state.shift = true;
    game.key(KeyCode::KeyA);
    game.tap(Button::Left, vec2(20.0, 3.0));
    game.tap(Button::Left, vec2(25.0, 3.0));
    game.input_state.shift = false;
    game.tap(Button::Left, vec2(30.0, 3.0));
    assert_eq!((game.orders.len(), game.troops().len()), (2, 0));
}

#[test]
fn after_the_gunners_death_a_click_orders_nobody() {
    let (mut game, _) = with_pack();
    game.key(KeyCode::Tab);
    game.command(Command::kill(game.squad("ranger")[0])).unwrap();
    game.update(0.2);
    assert!(matches!(game.dialog, Some(Dialog::GunnerDied(_))));
    let tick = game.arena().ticks();
    game.tap(Button::Right, vec2(20.0, 3.0));
    game.update(0.2);
    assert!(game.orders.is_empty() && game.arena().ticks() == tick);
}

#[test]
fn a_shortcut_triggers_no_action() {
    let (mut game, _) = with_pack();
    game.input_state.control = true;
    game.key(KeyCode::KeyS);
    game.input_state.control = false;
    game.input_state.alt = true;
    game.key(KeyCode::Tab);
    assert!(game.orders.is_empty() && game.flash.is_none() && game.gunner.is_none());
    game.input_state.alt = false;
    game.key(KeyCode::Tab);
    assert!(game.gunner.is_some());
}

#[test]
fn a_modifier_that_is_bound_to_an_action_is_an_ordinary_key() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("keys.ron");
    std::fs::write(&path, "Keys(pause: [ControlLeft])").unwrap();
    let mut game = field();
    game.keys = KeyBindings::load(&path).unwrap();
    game.input_state.control = true;
    game.key(KeyCode::ControlLeft);
    assert!(game.playback.is_paused());
}

#[test]
fn a_key_held_as_the_focus_returns_triggers_nothing_even_when_it_repeats() {
    let mut game = field();
    game.input(InputEvent::KeyAlreadyDown(KeyCode::Tab));
    game.input(InputEvent::KeyDown(KeyCode::Tab));
    assert!(game.gunner.is_none());
    game.input(InputEvent::KeyUp(KeyCode::Tab));
    game.key(KeyCode::Tab);
    game.input(InputEvent::KeyAlreadyDown(KeyCode::KeyW));
    game.update(0.0);
    assert_eq!(game.gunner.as_ref().unwrap().walk, Vec2::X);
    game.input(InputEvent::FocusLost);
    game.update(0.0);
    assert_eq!(game.gunner.as_ref().unwrap().walk, Vec2::ZERO);
}

#[test]
fn a_reload_says_what_waits_for_a_restart() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("field.ron");
    std::fs::write(&path, FIELD).unwrap();
    let mut game = Game::new(LoadedMatch::file(&path, 1).unwrap(), KeyBindings::standard());
    game.update(0.2);
    std::fs::write(&path, FIELD.replace("count: 3", "count: 12")).unwrap();
    for _ in 0..5 {
        game.update(0.25);
    }
    let notice = game.notice().unwrap();
    assert!(notice.contains("`pack`") && notice.contains("F8"), "{notice}");
    game.act(InputAction::Restart);
    assert_eq!(game.squad("pack").len(), 12);
}

#[test]
fn the_commander_builds_a_wall_and_a_turret_near_its_creatures_and_nowhere_else() {
    let scenario =
        critters::Loader::embedded().scenario(critters::Loader::embedded_scenarios().next().unwrap()).unwrap();
    let mut game = Game::new(LoadedMatch::scenario(&scenario, 1).unwrap(), KeyBindings::standard());
    game.set_view([Vec2::ZERO, WINDOW]);
    game.act(InputAction::WholeMap);
    game.update_visibility();
    for (presses, at) in [(1, vec2(14.2, 16.9)), (1, vec2(14.6, 17.2)), (1, vec2(40.0, 2.0)), (2, vec2(16.4, 16.4))] {
        (0..presses).for_each(|_| game.key(KeyCode::KeyF));
        game.tap(Button::Left, at);
    }
    let places = |squad: &str| Vec::from_iter(game.squad(squad).into_iter().map(|id| game.place_of(id)));
    assert_eq!([places("walls"), places("thorns")], [[vec2(14.0, 17.0)], [vec2(16.5, 16.5)]]);
    assert!(!game.arena().terrain().can_see(critters::Line::new([14.0, 15.0], [14.0, 19.0])));
}
