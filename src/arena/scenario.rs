//! Everything that a match starts from.

use super::expectation::Expectation;
use super::ground::ArenaTerrain;
use crate::base::Origin;
use crate::base::{CowArc, Error, Location, Name, Team};
use crate::bestiary::STANDARD_FOLDER;
use crate::bestiary::{Bestiary, Effect, Species};
use crate::creature::Relation;
use crate::script::for_each_step;
use crate::script::{Order, Stance};
use crate::terrain::Cell;
use std::collections::BTreeSet;
use std::collections::{BTreeMap, HashMap};

/// The most bodies that a scenario brings in, reinforcements included, and that are alive at once.
pub(crate) const MAX_BODIES: u32 = 1_000_000;
/// The latest time that a scenario can name, in seconds.
pub(crate) const MAX_SECONDS: f32 = 1e6;
/// The loudest noise of a timeline.
pub(crate) const MAX_LOUDNESS: f32 = 100.0;
pub(crate) const MAX_ROUTE_BUDGET: u32 = 1_000_000;
pub(crate) const MAX_DOORS: usize = 1000;
pub(crate) const MAX_DOOR_CELLS: u32 = 4096;

/// A validated match: a map, a bestiary, squads, items and a timeline. Cloning is cheap.
///
/// Load one with [`load_scenario`](crate::load_scenario) or a [`Loader`](crate::Loader).
#[derive(Clone, Debug)]
pub struct Scenario(pub(crate) CowArc<ScenarioData>);

/// The contents of a [`Scenario`], which its clones share.
#[derive(Clone, Debug)]
pub(crate) struct ScenarioData {
    pub bestiary: Bestiary,
    /// The map, with every door open.
    pub ground: ArenaTerrain,
    /// The named places and routes. A place has one point, and a route several.
    pub places: BTreeMap<Name, Vec<Location>>,
    /// The names of the teams. A team's number is its index here.
    pub teams: Vec<Name>,
    pub relations: Vec<(Team, Team, Relation)>,
    pub squads: Vec<SquadSetup>,
    pub items: Vec<ItemSetup>,
    pub doors: Vec<Door>,
    /// The timed events, sorted by time, and in file order within one time.
    pub timeline: Vec<TimelineEntry>,
    /// The route budget to use instead of the one in the settings.
    pub route_budget: Option<u32>,
    pub notes: ScenarioNotes,
    /// The scenario's director, which is a script that runs without creatures of its own.
    pub director: Option<Order>,
}

/// What a scenario holds for people and tools. None of it changes the simulation.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScenarioNotes {
    pub title: String,
    pub about: String,
    pub commander: Option<Team>,
    /// The squad whose first living member a player can take over.
    pub gunner: Option<Name>,
    /// The squads that a player may add buildings to, each with how many of them may stand at once.
    pub builds: Vec<(Name, u32)>,
    pub expectations: Vec<Expectation>,
}

/// How one squad of a scenario starts: its members, their place and their script.
#[derive(Clone, Debug)]
pub(crate) struct SquadSetup {
    pub name: Name,
    pub team: Team,
    /// The squad's species. If it has several, this is the widest.
    pub species: Name,
    pub at: Location,
    pub count: u32,
    /// The radius over which the members are scattered. At 0 they are packed together.
    pub spread: f32,
    pub health_share: f32,
    /// The point that the members look toward at the start.
    pub facing: Option<Location>,
    pub stance: Stance,
    pub script: Order,
    /// How many members there are of each species, if the squad has several.
    pub mix: Vec<(Name, u32)>,
}

impl SquadSetup {
    /// The names of all the squad's species.
    pub fn species(&self) -> impl Iterator<Item = &str> {
        self.mix.iter().map(|(name, _)| &**name).chain([&*self.species])
    }

    /// The species of the `nth` of `count` members that are added together, which keeps the proportions of the mix.
    pub fn species_of(&self, nth: usize, count: usize) -> &Name {
        let total: u64 = self.mix.iter().map(|(_, count)| u64::from(*count)).sum();
        let mut left = (2 * nth as u64 + 1) * total / (2 * count as u64);
        let found =
            self.mix.iter().find(|(_, count)| left.checked_sub((*count).into()).map(|rest| left = rest).is_none());
        found.map_or(&self.species, |(name, _)| name)
    }
}

/// How one item of a scenario starts: its place, its effect and whether it respawns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ItemSetup {
    /// The name by which scripts refer to the item.
    pub name: Name,
    pub at: Location,
    pub effect: Effect,
    /// Seconds from being taken until the item comes back, if it does.
    pub respawn: Option<f32>,
}

/// A door of the map, which is wall while closed and ground while open.
#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub name: Name,
    /// On a grid, the door's top left and bottom right cells. `None` on a level, whose navmesh knows its doors by name.
    pub block: Option<[[u32; 2]; 2]>,
    /// Whether the door is open at the start.
    pub open: bool,
}

impl Door {
    /// The lowest and highest corners of the ground that the door covers, if it is on a grid.
    pub fn corners(&self) -> Option<[Location; 2]> {
        let [[left, top], [right, bottom]] = self.block?;
        Some([[left, top], [right + 1, bottom + 1]].map(|corner| corner.map(|axis| axis as f32).into()))
    }

    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let blocks = self.block.into_iter();
        blocks.flat_map(|[[left, top], [right, bottom]]| {
            (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
        })
    }

