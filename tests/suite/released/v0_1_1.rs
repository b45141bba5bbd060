//! What release 0.1.1 has added. Never edit it.

use super::*;
use std::collections::BTreeSet;

type Colour = [u8; 4];

methods! {
    Ai {
        ability_use(&Self, Id) -> Option<AbilityUse<'_>>; report_use(&mut Self, Id, &str, Option<Id>) -> Checked;
        signal_from(&mut Self, &str, Id) -> Checked; signal_names(&Self) -> BTreeSet<&str>;
        fact(&Self, &str) -> Checked<f32>; set_fact(&mut Self, &str, f32) -> Checked;
        own_fact(&Self, Id, &str) -> Checked<f32>; set_own_fact(&mut Self, Id, &str, f32) -> Checked;
        answer(&mut Self, Id, bool) -> bool; direct(&mut Self, Order) -> Checked<OrderId>;
        dismiss(&mut Self, OrderId) -> bool; link(&Self, Id) -> Option<&Link>; end_link(&mut Self, Id) -> Checked;
        set_team(&mut Self, Id, Team) -> Checked; set_species(&mut Self, Id, &str) -> Checked;
        set_bodies(&mut Self, fn(Id) -> Option<Body>) -> Checked; set_facing(&mut Self, Id, Spot) -> Checked;
        teleport(&mut Self, Id, Location) -> Checked; report_new_terrain(&mut Self);
        revealed_view(&Self) -> TeamView<'_>; label(&Self, Id) -> String;
        add_creature(&mut Self, &str, Team, Location) -> Checked<Id>;
        add_actor(&mut Self, &str, Team, Location) -> Checked<Id>;
        add_item(&mut Self, &str, ItemKind, Location) -> Checked<Id>; report_noise(&mut Self, Location, f32) -> Checked;
        set_place(&mut Self, &str, Option<Location>) -> Checked;
    }
    Location { new(Spot, f32) -> Self; position(&Self) -> Xy; height(&Self) -> Option<f32>; }
    Team { colour(Self) -> Colour; }
    Body {
        at(Location) -> Self; aiming(Self, Spot) -> Self; stunned(Self, bool) -> Self; disarmed(Self, bool) -> Self;
        with_visibility(Self, f32) -> Self;
    }
    Hazard { new(Location, Spot, f32) -> Self; lasting(Self) -> Self; climbing(Self, f32) -> Self; }
    Intent {
        steady_facing(&Self) -> Xy; uses_ability(&Self) -> bool; takes_link(&Self) -> bool;
        acts_at(&Self) -> Option<Xy>; acting_location(&Self) -> Option<Location>;
    }
    Bestiary { source(&'a Self, &str) -> Option<&'a str>; }
    Ability { new(Side, f32, Option<AbilityEffect>) -> Self; }
    AbilityEffect { slow(f32, f32) -> Self; dash(f32) -> Self; spawn(&str, u32) -> Self; custom(&str, f32, f32) -> Self; }
    Order {
        use_ability(&str) -> Self; use_on(&str, Id) -> Self; use_at(&str, Location) -> Self;
        goal_at(&str, Location, f32) -> Self; move_to(Location) -> Self; attack_move(Location) -> Self;
        patrol(Option<Location>) -> Self; guard(Location) -> Self; ambush(Location, Location, f32) -> Self;
        flee(Location, f32) -> Self;
    }

    Conduct {
        instinctive(Self) -> Self; fights(Self) -> Self; flees(Self) -> Self; travels(Self) -> Self;
        collects(Self) -> Self;
    }
    Visit { conduct(&Self) -> Conduct; }
    Situation<'w> {
        for_each_friend(&Self, f32, fn(&Contact<'w>)); location(&Self) -> Location; facing(&Self) -> Xy;
        time(&Self) -> f64; cooldown(&Self) -> f32; leash(&Self) -> Option<(Xy, f32)>; agent(&Self) -> Agent;
    }
    Contact<'w> {
        location(&Self) -> Location; velocity(&Self) -> Xy; is_in_range(&Self) -> bool; is_hunting_me(&Self) -> bool;
    }
    Goal<'w> { location(&Self) -> Location; wanted_distance(&Self) -> Option<(f32, f32)>; is_current(&Self) -> bool; }
    Act {
        go_to(Location) -> Self; keep(Location, f32, f32) -> Self; facing(Self, Location) -> Self;
        acting_at(Self, Location) -> Self; holding_fire(Self, bool) -> Self;
    }

    Paddock {
        snap(&Self, Passage) -> Option<Location>; walk(&Self, Passage) -> Option<Location>;
        route_with(&Self, Passage, &RouteHints<'_>) -> Route;
    }
    Agent {
        new(&str, &Species) -> Self; is(&Self, &str) -> bool; can_take(&Self, &str) -> bool; radius(&Self) -> f32;
        height(&Self) -> f32; eye_height(&Self) -> f32; climb(&Self) -> f32; slope(&Self) -> f32;
    }
    Line {
        new(Location, Location) -> Self; by(Self, Agent) -> Self; start(&Self) -> Location; end(&Self) -> Location;
        agent(&Self) -> &Agent; target(&Self) -> Option<Id>;
    }
    Passage {
        new(Location, Location, f32) -> Self; by(Self, Agent) -> Self; start(&Self) -> Location; end(&Self) -> Location;
        agent(&Self) -> &Agent;
    }
    Link {
        new(Location, Location, &str) -> Self; both_ways(Self) -> Self; from(&Self) -> Location; to(&Self) -> Location;
        kind(&Self) -> &str; is_both_ways(&Self) -> bool;
    }
    Route { found(Option<Location>) -> Self; stage(Option<Location>) -> Self; with_link(Self, usize, &str) -> Self; }
    RouteHints<'w> { budget(&Self) -> u32; }
    Grid { set_links(&mut Self, Option<Link>) -> Checked; links(&Self) -> &[Link]; }

    Explanation { summary(&Self, &Ai) -> [String; 2]; }
    TeamView<'w> { overlay(&Self, Option<Id>, &dyn Terrain, &Overlays) -> Vec<Shape>; }
    Breakpoints { hit(&Self, &Ai) -> Option<BreakpointHit>; }
    Footprints { observe(&mut Self, &Ai, Box<dyn Fn(Location) -> bool>); }
    SwitchLog { observe(&mut Self, &Ai); }
    GoalIcon { of(&str) -> Self; kind(Self) -> &'static str; colour(Self) -> Colour; strokes(Self) -> &'static [Stroke]; }
    Stroke { outline(Self) -> Vec<Xy>; }

    Loader { on_progress(&mut Self, fn(f32)) -> &mut Self; }
    Watched<Scenario> { on_progress(&mut Self, fn(f32)) -> &mut Self; }
    Arena {
        gun(&'a Self, &Fighter, Gun) -> Option<AbilityState<'a>>; agent_of(&'a Self, &Fighter) -> Option<&'a Agent>;
        terrain(&'a Self) -> &'a dyn Terrain; links(&Self) -> &[Link]; is_controlled(&Self, Id) -> bool;
        areas(&Self) -> &[Area];
    }
    Command {
        set_fact(&str, f32) -> Self; set_own_fact(Id, &str, f32) -> Self; spawn(&str, u32, Location) -> Self;
        kill(Id) -> Self; teleport(Id, Location) -> Self;
    }
    Controls { pitched(Self, f32) -> Self; }
    Area { location(&Self) -> Location; radius(&Self) -> f32; team(&Self) -> Team; is_harmful(&Self) -> bool; }
    Bolt { location_in(&Self, f32) -> Location; arc(&Self) -> f32; }
    Fighter { location(&Self) -> Location; is_stunned(&Self) -> bool; is_slowed(&Self) -> bool; }
    Pickup { location(&Self) -> Location; }
    Replay { is_exact(&Self) -> bool; }
}

const _: fn(&Ai, Id) -> Option<AbilityState<'_>> = |ai, id| ai.abilities(id).next();
const _: fn(&Ai) -> Option<(&str, f32)> = |ai| ai.facts(None::<Id>).next();
const _: fn(&Ai) -> Option<PendingAction<'_>> = |ai| ai.actions().next();
const _: fn(&Ai) -> Option<&str> = |ai| ai.new_signals().next();
const _: fn(&Bestiary) -> Option<(&str, &Species)> = |bestiary| bestiary.all_species().next();
const _: fn(&Route) -> Option<Location> = |route| route.locations().next();
const _: fn(&Route) -> Option<(usize, &str)> = |route| route.links().next();
const _: fn(&RouteHints) -> Option<(Location, f32)> = |hints| hints.obstacles().next();
const _: fn(&TeamView) -> Option<(Id, Shape)> = |view| view.icons().next();
const _: fn(&Footprints, &Ai) -> Option<(Team, Shape)> = |prints, ai| prints.shapes(ai).next();
const _: fn(&SwitchLog, &Ai, Id) -> Option<LoggedSwitch> = |log, ai, id| log.of(ai, id).next().cloned();
const _: fn(&Arena) -> Option<(&str, u32)> = |arena| arena.waiting().next();
const _: fn(&Scenario) -> Option<&str> = |scenario| scenario.squads().chain(scenario.changed_starts(scenario)).next();
const _: [fn(f32) -> AbilityEffect; 4] =
    [AbilityEffect::Damage, AbilityEffect::Heal, AbilityEffect::Stun, AbilityEffect::Knockback];

fields! {
    Species {
        height: Option<f32>, climb: f32, slope: f32, links: Vec<String>, abilities: BTreeMap<String, Ability>,
        on_death: Option<Ability>, tags: Vec<String>, prefers: BTreeMap<String, f32>, against: BTreeMap<String, f32>,
        suspicion_rise: f32, suspicion_fade: f32
    }
    Weapon { lag: f32, scatter: f32, charges: Option<u32>, reload: Option<f32> }
    Ability {
        target: Side, effects: Vec<AbilityEffect>, cooldown: f32, range: f32, min_range: f32,
        best_range: Option<(f32, f32)>, area: Option<f32>, lasts: Option<f32>, windup: f32, charges: Option<u32>,
        reload: Option<f32>, projectile_speed: Option<f32>, lobbed: bool, aim: Aim, lag: f32, scatter: f32,
        when: Option<Condition>, only: Vec<String>, except: Vec<String>, weight: f32
    }
    AbilityEffect::Slow { speed: f32, seconds: f32 } AbilityEffect::Dash { speed: f32 }
    AbilityEffect::Spawn { species: String, up_to: u32 } AbilityEffect::Custom { name: String, help: f32, harm: f32 }
    AbilityState { name: &str, ability: &Ability, ready_in: Option<f32>, charges: Option<u32> }
    AbilityUse { name: &str, ability: &Ability, target: Option<Id>, at: Location }
    PendingAction { id: Id, name: &str, at: Option<Location>, elapsed: f32 }

    Explanation { abilities: Vec<ScoredAbility>, signals: Vec<String>, suspicion: f32 }
    ScoredAbility { name: String, score: Result<f32, &'static str>, target: Option<Id>, ready_in: Option<f32> }
    RunningStep { state: String, terms: Vec<Term> } Term { depth: usize, text: String, holds: bool, state: String }
    Breakpoints { lines: BTreeSet<(String, u32)>, signals: BTreeSet<String>, goal_of: Option<Id> }
    BreakpointHit { id: Option<Id> } LoggedSwitch { tick: u32 }
    Overlays { samples: bool, ranges: bool, route: bool, enemies: bool, query: bool, places: bool }
    Shape { form: Form, at: Location, colour: Colour } Form::Circle { 0: f32 } Form::Line { 0: Location }
    Form::Icon { 0: GoalIcon, 1: f32 } Form::Label { 0: String, 1: f32 }
    Stroke::Line { 0: &'static [Xy] } Stroke::Fill { 0: &'static [Xy] }
    Stroke::Ring { 0: Xy, 1: f32 } Stroke::Dot { 0: Xy, 1: f32 }

    Event::Signal { from: Option<Id> } Event::Spotted { id: Id, enemy: Id } Event::LostSight { id: Id, enemy: Id }
    Event::BeganDodge { id: Id } Event::BeganRetreat { id: Id, from: Option<Id> }
    Event::BeganWindup { id: Id, ability: Option<Arc<str>>, target: Option<Id> }
    Event::Said { id: Option<Id>, text: Arc<str> } Event::ActionCancelled { id: Id, name: Arc<str> }
    Event::ActionAsked { id: Id, name: Arc<str>, at: Option<Location> }
    Event::SpawnAsked { squad: Arc<str>, count: u32, at: Option<Location> }
    ArenaEvent::Shot { heights: Option<Xy> } ArenaEvent::Hit { height: Option<f32> }
    ArenaEvent::Died { height: Option<f32> } ArenaEvent::PickedUp { height: Option<f32> }
    ArenaEvent::Used { by: Id, ability: Arc<str>, target: Option<Id>, from: Location, to: Location }
    ArenaEvent::Burst { by: Id, team: Team, at: Location, radius: f32, is_harmful: bool }
    ArenaEvent::Affected { by: Id, target: Id, effect: AbilityEffect, at: Location }
}

variants! {
    AbilityEffect: Die; Form: Dot, Cross; Formation: Block, Flock; Side: Enemy, Friend, Own;
}

traits! {
    [Clone + Debug + Send + Sync + Unpin + 'static] for Ability, AbilityEffect, AbilityState<'static>,
        AbilityUse<'static>, Agent, Area, BreakpointHit, Breakpoints, Conduct, Footprints, Form, GoalIcon, Link,
        Location, LoggedSwitch, Overlays, PendingAction<'static>, RouteHints<'static>, ScoredAbility, Shape, Side,
        Stroke, SwitchLog, Term;
    [Copy] for AbilityState<'static>, AbilityUse<'static>, Agent, Area, Conduct, GoalIcon, Location, Overlays,
        PendingAction<'static>, RouteHints<'static>, Side, Stroke;
    [Eq] for Conduct, GoalIcon, Overlays, Side;
    [PartialEq] for Ability, AbilityEffect, Agent, Condition, Form, Link, Location, Shape, Stroke;
    [Default] for Breakpoints, Conduct, Footprints, Location, Overlays, SwitchLog;
    [Serialize + DeserializeOwned] for Ability, AbilityEffect, Link, Location, Side;
    [Display] for BreakpointHit, Location, LoggedSwitch;
    [From<Spot>] for Location;
    [From<Weapon>] for Ability;
}

#[cfg(feature = "navmesh")]
mod with_navmeshes {
    use super::*;

    methods! {
        Level {
            new(Option<Triangle>) -> Checked<Self>; add_door(&mut Self, &str, [Location; 2]) -> Checked;
            bounds(&Self) -> [Location; 2];
        }
        NavMesh {
            bake(&Level, Option<Agent>) -> Checked<Self>; level(&Self) -> &Level;
            bake_with_progress(&Level, Option<Agent>, Box<dyn FnMut(f32)>) -> Checked<Self>;
            cast(&Self, Location, Location) -> Option<Location>; floors(&Self, Spot) -> Vec<f32>;
            floor_under(&Self, Location) -> Option<Location>; storeys(&Self) -> Vec<f32>;
            set_links(&mut Self, Option<Link>) -> Checked; links(&Self) -> &[Link];
            set_door(&mut Self, &str, bool) -> Checked;
        }
        Loader { level(&mut Self, File) -> Parsed<Level>; navmesh(&mut Self, File, Option<Agent>) -> Parsed<NavMesh>; }
        Arena { navmesh(&Self) -> Option<&NavMesh>; }
    }

    type Triangle = [[f32; 3]; 3];
    type Shutter<'a> = (&'a str, [Location; 2], bool);

    const _: fn(File) -> Parsed<Level> = load_level;
    const _: fn(&Level) -> (usize, Option<Triangle>) = |level| (level.triangles().len(), level.triangles().next());
    const _: fn(&Level) -> Option<(&str, Location)> = |level| level.places().next();
    const _: fn(&NavMesh, &Agent) -> Option<Vec<Location>> = |mesh, agent| mesh.polygons(agent).next();
    const _: fn(&NavMesh) -> Option<Shutter<'_>> = |mesh| mesh.doors().next();

    traits! {
        [Clone + Debug + Send + Sync + Unpin + Serialize + DeserializeOwned + 'static] for Level, NavMesh;
        [PartialEq] for Level;
        [Terrain] for NavMesh;
    }
}
