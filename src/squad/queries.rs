//! Answers position queries, with what a party knows: the costs of its ways, the places that are taken, and where it has been.

use super::party::PartyRunner;
use super::reservations::ReservedGround;
use super::visits::Visits;
use crate::base::{Id, Location, sort_by_number};
use crate::bestiary::Side;
use crate::creature::locomotion::WayCosts;
use crate::creature::world::{BodyState, CompiledSpecies, WorldState};
use crate::script::{ActiveMembers, CriterionKind, ResolvedPositionQuery};
use crate::terrain::Terrain;
use crate::terrain::positions::{SpotRater, SpotSearch};

/// Of the places that a query chooses among, the ways to at most this many are weighed.
const MAX_WEIGHED: usize = 64;

/// One body's search for the answer to a position query.
pub(crate) struct SpotFinder<'a> {
    pub world: &'a WorldState,
    pub terrain: &'a dyn Terrain,
    pub body: &'a BodyState,
    pub visits: Option<&'a Visits>,
    pub is_taken: &'a dyn Fn(Location) -> bool,
}

impl SpotFinder<'_> {
    /// Returns the best `count` spots, and the work of finding them. `note` is given each spot with its rating, or with
    /// `None` if it is ruled out.
    pub fn find(
        &self,
        question: &ResolvedPositionQuery,
        count: usize,
        note: &mut dyn FnMut(Location, Option<f32>),
    ) -> (Vec<Location>, u32) {
        let costs = WayCosts::for_a_query(self.world, self.body, self.terrain);
        let since_visit = &|at: Location| Some(self.world.clock.since(self.visits?.last_at(at)?));
        let rater = SpotRater { navigator: costs.navigator, question, since_visit };
        if let Some(places) = &question.among {
            return self.choose_among(places, &rater, &costs, note);
        }
        let Some(spots) = SpotSearch::for_query(costs.navigator, self.body.at, question, self.is_taken) else {
            return (Vec::new(), 0);
        };
        let (best, work) = spots.run_query(&rater, count, |to| costs.surcharge(question.from, to), note);
        (best.spots().collect(), work)
    }

    /// Finds the best of some places that the body can get to. In a search for unvisited ones, a place for which a friend
    /// is bound comes last, so that searchers share the places out.
    fn choose_among(
        &self,
        places: &[Location],
        rater: &SpotRater,
        costs: &WayCosts,
        note: &mut dyn FnMut(Location, Option<f32>),
    ) -> (Vec<Location>, u32) {
        let from: Location = rater.question.from;
        let shares_out: bool = rater.question.requirements.iter().any(|it| it.quality == CriterionKind::Unvisited);
        let mut rated: Vec<(f32, Location)> = Vec::new();
        for &place in places {
            let can_reach = |_: &f32| costs.navigator.can_reach(self.body.at, place);
            let rating: Option<f32> = rater.rate(place, from.distance(place), f32::MIN).filter(can_reach);
            note(place, rating);
            rated.extend(rating.map(|rating| (rating, place)));
        }
        let is_spoken_for = |place: Location| shares_out && (self.is_taken)(place);
        if !rated.iter().all(|(_, place)| is_spoken_for(*place)) {
            rated.retain(|(_, place)| !is_spoken_for(*place));
        }
        sort_by_number(&mut rated, |(rating, _)| -rating);
        let mut work: u32 = places.len() as u32;
        let mut best: Option<(f32, Location)> = None;
        for &(straight_rating, place) in rated.iter().take(MAX_WEIGHED) {
            // A way is no shorter than the straight line, so none of the remaining places can do better.
            if best.is_some_and(|(rating, _)| rating >= straight_rating) {
                break;
            }
            let (way, searched) = costs.of_route(place).unwrap_or((from.distance(place), 0));
            let rating: f32 = rater.rate(place, way, f32::MIN).unwrap_or(straight_rating);
            work = work.saturating_add(searched);
            if best.is_none_or(|(best_rating, _)| rating > best_rating) {
                best = Some((rating, place));
            }
        }
        (best.map(|(_, place)| place).into_iter().collect(), work)
    }
}

impl PartyRunner<'_, '_> {
    /// Finds a spot for each member, as the widest of them would. A director has no members, so it searches as the body
    /// nearest to the place would.
    pub(super) fn answer_query(&mut self, question: &mut ResolvedPositionQuery, cast: &ActiveMembers) -> Vec<Location> {
        let world: &WorldState = self.context.world;
        let distance = |body: &&BodyState| body.at.distance(question.around);
        let anyone = || world.rows.iter().filter(|it| it.is_body()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(body) = self.widest(cast).or_else(anyone) else { return Vec::new() };
        let range: f32 = self.cast(cast).map(|body| reach(world.species(body))).fold(f32::MAX, f32::min);
        for requirement in question.requirements.iter_mut().filter(|it| it.quality == CriterionKind::LineOfFire) {
            requirement.distance = range;
        }

        let is_leaving = &|id: Id| self.is_leaving(id, cast);
        let minds = &*self.context.minds;
        let reserved = ReservedGround { reservations: self.reservations, world, minds, team: body.team, is_leaving };
        let is_taken = &|point: Location| reserved.is_taken(point, world.species(body).def.radius);
        let finder = SpotFinder { world, terrain: self.context.terrain, body, visits: self.visits, is_taken };
        let (spots, work) = finder.find(question, self.cast(cast).count().max(1), &mut |_, _| ());
        self.context.charge(work.max(1));
        spots
    }
}

/// The range of a species' weapon. Without one, the shortest range among its abilities that are aimed at others.
fn reach(species: &CompiledSpecies) -> f32 {
    let aimed = species.abilities().iter().filter(|it| it.def.target != Side::Own);
    if species.range > 0.0 { species.range } else { aimed.map(|it| it.def.range).fold(f32::MAX, f32::min) }
}
