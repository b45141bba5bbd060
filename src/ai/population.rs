//! Creatures, actors and items coming and going.

use super::{Ai, State};
use crate::base::{Error, Id, Team, plane};
use crate::bestiary::check::Fault;
use crate::creature::scene::{Item, Presence, Role};
use crate::creature::{Failure, Intent, ItemKind, Mind, Relation};
use glam::Vec2;

impl Ai {
    /// Adds a creature at full health, with its post where it stands.
    ///
    /// # Errors
    /// If the species is unknown or the position is not finite.
    pub fn add_creature(&mut self, species: &str, team: Team, at: impl Into<[f32; 2]>) -> Result<Id, Error> {
        let state = &mut self.0;
        let (at, breeds) = (plane::checked("position", at)?, &state.scene.breeds);
        let found =
            breeds.binary_search_by(|breed| (*breed.name).cmp(species)).ok().and_then(|n| u16::try_from(n).ok());
        let breed = found.ok_or_else(|| Fault::unknown("species", species, breeds.iter().map(|breed| &*breed.name)))?;
        let health = breeds[usize::from(breed)].species.health;

        let row = state.occupy(Role::Creature, at);
        (row.breed, row.team, row.health) = (breed, team, health);
        let (id, counts) = (row.id, &mut state.scene.head_counts);
        counts.resize(counts.len().max(team.row() + 1), 0);
        counts[team.row()] += 1;
        let mind = Mind::new(id, at, state.seed);
        let intent = Intent { facing: mind.facing, ..Intent::idle(id) };
        state.minds.insert(mind, intent);
        Ok(id)
    }

    /// Adds a body that creatures see, fight and avoid, but that the game steers: a player, say, or a car. Its species
    /// tells them its size, speed, health and weapon.
    ///
    /// # Errors
    /// If the species is unknown or the position is not finite.
    pub fn add_actor(&mut self, species: &str, team: Team, at: impl Into<[f32; 2]>) -> Result<Id, Error> {
        let id = self.add_creature(species, team, at)?;
        self.set_steered(id, false).map(|()| id)
    }

    /// Turns a creature into an actor, as when a player takes it over, or back. Its orders wait for it meanwhile.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_steered(&mut self, id: Id, steered: bool) -> Result<(), Error> {
        let state = &mut self.0;
        let (body, role) = (state.body_mut(id)?, if steered { Role::Creature } else { Role::Actor });
        if std::mem::replace(&mut body.role, role) != role {
            body.bearing = Default::default();
            let at = body.at;
            state.minds.get_mut(id).start_afresh(at);
            let running = state.orders.of(id).next();
            state.orders.redeal(|order| Some(order) == running);
        }
        Ok(())
    }

    /// Adds an item, under the name that scripts call its like by. Remove it when a creature has picked it up.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn add_item(&mut self, name: &str, kind: ItemKind, at: impl Into<[f32; 2]>) -> Result<Id, Error> {
        let id = self.0.occupy(Role::Item, plane::checked("position", at)?).id;
        self.0.scene.items.insert(id, Item { name: name.into(), kind, claims: Vec::new() });
        Ok(id)
    }

    /// Removes a creature or actor that has died, or an item that has been taken.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn remove(&mut self, id: Id) -> Result<(), Error> {
        let state = &mut self.0;
        let row = state.scene.get_mut(id).ok_or(Error::StaleId(id))?;
        let gone = std::mem::replace(row, Presence::new(Id::NOBODY, Role::Gone, Vec2::ZERO));
        if gone.is_body() {
            state.scene.head_counts[gone.team.row()] -= 1;
            state.orders.names.transfer(id, gone.squad, 0);
            state.orders.relieve(id, Some(Err(Failure::Died)));
            state.minds.remove(id);
        }
        state.scene.items.remove(&id);
        state.vacant.push(id.successor());
        Ok(())
    }

    /// Sets how two different teams treat each other.
    pub fn set_relation(&mut self, a: Team, b: Team, relation: Relation) {
        let (relations, pair) = (&mut self.0.scene.relations, (a.min(b), a.max(b)));
        if relation == Relation::Enemy {
            relations.remove(&pair)
        } else {
            relations.insert(pair, relation)
        };
    }

    /// How two teams treat each other. A team is allied with itself.
    pub fn relation(&self, a: Team, b: Team) -> Relation {
        self.0.scene.relation(a, b)
    }
}

impl State {
    fn occupy(&mut self, role: Role, at: Vec2) -> &mut Presence {
        let rows = &mut self.scene.rows;
        let id = self.vacant.pop().unwrap_or(Id::new(rows.len() as u32, 0));
        match rows.get_mut(id.slot()) {
            Some(row) => *row = Presence::new(id, role, at),
            None => rows.push(Presence::new(id, role, at)),
        }
        &mut rows[id.slot()]
    }
}
