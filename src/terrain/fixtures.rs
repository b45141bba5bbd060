//! `Fixtures`: the obstacles and zones of a grid or a navmesh.

use super::agent::{Agent, KindKey, kind_key};
use super::obstacle::{Obstacle, ObstacleKey};
use super::prism::Prism;
use super::zone::Zone;
use crate::base::sorted_keys;
use crate::base::{AreaIndex, CowArc, Error, Id, Location, Name, Rect};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The obstacles and zones that a game has put on a [`Grid`](crate::Grid) or a `NavMesh`. Change them through the
/// terrain's `edit`, at any time between ticks. Cloning is cheap.
///
/// ```
/// use critters::{Cell, Grid, Line, Obstacle, Terrain, Zone};
///
/// let mut grid = Grid::new(20, 10, |_, _| Cell::Ground)?;
/// grid.edit(|fixtures| fixtures.set_zone("swamp", Zone::new("mud", [2.0, 0.0], [6.0, 10.0])))?;
/// grid.edit(|fixtures| fixtures.set_obstacle("wall", Obstacle::new([9.0, 2.0], [10.0, 8.0])))?;
/// assert!(!grid.can_see(Line::new([1.0, 5.0], [19.0, 5.0])));
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "FixtureLists", try_from = "FixtureLists")]
pub struct Fixtures {
    obstacles: CowArc<Indexed<BTreeMap<ObstacleKey, Obstacle>, PlacedObstacle>>,
    /// The zones in the order in which they were first set. A later one lies over an earlier one.
    zones: CowArc<Indexed<Vec<(Name, Zone)>, ZonePart>>,
}

/// All the obstacles and zones of a [`Fixtures`], in the form in which they are stored.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FixtureLists {
    pub obstacles: Vec<(ObstacleKey, Obstacle)>,
    pub zones: Vec<(Name, Zone)>,
}

/// A collection, and a spatial index over it that is built when first needed.
#[derive(Debug)]
struct Indexed<C, T> {
    all: C,
    index: OnceLock<AreaIndex<T>>,
}

/// An obstacle, and the body that it stands for if it is a building.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedObstacle {
    pub shape: Prism,
    pub stops_sight: bool,
    pub building: Option<Id>,
}

/// One box or triangle of a zone, with the zone's kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct ZonePart {
    pub shape: Prism,
    pub kind: KindKey,
}

impl Fixtures {
    /// The most obstacles on one terrain, with its buildings and its closed doors.
    pub(crate) const MAX_OBSTACLES: usize = 100_000;
    pub(crate) const MAX_ZONES: usize = 1000;
    /// The most boxes and triangles in all zones of one terrain.
    const MAX_ZONE_PARTS: usize = 100_000;

    /// Adds an obstacle, or moves the one that has this name.
    ///
    /// # Errors
    /// If a corner is not finite, or there are 100,000 obstacles already.
    pub fn set_obstacle(&mut self, name: &str, obstacle: Obstacle) -> Result<(), Error> {
        self.insert(ObstacleKey::Named(name.into()), obstacle)
    }

    /// Removes an obstacle. Returns whether there was one of this name.
    pub fn remove_obstacle(&mut self, name: &str) -> bool {
        self.remove(&ObstacleKey::Named(name.into()))
    }

    /// The obstacles that have been set by name, in the order of their names.
    pub fn obstacles(&self) -> impl Iterator<Item = (&str, &Obstacle)> {
        self.obstacles.all.iter().filter_map(|(key, obstacle)| match key {
            ObstacleKey::Named(name) => Some((&**name, obstacle)),
            ObstacleKey::Door(_) | ObstacleKey::Building(_) => None,
        })
    }

    /// Makes these the terrain's buildings, in place of those that it had. Pass
    /// [`Ai::buildings`](crate::Ai::buildings) before each tick. Only a building that has come, gone or moved costs any
    /// work on the terrain.
    ///
    /// # Errors
    /// As for [`set_obstacle`](Self::set_obstacle).
    pub fn set_buildings(&mut self, buildings: impl IntoIterator<Item = (Id, Obstacle)>) -> Result<(), Error> {
        let wanted: FxHashMap<Id, Obstacle> = buildings.into_iter().collect();
        let gone: Vec<Id> = self.buildings().map(|(id, _)| id).filter(|id| !wanted.contains_key(id)).collect();
        for id in gone {
            self.remove(&ObstacleKey::Building(id));
        }
        sorted_keys(&wanted).into_iter().try_for_each(|id| self.insert(ObstacleKey::Building(id), wanted[&id]))
    }

