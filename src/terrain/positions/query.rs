//! Position queries: generate spots, filter them, weigh them, and keep the best.

use super::spots::{Next, SPACING, Spots};
use crate::base::Location;
use crate::script::{Quality, Question, Requirement};
use crate::terrain::{Line, Navigator};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most spots that a script's query looks at, and how many lie along its radius at most.
const MAX_SPOTS: u32 = 600;
const SPOTS_PER_RADIUS: f32 = 11.0;
/// A spot may be this many times the radius away on foot.
const DETOUR: f32 = 2.0;
/// In cells of distance: what each cell costs that the group has to go, and what being fully covered is worth.
const WAY: f32 = 0.3;
const COVERED: f32 = 1.0;
/// In radii of the search: what a preference is worth, and the most that luck is.
const PREFERRED: f32 = 4.0;
const LUCKY: f32 = 2.0;
/// Whoever looks is taken to be this wide to either side.
const FLANK: f32 = 1.5;
/// Cover counts if it is this far to one side.
const SIDESTEP: f32 = 1.2;
/// A spot is higher if it is by this much.
const HIGHER: f32 = 0.5;
/// The cosine of 60 degrees. `Beside` is from there to 120 degrees off the front, and `Behind` is beyond that.
const ABEAM: f32 = 0.5;

/// The best few of some spots.
pub(crate) struct Shortlist {
    count: usize,
    /// The best is first, and of equals the earlier.
    rated: Vec<(f32, Location)>,
}

impl Shortlist {
    /// What a spot has to be rated above, to get on the list.
    pub fn bar(&self) -> f32 {
        self.rated.get(self.count.saturating_sub(1)).map_or(f32::MIN, |(rating, _)| *rating)
    }

    pub fn is_full(&self) -> bool {
        self.rated.len() >= self.count
    }

    pub fn spots(self) -> impl Iterator<Item = Location> {
        self.rated.into_iter().map(|(_, spot)| spot)
    }
}

impl<'a> Spots<'a> {
    /// Those of a query, for a body that stands at `from`. There are none if it has no ground.
    pub fn for_query(
        navigator: Navigator<'a>,
        from: Location,
        question: &Question,
        is_taken: &'a dyn Fn(Location) -> bool,
    ) -> Option<Self> {
        let spacing = (SPACING * navigator.radius()).max(question.radius / SPOTS_PER_RADIUS);
        Some(Self { navigator, start: navigator.room(from, question.around)?, spacing, cramped_cost: 0.0, is_taken })
    }

    /// The best `count` of at most `budget` spots, and how many it looked at. `rate` is told how far it is to walk to
    /// one and the best so far. It gives the spot's rating if that will do, and says where to look next.
    pub fn best(
        &self,
        count: usize,
        budget: u32,
        mut rate: impl FnMut(Location, f32, &Shortlist) -> (Option<f32>, Next),
    ) -> (Shortlist, u32) {
        let (mut best, mut seen) = (Shortlist { count, rated: Vec::new() }, 0);
        self.visit(|point, walked| {
            seen += 1;
            let (rating, next) = rate(point, walked, &best);
            if let Some(rating) = rating.filter(|rating| *rating > best.bar()) {
                best.rated.insert(best.rated.partition_point(|(other, _)| *other >= rating), (rating, point));
                best.rated.truncate(count);
            }
            if seen < budget { next } else { Next::Stop }
        });
        (best, seen)
    }

