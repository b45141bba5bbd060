//! A game's own goal kinds can do what the built-in ones do, through the public API alone.

use crate::building::Building;
use crate::embedding_game::{RED, beasts};
use crate::tape::{distance, load};
use critters::{
    Act, Ai, Arena, ArenaEvent, Cell, Command, Conduct, Contact, Fighter, Goal, GoalKind, Grid, Interest, Location,
    Order, Outcome, Ratings, Score, Settings, Situation,
};
use glam::Vec2;

/// Closes in, keeps clear of friends, and backs off while it reloads.
struct Skirmish;

impl GoalKind for Skirmish {
    fn conduct(&self) -> Conduct {
        Conduct::default().fights()
    }

    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Enemies
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let beyond = |(anchor, length): (Location, f32)| distance(anchor.position(), goal.position()) > length + 5.0;
        score.times("beyond the leash", f32::from(!me.leash().is_some_and(beyond)));
        score.times("in range", if goal.target().is_some_and(Contact::is_in_range) { 1.0 } else { 0.5 });
    }

    fn rate(&self, me: &Situation, _goal: &Goal, ratings: &mut Ratings) {
        me.for_each_friend(4.0, |friend| ratings.repel(friend.location(), 2.5, 1.0));
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let (near, far) = if me.cooldown() > 0.2 { (7.0, 9.0) } else { (4.0, 5.0) };
        let is_faced =
            Vec2::from(me.facing()).dot(Vec2::from(goal.position()) - Vec2::from(me.location().position())) > 0.0;
        let is_early = me.time() < goal.setting("from").unwrap_or(0.0).into();
        Act::keep(goal.position(), near, far).facing(goal.position()).holding_fire(is_early || !is_faced)
    }
}

/// Keeps away from where whoever hunts it will be.
struct Shy;

impl GoalKind for Shy {
    fn conduct(&self) -> Conduct {
        Conduct::default().flees()
    }

    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Enemies
    }

    fn score(&self, _me: &Situation, goal: &Goal, score: &mut Score) {
        let is_near = goal.distance() < if goal.is_current() { 9.0 } else { 6.0 };
        score.times("hunted", f32::from(is_near && goal.target().is_some_and(Contact::is_hunting_me)));
    }

    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        let ahead = goal.location().offset(goal.target().map_or([0.0; 2], Contact::velocity));
        Act::keep(ahead, 7.0, f32::MAX)
    }
}

/// Walks up to its position and works there.
struct Dig;

impl GoalKind for Dig {
    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        let reach = goal.wanted_distance().map_or(0.5, |(_, far)| far);
        Act::go_to(goal.position()).acting(goal.distance() <= reach)
    }
}

/// Plays for some seconds on several seeds, and gives each match with all that happened in it.
fn play(seconds: u32, squads: &str) -> impl Iterator<Item = (Arena, Vec<(u32, ArenaEvent)>)> {
    let scenario = load(&format!(
        r#"map: Open(70, 40), goal_kinds: ["skirmish", "shy", "dig"],
        species: {{
            "slinger": (weapon: (damage: 10, cooldown: 1, range: 5), goals: {{
                "attack": (weight: 0), "avoid": (weight: 0), "skirmish": (),
            }}),
            "lurker": (extends: "slinger", goals: {{"skirmish": (settings: {{"from": 5}})}}),
            "mouse": (goals: {{"avoid": (weight: 0), "shy": ()}}),
            "brute": (extends: "biter", speed: 2, sight: 40, wander: 0, tactics: []),
        }},
        squads: [{squads}]"#
    ));
    (1..=4).map(move |seed| {
        let settings = Settings::default().goal_kind("skirmish", Skirmish).goal_kind("shy", Shy).goal_kind("dig", Dig);
        let (mut arena, mut events) = (Arena::with_settings(&scenario, seed, &settings).unwrap(), Vec::new());
        while arena.ticks() < seconds * Arena::TICK_RATE {
            arena.tick();
            events.extend(arena.events().iter().map(|event| (arena.ticks(), event.clone())));
        }
        (arena, events)
    })
}

fn first<'a>(arena: &'a Arena, squad: &str) -> &'a Fighter {
    arena.fighter(arena.ai().squad(squad)[0]).unwrap()
}

