//! Reinforcements, which come as there is room for them.

use super::Arena;
use super::scenario::MAX_BODIES;
use crate::ai::Event;
use crate::base::{DefinitionFault, Error, Location, Name, SpatialHash, TickClock};

/// Waiting reinforcements look for room this often, in ticks.
const RETRY_EVERY: u32 = Arena::TICK_RATE / 2;
/// The most `Spawn` steps that are served in one tick. The others wait, and come where their squads start.
const MAX_SPAWNS: usize = 16;

impl Arena {
    /// Each squad whose reinforcements have found no room yet, and how many of them wait. They come as room frees.
    pub fn waiting(&self) -> impl Iterator<Item = (&str, u32)> {
        self.world.waiting.iter().map(|(squad, count)| (&**squad, *count))
    }

    /// Adds members to a squad at a place, or else where the squad starts. Fails if the arena would have too many
    /// bodies.
    pub(super) fn reinforce(&mut self, name: &str, count: u32, at: Option<Location>) -> Result<(), Error> {
        if count > self.vacancies() {
            return Err(Error::Invalid(format!("an arena holds at most {MAX_BODIES} bodies")));
        }
        self.send_wave(name, count, at)
    }

    fn vacancies(&self) -> u32 {
        let bodies = self.waiting().map(|(_, count)| count).chain([self.fighters().count() as u32]);
        bodies.fold(MAX_BODIES, u32::saturating_sub)
    }

    /// Adds the members that `Spawn` steps asked for on the last tick, up to the arena's limit on bodies.
    pub(super) fn spawn_waves(&mut self) {
        let asked = self.ai.events().iter().filter_map(|event| match event {
            Event::SpawnAsked { squad, count, at } => Some((squad.clone(), *count, *at)),
            _ => None,
        });
        for (nth, (squad, count, at)) in Vec::from_iter(asked).into_iter().enumerate() {
            let count = count.min(self.vacancies());
            if nth < MAX_SPAWNS && !self.world.waiting.contains_key(&squad) {
                // A reload may have taken the squad away.
                _ = self.send_wave(&squad, count, at);
            } else if count > 0 {
                *self.world.waiting.entry(squad).or_default() += count;
            }
        }
    }

    pub(super) fn retry_waves(&mut self, clock: TickClock) {
        if clock.now.is_multiple_of(RETRY_EVERY) {
            let squads: Vec<Name> = self.world.waiting.keys().cloned().collect();
            // Only an edited save holds a wave that cannot come.
            squads.iter().for_each(|squad| _ = self.send_wave(squad, 0, None));
        }
    }

    /// Adds `count` members to a squad, along with its waiting reinforcements. Any that find no room go on waiting.
    fn send_wave(&mut self, name: &str, count: u32, at: Option<Location>) -> Result<(), Error> {
        let names = || self.world.scenario.0.squads.iter().map(|squad| &*squad.name);
        let squad =
            names().position(|each| each == name).ok_or_else(|| DefinitionFault::unknown("squad", name, names()))?;
        let radius = self.species[self.species_in(squad)?].def.radius;
        let mut bodies = SpatialHash::default();
        let reach = radius + self.fighters().map(|fighter| fighter.radius).fold(0.0, f32::max);
        bodies.begin(2.0 * reach, self.world.fighters.0.len());
        self.fighters().for_each(|fighter| bodies.push(fighter.at.xy, (fighter.at, fighter.radius)));
        bodies.finish();
        let is_taken =
            |point: Location| bodies.any_near(point.xy, reach, |_, (at, own)| at.distance(point) < radius + own);

        let count = count + self.world.waiting.remove(name).unwrap_or(0);
        let left = count - self.add_members(squad, count, at, &is_taken)?;
        if left > 0 {
            self.world.waiting.insert(name.into(), left);
        }
        Ok(())
    }
}
