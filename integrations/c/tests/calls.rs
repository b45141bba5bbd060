//! What the examples leave out: refusals, levels, links, abilities and scripts.

use critters_c::{CrittersStatus as Status, *};
use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

const BESTIARY: &CStr = cr#"Bestiary(facts: {"night": 0}, own_facts: {"ammo": 3}, actions: {"dig": 1}, species: {
    "ape": (links: ["ladder"], abilities: {"roar": (target: Own, weight: 0, cooldown: 1, effects: [Heal(1)])}),
    "gun": (solid: true, speed: 0, weapon: (damage: 7, cooldown: 0.2, range: 9)),
})"#;

struct Game {
    minds: *mut CrittersMinds,
    terrain: *mut CrittersTerrain,
    ape: u64,
}

fn at(x: f32, y: f32, z: f32) -> CrittersVec3 {
    CrittersVec3 { x, y, z }
}

fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn ok(status: Status) {
    assert_eq!(status, Status::Ok, "{}", text(critters_error_message()));
}

#[track_caller]
fn refused(status: Status, expected: Status, words: &str) {
    let message = text(critters_error_message());
    assert!(status == expected && message.contains(words), "{status:?}: {message}");
}

fn read<T: Copy>(call: impl FnOnce(*mut *const T, *mut u32) -> Status) -> Vec<T> {
    let (mut first, mut count) = (null(), 0);
    ok(call(&mut first, &mut count));
    unsafe { std::slice::from_raw_parts(first, count as usize) }.to_vec()
}

impl Game {
    /// A yard, with a roof over its corner.
    fn new() -> Self {
        let floor = |y, side| {
            [(0.0, 0.0), (0.0, side), (side, side), (0.0, 0.0), (side, side), (side, 0.0)].map(|(x, z)| at(x, y, z))
        };
        let (corners, mut game) =
            ([floor(0.0, 12.0), floor(3.0, 6.0)].concat(), Self { minds: null_mut(), terrain: null_mut(), ape: 0 });
        unsafe {
            ok(critters_minds_new(BESTIARY.as_ptr(), 7, 30, &mut game.minds));
            ok(critters_navmesh_new(game.minds, corners.as_ptr(), 4, &mut game.terrain));
            ok(critters_add_creature(game.minds, c"ape".as_ptr(), 0, at(9.0, 0.0, 3.0), &mut game.ape));
        }
        game
    }

    fn group(&self) -> CrittersGroup {
        CrittersGroup { ids: &self.ape, count: 1, queued: false }
    }

