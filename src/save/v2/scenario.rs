//! Scenarios.

use super::bestiary::Bestiary;
use super::digest::is_hashing;
use super::ground::Ground;
use super::script::{Name, Order, Origin, Place, Stance, Team, Test};
use crate::arena::expectation;
use crate::arena::scenario::{
    self, MAX_BODIES, MAX_DOOR_CELLS, MAX_DOORS, MAX_FACTOR, MAX_ROUTE_BUDGET, MAX_SECONDS, Scenario,
};
use crate::base::{Location, Shared};
use crate::bestiary::Species;
use crate::creature;
use crate::save::convert::{Flaw, Limited, Restore, Store, each, ensure, field, records};
use crate::save::table::Table;
use crate::terrain;

const MAX_SPREAD: f32 = terrain::Grid::LONGEST_SIDE as f32;

records! {
    enum Relation for creature::Relation { Enemy, Neutral, Allied }

    struct SquadPlan for scenario::SquadPlan {
        name: Name,
        team: Team,
        species: Name,
        at: Place,
        count: u32 => 0..=MAX_BODIES,
        spread: f32 => 0.0..=MAX_SPREAD,
        health_share: f32 => 0.0..=1.0,
        facing: Option<Place>,
        stance: Stance,
        script: Order,
        mix: Vec<(Name, u32)>,
    }

    struct ItemPlan for scenario::ItemPlan {
        name: Name,
        at: Place,
        effect: Effect,
        respawn: Option<f32> => 0.0..=MAX_SECONDS,
    }

    enum Effect for scenario::Effect {
        Heal(health: f32 => 0.0..=Species::MAX_HEALTH),
        Boost { speed: f32 => 0.0..=MAX_FACTOR, damage: f32 => 0.0..=MAX_FACTOR, seconds: f32 => 0.0..=MAX_SECONDS },
        Carry,
    }

    struct Door for scenario::Door { name: Name, block: Option<[[u32; 2]; 2]>, open: bool }

    struct Cue for scenario::Cue { time: f32 => 0.0..=MAX_SECONDS, action: Action }

    enum Action for scenario::Action {
        Order { squad: Name, order: Order, queue: bool },
        Door { name: Name, open: bool },
        Signal(name: Name),
        Noise { at: Place, loudness: f32 },
        Reinforce { squad: Name, count: u32 },
        Set { fact: Name, to: f32 },
    }

    struct Expectation for expectation::Expectation {
        text: String,
        origin: Origin,
        rate: f32 => 0.0..=1.0,
        after: f32 => 0.0..=MAX_SECONDS,
        end: f32 => 0.0..=2.0 * MAX_SECONDS,
        lasting: bool,
        fact: Fact,
    }

    enum Fact for expectation::Fact {
        Wins(team: Team),
        Lives { squad: Name, at_least: u32 },
        Dead(squad: Name),
        Near { squad: Name, at: Place, within: f32 },
        Inside { squad: Name, route: Vec<Place>, within: f32 },
        Visited { squad: Name, route: Vec<Place>, within: f32 },
        HeldFire { squad: Name, until: Option<Test> },
        Pursues { squad: Name, goal: Name },
        PickedUp { squad: Name, count: u32 },
        Holds { squad: Name, condition: Test, wanted: bool },
        Steady(squad: Option<Name>),
        Unstuck(squad: Option<Name>),
    }

    struct Plan for scenario::Plan {
        bestiary: Bestiary,
        ground: Ground,
        places: Table<Name, Vec<Place>>,
        teams: Vec<Name>,
        relations: Vec<(Team, Team, Relation)>,
        squads: Vec<SquadPlan>,
        items: Vec<ItemPlan>,
        doors: Vec<Door>,
        timeline: Vec<Cue>,
        route_budget: Option<u32>,
        director: Option<Order>,
        #[serde(skip_serializing_if = "is_hashing")]
        notes: Notes,
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Notes {
    pub title: String,
    pub about: String,
    pub commander: Option<Team>,
    pub gunner: Option<Name>,
    pub expectations: Vec<Expectation>,
    /// Those of the plan's bestiary.
    pub sources: Table<Name, Name>,
}

impl Store<Notes> for scenario::Notes {
    fn store(&self) -> Notes {
        let Self { title, about, commander, gunner, expectations } = self;
        let (title, about, commander, gunner) = (title.store(), about.store(), commander.store(), gunner.store());
        Notes { title, about, commander, gunner, expectations: expectations.store(), sources: Table::default() }
    }
}

impl Restore<scenario::Notes> for Notes {
    fn restore(&self) -> Result<scenario::Notes, Flaw> {
        Ok(scenario::Notes {
            title: field!(self.title),
            about: field!(self.about),
            commander: field!(self.commander),
            gunner: field!(self.gunner),
            expectations: field!(self.expectations),
        })
    }
}

impl Store<Box<Plan>> for Scenario {
    fn store(&self) -> Box<Plan> {
        let mut plan: Plan = (*self.0).store();
        plan.notes.sources = self.0.bestiary.0.sources.store();
        Box::new(plan)
    }
}

impl Restore<Scenario> for Box<Plan> {
    fn restore(&self) -> Result<Scenario, Flaw> {
        let mut plan: scenario::Plan = Plan::restore(self)?;
        plan.bestiary.0.edit().sources = self.notes.sources.restore()?;
        check(&plan).map(|()| Scenario(Shared::new(plan)))
    }
}

/// Scripts and conditions are left for the moment at which they are used, which checks them.
fn check(plan: &scenario::Plan) -> Result<(), Flaw> {
    plan.teams.len().limit("teams", 0..=usize::from(u8::MAX) + 1)?;
    plan.route_budget.unwrap_or(1).limit("route_budget", 1..=MAX_ROUTE_BUDGET)?;
    plan.doors.len().limit("doors", 0..=MAX_DOORS)?;
    let reinforcements = plan.timeline.iter().map(|cue| match cue.action {
        scenario::Action::Reinforce { count, .. } => count,
        _ => 0,
    });
    let bodies = plan.squads.iter().map(|squad| squad.count).chain(reinforcements).fold(0, u32::saturating_add);
    ensure(bodies <= MAX_BODIES, "squads", &format!("a scenario has at most {MAX_BODIES} creatures"))?;
    each("squads", &plan.squads, |squad| {
        Location::checked("at", squad.at)?;
        ensure(squad.at.height().is_none() == plan.ground.is_flat(), "at", "its height does not suit the map")?;
        ensure(squad.team.row() < plan.teams.len(), "team", "there is no such team")?;
        squad.mix.iter().map(|(_, count)| *count).fold(0, u32::saturating_add).limit("mix", 0..=MAX_BODIES)?;
        ensure(squad.species().all(|name| plan.bestiary.species(name).is_some()), "species", "there is no such species")
    })?;
    each("items", &plan.items, |item| Ok(Location::checked("at", item.at).map(drop)?))?;
    each("doors", &plan.doors, |door| {
        let Some([[left, top], [right, bottom]]) = door.block else { return Ok(()) };
        right.limit("to", left..=plan.ground.grid().width() - 1)?;
        bottom.limit("to", top..=plan.ground.grid().height() - 1)?;
        ensure((right - left + 1) * (bottom - top + 1) <= MAX_DOOR_CELLS, "to", "the door is too large")
    })
}
