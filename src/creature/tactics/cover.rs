//! The part of `Retreat` that is about a long reload: a gunner spends it behind cover, if some is near.

use super::parameters::FOOTWORK;
use crate::base::Location;
use crate::bestiary::Tactic;
use crate::creature::perception::{Contact, Situation};
use crate::terrain::positions::{SearchControlFlow, SpotSearch};

impl Situation<'_> {
    /// Where the creature should go to reload out of the fire, if its tactics have it do so just now.
    #[inline]
    pub fn cover_to_reload(&self) -> Option<Location> {
        if self.species.reloads && self.cooldown() > FOOTWORK.leaves_cover { self.find_cover() } else { None }
    }

    #[inline(never)]
    fn find_cover(&self) -> Option<Location> {
        if !self.species.uses(Tactic::Retreat) || !self.may_roam() {
            return None;
        }
        let range: f32 = (self.speed * self.cooldown() * FOOTWORK.reload_spent_walking).min(FOOTWORK.farthest_cover);
        let is_a_gun = |enemy: &&Contact| {
            let shoots: bool = enemy.compiled_species().is_some_and(|species| species.shoots());
            shoots && enemy.power() > 0.0 && enemy.distance() < enemy.reach() + FOOTWORK.farthest_cover
        };
        let guns = || self.enemies().iter().filter(is_a_gun);
        let is_safe = |at: Location, margin: f32| guns().all(|gun| self.is_safe_from(gun, at, margin));
        let planned: Option<Location> = self.destination.filter(|at| at.distance(self.at) <= FOOTWORK.farthest_cover);
        let margin: f32 = self.radius() + FOOTWORK.cover_margin;
        guns().next()?;
        if let Some(planned) = planned.filter(|at| is_safe(*at, self.radius())) {
            return Some(planned);
        }
        if !self.is_looking || self.cooldown() < FOOTWORK.worth_cover || is_safe(self.at, 0.0) {
            return None;
        }
        let spacing: f32 = FOOTWORK.cover_spacing.max(self.radius());
        let spots = SpotSearch {
            navigator: self.navigator(),
            start: self.at,
            spacing,
            cramped_cost: 0.0,
            is_taken: &|_| false,
        };
        let is_free = |at: Location| !self.has_neighbour(at.xy, self.radius(), |_| true);
        let mut cover: Option<Location> = None;
        spots.visit(|at, walked| {
            cover = Some(at).filter(|at| walked <= range && is_safe(*at, margin) && is_free(*at));
            if cover.is_some() || walked > range { SearchControlFlow::Stop } else { SearchControlFlow::Spread }
        });
        cover
    }

    /// Whether a gun has no shot at a place, nor at the ground `margin` to either side of it.
    fn is_safe_from(&self, gun: &Contact, at: Location, margin: f32) -> bool {
        let aside = (at.xy - gun.location().xy).normalize_or_zero().perp() * margin;
        at.distance(gun.location()) > gun.reach() + margin + gun.top_speed() * self.cooldown()
            || [at.xy, at.xy + aside, at.xy - aside]
                .into_iter()
                .all(|point| !self.is_exposed(at.with_xy(point), gun.body(), gun.location()))
    }
}
