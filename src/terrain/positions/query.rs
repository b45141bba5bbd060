//! Position queries: generate spots, filter them, weigh them, and keep the best.

use super::spots::{SPACING, SearchControlFlow, SpotSearch};
use crate::base::Location;
use crate::script::{CriterionKind, ResolvedCriterion, ResolvedPositionQuery};
use crate::terrain::{Line, Navigator};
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
/// A spot is hidden only if it also cannot be seen from this far to either side of the watcher.
const WATCHER_HALF_WIDTH: f32 = 1.5;
/// A spot counts as having cover if there is cover this far to one side of it.
const SIDESTEP: f32 = 1.2;
/// A spot counts as higher than a place if it is at least this far above it.
const HIGHER: f32 = 0.5;
/// The cosine of 60 degrees. A spot is `Beside` a place from 60 to 120 degrees off its front, and `Behind` it beyond
/// that.
const COS_60_DEGREES: f32 = 0.5;

/// The best-rated spots that a search has found so far, up to a fixed number.
pub(crate) struct BestSpots {
    count: usize,
    /// The spots with their ratings, the best first. Among equal ratings, the spot that was found first comes first.
    rated: Vec<(f32, Location)>,
}

impl BestSpots {
    /// The rating that a spot must exceed to get on the list.
    pub fn threshold(&self) -> f32 {
        self.rated.get(self.count.saturating_sub(1)).map_or(f32::MIN, |(rating, _)| *rating)
    }

    pub fn is_full(&self) -> bool {
        self.rated.len() >= self.count
    }

    pub fn spots(self) -> impl Iterator<Item = Location> {
        self.rated.into_iter().map(|(_, spot)| spot)
    }
}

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

    /// Looks at up to `budget` spots, and returns the best `count` of them and how many it looked at.
    ///
    /// `rate` is given a spot, the walking distance to it and the best spots so far. It returns the spot's rating, or
    /// `None` to reject the spot, and how the search should go on.
    pub fn best(
        &self,
        count: usize,
        budget: u32,
        mut rate: impl FnMut(Location, f32, &BestSpots) -> (Option<f32>, SearchControlFlow),
    ) -> (BestSpots, u32) {
        let mut best = BestSpots { count, rated: Vec::new() };
        let mut seen = 0;
        self.visit(|point, walked| {
            seen += 1;
            let (rating, next) = rate(point, walked, &best);
            if let Some(rating) = rating.filter(|rating| *rating > best.threshold()) {
                best.rated.insert(best.rated.partition_point(|(other, _)| *other >= rating), (rating, point));
                best.rated.truncate(count);
            }
            if seen < budget { next } else { SearchControlFlow::Stop }
        });
        (best, seen)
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
    /// The rating of a spot whose `way` costs so much, or `None` if it is ruled out or cannot exceed `threshold`.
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

/// The line from the eyes of a body at `from` to a body at `to`, where it ends at `share` times the height of the eyes.
fn line(Navigator { agent, .. }: Navigator, from: Location, to: Location, share: f32) -> Line {
    Line::new(from.raised(agent.eye_height()), to.raised(share * agent.eye_height())).by(*agent)
}

/// The point that lies `by` to one side of `spot`, at right angles to the line from `from` to `spot`.
fn aside(from: Location, spot: Location, by: f32) -> Location {
    spot.with_xy(spot.xy + (spot.xy - from.xy).normalize_or_zero().perp() * by)
}

pub(super) fn sees(navigator: Navigator, from: Location, spot: Location) -> bool {
    navigator.terrain.can_see(line(navigator, from, spot, 1.0))
}

/// Whether a body at `spot` is hidden from a watcher at or beside `from`. Both its middle and its sides are tested.
pub(super) fn is_hidden(navigator: Navigator, from: Location, spot: Location) -> bool {
    let shows = |side: f32| {
        // A watcher cannot lean through a wall.
        let leant: Location = aside(spot, from, -side * WATCHER_HALF_WIDTH);
        let watcher: Location = if sees(navigator, from, leant) { leant } else { from };
        sees(navigator, watcher, aside(from, spot, side * navigator.radius()))
    };
    !sees(navigator, from, spot) && !shows(-1.0) && !shows(1.0)
}

/// Whether the terrain stops a shot from `from` at the middle of a body at `spot`.
fn is_covered(navigator: Navigator, from: Location, spot: Location) -> bool {
    !navigator.terrain.can_shoot(line(navigator, from, spot, 0.5))
}
