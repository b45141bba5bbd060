//! Getting out of sight: of a shooter who cannot be answered, and, with `Retreat`, for a long reload.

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
        self.nearest_spot(range, |at| is_safe(at, margin))
    }

    /// Where the creature should be so that a shooter has no shot at it, if there is such a place within `range` cells of
    /// walking. That is its own location once it is hidden. It searches only while it [is looking](Self::is_looking), and
    /// otherwise keeps to its plan.
    pub fn hideout_from(&self, shooter: &Contact, range: f32) -> Option<Location> {
        let is_hidden = |at: Location, margin: f32| self.is_hidden_from(shooter, at, margin);
        if is_hidden(self.at, self.radius()) {
            return Some(self.at);
        }
        let planned: Option<Location> =
            self.destination.filter(|at| self.is_fleeing() && is_hidden(*at, self.radius()));
        let margin: f32 = self.radius() + FOOTWORK.cover_margin;
        let may_search: bool = self.is_looking || !self.is_fleeing();
        planned.or_else(|| may_search.then(|| self.nearest_spot(range, |at| is_hidden(at, margin)))?)
    }

    /// A place within the species' `search_radius` of where an enemy went missing, that the creature cannot see into.
    /// Creatures that search together mostly take different ones. It searches only while it [is looking](Self::is_looking),
    /// and otherwise keeps to its plan.
    pub fn hiding_place_of(&self, enemy: &Contact) -> Option<Location> {
        /// The most places that searchers share out, and the most spots along the radius.
        const MAX_PLACES: usize = 4;
        const MAX_ACROSS: f32 = 6.0;
        let (lost_at, radius) = (enemy.location(), self.species.def.character.search_radius);
        let is_unseen = |at: &Location| at.is_near(lost_at, radius) && !self.can_see(*at);
        let planned: Option<Location> = self.destination.filter(|at| *at != lost_at && is_unseen(at));
        if planned.is_some() || !self.is_looking {
            return planned;
        }
        let spacing: f32 = FOOTWORK.cover_spacing.max(self.radius()).max(radius / MAX_ACROSS);
        let start: Location = self.navigator().standing_room(self.at, lost_at)?;
        let spots = SpotSearch { navigator: self.navigator(), start, spacing, cramped_cost: 0.0, is_taken: &|_| false };
        let mut places: Vec<Location> = Vec::new();
        spots.visit(&mut |at, walked| {
            if places.iter().all(|other| other.distance(at) > radius / 2.0) && is_unseen(&at) {
                places.push(at);
            }
            let is_done: bool = places.len() == MAX_PLACES || walked > 2.0 * radius;
            if is_done { SearchControlFlow::Stop } else { SearchControlFlow::Spread }
        });
        places.get(self.id().row().checked_rem(places.len())?).copied()
    }

    /// The nearest free spot within `range` cells of walking that `is_wanted` accepts.
    fn nearest_spot(&self, range: f32, is_wanted: impl Fn(Location) -> bool) -> Option<Location> {
        /// The spots lie farther apart where the range would hold more than this many along a line.
        const MAX_ACROSS: f32 = 12.0;
        let spacing: f32 = FOOTWORK.cover_spacing.max(self.radius()).max(range / MAX_ACROSS);
        let spots = SpotSearch {
            navigator: self.navigator(),
            start: self.at,
            spacing,
            cramped_cost: 0.0,
            is_taken: &|_| false,
        };
        let is_free = |at: Location| !self.has_neighbour(at.xy, self.radius(), |_| true);
        let mut found: Option<Location> = None;
        spots.visit(&mut |at, walked| {
            found = Some(at).filter(|at| walked <= range && is_wanted(*at) && is_free(*at));
            if found.is_some() || walked > range { SearchControlFlow::Stop } else { SearchControlFlow::Spread }
        });
        found
    }

    /// Whether a place is out of a gun's sight, or out of its reach until the creature has reloaded.
    fn is_safe_from(&self, gun: &Contact, at: Location, margin: f32) -> bool {
        at.distance(gun.location()) > gun.reach() + margin + gun.top_speed() * self.cooldown()
            || self.is_hidden_from(gun, at, margin)
    }

    /// Whether a gun has no shot at a place, nor at the ground `margin` to either side of it.
    fn is_hidden_from(&self, gun: &Contact, at: Location, margin: f32) -> bool {
        let aside = (at.xy - gun.location().xy).normalize_or_zero().perp() * margin;
        let points = [at.xy, at.xy + aside, at.xy - aside];
        points.into_iter().all(|point| !self.is_exposed(at.with_xy(point), gun.body(), gun.location()))
    }
}