#[test]
fn a_games_own_attack_kites_a_brute_to_death_and_goes_home() {
    let squads = r#"(name: "us", team: "a", species: "slinger", count: 2, at: (30, 20)),
        (name: "them", team: "b", species: "brute", at: (45, 20), stance: Aggressive)"#;
    for (arena, _) in play(25, squads) {
        assert!(arena.ai().squad("them").is_empty());
        assert!(
            arena.fighters().all(|it| it.health() == 100.0 && distance(it.location().position(), [30.0, 20.0]) < 1.5)
        );
    }
}

#[test]
fn a_games_own_attack_can_be_ordered_and_can_hold_its_fire() {
    let squads = r#"(name: "us", team: "a", species: "lurker", at: (10, 20), stance: HoldFire,
            script: [Goal(kind: "skirmish", squad: "them", priority: 100), If(Not(Failed), [Move(to: (5, 5))])]),
        (name: "them", team: "b", species: "stump", at: (20, 20))"#;
    for (arena, events) in play(20, squads) {
        let (tick, _) =
            events.iter().find(|(_, event)| matches!(event, ArenaEvent::Combat(Outcome::Shot { .. }))).unwrap();
        assert_eq!(*tick, 5 * Arena::TICK_RATE + 1);
        assert!(
            arena.ai().squad("them").is_empty()
                && distance(first(&arena, "us").location().position(), [5.0, 5.0]) < 0.5
        );
    }
}

#[test]
fn a_games_own_avoid_outruns_a_hunter_past_its_leash() {
    let squads = r#"(name: "us", team: "a", species: "mouse", at: (20, 20), script: [Leash(radius: 2), Hold]),
        (name: "them", team: "b", species: "brute", at: (8, 20), script: [Attack(squad: "us")])"#;
    for (arena, _) in play(10, squads) {
        let mouse = first(&arena, "us");
        assert!(mouse.health() == 100.0 && distance(mouse.location().position(), [20.0, 20.0]) > 8.0);
        assert!(!arena.ai().holds(&[mouse.id()], &"Calm(3)".parse().unwrap()).unwrap());
    }
}

#[test]
fn a_games_own_goal_acts_on_a_place() {
    for (mut arena, _) in play(0, r#"(name: "us", team: "a", species: "walker", at: (10, 20))"#) {
        let id = first(&arena, "us").id();
        arena.apply(Command::order(&[id], Order::goal_at("dig", [20.0, 20.0], 50.0))).unwrap();
        let acts = Vec::from_iter((0..150).map(|_| {
            arena.tick();
            arena.ai().intent(id).unwrap().acts_at()
        }));
        assert_eq!((acts[0], acts[149], arena.ai().intent(id).unwrap().acts_on()), (None, Some([20.0, 20.0]), None));
    }
}

#[test]
fn a_games_own_goal_acts_on_a_point_of_its_choosing_unless_that_is_no_number() {
    struct Throw(Location);
    impl GoalKind for Throw {
        fn act(&self, _me: &Situation, _goal: &Goal) -> Act {
            Act::stay().acting_at(self.0)
        }
    }
    let acts_at = |point| {
        let settings = Settings::default().goal_kind("throw", Throw(point));
        let mut ai = Ai::with_settings(beasts(), 1, &settings).unwrap();
        let id = ai.add_creature("hare", RED, [2.0, 2.0]).unwrap();
        ai.order(&[id], Order::goal_at("throw", [8.0, 2.0], 50.0)).unwrap();
        ai.tick(&Grid::new(10, 10, |_, _| Cell::Ground).unwrap());
        ai.intent(id).unwrap().acting_location()
    };
    assert_eq!(acts_at(Location::new([5.0, 6.0], 3.0)), Some(Location::new([5.0, 6.0], 3.0)));
    assert_eq!(acts_at([f32::NAN, 6.0].into()), None);
}

#[test]
fn a_goal_step_with_a_distance_stops_any_kind_there() {
    for (kind, start, wanted) in [("dig", 10, 6.0), ("dig", 10, 2.5), ("attack", 10, 3.0), ("avoid", 29, 8.0)] {
        let squads = format!(
            r#"(name: "us", team: "a", species: "shooter", at: ({start}, 20), stance: Passive,
                script: [Goal(kind: "{kind}", squad: "them", distance: {wanted})]),
            (name: "them", team: "b", species: "rock", at: (30, 20))"#
        );
        for (arena, _) in play(12, &squads) {
            let gap = distance(first(&arena, "us").location().position(), [30.0, 20.0]);
            assert!((gap - wanted).abs() < 0.6, "`{kind}` stands {gap} away, and not {wanted}");
        }
    }
}

