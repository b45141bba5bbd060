//! Formations on the move. An anchor point moves along one route, and every member is steered to its own place around
//! it.

use super::formations::{SlotLayout, in_ranks, offset};
use super::pairing::pair_by_toughness;
use super::party::PartyRunner;
use super::polyline::{along, along_the_floor, length};
use crate::base::{Failure, Id, Location};
use crate::creature::KindId;
use crate::creature::assignment::Task;
use crate::creature::locomotion::WayCosts;
use crate::creature::world::BodyState;
use crate::script::{
    ActiveMembers, ActiveStep, Formation, FormationMarch, FormationStep, GroupKnowledge, Marcher, StepPerformer,
    StepState,
};
use crate::terrain::positions::SPACING;
use crate::terrain::{Danger, NEGLIGIBLE_COST, Navigator, RouteHints, RouteStatus};
use glam::Vec2;
use std::task::Poll;

/// Within this many cells of the end, each member heads for its final slot by itself.
const LAST_STRETCH: f32 = 4.0;
/// A march is planned anew when its destination has moved by this share of the distance that is left.
const DRIFT_SHARE: f32 = 0.25;
/// Each member heads for a point this many cells ahead of its place, and goes faster the farther off that point is.
const LEAD: f32 = 1.5;
/// The formation's speed, as a share of the slowest member's. That member keeps some speed in hand to catch up.
const PACE: f32 = 0.85;
/// The formation starts to slow when a member lags by this many cells.
const SMALL_LAG: f32 = 1.5;
/// The formation is down to [`CRAWL`] of its pace when a member lags by this many cells.
const LARGE_LAG: f32 = 3.5;
/// The least share of its pace at which a formation goes on while no member fights.
const CRAWL: f32 = 0.25;
/// A member that is ahead of its place goes at this share of the pace.
const DAWDLE: f32 = 0.01;
/// A formation turns gradually, over this many cells of its route before and after a corner.
const BEND: f32 = 3.0;
/// The width of the way is measured this often, in seconds.
const SURVEY_EVERY: f32 = 0.5;
/// The width of the way is measured up to this many cells ahead of the formation.
const LOOK_AHEAD: f32 = 4.0;
/// The stretch of the way whose width is measured is cut into at most this many parts.
const MAX_SAMPLES: usize = 24;
/// A flock is drawn in until it is at most this many times as wide as a pack.
const FLOCK_WIDTH: f32 = 1.5;

/// The free space to either side of the route, at a point `ahead` cells in front of the formation's anchor.
struct RouteClearance {
    ahead: f32,
    left: f32,
    right: f32,
}

impl PartyRunner<'_, '_> {
    /// Moves a formation on by one tick. Returns `Ready` when the members should head for their final slots, which is
    /// at once for a move that keeps no formation.
    pub(super) fn march(&mut self, travel: &FormationStep, step: &mut ActiveStep) -> Poll<()> {
        let revision = self.context.terrain.revision();
        let has_assigned = step.has_assigned();
        let old = if let StepState::Marching(march) = &step.frame().state { Some(&**march) } else { None };
        let old_destination: Option<Location> = old.map(|march| march.to);
        let needs_new_route: bool =
            old.is_some_and(|it| it.revision != revision || (it.goes_on && is_on_last_stretch(it)));
        let way_left: Option<f32> = old.map(|march| along(&march.way, march.covered).distance(march.to));
        let is_off_course: bool = way_left.is_some_and(|left| step.drift() > (DRIFT_SHARE * left).max(LAST_STRETCH));
        let is_together = step.bindings.flag(&travel.together) && travel.formation != Formation::Pack;
        let keeps_formation = travel.end.is_none() && (is_together || travel.formation == Formation::Flock);
        if keeps_formation && (!has_assigned || needs_new_route || is_off_course) {
            if !self.may_search() {
                return Poll::Pending;
            }
            let to: Option<Location> = self.place_or_kept(&travel.to, old_destination, step);
            step.catch_up();
            let Some(march) = to.and_then(|to| self.plan_march(to, step)) else { return Poll::Ready(()) };
            step.frame().state = StepState::Marching(Box::new(march));
        }
        let cast = step.cast().clone();
        let elapsed = step.frame().elapsed;
        let task = Task { lasting: true, ..self.task(KindId::MOVE, Location::default(), travel.priority(), step) };
        let StepState::Marching(march) = &mut step.frame().state else { return Poll::Ready(()) };
        if !keeps_formation || (is_on_last_stretch(march) && !march.goes_on) {
            return Poll::Ready(());
        }
        let count = march.marchers.len();
        march.marchers.retain(|it| self.is_member(it.id) && self.context.world.is_steered(it.id));
        let is_due = elapsed.is_multiple_of(self.context.world.clock.ticks(SURVEY_EVERY).max(1));
        // A formation that has lost a member forms up anew.
        if march.marchers.len() < count {
            march.marchers.clear();
        }
        if is_due || march.marchers.is_empty() {
            if self.is_blocked(march) {
                return Poll::Ready(());
            }
            self.form_up(march, travel.formation, &cast);
            // A member that has given up on a blocked way rejoins the formation.
            for Marcher { id, .. } in &march.marchers {
                let mut assignment = self.context.minds.assignment_mut(*id);
                if assignment.task.is_none() {
                    assignment.assign(Some(task));
                }
            }
        }
        self.advance(march, &cast);
        Poll::Pending
    }

