//! A program written against release 0.1.0. If a change stops it compiling or passing, it breaks a game too.
//!
//! Give it a module for each later release, and never edit what is there. Outcomes are coarse, so that creatures may get cleverer.

use critters::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

type Xy = [f32; 2];
type Door<'a> = (&'a str, [[u32; 2]; 2], bool);
type Checked<T = ()> = Result<T, Error>;
type Parsed<T> = Result<T, Diagnostics>;

/// A game's own vector. It fits only where a parameter is still `impl Into<[f32; 2]>`.
struct Spot(f32, f32);

impl From<Spot> for Xy {
    fn from(Spot(x, y): Spot) -> Self {
        [x, y]
    }
}

/// Likewise for `impl AsRef<Path>`.
struct File(PathBuf);

impl AsRef<Path> for File {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

/// Pins signatures. `'a` is the borrow of an argument, and `'w` the type's own lifetime.
macro_rules! methods {
    ($($owner:ty { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)+ })+) => {$(
        #[allow(dead_code, clippy::extra_unused_lifetimes, clippy::type_complexity)]
        const _: () = {
            trait Pinned {
                fn pin();
            }
            impl<'w> Pinned for $owner {
                fn pin() {
                    $(let _: for<'a> fn($($argument),*) $(-> $result)? = Self::$name;)+
                }
            }
        };
    )+};
}

/// Pins the names and types of the fields of structs and variants.
macro_rules! fields {
    ($($shape:path { $($field:tt: $kind:ty),+ })+) => {
        #[allow(irrefutable_let_patterns)]
        const _: () = {$($(
            let _ = |whole| if let $shape { $field: part, .. } = whole { let _: $kind = part; };
        )+)+};
    };
}

macro_rules! variants {
    ($($owner:ident: $($variant:ident),+;)+) => { $(const _: &[$owner] = &[$($owner::$variant),+];)+ };
}

macro_rules! traits {
    ($([$($bound:tt)+] for $($owner:ty),+;)+) => {$(
        const _: () = {
            const fn implements<T: $($bound)+>() {}
            $(implements::<$owner>();)+
        };
    )+};
}

mod v0_1_1;

