//! What the minds have to say about the ground: the buildings that stand on it, and the dangers that each team knows of.

use super::Ai;
use crate::base::{Error, Id, Location, Team, require};
use crate::bestiary::Species;
use crate::creature::world::{BodyState, DangerSource, KnownDanger};
use crate::terrain::{Danger, Obstacle};

impl Ai {
    /// The square of each body whose species is [`solid`](crate::Species::solid). Before each tick, pass these to
    /// [`Fixtures::set_buildings`](crate::Fixtures::set_buildings), or put them on your own terrain. Otherwise routes go
    /// round such a body as round a turret, but it stops no sight or shots, and nobody breaks a way through it.
    pub fn buildings(&self) -> impl Iterator<Item = (Id, Obstacle)> {
        /// A building reaches this far below its feet, so that it has no gap under it on a slope.
        const FOUNDATION: f32 = 0.5;
        let rows: &[BodyState] = if self.has_solid_species() { &self.world.rows } else { &[] };
        rows.iter().filter(|row| row.is_body() && self.world.species(row).def.solid).map(|body| {
            let agent = &self.world.species(body).agent;
            let low: Location = body.at.offset([-agent.radius(); 2]).raised(-FOUNDATION);
            (body.id, Obstacle::new(low, body.at.offset([agent.radius(); 2]).raised(agent.height())))
        })
    }

    fn has_solid_species(&self) -> bool {
        self.world.species.iter().any(|species| species.def.solid)
    }

    /// The dangers that a team knows of, as a creature of the default species would weigh them: the lasting hazards and
    /// the standing guns that its members have seen, where its own have lately been killed, and those that the game has set.
    pub fn dangers(&self, team: Team) -> impl Iterator<Item = Danger> {
        let health: f32 = Species::default().health;
        let known = self.world.dangers_to(team).into_iter().flat_map(|known| &known.all);
        known.map(move |(source, known)| known.to(source, 0.0, health, self.world.clock))
    }

    /// Tells a team of a danger of the game's own, such as a minefield or a searchlight, or changes the one that has this
    /// name. All its members weigh that in their routes and position queries, until it is removed.
    ///
    /// # Errors
    /// If the location is not finite, the radius is not from 0 to 1,000, or the cost is not from 0 to 1,000.
    pub fn set_danger(&mut self, team: Team, name: &str, danger: Danger) -> Result<(), Error> {
        Location::checked("location", danger.at)?;
        require("radius", danger.radius, 0.0..=1000.0)?;
        require("cost", danger.cost, 0.0..=1000.0)?;
        self.world.dangers_mut(team).insert(DangerSource::Game(name.into()), KnownDanger { danger, until: u32::MAX });
        Ok(())
    }

    /// Removes a danger that the game has set. Returns whether the team had one of this name.
    pub fn remove_danger(&mut self, team: Team, name: &str) -> bool {
        self.world.dangers_mut(team).remove(&DangerSource::Game(name.into()))
    }
}
