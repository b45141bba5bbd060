//! Creatures that effects bring into a game.

use super::activation::ActivationSource;
use super::effects::User;
use super::round::Round;
use super::{MAX_BODIES, Outcome};
use crate::base::{Id, Location, Name, Team};
use crate::creature::assignment::Assignment;
use crate::creature::world::{BodyState, CompiledSpecies, WorldState};
use crate::script::Stance;
use crate::terrain::Navigator;
use crate::terrain::positions::{SearchControlFlow, SpotSearch};

/// A spawned creature appears only if there is room within this many cells of touching its parent.
const BESIDE: f32 = 1.5;
/// The most spots that are tried for a spawned creature.
const MAX_SPOTS: usize = 400;

impl Round<'_> {
    /// Spawns a creature beside a user, or where that died. For a user in no squad, `up_to` counts the members of its team
    /// that are of the new creature's species.
    pub(super) fn spawn(&mut self, user: User, species: &str, up_to: u32) -> Option<Id> {
        let world: &WorldState = &self.ai.world;
        let source: ActivationSource = user.activation.source?;
        let team: Team = user.activation.team;
        let number: u16 = world.find_species(species).ok()?;
        let squad = source.squad.checked_sub(1).and_then(|row| self.ai.orders.names.squads.get(row as usize));
        let is_kin = |body: &&BodyState| body.is_body() && body.team == team && body.species == number;
        let members: usize =
            squad.map_or_else(|| world.rows.iter().filter(is_kin).count(), |squad| squad.members.len());
        if members >= up_to as usize || world.body_count() >= MAX_BODIES {
            return None;
        }
        let parent: &CompiledSpecies = world.species.get(usize::from(source.species))?;
        let young: &CompiledSpecies = &world.species[usize::from(number)];
        let navigator = Navigator { terrain: self.terrain, agent: &young.agent };
        let at: Location =
            self.free_spot(navigator, self.ground_under(user), parent.def.radius + young.def.radius + BESIDE)?;
        let squad: Option<Name> = squad.map(|squad| squad.name.clone());
        let species: Name = young.name.clone();
        let id: Id = self.ai.add_creature(&species, team, at).ok()?;
        if let Some(squad) = squad {
            self.ai.add_to_squad(&squad, &[id]).expect("the creature is new");
        }
        if self.ai.world.get(user.activation.by).is_some() {
            let stance: Stance = self.ai.minds.get::<Assignment>(user.activation.by).stance();
            self.ai.minds.assignment_mut(id).set_stance(stance);
        }
        self.rules.buffers.spawned.push(id);
        self.rules.outcomes.push(Outcome::Spawned { by: user.activation.by, id, species, at });
        Some(id)
    }

    /// A place for a new body `within` some cells of a location, at which it overlaps no other.
    fn free_spot(&self, navigator: Navigator, around: Location, within: f32) -> Option<Location> {
        let world: &WorldState = &self.ai.world;
        let radius: f32 = navigator.radius();
        let mut near: Vec<&BodyState> = self.rules.buffers.spawned.iter().filter_map(|id| world.get(*id)).collect();
        world.for_each_near(around.xy, within + radius, |body| near.push(body));
        let touch = |body: &BodyState| radius + world.radius_of(body);
        near.retain(|body| body.at.is_near(around, within + touch(body)));
        let mut found: Option<Location> = None;
        let mut spots: usize = 0;
        SpotSearch::packed(navigator, around, &|_| false)?.visit(&mut |at, _| {
            let is_near: bool = at.distance(around) <= within;
            found = (is_near && near.iter().all(|body| body.at.distance(at) >= touch(body))).then_some(at);
            spots += 1;
            match (found.is_some() || spots >= MAX_SPOTS, is_near) {
                (true, _) => SearchControlFlow::Stop,
                (false, true) => SearchControlFlow::Spread,
                (false, false) => SearchControlFlow::Skip,
            }
        });
        found
    }
}