methods! {
    Ai {
        new(Bestiary, u64) -> Self; with_settings(Bestiary, u64, &Settings) -> Checked<Self>;
        bestiary(&Self) -> &Bestiary; set_bestiary(&mut Self, Bestiary) -> Checked;
        tick(&mut Self, &dyn Terrain); tick_rate(&Self) -> u32; ticks(&Self) -> u32; events(&Self) -> &[Event];
        add_creature(&mut Self, &str, Team, Spot) -> Checked<Id>; add_actor(&mut Self, &str, Team, Spot) -> Checked<Id>;
        add_item(&mut Self, &str, ItemKind, Spot) -> Checked<Id>; remove(&mut Self, Id) -> Checked;
        set_steered(&mut Self, Id, bool) -> Checked; set_body(&mut Self, Id, Body) -> Checked;
        relation(&Self, Team, Team) -> Relation; set_relation(&mut Self, Team, Team, Relation);
        report_shot(&mut Self, Id, Option<Id>) -> Checked; report_damage(&mut Self, Id, f32, Option<Id>) -> Checked;
        report_noise(&mut Self, Spot, f32) -> Checked; report_hazard(&mut Self, Hazard) -> Checked;
        order(&mut Self, &[Id], Order) -> Checked<OrderId>; queue(&mut Self, &[Id], Order) -> Checked<OrderId>;
        revise(&mut Self, OrderId, Order) -> Checked<bool>; holds(&Self, &[Id], &Condition) -> Checked<bool>;
        set_place(&mut Self, &str, Option<Spot>) -> Checked; signal(&mut Self, &str);
        squad(&'a Self, &str) -> &'a [Id]; add_to_squad(&mut Self, &str, &[Id]) -> Checked;
        intent(&Self, Id) -> Checked<Intent>; goal(&Self, Id) -> Checked<&str>; team_view(&Self, Team) -> TeamView<'_>;
        explain(&Self, Id, &dyn Terrain) -> Checked<Explanation>; for_each_near(&Self, Spot, f32, Box<dyn FnMut(Id)>);
        rate_ground(&Self, Id, &dyn Terrain, &[Xy]) -> Checked<Vec<f32>>;
        hash(&Self) -> u64; to_bytes(&Self) -> Vec<u8>; from_bytes(&[u8], &Settings) -> Checked<Self>;
        save(&Self, File) -> Checked; load(File, &Settings) -> Checked<Self>;
    }
    Settings { tick_rate(Self, u32) -> Self; route_budget(Self, u32) -> Self; goal_kind(Self, &str, Visit) -> Self; }
    TeamView<'w> { goal(&Self, Id) -> Option<&'w str>; explain(&Self, Id, &dyn Terrain) -> Option<Explanation>; }
    Origin { file(&Self) -> &str; line(&Self) -> u32; column(&Self) -> u32; }
    Body {
        at(Spot) -> Self; moving(Self, Spot) -> Self; with_health(Self, f32) -> Self;
        boosted(Self, Option<f32>) -> Self; carrying(Self, bool) -> Self;
    }
    Hazard { new(Spot, Spot, f32) -> Self; timed(Self, f32, f32) -> Self; fired_by(Self, Team) -> Self; }
    Intent {
        velocity(&Self) -> Xy; facing(&Self) -> Xy; drops(&Self) -> bool; target(&Self) -> Option<Id>;
        fire_at(&Self) -> Option<Id>; pick_up(&Self) -> Option<Id>; acts_on(&Self) -> Option<Id>;
    }
    Bestiary {
        standard() -> Self; declare_goal_kind(&mut Self, &str) -> Checked;
        species(&'a Self, &str) -> Option<&'a Species>; add_species(&mut Self, &str, Species) -> Checked;
        add_behaviour(&mut Self, &str, Order) -> Checked;
    }
    Weapon { new(f32, f32, f32) -> Self; }
    Order {
        move_to(Spot) -> Self; attack_move(Spot) -> Self; attack(Id) -> Self; get_item(Id) -> Self; hold() -> Self;
        follow(Id, f32) -> Self; escort(Id) -> Self; patrol(Option<Spot>) -> Self; guard(Spot) -> Self; stop() -> Self;
        ambush(Spot, Spot, f32) -> Self; flee(Spot, f32) -> Self; scatter(f32) -> Self; stance(Stance) -> Self;
        wait(f32) -> Self; goal(&str, Id, f32) -> Self; run(&str) -> Self; in_formation(Self, Formation) -> Self;
        lined_up_to(Self, Spot) -> Self; together(Self) -> Self; then(Self, Self) -> Self; forever(Self) -> Self;
        until(Self, Condition) -> Self;
    }

    Situation<'w> {
        id(&Self) -> Id; position(&Self) -> Xy; health_share(&Self) -> f32; stance(&Self) -> Stance;
        species(&'a Self) -> &'a Species; enemies(&'a Self) -> &'a [Contact<'w>]; terrain(&'a Self) -> &'a dyn Terrain;
    }
    Contact<'w> {
        id(&Self) -> Id; position(&Self) -> Xy; distance(&Self) -> f32; is_visible(&Self) -> bool;
        health_share(&Self) -> f32; species(&'a Self) -> Option<&'a Species>;
    }
    Goal<'w> {
        target(&Self) -> Option<&'w Contact<'w>>; position(&Self) -> Xy; distance(&Self) -> f32;
        source(&Self) -> Source; setting(&Self, &str) -> Option<f32>;
    }
    Score<'w> { times(&mut Self, &'static str, f32); }
    Ratings {
        add(&mut Self, Box<dyn Fn(Xy) -> f32>); repel(&mut Self, Spot, f32, f32); attract(&mut Self, Spot, f32, f32);
    }
    Act {
        stay() -> Self; go_to(Spot) -> Self; keep(Spot, f32, f32) -> Self; done() -> Self; failed(Failure) -> Self;
        acting(Self, bool) -> Self; facing(Self, Spot) -> Self;
    }

    Paddock {
        can_see(&Self, Line) -> bool; can_shoot(&Self, Line) -> bool; is_open(&Self, Passage) -> bool;
        revision(&Self) -> u64;
    }
    Line { new(Spot, Spot) -> Self; from(&Self) -> Xy; to(&Self) -> Xy; }
    Passage {
        new(Spot, Spot, f32) -> Self; from(&Self) -> Xy; to(&Self) -> Xy; radius(&Self) -> f32;
        jam(&Self) -> Option<Xy>;
    }
    Route {
        found(Option<Spot>) -> Self; none() -> Self; not_yet() -> Self; costing(Self, u32) -> Self;
        corners(&Self) -> Option<&[Xy]>;
    }
    Grid {
        new(u32, u32, Box<dyn FnMut(u32, u32) -> Cell>) -> Checked<Self>; from_rows(Vec<String>) -> Checked<Self>;
        width(&Self) -> u32; height(&Self) -> u32; cell(&Self, u32, u32) -> Cell;
        set_cell(&mut Self, u32, u32, Cell) -> Checked;
    }

    Loader {
        new() -> Self; in_memory() -> Self; embedded() -> Self; add(&mut Self, File, String) -> &mut Self;
        bestiary(&mut Self, File) -> Parsed<Bestiary>; scenario(&mut Self, File) -> Parsed<Scenario>;
        map(&mut Self, File) -> Parsed<Grid>; check(&mut Self, File) -> Parsed<Option<Scenario>>;
        warnings(&Self) -> &Diagnostics;
    }
    Watched<Bestiary> { bestiary(String) -> Self; load(&mut Self) -> Parsed<Bestiary>; }
    Watched<Scenario> {
        scenario(PathBuf) -> Self; poll(&mut Self) -> Option<Parsed<Scenario>>; warnings(&Self) -> &Diagnostics;
    }
    Diagnostics { iter(&Self) -> std::slice::Iter<'_, Diagnostic>; is_empty(&Self) -> bool; }
    Diagnostic {
        is_error(&Self) -> bool; file(&Self) -> &str; origin(&Self) -> Option<&Origin>; length(&Self) -> usize;
        message(&Self) -> &str; help(&Self) -> Option<&str>;
    }

    Scenario {
        title(&Self) -> &str; about(&Self) -> &str; bestiary(&Self) -> &Bestiary; commander(&Self) -> Team;
        gunner(&Self) -> Option<&str>; expectations(&Self) -> &[Expectation];
        script(&'a Self, &str) -> Option<&'a Order>; source(&'a Self, &str) -> Option<&'a str>;
    }
    Arena {
        new(&Scenario, u64) -> Checked<Self>; with_settings(&Scenario, u64, &Settings) -> Checked<Self>;
        tick(&mut Self); apply(&mut Self, Command) -> Checked; judge(&mut Self) -> Vec<Result<(), Miss>>;
        ai(&Self) -> &Ai; scenario(&Self) -> &Scenario; seed(&Self) -> u64; ticks(&Self) -> u32; grid(&Self) -> &Grid;
        fighter(&Self, Id) -> Option<&Fighter>; squad_of(&'a Self, &Fighter) -> &'a str; bolts(&Self) -> &[Bolt];
        species_of(&'a Self, &Fighter) -> Option<(&'a str, &'a Species)>; pickups(&Self) -> &[Pickup];
        deliveries(&Self, Team) -> u32; events(&Self) -> &[ArenaEvent]; winner(&Self) -> Option<Team>;
        hash(&Self) -> u64; to_bytes(&Self) -> Vec<u8>; from_bytes(&[u8], &Settings) -> Checked<Self>;
        is_save(File) -> bool; save(&Self, File) -> Checked; load(File, &Settings) -> Checked<Self>;
    }
    Command {
        order(&[Id], Order) -> Self; queue(&[Id], Order) -> Self; control(Id, Controls) -> Self; release(Id) -> Self;
        door(&str, bool) -> Self; signal(&str) -> Self; noise(Spot, f32) -> Self; reinforce(&str, u32) -> Self;
        reload(Scenario) -> Self;
    }
    Controls { new(Spot, Spot) -> Self; firing(Self, Option<Gun>) -> Self; }
    Fighter {
        id(&Self) -> Id; team(&Self) -> Team; position(&Self) -> Xy; velocity(&Self) -> Xy; facing(&Self) -> Xy;
        radius(&Self) -> f32; health(&Self) -> f32; is_boosted(&Self) -> bool; load(&Self) -> u32;
        ready_at(&Self) -> u32;
    }
    Bolt { position(&Self) -> Xy; velocity(&Self) -> Xy; team(&Self) -> Team; }
    Pickup { id(&Self) -> Option<Id>; name(&Self) -> &str; position(&Self) -> Xy; effect(&Self) -> Effect; }
    Expectation { origin(&Self) -> &Origin; rate(&Self) -> f32; }
    Miss { time(&Self) -> f32; }
    Lookout { observe(&mut Self, &Arena) -> Vec<Trouble>; }
    Replay {
        new(&Arena) -> Self; start(&Self) -> &Arena; end(&Self) -> u32; truncate(&mut Self, u32);
        record_command(&mut Self, &mut Arena, Command) -> Checked; record_tick(&mut Self, &mut Arena);
        advance(&Self, &mut Arena) -> Checked<bool>; is_replay(File) -> bool; to_bytes(&Self) -> Vec<u8>;
        from_bytes(&[u8], &Settings) -> Checked<Self>; save(&Self, File) -> Checked;
        load(File, &Settings) -> Checked<Self>;
    }
}

const _: fn(File) -> Parsed<Bestiary> = load_bestiary;
const _: fn(File) -> Parsed<Scenario> = load_scenario;
const _: fn(File) -> Parsed<Grid> = load_map;
const _: fn(&Ai, Id) -> Option<OrderId> = |ai, id| ai.orders(id).next();
const _: fn(&Ai) -> Option<(Id, Intent)> = |ai| ai.intents().next();
const _: fn(&Arena) -> Option<&Fighter> = |arena| arena.fighters().next();
const _: fn(&Arena) -> Option<Door<'_>> = |arena| arena.doors().next();
const _: fn(&Scenario) -> Option<(Team, &str)> = |scenario| scenario.teams().next();
const _: fn(&Loader) -> Option<String> = |loader| loader.files().next();
const _: fn() -> Option<&'static str> = || Loader::embedded_scenarios().next();
const fn _bits_of(order: OrderId) -> u64 {
    order.to_bits()
}
const _: (u64, u8) = (Id::from_bits(1_u64).to_bits(), Team::new(1_u8).number());
const _: [u32; 2] = [Arena::TICK_RATE, Grid::LONGEST_SIDE];
const _: (Effect, [Error; 2]) = (Effect::Heal(1_f32), [Error::Desync(1_u32), Error::StaleId(Id::from_bits(1))]);
const _: [fn(String) -> Error; 3] = [Error::Invalid, Error::Unreadable, Error::Io];

fields! {
    Species {
        health: f32, speed: f32, radius: f32, acceleration: Option<f32>, turn_rate: f32, retarget_speed: f32,
        snap_range: f32, sight: f32, give_up: Option<f32>, field_of_view: f32, hearing: Option<f32>, memory: f32,
        alert_delay: f32, alert_range: f32, reaction_time: f32, wander: f32, boldness: f32, variation: Variation,
        margin: f32, hold: f32, tactics: Vec<Tactic>, weapon: Option<Weapon>, sidearm: Option<Weapon>,
        goals: BTreeMap<String, Tuning>, look: String
    }
    Variation { speed: f32, wander: f32, boldness: f32 }
    Weapon {
        damage: f32, cooldown: f32, range: f32, best_range: Option<(f32, f32)>, projectile_speed: Option<f32>,
        windup: f32, aim: Aim
    }
    Tuning { weight: f32, curve: Vec<(f32, f32)>, settings: BTreeMap<String, f32> }
    Explanation {
        goals: Vec<ScoredGoal>, last_switch: Option<Switch>, enemies: Vec<KnownEnemy>, script: Vec<RunningStep>,
        stance: Stance, post: Xy, leash: Option<(Xy, f32)>, give_up: f32, best_range: Option<(f32, f32)>,
        route: Vec<Xy>, samples: Vec<(Xy, bool)>, leg: Option<Xy>
    }
    ScoredGoal {
        kind: String, target: Option<Id>, position: Xy, source: Source, score: f32, terms: Vec<(&'static str, f32)>,
        is_top: bool
    }
    Switch { tick: u32, from: String, reason: Reason }
    KnownEnemy { id: Id, position: Xy, visible: bool, age: f32 }
    RunningStep { label: String, origin: Option<Origin> }
    Trouble { id: Id, squad: String, position: Xy, dithering: Option<[String; 2]> }
    Event::GoalChanged { id: Id, from: Arc<str>, to: Arc<str>, target: Option<Id>, reason: Reason }
    Event::Stuck { id: Id } Event::Signal { name: Arc<str> } Event::OrderCancelled { order: OrderId }
    Event::OrderDone { order: OrderId } Event::OrderFailed { order: OrderId, reason: Failure }
    ArenaEvent::Shot { by: Id, from: Xy, to: Option<Xy> } ArenaEvent::Hit { by: Id, target: Id, damage: f32, at: Xy }
    ArenaEvent::Died { id: Id, team: Team, at: Xy } ArenaEvent::PickedUp { by: Id, item: Arc<str>, at: Xy }
    ArenaEvent::Delivered { by: Id, count: u32 } ArenaEvent::OrderDone { squad: Arc<str> }
    ArenaEvent::OrderFailed { squad: Arc<str>, reason: Failure } Effect::Boost { speed: f32, damage: f32, seconds: f32 }
}

variants! {
    Aim: Direct, Lead, LeadAverage; Cell: Ground, Wall, Water; Effect: Carry; Gun: Weapon, Sidearm;
    Failure: Unreachable, Stuck, Lost, NoTarget, Unable, Died; Formation: Pack, Line, Column, Wedge, Ring;
    Interest: Nothing, Enemies, Friends, Items; ItemKind: Heal, Boost, Carry; Relation: Enemy, Neutral, Allied;
    Reason: Ordered, Noticed, Outscored, Ended; Stance: Aggressive, Defensive, HoldGround, HoldFire, Passive;
    Source: Order, Script, Reaction; Tactic: FocusFire, Kite, Dodge, Retreat, Spread, Surround;
}

traits! {
    [Clone + Debug + Send + Sync + Unpin + 'static] for Act, Ai, Aim, Arena, ArenaEvent, Bestiary, Body, Bolt, Cell,
        Command, Condition, Controls, Diagnostic, Diagnostics, Effect, Error, Event, Expectation, Explanation, Failure,
        Fighter, Formation, Grid, Gun, Hazard, Id, Intent, Interest, ItemKind, KnownEnemy, Line, Loader, Lookout, Miss,
        Order, OrderId, Origin, Passage, Pickup, Ratings, Reason, Relation, Replay, Route, RunningStep, Scenario,
        ScoredGoal, Settings, Source, Species, Stance, Switch, Tactic, Team, TeamView<'static>, Trouble, Tuning,
        Variation, Watched<Bestiary>, Watched<Scenario>, Weapon;
    [Send + Sync] for Contact<'static>, Goal<'static>, Score<'static>, Situation<'static>, &dyn Terrain,
        Box<dyn GoalKind>;
    [Copy] for Act, Aim, Body, Cell, Contact<'static>, Controls, Effect, Failure, Formation, Goal<'static>, Gun, Hazard,
        Intent, Interest, ItemKind, Line, Passage, Reason, Relation, Source, Stance, Tactic, TeamView<'static>,
        Variation, Weapon;
    [Copy + Ord + Hash] for Id, OrderId, Team;
    [Eq] for Aim, Cell, Diagnostic, Diagnostics, Failure, Formation, Gun, Interest, ItemKind, Origin, Reason, Relation,
        Source, Stance, Tactic;
    [PartialEq] for ArenaEvent, Controls, Effect, Error, Event, Miss, Species, Trouble, Tuning, Variation, Weapon;
    [Default] for Bestiary, Diagnostics, Formation, Loader, Lookout, Settings, Species, Stance, Team, Tuning, Variation;
    [Serialize + DeserializeOwned] for Aim, Bestiary, Bolt, Command, Condition, Controls, Effect, Event, Expectation,
        Failure, Fighter, Formation, Grid, Gun, Hazard, Id, Intent, ItemKind, Order, OrderId, Origin, Pickup, Reason,
        Relation, Scenario, Source, Species, Stance, Tactic, Team, Tuning, Variation, Weapon;
    [Display] for Diagnostic, Expectation, Failure, Grid, Id, Origin, Trouble;
    [std::error::Error] for Diagnostics, Error, Miss;
    [FromStr<Err = Diagnostics>] for Bestiary, Condition, Order, Scenario;
    [IntoIterator<Item = &'static Diagnostic>] for &'static Diagnostics;
    [Terrain] for Grid;
}

/// Endless level ground, with no more methods than a terrain had to have.
struct Paddock;

impl Terrain for Paddock {
    fn route(&self, passage: Passage) -> Route {
        Route::found(Some(passage.to()))
    }

    fn standing_room(&self, passage: Passage) -> Option<Xy> {
        passage.to().into()
    }

    fn can_move(&self, _passage: Passage) -> bool {
        true
    }
}

/// Walks up to its target, with no more methods than a kind had to have.
struct Visit;

impl GoalKind for Visit {
    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        if goal.distance() > 1.8 { Act::go_to(goal.position()) } else { Act::done() }
    }
}

/// Grooms any friend, unasked.
struct Groom;

impl GoalKind for Groom {
    fn reacts_to(&self, _me: &Situation) -> Interest {
        Interest::Friends
    }

    fn score(&self, _me: &Situation, _goal: &Goal, score: &mut Score) {
        score.times("fondness", 3.0);
    }

    fn rate(&self, _me: &Situation, goal: &Goal, ratings: &mut Ratings) {
        ratings.attract(goal.position(), 2.0, 0.2);
    }

    fn act(&self, _me: &Situation, goal: &Goal) -> Act {
        Act::keep(goal.position(), 0.0, 1.5).acting(goal.distance() < 2.5)
    }
}

fn own_kinds() -> Settings {
    Settings::default().goal_kind("visit", Visit).goal_kind("groom", Groom)
}

/// A sheep and a friend of some species, and where the game has their bodies.
fn pair(friend: &str) -> (Ai, [(Id, Xy); 2]) {
    let text = r#"Bestiary(goal_kinds: ["visit", "groom"], species: {"sheep": (speed: 4)})"#;
    let (mut bestiary, mut ape) = (text.parse::<Bestiary>().unwrap(), Species::default());
    ape.goals.insert("groom".into(), Tuning::default());
    bestiary.add_species("ape", ape).unwrap();
    let mut ai = Ai::with_settings(bestiary, 3, &own_kinds()).unwrap();
    let bodies = [("sheep", [5.0, 5.0]), (friend, [10.0, 5.0])];
    let bodies = bodies.map(|(species, at)| (ai.add_creature(species, Team::new(0), at).unwrap(), at));
    (ai, bodies)
}

/// Runs a game's loop for up to 20 seconds, and says whether it came to `end`.
fn run_until(ai: &mut Ai, bodies: &mut [(Id, Xy)], end: impl Fn(&Ai) -> bool) -> bool {
    (0..20 * ai.tick_rate()).any(|_| {
        ai.tick(&Paddock);
        for (id, at) in bodies.iter_mut() {
            let velocity = ai.intent(*id).unwrap().velocity();
            *at = [0, 1].map(|axis| at[axis] + velocity[axis] / ai.tick_rate() as f32);
            ai.set_body(*id, Body::at(*at).moving(velocity)).unwrap();
        }
        end(ai)
    })
}

#[test]
fn orders_are_carried_out_on_a_games_own_terrain_and_across_a_save() {
    let (mut ai, mut bodies) = pair("sheep");
    let [(sheep, _), (friend, _)] = bodies;
    let errand = Order::goal("visit", friend, 80.0).then(Order::move_to(Spot(5.0, 15.0)));
    let given = ai.order(&[sheep], errand).unwrap();
    assert!(run_until(&mut ai, &mut bodies, |ai| ai.goal(sheep) == Ok("visit")));

    let mut ai = Ai::from_bytes(&ai.to_bytes(), &own_kinds()).unwrap();
    let is_done = |event: &Event| matches!(event, Event::OrderDone { order, .. } if *order == given);
    assert!(run_until(&mut ai, &mut bodies, |ai| ai.events().iter().any(is_done)));
    assert!(bodies[0].1[1] > 12.0, "{bodies:?}");
    ai.remove(sheep).unwrap();
    assert_eq!(ai.goal(sheep), Err(Error::StaleId(sheep)));
}

#[test]
fn a_games_own_reaction_is_taken_up_and_explained() {
    let (mut ai, mut bodies) = pair("ape");
    let [(sheep, _), (ape, _)] = bodies;
    assert!(run_until(&mut ai, &mut bodies, |ai| ai.intent(ape).unwrap().acts_on() == Some(sheep)));
    let goals = ai.explain(ape, &Paddock).unwrap().goals;
    assert!(goals.iter().any(|goal| goal.kind == "groom" && goal.terms.contains(&("fondness", 3.0))), "{goals:?}");
}

const HUNT: &str = r#"Scenario(
    map: Open(16, 8),
    species: {"fox": (boldness: 1, weapon: (damage: 20, cooldown: 0.4, range: 3)), "hen": (health: 20, speed: 1)},
    squads: [(name: "foxes", team: "wood", species: "fox", count: 3, at: (3, 4)),
             (name: "hens", team: "farm", species: "hen", at: (12, 4))],
)"#;

#[test]
fn a_mistake_in_a_file_is_reported_with_its_place() {
    let mut loader = Loader::in_memory();
    let mistakes = loader.add("hunt.ron", HUNT.replace("count", "cuont")).scenario("hunt.ron").unwrap_err();
    let place = |mistake: &Diagnostic| mistake.origin().is_some_and(|at| at.file() == "hunt.ron" && at.line() == 4);
    assert!(mistakes.iter().any(|mistake| mistake.is_error() && place(mistake)), "{mistakes}");
}

#[test]
fn a_match_is_won_and_its_save_and_replay_come_out_the_same() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::default());
    let file = |name| File(folder.path().join(name));
    std::fs::write(file("hunt.ron"), HUNT).unwrap();
    let mut arena = Arena::new(&load_scenario(file("hunt.ron")).unwrap(), 11).unwrap();
    let (foxes, mut replay) = (arena.ai().squad("foxes").to_vec(), Replay::new(&arena));
    let wood = arena.fighter(foxes[0]).unwrap().team();
    replay.record_command(&mut arena, Command::order(&foxes, Order::attack_move([12.0, 4.0]))).unwrap();
    (0..30 * Arena::TICK_RATE).for_each(|_| replay.record_tick(&mut arena));
    assert_eq!(arena.winner(), Some(wood));

    arena.save(file("end")).unwrap();
    replay.save(file("tape")).unwrap();
    let replay = Replay::load(file("tape"), &settings).unwrap();
    let mut rerun = replay.start().clone();
    while replay.advance(&mut rerun).unwrap() {}
    assert_eq!([rerun.hash(), Arena::load(file("end"), &settings).unwrap().hash()], [arena.hash(); 2]);
    assert!(matches!(Arena::load(file("tape"), &settings), Err(Error::Unreadable(_))));
}
