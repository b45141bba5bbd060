//! What a way costs one creature on top of its length: slow ground, the dangers that its team knows of, and buildings that
//! it would have to break. A cost is a time, measured in cells of walking on the species' best ground.

use crate::base::{Id, Location, Rect, sort_by_number};
use crate::bestiary::Tactic;
use crate::creature::Minds;
use crate::creature::assignment::{Assignment, Task};
use crate::creature::goal_key::Source;
use crate::creature::perception::Situation;
use crate::creature::world::{BodyState, CompiledSpecies, DangerSource, Relation, WorldState};
use crate::script::Stance;
use crate::terrain::{Agent, Danger, Navigator, Route, RouteCorner, RouteHints, Terrain};

/// A route is told of the dangers within this many cells of the box around its ends, plus half its length.
const DANGER_MARGIN: f32 = 30.0;
/// A route is told of this many dangers, those nearest to its straight line.
const MAX_DANGERS: usize = 128;
/// A creature counts on the help of the friends within this many cells to break a building, up to this many in all.
const HELPERS: (f32, f32) = (8.0, 3.0);

/// Which costs a creature reckons with, by its species and what it has been told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// Whether it keeps clear of guns and of where friends have died, as one does that is not out for a fight.
    pub is_wary: bool,
    /// Whether it will break an enemy's building to get to where it has been sent.
    pub breaks: bool,
}

/// What ways cost one creature just now.
#[derive(Clone, Copy)]
pub(crate) struct WayCosts<'a> {
    pub world: &'a WorldState,
    pub body: &'a BodyState,
    pub navigator: Navigator<'a>,
    pub outlook: Outlook,
}

impl Outlook {
    /// The outlook of a creature that is about to be sent somewhere.
    pub fn when_sent(species: &CompiledSpecies, assignment: &Assignment) -> Self {
        let fights: bool = species.main.is_some() && !matches!(assignment.stance(), Stance::HoldFire | Stance::Passive);
        Self { is_wary: species.uses(Tactic::Judgement) && !fights, breaks: fights }
    }
}

impl<'a> Situation<'a> {
    /// What ways cost the creature, or `None` if each costs just its length.
    #[inline]
    pub(crate) fn way_costs(&self) -> Option<WayCosts<'a>> {
        let can_matter: bool = !self.species.agent.speeds.is_empty() || self.world.dangers_to(self.body.team).is_some();
        let costs = || WayCosts::new(self.world, self.body, self.terrain(), self.outlook());
        can_matter.then(costs).filter(WayCosts::can_matter)
    }

    /// The creature's outlook. One that fights is wary only under a plain order to move. A flight rates the ground against
    /// its threats by itself, and a reaction breaks nothing.
    #[inline]
    pub(crate) fn outlook(&self) -> Outlook {
        let Outlook { is_wary, breaks } = Outlook::when_sent(self.species, self.assignment);
        let is_on_task: bool = self.top.source != Source::Reaction || self.assignment.fresh;
        let task: Option<&Task> = self.assignment.task.as_ref().filter(|_| is_on_task);
        let only_travels = |task: &Task| task.is_commanded() && self.species.goals[task.kind.row()].conduct.travels;
        let is_wary: bool = is_wary || (task.is_some_and(only_travels) && self.species.uses(Tactic::Judgement));
        Outlook { is_wary: is_wary && !self.is_fleeing(), breaks: breaks && task.is_some() }
    }
}

impl<'a> WayCosts<'a> {
    pub fn new(world: &'a WorldState, body: &'a BodyState, terrain: &'a dyn Terrain, outlook: Outlook) -> Self {
        Self { world, body, navigator: world.navigator(body, terrain), outlook }
    }

    /// The costs for a creature that is about to be sent somewhere.
    pub fn when_sent(world: &'a WorldState, minds: &Minds, body: &'a BodyState, terrain: &'a dyn Terrain) -> Self {
        let can_matter: bool =
            !world.indexes.bodies.fixed.buildings.is_empty() || world.dangers_to(body.team).is_some();
        let outlook = || Outlook::when_sent(world.species(body), &minds.get::<Assignment>(body.id));
        Self::new(world, body, terrain, if can_matter { outlook() } else { Outlook::default() })
    }

    /// The costs by which a creature chooses a place to stand. It is wary then, whatever it has been told.
    pub fn for_a_query(world: &'a WorldState, body: &'a BodyState, terrain: &'a dyn Terrain) -> Self {
        Self::new(world, body, terrain, Outlook { is_wary: world.species(body).uses(Tactic::Judgement), breaks: false })
    }

    fn can_matter(&self) -> bool {
        let known = self.world.dangers_to(self.body.team);
        // Fires and the game's own dangers sort first.
        let first = known.and_then(|known| known.all.keys().next());
        !self.navigator.agent.speeds.is_empty() || first.is_some_and(|it| self.outlook.is_wary || !it.is_for_the_wary())
    }

