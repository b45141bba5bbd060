//! Position queries: generate spots, filter them, weigh them, and keep the best.

use super::exposure::{aside, is_covered, is_hidden, line, sees};
use super::spots::{BestSpots, SPACING, SearchControlFlow, SpotSearch};
use crate::base::Location;
use crate::script::{CriterionKind, ResolvedCriterion, ResolvedPositionQuery};
use crate::terrain::Navigator;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most spots that one position query of a script looks at.
const MAX_SPOTS: u32 = 600;
/// The most spots along the radius of a query. In a wide query the spots lie farther apart to keep to this.
const SPOTS_PER_RADIUS: f32 = 11.0;
/// The longest walk from a query's centre to a spot is this many times the query's radius, plus twice `DETOUR`.
const MAX_WALK: f32 = 2.0;
/// The way to a spot may leave the query's circle by this many cells, as it must to pass a door just outside.
const DETOUR: f32 = 3.0;
/// The rating that a spot loses for each cell that the group's way to it costs. Ratings are measured in cells.
const DISTANCE_PENALTY: f32 = 0.3;
/// The rating that a spot gains by being in cover itself, and not just a sidestep from cover.
const COVER_BONUS: f32 = 1.0;
/// The rating that a spot gains by meeting a preference, as a multiple of the query's radius.
const PREFERENCE_BONUS: f32 = 4.0;
/// The most rating that a spot gains from `Random`, as a multiple of the query's radius.
const MAX_RANDOM_BONUS: f32 = 2.0;
/// A spot counts as having cover if there is cover this far to one side of it.
const SIDESTEP: f32 = 1.2;
/// A spot counts as higher than a place if it is at least this far above it.
const HIGHER: f32 = 0.5;
/// The cosine of 60 degrees. A spot is `Beside` a place from 60 to 120 degrees off its front, and `Behind` it beyond
/// that.
const COS_60_DEGREES: f32 = 0.5;

impl<'a> SpotSearch<'a> {
    /// The spots that a script's query looks at, for a body that stands at `from`. Returns `None` if the body has no
    /// standing room.
    pub fn for_query(
        navigator: Navigator<'a>,
        from: Location,
        question: &ResolvedPositionQuery,
        is_taken: &'a dyn Fn(Location) -> bool,
    ) -> Option<Self> {
        let spacing = (SPACING * navigator.radius()).max(question.radius / SPOTS_PER_RADIUS);
        Some(Self {
            navigator,
            start: navigator.standing_room(from, question.around)?,
            spacing,
            cramped_cost: 0.0,
            is_taken,
        })
    }

    /// Runs a script's position query, and returns the best `count` spots and how many it looked at. `surcharge` gives what
    /// the straight way to a spot costs on top of its length. `note` is given each spot with its rating, or with `None` if
    /// it was rejected.
    pub fn run_query(
        &self,
        rater: &SpotRater,
        count: usize,
        surcharge: impl Fn(Location) -> f32,
        note: &mut dyn FnMut(Location, Option<f32>),
    ) -> (BestSpots, u32) {
        let ResolvedPositionQuery { from, around, radius, .. } = *rater.question;
        self.best(count, MAX_SPOTS, |point, walked, best| {
            if walked > 0.0 && !point.is_near(around, radius) {
                let leads_on: bool = walked < radius + 2.0 * DETOUR && point.xy.distance(around.xy) < radius + DETOUR;
                return (None, if leads_on { SearchControlFlow::Spread } else { SearchControlFlow::Skip });
            }
            if walked > MAX_WALK * radius + 2.0 * DETOUR {
                return (None, SearchControlFlow::Skip);
            }
            let rating: Option<f32> = rater.rate(point, point.distance(from) + surcharge(point), best.threshold());
            note(point, rating);
            (rating, SearchControlFlow::Spread)
        })
    }
}