    fn tick(&self) -> (CrittersIntent, Vec<CrittersEvent>) {
        unsafe {
            ok(critters_tick(self.minds, self.terrain));
            (read(|a, b| critters_intents(self.minds, a, b))[0], read(|a, b| critters_events(self.minds, a, b)))
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe {
            critters_minds_free(self.minds);
            critters_terrain_free(self.terrain);
        }
    }
}

#[test]
fn mistakes_get_a_status_and_a_message_and_change_nothing() {
    let (game, mut number, mut made) = (Game::new(), 0, null_mut());
    let (minds, mut hashes, here) = (game.minds, [0; 2], at(1.0, 0.0, 1.0));
    unsafe {
        ok(critters_hash(minds, &mut hashes[0]));
        refused(critters_tick(null_mut(), game.terrain), Status::NullPointer, "`minds`");
        refused(critters_tick(minds, null()), Status::NullPointer, "`terrain`");
        refused(critters_add_creature(minds, null(), 0, here, &mut number), Status::NullPointer, "`species`");
        refused(critters_add_creature(minds, c"ape".as_ptr(), 0, here, null_mut()), Status::NullPointer, "`id`");
        refused(critters_order_move(minds, game.group(), here, null_mut()), Status::NullPointer, "`order`");
        refused(critters_set_bodies(minds, null(), 2), Status::NullPointer, "`bodies`");
        refused(critters_intents(minds, null_mut(), &mut 0), Status::NullPointer, "`first`");
        for stale in [1, 1 << 32, u64::MAX - 1, CRITTERS_NOBODY] {
            refused(critters_remove(minds, stale), Status::StaleId, "nothing has the id");
            refused(
                critters_set_bodies(minds, &CrittersBody { id: stale, ..Default::default() }, 1),
                Status::StaleId,
                "id",
            );
        }
        let too_slow = CrittersBody { id: game.ape, slow: 1.5, ..Default::default() };
        refused(critters_set_bodies(minds, &too_slow, 1), Status::Invalid, "`speed_factor`");
        refused(critters_add_creature(minds, c"\xff".as_ptr(), 0, here, &mut number), Status::Invalid, "UTF-8");
        refused(critters_add_item(minds, c"egg".as_ptr(), 3, here, &mut number), Status::Invalid, "`item_kind`");
        refused(critters_teleport(minds, game.ape, at(1.0, f32::NAN, 1.0)), Status::Invalid, "height");
        refused(critters_order_steps(minds, game.group(), c"Hodl".as_ptr(), &mut number), Status::Invalid, "`Hold`");
        refused(critters_grid_set_cell(game.terrain, 0, 0, 1), Status::Invalid, "no grid");
        refused(critters_minds_new(c"Bestiary(specis: {})".as_ptr(), 1, 30, &mut made), Status::Invalid, ":1:10");
        refused(critters_load(b"rubbish".as_ptr(), 7, &mut made), Status::Unreadable, "save");
        ok(critters_hash(minds, &mut hashes[1]));
        critters_minds_free(made);
    }
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_creature_takes_a_ladder_to_the_roof() {
    let (game, mut order) = (Game::new(), 0);
    let mut body = CrittersBody { id: game.ape, position: at(9.0, 0.0, 3.0), health: 100.0, ..Default::default() };
    let ladder =
        CrittersLink { start: at(7.0, 0.0, 3.0), end: at(5.0, 3.0, 3.0), kind: c"ladder".as_ptr(), both_ways: false };
    unsafe {
        ok(critters_terrain_set_links(game.terrain, &ladder, 1));
        ok(critters_order_move(game.minds, game.group(), at(2.0, 3.0, 2.0), &mut order));
        let is_done = (0..300).any(|_| {
            let ((intent, events), CrittersVec3 { x, y, z }) = (game.tick(), body.position);
            body.position = at(x + intent.velocity.x / 30.0, y, z + intent.velocity.z / 30.0);
            if intent.takes_link {
                body.position = intent.link_end;
                ok(critters_end_link(game.minds, game.ape));
            }
            ok(critters_set_bodies(game.minds, &body, 1));
            events.iter().any(|it| it.kind == CrittersEventKind::OrderDone && it.order == order)
        });
        assert!(is_done && body.position.y > 2.5 && body.position.x < 3.0, "{body:?}");
    }
}

#[test]
fn scripts_and_the_game_talk_through_facts_actions_and_abilities() {
    let (game, mut order, mut ammo) = (Game::new(), 0, 0.0);
    let steps = cr#"[WaitUntil(Above("night", 0)), Add("ammo", -1), Say("Ook"), Action("dig"), Use(ability: "roar")]"#;
    unsafe {
        ok(critters_order_steps(game.minds, game.group(), steps.as_ptr(), &mut order));
        assert!(game.tick().1.is_empty());
        ok(critters_set_fact(game.minds, CRITTERS_NOBODY, c"night".as_ptr(), 1.0));
        let told = Vec::from_iter(game.tick().1.iter().map(|it| (it.kind, it.id, text(it.text))));
        assert!(told.contains(&(CrittersEventKind::Said, game.ape, "Ook".into())), "{told:?}");
        assert!(told.contains(&(CrittersEventKind::ActionAsked, game.ape, "dig".into())), "{told:?}");
        ok(critters_fact(game.minds, game.ape, c"ammo".as_ptr(), &mut ammo));
        assert_eq!(ammo, 2.0);
        ok(critters_answer(game.minds, game.ape, true));
        let roar = (0..30).map(|_| game.tick().0).find(|intent| !intent.ability.is_null()).unwrap();
        assert_eq!(text(roar.ability), "roar");
        ok(critters_report_use(game.minds, game.ape, roar.ability, roar.ability_target));
        let is_done = |_| game.tick().1.iter().any(|it| it.kind == CrittersEventKind::OrderDone);
        assert!((0..3).any(is_done), "the order ends once the effects have had time to apply");
    }
}

#[test]
fn shapes_are_for_one_teams_eyes() {
    let game = Game::new();
    game.tick();
    unsafe {
        let shapes =
            |team, reveal| read(|a, b| critters_shapes(game.minds, game.terrain, team, reveal, game.ape, a, b));
        assert!(shapes(1, false).is_empty() && shapes(1, true).len() == shapes(0, false).len());
        let icon = shapes(0, false)[0];
        assert_eq!((icon.form, text(icon.text), icon.at), (CrittersForm::Icon, "idle".into(), at(9.0, 0.0, 3.0)));
        assert_eq!(read(|a, b| critters_icon(game.minds, c"attack".as_ptr(), a, b)).len(), 4);
    }
}

fn value<T>(call: impl FnOnce(*mut T) -> Status) -> T {
    let mut result = std::mem::MaybeUninit::uninit();
    ok(call(result.as_mut_ptr()));
    unsafe { result.assume_init() }
}

#[test]
fn heights_on_a_grid_are_left_to_the_game() {
    let play = |y: f32| unsafe {
        let minds = value(|it| critters_minds_new(BESTIARY.as_ptr(), 7, 30, it));
        let terrain = value(|it| critters_grid_new(c"............\n............\n............".as_ptr(), it));
        let ape = value(|it| critters_add_creature(minds, c"ape".as_ptr(), 0, at(1.5, y, 1.5), it));
        let game = Game { minds, terrain, ape };
        ok(critters_order_move(minds, game.group(), at(10.0, 2.0 * y, 1.5), &mut 0));
        let mut body = CrittersBody { id: ape, position: at(1.5, y, 1.5), health: 100.0, ..Default::default() };
        (0..300).position(|_| {
            let (intent, events) = game.tick();
            body.position =
                at(body.position.x + intent.velocity.x / 30.0, y, body.position.z + intent.velocity.z / 30.0);
            ok(critters_set_bodies(minds, &body, 1));
            events.iter().any(|it| it.kind == CrittersEventKind::OrderDone)
        })
    };
    assert!(play(0.0).is_some() && play(0.0) == play(2.0), "{:?}", play(2.0));
}

#[test]
fn a_terrain_answers_changes_and_is_saved() {
    let Game { minds, terrain, .. } = &Game::new();
    let (minds, terrain, ape, [here, there]) =
        (*minds, *terrain, c"ape".as_ptr(), [at(8.0, 0.0, 2.0), at(8.0, 0.0, 10.0)]);
    unsafe {
        let corners = |terrain| read(|a, b| critters_find_route(terrain, minds, ape, here, there, a, b)).len();
        let straight = corners(terrain);
        let bounds =
            CrittersBox { corner: at(7.0, -1.0, 5.0), opposite: at(9.0, 2.0, 6.0), degrees: 0.0, every_floor: false };
        ok(critters_set_obstacle(terrain, c"wall".as_ptr(), bounds, false));
        assert!(!value(|it| critters_can_move(terrain, minds, ape, here, there, it)) && corners(terrain) > straight);
        assert!(!value(|it| critters_can_see(terrain, at(8.0, 1.0, 2.0), at(8.0, 1.0, 10.0), it)));
        let bytes = read(|a, b| critters_terrain_save(terrain, a, b));
        let loaded = value(|it| critters_terrain_load(bytes.as_ptr(), bytes.len() as u32, it));
        assert!(value(|it| critters_remove_obstacle(terrain, c"wall".as_ptr(), it)));
        assert!(corners(terrain) == straight && corners(loaded) > straight);
        critters_terrain_free(loaded);
        assert_eq!(value(|it| critters_floor_under(terrain, at(2.0, 9.0, 2.0), it)).at, at(2.0, 3.0, 2.0));
        assert!(read(|a, b| critters_polygons(terrain, minds, ape, a, b)).iter().filter(|it| it.is_first).count() > 1);
        refused(
            critters_can_move(terrain, minds, ape, here, at(f32::NAN, 0.0, 0.0), &mut false),
            Status::Invalid,
            "finite",
        );
    }
}

#[test]
fn a_bestiary_loads_with_its_includes_and_gives_its_numbers() {
    let game = Game::new();
    unsafe {
        let number = |path: &CStr| value(|it| critters_bestiary_number(game.minds, path.as_ptr(), it));
        assert_eq!(
            [c"species.gun.weapon.damage", c"species.ape.abilities.roar.effects.0.Heal"].map(number),
            [7.0, 1.0]
        );
        refused(
            critters_bestiary_number(game.minds, c"species.gun.wepon".as_ptr(), &mut 0.0),
            Status::Invalid,
            "nothing at",
        );
        let files = value(|it| critters_files_new(false, it));
        let add =
            |path: &CStr, text: &str| ok(critters_files_add(files, path.as_ptr(), text.as_ptr(), text.len() as u32));
        add(c"all.ron", r#"Bestiary(include: ["apes/ape.ron"])"#);
        refused(critters_load_bestiary(files, c"all.ron".as_ptr(), game.minds), Status::Invalid, "all.ron:1");
        assert!(text(value(|it| critters_files_wanted(files, it))).ends_with("apes/ape.ron"));
        add(c"apes/ape.ron", r#"Bestiary(species: {"ape": (speed: 9)})"#);
        ok(critters_load_bestiary(files, c"all.ron".as_ptr(), game.minds));
        assert_eq!(number(c"species.ape.speed"), 9.0);
        critters_files_free(files);
    }
}

#[test]
fn a_fight_shows_in_outcomes_explanations_and_sightings_and_rolls_back() {
    let game = Game::new();
    let (minds, terrain) = (game.minds, game.terrain);
    unsafe {
        let gun = value(|it| critters_add_creature(minds, c"gun".as_ptr(), 1, at(9.0, 0.0, 9.0), it));
        ok(critters_place_buildings(terrain, minds));
        ok(critters_inflict(minds, game.ape, c"[Stun(9)]".as_ptr(), CRITTERS_NOBODY));
        let copy = value(|it| critters_minds_clone(minds, it));
        let play = |minds| {
            let tick = |_| {
                ok(critters_tick(minds, terrain));
                ok(critters_rules_tick(minds, terrain));
                read(|a, b| critters_outcomes(minds, a, b))
            };
            let hits = (0..30)
                .flat_map(tick)
                .filter(|it| it.kind == CrittersOutcomeKind::Hit && (it.by, it.id) == (gun, game.ape));
            (hits.map(|it| it.amount).sum::<f32>(), value(|it| critters_hash(minds, it)))
        };
        let (harm, hash) = play(minds);
        assert!(harm > 0.0 && (harm, hash) == play(copy));
        critters_minds_free(copy);
        let info = value(|it| critters_body_info(minds, game.ape, it));
        assert_eq!((info.health, info.is_stunned), (100.0 - harm, true));
        assert_eq!(text(read(|a, b| critters_statuses(minds, game.ape, a, b))[0].name), "stunned");
        assert_eq!(text(value(|it| critters_explain(minds, terrain, gun, it)).doing), "attack ape 0");
        assert_eq!(read(|a, b| critters_explain_scores(minds, terrain, gun, a, b))[0].target, game.ape);
        let sighting = read(|a, b| critters_sightings(minds, terrain, 1, a, b))[0];
        assert_eq!((sighting.id, sighting.is_in_view), (game.ape, true));
    }
}
