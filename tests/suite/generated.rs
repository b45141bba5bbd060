//! Plays generated scenarios under random commands. Nobody stays in a wall or off the floor, everybody can still move, every
//! order ends, and a save resumes to the same hash.
//!
//! `GENERATED_SEEDS=0..2000` plays other seeds than the usual few. A fault names a save to open with `critters play`.

use crate::generator::{Generator, SIZE};
use crate::tape::distance;
use critters::{
    Arena, ArenaEvent, Command, Event, Fighter, Id, Line, Location, Order, OrderId, Outcome, Passage, Settings, Stance,
};
use std::collections::{BTreeMap, BTreeSet};

/// The seeds after the first range have each found a fault.
const USUAL_SEEDS: &str = "0..24,1055,1119,1290,1777,2117,3137,3429,3584,4461,4581,5567,10264,20363,20789,31045";
const SECOND: u32 = Arena::TICK_RATE;
/// A body has this long to get out of whatever has been put on it.
const GRACE: u32 = 3 * SECOND;

/// A match, with the books that its promises are checked against.
struct Run {
    arena: Arena,
    /// The same match, which is saved and loaded again and again.
    twin: Option<Arena>,
    /// The match as it was after the last command.
    checkpoint: Arena,
    /// The orders of the player that have not ended.
    running: BTreeSet<OrderId>,
    /// The tick since which each body has been somewhere that it cannot be.
    misplaced: BTreeMap<Id, u32>,
}

fn passage(arena: &Arena, fighter: &Fighter, from: Location, to: Location) -> Passage {
    Passage::new(from, to, fighter.radius()).by(*arena.agent_of(fighter).unwrap())
}

/// Whether a body is in the free air if it flies, and otherwise stands on a floor with room around it.
fn is_in_place(arena: &Arena, fighter: &Fighter) -> bool {
    let (at, terrain) = (fighter.location(), arena.terrain());
    let height = at.height().unwrap_or(0.0);
    if let Some(agent) = arena.agent_of(fighter).filter(|agent| agent.flies().is_some()) {
        let ground = terrain.ground_under(at);
        let [feet, head] = [0.1, 0.9].map(|share| Location::new(at.position(), height + share * agent.height()));
        let is_over_all_walls = arena.grid().is_some() && height > 1.85;
        let is_in_the_clear = is_over_all_walls || terrain.can_shoot(Line::new(feet, head));
        return terrain.can_move(passage(arena, fighter, ground, ground)) && is_in_the_clear;
    }
    let floor = terrain.walk(passage(arena, fighter, at, at));
    let hovers = arena.grid().is_some() && at.height().is_some();
    !hovers && floor.is_some_and(|floor| (floor.height().unwrap_or(0.0) - height).abs() < 0.6)
}

fn describe(arena: &Arena, fighter: &Fighter) -> String {
    let (name, species) = arena.species_of(fighter).unwrap();
    let mobility = (species.flies, species.jump.is_some(), species.climbs_walls);
    let goal = arena.ai().goal(fighter.id()).unwrap();
    format!("{} ({name}, radius {}, {mobility:?}, {goal}) at {:?}", fighter.id(), fighter.radius(), fighter.location())
}

impl Run {
    fn new(arena: Arena) -> Self {
        Self { checkpoint: arena.clone(), arena, twin: None, running: [].into(), misplaced: [].into() }
    }

    fn apply(&mut self, command: Command) {
        for arena in self.twin.iter_mut().chain([&mut self.arena]) {
            _ = arena.apply(command.clone());
        }
        self.checkpoint = self.arena.clone();
    }

    /// Describes a fault, and saves the match from before it.
    fn fault<T>(&self, what: String) -> Result<T, String> {
        let file = format!("{}/generated_{}.save", env!("CARGO_TARGET_TMPDIR"), self.arena.seed());
        self.checkpoint.save(&file).unwrap();
        Err(format!("{file}, on tick {}: {what}", self.arena.ticks()))
    }

    /// Applies a command that gives an order, and notes that order.
    fn give(&mut self, order: Command) {
        let orders = |arena: &Arena| BTreeSet::from_iter(arena.fighters().flat_map(|it| arena.ai().orders(it.id())));
        let before = orders(&self.arena);
        self.apply(order);
        self.running.extend(orders(&self.arena).difference(&before));
    }

    fn tick(&mut self) -> Result<(), String> {
        self.arena.tick();
        self.twin.iter_mut().for_each(Arena::tick);
        let arena = &self.arena;
        for event in arena.ai().events() {
            if let Event::OrderDone { order, .. }
            | Event::OrderFailed { order, .. }
            | Event::OrderCancelled { order, .. } = event
            {
                self.running.remove(order);
            }
        }
        for fighter in arena.fighters().filter(|it| arena.species_of(it).unwrap().1.speed > 0.0) {
            let is_on_the_map =
                (0..2).all(|axis| (-0.01..=SIZE[axis] + 0.01).contains(&fighter.location().position()[axis]));
            let is_excused = fighter.is_in_the_air() || arena.is_controlled(fighter.id());
            if is_on_the_map && (is_excused || is_in_place(arena, fighter)) {
                self.misplaced.remove(&fighter.id());
            } else if *self.misplaced.entry(fighter.id()).or_insert(arena.ticks()) + GRACE < arena.ticks() {
                return self.fault(format!("misplaced: {}", describe(arena, fighter)));
            }
        }
        Ok(())
    }

