//! `WorldState`: the one view of the world that every mind decides from. Minds only read it, so they can think in any
//! order.

use super::ability::CompiledAbility;
use super::body::{BodyState, Item, LOOK_EVERY, Noise, Role, Traversal};
use super::dangers::TeamDangers;
use super::difficulty::Difficulty;
use super::effects::PendingEffects;
use super::fixed::FixedBodies;
use super::hazard::Hazard;
use super::indexes::{TeamIndex, WorldIndexes, rebuild_items};
use super::reports::Relation;
use super::species::CompiledSpecies;
use super::status_table::StatusTable;
use super::statuses::BodyStatuses;
use super::timers::{Timer, TimerTable};
use super::trails::Trails;
use super::turns::Turns;
use super::warnings::HazardWarnings;
use crate::base::{DefinitionFault, Id, Location, Team, TickClock, parallel};
use crate::terrain::{Line, Navigator, Terrain};
use glam::Vec2;
use litemap::LiteMap;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct WorldState {
    pub clock: TickClock,
    /// Every body and item, indexed by the row of its id.
    pub rows: Vec<BodyState>,
    /// The number of bodies of each team.
    pub head_counts: Vec<u32>,
    pub items: LiteMap<Id, Item>,
    /// For an item or a friend, and a team: the member of that team who has set out for it.
    pub claims: LiteMap<(Id, Team), Id>,
    /// The relation of each pair of teams, with the lower team first. Pairs that are missing are enemies.
    pub relations: LiteMap<(Team, Team), Relation>,
    /// The bodies that have changed their team since the last tick, each with the team that it had then.
    pub former_teams: FxHashMap<Id, Team>,
    /// Where actors point their weapons, as unit vectors, if the game says.
    pub aims: FxHashMap<Id, Vec2>,
    pub traversals: LiteMap<Id, Traversal>,
    pub timers: TimerTable,
    /// Effects other than damage that are on their way to a body, and the last tick on which they can land.
    pub pending_effects: FxHashMap<Id, (PendingEffects, u32)>,
    /// The visibility of each body that is not in plain view.
    pub visibilities: FxHashMap<Id, f32>,
    /// The statuses of each body that has any.
    pub statuses: BTreeMap<Id, BodyStatuses>,
    /// The turns at each body that has a `max_attackers`, and that anyone wants to attack.
    pub turns: LiteMap<Id, Turns>,
    /// The difficulty of each team that does not have the default one.
    pub difficulties: FxHashMap<Team, Difficulty>,
    pub trails: Trails,
    pub hazards: Vec<Hazard>,
    /// The dangers that each team knows of, by the team's number.
    pub dangers: Vec<TeamDangers>,
    pub noises: Vec<Noise>,
    pub species: Arc<[CompiledSpecies]>,
    pub status_table: StatusTable,
    pub indexes: WorldIndexes,
}