/// Rates spots by the criteria of a position query.
pub(crate) struct SpotRater<'a> {
    pub navigator: Navigator<'a>,
    pub question: &'a ResolvedPositionQuery,
    /// The seconds since a member was at a place, if one ever was.
    pub since_visit: &'a dyn Fn(Location) -> Option<f32>,
}

impl SpotRater<'_> {
    /// The rating of a spot, or `None` if it is ruled out or cannot exceed `threshold`. `way` is the cost of getting
    /// there.
    pub fn rate(&self, spot: Location, way: f32, threshold: f32) -> Option<f32> {
        let ResolvedPositionQuery { radius, requirements, .. } = self.question;
        let is_costly = |it: &&ResolvedCriterion| it.quality >= CriterionKind::InView;
        let bonus = |it: &ResolvedCriterion| PREFERENCE_BONUS * radius * f32::from(it.is_preference);
        let most_for =
            |it: &ResolvedCriterion| bonus(it) + COVER_BONUS * f32::from(it.quality == CriterionKind::CoverFrom);
        let best_possible_gain: f32 = requirements.iter().filter(is_costly).map(most_for).sum();
        requirements.iter().try_fold(-DISTANCE_PENALTY * way, |rating, it| {
            // Skip the costly line-of-sight tests for a spot that could not get on the list even if it passed them.
            if is_costly(&it) && rating + best_possible_gain <= threshold {
                return None;
            }
            self.worth(it, spot).map(|worth| rating + worth + bonus(it)).or(it.is_preference.then_some(rating))
        })
    }

    /// The rating that one requirement gives a spot, in cells, or `None` if the spot fails the requirement.
    fn worth(&self, requirement: &ResolvedCriterion, spot: Location) -> Option<f32> {
        let Self { navigator, question, since_visit } = *self;
        let ResolvedCriterion { quality, place, distance, front, .. } = *requirement;
        let ahead = front.dot((spot.xy - place.xy).normalize_or(front));
        let points = || requirement.points();
        let nearest = || points().map(|point| spot.distance(point)).fold(f32::MAX, f32::min);
        let is_sheltered = |spot: Location| points().all(|point| is_covered(navigator, point, spot));
        let passes = match quality {
            CriterionKind::Near => return Some(-nearest()),
            CriterionKind::FarFrom => return Some(nearest()),
            CriterionKind::Random => {
                let dice = xxh3_64_with_seed(spot.position().map(f32::to_le_bytes).as_flattened(), question.luck);
                return Some(MAX_RANDOM_BONUS * question.radius * f32::from(dice as u8) / f32::from(u8::MAX));
            }
            CriterionKind::CoverFrom if is_sheltered(spot) => return Some(COVER_BONUS),
            CriterionKind::CoverFrom => [-SIDESTEP, SIDESTEP]
                .into_iter()
                .any(|step| navigator.walk(spot, aside(place, spot, step).xy.into()).is_some_and(is_sheltered)),
            CriterionKind::Within => points().any(|point| spot.is_near(point, distance)),
            CriterionKind::Beyond => !points().any(|point| spot.is_near(point, distance)),
            CriterionKind::HigherThan => points()
                .all(|point| spot.height().zip(point.height()).is_some_and(|(own, other)| own >= other + HIGHER)),
            CriterionKind::Beside => ahead.abs() <= COS_60_DEGREES,
            CriterionKind::Behind => ahead < -COS_60_DEGREES,
            CriterionKind::Unvisited => since_visit(spot).is_none_or(|seconds| seconds >= distance),
            CriterionKind::InView => points().any(|point| sees(navigator, point, spot)),
            CriterionKind::OutOfView => points().all(|point| is_hidden(navigator, point, spot)),
            CriterionKind::LineOfFire => points().any(|point| {
                spot.distance(point) <= distance && navigator.terrain.can_shoot(line(navigator, spot, point, 1.0))
            }),
        };
        passes.then_some(0.0)
    }
}