    /// Whether a member has given up, and the anchor has left all members behind. The march then breaks up, so that
    /// each member either finds a way to its slot or fails.
    fn is_blocked(&self, march: &FormationMarch) -> bool {
        let has_given_up = |it: &Marcher| self.assignment(it.id).failure == Some(Failure::Stuck);
        let is_left_behind = |it: &Marcher| {
            let place: Location = along(&march.way, march.covered + it.place.x);
            self.context.world.rows[it.id.row()].at.distance(place) > LARGE_LAG + it.place.y.abs()
        };
        march.marchers.iter().any(has_given_up) && march.marchers.iter().all(is_left_behind)
    }

    /// Finds the formation's route. `None` for a lone member, or if the way is too short to form up on. The route ends
    /// at the first link, since bodies take links one by one.
    fn plan_march(&mut self, to: Location, step: &mut ActiveStep) -> Option<FormationMarch> {
        let bodies = self.cast(step.cast());
        let middle = Location::centre(bodies.clone().map(|body| body.at));
        let widest = self.widest(step.cast())?;
        let navigator = self.context.world.navigator(widest, self.context.terrain);
        let innermost = bodies.clone().min_by(|a, b| a.at.distance(middle).total_cmp(&b.at.distance(middle)))?;
        let from = navigator
            .walk(innermost.at, middle.xy.into())
            .or_else(|| navigator.standing_room(innermost.at, innermost.at))?;
        let end: Location = navigator.standing_room(from, to)?;
        if bodies.count() < 2 {
            return None;
        }
        let passage = navigator.passage(from, end);
        let costs = WayCosts::when_sent(self.context.world, self.context.minds, widest, self.context.terrain);
        let dangers: &[Danger] = &costs.dangers_between(from, to);
        let hints = RouteHints { dangers, budget: self.context.search_budget, ..RouteHints::NONE };
        let route = navigator.terrain.route_with(passage, &hints);
        self.context.charge(route.work.max(1));
        let link = route.links().next().map(|(corner, _)| corner);
        let corners = route.locations().take(link.map_or(usize::MAX, |corner| corner + 1));
        let mut way = vec![from];
        for corner in corners.take_while(|corner| corner.is_sane()) {
            let is_straight = |before: &Location| {
                navigator.walk(*before, corner) == Some(corner) && costs.surcharge(*before, corner) <= NEGLIGIBLE_COST
            };
            if way.iter().nth_back(1).is_some_and(is_straight) {
                way.pop();
            }
            way.push(corner);
        }
        let way: Vec<Location> = along_the_floor(&way, navigator);
        if length(&way) < 2.0 * LAST_STRETCH {
            return None;
        }
        step.start_assigning();
        for body in self.cast(step.cast()) {
            self.context.minds.assignment_mut(body.id).assign(None);
        }
        let goes_on = route.status == RouteStatus::Stage && link.is_none();
        let revision = navigator.terrain.revision();
        Some(FormationMarch { to, way, goes_on, revision, covered: 0.0, files: None, marchers: Vec::new() })
    }

    /// Folds the formation into ranks where the way is too narrow for it, and moves each rank aside to clear a wall.
    fn form_up(&self, march: &mut FormationMarch, formation: Formation, cast: &ActiveMembers) {
        let Some(widest) = self.widest(cast) else { return };
        let navigator = self.context.world.navigator(widest, self.context.terrain);
        let middle = along(&march.way, march.covered);
        let ahead = heading(march, 0.0);
        let spacing = SPACING * navigator.radius();
        // In the formation's own frame, x points ahead of the anchor and y to its left.
        let own_frame = |body: &BodyState| Location::from(Vec2::new(ahead.x, -ahead.y).rotate(body.at.xy - middle.xy));
        let mut members: Vec<(Location, Id)> = self.cast(cast).map(|body| (own_frame(body), body.id)).collect();
        let count = members.len();
        let mut shape: Vec<Vec2> = if formation == Formation::Flock {
            let centre = Location::centre(members.iter().map(|(at, _)| *at)).xy;
            let max_radius = FLOCK_WIDTH * spacing * (count as f32).sqrt() / 2.0;
            let spread = members.iter().map(|(at, _)| at.xy.distance(centre)).fold(max_radius, f32::max);
            members.iter().map(|(at, _)| (at.xy - centre) * max_radius / spread).collect()
        } else {
            (0..count)
                .map(|nth| offset(SlotLayout::Formation(formation), nth, count, spacing, Vec2::X, Vec2::ZERO))
                .collect()
        };

        let half_width = shape.iter().map(|place| place.y.abs()).fold(0.0, f32::max);
        let depth = march.marchers.iter().map(|it| it.place.x.abs()).fold(0.0, f32::max);
        let clearances = clearances_along(march, (-depth, depth + LOOK_AHEAD), 2.0 * half_width, navigator);
        let width = clearances.iter().map(|room| room.left + room.right).fold(f32::MAX, f32::min);
        let files = (width < 2.0 * half_width).then_some((width / spacing) as u32 + 1);
        let is_flocking = formation == Formation::Flock && files.is_none();
        if files != march.files || march.marchers.is_empty() || is_flocking {
            if let Some(files) = files {
                shape = (0..count).map(|nth| in_ranks(nth, count, files as usize) * spacing).collect();
            }
            let mut slots: Vec<Location> = shape.into_iter().map(Location::from).collect();
            if !is_flocking {
                pair_by_toughness(&mut members, &mut slots, Vec2::X, self.context.world);
            }
            march.marchers =
                members.iter().zip(slots).map(|(&(_, id), at)| Marcher { id, place: at.xy, shift: 0.0 }).collect();
        }
        let half_width = files.map_or(half_width, |files| (files - 1) as f32 * spacing / 2.0);
        for Marcher { place, shift, .. } in &mut march.marchers {
            let near = clearances.iter().filter(|room| (-spacing..=LOOK_AHEAD).contains(&(room.ahead - place.x)));
            let (left, right) =
                near.fold((half_width, half_width), |(left, right), it| (it.left.min(left), it.right.min(right)));
            *shift = left - right;
        }
        march.files = files;
    }