impl WorldState {
    pub fn new(clock: TickClock) -> Self {
        Self {
            clock,
            rows: Vec::new(),
            head_counts: Vec::new(),
            items: LiteMap::new(),
            claims: LiteMap::new(),
            relations: LiteMap::new(),
            former_teams: FxHashMap::default(),
            aims: FxHashMap::default(),
            traversals: LiteMap::new(),
            timers: TimerTable::default(),
            pending_effects: FxHashMap::default(),
            visibilities: FxHashMap::default(),
            statuses: BTreeMap::new(),
            turns: LiteMap::new(),
            difficulties: FxHashMap::default(),
            trails: Trails::default(),
            hazards: Vec::new(),
            dangers: Vec::new(),
            noises: Vec::new(),
            species: Arc::default(),
            status_table: StatusTable::default(),
            indexes: WorldIndexes::default(),
        }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&BodyState> {
        self.rows.get(id.row()).filter(|row| row.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut BodyState> {
        self.rows.get_mut(id.row()).filter(|row| row.id == id)
    }

    /// Whether the id names a living creature that no player has taken over.
    #[inline]
    pub fn is_steered(&self, id: Id) -> bool {
        self.get(id).is_some_and(|row| row.role == Role::Creature)
    }

    #[inline]
    pub fn species(&self, body: &BodyState) -> &CompiledSpecies {
        &self.species[usize::from(body.species)]
    }

    #[inline]
    pub fn radius_of(&self, body: &BodyState) -> f32 {
        self.species(body).def.radius
    }

    /// Whether `other` is a building whose top is within a body's `climb`, as on a deck that the building pokes through.
    /// The terrain lets the body pass over that. No `climb` lets a body through a building's lower half.
    #[inline]
    pub fn steps_over(&self, body: &BodyState, other: &BodyState) -> bool {
        let step = || self.species(body).def.climb.min(other.height / 2.0);
        self.species(other).def.solid && other.feet_height() + other.height <= body.feet_height() + step()
    }

    /// The number of creatures and actors.
    pub fn body_count(&self) -> u32 {
        self.head_counts.iter().sum()
    }

    /// The clock of the tick that has just been run. Between ticks, `clock` is at the next one already.
    #[inline]
    pub fn clock_of_last_tick(&self) -> TickClock {
        TickClock { now: self.clock.now.saturating_sub(1), ..self.clock }
    }

    /// Changes a body's species from `old` to the one in row `number` of the present table. Abilities that both species
    /// have keep their cooldowns and charges.
    pub fn change_species(&mut self, id: Id, old: &CompiledSpecies, number: u16) {
        let new: &CompiledSpecies = &self.species[usize::from(number)];
        let kept = |ability: &CompiledAbility| {
            let timer: Timer =
                old.find(ability.key).map(|was| self.timer(&self.rows[id.row()], was)).unwrap_or_default();
            let is_refilled = ability.def.reload.is_some() || ability.def.charges.is_none_or(|all| all > timer.spent);
            if timer.ready_at == Timer::NEVER && is_refilled { Timer { ready_at: 0, ..timer } } else { timer }
        };
        let timers: Vec<Timer> = new.all_abilities.iter().map(kept).collect();
        self.set_species(id, number);
        for (number, timer) in (0..).zip(timers) {
            self.set_timer(id, number, timer);
        }
    }

    /// Makes a body one of the species in row `number`, with all its abilities ready.
    pub fn set_species(&mut self, id: Id, number: u16) {
        let body: &mut BodyState = &mut self.rows[id.row()];
        let species: &CompiledSpecies = &self.species[usize::from(number)];
        body.species = number;
        body.ready_at = 0;
        body.take_shape_of(species);
        self.trails.length = self.trails.length.max(species.trail_length);
        self.timers.remove(id);
        self.timers.insert(id, species, |_| Timer::default());
    }

    #[inline]
    pub fn difficulty(&self, team: Team) -> Difficulty {
        if self.difficulties.is_empty() {
            Difficulty::default()
        } else {
            self.difficulties.get(&team).copied().unwrap_or_default()
        }
    }

    /// Visits the bodies that reached into a circle when the last tick began, and are still there.
    #[inline]
    pub fn for_each_near<'a>(&'a self, centre: Vec2, radius: f32, mut visit: impl FnMut(&'a BodyState)) {
        self.indexes.bodies.for_each_near(centre, radius, |id| {
            if let Some(body) = self.get(id) {
                visit(body);
            }
        });
    }

    pub fn has_flying_species(&self) -> bool {
        self.species.iter().any(|species| species.def.flies.is_some())
    }

    /// The terrain as a body finds it.
    pub fn navigator<'a>(&'a self, body: &BodyState, terrain: &'a dyn Terrain) -> Navigator<'a> {
        Navigator { terrain, agent: &self.species(body).agent }
    }

    /// Where a body will next stand: at the end of the link that it is on, or else where it is.
    #[inline]
    pub fn bound_for(&self, body: &BodyState) -> Location {
        let traversal: Option<&Traversal> = if body.on_link { self.traversals.get(&body.id) } else { None };
        traversal.map_or(body.at, |traversal| traversal.link.to)
    }

    /// Takes a body off its link, if it is on one.
    pub fn end_traversal(&mut self, id: Id) {
        if self.traversals.remove(&id).is_some() {
            self.rows[id.row()].on_link = false;
        }
    }

    /// The row of a species in the table of species.
    pub fn find_species(&self, name: &str) -> Result<u16, DefinitionFault> {
        let found = self.species.binary_search_by(|species| (*species.name).cmp(name)).ok();
        let unknown = || DefinitionFault::unknown("species", name, self.species.iter().map(|species| &*species.name));
        found.and_then(|number| u16::try_from(number).ok()).ok_or_else(unknown)
    }

    /// Frees the row of a body or an item, and drops its entries in the other tables. Returns what the row held.
    pub fn remove(&mut self, id: Id) -> Option<BodyState> {
        let free = BodyState::new(Id::NOBODY, Role::Gone, Location::default());
        let gone: BodyState = std::mem::replace(self.get_mut(id)?, free);
        if gone.is_body() {
            self.head_counts[gone.team.row()] -= 1;
            self.note_removal(&gone);
        }
        self.items.remove(&id);
        self.former_teams.remove(&id);
        self.aims.remove(&id);
        self.traversals.remove(&id);
        self.timers.remove(id);
        self.pending_effects.remove(&id);
        self.visibilities.remove(&id);
        self.statuses.remove(&id);
        self.trails.set(id, Default::default());
        Some(gone)
    }

    /// Counts a new body of a team.
    pub fn count_in(&mut self, team: Team) {
        self.head_counts.resize(self.head_counts.len().max(team.row() + 1), 0);
        self.head_counts[team.row()] += 1;
    }

    #[inline]
    pub fn relation(&self, a: Team, b: Team) -> Relation {
        if a == b {
            return Relation::Allied;
        }
        if self.relations.is_empty() {
            return Relation::Enemy;
        }
        self.look_up_relation(a, b)
    }

    #[cold]
    fn look_up_relation(&self, a: Team, b: Team) -> Relation {
        self.relations.get(&(a.min(b), a.max(b))).copied().unwrap_or(Relation::Enemy)
    }

    #[inline]
    pub fn is_enemy(&self, body: &BodyState, other: &BodyState) -> bool {
        other.is_body() && self.relation(body.team, other.team) == Relation::Enemy
    }

    /// Whether two bodies have become enemies since the last tick, or have ceased to be, by a change of team.
    #[inline]
    pub fn have_changed_sides(&self, a: Id, b: Id) -> bool {
        !self.former_teams.is_empty() && self.differs_from_former_enmity(a, b)
    }

    /// Whether two bodies are enemies by their present teams and were not by their former ones, or the reverse.
    #[cold]
    fn differs_from_former_enmity(&self, a: Id, b: Id) -> bool {
        let (Some(a), Some(b)) = (self.get(a), self.get(b)) else { return false };
        let former = |body: &BodyState| self.former_teams.get(&body.id).copied().unwrap_or(body.team);
        let were_enemies: bool = b.is_body() && self.relation(former(a), former(b)) == Relation::Enemy;
        were_enemies != self.is_enemy(a, b)
    }

    /// Every team that has had a member, with its index.
    #[inline]
    pub fn all_teams(&self) -> impl Iterator<Item = (Team, &TeamIndex)> {
        self.indexes.teams.iter().enumerate().map(|(number, index)| (Team::new(number as u8), index))
    }

    /// The indexes of the teams that stand in this relation to `team`.
    #[inline]
    pub fn teams(&self, team: Team, relation: Relation) -> impl Iterator<Item = &TeamIndex> {
        self.all_teams().filter(move |(other, _)| self.relation(team, *other) == relation).map(|(_, index)| index)
    }

    /// [`LOOK_EVERY`] in ticks.
    #[inline]
    pub fn look_period(&self) -> u32 {
        self.clock.ticks(LOOK_EVERY).max(1)
    }

    /// A number that changes whenever routes may.
    #[inline]
    pub fn revision(&self, terrain: &dyn Terrain) -> u64 {
        terrain.revision() ^ self.indexes.bodies.fixed.revision
    }

    /// Moves the clock on, and forgets what lasted only this long.
    pub fn advance(&mut self) {
        self.clock.now += 1;
        self.hazards.clear();
        self.noises.retain(|noise| self.clock.now < noise.until);
        #[expect(clippy::disallowed_methods, reason = "the order in which entries are dropped changes nothing")]
        self.pending_effects.retain(|_, (_, until)| self.clock.now <= *until);
    }

    /// Adds each building that the game has not put on its terrain to the fixed bodies, so that routes go round it.
    pub fn check_buildings(&mut self, terrain: &dyn Terrain) {
        let fixed: &mut FixedBodies = &mut self.indexes.bodies.fixed;
        let count: usize = fixed.all.len();
        for nth in 0..fixed.buildings.len() {
            let body: &BodyState = &self.rows[fixed.buildings[nth].row()];
            let species: &CompiledSpecies = &self.species[usize::from(body.species)];
            let inside: Location = body.at.raised(species.agent.eye_height());
            if terrain.can_shoot(Line::new(inside, inside.offset([species.def.radius / 2.0, 0.0]))) {
                fixed.push(body, species.def.radius);
            }
        }
        if fixed.all.len() > count {
            fixed.finish();
        }
    }

    /// Sorts everything by place, for the searches of one tick.
    pub fn rebuild_indexes(&mut self) {
        let Self { clock, rows, head_counts, items: all_items, noises: all_noises, species, .. } = self;
        let WorldIndexes { bodies, teams, items, noises, warnings, farthest_detection } = &mut self.indexes;
        *farthest_detection = species.iter().map(|species| species.def.detects).fold(0.0, f32::max);
        let by_touch = || bodies.rebuild(rows, species, clock.now);
        let by_sight = || {
            TeamIndex::rebuild_all(teams, rows, head_counts, species);
            rebuild_items(items, all_items.keys().map(|id| &rows[id.row()]));
            noises.rebuild(all_noises);
        };
        parallel::both(rows.len(), by_touch, by_sight);

        let mut warnings: HazardWarnings = std::mem::take(warnings);
        warnings.rebuild(self);
        self.indexes.warnings = warnings;
    }
}
