//! Adding, changing and removing creatures, actors and items.

use super::Ai;
use crate::base::{Error, Failure, Id, Location, Team};
use crate::creature::world::{BodyState, Item, Role};
use crate::creature::{ItemKind, Mind, Relation};

impl Ai {
    /// Makes room for this many more creatures and actors, up to a million. Nothing needs this, but without it the minds
    /// are moved each time that their number doubles, which takes time and as much memory again.
    pub fn reserve(&mut self, additional: usize) {
        const MOST: usize = 1_000_000;
        self.minds.reserve(additional.min(MOST) as u32);
    }

    /// Adds a creature at full health, with its post where it stands.
    ///
    /// # Errors
    /// If the species is unknown or the position is not finite.
    pub fn add_creature(&mut self, species: &str, team: Team, at: impl Into<Location>) -> Result<Id, Error> {
        let at = Location::checked("position", at)?;
        let number = self.world.find_species(species)?;
        let health = self.world.species[usize::from(number)].def.health;
        let row = self.occupy(Role::Creature, at);
        row.team = team;
        row.health = health;
        let id = row.id;
        self.world.set_species(id, number);
        self.world.count_in(team);
        let mut mind = Mind::new(id, at, self.seed);
        mind.perception.stagger_first_look(&self.world);
        self.minds.insert(mind);
        Ok(id)
    }

    /// Adds an actor: a body that the game controls, such as a player or a car, and that creatures see, fight and
    /// avoid. Its species tells them its size, speed, health and weapon.
    ///
    /// # Errors
    /// If the species is unknown or the position is not finite.
    pub fn add_actor(&mut self, species: &str, team: Team, at: impl Into<Location>) -> Result<Id, Error> {
        let id = self.add_creature(species, team, at)?;
        self.set_steered(id, false).map(|()| id)
    }

    /// Sets whether the AI controls a body. `false` turns a creature into an actor, as when a player takes it over, and
    /// `true` turns it back. Its orders wait for it meanwhile.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_steered(&mut self, id: Id, steered: bool) -> Result<(), Error> {
        let body = self.body_mut(id)?;
        let role = if steered { Role::Creature } else { Role::Actor };
        if std::mem::replace(&mut body.role, role) != role {
            body.public = Default::default();
            let at = body.at;
            self.world.aims.remove(&id);
            self.minds.end_link(id, &mut self.world);
            self.minds.start_afresh(id, at);
            // Losing its task this way must not count as having done its share of the step.
            self.minds.assignment_mut(id).fail(Failure::Unable);
            let running = self.orders.of(id).next();
            self.orders.mark_revised(|order| Some(order) == running);
        }
        Ok(())
    }

    /// Moves a creature or actor to another team. It keeps its id, squad, orders and memory, except that nobody goes on
    /// fighting a new friend or helping a new enemy: such an order fails with `NoTarget` on the next tick.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_team(&mut self, id: Id, team: Team) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.body_mut(id)?.team, team);
        self.world.head_counts[old.row()] -= 1;
        self.world.count_in(team);
        self.world.former_teams.entry(id).or_insert(old);
        Ok(())
    }

    /// Makes a creature or actor one of another species, as an upgrade does. It keeps its id, orders and memory, its
    /// share of full health, and the cooldowns and charges of its weapon and of abilities with the same names.
    ///
    /// # Errors
    /// If the id is stale or the species is unknown.
    pub fn set_species(&mut self, id: Id, species: &str) -> Result<(), Error> {
        let number = self.world.find_species(species)?;
        let all = self.world.species.clone();
        let body = self.body_mut(id)?;
        let old = &all[usize::from(body.species)];
        body.health = (body.health / old.def.health * all[usize::from(number)].def.health).clamp(f32::MIN, f32::MAX);
        self.world.change_species(id, old, number);
        self.minds.change_species(id);
        Ok(())
    }

    /// Adds an item. Scripts refer to items of its sort by `name`. Remove it when a creature has picked it up.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn add_item(&mut self, name: &str, kind: ItemKind, at: impl Into<Location>) -> Result<Id, Error> {
        let id = self.occupy(Role::Item, Location::checked("position", at)?).id;
        self.world.items.insert(id, Item { name: name.into(), kind });
        Ok(id)
    }

    /// Says where an item is now, if it has been dropped or pushed.
    ///
    /// # Errors
    /// If the id is not that of an item, or the position is not finite.
    pub fn move_item(&mut self, id: Id, to: impl Into<Location>) -> Result<(), Error> {
        let to: Location = Location::checked("position", to)?;
        self.world.get_mut(id).filter(|row| row.role == Role::Item).ok_or(Error::StaleId(id))?.at = to;
        Ok(())
    }

    /// Removes a creature or actor that has died, or an item that has been taken.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn remove(&mut self, id: Id) -> Result<(), Error> {
        let gone: BodyState = self.world.remove(id).ok_or(Error::StaleId(id))?;
        if gone.is_body() {
            let killer = gone.hurt_by.and_then(|by| self.world.get(by)).map(|killer| killer.at);
            self.orders.names.record_death(id, gone.squad, killer);
            self.orders.actions.remove(&id);
            self.orders.remove_orders(id, Some(Err(Failure::Died)));
            self.minds.remove(id);
        }
        self.vacant.push(id.successor());
        Ok(())
    }

    /// Sets how two different teams treat each other.
    pub fn set_relation(&mut self, a: Team, b: Team, relation: Relation) {
        let relations = &mut self.world.relations;
        let pair = (a.min(b), a.max(b));
        if relation == Relation::Enemy {
            relations.remove(&pair);
        } else {
            relations.insert(pair, relation);
        }
    }

    /// How two teams treat each other. A team is allied with itself.
    pub fn relation(&self, a: Team, b: Team) -> Relation {
        self.world.relation(a, b)
    }

    /// Gives a new body or item a row of the world's table: a vacant one, or else one more.
    fn occupy(&mut self, role: Role, at: Location) -> &mut BodyState {
        let rows = &mut self.world.rows;
        let id = self.vacant.pop().unwrap_or(Id::new(rows.len() as u32, 0));
        match rows.get_mut(id.row()) {
            Some(row) => *row = BodyState::new(id, role, at),
            None => rows.push(BodyState::new(id, role, at)),
        }
        &mut rows[id.row()]
    }
}