    /// Compares the twin with the unbroken match, and replaces it with what its save loads to.
    fn save_and_load(&mut self) -> Result<(), String> {
        let twin = self.twin.as_ref().unwrap_or(&self.arena);
        if twin.hash() != self.arena.hash() {
            return self.fault("the twin has gone another way".to_owned());
        }
        let loaded = Arena::from_bytes(&twin.to_bytes(), &Settings::default());
        self.twin = Some(loaded.or_else(|why| self.fault(why.to_string()))?);
        Ok(())
    }

    fn members(&self, order: OrderId) -> impl Iterator<Item = &Fighter> {
        self.arena.fighters().filter(move |it| self.arena.ai().orders(it.id()).any(|each| each == order))
    }

    /// One of the player's orders that has yet to end, and is not queued behind another.
    fn unfinished_order(&self) -> Option<OrderId> {
        let is_first =
            |order: &OrderId| self.members(*order).all(|it| self.arena.ai().orders(it.id()).next() == Some(*order));
        self.running.iter().copied().find(is_first)
    }

    /// Plays until the player's orders have ended. A body that is hit meanwhile is killed, so that a slow fight ends and
    /// only a stalemate lasts.
    fn finish_orders(&mut self) -> Result<(), String> {
        let start = self.arena.ticks();
        while let Some(order) = self.unfinished_order() {
            if self.arena.ticks() > start + 300 * SECOND {
                let members = Vec::from_iter(self.members(order).map(|it| describe(&self.arena, it)));
                return self.fault(format!("{order:?} does not end: {}", members.join(", ")));
            }
            self.tick()?;
            for event in self.arena.events().to_vec() {
                if let ArenaEvent::Combat(Outcome::Hit { target, .. }) = event
                    && self.arena.ticks() > start + 20 * SECOND
                {
                    self.apply(Command::kill(target));
                }
            }
        }
        Ok(())
    }

    /// Leaves one body that can move among the buildings, and sends it to the farthest of some points that it can reach.
    fn send_away(&mut self, id: Id) -> Result<(), String> {
        let can_move = |it: &&Fighter| self.arena.species_of(it).unwrap().1.speed > 0.0;
        let others = self.arena.fighters().filter(can_move).map(Fighter::id).filter(|other| *other != id);
        Vec::from_iter(others).into_iter().for_each(|other| self.apply(Command::kill(other)));
        self.give(Command::order(&[id], Order::stance(Stance::Passive).then(Order::wait(4.0))));
        self.finish_orders()?;

        let Some(fighter) = self.arena.fighter(id) else { return Ok(()) };
        let (start, terrain) = (fighter.location(), self.arena.terrain());
        let from =
            if self.arena.agent_of(fighter).unwrap().flies().is_some() { terrain.ground_under(start) } else { start };
        let [x, y] = start.position();
        let around = [[x - 5.0, y], [x + 5.0, y], [x, y - 5.0], [x, y + 5.0]];
        let rooms = around.into_iter().filter_map(|to| terrain.snap(passage(&self.arena, fighter, from, to.into())));
        let way = |to: &Location| distance(to.position(), [x, y]);
        let Some(room) = rooms.filter(|room| way(room) > 2.0).max_by(|a, b| way(a).total_cmp(&way(b))) else {
            return Ok(());
        };
        self.give(Command::order(&[id], Order::move_to(room)));
        self.finish_orders()?;
        match self.arena.fighter(id).filter(|it| {
            distance(it.location().position(), room.position()) > 4.0
                || distance(it.location().position(), [x, y]) < 0.5
        }) {
            Some(fighter) => {
                self.fault(format!("cannot move: {} from {start:?} to {room:?}", describe(&self.arena, fighter)))
            }
            None => Ok(()),
        }
    }

    fn play(&mut self, mut player: Generator) -> Result<(), String> {
        while self.arena.ticks() < 20 * SECOND {
            if let Some(order) = self.arena.ticks().is_multiple_of(29).then(|| player.order(&self.arena)).flatten() {
                self.give(order);
            }
            if let Some(change) = self.arena.ticks().is_multiple_of(13).then(|| player.change(&self.arena)).flatten() {
                self.apply(change);
            }
            if self.arena.ticks().is_multiple_of(53) {
                self.save_and_load()?;
            }
            self.tick()?;
        }
        let ids = Vec::from_iter(self.arena.fighters().map(Fighter::id));
        ids.iter().for_each(|id| self.apply(Command::release(*id)));
        self.save_and_load()?;
        self.twin = None;
        for fighter in self.arena.fighters().filter(|it| self.arena.species_of(it).unwrap().1.speed > 0.0) {
            Self::new(self.arena.clone()).send_away(fighter.id())?;
        }
        self.finish_orders()
    }
}

#[test]
fn generated_matches_break_no_promise() {
    let seeds = std::env::var("GENERATED_SEEDS").unwrap_or(USUAL_SEEDS.to_owned());
    let number = |text: &str| text.parse::<u64>().expect("the seeds are numbers and ranges, such as 0..100,500");
    let seeds = seeds.split(',').flat_map(|part| match part.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(part)..number(part) + 1,
    });
    let fault = |seed: u64| {
        let player = Generator::new(seed);
        let run = || Run::new(Arena::new(&player.scenario(), seed).unwrap()).play(player).err();
        std::panic::catch_unwind(run).unwrap_or(Some(format!("seed {seed} panics")))
    };
    let faults = Vec::from_iter(seeds.filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