    /// Of equal spots, those nearer to the group are better. `note` is told each spot's rating, if it has one.
    pub fn answer(
        &self,
        question: &Question,
        count: usize,
        mut note: impl FnMut(Location, Option<f32>),
    ) -> (Shortlist, u32) {
        let Question { from, around, radius, ref requirements, .. } = *question;
        let is_costly = |it: &&Requirement| it.quality >= Quality::InView;
        let most_for = |it: &Requirement| {
            PREFERRED * radius * f32::from(it.is_preference) + COVERED * f32::from(it.quality == Quality::CoverFrom)
        };
        let hope: f32 = requirements.iter().filter(is_costly).map(most_for).sum();
        self.best(count, MAX_SPOTS, |point, walked, best| {
            if walked > DETOUR * radius || (walked > 0.0 && !point.is_near(around, radius)) {
                return (None, Next::Skip);
            }
            let rating = requirements.iter().try_fold(-WAY * point.distance(from), |rating, it| {
                // No line is cast for a spot that could not get on the list.
                if is_costly(&it) && rating + hope <= best.bar() {
                    return None;
                }
                let worth = worth(it, point, self.navigator, question);
                let bonus = if it.is_preference { PREFERRED * radius } else { 0.0 };
                worth.map(|worth| rating + worth + bonus).or(it.is_preference.then_some(rating))
            });
            note(point, rating);
            (rating, Next::Spread)
        })
    }
}

/// What a spot is worth by one requirement, in cells of distance, unless it fails that.
fn worth(requirement: &Requirement, spot: Location, navigator: Navigator, question: &Question) -> Option<f32> {
    let Requirement { quality, place, distance, front, .. } = *requirement;
    let ahead = front.dot((spot.xy - place.xy).normalize_or(front));
    let passes = match quality {
        Quality::Near => return Some(-spot.distance(place)),
        Quality::FarFrom => return Some(spot.distance(place)),
        Quality::Random => {
            let dice = xxh3_64_with_seed(spot.position().map(f32::to_le_bytes).as_flattened(), question.luck);
            return Some(LUCKY * question.radius * f32::from(dice as u8) / f32::from(u8::MAX));
        }
        Quality::CoverFrom if is_covered(navigator, place, spot) => return Some(COVERED),
        Quality::CoverFrom => [-SIDESTEP, SIDESTEP].into_iter().any(|step| {
            navigator.walk(spot, aside(place, spot, step).xy.into()).is_some_and(|it| is_covered(navigator, place, it))
        }),
        Quality::Within => spot.is_near(place, distance),
        Quality::Beyond => !spot.is_near(place, distance),
        Quality::HigherThan => spot.height().zip(place.height()).is_some_and(|(own, other)| own >= other + HIGHER),
        Quality::Beside => ahead.abs() <= ABEAM,
        Quality::Behind => ahead < -ABEAM,
        Quality::InView => sees(navigator, place, spot),
        Quality::OutOfView => is_hidden(navigator, place, spot),
        Quality::LineOfFire => {
            spot.distance(place) <= distance && navigator.terrain.can_shoot(line(navigator, spot, place, 1.0))
        }
    };
    passes.then_some(0.0)
}

/// From the eyes of one who stands at `from`, to a share of the height of the eyes of one at `to`.
fn line(Navigator { agent, .. }: Navigator, from: Location, to: Location, share: f32) -> Line {
    Line::new(from.raised(agent.eye_height()), to.raised(share * agent.eye_height())).by(*agent)
}

/// A point beside `spot`, across the line to it from `from`.
fn aside(from: Location, spot: Location, by: f32) -> Location {
    spot.with_xy(spot.xy + (spot.xy - from.xy).normalize_or_zero().perp() * by)
}

pub(super) fn sees(navigator: Navigator, from: Location, spot: Location) -> bool {
    navigator.terrain.can_see(line(navigator, from, spot, 1.0))
}

/// Whether no part of a body can be seen from about a place.
pub(super) fn is_hidden(navigator: Navigator, from: Location, spot: Location) -> bool {
    let shows =
        |side: f32| sees(navigator, aside(spot, from, -side * FLANK), aside(from, spot, side * navigator.radius()));
    !sees(navigator, from, spot) && !shows(-1.0) && !shows(1.0)
}

/// Whether a shot at the middle of a body is stopped.
fn is_covered(navigator: Navigator, from: Location, spot: Location) -> bool {
    !navigator.terrain.can_shoot(line(navigator, from, spot, 0.5))
}