    /// The dangers that the creature minds and that may reach into an area.
    fn dangers_over(&self, area: Rect) -> impl Iterator<Item = Danger> {
        /// A danger reaches at most this much further for a body, apart from the body's radius.
        const BERTH: f32 = 1.0;
        let species: &CompiledSpecies = self.world.species(self.body);
        let minds = |source: &DangerSource| match source {
            DangerSource::Game(_) => true,
            DangerSource::Fire(_) => species.uses(Tactic::Dodge),
            DangerSource::Gun(_) | DangerSource::Deaths(_) => self.outlook.is_wary,
        };
        let known = self.world.dangers_to(self.body.team).filter(|_| self.can_matter());
        let near = known.into_iter().flat_map(move |known| known.over(area.grown(species.def.radius + BERTH)));
        let minded = near.filter(move |(source, _)| minds(source));
        minded.map(|(source, known)| known.to(source, species.def.radius, species.def.health, self.world.clock))
    }

    /// What the dangers on a straight way add to its cost.
    pub fn of_dangers(&self, from: Location, to: Location) -> f32 {
        self.dangers_over(Rect::around([from.xy, to.xy]))
            .map(|danger| danger.cost_along(self.navigator, from, to))
            .sum()
    }

    /// What a straight way costs on top of its length.
    pub fn surcharge(&self, from: Location, to: Location) -> f32 {
        self.navigator.delay(from, to) + self.of_dangers(from, to)
    }

    /// The whole cost of the route from the creature to a place, and the work of finding it. It is `None` if the terrain has
    /// no route ready. The part beyond a first stage counts as straight.
    pub fn of_route(&self, to: Location) -> Option<(f32, u32)> {
        const BUDGET: u32 = 200;
        let from: Location = self.navigator.standing_room(self.body.at, self.body.at)?;
        let room: Location = self.navigator.standing_room(from, to)?;
        let hints = RouteHints { dangers: &self.dangers_between(from, room), budget: BUDGET, ..RouteHints::NONE };
        let route: Route = self.navigator.terrain.route_with(self.navigator.passage(from, room), &hints);
        let step = |(cost, at, link): (f32, Location, Option<f32>), corner: &RouteCorner| {
            let agent: &Agent = self.navigator.agent;
            let link_cost: Option<f32> = corner.link.as_ref().map(|link| link.cost(agent) - link.saving(agent));
            (cost + link.unwrap_or_else(|| self.of_way(at, corner.at)), corner.at, link_cost)
        };
        let (cost, end, _) = route.corners.iter().filter(|corner| corner.at.is_sane()).fold((0.0, from, None), step);
        route.is_found().then(|| (cost + end.distance(to), route.work))
    }

    /// The whole cost of a straight way.
    pub fn of_way(&self, from: Location, to: Location) -> f32 {
        from.xy.distance(to.xy) + self.surcharge(from, to)
    }

    /// The dangers that a search for a route has to be told of.
    pub fn dangers_between(&self, from: Location, to: Location) -> Vec<Danger> {
        let area: Rect = Rect::around([from.xy, to.xy]).grown(DANGER_MARGIN + from.xy.distance(to.xy) / 2.0);
        let mut dangers: Vec<Danger> = self.dangers_over(area).collect();
        if dangers.len() > MAX_DANGERS {
            sort_by_number(&mut dangers, |it| it.at.nearest_on(from, to).xy.distance(it.at.xy) - it.radius);
            dangers.truncate(MAX_DANGERS);
        }
        dangers
    }

    /// The enemies' buildings that the creature would break, each with the harm a second that it can do to it.
    fn targets(&self) -> impl Iterator<Item = (&'a BodyState, f32)> {
        let (world, species) = (self.world, self.world.species(self.body));
        let buildings: &[Id] = if self.outlook.breaks { &world.indexes.bodies.fixed.buildings } else { &[] };
        let harm = move |building: &BodyState| {
            let weapons = species.abilities_and_weapon().iter().filter(|ability| ability.is_a_weapon());
            let accepted = weapons.filter(|weapon| weapon.accepts(world.tags(building)));
            accepted.map(|weapon| species.damage(weapon, world.tags(building)) / weapon.period).sum::<f32>()
        };
        let enemies = buildings.iter().filter_map(|id| world.get(*id)).filter(|it| world.is_enemy(self.body, it));
        enemies.map(move |building| (building, harm(building))).filter(|(_, harm)| *harm > 0.0)
    }

    /// The standing room nearest to `to` that the creature can get to, if need be by breaking buildings.
    pub fn standing_room(&self, from: Location, to: Location) -> Option<Location> {
        if self.targets().next().is_some() {
            return self.navigator.standing_room_past_buildings(from, to);
        }
        self.navigator.standing_room(from, to)
    }

    /// The buildings that the creature would break, in the order of their ids, each with the cost of that.
    pub fn breakable(&self) -> Vec<(Id, f32)> {
        if self.targets().next().is_none() {
            return Vec::new();
        }
        let mut crew: f32 = 0.0;
        for team in self.world.teams(self.body.team, Relation::Allied) {
            team.members.all_near(self.body.at.xy, HELPERS.0, |_, row| {
                let species: &CompiledSpecies = self.world.species(&self.world.rows[*row as usize]);
                crew += f32::from(species.main.is_some() && species.def.speed > 0.0);
            });
        }
        let speed: f32 = self.world.species(self.body).def.speed * self.navigator.agent.speeds.best();
        let cost = |(building, harm): (&BodyState, f32)| {
            (building.id, building.health.max(0.0) / (harm * crew.clamp(1.0, HELPERS.1)) * speed)
        };
        let mut costs: Vec<(Id, f32)> = self.targets().map(cost).collect();
        costs.sort_unstable_by_key(|(id, _)| *id);
        costs
    }
}
