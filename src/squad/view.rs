//! What a group of creatures knows, for the conditions of its script.

use super::names::Names;
use crate::base::{Clock, Id, Location};
use crate::creature::Minds;
use crate::creature::assignment::Assignment;
use crate::creature::decision::Decision;
use crate::creature::perception::{Memory, Perception};
use crate::creature::snapshot::{Presence, Snapshot};
use crate::script::{Datum, Observer};

#[derive(Clone, Copy)]
pub(super) struct SquadView<'a> {
    /// All of them live.
    pub members: &'a [Id],
    pub snapshot: &'a Snapshot,
    pub minds: &'a Minds,
    pub names: &'a Names,
}

/// The items that a value names.
pub(super) fn items<'a>(snapshot: &'a Snapshot, named: Option<&Datum>) -> impl Iterator<Item = &'a Presence> {
    let matching = snapshot.items.iter().filter(move |(id, item)| match named {
        Some(Datum::Name(name)) => item.name == *name,
        Some(Datum::Id(wanted)) => *id == wanted,
        _ => false,
    });
    matching.map(|(id, _)| &snapshot.rows[id.slot()])
}

impl SquadView<'_> {
    fn bodies(&self) -> impl ExactSizeIterator<Item = &Presence> {
        self.members.iter().map(|id| &self.snapshot.rows[id.slot()])
    }

    /// Each member's position, with each enemy that it knows of.
    fn memories(&self) -> impl Iterator<Item = (Location, Memory)> {
        self.bodies().flat_map(|body| {
            let enemies = self.minds.get::<Perception>(body.id).enemies.clone();
            enemies.into_iter().map(|enemy| (body.at, enemy))
        })
    }
}

impl Observer for SquadView<'_> {
    fn clock(&self) -> Clock {
        self.snapshot.clock
    }

    fn positions(&self) -> impl ExactSizeIterator<Item = Location> {
        self.bodies().map(|body| body.at)
    }

    fn health_shares(&self) -> impl Iterator<Item = f32> {
        self.bodies().map(|body| body.health / self.snapshot.species(body).def.health)
    }

    fn sightings(&self) -> impl Iterator<Item = (Location, Location)> {
        self.memories().map(|(member, enemy)| (member, enemy.at))
    }

    fn nearest_enemy(&self) -> Option<(Id, Location)> {
        let living = self.memories().filter(|(_, enemy)| self.snapshot.get(enemy.id).is_some());
        let distance = |(member, enemy): &(Location, Memory)| enemy.at.distance(*member);
        living.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|(_, enemy)| (enemy.id, enemy.at))
    }

    fn noise(&self) -> Option<(Location, u32)> {
        self.members.iter().filter_map(|id| self.minds.get::<Perception>(*id).heard).max_by_key(|(_, tick)| *tick)
    }

    fn last_hit(&self) -> Option<u32> {
        self.bodies().map(|body| body.hurt_until).filter(|tick| *tick > 0).max()
    }

    fn last_disturbed(&self) -> Option<u32> {
        self.members.iter().map(|id| self.minds.get::<Decision>(*id).disturbed).max()
    }

    fn is_carrying(&self) -> bool {
        self.bodies().any(|body| body.carrying && !self.minds.get::<Assignment>(body.id).drop)
    }

    fn items(&self, named: Option<&Datum>) -> impl Iterator<Item = Location> {
        items(self.snapshot, named).map(|item| item.at)
    }

    fn route(&self, name: &str) -> Option<&[Location]> {
        self.names.places.get(name).map(Vec::as_slice)
    }

    fn last_raised(&self, signal: &str) -> u64 {
        self.names.signals.get(signal).copied().unwrap_or(0)
    }
}
