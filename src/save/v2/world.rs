//! Matches and replays.

use super::minds::Minds;
use super::resume::Resume;
use super::scenario::Plan;
use super::script::{AbilityKey, Id, MAX_COUNT, Name, Order, Place, Point, Random, Team, placed};
use crate::ai::Settings;
use crate::arena::scenario::{MAX_BODIES, MAX_FACTOR};
use crate::arena::{self, Arena, Scenario, cast, command, fighter, world};
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{self, Error};
use crate::bestiary::Species;
use crate::save::convert::{Flaw, Limited, Restore, Store, each, ensure, field, records};
use crate::save::table::Table;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
pub struct Match {
    pub scenario: Box<Plan>,
    pub minds: Minds,
    pub world: World,
}

#[derive(Serialize, Deserialize)]
pub struct Replay {
    pub start: Match,
    /// Each with the tick that it came before.
    pub commands: Vec<(u32, Command)>,
    /// A hash for each tick, and the revision of the engine that took them.
    pub checks: Vec<u32>,
    pub recorded_by: u64,
}

/// What the scenario does not say. The map is the scenario's, with the doors as they are here.
#[derive(Serialize, Deserialize)]
pub struct World {
    pub seed: u64,
    pub rng: Random,
    pub map_revision: u64,
    pub doors: Vec<bool>,
    pub fighters: Vec<Fighter>,
    pub controls: Table<Id, Controls>,
    pub windups: Vec<Windup>,
    pub bolts: Vec<Bolt>,
    pub shoves: Table<Id, Shove>,
    pub areas: Vec<Area>,
    /// For each of the scenario's items: its id while it is there, and the tick on which it comes back.
    pub pickups: Vec<(Option<Id>, Option<u32>)>,
    pub deliveries: Table<Team, u32>,
    /// The squads of the orders that run scripts, and of those that came from the timeline.
    pub scripts: Table<u64, Name>,
    pub cues: Table<u64, Name>,
    /// Reinforcements that have found no room yet, by squad.
    pub waiting: Table<Name, u32>,
    pub doomed: Vec<Id>,
}

#[derive(Serialize, Deserialize)]
pub struct Fighter {
    pub id: Id,
    pub squad: u32,
    pub at: Place,
    pub fall: f32,
    pub velocity: Point,
    pub facing: Point,
    pub health: f32,
    pub ready_at: u32,
    pub still_until: u32,
    pub boost: Option<Boost>,
    pub slow: Option<(f32, u32)>,
    pub stunned_until: Option<u32>,
    pub load: u32,
    pub trail: Vec<Point>,
}

records! {
    enum Gun for arena::Gun { Weapon, Sidearm }

    struct Controls for arena::Controls { walk: Point, facing: Point, pitch: Option<f32>, trigger: Option<Gun> }

    struct Boost for fighter::Boost { speed: f32 => 0.0..=MAX_FACTOR, damage: f32 => 0.0..=MAX_FACTOR, until: u32 }

    struct Windup for cast::Windup { due: u32, by: Id, ability: AbilityKey, target: Option<Id>, at: Place }

    struct Cast for cast::Cast {
        by: Id,
        team: Team,
        source: Option<CastSource>,
        strength: f32 => 0.0..=MAX_FACTOR * Species::MAX_HEALTH,
    }

    struct CastSource for cast::CastSource { squad: u32, species: u16, ability: AbilityKey }

    struct Impact for cast::Impact { cast: Cast, target: Option<Id>, at: Place, from: Point, next: u8 }

    struct Shove for cast::Shove { to: Point, speed: f32 => 0.0..=100.0, until: u32, then: Option<Impact> }

    struct Area for cast::Area {
        cast: Cast,
        at: Place,
        radius: f32 => 0.0..=100.0,
        is_harmful: bool,
        began: u32,
        until: u32,
    }

    struct Bolt for arena::Bolt {
        cast: Cast,
        target: Option<Id>,
        at: Place,
        velocity: Point,
        climb: f32 => -MAX_MAGNITUDE..=MAX_MAGNITUDE,
        is_lobbed: bool,
        age: u32,
        left: f32 => 0.0..=MAX_MAGNITUDE,
        struck: Option<Id>,
    }

    enum Command for command::CommandKind {
        Order { creatures: Vec<Id>, order: Order, queue: bool },
        Control(id: Id, controls: Option<Controls>),
        Door(name: Name, open: bool),
        Signal(name: Name),
        Noise(at: Place, loudness: f32),
        Reinforce(squad: Name, count: u32),
        Reload(scenario: Box<Plan>),
        SetFact(owner: Option<Id>, name: Name, value: f32),
        Spawn(squad: Name, count: u32, at: Place),
        Kill(id: Id),
        Teleport(id: Id, to: Place),
    }
}

impl Store<Command> for arena::Command {
    fn store(&self) -> Command {
        self.0.store()
    }
}

/// The rest is checked when it is applied, as for any command.
impl Restore<arena::Command> for Command {
    fn restore(&self) -> Result<arena::Command, Flaw> {
        self.restore().map(arena::Command)
    }
}

impl Match {
    pub fn of(arena: &Arena) -> Self {
        Self { scenario: arena.scenario().store(), minds: Minds::of(arena.ai()), world: World::of(arena) }
    }