    /// The terrain's buildings, each with the id of its body.
    pub fn buildings(&self) -> impl Iterator<Item = (Id, &Obstacle)> {
        self.obstacles.all.iter().filter_map(|(key, obstacle)| Some((building_of(key)?, obstacle)))
    }

    /// Adds a zone over all others, or changes the one that has this name.
    ///
    /// # Errors
    /// If a corner is not finite, or there would be over 1,000 zones or over 100,000 boxes and triangles in them.
    pub fn set_zone(&mut self, name: &str, zone: Zone) -> Result<(), Error> {
        zone.parts.iter().try_for_each(Prism::check)?;
        let others = || self.zones().filter(|(other, _)| *other != name).map(|(_, other)| other.parts.len());
        if others().count() >= Self::MAX_ZONES || others().sum::<usize>() + zone.parts.len() > Self::MAX_ZONE_PARTS {
            let (zones, parts) = (Self::MAX_ZONES, Self::MAX_ZONE_PARTS);
            return Err(Error::Invalid(format!(
                "a map has at most {zones} zones, of {parts} boxes and triangles in all"
            )));
        }
        let zones: &mut Vec<(Name, Zone)> = self.zones.edit().change();
        match zones.iter_mut().find(|(other, _)| **other == *name) {
            Some((_, old)) => *old = zone,
            None => zones.push((name.into(), zone)),
        }
        Ok(())
    }

    /// Removes a zone. Returns whether there was one of this name.
    pub fn remove_zone(&mut self, name: &str) -> bool {
        let Some(number) = self.zones().position(|(other, _)| other == name) else { return false };
        _ = self.zones.edit().change().remove(number);
        true
    }

