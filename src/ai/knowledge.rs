//! What a team knows of its enemies, for a fog of war and a minimap.

use super::Ai;
use crate::base::{Id, Location, SpatialHash, Team};
use crate::creature::perception::{Memory, Situation};
use crate::creature::world::{BodyState, WorldState};
use crate::creature::{Relation, TickContext};
use crate::terrain::Terrain;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// An enemy that a team sees, or knew of once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The enemy. One that is out of view may have died since.
    pub id: Id,
    /// The enemy's team.
    pub team: Team,
    /// Where the enemy is, or was last known to be. For a flyer this is the ground under it.
    pub location: Location,
    /// The tick on which the enemy was last seen, heard or felt.
    pub tick: u32,
    /// Whether a member of the team, or an ally, sees the enemy now.
    pub is_in_view: bool,
}

/// All the enemies that a team and its allies see, and where they last knew the others to be.
///
/// A creature keeps only four enemies in mind, and this has no such limit. It lies outside the [`Ai`], so it costs nothing
/// until it is updated, and changes no hash. Update it as often as your fog of war needs, such as ten times a second.
#[derive(Clone, Debug)]
pub struct TeamKnowledge {
    pub(crate) team: Team,
    pub(crate) sightings: BTreeMap<Id, Sighting>,
}

/// The bodies of a team and its allies, as pairs of eyes.
struct Watchers<'a> {
    ai: &'a Ai,
    context: &'a TickContext<'a>,
    by_place: SpatialHash<Id>,
    farthest_sight: f32,
}

impl TeamKnowledge {
    /// The knowledge of a team that has seen nothing yet.
    pub fn new(team: Team) -> Self {
        Self { team, sightings: BTreeMap::new() }
    }

    /// The team whose knowledge this is.
    pub fn team(&self) -> Team {
        self.team
    }

    /// Takes in what the team sees now, and what its members have heard or been hit by. An enemy out of view is kept until
    /// the team sees its place empty, or knows it to be dead.
    pub fn update(&mut self, ai: &Ai, terrain: &dyn Terrain) {
        let world: &WorldState = &ai.world;
        let context = TickContext::new(world, terrain, &ai.kinds, &|_, _| None);
        let of = |relation: Relation| {
            let team: Team = self.team;
            world.rows.iter().filter(move |row| row.is_body() && world.relation(team, row.team) == relation)
        };
        let watchers = Watchers::new(ai, &context, of(Relation::Allied));
        let in_mind: FxHashMap<Id, Memory> = freshest_memories(ai, of(Relation::Allied));

        let mut new: BTreeMap<Id, Sighting> = BTreeMap::new();
        for enemy in of(Relation::Enemy) {
            let memory: Option<&Memory> = in_mind.get(&enemy.id);
            let in_view =
                Sighting { id: enemy.id, team: enemy.team, location: enemy.at, tick: ai.ticks(), is_in_view: true };
            let is_news = |memory: &&Memory| {
                let is_newer: bool = self.sightings.get(&enemy.id).is_none_or(|old| memory.seen > old.tick);
                is_newer && !memory.missing
            };
            if memory.is_some_and(|memory| memory.visible) || watchers.any(enemy.at, |me| me.notices_body(enemy)) {
                new.insert(enemy.id, in_view);
            } else if let Some(memory) = memory.filter(is_news) {
                new.insert(enemy.id, Sighting { location: memory.at, tick: memory.seen, is_in_view: false, ..in_view });
            }
        }
        for old in self.sightings.values() {
            let is_over: bool = match world.get(old.id) {
                Some(body) => world.relation(self.team, body.team) != Relation::Enemy,
                None => old.is_in_view,
            };
            if !is_over && !new.contains_key(&old.id) && !watchers.have_searched(old, &in_mind) {
                new.insert(old.id, Sighting { is_in_view: false, ..*old });
            }
        }
        self.sightings = new;
    }

    /// Every enemy that the team knew of at the last update, sorted by id.
    pub fn sightings(&self) -> impl Iterator<Item = &Sighting> {
        self.sightings.values()
    }

    /// Whether the team saw an enemy at the last update.
    pub fn sees(&self, id: Id) -> bool {
        self.sightings.get(&id).is_some_and(|sighting| sighting.is_in_view)
    }
}

/// The latest that any of some bodies knows of each enemy.
fn freshest_memories<'a>(ai: &Ai, members: impl Iterator<Item = &'a BodyState>) -> FxHashMap<Id, Memory> {
    let mut freshest: FxHashMap<Id, Memory> = FxHashMap::default();
    for member in members {
        ai.minds.inspect(member.id, |mind| {
            for memory in mind.perception.enemies.iter().map(|enemy| enemy.memory) {
                let known: &mut Memory = freshest.entry(memory.id).or_insert(memory);
                if (memory.visible, memory.seen, memory.missing) > (known.visible, known.seen, known.missing) {
                    *known = memory;
                }
            }
        });
    }
    freshest
}

impl<'a> Watchers<'a> {
    fn new(ai: &'a Ai, context: &'a TickContext<'a>, members: impl Iterator<Item = &'a BodyState> + Clone) -> Self {
        let farthest_sight: f32 = members.clone().map(|body| ai.world.species(body).def.sight).fold(0.0, f32::max);
        let mut by_place = SpatialHash::default();
        by_place.begin((farthest_sight / 2.0).max(1.0), members.clone().count());
        for member in members {
            by_place.push(member.at.xy, member.id);
        }
        by_place.finish();
        Self { ai, context, by_place, farthest_sight }
    }

    /// Whether any watcher within sight of a place passes a test.
    fn any(&self, near: Location, test: impl Fn(&Situation) -> bool) -> bool {
        self.by_place.any_near(near.xy, self.farthest_sight, |_, id| {
            self.ai.minds.sense(self.context, *id, self.ai.facing(*id), &test)
        })
    }

    /// Whether the team has found the place of a sighting empty. One that has only just slipped away, or that a member
    /// still looks for, stays a while even if its place is in view.
    fn have_searched(&self, old: &Sighting, in_mind: &FxHashMap<Id, Memory>) -> bool {
        const LINGERS: f32 = 3.0;
        self.ai.world.clock.since(old.tick) > LINGERS
            && in_mind.get(&old.id).is_none_or(|memory| memory.missing)
            && self.any(old.location, |me| me.notices(old.location))
    }
}