    /// Steers every member, and moves the anchor on as fast as the hindmost allows. While a member fights, the anchor
    /// may stop.
    fn advance(&mut self, march: &mut FormationMarch, cast: &ActiveMembers) {
        let world = self.context.world;
        let pace = PACE * self.slowest_pace(cast);
        let mut lag = 0.0_f32;
        for &Marcher { id, place, shift } in &march.marchers {
            let body = &world.rows[id.row()];
            let ahead = heading(march, place.x);
            let on_route = along(&march.way, march.covered + place.x + LEAD);
            let behind_the_start = ahead * (march.covered + place.x + LEAD).min(0.0);
            let wanted = on_route.xy + behind_the_start + ahead.perp() * (place.y + shift);
            let point = world.navigator(body, self.context.terrain).walk(on_route, wanted.into()).unwrap_or(on_route);
            let to_go = point.xy - body.at.xy;
            // A member that is ahead of its place dawdles, and does not turn back.
            let is_ahead = to_go.dot(ahead) < 0.0 && to_go.length() < LARGE_LAG;
            if self.assignment(id).task.is_some() && self.top_speed(body) > 0.0 && !is_ahead {
                lag = lag.max(to_go.length() - LEAD);
            }
            let speed = pace * if is_ahead { DAWDLE } else { (to_go.length() / LEAD).max(DAWDLE) };
            self.context.minds.assignment_mut(id).steer(point, speed.min(f32::MAX));
        }
        let is_fighting = self.view().last_disturbed().is_some_and(|tick| tick > 0 && tick + 1 >= world.clock.now);
        let share = (LARGE_LAG - lag) / (LARGE_LAG - SMALL_LAG);
        let step = pace * share.clamp(if is_fighting { 0.0 } else { CRAWL }, 1.0) / world.clock.rate;
        march.covered = (march.covered + step).min(length(&march.way));
    }
}

/// Whether the formation's anchor is within [`LAST_STRETCH`] of the end of the route that has been found so far.
fn is_on_last_stretch(march: &FormationMarch) -> bool {
    march.covered + LAST_STRETCH >= length(&march.way)
}

/// The direction of the route, `ahead` cells in front of the formation's anchor.
fn heading(march: &FormationMarch, ahead: f32) -> Vec2 {
    let at = (march.covered + ahead).min(length(&march.way)).max(0.0);
    (along(&march.way, at + BEND).xy - along(&march.way, at - BEND).xy).normalize_or(Vec2::X)
}

/// Measures the free space, up to `most` on each side, at points along a stretch of the route around the formation's
/// anchor.
fn clearances_along(
    march: &FormationMarch,
    (from, to): (f32, f32),
    most: f32,
    navigator: Navigator,
) -> Vec<RouteClearance> {
    /// The free space is found by a binary search of this many steps.
    const HALVINGS: u32 = 5;
    let samples = ((to - from) as usize + 1).min(MAX_SAMPLES);
    let room = |ahead: f32| {
        let start = along(&march.way, march.covered + ahead);
        let across = heading(march, ahead).perp();
        let [left, right] = [across, -across].map(|side| {
            let fits = |width: &f32| navigator.walk(start, (start.xy + side * *width).into()).is_some();
            let widen = |width: f32, nth: u32| Some(width + most / (2 << nth) as f32).filter(fits).unwrap_or(width);
            if fits(&most) { most } else { (0..HALVINGS).fold(0.0, widen) }
        });
        RouteClearance { ahead, left, right }
    };
    (0..=samples).map(|nth| room(from + (to - from) * nth as f32 / samples as f32)).collect()
}
