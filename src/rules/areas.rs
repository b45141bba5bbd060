//! Whom an impact reaches, and the areas that stay on the ground.

use super::activation::{Activation, Impact};
use super::effects::Delivery;
use super::round::Round;
use crate::base::{Id, Location, Team};
use crate::bestiary::Side;
use crate::creature::world::{BodyState, CompiledAbility, CompiledSpecies, WorldState};
use crate::creature::{Hazard, Region};
use crate::terrain::{BodySize, Line};

/// The most effect areas that can exist at once. Beyond that, the oldest end.
const MAX_AREAS: usize = 10_000;
/// A blast spreads from this far above where it lands.
const BLAST_HEIGHT: f32 = 0.3;

/// A circle of ground on which an ability goes on taking effect once a second, such as a fire.
#[derive(Clone, Copy, Debug)]
pub struct EffectArea {
    pub(crate) activation: Activation,
    pub(crate) at: Location,
    pub(crate) radius: f32,
    pub(crate) is_harmful: bool,
    /// The tick on which the area appeared.
    pub(crate) began: u32,
    /// The tick on which the area ends.
    pub(crate) until: u32,
}

impl EffectArea {
    /// The centre of the area.
    pub fn location(&self) -> Location {
        self.at
    }

    /// The area's radius, in cells.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The team of the creature that made the area.
    pub fn team(&self) -> Team {
        self.activation.team
    }

    /// Whether the area affects the enemies of its [`team`](Self::team). If not, it affects that team's friends.
    pub fn is_harmful(&self) -> bool {
        self.is_harmful
    }
}

impl Round<'_> {
    /// Lists the bodies that an impact affects: those in its shape, or else the one that was struck and those in its area. A
    /// lobbed shot with no area affects whoever it lands on. Returns the ground that it covers.
    pub(super) fn find_reached(&self, impact: &Impact, ability: &CompiledAbility, reached: &mut Vec<Id>) -> Region {
        let world: &WorldState = &self.ai.world;
        let struck: Option<&BodyState> = impact.target.and_then(|id| world.get(id)).filter(|it| it.is_body());
        let misses_its_mark: bool = ability.def.lobbed || (struck.is_none() && ability.is_named());
        reached.clear();
        let region: Region = if let Some(region) = impact.region {
            let user: Option<&BodyState> = world.get(impact.activation.by);
            let height: f32 = user.map_or(BLAST_HEIGHT, |user| BodySize::EYES * user.height);
            self.gather(impact, ability, &region, (user, height), reached);
            region
        } else {
            reached.extend(struck.filter(|body| ability.accepts(world.tags(body))).map(|body| body.id));
            match ability.def.area.or(misses_its_mark.then_some(0.0)) {
                Some(radius) => {
                    let region =
                        Region::circle(self.on_the_floor(struck.map_or(impact.at, BodyState::location)), radius);
                    self.gather(impact, ability, &region, (struck, BLAST_HEIGHT), reached);
                    region
                }
                None => Region::circle(impact.at, 0.0),
            }
        };
        self.referee.reach(impact.activation.by, &ability.name, &region, reached);
        region
    }

    /// Adds the bodies in a region that are on the side that an ability is for, and that no wall shields. The ability spreads
    /// from a `source`: the body at the region's origin, which is left out, and a height above its feet.
    fn gather(
        &self,
        impact: &Impact,
        ability: &CompiledAbility,
        region: &Region,
        (source, height): (Option<&BodyState>, f32),
        reached: &mut Vec<Id>,
    ) {
        let world: &WorldState = &self.ai.world;
        let origin = Location::new(region.origin.xy, region.origin.to_3d().z);
        world.for_each_near(origin.xy, region.extent(), |body| {
            let radius: f32 = world.radius_of(body);
            let rise: f32 = origin.gap_to(if impact.region.is_some() { height } else { 0.0 }, body.feet(), body.height);
            let line = || Line::new(region.origin.raised(height), body.location().raised(BodySize::EYES * body.height));
            if world.relation(impact.activation.team, body.team) == ability.relation()
                && source.is_none_or(|source| source.id != body.id)
                && region.touches(body.at.xy, radius)
                && (origin.xy - body.at.xy).extend(rise).length() <= region.extent() + radius
                && ability.accepts(world.tags(body))
                && self.lines().is_clear_between(line(), [source, Some(body)])
            {
                reached.push(body.id);
            }
        });
    }

    /// Moves a point that is a little above a floor down onto it, so that a burst spreads along the floor.
    fn on_the_floor(&self, at: Location) -> Location {
        const NEAR: f32 = 2.0;
        let Some(height) = at.height() else { return at };
        if self.is_flat {
            return if height <= NEAR { at.xy.into() } else { at };
        }
        let floor: Option<f32> = self.terrain.ground_under(at.raised(BLAST_HEIGHT)).height();
        floor
            .filter(|floor| (height - NEAR..=height + BLAST_HEIGHT).contains(floor))
            .map_or(at, |floor| Location::new(at.xy, floor))
    }

    /// Leaves an ability's area on the ground, if it lasts.
    pub(super) fn leave_area(&mut self, activation: Activation, ability: &CompiledAbility, region: &Region) {
        if let Some(seconds) = ability.def.lasts {
            self.rules.areas.push(EffectArea {
                activation,
                at: region.origin,
                radius: region.reach,
                is_harmful: ability.def.target == Side::Enemy,
                began: self.clock.now,
                until: self.clock.after(seconds),
            });
        }
    }

    /// Ends the areas whose time is up, and applies the effects of each other one once a second.
    pub(super) fn pulse_areas(&mut self, species: &[CompiledSpecies]) {
        let now: u32 = self.clock.now;
        let second: u32 = self.clock.ticks(1.0);
        let mut areas: Vec<EffectArea> = std::mem::take(&mut self.rules.areas);
        areas.drain(..areas.len().saturating_sub(MAX_AREAS));
        areas.retain(|area| now < area.until);
        let mut reached: Vec<Id> = Vec::new();
        for area in areas.iter().filter(|area| now.wrapping_sub(area.began).is_multiple_of(second)) {
            let Some((user, ability)) = area.activation.find(species) else { continue };
            let impact = Impact::new(area.activation, None, area.at, area.at.xy);
            self.find_reached(&impact, ability, &mut reached);
            for effect in ability.def.effects.iter().filter(|effect| !effect.is_for_user()) {
                self.affect_all(&reached, effect, &Delivery::of(&impact, user, ability));
            }
        }
        self.rules.areas = areas;
    }

    /// Reports each harmful area to the minds as a lasting hazard.
    pub(super) fn report_areas(&mut self) {
        for area in self.rules.areas.iter().filter(|area| area.is_harmful) {
            let hazard = Hazard::new(area.at, [0.0; 2], area.radius).lasting().fired_by(area.activation.team);
            // The hazard is refused only if an edited save has put the area out of bounds.
            _ = self.ai.report_hazard(hazard.timed(self.clock.since(area.began), self.clock.until(area.until)));
        }
    }
}
