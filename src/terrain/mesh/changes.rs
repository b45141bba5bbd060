//! Changes to a navmesh while a game runs. Each redoes only the tiles that it touches, and is in effect when it returns.

use super::NavMesh;
use super::geometry::Geometry;
use super::layer::MeshLayer;
use super::level::Level;
use crate::base::{DefinitionFault, Error, LazyList, Location, Rect, parallel};
use crate::terrain::{Fixtures, Link, Obstacle, ObstacleKey};
use std::sync::Arc;

impl NavMesh {
    /// The navmesh's obstacles and zones.
    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }

    /// Changes the navmesh's obstacles and zones, and returns what `change` does. They are cut into the polygons, so
    /// nothing is baked. Creatures find new routes by themselves.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Fixtures) -> R) -> R {
        let old: Fixtures = self.fixtures.clone();
        let result: R = change(&mut self.fixtures);
        let areas: Vec<Rect> = self.fixtures.changes_since(&old);
        if !areas.is_empty() {
            self.revision += 1;
            let fixtures: Fixtures = self.fixtures.clone();
            parallel::for_each_job(&mut self.all_layers(), |layer| layer.recarve(&areas, &fixtures));
        }
        result
    }

    /// Adds triangles to the level, such as a part of the world that has streamed in or a bridge that has been built, or
    /// replaces the piece that has this name. The tiles around it are baked again, on all threads. Only the piece's
    /// triangles count, and not its doors or places.
    ///
    /// # Errors
    /// If there would be over 1,000 pieces, or the whole would be too large or too intricate. Nothing changes then.
    pub fn set_piece(&mut self, name: &str, piece: &Level) -> Result<(), Error> {
        self.change_piece(name, Some(piece))
    }

    /// Takes a piece out of the level.
    ///
    /// # Errors
    /// If there is no such piece.
    pub fn remove_piece(&mut self, name: &str) -> Result<(), Error> {
        if self.pieces().all(|(other, _)| other != name) {
            return Err(DefinitionFault::unknown("piece", name, self.pieces().map(|(name, _)| name)).into());
        }
        self.change_piece(name, None)
    }

    /// The pieces that have been added to the level, in the order of their names.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, &Level)> {
        self.geometry.pieces()
    }

    /// Adds or replaces a piece, or removes it if `new` is `None`. After an error the navmesh is unchanged.
    fn change_piece(&mut self, name: &str, new: Option<&Level>) -> Result<(), Error> {
        let old: Option<&Level> = self.pieces().find(|(other, _)| *other == name).map(|(_, level)| level);
        let mut areas: Vec<Rect> = old.into_iter().chain(new).map(|level| level.bounds.on_plane()).collect();
        areas.dedup();
        let geometry: Geometry = self.geometry.with_piece(name, new)?;
        let mut changed = Self { geometry: geometry.clone(), revision: self.revision + 1, ..self.clone() };
        for layer in changed.all_layers() {
            layer.rebake(&geometry, &areas, &self.fixtures)?;
        }
        *self = changed;
        Ok(())
    }

    /// Replaces the navmesh's links. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there are over 1,000 links, an end of one is not finite, or its capacity or duration is out of range.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        self.links = Link::checked(links)?;
        self.revision += 1;
        for layer in self.all_layers() {
            layer.connectivity = LazyList::default();
        }
        Ok(())
    }

    /// The navmesh's links.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Opens or closes one of the level's doors. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there is no such door.
    pub fn set_door(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let doors = &self.level().doors;
        let unknown = || DefinitionFault::unknown("door", name, doors.keys().map(|name| &**name));
        let [low, high] = doors.get(name).ok_or_else(unknown)?.corners();
        let key = ObstacleKey::Door(name.into());
        if open {
            self.edit(|fixtures| fixtures.remove(&key));
            return Ok(());
        }
        self.edit(|fixtures| fixtures.insert(key, Obstacle::new(low, high)))
    }

    /// Each door's name, its lowest and highest corners, and whether it is open.
    pub fn doors(&self) -> impl Iterator<Item = (&str, [Location; 2], bool)> {
        self.level().doors.iter().map(|(name, door)| {
            (&**name, door.corners(), self.fixtures.get(&ObstacleKey::Door(name.clone())).is_none())
        })
    }

    /// Every layer, for changing. A layer that a clone shares is copied first, but its tiles stay shared.
    fn all_layers(&mut self) -> Vec<&mut MeshLayer> {
        self.layers.iter_mut().chain(self.later_layers.iter_mut()).map(Arc::make_mut).collect()
    }
}