    pub fn restore(&self, resume: Option<&Resume>, settings: &Settings) -> Result<Arena, Error> {
        self.minds.game.tick_rate.limit("tick_rate", Arena::TICK_RATE..=Arena::TICK_RATE)?;
        let (scenario, ai): (Scenario, _) = (field!(self.scenario), self.minds.restore(resume, settings)?);
        let mut arena = Arena::assemble(ai, world::World::new(&scenario, self.world.seed))?;
        self.world.restore_into(&mut arena).map_err(|flaw| flaw.within("world"))?;
        Ok(arena)
    }
}

impl World {
    pub fn of(Arena { world, .. }: &Arena) -> Self {
        Self {
            seed: world.seed,
            rng: world.rng.store(),
            map_revision: world.ground.terrain().revision(),
            doors: world.doors.clone(),
            fighters: world.fighters.iter().map(Fighter::of).collect(),
            controls: world.controls.store(),
            windups: world.windups.store(),
            bolts: world.bolts.store(),
            shoves: world.shoves.store(),
            areas: world.areas.store(),
            pickups: world.pickups.iter().map(|pickup| (pickup.id, pickup.due).store()).collect(),
            deliveries: world.deliveries.store(),
            scripts: world.scripts.store(),
            cues: world.cues.store(),
            waiting: world.waiting.store(),
            doomed: world.doomed.iter().map(Store::store).collect(),
        }
    }

    fn restore_into(&self, arena: &mut Arena) -> Result<(), Flaw> {
        let (scenario, world) = (arena.scenario().clone(), &mut arena.world);
        self.map_revision.limit("map_revision", 0..=MAX_COUNT)?;
        ensure(self.doors.len() == scenario.0.doors.len(), "doors", "they are not the scenario's")?;
        ensure(self.pickups.len() == scenario.0.items.len(), "pickups", "they are not the scenario's")?;
        (world.rng, world.doors, world.controls) = (field!(self.rng), field!(self.doors), field!(self.controls));
        (world.windups, world.bolts, world.deliveries) =
            (field!(self.windups), field!(self.bolts), field!(self.deliveries));
        (world.scripts, world.cues, world.waiting) = (field!(self.scripts), field!(self.cues), field!(self.waiting));
        (world.shoves, world.areas) = (field!(self.shoves), field!(self.areas));
        world.doomed = self.doomed.iter().map(Restore::restore).collect::<Result<_, _>>()?;
        self.waiting.values().copied().fold(0, u32::saturating_add).limit("waiting", 0..=MAX_BODIES)?;
        arena.hang_doors()?;
        arena.world.ground = arena.world.ground.clone().at_revision(self.map_revision);

        let mut unplaced: BTreeSet<base::Id> = arena.ai.snapshot.items.keys().copied().collect();
        each("pickups", self.pickups.iter().zip(&scenario.0.items), |(pickup, item)| {
            let (id, due) = pickup.restore()?;
            arena.world.pickups.push(arena::Pickup { id, due, ..arena::Pickup::new(item) });
            ensure(id.is_none_or(|id| unplaced.remove(&id)), "id", "the minds know no such item")
        })?;
        each("fighters", &self.fighters, |fighter| fighter.restore(arena).map(|it| arena.world.fighters.insert(it)))?;
        let bodies: u32 = arena.ai.snapshot.head_counts.iter().sum();
        ensure(bodies as usize == self.fighters.len(), "fighters", "a mind has no fighter")
    }
}

impl Fighter {
    fn of(fighter: &arena::Fighter) -> Self {
        Self {
            id: fighter.id.store(),
            squad: fighter.squad,
            at: fighter.at.store(),
            fall: fighter.fall,
            velocity: fighter.velocity.store(),
            facing: fighter.facing.store(),
            health: fighter.health,
            ready_at: fighter.ready_at,
            still_until: fighter.still_until,
            boost: fighter.boost.store(),
            slow: fighter.slow,
            stunned_until: fighter.stunned_until,
            load: fighter.load,
            trail: fighter.trail.iter().map(Store::store).collect(),
        }
    }

    fn restore(&self, arena: &Arena) -> Result<arena::Fighter, Flaw> {
        let (body, squad) = (arena.ai.body(field!(self.id))?, self.squad as usize);
        ensure(arena.fighter(body.id).is_none(), "id", "two fighters have it")?;
        ensure(squad < arena.scenario().0.squads.len(), "squad", "there is no such squad")?;
        ensure(body.team == arena.scenario().0.squads[squad].team, "squad", "it is of another team")?;
        self.health.limit("health", 0.0..=Species::MAX_HEALTH)?;
        self.slow.map(|(speed, _)| speed).limit("slow", 0.0..=1.0)?;
        self.fall.limit("fall", 0.0..=MAX_MAGNITUDE)?;
        let (at, trail): (_, Vec<glam::Vec2>) = (placed(self.at)?, field!(self.trail));
        Ok(arena::Fighter {
            velocity: field!(self.velocity),
            facing: field!(self.facing),
            ready_at: self.ready_at,
            still_until: self.still_until,
            boost: field!(self.boost),
            slow: self.slow,
            stunned_until: self.stunned_until,
            is_shoved: arena.world.shoves.contains_key(&body.id),
            load: self.load,
            fall: self.fall,
            trail: trail.into(),
            ..arena::Fighter::new(body, self.squad, arena.ai.snapshot.species(body).def.radius, at, self.health)
        })
    }
}
