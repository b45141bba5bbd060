//! Makes up scenarios that mix every feature, and the commands of a player who meddles with them. All of it is valid.

use crate::building::Building;
use crate::tape::{distance, list, rows};
use critters::{
    AbilityEffect, Arena, Command, Controls, Danger, Fighter, Gun, Location, Obstacle, Order, Scenario, Zone,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const SIZE: [f32; 2] = [32.0, 24.0];
/// The named places, around which the ground is left open so that squads have room to start.
const PLACES: [[f32; 2]; 6] = [[4.5, 4.5], [27.5, 19.5], [27.5, 4.5], [4.5, 19.5], [16.5, 11.5], [15.5, 20.5]];
const SPECIES: u32 = 4;

const STATUSES: &str = r#"{
    "poisoned": (every: 0.5, effects: [Damage(2)]),
    "rooted": (speed: 0),
    "hasted": (speed: 1.8),
    "cloaked": (hidden: true, ends_on_attack: true),
    "shielded": (absorbs: 20, arc: 120),
    "asleep": (stunned: true, ends_on_hit: true),
}"#;
const MOBILITIES: [&str; 6] = [
    "",
    r#"links: ["vent"],"#,
    "jump: (up: 1.6, down: 4, across: 2.5),",
    "jump: (up: 0.8, down: 1, across: 1),",
    "climbs_walls: true,",
    "flies: 2,",
];
const WEAPONS: [&str; 5] = [
    "None",
    "(damage: 6, cooldown: 0.6, range: 0.3)",
    r#"(damage: 2, cooldown: 1, range: 0.3, windup: 0.3, effects: [Apply("poisoned", 2)])"#,
    "(damage: 4, cooldown: 0.8, range: 6)",
    "(damage: 5, cooldown: 0.7, range: 8, projectile_speed: 16)",
];
/// Whatever heals or spawns has few charges, so that every fight comes to an end.
const ABILITIES: [&str; 13] = [
    "target: Enemy, min_range: 2, range: 7, effects: [Dash(speed: 14), Stun(0.5)]",
    "target: Enemy, shape: Line(1.5), range: 9, windup: 0.4, effects: [Dash(speed: 12, on_wall: [Stun(1)]), Knockback(1)]",
    "target: Enemy, shape: Circle, range: 2.5, windup: 0.3, effects: [Damage(3), Knockback(3)]",
    "target: Enemy, shape: Cone(70), range: 5, windup: 0.5, effects: [Damage(8)]",
    "target: Enemy, range: 8, area: 1.5, lasts: 3, lobbed: true, projectile_speed: 9, effects: [Damage(3)]",
    r#"target: Enemy, range: 6, effects: [Damage(1), Apply("rooted", 1.5)]"#,
    r#"target: Enemy, range: 6, effects: [Damage(1), Apply("asleep", 2)]"#,
    r#"target: Own, area: 4, effects: [Apply("hasted", 2)]"#,
    r#"target: Own, when: EnemyWithin(8), charges: 3, effects: [Apply("cloaked", 3), Apply("shielded", 3)]"#,
    "target: Friend, range: 3, charges: 3, effects: [Heal(15)]",
    r#"target: Own, when: Hit, charges: 1, effects: [Spawn("grub")]"#,
    r#"target: Own, when: Hit, charges: 1, effects: [Spawn("wall", up_to: 6)]"#,
    r#"target: Own, when: HealthBelow(0.7), effects: [Become("s1")]"#,
];
const DEATHS: [&str; 4] =
    ["None", "None", "(area: 2, effects: [Damage(5), Knockback(2)])", r#"(effects: [Leave("meat", effect: Heal(5))])"#];
const SCRIPTS: [&str; 6] = [
    r#"Run("patrol", {"route": ["p4", "p2", "p3"]})"#,
    r#"Run("guard", {"post": "p5"})"#,
    r#"Loop([AttackMove(to: "p1", formation: Wedge, together: true), AttackMove(to: "p0")])"#,
    r#"Each([Loop([AttackMove(to: Spot([Random], radius: 12)), Wait(0, 1)])])"#,
    r#"Do([Apply("hasted"), AttackMove(to: "p4"), Hold], finally: [Remove("hasted")])"#,
    r#"Loop([Get(item: "heal"), Wander(radius: 6, every: 2)])"#,
];

pub struct Generator {
    rng: Pcg32,
    is_a_level: bool,
    /// The seeds of the ground and of the species. A reload changes one of them.
    seeds: [u64; 2],
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        Self { is_a_level: seed % 2 == 1, seeds: rng.random(), rng }
    }

    pub fn scenario(&self) -> Scenario {
        let [mut ground, mut cast] = self.seeds.map(Pcg32::seed_from_u64);
        let fields = format!("{} {}", self.fixtures(&mut ground), inhabitants(&mut cast, self.is_a_level));
        if self.is_a_level {
            return level(&mut ground).load(&fields);
        }
        let blocks = Vec::from_iter((0..14).map(|_| (open_plot(&mut ground), *b"##~".choose(&mut ground).unwrap())));
        let letter = |x, y| {
            let covers = |[xs, ys]: &Plot| xs.contains(&(x as f32 + 0.5)) && ys.contains(&(y as f32 + 0.5));
            blocks.iter().find(|(plot, _)| covers(plot)).map_or('.', |(_, letter)| *letter as char)
        };
        crate::tape::load(&format!("{}, {fields}", rows(SIZE[0] as u32, SIZE[1] as u32, letter)))
    }

    /// The fields for places, a door, links, zones and items.
    fn fixtures(&self, rng: &mut Pcg32) -> String {
        let [foot, top] = if self.is_a_level { [", 0", ", 2.5"] } else { ["", ""] };
        let places =
            list(6, |nth| format!(r#""p{nth}": ({}, {}{foot})"#, PLACES[nth as usize][0], PLACES[nth as usize][1]));
        let [[door_x, door_y], [mud_x, mud_y], [lava_x, lava_y]] = [(); 3].map(|()| open_plot(rng));
        let corners = |x: std::ops::Range<f32>, y: std::ops::Range<f32>, [foot, top]: [&str; 2]| {
            let [left, right, near, far] = [x.start, x.end - 0.5, y.start, y.end - 0.5].map(f32::round);
            format!("from: ({left}, {near}{foot}), to: ({}, {}{top})", right.max(left + 1.0), far.max(near + 1.0))
        };
        format!(
            r#"places: {{{places}}}, doors: {{"door": ({})}},
            links: [(from: "p4", to: "p{}", kind: "vent", both_ways: {}, capacity: 2)],
            zones: [(kind: "mud", {}), (kind: "lava", {})],
            items: [(at: "p4", effect: Heal(10)), (at: "p5", effect: Carry)],"#,
            corners(door_x, door_y, [foot, top]),
            rng.random_range(0..4),
            rng.random::<bool>(),
            corners(mud_x, mud_y, [foot; 2]),
            corners(lava_x, lava_y, [foot; 2]),
        )
    }

    /// A point anywhere on the map, also in a wall. Half of them are beside a body, where a change does most harm.
    fn point(&mut self, arena: &Arena) -> Location {
        let bodies = Vec::from_iter(arena.fighters().map(|fighter| fighter.location()));
        let anywhere = SIZE.map(|side| self.rng.random_range(0.5..side - 0.5));
        let beside = bodies.choose(&mut self.rng).filter(|_| self.rng.random());
        let position = beside.map_or(anywhere, |at| at.position().map(|it| it + self.rng.random_range(-0.6..0.6)));
        let floors = arena.navmesh().map_or(Vec::new(), |mesh| mesh.floors(position));
        floors.choose(&mut self.rng).map_or(position.into(), |height| Location::new(position, *height))
    }

    /// Two opposite corners of a box that stands on the ground.
    fn corners(&mut self, arena: &Arena) -> [Location; 2] {
        let at = self.point(arena);
        let half = [(); 2].map(|()| self.rng.random_range(0.2..2.0));
        [(-1.0, 0.0), (1.0, self.rng.random_range(0.5..3.0))].map(|(side, up): (f32, f32)| {
            let position = [0, 1].map(|axis| at.position()[axis] + side * half[axis]);
            at.height().map_or(position.into(), |height| Location::new(position, height + up))
        })
    }

    /// Gives a squad or one of its members an order that comes to an end by itself. An order to a building is valid too.
    pub fn order(&mut self, arena: &Arena) -> Option<Command> {
        let (one, other) = (self.body(arena)?, self.body(arena)?);
        let [a, b] = [(); 2].map(|()| self.point(arena));
        let order = match self.rng.random_range(0..10) {
            0 | 1 => Order::move_to(a),
            2 => Order::move_to(a).together().then(Order::move_to(b)),
            3 => Order::move_to(a).lined_up_to(b),
            4 | 5 => Order::attack_move(a),
            6 => format!(r#"Timeout(10, [Attack(squad: "{}")])"#, arena.squad_of(other)).parse().unwrap(),
            7 => Order::flee(a, 6.0),
            8 => Order::scatter(4.0),
            _ => r#"[Get(item: "carry"), Hide(near: "p4", from: "p1"), Drop]"#.parse().unwrap(),
        };
        let squad = arena.ai().squad(arena.squad_of(one));
        Some(match self.rng.random_range(0..6) {
            0 => Command::order(&[one.id()], order),
            1 => Command::queue(squad, order),
            _ => Command::order(squad, order),
        })
    }

    fn body<'a>(&mut self, arena: &'a Arena) -> Option<&'a Fighter> {
        Vec::from_iter(arena.fighters()).choose(&mut self.rng).copied()
    }

    /// Changes the ground, a body or the scenario. The arena may refuse, as it does to remove a zone that is not there.
    pub fn change(&mut self, arena: &Arena) -> Option<Command> {
        let one = self.body(arena)?;
        let name = *["a", "b", "c"].choose(&mut self.rng).unwrap();
        let [from, to] = self.corners(arena);
        let way = [(); 2].map(|()| self.rng.random_range(-1.0..1.0));
        Some(match self.rng.random_range(0..17) {
            0 | 1 => Command::obstacle(name, Some(Obstacle::new(from, to).turned(self.rng.random_range(0.0..90.0)))),
            2 => Command::obstacle(name, None),
            3 => Command::zone(name, Some(Zone::new(["mud", "lava"].choose(&mut self.rng).unwrap(), from, to))),
            4 => Command::zone(name, None),
            5 => Command::door("door", self.rng.random()),
            6 | 7 => Command::spawn(["walls", "turrets"].choose(&mut self.rng).unwrap(), 1, self.point(arena)),
            8 => Command::kill(one.id()),
            9 => Command::teleport(one.id(), self.point(arena)),
            10 => Command::reinforce(&format!("q{}", self.rng.random_range(0..SPECIES)), 2),
            11 => Command::inflict(one.id(), &[AbilityEffect::Stun(1.0)]),
            12 => Command::danger(one.team(), name, Some(Danger::new(from, 3.0, 20.0))),
            13 => {
                Command::control(one.id(), Controls::new(way, way).jumping(self.rng.random()).firing(Some(Gun::Weapon)))
            }
            14 | 15 => Command::release(arena.fighters().find(|it| arena.is_controlled(it.id()))?.id()),
            _ => {
                self.seeds[self.rng.random_range(0..2)] = self.rng.random();
                Command::reload(self.scenario())
            }
        })
    }
}

/// The ranges of x and y that a rectangle covers.
type Plot = [std::ops::Range<f32>; 2];

/// A rectangle on the map that keeps clear of the named places.
fn open_plot(rng: &mut Pcg32) -> Plot {
    loop {
        let plot = SIZE.map(|side| {
            let start: f32 = rng.random_range(0.0..side - 2.0);
            start..(start + rng.random_range(0.6..6.0)).min(side - 1.0)
        });
        let nearest = |place: [f32; 2]| [0, 1].map(|axis| place[axis].clamp(plot[axis].start, plot[axis].end));
        if PLACES.iter().all(|place| distance(*place, nearest(*place)) > 3.0) {
            return plot;
        }
    }
}

/// A floor with crates, walls, decks and ramps, which may run into each other.
fn level(rng: &mut Pcg32) -> Building {
    (0..12).fold(Building::default().floor(0.0..SIZE[0], 0.0..SIZE[1], 0.0), |building, _| {
        let ([x, y], height) = (open_plot(rng), rng.random_range(0.2..3.5));
        match rng.random_range(0..4) {
            0 => building.floor(x, y, height),
            1 => building.ramp(x, y, [0.0, height]),
            _ => building.block(x, y, 0.0..height),
        }
    })
}

/// The fields for statuses, species and squads.
fn inhabitants(rng: &mut Pcg32, is_a_level: bool) -> String {
    let mut species = |nth: u32| {
        let [mobility, weapon, first, second, death] =
            [&MOBILITIES[..], &WEAPONS, &ABILITIES, &ABILITIES, &DEATHS].map(|choices| *choices.choose(rng).unwrap());
        // Each size is a navmesh to bake, so a level has only three.
        let radius: f32 = if is_a_level { *[0.25, 0.4, 0.7].choose(rng).unwrap() } else { rng.random_range(0.2..0.8) };
        format!(
            r#""s{nth}": (radius: {radius}, height: {}, speed: {}, health: {}, {mobility} weapon: {weapon}, on_death: {death},
                speed_on: {{"mud": 0.4, "lava": {}}}, max_attackers: {},
                abilities: {{"first": (cooldown: 3, {first}), "second": (cooldown: 5, {second})}}),"#,
            3.0 * radius,
            rng.random_range(2..8),
            rng.random_range(40..150),
            rng.random_range(0..2),
            ["None", "None", "2"].choose(rng).unwrap(),
        )
    };
    let species = String::from_iter((0..SPECIES).map(&mut species));
    let mut squad = |nth: u32| {
        let (count, script) = (rng.random_range(1..6), SCRIPTS.choose(rng).unwrap());
        format!(
            r#"(name: "q{nth}", team: "t{}", species: "s{nth}", count: {count}, at: "p{nth}", script: [{script}]),"#,
            nth % 2
        )
    };
    let squads = String::from_iter((0..SPECIES).map(&mut squad));
    format!(
        r#"statuses: {STATUSES},
        species: {{{species}
            "grub": (radius: 0.25, height: 0.75, health: 10, weapon: (damage: 1, cooldown: 1, range: 0.3)),
            "wall": (solid: true, speed: 0, radius: 0.5, height: 2, health: 40),
            "tower": (extends: "wall", radius: 1, weapon: (damage: 2, cooldown: 1, range: 6)),
        }},
        squads: [{squads}
            (name: "walls", team: "t0", species: "wall", count: 0, at: "p4"),
            (name: "turrets", team: "t1", species: "tower", count: 0, at: "p5"),
        ]"#
    )
}
