//! Creatures that abilities bring into a match.

use super::Arena;
use super::activation::Impact;
use super::placing::packed;
use super::scenario::MAX_BODIES;
use crate::base::{Id, Location};
use crate::terrain::Navigator;
use crate::terrain::positions::SearchControlFlow;

/// A spawned creature appears only if there is room within this many cells of touching its parent.
const BESIDE: f32 = 1.5;
/// The most spots that are tried for a spawned creature.
const MAX_SPOTS: usize = 400;

impl Arena {
    /// Spawns a creature beside the ability's user, or where the user died, and starts it on its squad's script.
    pub(super) fn spawn(&mut self, impact: &Impact, species: &str, up_to: u32) -> Option<Id> {
        let source = impact.activation.source?;
        let squad = self.world.scenario.0.squads.get(source.squad as usize)?;
        let bodies: u32 = self.ai.world.head_counts.iter().sum();
        if self.ai.squad(&squad.name).len() >= up_to as usize || bodies >= MAX_BODIES {
            return None;
        }
        let parent = &self.species[usize::from(source.species)];
        let young = self.ai.world.find_species(species).ok()?;
        let navigator = Navigator { terrain: self.terrain(), agent: &self.species[usize::from(young)].agent };
        let around = self.fighter(impact.activation.by).map_or(impact.at, |user| self.ground_under(user));
        let at = self.free_spot(navigator, around, parent.def.radius + navigator.radius() + BESIDE)?;
        let id = self.add_member(source.squad as usize, species, at, 1.0).ok()?;
        self.world.buffers.spawned.push(id);
        self.start_script(source.squad as usize, &[id]).ok().map(|()| id)
    }

    fn free_spot(&self, navigator: Navigator, around: Location, within: f32) -> Option<Location> {
        let radius = navigator.radius();
        let mut near = self.world.buffers.spawned.clone();
        self.ai.for_each_near(around.xy, within + radius, |id| near.push(id));
        let near = Vec::from_iter(
            near.iter()
                .filter_map(|id| self.fighter(*id))
                .filter(|it| it.at.is_near(around, within + radius + it.radius)),
        );
        let mut found = None;
        let mut spots = 0;
        packed(navigator, around, &|_| false)?.visit(|at, _| {
            let is_near = at.distance(around) <= within;
            found = (is_near && near.iter().all(|it| it.at.distance(at) >= it.radius + radius)).then_some(at);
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