    /// The zones with their names. Where they overlap, the later one counts.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &Zone)> {
        self.zones.all.iter().map(|(name, zone)| (&**name, zone))
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_obstacles() && !self.has_zones()
    }

    #[inline]
    pub(super) fn has_obstacles(&self) -> bool {
        !self.obstacles.all.is_empty()
    }

    #[inline]
    pub(super) fn has_zones(&self) -> bool {
        !self.zones.all.is_empty()
    }

    pub(super) fn get(&self, key: &ObstacleKey) -> Option<&Obstacle> {
        self.obstacles.all.get(key)
    }

    /// Adds an obstacle, or replaces the one that has this key.
    pub(super) fn insert(&mut self, key: ObstacleKey, obstacle: Obstacle) -> Result<(), Error> {
        if self.get(&key) == Some(&obstacle) {
            return Ok(());
        }
        obstacle.shape.check()?;
        if self.get(&key).is_none() && self.obstacles.all.len() >= Self::MAX_OBSTACLES {
            return Err(Error::Invalid(format!("a map has at most {} obstacles", Self::MAX_OBSTACLES)));
        }
        self.obstacles.edit().change().insert(key, obstacle);
        Ok(())
    }

    /// Removes an obstacle. Returns whether there was one with this key.
    pub(super) fn remove(&mut self, key: &ObstacleKey) -> bool {
        let is_there: bool = self.get(key).is_some();
        if is_there {
            self.obstacles.edit().change().remove(key);
        }
        is_there
    }

    /// Adds the listed obstacles and zones. Each replaces any that has the same name.
    pub(crate) fn extend(&mut self, FixtureLists { obstacles, zones }: FixtureLists) -> Result<(), Error> {
        obstacles.into_iter().try_for_each(|(key, obstacle)| self.insert(key, obstacle))?;
        zones.into_iter().try_for_each(|(name, zone)| self.set_zone(&name, zone))
    }

    /// The areas in which these fixtures differ from `old`.
    pub(crate) fn changes_since(&self, old: &Self) -> Vec<Rect> {
        let mut areas: Vec<Rect> = Vec::new();
        for (one, other) in [(self, old), (old, self)] {
            if !one.obstacles.is_shared_with(&other.obstacles) {
                let changed = one.obstacles.all.iter().filter(|(key, obstacle)| other.get(key) != Some(obstacle));
                areas.extend(changed.map(|(_, obstacle)| obstacle.shape.bounds()));
            }
            if !one.zones.is_shared_with(&other.zones) {
                // A zone is unchanged only if it also keeps its place among the zones that both have.
                let others_kept = other.zones.all.iter().filter(|zone| one.zones.all.contains(zone));
                let mut others_kept = others_kept.peekable();
                let changed = one.zones.all.iter().filter(|zone| others_kept.next_if_eq(zone).is_none());
                areas.extend(changed.flat_map(|(_, zone)| zone.parts.iter().map(Prism::bounds)));
            }
        }
        areas
    }

    /// The obstacles whose bounds overlap an area.
    pub(super) fn obstacles_over(&self, area: Rect) -> impl Iterator<Item = &PlacedObstacle> + Clone {
        let place = |(key, &Obstacle { shape, stops_sight }): (&ObstacleKey, &Obstacle)| {
            (shape.bounds(), PlacedObstacle { shape, stops_sight, building: building_of(key) })
        };
        self.obstacles.index.get_or_init(|| AreaIndex::new(self.obstacles.all.iter().map(place))).over(area)
    }

    /// The parts of zones whose bounds overlap an area. A later one lies over an earlier one.
    pub(super) fn zones_over(&self, area: Rect) -> impl DoubleEndedIterator<Item = &ZonePart> + Clone {
        let parts = self.zones().flat_map(|(_, zone)| {
            let kind: KindKey = kind_key(&zone.kind);
            zone.parts.iter().map(move |shape| (shape.bounds(), ZonePart { shape: *shape, kind }))
        });
        self.zones.index.get_or_init(|| AreaIndex::new(parts)).over(area)
    }

    /// The kind of the ground at a location, or `None` outside all zones.
    pub(super) fn kind_at(&self, at: Location) -> Option<KindKey> {
        self.zones_over(Rect::square(at.xy, 0.0)).rfind(|part| part.shape.contains(at)).map(|part| part.kind)
    }

    /// The answer to [`Terrain::speed_factor`](crate::Terrain::speed_factor).
    pub(super) fn speed_factor(&self, at: Location, agent: &Agent) -> f32 {
        if self.has_zones() { agent.speeds.factor(self.kind_at(at)) } else { 1.0 }
    }

    /// The answer to [`Terrain::delay`](crate::Terrain::delay).
    pub(super) fn delay(&self, from: Location, to: Location, agent: &Agent) -> f32 {
        /// A line that runs along the edge of a zone, within this distance of it, is outside the zone.
        const GRAZE: f32 = 0.02;
        if !self.has_zones() || agent.speeds.is_empty() {
            return 0.0;
        }
        let parts = self.zones_over(Rect::around([from.xy, to.xy]));
        let crossed: SmallVec<[([f32; 2], KindKey); 8]> =
            parts.filter_map(|part| Some((part.shape.crossing(from, to, GRAZE)?, part.kind))).collect();
        let mut cuts: SmallVec<[f32; 16]> = crossed.iter().flat_map(|(shares, _)| *shares).chain([0.0, 1.0]).collect();
        cuts.sort_unstable_by(f32::total_cmp);
        let delay = |stretch: &[f32]| {
            let top = crossed.iter().rfind(|([enter, leave], _)| *enter <= stretch[0] && stretch[1] <= *leave);
            (stretch[1] - stretch[0]) * agent.speeds.delay(top.map(|(_, kind)| *kind))
        };
        cuts.windows(2).map(delay).sum::<f32>() * from.xy.distance(to.xy)
    }
}

fn building_of(key: &ObstacleKey) -> Option<Id> {
    if let ObstacleKey::Building(id) = key { Some(*id) } else { None }
}

impl<C, T> Indexed<C, T> {
    /// Returns the collection for changing, and drops the index.
    fn change(&mut self) -> &mut C {
        self.index.take();
        &mut self.all
    }
}

impl<C: Default, T> Default for Indexed<C, T> {
    fn default() -> Self {
        Self { all: C::default(), index: OnceLock::new() }
    }
}

/// A clone has no index, because a collection is cloned only when it is about to be changed.
impl<C: Clone, T> Clone for Indexed<C, T> {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), index: OnceLock::new() }
    }
}

impl PartialEq for Fixtures {
    fn eq(&self, other: &Self) -> bool {
        self.obstacles.all == other.obstacles.all && self.zones.all == other.zones.all
    }
}

impl From<Fixtures> for FixtureLists {
    fn from(fixtures: Fixtures) -> Self {
        Self { obstacles: fixtures.obstacles.all.clone().into_iter().collect(), zones: fixtures.zones.all.clone() }
    }
}

impl TryFrom<FixtureLists> for Fixtures {
    type Error = Error;

    fn try_from(lists: FixtureLists) -> Result<Self, Error> {
        let mut fixtures = Self::default();
        fixtures.extend(lists)?;
        Ok(fixtures)
    }
}