    /// Whether the door overlaps a block of cells, given by its top left and bottom right cells.
    pub fn meets(&self, [from, to]: [[u32; 2]; 2]) -> bool {
        self.block.is_some_and(|[low, high]| (0..2).all(|axis| low[axis] <= to[axis] && from[axis] <= high[axis]))
    }

    pub fn close(&self, ground: &mut ArenaTerrain) -> Result<(), Error> {
        ground.set_door(&self.name, false, self.cells().map(|at| (at, Cell::Wall)))
    }
}

/// Something that a scenario's timeline does at a set time, in seconds.
#[derive(Clone, Debug)]
pub(crate) struct TimelineEntry {
    pub time: f32,
    pub action: TimelineAction,
}

/// What a timeline entry does when its time comes.
#[derive(Clone, Debug)]
pub(crate) enum TimelineAction {
    Order {
        squad: Name,
        order: Order,
        queue: bool,
    },
    Door {
        name: Name,
        open: bool,
    },
    Signal(Name),
    Noise {
        at: Location,
        loudness: f32,
    },
    /// Adds members to a squad, where the squad started and with its script.
    Reinforce {
        squad: Name,
        count: u32,
    },
    Set {
        fact: Name,
        to: f32,
    },
}

impl ScenarioData {
    /// The index of each squad in `squads`, by its name.
    pub fn squad_numbers(&self) -> HashMap<&str, usize> {
        self.squads.iter().enumerate().map(|(number, squad)| (&*squad.name, number)).collect()
    }
}

impl Scenario {
    /// The scenario's name for a menu. It may be empty.
    pub fn title(&self) -> &str {
        &self.0.notes.title
    }

    /// A sentence or two on what happens. It may be empty.
    pub fn about(&self) -> &str {
        &self.0.notes.about
    }

    /// The scenario's species and behaviours.
    pub fn bestiary(&self) -> &Bestiary {
        &self.0.bestiary
    }

    /// Every team, with its name.
    pub fn teams(&self) -> impl Iterator<Item = (Team, &str)> {
        (0..=u8::MAX).map(Team::new).zip(self.0.teams.iter().map(|name| &**name))
    }

    /// The team that a player commands: the one declared, or else the first.
    pub fn commander(&self) -> Team {
        self.0.notes.commander.unwrap_or_default()
    }

    /// The squad in which a player can take a body over, if the scenario declares one.
    pub fn gunner(&self) -> Option<&str> {
        self.0.notes.gunner.as_deref()
    }

    /// What the commander may build: for each, the squad that it joins, its species, and how many may stand at once.
    pub fn builds(&self) -> impl Iterator<Item = (&str, &Species, u32)> {
        self.0.notes.builds.iter().filter_map(|(name, most)| {
            let squad: &SquadSetup = self.0.squads.iter().find(|squad| squad.name == *name)?;
            Some((&**name, self.0.bestiary.species(&squad.species)?, *most))
        })
    }

    /// The scenario's `expect` list, which [`Arena::judge`](crate::Arena::judge) checks.
    pub fn expectations(&self) -> &[Expectation] {
        &self.0.notes.expectations
    }

    /// The names of the scenario's squads.
    pub fn squads(&self) -> impl Iterator<Item = &str> {
        self.0.squads.iter().map(|squad| &*squad.name)
    }

    /// The script that a squad starts with, to give it again after a player's orders.
    pub fn script(&self, squad: &str) -> Option<&Order> {
        self.0.squads.iter().find(|plan| &*plan.name == squad).map(|plan| &plan.script)
    }

    /// Where each step is written that the scenario's scripts can reach, sorted. Those of the standard behaviours are left out.
    pub fn steps(&self) -> impl Iterator<Item = &Origin> {
        let ScenarioData { squads, timeline, director, bestiary, .. } = &*self.0;
        let cues = timeline.iter().filter_map(|cue| match &cue.action {
            TimelineAction::Order { order, .. } => Some(order),
            _ => None,
        });
        let mut all: BTreeSet<&Origin> = BTreeSet::new();
        let scripts = squads.iter().map(|squad| &squad.script).chain(cues).chain(director).map(|it| &it.steps[..]);
        for_each_step(scripts, &bestiary.0.behaviours, &mut |step| all.extend(&step.origin));
        all.into_iter().filter(|origin| !origin.file().starts_with(STANDARD_FOLDER))
    }

    /// The squads whose number, place, health or facing at the start differs from an earlier version of the scenario. A
    /// [reload](crate::Command::reload) does not apply those changes: they need a restart.
    pub fn changed_starts<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a str> {
        let start = |it: &'a SquadSetup| (it.count, it.at, it.spread, it.health_share, it.facing, &it.mix);
        let numbers: HashMap<&str, usize> = earlier.0.squad_numbers();
        let old = move |name: &str| numbers.get(name).map(|number| start(&earlier.0.squads[*number]));
        let changed = self.0.squads.iter().filter(move |it| old(&it.name).is_some_and(|old| old != start(it)));
        changed.map(|squad| &*squad.name)
    }
}