#[test]
fn a_kind_with_a_built_in_name_replaces_the_built_in_one_and_loads_from_a_save() {
    struct Halt;
    impl GoalKind for Halt {
        fn act(&self, _me: &Situation, _goal: &Goal) -> Act {
            Act::stay().acting_at([7.0, 7.0])
        }
    }
    let bestiary: critters::Bestiary =
        r#"Bestiary(goal_kinds: ["orbit", "use_ability"], species: {"ant": ()})"#.parse().unwrap();
    let ground = Grid::new(20, 20, |_, _| Cell::Ground).unwrap();
    for name in ["orbit", "face"] {
        let settings = Settings::default().goal_kind(name, Halt);
        let mut ai = Ai::with_settings(bestiary.clone(), 1, &settings).unwrap();
        let ant = ai.add_creature("ant", RED, [2.0, 2.0]).unwrap();
        ai.order(&[ant], Order::goal_at(name, [9.0, 9.0], 50.0)).unwrap();
        ai.tick(&ground);
        let folder = tempfile::tempdir().unwrap();
        ai.save(folder.path().join("minds")).unwrap();
        let mut loaded = Ai::load(folder.path().join("minds"), &settings).unwrap();
        loaded.tick(&ground);
        assert_eq!(loaded.intent(ant).unwrap().acts_at(), Some([7.0, 7.0]), "{name}");
    }
}

#[test]
fn the_default_standing_room_is_the_end_if_a_body_can_stand_there() {
    struct Strip;
    impl critters::Terrain for Strip {
        fn can_move(&self, passage: critters::Passage) -> bool {
            passage.from()[1].abs() < 3.0 && passage.to()[1].abs() < 3.0
        }
        fn route(&self, passage: critters::Passage) -> critters::Route {
            critters::Route::found([passage.end()])
        }
    }
    let room = |to| critters::Terrain::standing_room(&Strip, critters::Passage::new([0.0, 9.0], to, 0.3));
    assert_eq!((room([5.0, 1.0]), room([5.0, 4.0])), (Some([5.0, 1.0]), None));
}

#[test]
fn a_goal_that_keeps_within_reach_gets_within_reach_on_any_slope() {
    struct Work(f32);
    impl GoalKind for Work {
        fn act(&self, _me: &Situation, goal: &Goal) -> Act {
            Act::keep(goal.location(), 0.0, self.0).acting(goal.distance() <= self.0)
        }
    }
    let hill = Building::default().floor(0.0..8.0, 0.0..6.0, 9.0).ramp(0.0..8.0, 6.0..16.0, [9.0, 0.0]);
    let hill = hill.floor(0.0..8.0, 16.0..26.0, 0.0);
    let starts = ["(4, 2, 9)", "(4, 24, 0)"];
    let subjects = [r#"squad: "on_the_slope""#, r#"squad: "at_the_foot""#, "place: (2, 11, 4.5)"];
    let mut idle = Vec::new();
    for (mobility, reach) in ["", "flies: 3"].into_iter().flat_map(|it| [(it, 1.5), (it, 3.0), (it, 5.0)]) {
        for (start, subject) in starts.into_iter().flat_map(|start| subjects.map(|it| (start, it))) {
            let scenario = hill.load(&format!(
                r#"goal_kinds: ["work"], species: {{"worker": (height: 0.6, {mobility})}}, squads: [
                    (name: "us", team: "a", species: "worker", at: {start}, script: [Goal(kind: "work", {subject})]),
                    (name: "on_the_slope", team: "a", species: "rock", at: (5, 11, 4.5)),
                    (name: "at_the_foot", team: "a", species: "rock", at: (7, 17, 0))]"#
            ));
            let settings = Settings::default().goal_kind("work", Work(reach));
            let mut arena = Arena::with_settings(&scenario, 1, &settings).unwrap();
            let worker = first(&arena, "us").id();
            let acts = (0..10 * Arena::TICK_RATE).filter(|_| {
                arena.tick();
                arena.ai().intent(worker).unwrap().acts_at().is_some()
            });
            if acts.count() < 90 {
                idle.push(format!("({mobility}) from {start} to {subject}, with a reach of {reach}"));
            }
        }
    }
    assert!(idle.is_empty(), "{idle:#?}");
}
